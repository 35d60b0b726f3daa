"""What changes an archive. Each step can be run again after a failure, and resumes where it stopped."""

import logging
import os
from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from itertools import chain
from pathlib import Path

import pandas as pd
import pyarrow.dataset as ds

from ..analytics import corrections
from ..archive.edition import Colophon
from ..archive.folder import Archive
from ..archive.parsed import PARSED
from ..common.cluster import on_cluster
from ..common.errors import LetterbookError
from ..common.text import short_hash
from ..common.version import findings_version
from ..ingest.assemble import assemble
from ..ingest.identity import entered as identity
from ..ingest.sources import find_items
from .jobs import DEFAULT_JOBS, JOBS, check_choices, plan, run
from .parsing import store_and_parse
from .publishing import publish, writing

PathLike = str | os.PathLike[str]
log = logging.getLogger(__name__)


def ingest(
    sources: PathLike | Iterable[PathLike], archive: PathLike, neo4j: str | None = None, cluster: str | None = None
) -> None:
    """Add mail, and publish a searchable graph of people, messages and header replies.

    `neo4j` is the URI of a server to keep the graph in, and `cluster` the address of a Dask scheduler.
    """
    paths = _existing(sources)
    with on_cluster(cluster):
        _update(Archive.create(archive), paths, neo4j, (), {})


def analyze(
    archive: PathLike,
    jobs: Sequence[str] = (),
    methods: Mapping[str, str] | None = None,
    neo4j: str | None = None,
    cluster: str | None = None,
) -> None:
    """Run every default job, or the named ones and those that depend on them. `methods` maps a job to a method."""
    check_choices(jobs, methods or {})
    with on_cluster(cluster):
        _update(Archive(archive), [], neo4j, jobs or DEFAULT_JOBS, methods or {}, again=True)


def build(
    sources: PathLike | Iterable[PathLike],
    archive: PathLike,
    methods: Mapping[str, str] | None = None,
    neo4j: str | None = None,
    cluster: str | None = None,
) -> None:
    """`ingest`, then `analyze`, with one graph written at the end."""
    check_choices((), methods or {})
    paths = _existing(sources)
    with on_cluster(cluster):
        _update(Archive.create(archive), paths, neo4j, DEFAULT_JOBS, methods or {})


def refresh(archive: PathLike) -> None:
    """Bring the curation log to the graph. If another command is writing, wait for it."""
    _update(Archive(archive), [], None, None, {})


def _update(
    archive: Archive,
    sources: list[Path],
    neo4j: str | None,
    jobs: Sequence[str] | None,
    methods: Mapping[str, str],
    again: bool = False,
) -> None:
    """`jobs` of None means those that have run before."""
    with writing(archive, neo4j, wait=jobs is None):
        parsed = _load(archive, sources)
        last, entries = archive.edition(), archive.curation.in_force(*identity.KINDS, *corrections.KINDS)
        decisions = [(entry.kind, fact) for entry in entries if entry.kind in identity.KINDS for fact in entry.facts]
        evidence = short_hash(findings_version(), decisions, *(path.name for path in parsed))
        before = last.colophon if last else Colophon("", None)
        colophon = before.revised(evidence, archive.neo4j, [entry.number for entry in entries])

        changed = set(before.entries) ^ set(colophon.entries)
        kinds = {entry.kind for entry in archive.curation.history() if entry.number in changed}
        colophon.fall_behind(name for name, job in JOBS.items() if kinds.intersection(job.corrections))
        due = plan(colophon.up_to_date, _kept(before) if jobs is None else jobs, methods, again)
        # Neo4j is compared even then, since it may have been emptied or left half written.
        if colophon == before and not due and not archive.neo4j:
            log.info("There is nothing new")
            return

        # Earlier findings stay in the graph until their jobs replace them.
        draft = archive.draft()
        if evidence != before.evidence:
            draft.step(partial(_assemble, parsed, decisions), evidence)
        draft.step(partial(corrections.entered_tables, entries, draft.tables), evidence, colophon.entries)
        chosen = {job: methods.get(job) or before.methods.get(job) or JOBS[job].methods[0] for job in due}
        for job, method in chosen.items() if draft.tables.size("messages") else ():
            draft.step(partial(run, job, method, draft.tables, archive), job, JOBS[job].version(method))
            colophon.ran(job, method, instead_of=[other for other in JOBS if job in JOBS[other].replaces])
        publish(archive, draft.tables, colophon)
        for job, method in chosen.items():
            archive.events.add("job", job=job, method=method)


def _load(archive: Archive, sources: list[Path]) -> list[Path]:
    parsed = store_and_parse(archive, chain.from_iterable(find_items(path, archive.path) for path in sources))
    if sources:
        archive.events.add(
            "load", sources=[str(path.resolve()) for path in sources], batches=[path.name for path in parsed]
        )
    return parsed


def _assemble(parsed: list[Path], decisions: list[identity.Decision]) -> dict[str, pd.DataFrame]:
    log.info("Merging copies, identifying people and recovering quoted messages")
    return assemble(ds.dataset(parsed, schema=PARSED), decisions)


def _kept(colophon: Colophon) -> list[str]:
    return [job for job in colophon.methods if not JOBS[job].replaces]


def _existing(sources: PathLike | Iterable[PathLike]) -> list[Path]:
    paths = [Path(source).expanduser() for source in ([sources] if isinstance(sources, str | os.PathLike) else sources)]
    for path in paths:
        if not (path.is_file() or path.is_dir()):
            raise LetterbookError(f"There is no file or folder at {path}; check the path.")
    return paths
