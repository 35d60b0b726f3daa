"""Which addresses are one person's, and why. A wrong merge costs more than a missed one."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import combinations
from typing import Any

import pandas as pd

from ...common.frames import among, tuples, values
from .names import Name, compatible, is_common, is_personal, split_name

_MOST_NAMESAKES = 60


def merge_addresses(
    addresses: pd.DataFrame, mentions: pd.DataFrame, contacts: pd.DataFrame, answers: pd.DataFrame
) -> pd.DataFrame:
    """For each address, its group's first address (`handle`) and the `reason` that it is in that group.

    `contacts` has a row (`address`, `other`) for each two addresses of which one wrote to the other, and `answers`
    one for each address that replied to mail which was sent not to it but to the other.
    """
    names = dict(zip(addresses.index.tolist(), map(split_name, values(addresses.name)), strict=True))
    groups = {address: [address] for address in names}
    reasons: dict[str, str] = {}
    people = addresses[addresses.kind == "person"]
    for one, other, reason in (
        *_robots(addresses),
        *_by_account(people, mentions),
        *_by_name(people, mentions, contacts, answers),
    ):
        ours, theirs = groups[one], groups[other]
        if ours is not theirs and not any(_conflict(names[a], names[b]) for a in ours for b in theirs):
            reasons.setdefault(one, f"{other}: {reason}")
            reasons.setdefault(other, f"{one}: {reason}")
            ours.extend(theirs)
            groups.update(dict.fromkeys(theirs, ours))
    return pd.DataFrame(
        {"handle": [min(groups[address]) for address in names], "reason": list(map(reasons.get, names))},
        index=addresses.index,
        dtype="str",
    )


def _conflict(one: Name, other: Name) -> bool:
    return one.surname == other.surname != "" and not compatible(one._replace(given=""), other._replace(given=""))


def _robots(addresses: pd.DataFrame) -> Iterator[tuple[str, str, str]]:
    robots = addresses[(addresses.kind == "automatic") & addresses.named & (addresses.organisation != "")]
    firsts = robots.index.to_series().groupby([robots.name, robots.organisation]).transform("first")
    return ((first, other, "the same automatic sender in one organisation") for other, first in firsts.items())


def _by_account(people: pd.DataFrame, mentions: pd.DataFrame) -> Iterator[tuple[str, str, str]]:
    """An Exchange login names one person within an organisation, and is also an address of theirs."""
    seen = mentions.loc[(mentions.account != "") & among(mentions.address, people.index), ["address", "account"]]
    uses = seen.value_counts().sort_index().reset_index()
    uses = uses[uses["count"] > uses.groupby("address")["count"].transform("sum") / 2]
    holders = defaultdict(list)
    for address, account in tuples(uses[["address", "account"]]):
        holders[f"{account}@{address.partition('@')[2]}"].append(address)
    names = dict(tuples(people.name.reset_index()))
    for login, (first, *others) in holders.items():
        for other in [*others, *([login] if login in names else [])]:
            surnames = {split_name(names[first]).surname, split_name(names[other]).surname}
            if len(surnames - {""}) < 2:
                yield first, other, f"the same Exchange account, {login.partition('@')[0]}"


def _by_name(
    people: pd.DataFrame, mentions: pd.DataFrame, contacts: pd.DataFrame, answers: pd.DataFrame
) -> Iterator[tuple[str, str, str]]:
    by_surname = defaultdict(list)
    for row in tuples(people.assign(parts=list(map(split_name, values(people.name)))).reset_index()):
        if row.parts.surname and not any(map(str.isdigit, row.name)):
            by_surname[row.parts.surname, row.parts.given[0] if is_common(row.parts) else ""].append(row)
    pairs = []
    for rows in by_surname.values():
        namesakes = [
            pair for pair in combinations(rows[:_MOST_NAMESAKES], 2) if compatible(pair[0].parts, pair[1].parts)
        ]
        # Where a name is seen with two middle initials, there are two people who bear it.
        doubled = {a.parts.given for a, b in combinations(rows[:_MOST_NAMESAKES], 2)
                   if a.parts.given == b.parts.given and _conflict(a.parts, b.parts)}  # fmt: skip
        pairs += [(a, b, a.parts.given in doubled or b.parts.given in doubled) for a, b in namesakes]
    involved = pd.Index({row.address for a, b, _ in pairs for row in (a, b)}, dtype="str")
    circles = _sets(contacts, among(contacts.address, involved), "other")
    messages = _sets(mentions, (mentions.level < 0) & among(mentions.address, involved), "message")
    answered_for = _sets(answers, among(answers.address, involved), "other")
    for one, other, doubled in pairs:
        if one.address in answered_for[other.address] or other.address in answered_for[one.address]:
            yield one.address, other.address, "the same name, and one answered mail that was sent to the other"
        together = not messages[one.address].isdisjoint(messages[other.address])
        if reason := _reason(one, other, circles[one.address], circles[other.address], together, doubled):
            yield one.address, other.address, reason


def _reason(one: Any, other: Any, ours: set, theirs: set, together: bool, doubled: bool) -> str | None:
    shared, fewest = len(ours & theirs), min(len(ours), len(theirs))
    colleagues = one.organisation == other.organisation != ""
    local, other_local = one.address.partition("@")[0], other.address.partition("@")[0]
    if colleagues and local != other_local and local.rstrip("0123456789") == other_local.rstrip("0123456789"):
        return None  # A number is how an organisation tells namesakes apart.
    if not (one.named and other.named or is_personal(one.parts)):
        return None  # Addresses such as press.office@ only look like names.
    if colleagues and (local == other_local or one.parts.middle == other.parts.middle != ""):
        return "the same full name in one organisation"
    in_common = f"{shared} correspondent{'s' * (shared > 1)} in common"
    if not is_common(one.parts) and not doubled:
        if colleagues:
            return "the same uncommon name in one organisation"
        if shared:
            return f"the same uncommon name, and {in_common}"
        if local == other_local or one.address in theirs:
            return "the same uncommon name, and " + ("mail between them" if one.address in theirs else "mailbox name")
    elif not together and not doubled and shared >= max(3 if colleagues else 6, fewest / 2):
        return f"the same name, and {in_common}"
    return None


def _sets(rows: pd.DataFrame, wanted: pd.Series, column: str) -> dict[str, set]:
    sets = defaultdict(set)
    for address, value in tuples(rows.loc[wanted, ["address", column]]):
        sets[address].add(value)
    return sets
