"""Reviewing, withholding, releasing, exporting and verifying."""

from pathlib import Path
from typing import Any

import click

from .options import archive_option, listing, say, show

_output = click.argument("output", type=click.Path(path_type=Path))
_reason = click.option("--reason", help="Why, for the log. It is never released.")
_keep = click.option(
    "--keep-unsearchable", is_flag=True, help="Keep files that cannot be searched, such as scans. They may leak."
)
_include = click.option(
    "--include-restricted", is_flag=True, help="Withhold nothing: for your own preservation, not for readers."
)


@click.command()
@click.option(
    "--words", "lists", multiple=True, type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="A file with a word or phrase on each line; * stands for any letters. Its name is the kind of its rows.",
)  # fmt: skip
@click.option("--kind", help="Only `card number`, `bank account`, `identity number`, `password`, `private` or a list.")
@listing(limit=50)
def review(lists: tuple[Path, ...], kind: str | None, archive: Path, form: str, limit: int) -> None:
    """List mail that may be sensitive and is not yet withheld."""
    from .. import explore

    words: dict[str, list[str]] = {}
    for file in lists:
        words.setdefault(file.stem, []).extend(explore.word_list(file))
    rows = explore.review(archive, words, kind)
    show(rows[:limit], form, ["id", "kind", "passage", "sender", "context"], widest=80)
    counts = ", ".join(f"{name} {count:,}" for name, count in rows.kind.value_counts(sort=False).items())
    say(f"{len(rows[:limit]):,} of {len(rows):,} to review{counts and ': '}{counts}", err=True)


@click.command()
@click.option("--message", help="The message's id or Message-ID.")
@click.option("--person", help="A name, address or id: all mail from or to them, also mail loaded later.")
@click.option("--query", help="A search, in quotes and signatures too: all that it finds, also mail loaded later.")
@click.option(
    "--until", metavar="DATE", help="The last day, month or year on which it is closed. By default, for good."
)
@_reason
@archive_option()
def restrict(archive: Path, **arguments: Any) -> None:
    """Keep mail out of releases and exports."""
    from .. import workflow
    from ..explore.screening import scope

    _entered(archive, workflow.restrict(archive, **arguments))
    say(f"Messages now restricted: {len(scope(archive).closed):,}")


@click.command()
@click.argument("message")
@click.argument("passage")
@_reason
@archive_option()
def redact(archive: Path, **arguments: Any) -> None:
    """Keep a passage of a message out of releases and exports, wherever it occurs."""
    from .. import workflow

    _entered(archive, workflow.redact(archive, **arguments))


@click.command()
@listing(limit=None)
def withheld(archive: Path, form: str, limit: int | None) -> None:
    """List the messages that are restricted, and those that a release would cut."""
    from .. import explore

    show(explore.withheld(archive)[:limit], form, widest=60)


@click.command()
@_output
@_keep
@archive_option()
def release(archive: Path, output: Path, keep_unsearchable: bool) -> None:
    """Build a new archive for readers from the open mail."""
    from .. import workflow

    _wrote(output, workflow.release(archive, output, keep_unsearchable))


@click.command()
@click.argument("form", metavar="FORMAT")
@_output
@_include
@_keep
@archive_option()
def export(archive: Path, form: str, output: Path, **options: bool) -> None:
    """Write the open mail as mbox, eml or bagit, or its graph as csv, parquet, graphml, gexf, neo4j or a summary."""
    from .. import workflow

    _wrote(output, workflow.export(archive, form.lower(), output, **options))


@click.command()
@click.argument("output", type=click.Path(path_type=Path), default="summary.html")
@_include
@archive_option()
def summary(archive: Path, output: Path, include_restricted: bool) -> None:
    """Write a one-page finding aid for the open mail, as HTML."""
    from .. import workflow

    _wrote(output, workflow.export(archive, "summary", output, include_restricted))


@click.command()
@listing(limit=None)
def verify(archive: Path, form: str, limit: int | None) -> None:
    """Check every checksum, and that nothing has gone missing."""
    from .. import workflow

    found = workflow.verify(archive)
    if len(found.damage) or form != "table":
        show(found.damage[:limit], form, widest=None)
    if len(found.damage):
        raise click.ClickException("The archive is damaged; restore the files listed from a backup.")
    say(f"Intact: {found.items:,} items in {found.batches:,} batches match their checksums.", err=form != "table")


@click.command()
@listing(limit=None)
def events(archive: Path, form: str, limit: int | None) -> None:
    """List each load, job, correction, release, export and check, the latest first."""
    from .. import explore

    show(explore.events(archive, limit), form)


def _entered(archive: Path, number: int) -> None:
    from .. import explore

    say(f"Entry {number}: {explore.corrections(archive).set_index('number').summary[number]}")


def _wrote(output: Path, tally: Any) -> None:
    counts = ", ".join(f"{count:,} {fate}" for fate, count in vars(tally).items())
    say(f"Wrote {output}. Copies: {counts}.")
