"""Who wrote to whom, how that changed, and who seems to report to whom."""

from pathlib import Path
from typing import Any

import pandas as pd
from markupsafe import Markup

from ... import explore
from ...analytics.acts.names import ACTS
from ...explore.network import periods
from .. import charts, controls, filters, links
from ..markup import block, joined, notice, period, small, tags, title
from ..tables import RELATIONSHIP_COLUMNS, headed, records, table

_PEOPLE = 40
_MOST_PEOPLE = 150
_TIES_EACH = 3
_ROWS = 50
_PAIR = {
    "Person": lambda row: links.person(row.person_id, row.person),
    "Other": lambda row: links.person(row.other_id, row.other),
}
_SEEN = {"only in the first": "#d4604f", "in both": charts.GREY, "only in the second": "#3d8fc4"}
_LEAST_CONFIDENCE = {"confidence 0.4 or more": 0.4, "0.7 or more": 0.7, "any confidence": 0}
_HOW_TO = "Click a person or a line; drag to move; shift and scroll to zoom."


def show(archive: Path) -> None:
    title(
        "Network",
        "Mail between people, but not bulk mail or mail to more than ten. On a list, a reply is to whom it answers.",
    )
    views = {
        "graph": _graph,
        "compare two periods": _change,
        "organisation chart": _chart,
        "past the manager": _bypasses,
    }
    views[controls.tabs("view", list(views))](archive)


def _filters(archive: Path, period: str = "From") -> dict[str, Any]:
    topics = explore.topics(archive, limit=None)
    with controls.row():
        controls.text("after", period, "year-month", 110)
        controls.text("before", "Before", "year-month", 110)
        controls.person(archive, "person", "In the mail of")
        controls.choice("topic", "Topic", dict(zip(topics.id, topics.name, strict=True)))
        controls.choice("act", "Speech act", ACTS)
        controls.text("organisation", "Organisation", "Its domain")
        controls.text("search", "Words")
    return filters.in_address("after", "before", "person", "topic", "act", "organisation", "search")


def _people() -> int:
    return min(_MOST_PEOPLE, controls.whole_number("people", _PEOPLE))


def _graph(archive: Path) -> None:
    chosen = _filters(archive)
    ties = explore.network(archive, _people(), None, **chosen)
    _draw(ties, ties.messages, "A colour is a circle of people who write mostly to each other.")
    counts = {
        "Person to other": lambda row: _count(row.sent, row.person_id, row.other_id, chosen),
        "Other to person": lambda row: _count(row.received, row.other_id, row.person_id, chosen),
        "": lambda row: links.link("What passed between them", "relationship", id=row.person_id, other=row.other_id),
    }
    rows = explore.network(archive, None, _ROWS + 1, **chosen)
    table(
        "Strongest ties", rows, _PAIR | counts, whole=lambda: explore.network(archive, None, None, **chosen), most=_ROWS
    )


def _change(archive: Path) -> None:
    chosen = _filters(archive, "First from")
    with controls.row():
        second = (
            controls.text("then", "Second from", "year-month", 110),
            controls.text("until", "Before", "year-month", 110),
        )
    first = chosen.get("after"), chosen.get("before")
    if not any(first + second):
        months = explore.span(explore.months(archive))
        middle = months[len(months) // 2] if months else None
        first, second = (None, middle), (middle, None)
        notice(f"These are the archive's two halves, before {middle} and from then on. Type dates to choose others.")
    first, second = periods(first, second)
    ties = explore.network_change(archive, first, second, _people(), None, **chosen)
    _draw(ties, ties["first"] + ties["second"], "A tie may fade only because a mailbox ends: see the overview.", _SEEN)

    def both_ways(row: Any, name: str, days: tuple) -> Markup:
        within = chosen | {"after": days[0], "before": days[1]}
        there = _count(getattr(row, f"sent_{name}"), row.person_id, row.other_id, within)
        return joined([there, _count(getattr(row, f"received_{name}"), row.other_id, row.person_id, within)], " + ")

    counts = {
        "First period, each way": lambda row: both_ways(row, "first", first),
        "Second period, each way": lambda row: both_ways(row, "second", second),
        "Change": "change",
        "Seen": lambda row: tags(row.seen),
    }
    table(
        "Greatest changes",
        explore.network_change(archive, first, second, None, _ROWS + 1, **chosen),
        _PAIR | counts,
        whole=lambda: explore.network_change(archive, first, second, None, None, **chosen),
        most=_ROWS,
    )


def _count(number: int, sender: str, recipient: str, chosen: dict[str, Any]) -> Markup:
    return links.count(number, **chosen, sender=sender, recipient=recipient, direct=True)


def _draw(ties: pd.DataFrame, weights: pd.Series, about: str, kinds: dict[str, str] | None = None) -> None:
    if ties.empty:
        return
    ties = ties.assign(weight=weights).sort_values("weight", ascending=False, kind="stable")
    ends = pd.concat(
        [
            ties[[f"{end}_id", end, f"{end}_circle", "weight"]].set_axis(["id", "label", "group", "weight"], axis=1)
            for end in ("person", "other")
        ]
    ).sort_values("weight", ascending=False, kind="stable")
    drawn = ties[ties.index.isin(ends.groupby("id").head(_TIES_EACH).index)]
    nodes = ends.drop_duplicates("id").drop(columns="weight")
    edges = pd.DataFrame(
        {
            "start": drawn.person_id,
            "end": drawn.other_id,
            "weight": drawn.weight,
            "kind": drawn.get("seen"),
            "tip": [f"{row.person} and {row.other}: {row.weight:,} messages" for row in records(drawn)],
            "href": [links.address("relationship", id=row.person_id, other=row.other_id) for row in records(drawn)],
        }
    )
    more = (
        _PEOPLE <= _people() < _MOST_PEOPLE
        and len(nodes) > _people() * 0.8
        and links.here("Draw more people.", people=2 * _people())
    )
    about_lines = joined([f"Each with their {_TIES_EACH} strongest ties.", about, _HOW_TO, more], " ")
    headed(f"The {len(nodes)} best connected", about_lines, lambda: ties.drop(columns="weight"))
    charts.graph(
        nodes.assign(tip=nodes.label, href=[links.address("person", id=id) for id in nodes.id]),
        edges,
        kinds,
    )


def _chart(archive: Path) -> None:
    lines = explore.relationships(archive)
    lines = _sure_enough(lines[lines.relationship != "advises"]).sort_values(
        "confidence", ascending=False, kind="stable"
    )
    about = "Inferred from the mail, and often wrong where mail is thin. The confidence opens the evidence."
    headed("Who seems to report to whom", about, lambda: lines, len(lines) > 0)
    under: dict[str, list[Any]] = {}
    for line in records(lines.drop_duplicates("person_id")):
        under.setdefault(line.other_id, []).append(line)
    placed: set[str] = set()

    def branch(id: str, label: Markup, depth: int) -> Markup:
        if id in placed or id not in under:
            return Markup("<div>{}</div>").format(label)
        placed.add(id)
        members = joined((branch(line.person_id, _member(line), depth + 1) for line in under[id]), "")
        unfolded = Markup("open") if depth == 0 or len(lines) < _ROWS else ""
        return Markup("<details {}><summary>{}</summary>{}</details>").format(unfolded, label, members)

    # Those who report to nobody come first; whoever is left after them is in a ring.
    members = set(lines.person_id)
    heads = sorted(under, key=lambda id: (id in members, -len(under[id])))
    trees = [branch(id, links.person(id, under[id][0].other), 0) for id in heads if id not in placed]
    block("tree", joined(trees, "") or small("The mail shows no reporting lines."))
    table("Lines", lines, {"Person": _PAIR["Person"], **RELATIONSHIP_COLUMNS}, most=_ROWS)


def _sure_enough(rows: pd.DataFrame) -> pd.DataFrame:
    return rows[rows.confidence >= _LEAST_CONFIDENCE[controls.tabs("lines", list(_LEAST_CONFIDENCE))]]


def _member(line: Any) -> Markup:
    evidence = links.link(f"{line.confidence:.2f}", "relationship", id=line.person_id, other=line.other_id)
    return joined(
        [
            links.person(line.person_id, line.person),
            tags(line.relationship == "assists" and "assistant"),
            small(evidence),
        ],
        " ",
    )


def _bypasses(archive: Path) -> None:
    chosen = _filters(archive)
    table(
        "Mail to a manager's manager",
        _sure_enough(explore.bypasses(archive, None, **chosen)),
        {
            "Writer": _PAIR["Person"],
            "Likely manager": lambda row: links.person(row.manager_id, row.manager),
            "Theirs in turn": lambda row: links.person(row.senior_id, row.senior),
            "Confidence": "confidence",
            "Without the manager": lambda row: _count(
                row.messages, row.person_id, row.senior_id, chosen | {"without": row.manager_id}
            ),
            "Out of": lambda row: _count(row.total, row.person_id, row.senior_id, chosen),
            "Seen": lambda row: period(row.first_seen, row.last_seen),
        },
        "Both reporting lines are inferred, and may not have held at the time. The mail does not show why.",
        tall=True,
    )
