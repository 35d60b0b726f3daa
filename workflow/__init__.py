"""The Python API for changing an archive."""

from . import curate
from .commands import analyze, build, ingest, refresh
from .custody import export, redact, release, restrict, verify
from .training import train

__all__ = [
    "analyze",
    "build",
    "curate",
    "export",
    "ingest",
    "redact",
    "refresh",
    "release",
    "restrict",
    "train",
    "verify",
]
