"""The curation log as tables, with each anchor turned into the id that it has now."""

from collections.abc import Mapping, Sequence

import pandas as pd

from ...archive.curation import Entry
from ..anchors import anchored_messages, anchored_people

FIELDS = {
    "act": ("message", "act", "present", "words"),
    "link": ("message", "parent"),
    "task": ("message", "beside", "change", "value"),
    "title": ("person", "title", "since", "until"),
    "manager": ("person", "other", "since", "until"),
    "note": ("message", "person", "text"),
    "label": ("message", "person", "text"),
}
_RESOLVERS = dict.fromkeys(("message", "parent", "beside"), anchored_messages) | dict.fromkeys(
    ("person", "other"), anchored_people
)


def entered_tables(entries: Sequence[Entry], tables: Mapping[str, pd.DataFrame]) -> dict[str, pd.DataFrame]:
    """A table `entered_KINDs` for each kind, in the order of the log. What rests on absent mail waits for it."""
    made = {}
    for kind, fields in FIELDS.items():
        facts = [
            {"id": f"{entry.number}-{place}", "kind": kind, "made_at": entry.made_at, **fact}
            for entry in entries
            if entry.kind == kind
            for place, fact in enumerate(entry.facts)
        ]
        rows = pd.DataFrame(facts, columns=["id", "kind", "made_at", *fields])
        rows = rows.astype({name: bool if name == "present" else "str" for name in rows})
        for name in rows:
            if name in ("made_at", "since", "until"):
                rows[name] = pd.to_datetime(rows[name], utc=True).dt.as_unit("us")
            elif name in _RESOLVERS and len(rows):
                ids = _RESOLVERS[name](rows[name], tables)
                rows = rows.assign(**{name: ids})[ids.notna() | rows[name].isna()]
        made[f"entered_{kind}s"] = rows
    return made | {"entered_notes": pd.concat([made["entered_notes"], made.pop("entered_labels")])}
