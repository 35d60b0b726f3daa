"""The analytics jobs, and running them in order."""

import inspect
import logging
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass

import pandas as pd

from ..analytics import tasks
from ..analytics.corrections import CORRECTORS
from ..analytics.iteration.job import iterate
from ..analytics.links.infer import METHODS as LINK_METHODS
from ..analytics.links.infer import find_links
from ..analytics.people import entities, expertise, relationships, roles, topics
from ..archive.folder import Archive
from ..common.errors import LetterbookError
from .labelling import label_acts

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Job:
    run: Callable[..., dict[str, pd.DataFrame]]
    """Is given the tables that its parameters name, and `method` if it asks; returns the tables that it owns."""
    after: tuple[str, ...] = ()
    methods: tuple[str, ...] = ("default",)
    """The first is the default."""
    any_model: bool = False
    """Whether a method may also name a model of the user's."""
    by_default: bool = True
    corrections: tuple[str, ...] = ()
    """The kinds of entry in the curation log that are laid over its results."""
    replaces: tuple[str, ...] = ()
    """Jobs whose results it replaces, until one of them runs again."""


JOBS = {
    "acts": Job(label_acts, methods=("default", "khoussainov", "leuski"), any_model=True, corrections=("act",)),
    "links": Job(find_links, methods=LINK_METHODS, corrections=("link",)),
    "iteration": Job(
        iterate, ("acts", "links"), by_default=False, corrections=("act", "link"), replaces=("acts", "links")
    ),
    "tasks": Job(tasks.find_tasks, after=("acts", "links"), methods=tasks.METHODS, corrections=("task",)),
    "requests": Job(tasks.find_requests, after=("tasks",)),
    "roles": Job(roles.find_roles, after=("acts",), methods=("default", "leuski")),
    "relationships": Job(
        relationships.find_relationships,
        after=("links", "roles"),
        methods=("default", "leuski"),
        corrections=("manager",),
    ),
    "topics": Job(topics.find_topics, after=("roles",), methods=("default", "leuski")),
    "expertise": Job(expertise.find_expertise, after=("requests", "topics"), methods=("default", "leuski")),
    "entities": Job(entities.find_entities, ("acts",), (entities.DEFAULT_PIPELINE,), any_model=True, by_default=False),
}
"""In the order in which they run."""
DEFAULT_JOBS = tuple(name for name, job in JOBS.items() if job.by_default)


def check_choices(jobs: Sequence[str], methods: Mapping[str, str]) -> None:
    for name in (*jobs, *methods):
        if name not in JOBS:
            raise LetterbookError(f"There is no job called {name}; the jobs are {', '.join(JOBS)}.")
    for name, method in methods.items():
        if method not in JOBS[name].methods and not JOBS[name].any_model:
            raise LetterbookError(f"The {name} job has no method {method}; it has {', '.join(JOBS[name].methods)}.")


def plan(done: Mapping[str, str], jobs: Sequence[str], methods: Mapping[str, str], again: bool) -> list[str]:
    """The jobs asked for, those that they need and that have not run, and those that rest on any of these."""
    due = {name for name in jobs if again or name not in done}
    due |= {name for name, method in methods.items() if done.get(name) != method}
    while not (more := {other for name in due for other in _entailed(name, done)}) <= due:
        due |= more
    return [name for name in JOBS if name in due]


def _entailed(name: str, done: Mapping[str, str]) -> Iterator[str]:
    yield from (earlier for earlier in JOBS[name].after if earlier not in done)
    for later, job in JOBS.items():
        if job.replaces:
            yield from job.replaces if later in done and name in job.replaces else ()
        elif {name, *JOBS[name].replaces}.intersection(job.after) and (job.by_default or later in done):
            yield later


def run(
    name: str, method: str, tables: Mapping[str, pd.DataFrame], archive: Archive | None = None
) -> dict[str, pd.DataFrame]:
    started = time.perf_counter()
    made = _call(JOBS[name].run, {**tables, "method": method, "archive": archive})
    for kind in JOBS[name].corrections:
        if len(tables.get(f"entered_{kind}s", ())):
            made |= _call(CORRECTORS[kind], {**tables, **made})
    log.info("Ran %s (%s) in %.1f s", name, method, time.perf_counter() - started)
    return made


def _call(function: Callable[..., dict[str, pd.DataFrame]], available: Mapping) -> dict[str, pd.DataFrame]:
    return function(**{name: available[name] for name in inspect.signature(function).parameters})
