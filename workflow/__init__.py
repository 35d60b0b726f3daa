"""The Python API for changing an archive."""

from .commands import analyze, build, ingest

__all__ = ["analyze", "build", "ingest"]
