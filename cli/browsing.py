"""Browsing the mail: by message, by mailbox, and through the shared filters."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from .options import archive_option, format_option, listing, say, show

_FILTERS = [
    click.option("--search", metavar="QUERY", help="Only mail that matches this search."),
    click.option("--everything", is_flag=True, help="Search quotes and signatures too."),
    click.option("--person", metavar="WHO", help="Only mail that this person wrote or was sent."),
    click.option("--from", "sender", metavar="WHO", help="Only mail that this person wrote."),
    click.option("--to", "recipient", metavar="WHO", help="Only mail that this person was sent."),
    click.option("--without", metavar="WHO", help="Only mail that this person was not sent."),
    click.option("--organisation", metavar="DOMAIN", help="Only mail to or from this organisation."),
    click.option("--act", help="Only mail with this speech act."),
    click.option("--topic", metavar="ID", help="Only mail on this one of the `topics`."),
    click.option("--after", metavar="DAY", help="On or after 2001, 2001-05 or 2001-05-14."),
    click.option("--before", metavar="DAY", help="Before that day."),
    click.option("--mailbox", help="Only mail in this one of the `mailboxes`."),
    click.option("--direction", help="sent or received, as seen from a mailbox."),
    click.option("--sphere", help="work or private."),
    click.option("--direct", is_flag=True, help="Only mail to at most ten people that is not bulk mail."),
]
_SEEN = ["first_seen", "last_seen"]


def _filtered(command: Callable) -> Callable:
    for option in reversed(_FILTERS):
        command = option(command)
    return listing()(command)


@click.command()
@click.argument("id")
@click.option("--original", is_flag=True, help="Write the bytes of its first copy instead.")
@archive_option()
@format_option
def message(id: str, original: bool, archive: Path, form: str) -> None:
    """Show a message with its acts, links, copies and citation. ID is its own, a Message-ID or a checksum."""
    from .. import explore

    letter = explore.message(archive, id)
    if original:
        if letter.copies.empty:
            raise click.ClickException("This message survives only inside others; leave out --original to list them.")
        click.echo(explore.original(archive, letter.copies.sha256[0]), nl=False)
    elif form != "table":
        show(letter.about.assign(citation=letter.citation), form)
    else:
        say(f"{letter.citation}\n\n{letter.about.text[0]}")
        for name, rows, columns in (
            ("Recipients", letter.recipients, None),
            ("Acts", letter.acts, ["act", "confidence", "sentence"]),
            ("Related", letter.related, ["relation", "id", "sent_at", "sender", "subject", "method", "confidence"]),
            ("Copies", letter.copies, ["source", "position", "sha256"]),
            ("Attachments", letter.attachments, None),
        ):
            if len(rows):
                say(f"\n{name}")
                show(rows, form, columns, widest=None)


@click.command()
@click.option("--by", type=click.Choice(["month", "facet"]), help="Count them instead of listing them.")
@_filtered
def messages(by: str | None, archive: Path, form: str, limit: int, **filters: Any) -> None:
    """List the messages behind any count, the latest first."""
    from .. import explore

    if by:
        show(explore.months(archive, **filters) if by == "month" else explore.facets(archive, limit, **filters), form)
        return
    rows = explore.find_messages(archive, limit, **filters)
    show(rows, form, ["id", "sent_at", "sender", "subject", "text"], widest=60)
    click.echo(f"{len(rows):,} of {explore.count_messages(archive, **filters):,} messages", err=True)


@click.command()
@click.option("--by-month", is_flag=True, help="A row for each mailbox, direction and month.")
@listing(limit=None)
def mailboxes(by_month: bool, archive: Path, form: str, limit: int | None) -> None:
    """Show whose mail is held, and which months lack received or sent mail."""
    from .. import explore

    rows = explore.coverage(archive) if by_month else explore.mailboxes(archive)
    show(rows[:limit], form, [name for name in rows.columns if name != "custodian_id"], widest=60)


@click.command()
@click.option(
    "--compare", nargs=2, metavar="AFTER BEFORE",
    help="A second period, to set against that of --after and --before, or else against all earlier mail.",
)  # fmt: skip
@_filtered
def network(compare: tuple[str, str] | None, archive: Path, form: str, limit: int, **filters: Any) -> None:
    """List the strongest ties between people, or with --compare those that changed most."""
    from .. import explore

    if compare:
        rows = explore.network_change(archive, (filters["after"], filters["before"]), compare, limit=limit, **filters)
        show(rows, form, ["person", "other", "first", "second", "change", "seen"])
    else:
        show(
            explore.network(archive, limit=limit, **filters), form, ["person", "other", "sent", "received", "messages"]
        )


@click.command()
@_filtered
def bypasses(archive: Path, form: str, limit: int, **filters: Any) -> None:
    """List who wrote to their likely manager's manager without the manager."""
    from .. import explore

    columns = ["person", "manager", "senior", "confidence", "messages", "total", *_SEEN]
    show(explore.bypasses(archive, limit, **filters), form, columns)


@click.command()
@click.argument("domain", required=False)
@click.option("--home", metavar="DOMAIN", help="The inside; that of most custodians if not given.")
@_filtered
def organisations(domain: str | None, home: str | None, archive: Path, form: str, limit: int, **filters: Any) -> None:
    """List the outside organisations dealt with; or with DOMAIN, everyone through whom that one was."""
    from .. import explore

    columns = ["through", "contact", "sent", "received", *_SEEN]
    if domain:
        show(explore.dealings(archive, domain, home, limit, **filters), form, columns)
    else:
        show(explore.organisations(archive, home, limit, **filters), form, ["organisation", *columns])
