"""Table operations that pandas lacks, or does one group at a time."""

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


def seconds(times: pd.Series) -> pd.Series:
    """Since 1970, and NaN where the time is unknown."""
    return (times - pd.Timestamp(0, tz="UTC")).dt.total_seconds()


def among(texts: pd.Series, others: pd.Series | pd.Index) -> pd.Series:
    """`isin` for text columns, which pandas does slowly when there are many `others`."""
    found = pc.is_in(pa.array(texts, pa.large_string()), pa.array(others.dropna(), pa.large_string()))
    return pd.Series(np.asarray(found), texts.index)
