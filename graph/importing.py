"""Files for `neo4j-admin database import`. They are CSV, because the importer drops empty strings from Parquet."""

from collections.abc import Iterable
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from .digests import with_digests
from .schema import Edge, Node
from .schema.kinds import FLAG, INTEGER, NUMBER, TEXT, TEXTS, TIME
from .server import BEING_WRITTEN, DIGEST

_TYPES = {TEXT: "string", TEXTS: "string[]", INTEGER: "long", NUMBER: "double", FLAG: "boolean", TIME: "localdatetime"}
_BETWEEN_ITEMS = "\x1f"
_OPTIONS = ["--multiline-fields=true", "--legacy-style-quoting=false", f"--array-delimiter=U+{ord(_BETWEEN_ITEMS):04X}"]
_DEFAULT_BUFFER = 4 << 20


def write(path: Path, parts: Iterable[tuple[Node | Edge, pa.Table]], archive_id: str | None) -> None:
    """With `archive_id`, the graph gets a marker by which that archive can adopt it."""
    path.mkdir()
    arguments, longest = [*_OPTIONS], 0

    def add(option: str, name: str, table: pa.Table) -> None:
        pyarrow.csv.write_csv(table, path / f"{name}.csv")
        arguments.append(f"--{option}={name}=./{name}.csv")  # The importer refuses a name without a folder.

    for part, rows in parts:
        if len(rows):
            table = _without_lists(with_digests(part, rows)).rename_columns(_header(part))
            add(*(("nodes", part.label) if isinstance(part, Node) else ("relationships", part.type)), table)
            longest = max(longest, _longest_text(table))
    if archive_id:
        add("nodes", "Letterbook", pa.table({"archive:ID(Letterbook)": [archive_id], "state": [BEING_WRITTEN]}))
    # The buffer must hold any one value, in which each quotation mark is doubled.
    arguments.append(f"--read-buffer-size={_DEFAULT_BUFFER + 2 * longest}")
    (path / "import.args").write_bytes("".join(f"{argument}\n" for argument in arguments).encode())


def _header(part: Node | Edge) -> list[str]:
    properties = [f"{name}:{_TYPES[kind]}" for name, (kind, _) in part.properties.items()] + [f"{DIGEST}:long"]
    if isinstance(part, Node):
        return [f"{part.key}:ID({part.label})", *properties[1:]]
    return [f":START_ID({part.start.label})", f":END_ID({part.end.label})", *properties]


def _without_lists(rows: pa.Table) -> pa.Table:
    """The importer drops an empty list. A row with one gets a digest of 0, so that the next write completes it."""
    columns = dict(zip(rows.column_names, rows.columns, strict=True))
    for name in (field.name for field in rows.schema if field.type == TEXTS.arrow):
        columns[name] = joined = pc.binary_join(rows[name], _BETWEEN_ITEMS)
        items = pc.if_else(pc.equal(joined, ""), -1, pc.add(pc.count_substring(joined, _BETWEEN_ITEMS), 1))
        intact = pc.equal(items, pc.list_value_length(rows[name])).fill_null(True)
        columns[DIGEST] = pc.if_else(intact, columns[DIGEST], 0)
    return pa.table(columns)


def _longest_text(table: pa.Table) -> int:
    texts = (column for column in table.columns if column.type in (pa.string(), pa.large_string()))
    return max(pc.max(pc.binary_length(column)).as_py() or 0 for column in texts)
