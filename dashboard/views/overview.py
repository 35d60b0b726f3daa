"""What the archive holds, and what it lacks."""

from pathlib import Path

import pandas as pd
from markupsafe import Markup

from ... import explore
from .. import charts, filters, links
from ..markup import facts, figures, heading, joined, shown, small, title
from ..tables import headed, records, table

_MAILBOXES_DRAWN = 12


def show(archive: Path) -> None:
    held = explore.status(archive)
    title("Overview", "What this archive holds, and what it lacks. Every number opens the messages behind it.")
    mailboxes = explore.mailboxes(archive)
    figures(
        {
            "messages": links.link(shown(held.loaded + held.recovered), "search"),
            "loaded from files": links.count(held.loaded, origin="loaded"),
            "recovered from quotes": links.count(held.recovered, origin="recovered"),
            "people and lists": links.count(held.people, "people"),
            "custodians": mailboxes.custodian_id.nunique(),
            "unreadable items": held.unreadable,
        }
    )
    headed("Messages by month", "", lambda: explore.months(archive))
    filters.histogram(archive, {"messages": {}})
    _coverage(archive, mailboxes)
    heading("The load's accounts")
    facts(
        {
            "Items": f"{held.found:,} found = {held.loaded:,} loaded + {held.duplicate:,} further copies of those"
            f" + {held.unreadable:,} unreadable",
            "Analysis": ", ".join(held.jobs) or "None yet; run letterbook analyze.",
            "Graph": held.engine,
        }
    )
    if held.unreadable:
        table("Unreadable items", held.problems, {"File": "source", "Position": "position", "Cause": "cause"})


def _coverage(archive: Path, mailboxes: pd.DataFrame) -> None:
    table(
        "Mailboxes",
        mailboxes,
        {
            "Mailbox": lambda row: links.link(row.mailbox, "search", mailbox=row.mailbox),
            "Custodian": lambda row: links.person(row.custodian_id, row.custodian),
            "Received": lambda row: links.count(row.received, mailbox=row.mailbox, direction="received"),
            "Sent": lambda row: links.count(row.sent, mailbox=row.mailbox, direction="sent"),
            "Seem private": lambda row: links.count(row.private, mailbox=row.mailbox, sphere="private"),
            "Months": lambda row: Markup("<time>{}</time>").format(joined([row.first, row.last], " to ")),
            "No received mail in": lambda row: small(joined(row.no_received)),
            "No sent mail in": lambda row: small(joined(row.no_sent)),
        },
        links.link("What can be opened to readers?", "access"),
        most=500,
    )
    every = explore.coverage(archive)
    largest = mailboxes.nlargest(_MAILBOXES_DRAWN, "messages").mailbox
    counts = every[every.mailbox.isin(largest)]
    counts = counts[counts.month.isin(explore.span(counts))]
    if len(mailboxes) > 1 and len(counts):
        some = f" The {len(largest)} largest mailboxes are drawn." if len(largest) < len(mailboxes) else ""
        headed("Coverage", f"Stronger colour is more mail. A blank is a month with none.{some}", lambda: every)
        cells = [row._asdict() for row in records(counts)]
        charts.heat_map(
            counts.assign(
                lane=counts.mailbox + " · " + counts.direction,
                tip=["{mailbox}, {month}: {messages:,} {direction}".format(**cell) for cell in cells],
                href=[links.address("search", **cell | {"messages": None}) for cell in cells],
            )
        )
