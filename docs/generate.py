"""Write the reference pages from the schema and the commands: `python docs/generate.py`."""

from collections.abc import Iterator
from pathlib import Path

import click

from letterbook.cli.main import main
from letterbook.graph.schema import EDGES, NODES
from letterbook.graph.schema.kinds import Properties

_NOTICE = "`python docs/generate.py` writes this page."


def pages() -> dict[str, str]:
    return {"graph.md": "\n\n".join(_graph()) + "\n", "commands.md": "\n\n".join(_commands()) + "\n"}


def _graph() -> Iterator[str]:
    yield f"# The graph\n\nBoth engines hold the same nodes, edges and properties. {_NOTICE}\n\n## Nodes"
    for node in NODES:
        yield f"### {node.label}\n\n{node.meaning} Its key is `{node.key}`.\n\n{_table(node.properties)}"
    yield "## Edges"
    for edge in EDGES:
        yield f"### {edge.type}\n\n`(:{edge.start.label})-[:{edge.type}]->(:{edge.end.label})` {edge.meaning}"
        if edge.properties:
            yield _table(edge.properties)


def _table(properties: Properties) -> str:
    rows = (f"| `{name}` | {kind.name} | {meaning} |" for name, (kind, meaning) in properties.items())
    return "\n".join(["| property | type | meaning |", "|---|---|---|", *rows])


def _commands() -> Iterator[str]:
    yield (
        "# Commands\n\nResults go to standard output, and progress to standard error. `LETTERBOOK_ARCHIVE` can stand "
        f"for `--archive`. {_NOTICE}"
    )
    yield from _help(click.Context(main, info_name="letterbook", terminal_width=110, **main.context_settings))


def _help(parent: click.Context) -> Iterator[str]:
    for name, command in sorted(getattr(parent.command, "commands", {}).items()):
        if not command.hidden:
            context = click.Context(command, parent, name)
            yield f"## {context.command_path.removeprefix('letterbook ')}\n\n```\n{command.get_help(context)}\n```"
            yield from _help(context)


if __name__ == "__main__":
    for name, text in pages().items():
        (Path(__file__).parent / name).write_text(text, encoding="utf-8")
