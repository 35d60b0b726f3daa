"""Messages with labelled acts, set among the other messages of their threads."""

import json
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa

from ..analytics.acts import ACTS
from ..common.text import bare_subject
from .corpora import parsed
from .windows import Window, hide_headers

_NEAREST = pd.Timedelta(days=7)


@dataclass(frozen=True)
class Threads:
    stretch: Window
    ids: pd.Series
    """Those of the labelled messages."""
    acts: np.ndarray

    @property
    def rows(self) -> np.ndarray:
        return pd.Index(self.stretch.tables["messages"].id).get_indexer(self.ids)


def labelled(data: Path, split: str) -> list[dict]:
    return [json.loads(line) for line in (data / "speech_acts" / f"{split}.jsonl").read_bytes().splitlines()]


def threads_of(data: Path, examples: list[dict]) -> Threads:
    """The examples, and whatever has the same subject within a week of one."""
    acts = {
        example["message_id"]: [any(act in sentence["acts"] for sentence in example["sentences"]) for act in ACTS]
        for example in examples
    }
    corpora = sorted({example["source"] for example in examples})
    stretch = hide_headers(pa.concat_tables(_around(parsed(data, corpus), set(acts)) for corpus in corpora))
    copies = stretch.tables["copies"]
    found = copies[copies.message_id.isin(set(acts))].drop_duplicates("message")
    return Threads(stretch, found.message, np.array([acts[message_id] for message_id in found.message_id]))


def positions(links: pd.DataFrame, stretch: Window) -> pd.DataFrame:
    position = pd.Index(stretch.tables["messages"].id)
    return pd.DataFrame({"row": position.get_indexer(links.message), "other": position.get_indexer(links.parent)})


def _around(copies: pa.Table, message_ids: set[str]) -> pa.Table:
    rows = copies.select(["message_id", "subject", "stated_at"]).to_pandas().dropna()
    rows["subject"] = rows.subject.map(bare_subject).str.lower()
    rows = rows.reset_index().sort_values("stated_at")
    wanted = rows[rows.message_id.isin(message_ids)]
    near = pd.merge_asof(
        rows, wanted[wanted.subject != ""], on="stated_at", by="subject", tolerance=_NEAREST, direction="nearest"
    ).dropna()
    return copies.take(sorted({*near.index_x, *wanted["index"]}))
