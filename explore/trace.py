"""The story of a matter."""

import pandas as pd

from .decisions import CITED
from .matter import acts
from .reader import Folder

_PARTS = {"propose": "proposed", "refuse": "objected", "amend": "amended", "decide": "decided", "done": "carried out"}


def trace(archive: Folder, topic: str, limit: int | None = 30) -> pd.DataFrame:
    """The `limit` weightiest steps in time order, each with its `part` and `sentence`."""
    found = acts(archive, topic)
    found = found.assign(part=found.act.map(_PARTS)).dropna(subset="part")
    found = found.sort_values("confidence", ascending=False).drop_duplicates("id")[:limit]
    return found.sort_index()[[*CITED, "part", "sentence", "confidence"]].reset_index(drop=True)
