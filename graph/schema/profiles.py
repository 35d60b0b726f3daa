"""What is found about people: roles, titles, relationships, circles, topics, and the entities that mail mentions."""

from ...analytics.acts.names import ACTS
from .kinds import INTEGER, NUMBER, TEXT, TEXTS, TIME, Edge, Node, Properties
from .mail import MESSAGE
from .people import FOLLOW_THROUGH, PERSON

_DATED: Properties = {
    "first_seen": (TIME, "The time of the first message behind it."),
    "last_seen": (TIME, "The time of the last."),
}
_CITED: Properties = {
    "messages": (INTEGER, "How many messages it rests on."),
    **_DATED,
    "examples": (TEXTS, "The ids of the best messages to cite."),
}
_ALL_CITED: Properties = {**_CITED, "examples": (TEXTS, "The ids of all those messages, the best to cite first.")}
_SPHERE: Properties = {"sphere": (TEXT, "`work` or `private`.")}
_RELATIONSHIP: Properties = {
    "confidence": (NUMBER, "The strength of the evidence, from 0 to 1; not a probability."),
    "basis": (TEXT, "What it rests on."),
    **_SPHERE,
    **_ALL_CITED,
}

ROLE = Node(
    "Role",
    "The part that one person's mail shows them playing in one period.",
    {
        "roles": {
            "id": (TEXT, ""),
            "name": (TEXT, "docs/people.md lists the roles."),
            **_SPHERE,
            "reason": (TEXT, "The counts of the acts that mark the role."),
            **_CITED,
        }
    },
)
TITLE = Node(
    "Title",
    "A job title that one person claims in their signature.",
    {"titles": {"id": (TEXT, ""), "title": (TEXT, "As written."), **_ALL_CITED}},
)
CIRCLE = Node(
    "Circle",
    "A group of people who write mostly to each other.",
    {
        "circles": {
            "id": (TEXT, ""),
            "name": (TEXT, "The names of its best-connected members."),
            "members": (INTEGER, "How many it has."),
        }
    },
)
TOPIC = Node(
    "Topic",
    "A cluster of messages with like words.",
    {
        "topics": {
            "id": (TEXT, ""),
            "name": (TEXT, "The phrases that set its subjects apart."),
            "terms": (TEXTS, "Its most telling words."),
            "messages": (INTEGER, "How many it has."),
        }
    },
)
ENTITY = Node(
    "Entity",
    "A person, organisation or place that messages mention, as a spaCy pipeline reads them.",
    {
        "entities": {
            "id": (TEXT, "Made from the kind and the name."),
            "name": (TEXT, "Its commonest spelling."),
            "kind": (TEXT, "`person`, `organisation` or `place`."),
            "messages": (INTEGER, "How many messages mention it."),
        }
    },
    indexed=("name",),
)

NODES = [ROLE, TITLE, CIRCLE, TOPIC, ENTITY]
EDGES = [
    Edge(PERSON, "PLAYS", ROLE, "One of their roles.", "roles", ("person", "id")),
    Edge(PERSON, "SIGNS_AS", TITLE, "One of their titles.", "titles", ("person", "id")),
    Edge(
        PERSON, "WRITES_TO", PERSON, "All that one sent the other.", "ties", ("sender", "person"),
        {
            "messages": (INTEGER, "How many messages, bulk mail included."),
            "direct": (INTEGER, "How many of them are `direct`."),
            **_DATED,
            **_SPHERE,
            **{act: (INTEGER, f"How many of them have the act `{act}`.") for act in ACTS},
        },
    ),
    Edge(
        PERSON, "WRITES_FOR", PERSON, "Wrote on their behalf, if only once.", "proxies", ("agent", "principal"),
        {"signs": (TEXTS, "What shows it."), **_ALL_CITED},
    ),
    Edge(PERSON, "REPORTS_TO", PERSON, "To a likely manager.", "reports_to", ("person", "other"), _RELATIONSHIP),
    Edge(PERSON, "ASSISTS", PERSON, "From an assistant.", "assists", ("person", "other"), _RELATIONSHIP),
    Edge(PERSON, "ADVISES", PERSON, "From an adviser.", "advises", ("person", "other"), _RELATIONSHIP),
    Edge(PERSON, "IN_CIRCLE", CIRCLE, "The one circle that they belong to.", "positions", ("id", "circle")),
    Edge(
        MESSAGE, "ABOUT", TOPIC, "Its one topic.", "message_topics", ("message", "topic"),
        {"weight": (NUMBER, "Its likeness to the topic, from 0 to 1.")},
    ),
    Edge(
        PERSON, "KNOWS_ABOUT", TOPIC, "Wrote or was asked about it.", "expertise", ("person", "topic"),
        {
            "expertise": (NUMBER, "`statements` + `answers` + `replies`; by Leuski's method, `statements`."),
            "statements": (INTEGER, "Their messages on it that deliver information."),
            "answers": (INTEGER, "Those among them that reply to someone's request."),
            "replies": (INTEGER, "The replies that others gave their statements."),
            "trust": (NUMBER, "`requests_received` over `requests`."),
            "requests_received": (INTEGER, "The requests on it that were addressed to them."),
            "requests": (INTEGER, "All messages on it that make a request."),
            **FOLLOW_THROUGH,
            **_DATED,
            "examples": _CITED["examples"],
        },
    ),
    Edge(
        MESSAGE, "MENTIONS", ENTITY, "In the sender's own words.", "mentions", ("message", "entity"),
        {
            "start": (INTEGER, "Where the first mention starts in the message's `text`."),
            "stop": (INTEGER, "Where it stops."),
        },
    ),
    Edge(ENTITY, "NAMES", PERSON, "The one correspondent who plainly bears that name.", "entities", ("id", "person")),
]  # fmt: skip
