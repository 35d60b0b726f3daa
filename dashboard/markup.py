"""HTML for the pages. Markdown is never used, and `Markup` escapes whatever is put into it, so mail stays text."""

from collections.abc import Iterable, Mapping
from datetime import datetime
from typing import Any

import numpy as np
import pandas as pd
import streamlit as st
from markupsafe import Markup, escape

from ..explore.formats import printable

TONES = {
    "asks": ("request_info", "request_action", "request_advice", "request_meeting", "open", "asked"),
    "offers": ("propose", "amend", "plan", "proposed", "amended"),
    "objects": ("refuse", "declined", "objected", "rejected"),
    "settles": ("decide", "done", "decided", "answered", "carried out", "accepted", "reported outcome"),
    "promises": ("commit", "committed", "passed on", "followed up"),
}
"""The words that share each colour of the style sheet."""
_TONE = {word: tone for tone, words in TONES.items() for word in words}
_SNIPPET = 180


class Number(Markup):
    """Set flush right in a table."""


def write(markup: Markup) -> None:
    st.html(printable(markup))


def title(text: str, about: Any = "") -> None:
    st.set_page_config(page_title=f"{printable(text)} · Letterbook")
    write(Markup('<h1>{}</h1><p class="muted">{}</p>').format(text, about))


def heading(text: str, about: Any = "") -> None:
    write(Markup("<h2>{}</h2>{}").format(text, small(about)))


def notice(text: str, kind: str = "") -> None:
    """A sentence as the commands print it, with `code` in backticks."""
    parts = [Markup("<code>{}</code>").format(part) if at % 2 else part for at, part in enumerate(text.split("`"))]
    write(Markup('<div class="notice {}" role="status">{}</div>').format(kind, joined(parts, "")))


def figures(values: Mapping[str, Any]) -> None:
    items = (Markup("<div><b>{}</b>{}</div>").format(shown(value), small(label)) for label, value in values.items())
    write(Markup('<div class="figures">{}</div>').format(joined(items, "")))


def facts(values: Mapping[str, Any]) -> None:
    items = (Markup("<dt>{}</dt><dd>{}</dd>").format(name, text) for name, v in values.items() if (text := shown(v)))
    write(Markup('<dl class="facts">{}</dl>').format(joined(items, "")))


def block(kind: str, content: Any) -> None:
    write(Markup('<div class="{}">{}</div>').format(kind, content))


def shown(value: Any) -> Markup:
    if isinstance(value, Markup):
        return value
    if isinstance(value, list):
        return joined(map(shown, value))
    if not isinstance(value, dict) and pd.isna(value):
        return Markup()
    if isinstance(value, datetime):
        return Markup("<time>{}</time>").format(f"{value:%Y-%m-%d}")
    if pd.api.types.is_bool(value):
        return escape("yes" if value else "no")
    if isinstance(value, int | float | np.integer):
        return Number(f"{value:,.0f}" if value % 1 == 0 else f"{value:,.2f}")
    return escape(value)


def joined(parts: Iterable[Any], between: str = ", ") -> Markup:
    return escape(between).join(part for part in parts if part)


def small(text: Any) -> Markup:
    return Markup("<small>{}</small>").format(text) if text else Markup()


def percent(share: float | None) -> Number:
    return Number("" if share is None else f"{share:.0%}")


def moment(time: datetime | None) -> Markup:
    return small("undated") if pd.isna(time) else Markup("<time>{}</time>").format(f"{time:%Y-%m-%d %H:%M}")


def period(first: datetime | None, last: datetime | None) -> Markup:
    return joined(dict.fromkeys([shown(first), shown(last)]), " to ")


def snippet(text: str | None, longest: int = _SNIPPET) -> str:
    words = " ".join((text or "")[: 4 * longest].split())
    return words if len(words) <= longest else f"{words[: longest - 1]}…"


def quoted(sentence: str | None) -> Markup:
    return Markup("<q>{}</q>").format(snippet(sentence, 2 * _SNIPPET)) if sentence else Markup()


def tone(word: str) -> str:
    return _TONE.get(word, "")


def spoken(word: str) -> str:
    return word.replace("_", " ")


def tags(*words: str | None) -> Markup:
    tag = Markup('<span class="tag {}">{}</span>')
    return joined((tag.format(tone(word), spoken(word)) for word in words if word), " ")


def gauge(share: float, mark: float | None = None) -> Markup:
    tick = Markup() if mark is None else Markup('<u style="left: {}"></u>').format(f"{mark:.1%}")
    return Markup('<span class="gauge"><i style="width: {}"></i>{}</span>').format(f"{share:.1%}", tick)
