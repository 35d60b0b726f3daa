"""An archive's folder: its format version, its lock and where each kind of data lives."""

import json
import os
import shutil
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from ..common.errors import LetterbookError
from .curation import Curation
from .draft import Draft
from .edition import Edition
from .events import Events
from .evidence import Evidence
from .files import write_bytes

FORMAT = 1
_DESCRIPTION = "archive.json"
_LOCK = "writer.lock"


class Archive:
    def __init__(self, path: str | os.PathLike[str]) -> None:
        self.path = Path(path).expanduser().resolve()
        try:
            self.description: dict[str, Any] = json.loads((self.path / _DESCRIPTION).read_bytes())
            version = int(self.description["format"])
        except FileNotFoundError, NotADirectoryError:
            raise LetterbookError(
                f"There is no archive at {self.path}; make one with `letterbook build SOURCE`, or give --archive."
            ) from None
        except ValueError, KeyError, TypeError:
            raise LetterbookError(f"{self.path / _DESCRIPTION} is damaged; restore it from a backup.") from None
        if version > FORMAT:
            raise LetterbookError(
                f"{self.path} has archive format {version}, and this Letterbook reads up to {FORMAT}; upgrade it."
            )
        self.evidence = Evidence(self.path / "evidence")
        self.curation = Curation(self.path / "curation.sqlite")
        self.events = Events(self.path / "events")
        self._findings = self.path / "findings"

    @classmethod
    def create(cls, path: str | os.PathLike[str]) -> Archive:
        """Open the archive at `path`, making it first if need be."""
        path = Path(path).expanduser()
        if not (path / _DESCRIPTION).exists():
            if path.is_file() or {*path.glob("[!.]*")} - {path / _LOCK, path / _DESCRIPTION}:
                raise LetterbookError(f"{path} holds other things and is no archive; name a new folder with --archive.")
            path.mkdir(mode=0o700, parents=True, exist_ok=True)
            with FileLock(path / _LOCK):
                if not (path / _DESCRIPTION).exists():
                    _write_json(path / _DESCRIPTION, {"format": FORMAT, "id": uuid.uuid4().hex, "neo4j": None})
        return cls(path)

    @property
    def id(self) -> str:
        return self.description["id"]

    @property
    def neo4j(self) -> str | None:
        return self.description["neo4j"]

    @property
    def released(self) -> bool:
        """Whether it was made for readers, who may not curate it."""
        return self.description.get("released", False)

    def remember(self, **facts: object) -> None:
        self.description.update(facts)
        _write_json(self.path / _DESCRIPTION, self.description)

    @contextmanager
    def writing(self, wait: bool = False) -> Iterator[None]:
        try:
            lock = FileLock(self.path / _LOCK).acquire(timeout=-1 if wait else 0)
        except Timeout:
            raise LetterbookError(f"Another command is writing to {self.path}; wait for it to finish.") from None
        with lock:
            # The writer before may have changed the engine.
            self.description = Archive(self.path).description
            yield

    def cache(self, stage: str, version: str) -> Path:
        """The folder for a stage's results. What other versions of the stage made is dropped."""
        folder = self._findings / stage / version
        folder.mkdir(parents=True, exist_ok=True)
        for other in set(folder.parent.iterdir()) - {folder}:
            shutil.rmtree(other)
        return folder

    def edition(self) -> Edition | None:
        """The published findings, or None before the first load has finished."""
        pointer = self._findings / "current"
        return Edition(self._findings / "editions" / pointer.read_text("ascii")) if pointer.exists() else None

    def draft(self) -> Draft:
        return Draft(self._findings / "draft", self.edition())

    @contextmanager
    def next_edition(self) -> Iterator[Edition]:
        """An empty edition, which readers see once the block has ended well.

        Those before the current one go: no reader has opened them since the last switch.
        """
        current = self.edition()
        for other in self._findings.glob("editions/*"):
            if not current or other != current.path:
                shutil.rmtree(other, ignore_errors=True)
        edition = Edition(self._findings / "editions" / uuid.uuid4().hex[:12])
        try:
            yield edition
        except BaseException:
            shutil.rmtree(edition.path, ignore_errors=True)
            raise
        write_bytes(edition.path.name.encode(), self._findings / "current")
        shutil.rmtree(self._findings / "draft", ignore_errors=True)


def _write_json(path: Path, value: object) -> None:
    write_bytes(json.dumps(value, indent=2).encode(), path)
