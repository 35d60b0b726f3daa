"""From every mention of a name or address to people."""

from collections.abc import Sequence

import pandas as pd

from ...common.frames import among
from ...common.text import short_hash
from .addresses import describe_addresses, kind_of
from .entered import Decision, apply_decisions
from .merges import merge_addresses
from .names import compatible, is_common, split_name, words

_MOST_CONTACTS = 10
"""A message to more people than this says little about whom its sender knows."""


def identify(
    mentions: pd.DataFrame, replies: pd.DataFrame, decisions: Sequence[Decision]
) -> tuple[pd.Series, pd.DataFrame, pd.DataFrame]:
    """The person of each mention, the people, and their addresses.

    A mention is a `name`, `address` and `account` in a `field` of a `message`: in its headers (`level` -1) or in
    those of a message that it quotes. `replies` has `message` and `parent`.
    """
    addresses = describe_addresses(mentions)
    authors = mentions[(mentions.field == "from") & (mentions.level < 0)].drop_duplicates("message")
    author_of = authors.set_index("message").address
    addresses = addresses.assign(**merge_addresses(addresses, mentions, *_contacts(mentions, author_of, replies)))
    addresses["uses"] = pd.concat([mentions.address, authors.address]).value_counts().reindex(addresses.index)

    handles = mentions.address.map(addresses.handle).astype("str")
    # Behind an address that many write under, only the name tells them apart.
    pooled = among(mentions.address, addresses.index[addresses.pooled]) & (mentions.name != "")
    handles[pooled] = mentions.name[pooled].str.lower() + " <" + mentions.address[pooled] + ">"
    bare = mentions[(mentions.address == "") & (mentions.name != "")].assign(writer=lambda m: m.message.map(author_of))
    handles[bare.index] = _resolve_names(bare, mentions.assign(handle=handles), addresses)
    names = apply_decisions(decisions, mentions, handles, addresses)

    people = _people(mentions.assign(handle=handles), addresses)
    people.loc[list(names), "name"] = list(names.values())
    addresses["person"] = addresses.handle.map(people.id)
    return (
        handles.map(people.id).astype("str"),
        people.reset_index(drop=True),
        addresses[["person", "reason"]].reset_index(),
    )


def _contacts(mentions: pd.DataFrame, author_of: pd.Series, replies: pd.DataFrame) -> tuple[pd.DataFrame, pd.DataFrame]:
    sent_to = mentions[(mentions.level < 0) & mentions.field.isin(["to", "cc"])]
    sent_to = sent_to[sent_to.groupby("message").message.transform("size") <= _MOST_CONTACTS]
    pairs = pd.concat(
        [
            pd.DataFrame({"address": sent_to.message.map(author_of), "other": sent_to.address}),
            pd.DataFrame({"address": replies.message.map(author_of), "other": replies.parent.map(author_of)}),
        ]
    ).drop_duplicates()
    pairs = pairs[(pairs.address != "") & (pairs.other != "")]
    answers = replies.merge(sent_to[["message", "address"]].set_axis(["parent", "other"], axis="columns"))
    answers["address"] = answers.message.map(author_of)
    answers = answers[~among(answers.message, answers.message[answers.address == answers.other])]
    return pd.concat([pairs, pairs.rename(columns={"address": "other", "other": "address"})]), answers


def _resolve_names(bare: pd.DataFrame, mentions: pd.DataFrame, addresses: pd.DataFrame) -> pd.Series:
    """A name with no address is the one bearer of it on that message, else in that organisation or the archive."""
    known = addresses[addresses.name != ""][["name", "handle", "organisation"]].drop_duplicates()
    names = pd.DataFrame({"name": bare.name.unique()}, dtype="str")
    names["common"] = [is_common(split_name(name)) for name in names.name]
    bearers = _with_key(names).merge(_with_key(known), on="key", suffixes=("", "_known"))
    fitting = [
        compatible(split_name(a), split_name(b)) or words(a) == words(b) != []
        for a, b in zip(bearers.name, bearers.name_known, strict=True)
    ]
    bearers = bearers[pd.Series(fitting, dtype=bool)]
    is_full = pd.Series([bool(split_name(name).surname) for name in bearers.name], bearers.index, dtype=bool)
    bare = bare.assign(organisation=bare.writer.map(addresses.organisation).fillna("").astype("str"))

    present = mentions.loc[among(mentions.handle, bearers.handle), ["message", "handle"]].drop_duplicates()
    on_message = bare[["message", "name"]].drop_duplicates().merge(bearers, on="name").merge(present)
    handles = (
        _only(bare, on_message, ["message", "name"])
        .fillna(_only(bare, bearers[is_full & (bearers.organisation != "")], ["organisation", "name"]))
        .fillna(_only(bare, bearers[is_full & ~bearers.common.astype(bool)], ["name"]))
    )
    unknown = bare[handles.isna()]
    handles[unknown.index] = [
        _scoped(*mention) for mention in zip(unknown.name, unknown.writer, unknown.organisation, strict=True)
    ]
    return handles


def _with_key(rows: pd.DataFrame) -> pd.DataFrame:
    keys = [split_name(name).surname or " ".join(words(name)) for name in rows.name]
    return rows.assign(key=pd.array(keys, dtype="str"))


def _only(bare: pd.DataFrame, bearers: pd.DataFrame, keys: list[str]) -> pd.Series:
    alone = bearers[[*keys, "handle"]].drop_duplicates().drop_duplicates(keys, keep=False)
    return bare[keys].merge(alone, on=keys, how="left").handle.set_axis(bare.index).astype("str")


def _scoped(name: str, writer: str, organisation: str) -> str:
    """ "Mum" means one person only within one writer's mail, and a common name only within one organisation's."""
    parts = split_name(name)
    if not parts.surname:
        return f"{name.lower()} / {writer if len(words(name)) < 2 else organisation}"
    return f"{parts.given} {parts.surname} / {organisation or writer if is_common(parts) else ''}"


def _people(mentions: pd.DataFrame, addresses: pd.DataFrame) -> pd.DataFrame:
    """One row for each handle, described by its most used address."""
    main = addresses.reset_index().sort_values(["named", "uses", "address"], ascending=[False, False, True])
    main = main.drop_duplicates("handle").set_index("handle")
    main["name"] = main.name.where(main.name != "", main.address)
    others = mentions[mentions.handle.notna() & ~among(mentions.handle, main.index)]
    senders = set(others.handle[others.field == "from"])
    others = others[["handle", "name", "address"]].sort_values("name").drop_duplicates("handle").set_index("handle")
    others["kind"] = [kind_of(row.name, row.address, row.Index in senders) for row in others.itertuples()]
    people = pd.concat([main[["name", "kind", "address", "organisation"]], others.drop(columns="address")])
    people["organisation"] = people.organisation.replace("", None)
    return people.assign(id=[short_hash(handle) for handle in people.index]).astype("str").sort_values("id")
