"""One task: who did what and when, and why its messages are taken to belong together."""

from pathlib import Path
from typing import Any

import networkx as nx
import pandas as pd
from markupsafe import Markup

from ... import explore
from .. import charts, controls, forms, links
from ..markup import facts, heading, joined, moment, period, quoted, shown, small, snippet, tags, title, tone
from ..tables import MOST_ROWS, REQUEST_COLUMNS, records, sender, subject, table

_MOST_LANES = 14
_DEEPEST_INDENT = 12
_KINDS = {
    "settles": "decides or reports done",
    "objects": "refuses",
    "offers": "proposes, amends or plans",
    "promises": "commits",
    "asks": "requests",
}


def show(archive: Path) -> None:
    (about,) = records(explore.task(archive, controls.needed("id")))
    size = f"{about.messages:,} message{'s' * (about.messages != 1)}"
    story = about.title and links.link("Trace this matter", "decisions", topic=about.title)
    title(about.title or "(no subject)", joined([size, period(about.started_at, about.ended_at), story], " · "))
    facts(
        {
            "Status": joined(
                [tags(about.status), links.message(about.status_message, quoted(about.status_sentence))], " "
            ),
            "Deadline": joined(
                [shown(about.deadline), links.message(about.deadline_message, quoted(about.deadline_sentence))], " "
            ),
        }
    )
    forms.for_task(archive, about.id)
    mail = explore.task_messages(archive, about.id)
    _timeline(mail)
    match controls.tabs("view", ["reply tree", "people", "requests"]):
        case "reply tree":
            columns = {"Message": _branch, "Sent (UTC)": lambda row: moment(row.sent_at), "Why it is here": _evidence}
            shown_rows = MOST_ROWS * controls.whole_number("page", 1)
            more = len(mail) > shown_rows and links.here("Show more", page=2 * shown_rows // MOST_ROWS)
            table("Reply tree", _as_tree(mail), columns, more, most=shown_rows, tall=True)
        case "people":
            columns = {
                "Name": lambda row: links.person(row.id, row.name),
                "Part": lambda row: tags(*row.parts),
                "Shown by": lambda row: links.message(row.message, quoted(row.sentence) or "This message"),
                "Wrote": lambda row: links.cited(mail.id[mail.sender_id == row.id].tolist(), row.messages),
            }
            table("People", explore.task_people(archive, about.id), columns, tall=True)
        case _:
            table(
                "Requests and promises",
                explore.requests(archive, task=about.id, limit=None),
                REQUEST_COLUMNS,
                tall=True,
            )


def _timeline(mail: pd.DataFrame) -> None:
    mail = mail.dropna(subset="sent_at")
    if len(mail) < 2:
        return
    names = mail.sender.fillna("unknown")
    lanes = names.where(names.isin(names.value_counts().index[:_MOST_LANES]), "others")
    tones = [{tone(act) for act in row.acts or ()} for row in records(mail)]
    points = pd.DataFrame(
        {
            "time": mail.sent_at,
            "lane": lanes,
            "kind": [next((words for name, words in _KINDS.items() if name in held), "other") for held in tones],
            "tip": [f"{row.sender}, {row.sent_at:%Y-%m-%d %H:%M}: {snippet(row.text)}" for row in records(mail)],
            "href": [links.address("message", id=id) for id in mail.id],
        }
    ).set_axis(mail.id)
    parents = points[["time", "lane"]].reindex(mail.parent).set_axis(mail.id).add_prefix("parent_")
    heading("Timeline", "A dot is a message, and a line joins a reply to what it answers. Shift and scroll to zoom.")
    colours = {words: charts.TONE_COLOURS[name] for name, words in _KINDS.items()} | {"other": charts.GREY}
    charts.timeline(points.join(parents), sorted(lanes.unique(), key=lambda lane: lane == "others"), colours)


def _as_tree(mail: pd.DataFrame) -> pd.DataFrame:
    parents = mail.parent.where(mail.parent.isin(mail.id), "")
    replies = nx.DiGraph(list(zip(parents, mail.id, strict=True)))
    depths = {"": -1}
    for parent, reply in nx.dfs_edges(replies, "") if "" in replies else ():
        depths[reply] = depths[parent] + 1
    places = {id: place for place, id in enumerate(depths)}
    return mail.assign(depth=mail.id.map(depths).fillna(0)).sort_values("id", key=lambda ids: ids.map(places))


def _branch(row: Any) -> Markup:
    indent = min(row.depth, _DEEPEST_INDENT)
    return Markup('<span class="branch" style="margin-left: {}rem">{}: {}</span>').format(
        indent, sender(row), subject(row)
    )


def _evidence(row: Any) -> Markup:
    if row.parent:
        return links.message(row.parent, "Reply") + small(f"{row.method}, confidence {row.confidence:.2f}")
    return (links.message(row.beside, row.reason) or shown(row.reason)) + small(snippet(row.shared))
