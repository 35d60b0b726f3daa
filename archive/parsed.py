"""A batch of evidence, parsed. Workers import this, so it imports little."""

import pyarrow as pa

from ..ingest.limits import cause
from ..ingest.parse import RECORD, parse
from .evidence import PLACE
from .files import packed, unpacked

PARSED = pa.unify_schemas([PLACE, RECORD])


def parse_rows(rows: list[dict]) -> pa.Table:
    """One parsed row for each row of evidence."""
    for row in rows:
        if not row["problem"]:
            try:
                row.update(vars(parse(row["raw"])))
            except Exception as error:  # The original is kept, and one message must not stop the rest.
                row["problem"] = cause(error, "cannot be parsed")
    return pa.Table.from_pylist(rows, PARSED)


def parse_batch(batch: tuple[str, bytes]) -> tuple[str, bytes, int]:
    """From a batch's name and content to its name, the content of its parsed file, and its number of rows."""
    name, content = batch
    parsed = parse_rows(unpacked(content).to_pylist())
    return name, packed(parsed), len(parsed)
