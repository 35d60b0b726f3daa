"""The filters in a page's address, and the parts of a page that show a selection of messages."""

from pathlib import Path
from typing import Any

import pandas as pd
from markupsafe import Markup

from .. import explore
from ..explore.selection import Filters
from . import charts, controls, links
from .markup import joined, small, spoken, write

_PEOPLE = {"sender": "from", "recipient": "to", "person": "from or to", "without": "not to"}
_WORDS = {"from_organisation": "from", "to_organisation": "to", "organisation": "from or to", "month": "in"}
_FLAGS = ("everything", "direct")


def in_address(*names: str) -> dict[str, Any]:
    values = {name: controls.given(name) for name in names or Filters.__annotations__}
    return {name: True if name in _FLAGS else value for name, value in values.items() if value}


def chips(archive: Path, filters: dict[str, Any]) -> None:
    """Each filter in words, with a link that takes it away."""
    chip = Markup('<span class="chip">{} {}</span>')
    parts = [
        chip.format(_in_words(archive, name, value), links.here("✕", **{name: None, "page": None}))
        for name, value in filters.items()
    ]
    if parts:
        write(joined(parts, " "))


def histogram(archive: Path, kinds: dict[str, dict[str, Any]]) -> None:
    """The messages of each month, for each named set of filters."""
    parts = []
    for kind, filters in kinds.items():
        counts = explore.months(archive, **filters)
        hrefs = [links.address("search", **filters | {"month": month}) for month in counts.month]
        parts.append(
            counts.assign(
                kind=kind,
                href=hrefs,
                tip=[
                    f"{row.month}: {row.messages:,} {kind if len(kinds) > 1 else ''}".strip()
                    for row in counts.itertuples()
                ],
            )
        )
    counts = pd.concat(parts)
    within = counts.month.isin(explore.span(counts))
    if counts.month[within].nunique() > 1:
        charts.histogram(counts[within] if len(kinds) > 1 else counts[within].drop(columns="kind"))
        strays = [Markup('<a href="{}">{}</a>').format(row.href, row.tip) for row in counts[~within].itertuples()]
        if strays:
            write(small(Markup("Not drawn, being undated or far from the rest. {}.").format(joined(strays, "; "))))


def _in_words(archive: Path, name: str, value: Any) -> Markup | str:
    if name in _PEOPLE:
        about = explore.person(archive, value)
        return joined([_PEOPLE[name], links.person(about.id[0], about.name[0])], " ")
    if name == "topic":
        names = explore.topics(archive, limit=None).set_index("id").name
        return joined(["on", links.link(names.get(value, value), "topics", topic=value)], " ")
    if name == "direct":
        return "to at most ten people, and not bulk mail"
    return f"{_WORDS.get(name, name)} {spoken(value) if name == 'act' else value}"
