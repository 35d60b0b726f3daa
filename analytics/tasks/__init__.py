"""Tasks, and the ledger of requests and promises."""

from .job import METHODS, find_tasks
from .ledger import find_requests

__all__ = ["METHODS", "find_requests", "find_tasks"]
