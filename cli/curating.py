"""`letterbook curate`: each subcommand enters one correction through its Python twin."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import click
from click import argument, option

from . import custody
from .options import archive_option, listing, say, show

_PERIOD = (option("--since", help="Its first day, month or year."), option("--until", help="Its last."))
_SUBJECT = (argument("text"), option("--message", help="The message's id."), option("--person", help="The person."))


@click.group()
def curate() -> None:
    """Correct what was inferred. Each correction is logged, can be undone, and outlasts new mail."""


def _correction(name: str, function: str, summary: str, *parameters: Callable) -> None:
    def command(archive: Path, later: bool, **arguments: Any) -> None:
        from .. import explore, workflow

        made = getattr(workflow.curate, function)(archive, **arguments) or arguments["number"]
        log = explore.corrections(archive).set_index("number")
        for number in made if isinstance(made, list) else [made]:
            say(f"{'Undid correction' if function == 'undo' else 'Correction'} {number}: {log.summary[number]}")
        if not later:
            workflow.refresh(archive)

    later = option("--later", is_flag=True, help="Only log it; `curate apply` then brings all to the graph at once.")
    for parameter in reversed((*parameters, archive_option(), later)):
        command = parameter(command)
    curate.command(name, help=summary)(command)


_correction("merge", "merge", "Make two people one.", argument("who"), argument("other"))
_correction("split", "split", "Make one of a person's addresses a person of its own.", argument("address"))
_correction("rename", "rename", "Give a person another name.", argument("who"), argument("name"))
_correction("title", "set_title", "Enter a title that a person held.", argument("who"), argument("title"), *_PERIOD)
_correction(
    "manager", "set_manager", "Enter whom a person reported to; with no MANAGER, remove the inferred lines.",
    argument("who"), argument("manager", required=False), *_PERIOD,
)  # fmt: skip
_correction(
    "import", "import_posts", "Enter titles and managers from CSV, with columns person, title, manager, since, until.",
    argument("file", type=click.Path(exists=True, dir_okay=False)),
    option("--day-first/--month-first", default=None, help="How to read 01/02/2001, if the file does not show it."),
)  # fmt: skip
_correction(
    "act", "correct_act", "Add an act to the sentence that holds WORDS, or remove one.",
    argument("message"), argument("act"), argument("words", required=False),
    option("--add/--remove", "present", default=True, help="With --remove and no WORDS, from the whole message."),
)  # fmt: skip
_correction(
    "link", "correct_link", "Say which message this one answers; with no PARENT, none.",
    argument("message"), argument("parent", required=False),
)  # fmt: skip
_correction(
    "move", "move_message", "Move a message to a task; with no TASK, to one of its own.",
    argument("message"), argument("task", required=False),
)  # fmt: skip
_correction("join", "join_tasks", "Make two tasks one.", argument("task"), argument("other"))
_correction(
    "task", "set_task", "Give a task another title or status.",
    argument("task"), option("--title", help="The new title."), option("--status", help="The new status."),
)  # fmt: skip
_correction("note", "note", "Add a note to a message or a person.", *_SUBJECT)
_correction("label", "label", "Put a label on a message or a person.", *_SUBJECT)
_correction(
    "undo", "undo", "Take back the correction with this number.", argument("number", type=click.IntRange(1, 2**62))
)


curate.add_command(custody.restrict)
curate.add_command(custody.redact)


@curate.command("apply")
@archive_option()
def _apply(archive: Path) -> None:
    """Bring the logged corrections to the graph."""
    from .. import workflow

    workflow.refresh(archive)


@curate.command("log")
@listing(limit=None)
def _log(archive: Path, form: str, limit: int | None) -> None:
    """List the corrections, the latest first."""
    from .. import explore

    show(explore.corrections(archive, limit=limit), form)


@curate.command("export-acts")
@argument("output", type=click.Path(path_type=Path))
@archive_option()
def _export_acts(output: Path, archive: Path) -> None:
    """Write the messages with corrected acts as JSONL for `letterbook train`."""
    from .. import workflow

    say(f"Wrote {workflow.curate.export_acts(archive, output)} messages to {output}.")
