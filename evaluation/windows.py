"""Stretches of a mailing list with the reply headers hidden, and the links that those headers state."""

import math
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from ..ingest.assemble import assemble
from .corpora import parsed

SIZE = 6000
REPORTED = 0
"""Stretches are counted back from the latest. The links' weights are fitted on earlier ones."""


@dataclass(frozen=True)
class Window:
    tables: dict[str, pd.DataFrame]
    truth: pd.DataFrame
    """`message` and `parent`."""

    def without_quotes(self) -> Window:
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
def window(data: Path, corpus: str, number: int) -> Window:
    copies, order = _in_time_order(data, corpus)
    ids = order[max(0, len(order) - (number + 1) * SIZE) : len(order) - number * SIZE]
    return hide_headers(copies.filter(pc.field("message_id").isin(ids)))


def earlier_windows(data: Path, corpus: str) -> list[Window]:
    """Up to two stretches before the reported one."""
    stretches = math.ceil(len(_in_time_order(data, corpus)[1]) / SIZE)
    return [window(data, corpus, number) for number in range(REPORTED + 1, min(stretches, 3))]


def hide_headers(copies: pa.Table) -> Window:
    stated = copies.select(["id", "message_id", "in_reply_to"]).to_pandas()
    tables = assemble(
        copies.drop_columns("in_reply_to").append_column("in_reply_to", pa.nulls(len(copies), pa.string()))
    )
    stated["message"] = stated.id.map(tables["copies"].set_index("id").message)
    stated["parent"] = stated.in_reply_to.map(stated.drop_duplicates("message_id").set_index("message_id").message)
    truth = stated[["message", "parent"]].dropna().drop_duplicates("message")
    return Window(tables, truth[truth.message != truth.parent])


@cache
def _in_time_order(data: Path, corpus: str) -> tuple[pa.Table, list[str]]:
    copies = parsed(data, corpus)
    dated = copies.select(["message_id", "stated_at"]).to_pandas().dropna().sort_values(["stated_at", "message_id"])
    return copies, dated.message_id.unique().tolist()
