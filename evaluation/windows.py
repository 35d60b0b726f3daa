"""Stretches of a mailing list with the reply headers hidden, and the links that those headers state."""

from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from ..ingest.assemble import assemble
from .corpora import parsed

SIZE = 6000
REPORTED, TUNING, TRAINING = 0, 1, 2
"""Stretches are counted back from the latest. The links' weights are fitted on all but the reported one."""


@dataclass(frozen=True)
class Window:
    tables: dict[str, pd.DataFrame]
    truth: pd.DataFrame
    """`message` and `parent`."""

    def without_quotes(self) -> "Window":
        tables, messages = self.tables, self.tables["messages"]
        held = messages[~messages.recovered].reset_index(drop=True)
        hidden = {
            "messages": held,
            "bodies": held[["id", "text"]].rename(columns={"text": "body"}),
            "excerpts": tables["excerpts"][:0],
            "quotations": tables["quotations"][:0],
        }
        return replace(self, tables=tables | hidden)


@cache
def window(data: Path, corpus: str, number: int) -> Window | None:
    """None where the list is too short to have that stretch."""
    copies, order = _in_time_order(data, corpus)
    ids = order[max(0, len(order) - (number + 1) * SIZE) : max(0, len(order) - number * SIZE)]
    if not len(ids):
        return None
    copies = copies.filter(pc.field("message_id").isin(ids))
    stated = copies.select(["id", "message_id", "in_reply_to"]).to_pandas()
    for name in ("in_reply_to", "thread_root"):
        copies = copies.set_column(copies.schema.get_field_index(name), name, pa.nulls(len(copies), pa.string()))
    tables = assemble(copies)
    stated["message"] = stated.id.map(tables["copies"].set_index("id").message)
    stated["parent"] = stated.in_reply_to.map(stated.drop_duplicates("message_id").set_index("message_id").message)
    truth = stated[["message", "parent"]].dropna().drop_duplicates("message")
    return Window(tables, truth[truth.message != truth.parent])


@cache
def _in_time_order(data: Path, corpus: str) -> tuple[pa.Table, list[str]]:
    copies = parsed(data, corpus)
    dated = copies.select(["message_id", "stated_at"]).to_pandas().dropna().sort_values(["stated_at", "message_id"])
    return copies, dated.message_id.unique().tolist()
