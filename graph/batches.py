"""Sending a table's rows to Neo4j, in transactions that are small enough for a default heap."""

from collections import deque
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor

import pyarrow as pa

from ..common.parallel import progress
from .server import Server

_ROWS = 4000
_BYTES = 2 << 20
_SESSIONS = 2
"""Neo4j gives a transaction one thread. More sessions would mostly wait for each other's locks."""


def for_each_row(server: Server, statement: str, rows: pa.Table, purpose: str) -> Iterator[list[list]]:
    """Run `statement` with `row` as the list of each row's values, and give each batch's answer."""
    running: deque[Future[list[list]]] = deque()
    with ThreadPoolExecutor(_SESSIONS) as sessions, progress(purpose, "rows", len(rows)) as bar:
        for batch in _batches(rows):
            values = list(zip(*(column.to_pylist() for column in batch.columns), strict=True))
            # Waiting for the oldest means that a batch which lost a deadlock is tried again alone.
            if len(running) == _SESSIONS:
                yield running.popleft().result()
            running.append(sessions.submit(server.commit, f"UNWIND $rows AS row {statement}", rows=values))
            bar.update(len(batch))
        while running:
            yield running.popleft().result()


def _batches(table: pa.Table) -> Iterator[pa.Table]:
    if len(table) > _ROWS or table.nbytes > _BYTES and len(table) > 1:
        yield from _batches(table.slice(0, len(table) // 2))
        yield from _batches(table.slice(len(table) // 2))
    elif len(table):
        yield table
