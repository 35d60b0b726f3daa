"""Fixity: whether everything that was stored is still there and unchanged."""

import hashlib
import json
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq

from ...archive.folder import Archive
from ...common.errors import LetterbookError
from ...common.parallel import progress
from ...common.text import short_hash
from ..commands import PathLike
from .outputs import note_event

Damage = tuple[Path, str, str | None, int | None]
_UNREADABLE = (pa.ArrowException, OSError, ValueError, KeyError, TypeError)


@dataclass(frozen=True)
class Fixity:
    items: int
    batches: int
    damage: pd.DataFrame
    """The `file` and `problem` of each fault, with the `source` and `position` of a damaged copy."""


def verify(archive: PathLike) -> Fixity:
    """Check every original against its checksum, and that no batch and no entry of the log has gone."""
    folder = Archive(archive)
    batches, held, damage = folder.evidence.batches(), set(), list[Damage]()
    with progress("Verifying", "batches", len(batches)) as bar:
        for ids, faults in map(_check_batch, batches):
            held.update(ids)
            damage += faults
            bar.update()
    events = []
    for file in sorted(folder.events.path.glob("*.json")):
        try:
            events.append(dict(json.loads(file.read_bytes())))
        except _UNREADABLE:
            damage.append((file, "the event cannot be read", None, None))
    gone = {name for event in events for name in event.get("batches", ())} - {batch.name for batch in batches}
    damage += [(folder.evidence.path / name, "the batch is missing", None, None) for name in sorted(gone)]
    damage += [*_check_findings(folder, None if damage else held), *_check_log(folder, events)]

    rows = [(file.relative_to(folder.path).as_posix(), *rest) for file, *rest in damage]
    table = pd.DataFrame(rows, columns=["file", "problem", "source", "position"]).astype({"position": "Int64"})
    note_event(folder, "verify", items=len(held), damaged=sorted(set(table.file)))
    return Fixity(len(held), len(batches), table)


def _check_batch(batch: Path) -> tuple[list[str], list[Damage]]:
    try:
        rows = pq.read_table(batch).to_pylist()
        damage: list[Damage] = [
            (batch, fault, row["source"], row["position"]) for row in rows if (fault := _fault(row))
        ]
    except _UNREADABLE:
        return [], [(batch, "the batch cannot be read", None, None)]
    ids = [row["id"] for row in rows]
    if short_hash(*ids) != batch.stem:
        damage.append((batch, "the batch does not hold the copies that it was written with", None, None))
    return ids, damage


def _fault(row: dict[str, Any]) -> str | None:
    if hashlib.sha256(row["raw"]).hexdigest() != row["sha256"]:
        return "the original does not match its checksum"
    if short_hash(row["source"], row["position"], row["sha256"], row["problem"]) != row["id"]:
        return "its checksum or its place has been changed"
    return None


def _check_findings(archive: Archive, held: set[str] | None) -> Iterator[Damage]:
    """The graph's copies show a lost batch even when the record of its load is lost too."""
    edition = archive.edition()
    if edition and not (edition.path / "tables" / "copies.parquet").exists():
        yield edition.path, "the findings are missing", None, None
    for file in sorted(edition.path.glob("tables/*.parquet")) if edition else ():
        try:
            table = pq.read_table(file)
        except _UNREADABLE:
            yield file, "the table cannot be read", None, None
            continue
        if file.stem == "copies" and held is not None:
            lost = (row for row in table.select(["id", "source", "position"]).to_pylist() if row["id"] not in held)
            yield from ((archive.evidence.path, "the copy is missing", row["source"], row["position"]) for row in lost)


def _check_log(archive: Archive, events: list[dict[str, Any]]) -> Iterator[Damage]:
    try:
        entered = {entry.number for entry in archive.curation.history()}
    except LetterbookError, ValueError:
        yield archive.curation.path, "the curation log cannot be read", None, None
        return
    if lost := sorted({event["number"] for event in events if event.get("event") == "correction"} - entered):
        yield archive.curation.path, f"entries are missing: {', '.join(map(str, lost))}", None, None
