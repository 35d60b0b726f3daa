"""Telling one state of Letterbook's own code from another."""

from functools import cache
from pathlib import Path

from .text import short_hash


@cache
def code_version(*patterns: str) -> str:
    """A hash of source files, so that a fix reaches archives that were made before it. Line ends do not count."""
    root = Path(__file__).parent.parent
    files = (file for pattern in patterns for file in sorted(root.glob(pattern), key=Path.as_posix))
    return short_hash(*(file.read_text("utf-8") for file in files))


def findings_version() -> str:
    """Of all the code that findings depend on."""
    return code_version(*(f"{folder}/**/*.py" for folder in ("common", "ingest", "analytics", "graph")))
