"""The accounts of an archive: what was found, and what became of it."""

from dataclasses import dataclass

import pandas as pd

from .reader import Folder, edition


@dataclass(frozen=True)
class Status:
    """found = loaded + duplicate + unreadable"""

    found: int
    loaded: int
    duplicate: int
    unreadable: int
    recovered: int
    people: int
    engine: str
    jobs: dict[str, str]
    """The method of each job that has run."""
    behind: list[str]
    """The jobs that have not seen the newest mail."""
    problems: pd.DataFrame
    """The `source`, `position` and `cause` of each unreadable item."""


def status(archive: Folder) -> Status:
    """Read from the archive's own tables, so that it answers while Neo4j is down."""
    current = edition(archive)
    copies, loaded, messages, people = map(current.size, ("copies", "bodies", "messages", "people"))
    problems = current.table("unreadable")
    return Status(
        found=copies + len(problems),
        loaded=loaded,
        duplicate=copies - loaded,
        unreadable=len(problems),
        recovered=messages - loaded,
        people=people,
        engine=current.colophon.neo4j or "embedded",
        jobs=current.colophon.methods,
        behind=current.colophon.behind,
        problems=problems,
    )
