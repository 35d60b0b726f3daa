"""Store new mail, and parse every batch that this version of the parser has not."""

from collections.abc import Iterable
from functools import partial
from itertools import chain
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

from ..archive.evidence import PLACE
from ..archive.files import write_table
from ..archive.folder import Archive
from ..common.parallel import parallel_map, progress
from ..common.text import short_hash
from ..ingest.limits import cause
from ..ingest.parse import RECORD, parse
from ..ingest.readers.item import Item

PARSED = pa.unify_schemas([PLACE, RECORD])


def store_and_parse(archive: Archive, items: Iterable[Item]) -> list[Path]:
    """The parsed file of each batch in the archive."""
    cache = archive.cache(
        "parsed", code_version("ingest/parse/*.py", "ingest/zones/*.py", "ingest/limits.py", "common/text.py")
    )
    waiting = [batch for batch in archive.evidence.batches() if not (cache / batch.name).exists()]
    with progress("Reading mail", "items") as bar:
        for count in parallel_map(partial(_parse_batch, cache), chain(waiting, archive.evidence.add(items))):
            bar.update(count)
    return [cache / batch.name for batch in archive.evidence.batches()]


def code_version(*patterns: str) -> str:
    """A hash of Letterbook's own source files, so that a fix reaches archives that were made before it."""
    root = Path(__file__).parent.parent
    return short_hash(*(file.read_bytes() for pattern in patterns for file in sorted(root.glob(pattern))))


def parse_rows(rows: list[dict]) -> pa.Table:
    """One parsed row for each row of evidence."""
    for row in rows:
        if not row["problem"]:
            try:
                row.update(vars(parse(row["raw"])))
            except Exception as error:  # The original is kept, and one message must not stop the rest.
                row["problem"] = cause(error, "cannot be parsed")
    return pa.Table.from_pylist(rows, PARSED)


def _parse_batch(cache: Path, batch: Path) -> int:
    parsed = parse_rows(pq.read_table(batch).to_pylist())
    write_table(parsed, cache / batch.name)
    return len(parsed)
