"""The acts that say what became of a request or a task."""

STATUS_OF_ACT = {"decide": "decided", "done": "done", "refuse": "declined", "commit": "committed"}
SURE = 0.5
"""An act may be labelled at a lower confidence than this, but an outcome must be likelier than not."""
