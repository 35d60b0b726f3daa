"""The acts job. Labels are cached by text and model, so that only new mail is classified."""

from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa

from ..analytics.acts import label, model_version, stored
from ..analytics.findings import act_tables
from ..archive.files import write_table
from ..archive.folder import Archive
from ..common.errors import LetterbookError
from ..common.frames import among, values
from ..common.parallel import parallel_map, progress
from ..common.text import short_hash

METHODS = stored.METHODS
_BATCH = 1000


def label_acts(archive: Archive, messages: pd.DataFrame, method: str) -> dict[str, pd.DataFrame]:
    version = model_version(method)
    cache = archive.cache(f"acts/{short_hash(method)}", version)
    keys = list(map(short_hash, values(messages.subject), values(messages.text), strict=True))
    texts = messages[["id", "subject", "text"]].assign(key=pd.array(keys, dtype="str"))
    waiting = np.flatnonzero(~among(texts.key, _read(cache, "scores").key) & ~texts.key.duplicated())
    batches = (_rows(texts, waiting[start : start + _BATCH]) for start in range(0, len(waiting), _BATCH))
    with progress("Labelling acts", "messages", len(waiting)) as bar:
        for scores, sentences in parallel_map(partial(_label_batch, method, version), batches):
            _store(cache, scores, sentences)
            bar.update(len(scores))
    scores, sentences = (
        texts[["id", "key"]].merge(_read(cache, name).drop_duplicates(unique)).drop(columns="key")
        for name, unique in (("scores", ["key"]), ("sentences", ["key", "start", "act"]))
    )
    scores["bulk"] |= among(scores.id, messages.id[messages.automatic])
    return {"act_scores": scores, "sentence_acts": sentences, **act_tables(messages, scores, sentences)}


def _rows(texts: pd.DataFrame, rows: np.ndarray) -> pd.DataFrame:
    """Taking rows copies a whole text column first, so the stretch that holds them is cut out before."""
    return texts.iloc[rows[0] : rows[-1] + 1].take(rows - rows[0])


def _label_batch(method: str, version: str, batch: pd.DataFrame) -> tuple[pd.DataFrame, pd.DataFrame]:
    if model_version(method) != version:
        raise LetterbookError(f"A worker has other weights for the act model {method}; give every worker the same.")
    scores, sentences = label(batch, method)
    sentences["key"] = batch.key.array.take(sentences.pop("row").to_numpy())
    return scores.drop(columns="acts").assign(key=batch.key), sentences


def _store(cache: Path, scores: pd.DataFrame, sentences: pd.DataFrame) -> None:
    name = f"{short_hash(*scores.key)}.parquet"
    # Scores go last: they are what marks a text as done.
    for table, rows in (("sentences", sentences), ("scores", scores)):
        write_table(pa.Table.from_pandas(rows, preserve_index=False), cache / table / name)


def _read(cache: Path, table: str) -> pd.DataFrame:
    return pd.read_parquet(cache / table) if any(cache.glob(f"{table}/*.parquet")) else pd.DataFrame({"key": []})
