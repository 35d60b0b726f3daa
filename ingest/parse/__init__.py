"""One copy's bytes to one record."""

from .content import attached_files
from .record import RECORD, Record, parse

__all__ = ["RECORD", "Record", "attached_files", "parse"]
