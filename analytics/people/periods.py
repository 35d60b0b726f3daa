"""Roles over time: runs of half-years in which a person's mail reads alike, each with its evidence."""

from collections.abc import Callable, Mapping
from typing import Any

import pandas as pd

from ...common.text import short_hash
from . import profiles
from .mail import evidence, half_years

_KEYS = ["person", "run"]


def by_period(entries: pd.DataFrame, read: Callable[[pd.DataFrame], pd.Series]) -> pd.DataFrame:
    """The entries, each with the role `name` that `read` finds in the counts of its person and half-year."""
    dated = entries[entries.sent_at.notna() | entries.sent_at.isna().groupby(entries.person).transform("all")]
    dated = dated.assign(period=half_years(dated.sent_at))
    periods = read(profiles.count(dated, ["person", "period"])).rename("name").reset_index()
    periods["run"] = (periods.name != periods.groupby("person").name.shift()).cumsum()
    return dated.merge(periods)


def describe(entries: pd.DataFrame, patterns: Mapping[str, list[str]], sphere: str) -> pd.DataFrame:
    """A role for each `person`, `run` and `name`. Its examples are the messages with most of the role's features."""
    telling = pd.Series(entries.sent / 2)
    for name, features in patterns.items():
        telling += entries[features].sum(axis="columns") * (entries.name == name)
    ordered = entries.assign(telling=-telling).sort_values(["telling", "sent_at", "message"])
    roles = evidence(ordered, [*_KEYS, "name"])
    counts = profiles.count(entries, _KEYS).reset_index(drop=True)
    ids = [short_hash(*parts, sphere) for parts in zip(roles.person, roles.name, roles.first_seen, strict=True)]
    reasons = [
        _reason(row, patterns.get(name, [])) for row, name in zip(counts.to_dict("records"), roles.name, strict=True)
    ]
    return roles.drop(columns="run").assign(
        id=pd.array(ids, dtype="str"), sphere=sphere, reason=pd.array(reasons, dtype="str")
    )


def _reason(counts: Mapping[Any, int], features: list[str]) -> str:
    clauses = []
    for direction, total in profiles.TOTALS.items():
        shown = [
            f"{counts[name]} {name.partition('_')[2]}"
            for name in features
            if name.startswith(direction) and counts[name]
        ]
        clauses.append(f"{total} {counts[total]}" + (f" ({', '.join(shown)})" if shown else ""))
    return "; ".join(clauses)
