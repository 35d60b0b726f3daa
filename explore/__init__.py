"""The Python API for reading an archive. Each function takes the archive's folder first."""

from .cypher import cypher
from .decisions import decisions, outcome
from .dossier import dossier
from .messages import messages, original
from .requests import requests
from .search import count_matches, search
from .spread import route, spread
from .status import status
from .tasks import find_task, task, task_messages, task_people, tasks
from .trace import trace

__all__ = [
    "count_matches",
    "cypher",
    "decisions",
    "dossier",
    "find_task",
    "messages",
    "original",
    "outcome",
    "requests",
    "route",
    "search",
    "spread",
    "status",
    "task",
    "task_messages",
    "task_people",
    "tasks",
    "trace",
]
