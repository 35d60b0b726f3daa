"""The options and the output that commands share."""

import sys
from collections.abc import Callable, Sequence
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click
from click.core import ParameterSource

if TYPE_CHECKING:
    import pandas as pd

_WIDEST_CELL = 100

format_option = click.option(
    "--format", "form", type=click.Choice(["table", "csv", "jsonl"]), default="table", help="How to print the rows."
)


def archive_option(default: str = "letterbook-archive", envvar: str | None = "LETTERBOOK_ARCHIVE") -> Callable:
    folder = click.Path(path_type=Path)
    return click.option(
        "--archive", type=folder, default=default, envvar=envvar, show_default=True, help="The archive's folder."
    )


def listing(limit: int | None = 20) -> Callable:
    """--archive, --format and --limit."""

    def decorate(command: Callable) -> Callable:
        @wraps(command)
        def on_one_edition(**arguments: Any) -> None:
            from ..explore.reader import one_edition

            with one_edition():
                command(**arguments)

        rows = click.option("--limit", type=click.IntRange(0), default=limit, show_default=True, help="The most rows.")
        return archive_option()(format_option(rows(on_one_edition)))

    return decorate


def show(
    rows: pd.DataFrame, form: str, columns: Sequence[str] | None = None, widest: int | None = _WIDEST_CELL
) -> None:
    """Print rows. A table for people to read has only `columns`, with long cells cut; the other formats are whole."""
    from ..explore import formats

    if form == "table":
        say(formats.as_table(rows[list(columns or rows.columns)], widest), nl=False)
    else:
        text = formats.as_csv(rows) if form == "csv" else formats.as_jsonl(rows)
        click.echo((formats.printable(text) if sys.stdout.isatty() else text).encode(), nl=False)
        context = click.get_current_context()
        if (
            len(rows) == context.params.get("limit")
            and context.get_parameter_source("limit") == ParameterSource.DEFAULT
        ):
            say(f"These are the first {len(rows)} rows; ask for more with --limit.", err=True)


def say(text: str, **options: Any) -> None:
    """Print text that may hold words from mail."""
    from ..explore.formats import printable

    click.echo(printable(text), **options)
