"""What the restrictions and redactions in force withhold."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from functools import cached_property, lru_cache
from pathlib import Path

import pandas as pd

from ..analytics.custody.cutting import Cutter
from ..analytics.custody.scope import TABLES, Fact, Scope, find_scope
from ..analytics.custody.secrets import Kin, Secrets, gather
from ..archive.edition import Edition
from ..archive.folder import Archive
from ..archive.originals import read_originals
from ..common.errors import LetterbookError
from .reader import Folder, edition
from .search import hits

RESTRICT, REDACT = "restrict", "redact"
RESTRICTED, CUT = "restricted", "cut"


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


def withheld(archive: Folder, ids: list[str] | None = None) -> pd.DataFrame:
    """The messages, of all or of these `ids`, that may not be passed on as they are.

    `state` is `restricted`, or `cut` if the subject or body holds withheld words. For the latter, `subject` and
    `text` are what may be shown.
    """
    rows = []
    if found := screen(archive):
        messages = found.messages
        for row in (messages if ids is None else messages[messages.id.isin(ids)]).itertuples():
            if row.id in found.scope.closed:
                rows.append((row.id, RESTRICTED, None, None))
                continue
            cutter = found.cutter(row.id)
            subject, text, body = cutter.subject(row.subject), cutter.body(row.text), cutter.body(row.body, True)
            if (subject, text, body) != (row.subject, row.text, row.body):
                rows.append((row.id, CUT, subject, text))
    return pd.DataFrame(rows, columns=["id", "state", "subject", "text"], dtype="str")


def screen(archive: Folder) -> Screen | None:
    """None if nothing is restricted or redacted."""
    folder = Archive(archive)
    state = repr([in_force(folder, RESTRICT), in_force(folder, REDACT)])
    return _screen(folder.path, edition(archive).path, state)


def scope(archive: Folder) -> Scope:
    """The messages and people that are restricted today."""
    current = edition(archive)
    return _scope(archive, current, {name: current.table(name) for name in TABLES})


def in_force(archive: Archive, kind: str) -> list[Fact]:
    if not archive.curation.path.exists() and any(event.get("kind") == kind for event in archive.events.read()):
        raise LetterbookError(
            f"{archive.curation.path} is gone, and the restrictions with it; restore it from a backup."
        )
    facts = (fact for entry in archive.curation.in_force(kind) for fact in entry.facts)
    return [fact for fact in facts if not fact.get("until") or date.today() <= date.fromisoformat(fact["until"])]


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
