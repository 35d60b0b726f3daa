"""The pages. Each is a file with a function `show(archive)`, and a line here."""

PAGES = {
    "overview": True,
    "search": True,
    "people": True,
    "network": True,
    "organisations": True,
    "topics": True,
    "tasks": True,
    "requests": True,
    "decisions": True,
    "access": True,
    "cypher": True,
    "person": False,
    "relationship": False,
    "task": False,
    "message": False,
    "messages": False,
}
"""By the file's name, which is also the page's address: whether the menu lists it."""
