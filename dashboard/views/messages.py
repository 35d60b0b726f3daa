"""The messages behind a finding."""

from pathlib import Path

from ... import explore
from .. import controls, links
from ..markup import joined, spoken, tags, title
from ..tables import MESSAGE_COLUMNS, table

_MOST_SHOWN = 300


def show(archive: Path) -> None:
    columns, about = dict(MESSAGE_COLUMNS), "Those that the finding cites."
    if who := controls.given("who"):
        person = explore.person(archive, who)
        name = links.person(person.id[0], person.name[0])
        if topic := controls.given("topic"):
            rows = explore.expert_messages(archive, topic, who)
            parts = (controls.given("parts") or "").split()
            rows = (rows[rows.part.isin(parts)] if parts else rows).drop_duplicates("id")
            columns["Counts as"] = lambda row: tags(row.part)
            about = joined([name, links.link("on this topic", "topics", topic=topic)], " ")
        else:
            direction, act = controls.given("direction"), controls.given("act")
            rows = explore.person_messages(archive, who, direction, act, profiled=True, limit=None)
            way = "from" if direction == "out" else "to"
            about = joined([f"Mail {way}", name, "that their profile counts", act and f"as “{spoken(act)}”"], " ")
    else:
        rows = explore.messages(archive, controls.needed("ids").split())
    title("Evidence", about)
    table(f"{len(rows):,} message{'s' * (len(rows) != 1)}", rows, columns, most=_MOST_SHOWN, tall=True, file="messages")
