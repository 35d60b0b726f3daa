"""The Python API for changing an archive."""

from .commands import analyze, build, ingest
from .training import train

__all__ = ["analyze", "build", "ingest", "train"]
