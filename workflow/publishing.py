"""Turn tables into an edition with its graph and index, and show it to readers all at once."""

import logging
import shutil
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager

from ..archive.edition import Colophon, Edition
from ..archive.folder import Archive
from ..archive.tables import Tables
from ..explore.catalogue import Catalogue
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


def publish(archive: Archive, tables: Tables, colophon: Colophon) -> None:
    log.info("Writing the search index and the graph")
    last = archive.edition()
    with archive.next_edition() as edition:
        edition.write(tables, colophon)
        if colophon.neo4j:
            _write_look_ups(edition, tables, last)
            with closing(Server(colophon.neo4j, archive.id, edition.path.name)) as server:
                sync.write(server, graph_rows(tables))
        else:
            with ThreadPoolExecutor(1) as beside:
                graph = beside.submit(embedding.write, edition.graph, graph_rows(tables))
                _write_look_ups(edition, tables, last)
            graph.result()


def _write_look_ups(edition: Edition, tables: Tables, last: Edition | None) -> None:
    # After `ingest` alone, the catalogue is left for a reader to make: `analyze` would soon replace it.
    if edition.colophon.methods:
        Catalogue(edition).store()
    if last and all(tables.files.get(name) == last.tables().files.get(name) for name in index.TABLES):
        shutil.copytree(last.search, edition.search)
    else:
        index.write(edition.search, tables)
