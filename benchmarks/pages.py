"""Time the dashboard's pages in Chromium, and the queries behind them, once they are warm.

python benchmarks/pages.py ARCHIVE [WHO [TOPIC]]

The task is the largest. WHO is by default the busiest person, and TOPIC the largest topic's first term.
"""

import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from timeit import timeit
from types import SimpleNamespace
from urllib.parse import urlencode

import numpy as np

from letterbook import explore

sys.path.append(str(Path(__file__).parent.parent / "tests"))

QUERY_ROUNDS, PAGE_ROUNDS = 20, 3


def hardest(archive: Path, who: str | None, words: str | None) -> SimpleNamespace:
    everyone = explore.people(archive, limit=None)
    person = explore.find_person(archive, who) if who else everyone.id[everyone.kind == "person"].iloc[0]
    task, topic = explore.tasks(archive, limit=1).iloc[0], explore.topics(archive, limit=1).iloc[0]
    months = explore.span(explore.months(archive))
    return SimpleNamespace(
        person=person,
        other=explore.correspondents(archive, person, 1).id[0],
        task=task.id,
        topic=topic.id,
        words=words or topic.terms[0],
        middle=months[len(months) // 2],
    )


def queries(archive: Path, it: SimpleNamespace) -> dict[str, Callable[[], object]]:
    def ask(name: str, *values: object, **named: object) -> tuple[str, Callable[[], object]]:
        return " ".join([name, *(key for key in named if key != "limit")]), partial(
            getattr(explore, name), archive, *values, **named
        )

    of_person = ["person", "addresses", "roles", "titles", "profile", "relationships", "proxies", "person_topics"]
    return dict(
        [
            *map(ask, ["status", "mailboxes", "coverage", "months", "facets", "topics", "request_statuses"]),
            *(ask(name, it.person) for name in [*of_person, "correspondents"]),
            *(ask(name, it.task) for name in ["task", "task_messages", "task_people", "message"]),
            *(ask(name, it.words) for name in ["decisions", "trace", "spread", "experts"]),
            *(ask(name, limit=101) for name in ["people", "tasks", "requests", "organisations", "bypasses"]),
            *(ask(name, person=it.person) for name in ["find_messages", "facets", "tasks", "network", "organisations"]),
            *(ask(name, search=it.words) for name in ["find_messages", "facets", "tasks"]),
            ask("relationships", who=None),
            ask("exchange", it.person, it.other),
            ask("experts", topic=it.topic),
            ask("topic_messages", topic=it.topic),
            ask("requests", to=it.person),
            ask("requests", task=it.task, limit=None),
            ask("request_statuses", to=it.person),
            ask("network", people=40, limit=None),
            ask("network_change", (None, it.middle), (it.middle, None), people=40, limit=None),
        ]
    )


def pages(it: SimpleNamespace) -> dict[str, str]:
    def at(page: str, view: str = "", **parameters: str) -> tuple[str, str]:
        address = f"{page}?{urlencode(parameters | ({'view': view} if view else {}))}"
        return " ".join([page or "overview", *parameters, view]), address

    return dict(
        [
            *map(at, ["", "search", "people", "organisations", "topics", "tasks", "requests", "access", "cypher"]),
            *(
                at("network", view)
                for view in ["graph", "compare two periods", "organisation chart", "past the manager"]
            ),
            *(
                at("person", view, id=it.person)
                for view in ["", "speech acts", "correspondents", "topics", "requests and tasks"]
            ),
            *(at("task", view, id=it.task) for view in ["", "people", "requests"]),
            *(at("decisions", view, topic=it.words) for view in ["", "how word spread"]),
            at("search", search=it.words),
            at("search", person=it.person),
            at("relationship", id=it.person, other=it.other),
            at("topics", topic=it.topic),
            at("message", id=it.task),
            at("cypher", query="MATCH (m:Message) RETURN m.subject"),
        ]
    )


def measure(archive: Path, who: str | None = None, topic: str | None = None) -> dict[str, float]:
    """Median seconds from following a link until the page is drawn."""
    from browser import Visitor, chromium, dashboard

    paths = pages(hardest(archive, who, topic))
    with dashboard(archive) as address, chromium() as browser:
        visitor = Visitor(browser, address)
        visitor.load("cypher")

        def visit(path: str) -> None:
            visitor.go(path)
            assert not visitor.page.locator(".fault").count(), path

        return _warm({f"page {name}": partial(visit, path) for name, path in paths.items()}, PAGE_ROUNDS, 50)


def measure_queries(archive: Path, who: str | None = None, topic: str | None = None) -> dict[str, float]:
    """Seconds at the 95th percentile."""
    work = queries(archive, hardest(archive, who, topic))
    return _warm({f"query {name}": ask for name, ask in work.items()}, QUERY_ROUNDS, 95)


def _warm(work: dict[str, Callable[[], object]], rounds: int, percentile: int) -> dict[str, float]:
    """A first round fills the caches, and is not counted."""
    seconds = np.array([[timeit(run, "gc.enable()", number=1) for run in work.values()] for _ in range(rounds + 1)])
    return {
        name.strip(): float(np.percentile(taken, percentile)) for name, taken in zip(work, seconds[1:].T, strict=True)
    }


if __name__ == "__main__":
    archive, *chosen = sys.argv[1:]
    for name, seconds in (measure_queries(Path(archive), *chosen) | measure(Path(archive), *chosen)).items():
        print(f"{seconds:6.3f} s  {name}")
