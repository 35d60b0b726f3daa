"""The accounts of an archive: what was found, and what became of it."""

from dataclasses import dataclass

import pandas as pd

from ..archive.folder import Archive
from ..ingest.readers.item import NOT_MAIL
from .reader import Folder, edition


@dataclass(frozen=True)
class Status:
    """found = loaded + duplicate + unreadable"""

    found: int
    loaded: int
    duplicate: int
    unreadable: int
    not_mail: int
    """Contacts, calendar items, index files and the like, which `found` leaves out."""
    recovered: int
    people: int
    engine: str
    jobs: dict[str, str]
    """The method of each job that has run."""
    behind: list[str]
    """The jobs that have not seen the newest mail."""
    problems: pd.DataFrame
    """The `source`, `position` and `cause` of each unreadable item."""
    others: pd.DataFrame
    """The `source`, `position` and `kind` of each item that is not mail."""


def is_release(archive: Folder) -> bool:
    """Whether it was made for readers, who cannot curate it."""
    return Archive(archive).released


def status(archive: Folder) -> Status:
    """Read from the archive's own tables, so that it answers while Neo4j is down."""
    current = edition(archive)
    copies, loaded, messages, people = map(current.size, ("copies", "bodies", "messages", "people"))
    unloaded = current.table("unreadable").astype({"cause": "str"})
    understood = unloaded.cause.str.startswith(NOT_MAIL)
    problems, others = (unloaded[rows].reset_index(drop=True) for rows in (~understood, understood))
    return Status(
        found=copies + len(problems),
        loaded=loaded,
        duplicate=copies - loaded,
        unreadable=len(problems),
        not_mail=len(others),
        recovered=messages - loaded,
        people=people,
        engine=current.colophon.neo4j or "embedded",
        jobs=current.colophon.methods,
        behind=current.colophon.behind,
        problems=problems,
        others=others.assign(kind=others.cause.str.removeprefix(NOT_MAIL)).drop(columns="cause"),
    )
