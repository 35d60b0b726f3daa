"""The record of what was done to an archive, and by which version of Letterbook."""

import json
import uuid
from importlib.metadata import version
from pathlib import Path
from time import time_ns
from typing import Any

from .curation import now
from .files import write_bytes


class Events:
    """A file for each event, so that writers need no lock and none is ever half written."""

    def __init__(self, path: Path) -> None:
        self.path = path

    def add(self, event: str, **details: Any) -> None:
        record = {"at": now(), "event": event, "letterbook": version("letterbook"), **details}
        write_bytes(json.dumps(record).encode(), self.path / f"{time_ns()}-{uuid.uuid4().hex[:6]}.json")

    def read(self) -> list[dict[str, Any]]:
        return [json.loads(path.read_bytes()) for path in sorted(self.path.glob("*.json"))]
