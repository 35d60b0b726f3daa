"""Everyone in the archive."""

from pathlib import Path

from ... import explore
from .. import controls, links
from ..markup import small, tags, title
from ..tables import MOST_ROWS, table


def show(archive: Path) -> None:
    title("People", "Roles are inferred from what each person's mail does; a title is what they signed with.")
    everyone = explore.people(archive, limit=None)
    with controls.row():
        chosen = {
            "search": controls.text("search", "Name or address"),
            "role": controls.choice("role", "Role", sorted(everyone.role.dropna().unique())),
            "organisation": controls.choice(
                "organisation", "Organisation", everyone.organisation.value_counts().index[:MOST_ROWS], free=True
            ),
            "by": controls.choice("by", "Order by", ["messages", "seniority", "betweenness"], "messages") or "messages",
        }
    rows = explore.people(archive, **chosen, circle=controls.given("circle"), limit=None)
    table(
        f"{len(rows):,} {'person or list' if len(rows) == 1 else 'people and lists'}",
        rows,
        {
            "Name": lambda row: links.person(row.id, row.name),
            "Address": lambda row: small(row.address),
            "": lambda row: tags(
                row.kind != "person" and row.kind, row.custodian and "mailbox held", row.go_between and "go-between"
            ),
            "Role": "role",
            "Signed as": "signed_title",
            "Seniority": lambda row: row.seniority and round(row.seniority, 2),
            "Messages": lambda row: links.count(row.messages, person=row.id),
        },
        empty="Nobody fits; try part of a surname.",
        tall=True,
        file="people",
    )
