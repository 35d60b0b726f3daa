"""Writing the embedded graph. Ladybug's readers get wrong answers while a file is written, so each is written once.

Ladybug also copies memory that it has not cleared into the file. So the file is written by a new process, which has
seen only the graph's rows, and never what a release leaves out.
"""

import os
import shutil
import subprocess
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

from ..common.errors import LetterbookError
from .embedded import LARGEST_FILE
from .schema import Edge, Node

_WRITER = f"""
import sys, ladybug
database = ladybug.Database(sys.argv[1], buffer_pool_size=int(sys.argv[2]), max_db_size={LARGEST_FILE})
with database, ladybug.Connection(database) as connection:
    for statement in sys.stdin:
        connection.execute(statement)
"""
_SMALLEST_POOL = 1 << 30
"""Bytes of buffer, besides room for the largest table. Unless told, Ladybug may fill 80% of the memory."""
# These have glibc and macOS overwrite new memory, which keeps this machine's paths out as well.
_CLEARED_MEMORY = {"MALLOC_PERTURB_": "255", "MallocPreScribble": "1"}


def write(path: Path, parts: Iterable[tuple[Node | Edge, pa.Table]]) -> None:
    staging = path.with_name("rows")
    staging.mkdir()
    statements = "\n".join(_statements(staging, parts))
    pa.default_memory_pool().release_unused()
    pool = _SMALLEST_POOL + max((file.stat().st_size for file in staging.iterdir()), default=0)
    writer = subprocess.run(
        [sys.executable, "-c", _WRITER, path.name, str(pool)],
        input=statements,
        cwd=path.parent,
        env=os.environ | _CLEARED_MEMORY,
        capture_output=True,
        encoding="utf-8",
        errors="replace",
    )
    shutil.rmtree(staging)
    if writer.returncode:
        cause = writer.stderr.strip().rpartition("\n")[2] or "its process was ended, perhaps for want of memory"
        raise LetterbookError(f"The graph could not be written ({cause}); put that right and run the command again.")


def _statements(staging: Path, parts: Iterable[tuple[Node | Edge, pa.Table]]) -> Iterator[str]:
    for part, rows in parts:
        columns = [f"`{name}` {kind.ladybug}" for name, (kind, _) in part.properties.items()]
        if isinstance(part, Node):
            name, table, columns = part.label, "NODE", [*columns, f"PRIMARY KEY (`{part.key}`)"]
        else:
            name, table, columns = part.type, "REL", [f"FROM `{part.start.label}` TO `{part.end.label}`", *columns]
        yield f"CREATE {table} TABLE `{name}` ({', '.join(columns)})"
        if len(rows):
            pq.write_table(
                rows, staging / f"{name}.parquet", compression="none", use_dictionary=False, row_group_size=20_000
            )
            yield f"COPY `{name}` FROM '{staging.name}/{name}.parquet'"
