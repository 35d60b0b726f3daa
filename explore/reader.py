"""The way from an archive's folder to its published graph and index, on either engine."""

import os
from functools import lru_cache
from pathlib import Path
from typing import Any

import pandas as pd

from ..archive.edition import Edition
from ..archive.folder import Archive
from ..common.errors import LetterbookError

Folder = str | os.PathLike[str]


def edition(archive: Folder) -> Edition:
    if found := Archive(archive).edition():
        return found
    raise LetterbookError(f"No load into {archive} has finished yet; add mail with `letterbook build SOURCE`.")


def engine(archive: Folder) -> Any:
    return _engine(edition(archive).path, Archive(archive).id, os.environ.get("NEO4J_PASSWORD"))


def query(archive: Folder, cypher: str, **parameters: Any) -> pd.DataFrame:
    """For Letterbook's own Cypher, with whatever users give passed as parameters."""
    return frame(*engine(archive).query(cypher, parameters))


def frame(columns: list[str], rows: list[list[Any]]) -> pd.DataFrame:
    table = pd.DataFrame(rows, columns=columns, dtype=object).infer_objects()
    for name in table.select_dtypes("datetime"):
        table[name] = table[name].dt.tz_localize("UTC")
    return table


def require(archive: Folder, job: str) -> None:
    """Raise unless the job's findings are in the graph."""
    if job not in edition(archive).colophon.methods:
        raise LetterbookError(f"The {job} job has not run on this archive; run `letterbook analyze {job}`.")


@lru_cache(maxsize=4)
def _engine(edition: Path, archive_id: str, password: str | None) -> Any:
    """Each engine is imported only by those who use it. The password is here for the cache's sake."""
    if uri := Edition(edition).colophon.neo4j:
        from ..graph.server import Server

        return Server(uri, archive_id)
    from ..graph.embedded import Embedded

    return Embedded(Edition(edition).graph)
