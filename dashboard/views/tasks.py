"""The archive's tasks."""

from pathlib import Path

from ... import explore
from ...graph.schema.tasks import TASK_STATUSES
from .. import controls
from ..markup import title
from ..tables import MOST_ROWS, TASK_COLUMNS, table


def show(archive: Path) -> None:
    title("Tasks", "A task is the messages of one activity, in however many threads.")
    with controls.row():
        chosen = {
            "search": controls.text("search", "Words in its messages"),
            "person": controls.person(archive, "person", "With"),
            "status": controls.choice("status", "Status", TASK_STATUSES),
        }
    table(
        "The best matches" if chosen["search"] else "The largest",
        explore.tasks(archive, **chosen, limit=MOST_ROWS + 1),
        TASK_COLUMNS,
        whole=lambda: explore.tasks(archive, **chosen, limit=None),
        tall=True,
        file="tasks",
    )
