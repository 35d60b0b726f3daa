"""The pages. Each is a file with a function `show(archive)`, and a line here."""

from collections.abc import Callable
from pathlib import Path

from . import (
    access,
    cypher,
    decisions,
    message,
    messages,
    network,
    organisations,
    overview,
    people,
    person,
    relationship,
    requests,
    search,
    task,
    tasks,
    topics,
)

View = Callable[[Path], None]

PAGES: dict[str, tuple[View, bool]] = {
    "overview": (overview.show, True),
    "search": (search.show, True),
    "people": (people.show, True),
    "network": (network.show, True),
    "organisations": (organisations.show, True),
    "topics": (topics.show, True),
    "tasks": (tasks.show, True),
    "requests": (requests.show, True),
    "decisions": (decisions.show, True),
    "access": (access.show, True),
    "cypher": (cypher.show, True),
    "person": (person.show, False),
    "relationship": (relationship.show, False),
    "task": (task.show, False),
    "message": (message.show, False),
    "messages": (messages.show, False),
}
"""By address: the page, and whether the menu lists it."""
