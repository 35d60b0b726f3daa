"""People and their addresses."""

from ...analytics.acts.names import ACTS
from .kinds import FLAG, INTEGER, NUMBER, TEXT, TEXTS, Edge, Node, Properties

FOLLOW_THROUGH: Properties = {
    "requests_answered": (INTEGER, "Of `requests_traceable`, those that they answered or passed on."),
    "requests_traceable": (INTEGER, "Requests to them whose fate the archive can tell."),
    "promises_done": (INTEGER, "Of `promises_traceable`, those that they reported done."),
    "promises_traceable": (INTEGER, "Their promises whose fate the archive can tell."),
}

PERSON = Node(
    "Person",
    "Whoever or whatever is behind one or more addresses and names.",
    {
        "people": {
            "id": (TEXT, "Made from the first of their addresses."),
            "name": (TEXT, ""),
            "kind": (TEXT, "`person`, `list`, `automatic` or `shared`."),
            "address": (TEXT, "Their most used address; null for someone known only by name."),
            "organisation": (TEXT, "That address's domain, unless it is a provider of private mailboxes."),
            "custodian": (FLAG, "True if the archive holds their mailbox."),
        },
        "profiles": {
            "bulk_sender": (FLAG, "A robot by its name, or a sender of nearly nothing but bulk mail."),
            "role": (TEXT, "Their main role at work. Null for a list, a shared mailbox or a bulk sender."),
            "seniority": (NUMBER, "Higher is more senior, and 0 is the archive's mean. Null with too little mail."),
            "named_by": (INTEGER, "How many people name them in mail that they were not sent."),
            "writers": (INTEGER, "How many people sent them `direct` mail about work."),
            "signed_title": (TEXT, "The last title that they signed with."),
            "sent": (INTEGER, "How many of their own messages the profile counts."),
            "received": (INTEGER, "How many messages to them it counts."),
            "high": (TEXTS, "The shares that lie over one standard deviation above the mean over people."),
            "low": (TEXTS, "Those that lie as far below it."),
            **{
                f"{direction}_{act}": (NUMBER, f"The share of their {mail} mail with the act `{act}`.")
                for direction, mail in (("out", "outgoing"), ("in", "incoming"))
                for act in ACTS
            },
        },
        "follow_through": FOLLOW_THROUGH,
        "positions": {
            "betweenness": (NUMBER, "The share of shortest paths between others that run through them."),
            "across": (NUMBER, "The share of their two-way mail that is with other circles."),
            "go_between": (FLAG, "True if both are high."),
        },
    },
    indexed=("name",),
)
ADDRESS = Node(
    "Address",
    "An email address.",
    {
        "addresses": {
            "address": (TEXT, "In lower case."),
            "reason": (TEXT, "Which other address it was merged with, and why."),
        }
    },
)

NODES = [PERSON, ADDRESS]
EDGES = [Edge(ADDRESS, "ADDRESS_OF", PERSON, "Whose it is.", "addresses", ("address", "person"))]
