"""Working out which messages and words the restrictions in force cover."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache
from pathlib import Path

import pandas as pd

from ..analytics.custody.cutting import Cutter
from ..analytics.custody.scope import TABLES, Scope, find_scope
from ..analytics.custody.secrets import Kin, Secrets, gather
from ..archive.edition import Edition
from ..archive.folder import Archive
from ..archive.originals import read_originals
from ..common.errors import LetterbookError
from .reader import Folder, edition
from .restrictions import REDACT, RESTRICT, in_force
from .search import hits


@dataclass(frozen=True)
class Screen:
    """All that is needed to tell what may leave an edition."""

    edition: Edition
    scope: Scope
    secrets: Secrets
    kin: dict[str, Kin]

    @cached_property
    def messages(self) -> pd.DataFrame:
        rows = self.edition.table("messages")[["id", "subject", "text"]]
        return rows.merge(self.edition.table("bodies"), how="left").fillna({"body": ""})

    def cutter(self, message: str | None = None) -> Cutter:
        return Cutter(self.secrets, self.kin.get(message or ""))


def screen(archive: Folder) -> Screen | None:
    """None if nothing is restricted or redacted."""
    folder = Archive(archive)
    state = repr([in_force(folder, RESTRICT), in_force(folder, REDACT)])
    return _screen(folder.path, edition(archive).path, state)


def scope(archive: Folder) -> Scope:
    """The messages and people that are restricted today."""
    current = edition(archive)
    return _scope(archive, current, {name: current.table(name) for name in TABLES})


@lru_cache(maxsize=1)
def _screen(archive: Path, edition: Path, state: str) -> Screen | None:
    """`state` is here for the cache's sake."""
    folder, current = Archive(archive), Edition(edition)
    redactions = in_force(folder, REDACT)
    if not redactions and not in_force(folder, RESTRICT):
        return None
    tables = {name: current.table(name) for name in TABLES}
    found = _scope(archive, current, tables)
    return Screen(current, found, *gather(found, redactions, tables, _closed_copies(folder, tables["copies"], found)))


def _scope(archive: Folder, current: Edition, tables: dict[str, pd.DataFrame]) -> Scope:
    def search(query: str) -> pd.Series:
        if "act:" in query.lower() and "acts" not in current.colophon.up_to_date:
            raise LetterbookError(f"The restriction on {query} needs acts for all mail; run `letterbook analyze`.")
        return hits(archive, query, None, everything=True).id

    return find_scope(in_force(Archive(archive), RESTRICT), tables, search)


def _closed_copies(archive: Archive, copies: pd.DataFrame, found: Scope) -> Iterator[tuple[str, bytes]]:
    closed = copies[copies.message.isin(found.closed)].set_index("id").message.to_dict()
    for batch in archive.evidence.batches() if closed else ():
        yield from ((closed[id], raw) for id, raw in read_originals(batch, closed))
