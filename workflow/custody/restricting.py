"""Entering restrictions and redactions. They change nothing in the working archive, and hold for all that leaves it."""

from datetime import date

from ... import explore
from ...analytics.custody.letters import Letters, Phrases, fold
from ...analytics.custody.parts import all_leaves, headers
from ...common.days import parse_day
from ...common.errors import LetterbookError
from ...explore.anchors import message_anchor, person_anchor
from ...explore.reader import query as cypher
from ...explore.restrictions import REDACT, RESTRICT
from ...ingest.parse.mime import read_mime
from ..commands import PathLike
from ..recording import record


def restrict(
    archive: PathLike,
    message: str | None = None,
    person: str | None = None,
    query: str | None = None,
    until: str | date | None = None,
    reason: str | None = None,
) -> int:
    """Close a message, all mail from or to a person, or all that a search finds; for good, or through the day `until`.

    A person or a search also covers mail that is loaded later. Gives the number of the entry in the log.
    """
    if sum(map(bool, (message, person, query))) != 1:
        raise LetterbookError("A restriction is on one thing; name a message, a person or a search query.")
    last = parse_day(until and str(until), last=True)
    if last and last < date.today():
        raise LetterbookError(f"A restriction until {last} would already be over; give a day that is still to come.")
    if message:
        id, anchor = message_anchor(archive, message)
        about, fact = f"message {id}", {"message": anchor}
        if anchor == id:
            fact |= explore.messages(archive, [id]).iloc[0][["subject", "text"]].to_dict()
    elif person:
        name, anchor = person_anchor(archive, person)
        addresses = list(explore.addresses(archive, person).address)
        about, fact = f"mail from or to {name}", {"person": anchor, "name": name, "addresses": addresses}
    else:
        explore.count_matches(archive, query or "", everything=True)
        about, fact = f"mail that matches {query}", {"query": query}
    summary = f"Restricted {about}{f' until {last}' if last else ''}{f': {reason}' if reason else ''}"
    return record(archive, RESTRICT, summary, [{**fact, "until": last and last.isoformat()}])


def redact(archive: PathLike, message: str, passage: str, reason: str | None = None) -> int:
    """Withhold a passage of a message, there and wherever else it occurs. Gives the number of the entry in the log."""
    id, anchor = message_anchor(archive, message)
    if not fold(passage):
        raise LetterbookError("The passage has no letter or digit; copy the words to withhold from the message.")
    phrase = Phrases([passage])
    if not any(any(phrase.find(Letters(text))) for text in _texts(archive, id)):
        raise LetterbookError(f"Message {id} does not hold that passage; copy whole words from the message.")
    summary = f"Redacted {len(passage)} characters of message {id}{f': {reason}' if reason else ''}"
    return record(archive, REDACT, summary, [{"message": anchor, "passage": passage}])


def _texts(archive: PathLike, id: str) -> list[str]:
    texts = explore.messages(archive, [id]).iloc[0][["subject", "text"]].tolist()
    copies = cypher(archive, "MATCH (c:Copy)-[:COPY_OF]->(:Message {id: $id}) RETURN c.sha256 AS sha256", id=id)
    for sha256 in set(copies.sha256):
        original = read_mime(explore.original(archive, sha256))
        texts += [value for _, value in headers(original)]
        texts += [leaf.shown for leaf in all_leaves(original) if leaf.is_text]
    return texts
