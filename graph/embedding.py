"""Writing the embedded graph. Ladybug's readers get wrong answers while a file is written, so each is written once."""

from collections.abc import Iterable
from pathlib import Path

import ladybug
import pyarrow as pa
import pyarrow.parquet as pq

from .embedded import LARGEST_FILE
from .schema import Edge, Node


def write(path: Path, parts: Iterable[tuple[Node | Edge, pa.Table]]) -> None:
    staging = path.with_name("rows.parquet")
    literal = staging.as_posix().replace("\\", "\\\\").replace("'", "\\'")
    with ladybug.Database(path, max_db_size=LARGEST_FILE) as database, ladybug.Connection(database) as connection:
        for part, rows in parts:
            columns = [f"`{name}` {kind.ladybug}" for name, (kind, _) in part.properties.items()]
            if isinstance(part, Node):
                name, table, columns = part.label, "NODE", [*columns, f"PRIMARY KEY (`{part.key}`)"]
            else:
                name, table, columns = part.type, "REL", [f"FROM `{part.start.label}` TO `{part.end.label}`", *columns]
            connection.execute(f"CREATE {table} TABLE `{name}` ({', '.join(columns)})")
            if len(rows):
                pq.write_table(rows, staging, compression="none", row_group_size=20_000)
                connection.execute(f"COPY `{name}` FROM '{literal}'")
                staging.unlink()
