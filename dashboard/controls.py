"""Controls whose values live in the page's address, so that every view can be bookmarked."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

import streamlit as st

from .. import explore
from ..common.errors import LetterbookError
from .markup import spoken

_PEOPLE_OFFERED = 300


def given(name: str) -> str | None:
    return st.query_params.get(name, "").strip() or None


def needed(name: str) -> str:
    if value := given(name):
        return value
    raise LetterbookError("This address is incomplete; choose a page from the menu above.")


def whole_number(name: str, default: int) -> int:
    typed = given(name) or ""
    return max(1, int(typed)) if typed.isdecimal() and len(typed) < 10 else default


def row() -> Any:
    return st.container(horizontal=True, vertical_alignment="bottom")


def text(name: str, label: str, hint: str = "", width: Any = "stretch") -> str | None:
    st.text_input(label, placeholder=hint, width=width, autocomplete="off", **_bound(name, given(name) or ""))
    return given(name)


def long_text(name: str, label: str, hint: str) -> str | None:
    st.text_area(label, placeholder=hint, height=130, **_bound(name, given(name) or ""))
    return given(name)


def flag(name: str, label: str) -> bool:
    return st.checkbox(label, **_bound(name, bool(given(name))))


def choice(
    name: str, label: str, options: Iterable[str] | Mapping[str, str], hint: str = "Any", free: bool = False
) -> str | None:
    """`options` may map values to labels. With `free`, any other value can be typed."""
    labels = dict(options) if isinstance(options, Mapping) else {value: spoken(value) for value in options}
    if value := given(name):
        labels.setdefault(value, value)
    st.selectbox(
        label,
        list(labels),
        index=None,
        format_func=lambda value: str(labels.get(value, value)),
        placeholder=hint,
        accept_new_options=free,
        **_bound(name, value),
    )
    return value


def tabs(name: str, options: Sequence[str]) -> str:
    """Only the chosen one is drawn, unlike Streamlit's tabs."""
    chosen = next((option for option in options if option == given(name)), options[0])
    settings = {"required": True, "label_visibility": "collapsed", **_bound(name, chosen)}
    st.segmented_control(name, options, format_func=str.capitalize, **settings)
    return chosen


def person(archive: Path, name: str, label: str) -> str | None:
    """Offers those with most mail; anyone else's name or address can be typed."""
    busiest = explore.people(archive, limit=_PEOPLE_OFFERED)
    labels = dict(zip(busiest.id, busiest.name + (" · " + busiest.address).fillna(""), strict=True))
    if (who := given(name)) and who not in labels:
        try:
            labels[who] = explore.person(archive, who).name[0]
        except LetterbookError:
            labels[who] = who
    return choice(name, label, labels, "Anyone", free=True)


def _bound(name: str, value: Any) -> dict[str, Any]:
    key = f"control {name}"

    def keep() -> None:
        st.query_params.pop("page", None)
        if chosen := st.session_state[key]:
            st.query_params[name] = "yes" if chosen is True else chosen
        else:
            st.query_params.pop(name, None)

    st.session_state[key] = value
    return {"key": key, "on_change": keep}
