"""The words in which the schema is declared."""

from dataclasses import dataclass, field

import pyarrow as pa


@dataclass(frozen=True)
class Kind:
    name: str
    arrow: pa.DataType
    ladybug: str


TEXT = Kind("text", pa.large_string(), "STRING")
TEXTS = Kind("list of text", pa.list_(pa.string()), "STRING[]")
INTEGER = Kind("integer", pa.int64(), "INT64")
NUMBER = Kind("number", pa.float64(), "DOUBLE")
FLAG = Kind("boolean", pa.bool_(), "BOOLEAN")
# Without a zone, so that both engines compare and print it alike.
TIME = Kind("time (UTC)", pa.timestamp("us"), "TIMESTAMP")

Properties = dict[str, tuple[Kind, str]]
"""Each property's kind and meaning, by the name that it also has as a column."""


@dataclass(frozen=True)
class Node:
    label: str
    meaning: str
    tables: dict[str, Properties]
    """The first table has a row for each node; the others add properties. The very first property is the key."""
    indexed: tuple[str, ...] = ()

    @property
    def properties(self) -> Properties:
        return {name: about for properties in self.tables.values() for name, about in properties.items()}

    @property
    def key(self) -> str:
        return next(iter(self.properties))


@dataclass(frozen=True)
class Edge:
    """Two nodes have at most one edge of a type between them in each direction."""

    start: Node
    type: str
    end: Node
    meaning: str
    table: str
    columns: tuple[str, str]
    """The columns that hold the keys of the start and the end."""
    properties: Properties = field(default_factory=dict)
