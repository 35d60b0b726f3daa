"""Cuts a message body into the sender's own words, a signature, and the earlier messages that it holds."""

from .html import html_to_text
from .model import Quoted, Zones
from .prose import prose_spans
from .split import split_zones

__all__ = ["Quoted", "Zones", "html_to_text", "prose_spans", "split_zones"]
