"""Table operations that pandas lacks, or does one group at a time."""

from collections import namedtuple
from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc


def joined(keys: pd.Series, texts: pd.Series) -> pd.Series:
    """By key, its texts in their order, with spaces between."""
    rows = pa.table({"key": pa.array(keys), "text": pa.array(texts, pa.large_string())})
    groups = rows.group_by("key", use_threads=False).aggregate([("text", "list")])
    lines = pc.binary_join(groups["text_list"], pa.scalar(" ", pa.large_string()))
    return pd.Series(lines, groups["key"].to_pandas(), dtype="str")


def values(column: pd.Series) -> Iterator[Any]:
    """Iterating a text column is slow, and `tolist` would hold all of it a second time."""
    for start in range(0, len(column), 2000):
        yield from column.array[start : start + 2000].tolist()


def tuples(rows: pd.DataFrame) -> Iterator[Any]:
    """`itertuples` without the index, by way of `values`."""
    return map(namedtuple("Row", rows.columns), *(values(rows[name]) for name in rows), strict=True)


def in_order(rows: pd.DataFrame, keys: list[str]) -> pd.DataFrame:
    """`sort_values`, which is slow on several columns of text. What is missing comes last."""
    table = pa.Table.from_pandas(rows[keys], preserve_index=False)
    return rows.take(np.asarray(pc.sort_indices(table, [(key, "ascending") for key in keys]), np.intp))


def seconds(times: pd.Series) -> pd.Series:
    """Since 1970, and NaN where the time is unknown."""
    return (times - pd.Timestamp(0, tz="UTC")).dt.total_seconds()


def looked_up(keys: pd.Series, texts: pd.Series) -> pd.Series:
    """`keys.map(texts)`, where both the keys and the values are text."""
    places = pc.index_in(pa.array(keys, pa.large_string()), pa.array(texts.index, pa.large_string()))
    return pd.Series(pa.array(texts, pa.large_string()).take(places), keys.index, dtype="str")


def among(texts: pd.Series, others: pd.Series | pd.Index) -> pd.Series:
    """`isin` for text columns, which pandas does slowly when there are many `others`."""
    found = pc.is_in(pa.array(texts, pa.large_string()), pa.array(others.dropna(), pa.large_string()))
    return pd.Series(np.asarray(found), texts.index)
