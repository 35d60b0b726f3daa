"""Tasks, and the ledger of requests and promises."""

from .kinds import INTEGER, NUMBER, TEXT, TEXTS, TIME, Edge, Node
from .mail import MESSAGE
from .people import PERSON

TASK_STATUSES = ("open", "committed", "done", "declined", "decided", "no outcome in this archive")
PARTS = ("decided", "proposed", "objected", "carried out", "committed", "asked", "wrote", "was sent")
KINDS = ("request", "promise")
REQUEST_STATUSES = (
    "answered", "committed", "declined", "decided", "done", "passed on", "answered by another", "followed up",
    "no reply in this archive", "no follow-up in this archive", "cannot tell",
)  # fmt: skip


def _listed(values: tuple[str, ...]) -> str:
    return ", ".join(f"`{value}`" for value in values)


TASK = Node(
    "Task",
    "The messages of one activity, in however many threads.",
    {
        "tasks": {
            "id": (TEXT, "The id of its first message."),
            "title": (TEXT, "Its first subject, or failing any its opening words."),
            "status": (TEXT, f"One of {_listed(TASK_STATUSES)}."),
            "status_message": (TEXT, "The id of the message that gives the status."),
            "status_sentence": (TEXT, "The sentence that gives it."),
            "started_at": (TIME, "The time of its first dated message."),
            "ended_at": (TIME, "The time of its last."),
            "messages": (INTEGER, "How many messages it has."),
            "people": (INTEGER, "How many people wrote or were sent them."),
            "deadline": (TIME, "The day last stated in a request or promise."),
            "deadline_message": (TEXT, "The id of the message that states it."),
            "deadline_sentence": (TEXT, "The sentence that states it."),
        }
    },
)
REQUEST = Node(
    "Request",
    "A request or a promise: one for each message, kind and person to whom it is made.",
    {
        "requests": {
            "id": (TEXT, "Made from the message, the kind and the person."),
            "kind": (TEXT, "`request` or `promise`."),
            "message": (TEXT, "The id of the message that makes it."),
            "sender": (TEXT, "The id of the person who makes it."),
            "recipient": (TEXT, "The id of the person to whom it is made."),
            "act": (TEXT, "The speech act."),
            "sentence": (TEXT, "The sentence that makes it: one with a deadline, or else the surest."),
            "confidence": (NUMBER, "That of the act, from 0 to 1."),
            "sent_at": (TIME, "Its message's time."),
            "deadline": (TIME, "The day by which it is due, if stated."),
            "deadline_text": (TEXT, "The words that state it."),
            "status": (TEXT, f"One of {_listed(REQUEST_STATUSES)}."),
            "answer": (TEXT, "The id of the message that answers it or follows it up."),
            "basis": (TEXT, "`reply`, `forward`, or `same task` for a later message between the same two people."),
            "answer_sentence": (TEXT, "The sentence behind `done`, `decided`, `declined` or `committed`."),
            "delay_hours": (NUMBER, "Until the answer; null if either time is unknown or they are out of order."),
            "held_in": (TEXT, "Where an answer would lie: `sent mail`, `inbox` or `list archive`; null if nowhere."),
        }
    },
)

NODES = [TASK, REQUEST]
EDGES = [
    Edge(
        MESSAGE, "IN_TASK", TASK, "The one task that it belongs to.", "task_messages", ("message", "task"),
        {
            "reason": (TEXT, "Why it belongs; docs/tasks.md lists the values."),
            "beside": (TEXT, "The id of the message to which that reason joins it."),
            "shared": (TEXT, "The words that the two have in common."),
        },
    ),
    Edge(
        PERSON, "TAKES_PART", TASK, "Wrote or was sent one of its messages.", "task_parts", ("person", "task"),
        {
            "part": (TEXT, f"The first that applies of {_listed(PARTS)}."),
            "parts": (TEXTS, "All that apply."),
            "message": (TEXT, "The id of the message that shows the first."),
            "sentence": (TEXT, "The sentence that shows it."),
            "messages": (INTEGER, "How many of its messages they wrote."),
        },
    ),
    Edge(REQUEST, "MADE_IN", MESSAGE, "The message that makes it.", "requests", ("id", "message")),
    Edge(REQUEST, "MADE_BY", PERSON, "Who asks or promises.", "requests", ("id", "sender")),
    Edge(REQUEST, "MADE_TO", PERSON, "To whom, unless to a list or a crowd.", "requests", ("id", "recipient")),
    Edge(REQUEST, "ANSWERED_BY", MESSAGE, "Its answer or follow-up.", "requests", ("id", "answer")),
]  # fmt: skip
