"""The pieces of Cypher in which writing a node and writing an edge differ."""

from dataclasses import dataclass

from .rows import ENDS
from .schema import Edge, Node
from .schema.kinds import TIME
from .server import DIGEST


@dataclass(frozen=True)
class Phrases:
    """`x` is the node or edge. `row` lists an edge's ends, the properties, the digest and, for `by_id`, the id."""

    name: str
    every: str
    by_id: str
    keys: dict[str, str]
    values: str
    create: str


def phrases(part: Node | Edge) -> Phrases:
    if isinstance(part, Node):
        values = _values(part, 0)
        return Phrases(
            name=part.label,
            # Users' nodes too, since new mail may bring the key of one, and keys are unique.
            every=f"MATCH (x:`{part.label}`)",
            by_id="MATCH (x) WHERE id(x) = row[-1]",
            keys={part.key: f"coalesce(toStringOrNull(x.`{part.key}`), '')"},
            values=values,
            create=f"CREATE (x:`{part.label}` {values}) RETURN collect(id(x)), collect(row[-1])",
        )
    values, (start, end) = _values(part, len(ENDS)), ENDS
    return Phrases(
        name=part.type,
        every=f"MATCH ()-[x:`{part.type}`]->() WHERE x.{DIGEST} IS NOT NULL",
        by_id="MATCH (a)-[x]->(b) WHERE id(x) = row[-1]",
        keys={start: "id(a)", end: "id(b)"},
        values=values,
        create="MATCH (a) WHERE id(a) = row[0] MATCH (b) WHERE id(b) = row[1] "
        f"CREATE (a)-[:`{part.type}` {values}]->(b)",
    )


def _values(part: Node | Edge, first_place: int) -> str:
    times = {name for name, (kind, _) in part.properties.items() if kind is TIME}
    entries = (
        f"`{name}`: localdatetime(row[{place}])" if name in times else f"`{name}`: row[{place}]"
        for place, name in enumerate([*part.properties, DIGEST], first_place)
    )
    return f"{{{', '.join(entries)}}}"
