"""What curators entered and no job infers."""

from .kinds import TEXT, TIME, Edge, Node
from .mail import MESSAGE
from .people import PERSON

_ID = (TEXT, "The number of its entry in the curation log, and its place in that entry.")

POST = Node(
    "Post",
    "A title that a curator entered, kept apart from inferred roles and signed titles.",
    {
        "entered_titles": {
            "id": _ID,
            "title": (TEXT, ""),
            "since": (TIME, "Its first day, if known."),
            "until": (TIME, "Its last."),
        }
    },
)
NOTE = Node(
    "Note",
    "A curator's note or label.",
    {"entered_notes": {"id": _ID, "kind": (TEXT, "`note` or `label`."), "text": (TEXT, ""), "made_at": (TIME, "")}},
)

NODES = [POST, NOTE]
EDGES = [
    Edge(PERSON, "HOLDS", POST, "One of their entered titles.", "entered_titles", ("person", "id")),
    Edge(NOTE, "ON_MESSAGE", MESSAGE, "The message that it is about.", "entered_notes", ("id", "message")),
    Edge(NOTE, "ON_PERSON", PERSON, "The person that it is about.", "entered_notes", ("id", "person")),
]
