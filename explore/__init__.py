"""The Python API for reading an archive."""

from .attachments import attachment, attachments
from .cookbook import cookbook, schema
from .corrections import corrections, entered_titles
from .coverage import coverage, is_sample, mailboxes, span
from .cypher import cypher
from .decisions import decisions, outcome
from .dossier import dossier
from .entities import entities, entity_messages
from .events import events
from .letter import body, message, quotes
from .messages import find_message, messages, original
from .network import bypasses, network, network_change
from .organisations import dealings, home_organisation, organisations
from .people import addresses, find_person, people, person
from .profiles import person_messages, profile, roles, titles
from .reader import one_edition
from .relationships import circles, correspondents, exchange, proxies, relationships
from .requests import request_statuses, requests
from .restrictions import withheld
from .review import review, word_list
from .route import route
from .search import count_matches, search
from .selection import count_messages, facets, find_messages, months
from .spread import spread
from .status import is_release, status
from .tasks import find_task, task, task_messages, task_people, tasks
from .topics import expert_messages, experts, person_topics, topic_messages, topics
from .trace import trace

__all__ = [
    "addresses",
    "attachment",
    "attachments",
    "body",
    "bypasses",
    "circles",
    "cookbook",
    "corrections",
    "correspondents",
    "count_matches",
    "count_messages",
    "coverage",
    "cypher",
    "dealings",
    "decisions",
    "dossier",
    "entered_titles",
    "entities",
    "entity_messages",
    "events",
    "exchange",
    "expert_messages",
    "experts",
    "facets",
    "find_message",
    "find_messages",
    "find_person",
    "find_task",
    "home_organisation",
    "is_release",
    "is_sample",
    "mailboxes",
    "message",
    "messages",
    "months",
    "network",
    "network_change",
    "one_edition",
    "organisations",
    "original",
    "outcome",
    "people",
    "person",
    "person_messages",
    "person_topics",
    "profile",
    "proxies",
    "quotes",
    "relationships",
    "request_statuses",
    "requests",
    "review",
    "roles",
    "route",
    "schema",
    "search",
    "span",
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
    "withheld",
    "word_list",
]
