"""The acts job. Labels are cached by text and model, so that only new mail is classified."""

from functools import partial
from pathlib import Path

import pandas as pd
import pyarrow as pa

from ..analytics.acts import label, model_version
from ..analytics.findings import act_tables
from ..archive.files import write_table
from ..archive.folder import Archive
from ..common.frames import among
from ..common.parallel import parallel_map, progress
from ..common.text import short_hash

_BATCH = 1000


def label_acts(archive: Archive, messages: pd.DataFrame, method: str) -> dict[str, pd.DataFrame]:
    cache = archive.cache(f"acts/{short_hash(method)}", model_version(method))
    keys = [short_hash(*words) for words in zip(messages.subject.tolist(), messages.text.tolist(), strict=True)]
    texts = messages[["id", "subject", "text"]].assign(key=pd.array(keys, dtype="str"))
    waiting = texts[~among(texts.key, _read(cache, "scores").key)].drop_duplicates("key")
    batches = (waiting.iloc[start : start + _BATCH] for start in range(0, len(waiting), _BATCH))
    with progress("Labelling acts", "messages", len(waiting)) as bar:
        for count in parallel_map(partial(_label_batch, cache, method), batches):
            bar.update(count)
    scores, sentences = (
        texts[["id", "key"]].merge(_read(cache, name).drop_duplicates(unique)).drop(columns="key")
        for name, unique in (("scores", ["key"]), ("sentences", ["key", "start", "act"]))
    )
    scores["bulk"] |= among(scores.id, messages.id[messages.automatic])
    return {"act_scores": scores, "sentence_acts": sentences, **act_tables(messages, scores, sentences)}


def _label_batch(cache: Path, method: str, batch: pd.DataFrame) -> int:
    scores, sentences = label(batch, method)
    sentences["key"] = batch.key.array.take(sentences.pop("row").to_numpy())
    name = f"{short_hash(*batch.key)}.parquet"
    # Scores go last: they are what marks a text as done.
    for table, rows in (("sentences", sentences), ("scores", scores.drop(columns="acts").assign(key=batch.key))):
        write_table(pa.Table.from_pandas(rows, preserve_index=False), cache / table / name)
    return len(batch)


def _read(cache: Path, table: str) -> pd.DataFrame:
    return pd.read_parquet(cache / table) if any(cache.glob(f"{table}/*.parquet")) else pd.DataFrame({"key": []})
