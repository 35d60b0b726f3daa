"""Corrections to acts, links and tasks, and notes."""

from ... import explore
from ...analytics.acts import ACTS
from ...analytics.acts.sentences import prose_sentences
from ...analytics.corrections.words import sentence_with
from ...common.errors import LetterbookError
from ...explore.anchors import message_anchor, person_anchor
from ...explore.choices import one_of
from ...explore.reader import edition
from ...graph.schema.tasks import TASK_STATUSES
from ..commands import PathLike
from ..recording import filled, record


def correct_act(archive: PathLike, message: str, act: str, words: str | None = None, present: bool = True) -> int:
    """Say that the sentence with these words performs an act; or that it, or the whole message, does not."""
    (id, anchor), act = message_anchor(archive, message), one_of([act.replace("_", " ") for act in ACTS], act, "act")
    text = explore.messages(archive, [id]).text[0]
    if words and not sentence_with(words, text):
        raise LetterbookError(f"The sender's own words in {id} do not hold {words!r}; copy some from the sentence.")
    if present and not words and len(prose_sentences(text)) != 1:
        raise LetterbookError("An act needs its sentence as evidence; give some of that sentence's words.")
    fact = {"message": anchor, "act": act.replace(" ", "_"), "present": present, "words": words or None}
    return record(archive, "act", f"Message {id} {'has' if present else 'lacks'} the act {fact['act']}", [fact])


def correct_link(archive: PathLike, message: str, parent: str | None = None) -> int:
    """Say which message this one answers; with no parent, that it answers none here."""
    (id, anchor), (parent_id, parent_anchor) = message_anchor(archive, message), _other(archive, parent)
    above, ancestor = edition(archive).table("links").set_index("message").parent, parent_id
    while ancestor and ancestor != id:
        ancestor = above.get(ancestor)
    if ancestor:
        raise LetterbookError(f"{id} cannot answer itself or a reply to itself; correct the link of {parent_id} first.")
    summary = f"Message {id} answers {parent_id or 'no message here'}"
    return record(archive, "link", summary, [{"message": anchor, "parent": parent_anchor}])


def move_message(archive: PathLike, message: str, task: str | None = None) -> int:
    """Move a message to a task; with no task, to one of its own."""
    (id, anchor), (task_id, beside) = (
        message_anchor(archive, message),
        _other(archive, task and explore.find_task(archive, task)),
    )
    fact = {"message": anchor, "beside": beside, "change": "move"}
    return record(
        archive, "task", f"Moved message {id} to {f'task {task_id}' if task else 'a task of its own'}", [fact]
    )


def join_tasks(archive: PathLike, task: str, other: str) -> int:
    """Make two tasks one."""
    (id, anchor), (other_id, beside) = (
        message_anchor(archive, explore.find_task(archive, each)) for each in (task, other)
    )
    if id == other_id:
        raise LetterbookError(f"{task} and {other} are in one task; name two.")
    return record(
        archive, "task", f"Joined tasks {id} and {other_id}", [{"message": anchor, "beside": beside, "change": "join"}]
    )


def set_task(archive: PathLike, task: str, title: str | None = None, status: str | None = None) -> int:
    """Give a task another title or status."""
    id, anchor = message_anchor(archive, explore.find_task(archive, task))
    changes = {"title": title and title.strip(), "status": status and one_of(TASK_STATUSES, status, "status")}
    facts = [{"message": anchor, "change": change, "value": value} for change, value in changes.items() if value]
    summary = filled(" and ".join(f"the {fact['change']} {fact['value']}" for fact in facts), "title or status")
    return record(archive, "task", f"Task {id} has {summary}", facts)


def note(archive: PathLike, text: str, message: str | None = None, person: str | None = None) -> int:
    """Add a note to a message or a person."""
    return _annotate(archive, "note", text, message, person)


def label(archive: PathLike, text: str, message: str | None = None, person: str | None = None) -> int:
    """Put a label on a message or a person."""
    return _annotate(archive, "label", text, message, person)


def _annotate(archive: PathLike, kind: str, text: str, message: str | None, person: str | None) -> int:
    if bool(message) == bool(person):
        raise LetterbookError(f"A {kind} is about one thing; name either a message or a person.")
    about, anchor = message_anchor(archive, message) if message else person_anchor(archive, person or "")
    fact = {"message" if message else "person": anchor, "text": filled(text, kind)}
    return record(archive, kind, f"{kind.title()} on {about}: {fact['text']}", [fact])


def _other(archive: PathLike, message: str | None) -> tuple[str | None, str | None]:
    return message_anchor(archive, message) if message else (None, None)
