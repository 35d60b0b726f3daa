"""Training the models and measuring them."""

from importlib import import_module
from pathlib import Path

import click

from .options import archive_option, format_option, show

PARTS = ("formats", "zones", "acts", "links", "iteration", "tasks", "decisions", "people")
_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
_DATA = click.argument("data", type=click.Path(exists=True, file_okay=False, resolve_path=True, path_type=Path))


@click.command()
@click.argument("labelled", type=_FILE)
@click.option("--held-out", type=_FILE, help="Labelled mail for the thresholds; a tenth of LABELLED if not given.")
@click.option("--method", default="default", show_default=True, help="default, khoussainov or leuski.")
@click.option(
    "--output", type=click.Path(path_type=Path), help="The model's folder; ARCHIVE/models/METHOD if not given."
)
@archive_option()
def train(labelled: Path, held_out: Path | None, method: str, output: Path | None, archive: Path) -> None:
    """Make an act model from labelled messages in a JSONL file."""
    from .. import workflow

    folder = workflow.train(labelled, output, archive=archive, method=method, held_out=held_out)
    click.echo(f"Wrote {folder}; use it with `letterbook analyze acts --method acts={folder}`.")


@click.command()
@_DATA
@click.argument("parts", metavar="[PART...]", nargs=-1, type=click.Choice(PARTS))
@format_option
def evaluate(data: Path, parts: tuple[str, ...], form: str) -> None:
    """Measure accuracy on the corpora and ground truth in DATA, beside the published methods."""
    import pandas as pd

    figures = [import_module(f"..evaluation.{part}", __package__).evaluate(data) for part in parts or PARTS]
    show(pd.concat(figures), form)


@click.command("fit-links", hidden=True)
@_DATA
def fit_links(data: Path) -> None:
    """Make the weights of the links and the iteration again, in place."""
    from ..evaluation.fitting import fit_all

    fit_all(data)
