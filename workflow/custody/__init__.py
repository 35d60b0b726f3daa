"""Withholding mail, passing on the rest, and checking that what is kept is whole."""

from .exporting import FORMATS, export
from .releasing import release
from .restricting import redact, restrict
from .verifying import verify

__all__ = ["FORMATS", "export", "redact", "release", "restrict", "verify"]
