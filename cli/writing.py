"""The commands that change an archive."""

from pathlib import Path

import click

from .options import archive_option
from .reading import print_accounts


def _methods(_context: click.Context, _option: click.Parameter, choices: tuple[str, ...]) -> dict[str, str]:
    if wrong := [choice for choice in choices if "=" not in choice]:
        raise click.BadParameter(f"{wrong[0]} names no job; write JOB=METHOD, such as acts=leuski.")
    return dict(choice.split("=", 1) for choice in choices)


sources_argument = click.argument(
    "sources", metavar="SOURCE...", nargs=-1, required=True, type=click.Path(path_type=Path)
)
neo4j_option = click.option(
    "--neo4j", metavar="URI", help="Keep the graph in this Neo4j server from now on; `embedded` switches back."
)
cluster_option = click.option(
    "--cluster", metavar="ADDRESS", help="Parse and label on the Dask cluster at this address."
)
method_option = click.option(
    "--method", "methods", metavar="JOB=METHOD", multiple=True, callback=_methods, help="Run a job by another method."
)


@click.command()
@sources_argument
@archive_option()
@neo4j_option
@cluster_option
def ingest(sources: tuple[Path, ...], archive: Path, neo4j: str | None, cluster: str | None) -> None:
    """Add mail: files, folders, or tar and zip files of them."""
    from .. import workflow

    workflow.ingest(sources, archive, neo4j, cluster)
    _report(archive)


@click.command()
@click.argument("jobs", metavar="[JOB...]", nargs=-1)
@archive_option()
@neo4j_option
@cluster_option
@method_option
def analyze(
    jobs: tuple[str, ...], archive: Path, neo4j: str | None, cluster: str | None, methods: dict[str, str]
) -> None:
    """Run the jobs, or the named ones and what depends on them."""
    from .. import workflow

    workflow.analyze(archive, jobs, methods, neo4j, cluster)
    print_accounts(archive)


@click.command()
@sources_argument
@archive_option()
@neo4j_option
@cluster_option
@method_option
def build(
    sources: tuple[Path, ...], archive: Path, neo4j: str | None, cluster: str | None, methods: dict[str, str]
) -> None:
    """Ingest, then analyze."""
    from .. import workflow

    workflow.build(sources, archive, methods, neo4j, cluster)
    _report(archive)


def _report(archive: Path) -> None:
    from .. import explore

    print_accounts(archive)
    status = explore.status(archive)
    if not status.loaded:
        first = next(status.problems.itertuples(), None)
        cause = f"{first.source}: {first.cause}" if first else "there are no files"
        raise click.ClickException(f"No mail was found ({cause}); give a Maildir, an mbox, .eml files or a Kaggle CSV.")
    if status.unreadable:
        click.echo("`letterbook status` lists what was unreadable.", err=True)
