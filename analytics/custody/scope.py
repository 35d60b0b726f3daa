"""Which messages the restrictions close."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import pandas as pd

from ...common.frames import among
from ...common.overlap import overlap
from ...common.parallel import parallel_map
from ...ingest.identity.names import compatible, split_name
from ...ingest.parse.parties import parse_party
from ...ingest.zones import split_zones
from ..anchors import anchored_messages, anchored_people

Fact = dict[str, Any]
Tables = Mapping[str, pd.DataFrame]
TABLES = (
    "messages", "bodies", "copies", "people", "addresses", "recipients", "agents", "quotations", "excerpts", "links",
    "attachments",
)  # fmt: skip
_SAME_WORDS = 0.6
_BATCH = 1000


@dataclass(frozen=True)
class Scope:
    closed: set[str]
    people: set[str]


def find_scope(facts: Sequence[Fact], tables: Tables, search: Callable[[str], pd.Series]) -> Scope:
    """A fact names a `message`, a `person` or a `query`, for which `search` gives the ids."""
    people = _people([fact for fact in facts if "person" in fact], tables)
    closed = _named([fact for fact in facts if "message" in fact], tables) | _mail_of(people, tables)
    closed.update(*(search(fact["query"]) for fact in facts if "query" in fact))
    return Scope(_with_enclosed(closed, tables), people)


def stray_quotes(people: set[str], tables: Tables) -> pd.DataFrame:
    """The `text` of each quote of these people, however short or deep, and the `message` that shows it."""
    excerpts, bodies = tables["excerpts"], tables["bodies"]
    addresses = set(tables["addresses"].address[tables["addresses"].person.isin(people)])
    names = list(tables["people"].name[tables["people"].id.isin(people)])
    signs = {*addresses, *(split_name(name).surname for name in names)} - {""}
    likely = pd.Series(False, bodies.index)
    for sign in signs:
        likely |= bodies.body.str.contains(sign.partition("@")[0], case=False, regex=False)
    bodies = bodies[likely]
    batches = ((bodies[start : start + _BATCH], addresses, names) for start in range(0, len(bodies), _BATCH))
    deeper = [row for rows in parallel_map(_quotes_by, batches) for row in rows]
    found = [excerpts.loc[excerpts.sender.isin(people), ["message", "text"]]]
    return pd.concat([*found, pd.DataFrame(deeper, columns=["message", "text"], dtype="str")]).drop_duplicates()


def _quotes_by(batch: tuple[pd.DataFrame, set[str], list[str]]) -> list[tuple[str, str]]:
    bodies, addresses, names = batch

    def theirs(author: str) -> bool:
        party = parse_party(author)
        if party.address:
            return party.address in addresses
        return any(compatible(split_name(name), split_name(party.name)) for name in names)

    return [
        (row.id, quote.text)
        for row in bodies.itertuples()
        for quote in split_zones(row.body).quoted
        if theirs(quote.author)
    ]


def _people(facts: Sequence[Fact], tables: Tables) -> set[str]:
    """New mail can retire the id of someone with no address, who is then known again by name."""
    people, found = tables["people"], set()
    for fact in facts:
        ids = anchored_people(pd.Series([fact["person"], *fact["addresses"]], dtype="str"), tables).dropna()
        namesakes = (
            row.id
            for row in people.itertuples()
            if row.name == fact["name"] or compatible(split_name(row.name), split_name(fact["name"]))
        )
        found.update(ids if len(ids) else namesakes)
    return found


def _named(facts: Sequence[Fact], tables: Tables) -> set[str]:
    """New mail can retire the id of a recovered message, which is then known again by its words or its heading."""
    ids = anchored_messages(pd.Series([fact["message"] for fact in facts], dtype="str"), tables)
    retired = [fact for fact, id in zip(facts, ids, strict=True) if pd.isna(id) and "text" in fact]
    return {*ids.dropna(), *(_successors(retired, tables["messages"]) if retired else ())}


def _successors(facts: Sequence[Fact], messages: pd.DataFrame) -> Iterator[str]:
    pairs = overlap(pd.Series([fact["text"] for fact in facts]), messages.text)
    yield from messages.id.iloc[pairs.text[pairs.of_excerpt >= _SAME_WORDS]]
    for fact in facts:
        yield from messages.id[(messages.subject == fact["subject"]) & (messages.text == fact["text"])]


def _mail_of(people: set[str], tables: Tables) -> set[str]:
    messages, copies, recipients, agents = (tables[name] for name in ("messages", "copies", "recipients", "agents"))
    return {
        *messages.id[messages.sender.isin(people)],
        *copies.message[copies.sender.isin(people)],
        *agents.message[agents.person.isin(people)],
        *recipients.message[recipients.person.isin(people) & ~recipients.implied],
    }


def _with_enclosed(closed: set[str], tables: Tables) -> set[str]:
    """A message that survives only inside closed ones is part of them."""
    shown = tables["quotations"]
    shown = shown[among(shown.quoted, tables["messages"].id[tables["messages"].recovered])]
    holder = shown.holder.fillna(shown.message)
    while True:
        ids = pd.Series(list(closed), dtype="str")
        hidden = (among(holder, ids) | among(shown.message, ids)).groupby(shown.quoted).all()
        if closed.issuperset(hidden.index[hidden]):
            return closed
        closed = closed.union(hidden.index[hidden])
