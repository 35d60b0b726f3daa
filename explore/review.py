"""The queue of mail to look at before a release."""

from collections.abc import Iterable, Mapping
from pathlib import Path

import pandas as pd

from ..analytics.custody.letters import Letters, Phrases
from ..analytics.custody.sensitive import SIGNS, find_signs, word_signs
from ..analytics.people.spheres import PRIVATE
from ..archive.edition import Edition
from ..archive.folder import Archive
from ..common.errors import LetterbookError
from ..common.frames import among
from .reader import Folder, edition
from .restrictions import REDACT, in_force

_COLUMNS = ["id", "kind", "passage", "context", "sent_at", "sender", "subject"]
_OPENING = 120


def review(
    archive: Folder,
    words: Mapping[str, Iterable[str]] | None = None,
    kind: str | None = None,
    limit: int | None = None,
) -> pd.DataFrame:
    """A row for each message and `passage` that is not yet withheld, and then for each message that seems private.

    `words` has a list of words and phrases under each name, which is the `kind` of its rows.
    """
    lists = {name: [listed] if isinstance(listed, str) else list(listed) for name, listed in (words or {}).items()}
    for name, listed in lists.items():
        if not any(map(str.isalnum, "".join(listed))):
            raise LetterbookError(f"The word list {name} is empty; put a word or phrase on each line.")
    signs = [*SIGNS, *word_signs(lists)]
    kinds = list(dict.fromkeys([*(sign.kind for sign in signs), PRIVATE]))
    if kind and kind not in kinds:
        raise LetterbookError(f"Nothing of the kind {kind} is looked for; the kinds are {', '.join(kinds)}.")
    signs = [sign for sign in signs if kind in (None, sign.kind)]

    from .screening import scope  # Slow to import, and no other look-up needs it.

    current = edition(archive)
    messages = current.table("messages")
    messages = messages[~messages.id.isin(scope(archive).closed)].set_index("id")
    own = find_signs(messages.subject + "\n" + messages.text, signs)
    bodies = current.table("bodies").set_index("id").body
    elsewhere = find_signs(bodies[among(bodies.index.to_series(), messages.index)], signs)
    # A quote is listed only if its author's message is not.
    found = pd.concat([own, elsewhere[~among(elsewhere.passage, own.passage)]], ignore_index=True)
    redacted = Phrases(fact["passage"] for fact in in_force(Archive(archive), REDACT))
    found = found[[not any(redacted.find(Letters(passage))) for passage in found.passage] or slice(0)]

    rows = pd.concat([found, _private(current, messages)] if kind in (None, PRIVATE) else [found])
    rows = rows.join(messages[["sent_at", "sender", "subject"]], on="id")
    rows["sender"] = rows.sender.map(current.table("people").set_index("id").name)
    rows["rank"] = rows.kind.map(kinds.index)
    return rows.sort_values(["rank", "sent_at", "id"], ignore_index=True)[_COLUMNS][:limit]


def word_list(file: Folder) -> list[str]:
    """A file's words and phrases, one on each line. A line that starts with # is a comment."""
    from ..ingest.parse.decoding import decode  # Slow to import, and no other look-up needs it.

    lines = decode(Path(file).read_bytes()).removeprefix("\ufeff").splitlines()
    return [line.strip() for line in lines if line.strip() and not line.startswith("#")]


def _private(current: Edition, messages: pd.DataFrame) -> pd.DataFrame:
    spheres = current.table("message_spheres") if "roles" in current.colophon.methods else None
    ids = spheres.id[spheres.sphere == PRIVATE] if spheres is not None else messages.index[:0]
    openings = messages.text[among(messages.index.to_series(), ids)].str.slice(0, _OPENING)
    return openings.str.replace(r"\s+", " ", regex=True).rename("context").reset_index().assign(kind=PRIVATE)
