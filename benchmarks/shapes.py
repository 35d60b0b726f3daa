"""Mail in the shapes that make careless code quadratic."""

import shutil
import sys
from collections.abc import Iterator
from itertools import product
from pathlib import Path

import commands
from timing import letterbook

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from mail import mbox, message  # noqa: E402

_SYLLABLES = ["ba", "cor", "del", "fen", "gar", "hol", "jun", "kel", "lor", "mar", "nes", "pol", "quin", "ros", "tal"]
_PEOPLE = [f"Ada {name.title()} <ada.{name}@mill.example>" for name in map("".join, product(_SYLLABLES, repeat=3))]


def _words(number: int) -> str:
    return f"Could you please check the weir at gauge {number % 1000}? I approve the repair, and will call on Friday."


def long_thread() -> Iterator[bytes]:
    for n in range(5001):
        body = f"{_words(n)}\n\nOn Monday, Ada wrote:\n> {_words(n - 1)}"
        ends = {"sender": _PEOPLE[n % 20], "to": _PEOPLE[(n - 1) % 20], "id": f"m{n}", "reply_to": f"m{n - 1}"}
        yield message(body, subject="Re: Weir" if n else "Weir", hours=n / 7, **ends)


def many_recipients() -> Iterator[bytes]:
    for n in range(100):
        yield message(_words(n), sender=_PEOPLE[n % 20], to=",\n ".join(_PEOPLE[:3000]), subject="Re: Weir", hours=n)


def one_subject() -> Iterator[bytes]:
    for n in range(50_000):
        yield message(_words(n), sender=_PEOPLE[n % 97], to=_PEOPLE[n % 89], subject="Re: Weir", hours=n / 7)


def long_body() -> Iterator[bytes]:
    yield message("\n".join(map(_words, range(210_000))), sender=_PEOPLE[0], to=_PEOPLE[1])
    yield message(_words(0), sender=_PEOPLE[1], to=_PEOPLE[0], subject="Re: Weir", hours=1)


SHAPES = {
    "a thread of 5,000 replies": long_thread,
    "100 messages to 3,000 recipients": many_recipients,
    "50,000 messages with one subject": one_subject,
    "a 20 MB body": long_body,
}


def measure(_tree: Path, work: Path) -> Iterator[tuple[str, str]]:
    for name, messages in SHAPES.items():
        box, archive = work / "shape.mbox", work / messages.__name__
        shutil.rmtree(archive, ignore_errors=True)
        box.write_bytes(mbox(*messages()))
        build = letterbook("build", box, "--archive", archive)
        seconds = commands.measure_calls(archive, "ada.bababa@mill.example", "weir")
        yield name, f"`build` {build}; {commands.summary(seconds)}"
