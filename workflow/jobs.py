"""The analytics jobs, and running them in order."""

import inspect
import logging
import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

import pandas as pd

from ..analytics import tasks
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


JOBS = {
    "acts": Job(label_acts, methods=("default", "khoussainov", "leuski"), any_model=True),
    "links": Job(find_links, methods=LINK_METHODS),
    "tasks": Job(tasks.find_tasks, after=("acts", "links"), methods=tasks.METHODS),
    "requests": Job(tasks.find_requests, after=("tasks",)),
    "roles": Job(roles.find_roles, after=("acts",), methods=("default", "leuski")),
    "relationships": Job(relationships.find_relationships, after=("links", "roles"), methods=("default", "leuski")),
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
    while True:
        needed = {earlier for name in due for earlier in JOBS[name].after if earlier not in done}
        following = {
            name for name, job in JOBS.items() if due.intersection(job.after) and (job.by_default or name in done)
        }
        if needed | following <= due:
            return [name for name in JOBS if name in due]
        due |= needed | following


def run(
    name: str, method: str, tables: Mapping[str, pd.DataFrame], archive: Archive | None = None
) -> dict[str, pd.DataFrame]:
    started = time.perf_counter()
    available = {**tables, "method": method, "archive": archive}
    # The tables of a job that did not run are absent, and the parameters for them have defaults.
    wanted = inspect.signature(JOBS[name].run).parameters
    made = JOBS[name].run(**{parameter: available[parameter] for parameter in wanted if parameter in available})
    log.info("Ran %s (%s) in %.1f s", name, method, time.perf_counter() - started)
    return made
