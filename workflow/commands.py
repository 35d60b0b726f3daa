"""What changes an archive. Each step can be run again after a failure, and redoes no parsing or classifying."""

import logging
import os
from collections.abc import Iterable, Mapping, Sequence
from itertools import chain
from pathlib import Path

import pyarrow.dataset as ds

from ..archive.edition import Colophon
from ..archive.folder import Archive
from ..common.errors import LetterbookError
from ..common.text import short_hash
from ..ingest.assemble import assemble
from ..ingest.sources import find_items
from .jobs import DEFAULT_JOBS, JOBS, check_choices, plan, run
from .parsing import PARSED, code_version, store_and_parse
from .publishing import publish, writing

PathLike = str | os.PathLike[str]
log = logging.getLogger(__name__)


def ingest(sources: PathLike | Iterable[PathLike], archive: PathLike, neo4j: str | None = None) -> None:
    """Add mail, and publish a searchable graph of people, messages and header replies."""
    paths = _existing(sources)
    _update(Archive.create(archive), paths, neo4j, (), {})


def analyze(
    archive: PathLike, jobs: Sequence[str] = (), methods: Mapping[str, str] | None = None, neo4j: str | None = None
) -> None:
    """Run every default job, or the named ones and those that depend on them. `methods` maps a job to a method."""
    check_choices(jobs, methods or {})
    _update(Archive(archive), [], neo4j, jobs or DEFAULT_JOBS, methods or {}, again=True)


def build(
    sources: PathLike | Iterable[PathLike],
    archive: PathLike,
    methods: Mapping[str, str] | None = None,
    neo4j: str | None = None,
) -> None:
    """`ingest`, then `analyze`, with one graph written at the end."""
    check_choices((), methods or {})
    paths = _existing(sources)
    _update(Archive.create(archive), paths, neo4j, DEFAULT_JOBS, methods or {})


def _update(
    archive: Archive,
    sources: list[Path],
    neo4j: str | None,
    jobs: Sequence[str],
    methods: Mapping[str, str],
    again: bool = False,
) -> None:
    with writing(archive, neo4j):
        parsed = store_and_parse(archive, chain.from_iterable(find_items(path, archive.path) for path in sources))
        evidence = short_hash(code_version("ingest/**/*.py", "common/*.py"), *(path.name for path in parsed))
        colophon = Colophon(evidence, archive.neo4j)
        last = archive.edition()
        same_mail = last and last.colophon.evidence == colophon.evidence
        if last:
            colophon.methods = dict(last.colophon.methods)
            colophon.behind = list(last.colophon.behind if same_mail else colophon.methods)
        due = plan(colophon.up_to_date, jobs, methods, again)
        # Neo4j is compared even then, since it may have been emptied or left half written.
        if last and colophon == last.colophon and not due and not archive.neo4j:
            log.info("There is nothing new")
            return
        # Earlier findings stay in the graph until their jobs replace them.
        tables = last.tables() if last else {}
        if not same_mail:
            log.info("Merging copies, identifying people and recovering quoted messages")
            tables |= assemble(ds.dataset(parsed, schema=PARSED).to_table())
        for job in due if len(tables["messages"]) else ():
            colophon.methods[job] = methods.get(job) or colophon.methods.get(job) or JOBS[job].methods[0]
            tables |= run(job, colophon.methods[job], tables, archive)
        colophon.behind = [job for job in colophon.behind if job not in due]
        publish(archive, tables, colophon)


def _existing(sources: PathLike | Iterable[PathLike]) -> list[Path]:
    paths = [Path(source).expanduser() for source in ([sources] if isinstance(sources, str | os.PathLike) else sources)]
    for path in paths:
        if not (path.is_file() or path.is_dir()):
            raise LetterbookError(f"There is no file or folder at {path}; check the path.")
    return paths
