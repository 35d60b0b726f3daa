"""The Python API for reading an archive. Each function takes the archive's folder first."""

from .cypher import cypher
from .messages import messages, original
from .requests import requests
from .search import count_matches, search
from .status import status
from .tasks import find_task, task, task_messages, task_people, tasks

__all__ = [
    "count_matches",
    "cypher",
    "find_task",
    "messages",
    "original",
    "requests",
    "search",
    "status",
    "task",
    "task_messages",
    "task_people",
    "tasks",
]
