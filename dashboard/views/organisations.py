"""Outside organisations, and through whom they were dealt with."""

from pathlib import Path

from ... import explore
from .. import controls, filters, links
from ..markup import period, title
from ..tables import MOST_ROWS, table

_PEOPLE = {
    "Through": lambda row: links.person(row.through_id, row.through),
    "Their contact": lambda row: links.person(row.contact_id, row.contact),
}
_SEEN = {"Seen": lambda row: period(row.first_seen, row.last_seen)}


def show(archive: Path) -> None:
    outside = controls.given("outside")
    title(outside or "Outside organisations", "An organisation is the domain of a person's main address.")
    with controls.row():
        controls.person(archive, "person", "In the mail of")
        controls.choice("mailbox", "In the mailbox", {name: name for name in explore.mailboxes(archive).mailbox})
        controls.text("search", "Words")
        controls.text("after", "From", "year-month", 110)
        controls.text("before", "Before", "year-month", 110)
        usual = explore.home_organisation(archive) or ""
        home = controls.text("home", "The inside", usual, 180) or usual
    chosen = filters.in_address("person", "mailbox", "search", "after", "before")
    if outside:
        rows = explore.dealings(archive, outside, home, None, **chosen)
        counts = {
            "Written to them": lambda row: links.count(
                row.sent, **chosen, sender=row.through_id, recipient=row.contact_id
            ),
            "From them": lambda row: links.count(
                row.received, **chosen, sender=row.contact_id, recipient=row.through_id
            ),
        }
        table(
            "Through whom",
            rows,
            _PEOPLE | counts | _SEEN,
            links.link("Its people", "people", organisation=outside),
            tall=True,
        )
        return
    columns = {
        "Organisation": lambda row: links.link(
            row.organisation, "organisations", outside=row.organisation, home=controls.given("home"), **chosen
        ),
        "Written to them": lambda row: links.count(
            row.sent, **chosen, from_organisation=home, to_organisation=row.organisation
        ),
        "From them": lambda row: links.count(
            row.received, **chosen, from_organisation=row.organisation, to_organisation=home
        ),
    }
    table(
        "Organisations",
        explore.organisations(archive, home, MOST_ROWS + 1, **chosen),
        columns | _PEOPLE | _SEEN,
        "Most mail both ways first, each with its busiest pair. Open one to see everyone.",
        whole=lambda: explore.organisations(archive, home, None, **chosen),
        tall=True,
    )
