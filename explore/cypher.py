"""Users' own Cypher."""

import re
from typing import Any

import pandas as pd

from ..common.errors import LetterbookError
from ..graph.guard import check_reads_only
from .reader import Folder, engine, frame


def cypher(
    archive: Folder,
    query: str,
    parameters: dict[str, Any] | None = None,
    timeout: float = 120,
    limit: int | None = None,
) -> pd.DataFrame:
    """All rows, or the first `limit`. The query may only read the graph, and is stopped after `timeout` seconds."""
    check_reads_only(query)
    try:
        return frame(*engine(archive).query_within(_limited(query, limit), parameters or {}, timeout, limit))
    except TimeoutError:
        raise LetterbookError(f"The query was stopped after {timeout:g} s; narrow it, or allow more time.") from None


def _limited(query: str, limit: int | None) -> str:
    """Ladybug makes every row before it gives the first, so the query is told the limit wherever that is safe."""
    bare = query.strip().removesuffix(";")
    unsafe = re.search(r"\bUNION\b|;|\bLIMIT\b(?!.*\bRETURN\b)|\bLIMIT\b.*/[/*]", bare, re.I | re.S)
    return query if limit is None or unsafe else f"{bare}\nLIMIT {int(limit)}"
