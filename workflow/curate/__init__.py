"""Corrections. Each gives the number of its entry in the log; `workflow.refresh` then brings them to the graph."""

from ..recording import withdraw as undo
from .examples import export_acts
from .messages import correct_act, correct_link, join_tasks, label, move_message, note, set_task
from .people import import_posts, merge, rename, set_manager, set_title, split

__all__ = [
    "correct_act",
    "correct_link",
    "export_acts",
    "import_posts",
    "join_tasks",
    "label",
    "merge",
    "move_message",
    "note",
    "rename",
    "set_manager",
    "set_task",
    "set_title",
    "split",
    "undo",
]
