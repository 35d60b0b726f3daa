"""Tasks, and the ledger of requests and promises."""

from pathlib import Path

import click

from .options import listing, say, show


@click.command()
@click.argument("search", nargs=-1)
@click.option("--person", metavar="WHO", help="Only tasks in which this person takes part.")
@click.option("--status", help="open, committed, done, declined, decided, or no-outcome.")
@listing()
def tasks(
    search: tuple[str, ...], person: str | None, status: str | None, archive: Path, form: str, limit: int
) -> None:
    """List tasks, the largest first, or those whose messages best match SEARCH."""
    from .. import explore

    rows = explore.tasks(archive, " ".join(search), person, status, limit)
    show(rows, form, ["id", "started_at", "ended_at", "messages", "people", "status", "title"], widest=60)


@click.command()
@click.argument("id")
@listing(limit=None)
def task(id: str, archive: Path, form: str, limit: int | None) -> None:
    """Show a task's status, people and messages. ID is its own, or that of any of its messages.

    As csv or jsonl, the rows are its messages.
    """
    import pandas as pd

    from .. import explore

    if form == "table":
        about = explore.task(archive, id).iloc[0]
        say(f"{about.title} (task {about.id})\nStatus: {about.status}")
        if pd.notna(about.status_message):
            say(f'  "{about.status_sentence}" (message {about.status_message})')
        if pd.notna(about.deadline):
            say(
                f'Deadline: {about.deadline:%Y-%m-%d}\n  "{about.deadline_sentence}" (message {about.deadline_message})'
            )
        say("")
        show(explore.task_people(archive, id)[:limit], form, ["name", "part", "messages", "message", "sentence"], 60)
        say("")
    columns = ["id", "sent_at", "sender", "subject", "acts", "parent", "method", "confidence", "reason"]
    show(explore.task_messages(archive, id)[:limit], form, columns, widest=40)


@click.command()
@click.option("--to", metavar="WHO", help="Only those made to this person.")
@click.option("--from", "sender", metavar="WHO", help="Only those made by this person.")
@click.option("--status", help="Such as answered, done, declined, no-reply or cannot-tell.")
@click.option("--kind", help="request or promise.")
@click.option("--task", metavar="ID", help="Only those made in this task.")
@listing()
def requests(
    to: str | None,
    sender: str | None,
    status: str | None,
    kind: str | None,
    task: str | None,
    archive: Path,
    form: str,
    limit: int,
) -> None:
    """List requests and promises, the latest first, with what the archive shows of their fate."""
    from .. import explore

    rows = explore.requests(archive, to, sender, status, kind, task, limit)
    columns = ["message", "sent_at", "kind", "sender", "recipient", "sentence", "status", "answer", "delay_hours"]
    show(rows, form, columns, widest=60)
