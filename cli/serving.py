"""The commands that end in the dashboard."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from .options import archive_option
from .writing import build, cluster_option, method_option, neo4j_option, sources_argument

SAMPLE = Path(__file__).parent.parent / "sample" / "mail"


def _server_options(command: Callable) -> Callable:
    host = "The address to listen on. Any but loopback needs a password in LETTERBOOK_PASSWORD."
    command = click.option("--no-browser", is_flag=True, help="Do not open a browser.")(command)
    command = click.option(
        "--port", type=click.IntRange(1, 65535), help="The port; the first free one from 8501 if not given."
    )(command)
    return click.option("--host", default="127.0.0.1", show_default=True, help=host)(command)


@click.command()
@archive_option()
@_server_options
def dashboard(archive: Path, host: str, port: int | None, no_browser: bool) -> None:
    """Serve the dashboard."""
    from ..dashboard.server import serve

    serve(archive, host, port, browser=not no_browser)


@click.command("open")
@sources_argument
@archive_option()
@neo4j_option
@cluster_option
@method_option
@_server_options
@click.pass_context
def open_mail(
    context: click.Context, archive: Path, host: str, port: int | None, no_browser: bool, **options: Any
) -> None:
    """Build an archive from your mail, then serve the dashboard."""
    from ..dashboard.server import check_address

    check_address(host, port)
    context.invoke(build, archive=archive, **options)
    context.invoke(dashboard, archive=archive, host=host, port=port, no_browser=no_browser)


@click.command()
@archive_option("letterbook-demo", envvar=None)
@neo4j_option
@_server_options
@click.pass_context
def demo(context: click.Context, **options: Any) -> None:
    """Build the sample, an invented organisation's mail, then serve the dashboard."""
    context.invoke(open_mail, sources=(SAMPLE,), methods={}, cluster=None, **options)
