"""How a matter was decided, and how word of it spread."""

from functools import partial
from pathlib import Path
from typing import Any

import pandas as pd
from markupsafe import Markup

from ... import explore
from .. import charts, controls, links
from ..markup import block, joined, moment, notice, quoted, small, snippet, tags, title, tone
from ..tables import MOST_ROWS, TASK_COLUMNS, download, records, sender, table

_OWN_COLOURS = {"first mention": "#3d8fc4", "amended": "#d19a2e", "carried out": "#86c9c4"}
_MOST_LANES = 12
_WHEN = {"Sent (UTC)": lambda row: moment(row.sent_at)}


def show(archive: Path) -> None:
    title("Decisions", "Who proposed, objected, decided and carried out, each in their own words.")
    topic = controls.text("topic", "The matter", "A project's name, a proposal's number, or a few words")
    if not topic:
        columns = TASK_COLUMNS | {"": lambda row: links.link("Trace", "decisions", topic=row.title)}
        table(
            "Or start from a task that ended in a decision",
            explore.tasks(archive, status="decided", limit=20),
            columns,
            tall=True,
            file="tasks",
        )
        return
    views = {"the story": _story, "how word spread": _spread}
    views[controls.tabs("view", list(views))](archive, topic)


def _message(row: Any) -> Markup:
    return joined([links.message(row.id, snippet(row.subject)), tags(row.recovered and "recovered from a quote")], " ")


def _words(row: Any) -> Markup:
    return quoted(row.sentence) + small(_message(row))


def _story(archive: Path, topic: str) -> None:
    notice(explore.outcome(archive, topic))
    if len(rulings := explore.decisions(archive, topic, 3)):
        columns = {
            "From": sender,
            "Outcome": lambda row: tags(row.outcome),
            "Words": _words,
            "Why": lambda row: small(row.why),
        }
        table("Likeliest rulings", rulings, _WHEN | columns, tall=True)
    steps = explore.trace(archive, topic)
    table(
        "The story",
        steps,
        _WHEN | {"From": sender, "Part": lambda row: tags(row.part), "Words": _words},
        tall=True,
        above=partial(_timeline, steps),
    )
    with controls.row():
        for form, ending in (("html", "html"), ("markdown", "md")):
            content = partial(explore.dossier, archive, topic, form)
            download(
                f"Dossier, as {'a web page' if form == 'html' else 'Markdown'}",
                content,
                f"dossier.{ending}",
                f"text/{form}",
            )


def _timeline(steps: pd.DataFrame) -> None:
    steps = steps.dropna(subset="sent_at")
    if len(steps) > 1:
        points = pd.DataFrame(
            {
                "time": steps.sent_at,
                "lane": steps.sender.fillna("unknown") if steps.sender.nunique() <= _MOST_LANES else steps.part,
                "kind": steps.part,
                "tip": [f"{row.sender}: {snippet(row.sentence)}" for row in records(steps)],
                "href": [links.address("message", id=id) for id in steps.id],
            }
        )
        colours = {
            part: _OWN_COLOURS.get(part) or charts.TONE_COLOURS.get(tone(part), charts.GREY) for part in steps.part
        }
        charts.timeline(points, list(points.lane.unique()), colours)


def _spread(archive: Path, topic: str) -> None:
    table(
        "Who first wrote or was sent word of it",
        explore.spread(archive, topic, MOST_ROWS + 1),
        {
            **_WHEN,
            "Person": lambda row: links.person(row.person_id, row.person),
            "How": "how",
            "Through": lambda row: row.through_id and links.person(row.through_id, row.through),
            "Message": _message,
        },
        "In this archive only. Being sent a message is not having read it.",
        whole=lambda: explore.spread(archive, topic, None),
    )
    with controls.row():
        start, end = controls.person(archive, "start", "A path from"), controls.person(archive, "end", "To")
    if not (start and end):
        block("muted", "Choose two people to see the earliest chain of messages on this matter between them.")
        return
    columns = {"From": sender, "To": lambda row: links.person(row.recipient_id, row.recipient), "Message": _message}
    about = "Each message is later than the one before. It shows that word could have passed so, not that it did."
    table("The earliest chain", explore.route(archive, start, end, topic), _WHEN | columns, about)
