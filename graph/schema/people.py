"""People and their addresses."""

from .kinds import FLAG, TEXT, Edge, Node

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
