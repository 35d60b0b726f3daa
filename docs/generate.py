"""Write the reference pages from the schema, the commands and the Python API: `python docs/generate.py`."""

import ast
import inspect
from collections.abc import Callable, Iterator
from dataclasses import fields, is_dataclass
from pathlib import Path

import click

from letterbook import explore, workflow
from letterbook.cli.main import main
from letterbook.graph.schema import EDGES, NODES
from letterbook.graph.schema.kinds import Properties

_DOCS = Path(__file__).parent
_NOTICE = "`python docs/generate.py` writes this page."
_REST = "`python docs/generate.py` writes the rest of this page."


def pages() -> dict[str, str]:
    parts = {"graph.md": _graph(), "commands.md": _commands(), "cookbook.md": _cookbook(), "api.md": _api()}
    return {name: "\n\n".join(paragraphs) + "\n" for name, paragraphs in parts.items()}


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


def _opening(name: str, heading: str) -> str:
    """What stands before this heading is written by hand."""
    return f"{(_DOCS / name).read_text(encoding='utf-8').partition(heading)[0]}{heading}\n\n{_REST}"


def _cookbook() -> Iterator[str]:
    yield _opening("cookbook.md", "## Queries")
    for recipe in explore.cookbook().itertuples():
        yield f"### {recipe.question}\n\n```cypher\n{recipe.query}\n```"


def _api() -> Iterator[str]:
    yield _opening("api.md", "## Reference")
    for module in (explore, workflow, workflow.curate):
        yield f"### {module.__name__}\n\n{inspect.getdoc(module)}"
        members = {name: getattr(module, name) for name in module.__all__}
        yield "\n".join(_entry(name, member) for name, member in members.items() if callable(member))


def _entry(name: str, function: Callable) -> str:
    definition = ast.parse(inspect.getsource(function)).body[0]
    for parameter in ast.walk(definition.args):
        if isinstance(parameter, ast.arg):
            parameter.annotation = None
    returned = ast.unparse(definition.returns)
    arrow = "" if returned in ("pd.DataFrame", "None", "Iterator[None]") else f" -> {returned}"
    about = (inspect.getdoc(function) or "").split()
    if is_dataclass(result := inspect.signature(function).return_annotation):
        about.append(f"The result has {', '.join(f'`{field.name}`' for field in fields(result))}.")
    return " ".join([f"- `{name}({ast.unparse(definition.args)}){arrow}`", *about])


if __name__ == "__main__":
    for name, text in pages().items():
        (_DOCS / name).write_text(text, encoding="utf-8")
