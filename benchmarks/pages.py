"""Time the dashboard's pages in Chromium, and the queries behind them, for the busiest person and the largest task.

python benchmarks/pages.py ARCHIVE [--words WORDS] [--only queries|pages]
"""

import argparse
import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from types import SimpleNamespace
from urllib.parse import urlencode

import numpy as np
import pandas as pd

from letterbook import explore
from letterbook.explore.formats import as_table

sys.path.append(str(Path(__file__).parent.parent / "tests"))


def hardest(archive: Path, words: str | None) -> SimpleNamespace:
    everyone = explore.people(archive, limit=None)
    person = everyone.id[everyone.kind == "person"].iloc[0]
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


def measure(work: dict[str, Callable[[], object]], rounds: int) -> pd.DataFrame:
    """In milliseconds. The first round fills the caches, and is given apart."""
    times: dict[str, list[tuple[float, float]]] = {name: [] for name in work}
    for _ in range(rounds + 1):
        for name, run in work.items():
            started = time.perf_counter(), time.process_time()
            run()
            times[name].append((time.perf_counter() - started[0], time.process_time() - started[1]))
    rows = []
    for name, taken in times.items():
        wall, cpu = np.array(taken).T * 1000
        rows.append((name, *map(round, [wall[0], *np.percentile(wall[1:], [50, 95]), np.percentile(cpu[1:], 95)])))
    return pd.DataFrame(rows, columns=["name", "first", "median", "p95", "own CPU p95"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("archive", type=Path)
    parser.add_argument("--words", help="What to search for and trace; the largest topic's first term if not given.")
    parser.add_argument("--only", choices=["queries", "pages"])
    parser.add_argument("--rounds", type=int, help="20 for queries and 3 for pages if not given.")
    arguments = parser.parse_args()
    it = hardest(arguments.archive, arguments.words)
    print(it)
    if arguments.only != "pages":
        print(as_table(measure(queries(arguments.archive, it), arguments.rounds or 20)))
    if arguments.only != "queries":
        from browser import Visitor, chromium, dashboard

        with dashboard(arguments.archive) as address, chromium() as browser:
            visitor = Visitor(browser, address)
            visitor.load("cypher")

            def visit(path: str) -> None:
                visitor.go(path)
                assert not visitor.page.locator(".fault").count(), path

            visits = {name: partial(visit, path) for name, path in pages(it).items()}
            print(as_table(measure(visits, arguments.rounds or 3).drop(columns="own CPU p95")))


if __name__ == "__main__":
    main()
