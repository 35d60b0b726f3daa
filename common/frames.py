"""Table operations that pandas lacks, or does one group at a time."""

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc


def joined(keys: pd.Series, texts: pd.Series) -> pd.Series:
    """By key, its texts in their order, with spaces between."""
    rows = pa.table({"key": pa.array(keys), "text": pa.array(texts, pa.large_string())})
    groups = rows.group_by("key", use_threads=False).aggregate([("text", "list")])
    lines = pc.binary_join(groups["text_list"], pa.scalar(" ", pa.large_string()))
    return pd.Series(lines, groups["key"].to_pandas(), dtype="str")
