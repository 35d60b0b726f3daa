"""The graph, declared once. Both loaders, Neo4j's constraints and indexes, and the reference page follow from it."""

from . import curation, mail, people, profiles, tasks
from .kinds import Edge, Node

NODES: list[Node] = [*people.NODES, *mail.NODES, *profiles.NODES, *tasks.NODES, *curation.NODES]
EDGES: list[Edge] = [*people.EDGES, *mail.EDGES, *profiles.EDGES, *tasks.EDGES, *curation.EDGES]
