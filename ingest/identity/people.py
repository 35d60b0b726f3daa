"""From every mention of a name or address to people."""

from collections.abc import Sequence

import pandas as pd

from ...common.frames import among, looked_up, tuples, values
from ...common.text import short_hash
from .addresses import describe_addresses, kind_of
from .entered import Decision, apply_decisions
from .merges import merge_addresses
from .names import compatible, given_forms, is_common, split_name, words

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
    authors = mentions.loc[(mentions.field == "from") & (mentions.level < 0), ["message", "address"]]
    authors = authors.drop_duplicates("message")
    author_of = authors.set_index("message").address
    addresses = addresses.assign(**merge_addresses(addresses, mentions, *_contacts(mentions, author_of, replies)))
    addresses["uses"] = pd.concat([mentions.address, authors.address]).value_counts().reindex(addresses.index)

    handles = looked_up(mentions.address, addresses.handle)
    # Behind an address that many write under, only the name tells them apart.
    pooled = among(mentions.address, addresses.index[addresses.pooled]) & (mentions.name != "")
    handles[pooled] = mentions.name[pooled].str.lower() + " <" + mentions.address[pooled] + ">"
    bare = mentions.loc[(mentions.address == "") & (mentions.name != ""), ["message", "name"]]
    bare["writer"] = looked_up(bare.message, author_of)
    handles[bare.index] = _resolve_names(bare, mentions.assign(handle=handles), addresses)
    names = apply_decisions(decisions, mentions, handles, addresses)

    people = _people(mentions.assign(handle=handles), addresses)
    people.loc[list(names), "name"] = list(names.values())
    addresses["person"] = addresses.handle.map(people.id)
    return (
        looked_up(handles, people.id),
        people.reset_index(drop=True),
        addresses[["person", "reason"]].reset_index(),
    )


def _contacts(mentions: pd.DataFrame, author_of: pd.Series, replies: pd.DataFrame) -> tuple[pd.DataFrame, pd.DataFrame]:
    sent_to = mentions.loc[(mentions.level < 0) & mentions.field.isin(["to", "cc"]), ["message", "address"]]
    sent_to = sent_to[sent_to.groupby("message", sort=False).message.transform("size") <= _MOST_CONTACTS]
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
    names["common"] = [is_common(split_name(name)) for name in values(names.name)]
    bearers = _with_keys(names).merge(_with_keys(known), on="key", suffixes=("", "_known"))
    bearers = bearers.drop(columns="key").drop_duplicates(ignore_index=True)
    fitting = [
        compatible(split_name(a), split_name(b)) or words(a) == words(b) != []
        for a, b in tuples(bearers[["name", "name_known"]])
    ]
    bearers = bearers[pd.Series(fitting, dtype=bool)]
    is_full = pd.Series([bool(split_name(name).surname) for name in values(bearers.name)], bearers.index, dtype=bool)
    bare = bare.assign(organisation=bare.writer.map(addresses.organisation).fillna("").astype("str"))

    present = mentions.loc[among(mentions.handle, bearers.handle), ["message", "handle"]].drop_duplicates()
    on_message = bare[["message", "name"]].drop_duplicates().merge(bearers, on="name").merge(present)
    handles = (
        _only(bare, on_message, ["message", "name"])
        .fillna(_only(bare, bearers[is_full & (bearers.organisation != "")], ["organisation", "name"]))
        .fillna(_only(bare, bearers[is_full & ~bearers.common.astype(bool)], ["name"]))
    )
    unknown = bare[handles.isna()]
    handles[unknown.index] = [_scoped(*mention) for mention in tuples(unknown[["name", "writer", "organisation"]])]
    return handles


def _with_keys(rows: pd.DataFrame) -> pd.DataFrame:
    """A row for each form of a name. Two names that can be one person's have a form in common."""

    def forms(name: str) -> list[str]:
        parts = split_name(name)
        return [f"{given} {parts.surname}" for given in given_forms(parts)] or [" ".join(words(name))]

    keys = pd.Series(list(map(forms, values(rows.name))), rows.index, dtype=object)
    return rows.assign(key=keys).explode("key").astype({"key": "str"})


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
    senders = set(values(others.handle[others.field == "from"]))
    others = others[["handle", "name", "address"]].sort_values("name").drop_duplicates("handle").set_index("handle")
    others["kind"] = [kind_of(row.name, row.address, row.handle in senders) for row in tuples(others.reset_index())]
    people = pd.concat([main[["name", "kind", "address", "organisation"]], others.drop(columns="address")])
    people["organisation"] = people.organisation.replace("", None)
    return people.assign(id=list(map(short_hash, people.index.tolist()))).astype("str").sort_values("id")
