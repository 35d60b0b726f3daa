"""Time each look-up, as a command and in Python."""

import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

from letterbook import explore
from letterbook.explore.reader import forget

ROUNDS = 3
_COUNT = "MATCH (m:Message) RETURN count(m) AS n"


def look_ups(archive: Path, who: str, topic: str) -> dict[str, tuple[list[str], Callable[[], object]]]:
    """By command: its arguments, and its Python twin."""
    other, task = explore.correspondents(archive, who, 1).id[0], explore.tasks(archive, limit=1).id[0]
    bare = ["status", "mailboxes", "people", "circles", "topics", "tasks", "network", "bypasses", "organisations"]
    arguments = {
        **{name: [] for name in [*bare, "attachments", "withheld", "events"]},
        **{name: [topic] for name in ["search", "experts", "decisions", "trace", "spread"]},
        "person": [who],
        "task": [task],
        "message": [task],
        "route": [who, other],
        "cypher": [_COUNT],
    }
    return {name: (given, partial(getattr(explore, name), archive, *given)) for name, given in arguments.items()} | {
        "messages": (["--person", who], partial(explore.find_messages, archive, person=who)),
        "requests": (["--to", who], partial(explore.requests, archive, to=who)),
    }


def measure(archive: Path, who: str, topic: str) -> dict[str, float]:
    """Median seconds from start to exit."""
    lines = {
        name: [name, *given, "--archive", str(archive)] for name, (given, _) in look_ups(archive, who, topic).items()
    }
    return {name: _median(partial(_run, *line)) for name, line in ({"--help": ["--help"]} | lines).items()}


def measure_calls(archive: Path, who: str, topic: str) -> dict[str, float]:
    """Median seconds, with nothing remembered."""
    return {twin.func.__name__: _median(twin) for _, twin in look_ups(archive, who, topic).values()}


def summary(seconds: dict[str, float]) -> str:
    """All of them go to standard error."""
    print({name: round(taken, 2) for name, taken in seconds.items()}, file=sys.stderr)
    worst = max(seconds, key=seconds.__getitem__)
    median = statistics.median(seconds.values())
    return f"median of {len(seconds)}: {median:.2f} s; slowest: `{worst}`, {seconds[worst]:.2f} s"


def _run(*arguments: str) -> None:
    subprocess.run([sys.executable, "-m", "letterbook", *arguments], check=True, capture_output=True)


def _median(work: Callable[[], object]) -> float:
    def once() -> float:
        forget()
        started = time.perf_counter()
        work()
        return time.perf_counter() - started

    return statistics.median(once() for _ in range(ROUNDS))
