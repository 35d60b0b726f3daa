"""The ledger of requests and promises."""

from pathlib import Path

from ... import explore
from ...graph.schema.tasks import KINDS, REQUEST_STATUSES
from .. import controls, links
from ..markup import figures, title
from ..tables import REQUEST_COLUMNS, records, table

_LATEST = 50


def show(archive: Path) -> None:
    title(
        "Requests and promises",
        "“No reply in this archive”: the mail in which a reply would lie is held. “Cannot tell”: it is not. "
        "Either may have been answered in another way.",
    )
    with controls.row():
        chosen = {
            "to": controls.person(archive, "to", "Made to"),
            "sender": controls.person(archive, "sender", "Made by"),
            "kind": controls.choice("kind", "Kind", KINDS),
        }
        status = controls.choice("status", "What the archive shows", REQUEST_STATUSES)
    if fates := records(explore.request_statuses(archive, **chosen)):
        figures({row.status: links.count(row.requests, "requests", **chosen, status=row.status) for row in fates})
    most = _LATEST * controls.whole_number("page", 1)
    rows = explore.requests(archive, **chosen, status=status, limit=most + 1)
    table(
        "The latest",
        rows,
        REQUEST_COLUMNS,
        len(rows) > most and links.here("Show more", page=2 * most // _LATEST),
        whole=lambda: explore.requests(archive, **chosen, status=status, limit=None),
        most=most,
        tall=True,
        file="requests",
    )
