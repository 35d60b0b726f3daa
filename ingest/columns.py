"""Reading parsed copies a column at a time, since all their words would not fit in memory at once."""

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.dataset as ds


class Columns:
    def __init__(self, parsed: ds.Dataset | pa.Table, wanted: ds.Expression) -> None:
        self._rows = ds.dataset([parsed]).filter(wanted)
        self.names: list[str] = parsed.schema.names

    def frame(self, names: list[str]) -> pd.DataFrame:
        return self._rows.to_table(columns=names).combine_chunks().to_pandas()

    def column(self, name: str, rows: pd.Index | None = None) -> pa.ChunkedArray:
        """Of all rows, or of those at these positions."""
        pa.default_memory_pool().release_unused()
        scanner = self._rows.scanner(columns=[name])
        if rows is None:
            return scanner.to_table()[name]
        return scanner.take(np.asarray(rows, np.int64))[name] if len(rows) else scanner.head(0)[name]

    def texts(self, name: str, rows: pd.Index) -> pd.api.extensions.ExtensionArray:
        return pd.array(self.column(name, rows), dtype="str")
