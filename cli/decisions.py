"""Decisions, their stories, and how word spread."""

import shutil
import textwrap
from pathlib import Path
from typing import Any

import click

from .options import listing, say, show

_FORMS = {".html": "html", ".htm": "html", ".md": "markdown", ".markdown": "markdown"}
_WIDEST_LINE = 120
_topic = click.argument("words", metavar="TOPIC", nargs=-1, required=True)


@click.command()
@_topic
@listing(limit=5)
def decisions(words: tuple[str, ...], archive: Path, form: str, limit: int) -> None:
    """List the messages that settled a matter, likeliest first, or say that the outcome is not in the archive."""
    from .. import explore

    topic = " ".join(words)
    rows = explore.decisions(archive, topic, limit)
    say(explore.outcome(archive, topic), err=form != "table")
    if form != "table":
        show(rows, form)
        return
    for row in rows.itertuples():
        _entry(row, row.outcome, f"Score {row.score:.1f}: {row.why}.")


@click.command()
@_topic
@click.option("--part", help="Only steps of one part, such as objected.")
@click.option(
    "--dossier",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Write a cited dossier to this new .html or .md file.",
)
@listing(limit=30)
def trace(words: tuple[str, ...], part: str | None, dossier: Path | None, archive: Path, form: str, limit: int) -> None:
    """Tell a matter's story in time order: who proposed, objected, amended, decided and carried out."""
    from .. import explore

    topic = " ".join(words)
    if dossier:
        if dossier.suffix.lower() not in _FORMS or part:
            raise click.ClickException("A dossier tells the whole story; name a .html or .md file, without --part.")
        text = explore.dossier(archive, topic, _FORMS[dossier.suffix.lower()], limit)
        with dossier.open("x", encoding="utf-8") as file:
            file.write(text)
        say(f"Wrote {dossier}.", err=True)
        return
    rows = explore.trace(archive, topic, limit, part)
    say(explore.outcome(archive, topic), err=form != "table")
    if form != "table":
        show(rows, form)
    else:
        for row in rows.itertuples():
            _entry(row, row.part)
    if len(rows) < (found := len(explore.trace(archive, topic, None, part))):
        say(f"\n{len(rows):,} of {found:,} steps; see more with --limit or --part.", err=True)


@click.command()
@_topic
@listing()
def spread(words: tuple[str, ...], archive: Path, form: str, limit: int) -> None:
    """List who first wrote of a matter or was sent word of it, when, and through whom."""
    from .. import explore

    rows = explore.spread(archive, " ".join(words), limit)
    show(rows, form, ["sent_at", "person", "how", "field", "through", "subject", "id", "recovered"], widest=50)
    if rows.empty and limit:
        say("No dated message in this archive names that topic; try fewer words.", err=True)


@click.command()
@click.argument("start")
@click.argument("end")
@click.option("--topic", help="Only through messages that show this topic.")
@click.option("--after", metavar="DAY", help="Only from this day on.")
@listing(limit=None)
def route(start: str, end: str, topic: str | None, after: str | None, archive: Path, form: str, limit: int) -> None:
    """Show a chain of messages from one person to another, each sent after the one before."""
    from .. import explore

    rows = explore.route(archive, start, end, topic, after)
    show(rows[:limit], form, ["sent_at", "sender", "recipient", "field", "subject", "id", "recovered"], widest=50)
    if rows.empty:
        say("This archive has no such chain of messages.", err=True)


def _entry(row: Any, label: str, *notes: str) -> None:
    """In lines and not a table, so that the sentence is shown whole."""
    from ..explore.citations import moment, sender

    source = f"In “{row.subject}”, {'recovered ' * row.recovered}message {row.id}"
    width = min(shutil.get_terminal_size((_WIDEST_LINE, 0)).columns, _WIDEST_LINE)
    say(f"\n{moment(row.sent_at)}  {label}  {' '.join(sender(row.sender).split())}")
    for line in (f"“{row.sentence}”", *notes, source):
        say(textwrap.fill(line, width, initial_indent="    ", subsequent_indent="    ", break_long_words=False))
