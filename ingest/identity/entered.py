"""The merges, splits and names that a curator entered. They are applied last, in order, and so always win."""

from collections.abc import Sequence
from typing import Any

import pandas as pd

from ...common.text import short_hash

KINDS = ("merge", "split", "rename")
Decision = tuple[str, dict[str, Any]]
"""A kind, and a fact that names a `person` by an address, or by their id if they have none."""


def apply_decisions(
    decisions: Sequence[Decision], mentions: pd.DataFrame, handles: pd.Series, addresses: pd.DataFrame
) -> dict[str, str]:
    """Change `handles` (one for each mention) and `addresses` in place, and give the entered name of each handle."""
    if not decisions:
        return {}
    by_id = {short_hash(handle): handle for handle in handles.dropna().unique()}

    def handle_of(anchor: str) -> str | None:
        return addresses.handle.get(anchor) or by_id.get(anchor)

    def move(old: str, new: str) -> None:
        handles[handles == old] = new
        addresses.loc[addresses.handle == old, "handle"] = new
        by_id.update({id: new for id, handle in by_id.items() if handle == old})

    for kind, fact in decisions:
        anchor, handle = fact["person"], handle_of(fact["person"])
        if kind == "merge" and handle and (other := handle_of(fact["other"])):
            kept, retired = sorted((handle, other), key=lambda each: (each not in addresses.index, each))
            move(retired, kept)
            addresses.loc[addresses.index.isin([anchor, fact["other"]]), "reason"] = "merged by a curator"
        elif kind == "split" and handle and len(rest := addresses.index[addresses.handle == handle].drop(anchor)):
            move(handle, rest.min())
            handles[(mentions.address == anchor) & (handles == rest.min())] = anchor
            addresses.loc[anchor, ["handle", "reason"]] = [anchor, "split off by a curator"]
    renamed = ((handle_of(fact["person"]), fact["name"]) for kind, fact in decisions if kind == "rename")
    return {handle: name for handle, name in renamed if handle}
