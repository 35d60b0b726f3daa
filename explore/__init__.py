"""The Python API for reading an archive. Each function takes the archive's folder first."""

from .cypher import cypher
from .decisions import decisions, outcome
from .dossier import dossier
from .entities import entities, entity_messages
from .messages import messages, original
from .people import addresses, find_person, people, person
from .profiles import person_messages, profile, roles, titles
from .relationships import circles, correspondents, exchange, proxies, relationships
from .requests import requests
from .route import route
from .search import count_matches, search
from .spread import spread
from .status import status
from .tasks import find_task, task, task_messages, task_people, tasks
from .topics import expert_messages, experts, person_topics, topic_messages, topics
from .trace import trace

__all__ = [
    "addresses",
    "circles",
    "correspondents",
    "count_matches",
    "cypher",
    "decisions",
    "dossier",
    "entities",
    "entity_messages",
    "exchange",
    "expert_messages",
    "experts",
    "find_person",
    "find_task",
    "messages",
    "original",
    "outcome",
    "people",
    "person",
    "person_messages",
    "person_topics",
    "profile",
    "proxies",
    "relationships",
    "requests",
    "roles",
    "route",
    "search",
    "spread",
    "status",
    "task",
    "task_messages",
    "task_people",
    "tasks",
    "titles",
    "topic_messages",
    "topics",
    "trace",
]
