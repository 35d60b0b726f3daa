"""The `letterbook` command. Commands import what they need when they run, so that --help is quick."""

import logging
from typing import Any

import click

from ..common.errors import LetterbookError
from . import decisions, models, people, reading, serving, tasks, writing

MODULES = [writing, serving, reading, people, tasks, decisions, models]


class _Commands(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except BrokenPipeError:
            raise
        except LetterbookError as error:
            raise click.ClickException(str(error)) from None
        except OSError as error:
            raise click.ClickException(f"{error}; put that right and run the command again.") from None


@click.group(
    cls=_Commands,
    commands=[command for module in MODULES for command in vars(module).values() if isinstance(command, click.Command)],
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(package_name="letterbook")
def main() -> None:
    """An email archive as a graph of people, messages and tasks."""
    log = logging.getLogger("letterbook")
    log.handlers = [logging.StreamHandler()]
    log.setLevel(logging.INFO)
