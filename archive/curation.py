"""What people have decided, in an SQLite log. Nothing is deleted: an undone entry only gains a time."""

import json
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from ..common.errors import LetterbookError

_TABLE = """CREATE TABLE IF NOT EXISTS entries (
    number INTEGER PRIMARY KEY, made_at TEXT NOT NULL, kind TEXT NOT NULL, summary TEXT NOT NULL,
    facts TEXT NOT NULL, undone_at TEXT)"""


@dataclass(frozen=True)
class Entry:
    number: int
    made_at: str
    kind: str
    summary: str
    facts: list[dict[str, Any]]
    """What was decided. It names a message by a copy's checksum and a person by an address, where they have one."""
    undone_at: str | None


class Curation:
    def __init__(self, path: Path) -> None:
        self.path = path

    def history(self) -> list[Entry]:
        if not self.path.exists():
            return []
        with self._transaction() as log:
            rows = log.execute("SELECT * FROM entries ORDER BY number").fetchall()
        return [
            Entry(number, made_at, kind, summary, json.loads(facts), undone_at)
            for number, made_at, kind, summary, facts, undone_at in rows
        ]

    def in_force(self, *kinds: str) -> list[Entry]:
        return [entry for entry in self.history() if not entry.undone_at and (not kinds or entry.kind in kinds)]

    def add(self, kind: str, summary: str, facts: list[dict[str, Any]]) -> int:
        """A command that is run again after a failure finds its entry still the latest, and enters nothing twice."""
        for latest in self.in_force()[-1:]:
            if (latest.kind, latest.facts) == (kind, json.loads(json.dumps(facts))):
                return latest.number
        with self._transaction() as log:
            insert = "INSERT INTO entries (made_at, kind, summary, facts) VALUES (?, ?, ?, ?) RETURNING number"
            return log.execute(insert, (now(), kind, summary, json.dumps(facts))).fetchall()[0][0]

    def undo(self, number: int) -> None:
        with self._transaction() as log:
            update = "UPDATE entries SET undone_at = ? WHERE number = ? AND undone_at IS NULL"
            if not log.execute(update, (now(), number)).rowcount:
                raise LetterbookError(f"No correction {number} is in force; list them with `letterbook curate log`.")

    @contextmanager
    def _transaction(self) -> Iterator[sqlite3.Connection]:
        try:
            with closing(sqlite3.connect(self.path, timeout=30)) as log, log:
                log.execute(_TABLE)
                yield log
        except sqlite3.DatabaseError as error:
            raise LetterbookError(f"{self.path}: {error}; put that right and run the command again.") from None


def now() -> str:
    return datetime.now(UTC).isoformat(timespec="seconds")
