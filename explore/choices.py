"""Reading one of a few choices, as a user types it."""

import re
from collections.abc import Collection

from ..common.errors import LetterbookError


def one_of(choices: Collection[str], typed: str, what: str) -> str:
    """The choice that was typed, or the only one that begins so: "no reply" is enough."""
    words = _plain(typed)
    exact = [each for each in choices if _plain(each) == words]
    fitting = exact or [each for each in choices if _plain(each).startswith(words)]
    if len(fitting) != 1:
        raise LetterbookError(f"There is no {what} called {typed}; choose from: {', '.join(choices)}.")
    return fitting[0]


def _plain(words: str) -> str:
    return re.sub("[-_]", " ", words.lower()).strip()
