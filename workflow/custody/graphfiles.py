"""The graph as tables, and its people as a network for Gephi."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import networkx as nx
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq

from ...archive.tables import Tables
from ...explore.formats import as_csv
from ...graph.rows import graph_rows
from ...graph.schema import Edge, Node
from ...graph.schema.people import PERSON

_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def write_csv(tables: Tables, path: Path) -> None:
    for file, rows in _files(tables, path, "csv"):
        file.write_bytes(as_csv(pd.DataFrame(rows.to_pylist(), columns=rows.column_names, dtype=object)).encode())


def write_parquet(tables: Tables, path: Path) -> None:
    for file, rows in _files(tables, path, "parquet"):
        pq.write_table(rows, file, compression="zstd")


def write_graphml(tables: Tables, path: Path) -> None:
    nx.write_graphml_xml(_network(tables), path, named_key_ids=True)


def write_gexf(tables: Tables, path: Path) -> None:
    nx.write_gexf(_network(tables), path)


def _files(tables: Tables, path: Path, suffix: str) -> Iterator[tuple[Path, pa.Table]]:
    for part, rows in graph_rows(tables):
        name = f"nodes/{part.label}" if isinstance(part, Node) else f"edges/{part.type}"
        (file := path / f"{name}.{suffix}").parent.mkdir(parents=True, exist_ok=True)
        yield file, rows


def _network(tables: Tables) -> nx.MultiDiGraph:
    """People and the edges between them. Gephi keeps edges between one pair apart by their `kind`."""
    network, number = nx.MultiDiGraph(), 0
    for part, rows in graph_rows(tables):
        if part is PERSON:
            network.add_nodes_from((row.pop("id"), _plain(row | {"label": row["name"]})) for row in rows.to_pylist())
        elif isinstance(part, Edge) and part.start is part.end is PERSON:
            for row in rows.to_pylist():
                ends, weight = (row.pop("_start"), row.pop("_end")), float(row.get("messages") or 1)
                network.add_edge(*ends, number := number + 1, **_plain(row | {"kind": part.type, "weight": weight}))
    return network


def _plain(row: dict[str, Any]) -> dict[str, Any]:
    """These formats have no nulls, lists or times, and XML has no control characters."""

    def text(value: Any) -> str:
        return _NOT_XML.sub("\ufffd", ", ".join(value) if isinstance(value, list) else str(value))

    return {
        name: value if isinstance(value, int | float) else text(value)
        for name, value in row.items()
        if value is not None
    }
