"""The `letterbook` command. Commands import what they need when they run, so that --help is quick."""

import io
import logging
import sys
from typing import Any

import click

from ..common.errors import LetterbookError
from ..common.garbage import collect_seldom
from . import attachments, browsing, curating, custody, decisions, models, people, reading, serving, tasks, writing

MODULES = [writing, serving, reading, browsing, attachments, people, tasks, decisions, curating, custody, models]


def _is_public(name: str, value: object) -> bool:
    return isinstance(value, click.Command) and not name.startswith("_")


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
    commands=[command for module in MODULES for name, command in vars(module).items() if _is_public(name, command)],
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(package_name="letterbook")
def main() -> None:
    """An email archive as a graph of people, messages and tasks."""
    collect_seldom()
    # Redirected output has the system's code page on Windows, which cannot spell most mail.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")
    log = logging.getLogger("letterbook")
    log.handlers = [logging.StreamHandler()]
    log.setLevel(logging.INFO)
