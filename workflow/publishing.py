"""Turn tables into an edition with its graph and index, and show it to readers all at once."""

import logging
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager

import pandas as pd

from ..archive.edition import Colophon
from ..archive.folder import Archive
from ..graph import embedding, index, sync
from ..graph.rows import graph_rows
from ..graph.server import Server

EMBEDDED = "embedded"
log = logging.getLogger(__name__)


@contextmanager
def writing(archive: Archive, neo4j: str | None, wait: bool) -> Iterator[None]:
    """Take the lock and settle the engine, so that a server that cannot be used is reported before any work."""
    with archive.writing(wait):
        uri = None if neo4j == EMBEDDED else neo4j or archive.neo4j
        if uri:
            with closing(Server(uri, archive.id)) as server:
                sync.check(server)
        if uri != archive.neo4j:
            archive.remember(neo4j=uri)
        yield


def publish(archive: Archive, tables: Mapping[str, pd.DataFrame], colophon: Colophon) -> None:
    log.info("Writing the search index and the graph")
    edition = archive.draft()
    edition.write(tables, colophon)
    index.write(edition.search, tables)
    if colophon.neo4j:
        with closing(Server(colophon.neo4j, archive.id)) as server:
            sync.write(server, graph_rows(tables))
    else:
        embedding.write(edition.graph, graph_rows(tables))
    archive.publish(edition)
