"""A matter's story as one document."""

from html import escape

from .decisions import outcome
from .reader import Folder
from .trace import trace


def dossier(archive: Folder, topic: str, form: str = "html", limit: int | None = 30) -> str:
    """`form` is "html" or "markdown"."""
    steps = trace(archive, topic, limit)
    return f"<p>{escape(outcome(archive, topic))}</p>\n{steps.to_html()}"
