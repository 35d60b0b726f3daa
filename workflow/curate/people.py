"""Corrections to people."""

from pathlib import Path

from ... import explore
from ...common.days import parse_day, shows_day_first
from ...common.errors import LetterbookError
from ...explore.anchors import person_anchor
from ..commands import PathLike
from ..recording import filled, record
from .sheets import read_sheet


def merge(archive: PathLike, who: str, other: str) -> int:
    """Make two people one."""
    (name, anchor), (other_name, other_anchor) = _two_people(archive, who, other)
    summary = f"Merged {name} ({anchor}) and {other_name} ({other_anchor})"
    return record(archive, "merge", summary, [{"person": anchor, "other": other_anchor}])


def split(archive: PathLike, address: str) -> int:
    """Make one of a person's addresses a person of its own."""
    name, anchor = person_anchor(archive, address)
    theirs = list(explore.addresses(archive, address).address)
    if len(theirs) < 2:
        raise LetterbookError(f"{name} has only one address, so there is nothing to split off.")
    if anchor != address.strip().lower():
        raise LetterbookError(f"A split takes one address from {name}; give one of {', '.join(theirs)}.")
    return record(archive, "split", f"Split {anchor} from {name}", [{"person": anchor}])


def rename(archive: PathLike, who: str, name: str) -> int:
    """Give a person another name."""
    (former, anchor), name = person_anchor(archive, who), filled(name, "name")
    return record(archive, "rename", f"Renamed {former} to {name}", [{"person": anchor, "name": name}])


def set_title(archive: PathLike, who: str, title: str, since: str | None = None, until: str | None = None) -> int:
    """Enter a title that a person held."""
    (name, anchor), title, period = person_anchor(archive, who), filled(title, "title"), _period(since, until)
    return record(
        archive, "title", f"{name} was {title}{_in_words(period)}", [{"person": anchor, "title": title, **period}]
    )


def set_manager(
    archive: PathLike, who: str, manager: str | None = None, since: str | None = None, until: str | None = None
) -> int:
    """Enter whom a person reported to; with no manager, remove the lines that were inferred."""
    both = _two_people(archive, who, manager) if manager else (person_anchor(archive, who), ("nobody known", None))
    (name, anchor), (other_name, other), period = *both, _period(since, until)
    summary = f"{name} reported to {other_name}{_in_words(period)}"
    return record(archive, "manager", summary, [{"person": anchor, "other": other, **period}])


def import_posts(archive: PathLike, file: PathLike, day_first: bool | None = None) -> list[int]:
    """Enter the titles and reporting lines in a CSV file: all of them, or none if a row is wrong."""
    rows = read_sheet(Path(file))
    orders = {shows_day_first(row[column]) for row in rows.values() for column in ("since", "until")} - {None}
    day_first = orders.pop() if day_first is None and len(orders) == 1 else day_first
    facts: dict[str, list[dict]] = {"title": [], "manager": []}
    for line, row in rows.items():
        try:
            who = filled(row["address"] or row["person"], "person")
            common = {"person": person_anchor(archive, who)[1], **_period(row["since"], row["until"], day_first)}
            if row["title"]:
                facts["title"].append({**common, "title": row["title"]})
            if row["manager"].strip("-"):
                facts["manager"].append({**common, "other": _two_people(archive, who, row["manager"])[1][1]})
        except LetterbookError as error:
            raise LetterbookError(f"{file}, line {line}: {error}") from None
    if not any(facts.values()):
        raise LetterbookError(f"{file} has no title or manager under its headings; add a row for each.")
    name = Path(file).name
    return [
        record(archive, kind, f"Imported {kind}s from {name}: {len(each)}", each)
        for kind, each in facts.items()
        if each
    ]


def _two_people(archive: PathLike, who: str, other: str) -> tuple[tuple[str, str], tuple[str, str]]:
    if explore.find_person(archive, who) == explore.find_person(archive, other):
        raise LetterbookError(f"{who} and {other} are one person; name two.")
    return person_anchor(archive, who), person_anchor(archive, other)


def _period(since: str | None, until: str | None, day_first: bool | None = None) -> dict[str, str | None]:
    first, last = parse_day(since, day_first=day_first), parse_day(until, last=True, day_first=day_first)
    if first and last and last < first:
        raise LetterbookError(f"The period ends ({last}) before it starts ({first}); check both dates.")
    return {"since": first and first.isoformat(), "until": last and last.isoformat()}


def _in_words(period: dict[str, str | None]) -> str:
    return "".join(f" {word} {period[end]}" for word, end in (("from", "since"), ("until", "until")) if period[end])
