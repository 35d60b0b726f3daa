"""Links between pages."""

from collections.abc import Sequence
from typing import Any
from urllib.parse import urlencode

import streamlit as st
from markupsafe import Markup

from .markup import Number, shown, small

# More ids than this would not fit in an address.
_MOST_CITED = 300


def address(page: str, /, **parameters: Any) -> str:
    given = {name: "yes" if value is True else value for name, value in parameters.items() if value}
    return f"./{page}?{urlencode(given)}".removesuffix("?")


def link(text: Any, page: str, /, **parameters: Any) -> Markup:
    return Markup('<a href="{}">{}</a>').format(address(page, **parameters), text)


def here(text: str, **changes: Any) -> Markup:
    """To this page, with some of its parameters changed."""
    return Markup('<a href="{}">{}</a>').format(
        address("", **st.query_params.to_dict() | changes).removeprefix("./") or "?", text
    )


def count(number: float | None, page: str = "search", /, **parameters: Any) -> Number:
    """A number that opens what it counts; on the search page, unless another is named."""
    return Number(link(shown(number), page, **parameters) if number else shown(number))


def person(id: str | None, name: str | None) -> Markup:
    named = Markup('<a class="person" href="{}">{}</a>')
    return named.format(address("person", id=id), name or "(no name)") if id else small("unknown")


def message(id: str | None, text: Any = None) -> Markup:
    return link(text or "(no subject)", "message", id=id) if id else Markup()


def task(id: str | None, title: str | None) -> Markup:
    return link(title or "(no subject)", "task", id=id) if id else Markup()


def cited(ids: Sequence[str] | None, total: int | None = None) -> Number:
    """Opens the messages that a finding cites, which may be only the best of the `total` that it rests on."""
    ids = list(ids or ())[:_MOST_CITED]
    text = f"{len(ids)} of {total:,.0f}" if total and total > len(ids) else len(ids)
    return Number(link(text, "messages", ids=" ".join(ids)) if ids else shown(total))
