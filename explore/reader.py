"""The way from an archive's folder to its published graph and index, on either engine."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import lru_cache, wraps
from pathlib import Path
from typing import Any, Concatenate

import pandas as pd

from ..archive.edition import Edition
from ..archive.folder import Archive
from ..common.errors import LetterbookError

Folder = str | os.PathLike[str]
_ANSWERS_KEPT = 16
_held: ContextVar[dict[Path, Edition] | None] = ContextVar("held", default=None)


class Superseded(LetterbookError):
    """A new edition was published during a reading."""


def edition(archive: Folder) -> Edition:
    folder, held = Archive(archive), _held.get()
    if found := folder.edition():
        return found if held is None else held.setdefault(folder.path, found)
    raise LetterbookError(f"No load into {archive} has finished yet; add mail with `letterbook build SOURCE`.")


@contextmanager
def one_edition() -> Iterator[None]:
    """The look-ups in this `with` block read one edition. If it is replaced meanwhile, the block ends in an error."""
    held: dict[Path, Edition] = {}
    token = _held.set(held)
    try:
        yield
    except Exception:
        _check_current(held)  # If it was replaced, the likely cause is that its files have gone.
        raise
    finally:
        _held.reset(token)
    _check_current(held)


def _check_current(held: dict[Path, Edition]) -> None:
    for path, read in held.items():
        if not (current := Archive(path).edition()) or current.path != read.path:
            raise Superseded("The archive was rebuilt while it was being read; ask again.") from None


def per_edition[**Arguments, Answer](
    question: Callable[Concatenate[Folder, Arguments], Answer],
) -> Callable[Concatenate[Folder, Arguments], Answer]:
    """Remember the answers for as long as their edition is read."""

    @wraps(question)
    def remembered(archive: Folder, /, *arguments: Any, **named: Any) -> Any:
        memory = _memory(edition(archive).path)
        if question not in memory:
            memory[question] = lru_cache(_ANSWERS_KEPT)(question)
        return memory[question](Archive(archive).path, *arguments, **named)

    return remembered


def forget() -> None:
    """Drop all that `per_edition` holds, open graphs included."""
    _memory.cache_clear()


@lru_cache(maxsize=2)
def _memory(edition: Path) -> dict[Callable, Callable]:
    return {}


def require(archive: Folder, job: str) -> None:
    """Raise unless the job's findings are in the graph."""
    if job not in edition(archive).colophon.methods:
        raise LetterbookError(f"The {job} job has not run on this archive; run `letterbook analyze {job}`.")


def engine(archive: Folder) -> Any:
    return _engine(archive, os.environ.get("NEO4J_PASSWORD"))


@per_edition
def _engine(archive: Folder, password: str | None) -> Any:
    """Each engine is imported only by those who use it. The password is here for the cache's sake."""
    current = edition(archive)
    if uri := current.colophon.neo4j:
        from ..graph.server import Server

        return Server(uri, Archive(archive).id, current.path.name)
    from ..graph.embedded import Embedded

    return Embedded(current.graph)


def query(archive: Folder, cypher: str, **parameters: Any) -> pd.DataFrame:
    """For Letterbook's own Cypher, with whatever users give passed as parameters."""
    return frame(*engine(archive).query(cypher, parameters))


def frame(columns: list[str], rows: list[list[Any]]) -> pd.DataFrame:
    table = pd.DataFrame(rows, columns=columns, dtype=object).infer_objects()
    for name in table.select_dtypes("datetime"):
        table[name] = table[name].dt.tz_localize("UTC")
    return table
