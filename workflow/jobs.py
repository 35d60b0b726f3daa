"""The analytics jobs, and running them in order."""

import inspect
import logging
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pkgutil import resolve_name

import pandas as pd

from ..analytics.corrections import CORRECTORS
from ..archive.folder import Archive
from ..common.errors import LetterbookError

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Job:
    function: str
    """Named, not imported, so that a command which runs no job starts without scikit-learn.

    It is given the tables that its parameters name, and `method` if it asks; it returns the tables that it owns.
    Through `tables` it can read a large one only if need be. Its module may list `METHODS`, the default first.
    """
    after: tuple[str, ...] = ()
    any_model: bool = False
    """Whether a method may also name a model of the user's. Its module may tell two apart by `model_version`."""
    by_default: bool = True
    corrections: tuple[str, ...] = ()
    """The kinds of entry in the curation log that are laid over its results."""
    replaces: tuple[str, ...] = ()
    """Jobs whose results it replaces, until one of them runs again."""

    @property
    def methods(self) -> tuple[str, ...]:
        return getattr(inspect.getmodule(_imported(self.function)), "METHODS", ("default",))

    def version(self, method: str) -> str:
        return getattr(inspect.getmodule(_imported(self.function)), "model_version", str)(method)


JOBS = {
    "acts": Job("workflow.labelling:label_acts", any_model=True, corrections=("act",)),
    "links": Job("analytics.links.infer:find_links", corrections=("link",)),
    "iteration": Job(
        "analytics.iteration.job:iterate",
        after=("acts", "links"),
        by_default=False,
        corrections=("act", "link"),
        replaces=("acts", "links"),
    ),
    "tasks": Job("analytics.tasks.job:find_tasks", after=("acts", "links"), corrections=("task",)),
    "requests": Job("analytics.tasks.ledger:find_requests", after=("tasks",)),
    "roles": Job("analytics.people.roles:find_roles", after=("acts",)),
    "relationships": Job(
        "analytics.people.relationships:find_relationships", after=("links", "roles"), corrections=("manager",)
    ),
    "topics": Job("analytics.people.topics:find_topics", after=("roles",)),
    "expertise": Job("analytics.people.expertise:find_expertise", after=("requests", "topics")),
    "entities": Job("analytics.people.entities:find_entities", after=("acts",), any_model=True, by_default=False),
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
    made = _call(JOBS[name].function, {"method": method, "archive": archive, "tables": tables}, tables)
    for kind in JOBS[name].corrections:
        if len(tables.get(f"entered_{kind}s", ())):
            made |= _call(CORRECTORS[kind], made, tables)
    log.info("Ran %s (%s) in %.1f s", name, method, time.perf_counter() - started)
    return made


def _imported(function: str) -> Callable[..., dict[str, pd.DataFrame]]:
    return resolve_name(f"letterbook.{function}")


def _call(name: str, given: Mapping, tables: Mapping) -> dict[str, pd.DataFrame]:
    function = _imported(name)
    wanted = inspect.signature(function).parameters
    return function(**{each: given[each] if each in given else tables[each] for each in wanted})
