"""Users' own Cypher."""

from typing import Any

import pandas as pd

from ..common.errors import LetterbookError
from ..graph.guard import check_reads_only
from .reader import Folder, engine, frame


def cypher(archive: Folder, query: str, parameters: dict[str, Any] | None = None, timeout: float = 120) -> pd.DataFrame:
    """All rows of a query, which may only read the graph and is stopped after `timeout` seconds."""
    check_reads_only(query)
    try:
        return frame(*engine(archive).query_within(query, parameters or {}, timeout))
    except TimeoutError:
        raise LetterbookError(f"The query was stopped after {timeout:g} s; narrow it, or allow more time.") from None
