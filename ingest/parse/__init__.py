"""One copy's bytes to one record."""

from .record import RECORD, Record, parse

__all__ = ["RECORD", "Record", "parse"]
