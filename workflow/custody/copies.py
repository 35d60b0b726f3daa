"""The copies that may leave an archive. Releases and exports all draw on this."""

import hashlib
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import pandas as pd

from ...analytics.custody.cutting import Cutter
from ...analytics.custody.rewriting import for_readers
from ...analytics.custody.secrets import Kin, Secrets
from ...archive.edition import Edition
from ...archive.folder import Archive
from ...archive.originals import copy_ids, damaged, read_originals
from ...common.parallel import parallel_map, progress
from ...explore.reader import edition
from ...explore.screening import Screen
from .places import public_places
from .queries import found_by_files


class OpenCopy(NamedTuple):
    raw: bytes
    place: str
    """A relative path for its folder that shows nothing of where it was found."""
    folder: str
    position: int
    sent_at: pd.Timestamp | None


@dataclass
class Tally:
    """What became of the copies."""

    unchanged: int = 0
    rewritten: int = 0
    withheld: int = 0


class OpenMail:
    def __init__(self, archive: Archive, screen: Screen | None, keep_unsearchable: bool = False) -> None:
        self.archive, self.screen, self._keep_unsearchable = archive, screen, keep_unsearchable
        self.edition: Edition = screen.edition if screen else edition(archive.path)
        self.tally = Tally()
        self.checksums: dict[str, str] = {}
        """For each copy that was given, its checksum as it left by its checksum in the archive."""

    def __iter__(self) -> Iterator[OpenCopy]:
        everything = self.edition.table("copies")
        closed = self.screen.scope.closed | found_by_files(self.archive, self.edition) if self.screen else ()
        copies = everything[~everything.message.isin(closed)]
        copies = copies.assign(**public_places(copies, self.edition.table("people"), self.screen))
        rows = {row.id: row for row in copies.itertuples()}
        # In the order of the sources, so that each folder keeps the order of its messages.
        rank = {id: number for number, id in enumerate(copies.sort_values(["source", "position"]).id.tolist())}
        held = {batch: [id for id in copy_ids(batch) if id in rows] for batch in self.archive.evidence.batches()}
        if sum(map(len, held.values())) < len(rows):
            raise damaged(self.archive.evidence.path)
        batches = sorted((batch for batch in held if held[batch]), key=lambda batch: rank[held[batch][0]])
        kin, secrets = (self.screen.kin, self.screen.secrets) if self.screen else ({}, None)
        tasks = (
            (batch, {id: kin.get(rows[id].message) for id in held[batch]}, secrets, self._keep_unsearchable)
            for batch in batches
        )
        self.tally, positions = Tally(withheld=len(everything)), Counter[str]()
        with progress("Copying open mail", "copies", len(rows)) as bar:
            for given in parallel_map(_screened, tasks) if secrets else map(_screened, tasks):
                for id, raw in given:
                    row = rows[id]
                    self._count(row.sha256, hashlib.sha256(raw).hexdigest())
                    sent_at = None if pd.isna(row.sent_at) else row.sent_at
                    yield OpenCopy(raw, row.place, row.folder, positions[row.place], sent_at)
                    positions[row.place] += 1
                bar.update(len(given))

    def _count(self, before: str, after: str) -> None:
        self.checksums[before] = after
        self.tally.withheld -= 1
        self.tally.unchanged += before == after
        self.tally.rewritten += before != after


def _screened(task: tuple[Path, dict[str, Kin | None], Secrets | None, bool]) -> list[tuple[str, bytes]]:
    batch, kin, secrets, keep_unsearchable = task
    originals = read_originals(batch, kin)
    if not secrets:
        return list(originals)
    screened = ((id, _safely(raw, Cutter(secrets, kin[id]), keep_unsearchable)) for id, raw in originals)
    return [(id, raw) for id, raw in screened if raw]


def _safely(raw: bytes, cutter: Cutter, keep_unsearchable: bool) -> bytes | None:
    try:
        return for_readers(raw, cutter, keep_unsearchable)
    except Exception:  # What cannot be taken apart cannot be shown to be clean.
        return None
