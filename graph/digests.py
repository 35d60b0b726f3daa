"""Rows as Neo4j is given them, through Bolt or its importer: each with a digest of its keys and properties."""

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from .schema import Edge, Node
from .server import DIGEST

_LONGEST_INDEXED = 2000
"""In characters of up to 4 bytes. One value over about 8 kB would fail its whole index, or every later write."""
_DIGESTED_AT_ONCE = 20_000


def with_digests(part: Node | Edge, rows: pa.Table) -> pa.Table:
    """Times become ISO text, which the driver sends many times as fast as `datetime` objects."""

    def stored(name: str, column: pa.ChunkedArray) -> pa.ChunkedArray:
        if pa.types.is_timestamp(column.type):
            return pc.replace_substring(column.cast(pa.string()), " ", "T")
        if isinstance(part, Node) and name in part.indexed and pa.types.is_large_string(column.type):
            return pc.utf8_slice_codeunits(column, 0, _LONGEST_INDEXED)
        return column

    digests = pa.chunked_array(map(_digests, rows.to_batches(_DIGESTED_AT_ONCE)), pa.int64())
    return pa.table({name: stored(name, rows[name]) for name in rows.column_names} | {DIGEST: digests})


def _digests(rows: pa.RecordBatch) -> np.ndarray:
    flat = [pc.binary_join(column, "\0") if pa.types.is_list(column.type) else column for column in rows.columns]
    texts = [column.cast(pa.large_string()).fill_null("\1") for column in flat]
    joined = pc.binary_join_element_wise(*texts, pa.scalar("\2", pa.large_string()))
    return pd.util.hash_array(joined.to_numpy(zero_copy_only=False), categorize=False).view(np.int64)
