"""What the restrictions and redactions in force withhold."""

from collections.abc import Iterable, Iterator
from datetime import date

import pandas as pd

from ..archive.folder import Archive
from ..common.errors import LetterbookError
from .messages import messages
from .reader import Folder

RESTRICT, REDACT = "restrict", "redact"
RESTRICTED, CUT = "restricted", "cut"


def withheld(archive: Folder, ids: list[str] | None = None) -> pd.DataFrame:
    """The messages, of all or of these `ids`, that may not be passed on as they are.

    `state` is `restricted`, or `cut` if the subject or body holds withheld words. For the latter, `subject` and
    `text` are what may be shown.
    """
    rows = _withheld_rows(archive, ids) if any(in_force(Archive(archive), kind) for kind in (RESTRICT, REDACT)) else []
    return pd.DataFrame(list(rows), columns=["id", "state", "subject", "text"], dtype="str")


def unquotable(archive: Folder, ids: Iterable[str]) -> set[str]:
    """Those of these messages whose subject or own words may not all be passed on."""
    affected = withheld(archive, list(ids))
    unchanged = affected.merge(messages(archive, affected.id)[["id", "subject", "text"]].astype("str"))
    return set(affected.id) - set(unchanged.id)


def _withheld_rows(archive: Folder, ids: list[str] | None) -> Iterator[tuple]:
    from .screening import screen  # Slow to import, and most archives restrict nothing.

    if not (found := screen(archive)):
        return
    for row in (found.messages if ids is None else found.messages[found.messages.id.isin(ids)]).itertuples():
        if row.id in found.scope.closed:
            yield row.id, RESTRICTED, None, None
            continue
        cutter = found.cutter(row.id)
        subject, text, body = cutter.subject(row.subject), cutter.body(row.text), cutter.body(row.body, True)
        if (subject, text, body) != (row.subject, row.text, row.body):
            yield row.id, CUT, subject, text


def in_force(archive: Archive, kind: str) -> list[dict]:
    if not archive.curation.path.exists() and any(event.get("kind") == kind for event in archive.events.read()):
        raise LetterbookError(
            f"{archive.curation.path} is gone, and the restrictions with it; restore it from a backup."
        )
    facts = (fact for entry in archive.curation.in_force(kind) for fact in entry.facts)
    return [fact for fact in facts if not fact.get("until") or date.today() <= date.fromisoformat(fact["until"])]
