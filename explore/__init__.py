"""The Python API for reading an archive. Each function takes the archive's folder first."""

from .cypher import cypher
from .messages import messages, original
from .search import count_matches, search
from .status import status

__all__ = [
    "count_matches",
    "cypher",
    "messages",
    "original",
    "search",
    "status",
]
