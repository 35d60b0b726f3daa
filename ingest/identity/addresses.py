"""What each address is: whose name it goes by, and whether a person, a list or a robot is behind it."""

import re

import pandas as pd

from ...common.frames import tuples, values
from .names import is_personal, name_in_address, split_name, words


def _any_word(alternatives: str) -> re.Pattern[str]:
    return re.compile(rf"(?<![a-z])(?:{alternatives})(?![a-z])")


_AUTOMATIC = _any_word(
    r"(?:do[-_. ]?not|no)[-_. ]?(?:reply|response)|mailer|daemon|postmaster|bounces?|notifications?|alerts?|automated"
    r"|auto[-_. ]?\w+|robot|bot|buildbot|cron|newsletters?|listserv\w*|majordomo|tracker|administrator|owner"
)
_GENERATED = re.compile(r"\d{6}.*[a-z]|[a-z].*\d{6}|[#=]")
"""Mailing houses put a serial number in each return address."""
_LIST = _any_word(
    r"dl|all|everyone|lists?|mailout|distribution|staff|employees|members|users|devel|dev|discuss|announce|\w*groups"
)
_LIST_DOMAIN = re.compile(r"^lists?\.|groups\.")
_SHARED = _any_word(
    r"info|support|help(?:desk)?|sales|office|admin|service|services|team|group|desk|cent(?:er|re)|dept|department"
    r"|announcements?|news|orders?|billing|accounts|accounting|payroll|hr|webmaster|feedback|marketing|enquiries"
    r"|communications?|operations|management|resources|security|(?:sub)?committee|update|reception|inc|ltd|llc|corp|company"
)
_MAIL_PROVIDERS = _any_word(
    r"gmail|googlemail|yahoo|hotmail|outlook|live|msn|aol|icloud|me|mac|gmx|web|mail|email|yandex|protonmail|proton"
    r"|fastmail|pobox|qq|163|126|earthlink|mindspring|juno|excite|netscape|compuserve|prodigy|comcast|att|verizon|rr"
)
_SECOND_LEVELS = {"co", "com", "ac", "org", "net", "gov", "edu", "ne", "or"}


def describe_addresses(mentions: pd.DataFrame) -> pd.DataFrame:
    """`name`, `kind`, `organisation` and `pooled` (many people write under it), indexed by address."""
    own = (mentions.field == "from") & (mentions.level < 0)
    named = mentions[["address", "name"]].assign(own=own)[(mentions.address != "") & (mentions.name != "")]
    names = named.groupby(["address", "name"]).own.agg(own="sum", uses="size").reset_index()
    names["fits"] = list(map(_fits, values(names.name), values(names.address), strict=True))
    names["full"] = [bool(split_name(name).surname) for name in values(names.name)]
    names["declared"] = names.own > 0
    best = names.sort_values(["full", "fits", "declared", "uses", "name"], ascending=False).drop_duplicates("address")

    addresses = pd.DataFrame(
        index=pd.Index(mentions.address.unique(), name="address").drop("", errors="ignore").sort_values()
    )
    stated = best.set_index("address").name.reindex(addresses.index).fillna("")
    addresses["pooled"] = addresses.index.isin(_pooled(names))
    addresses["name"] = stated.where(~addresses.pooled, "")
    addresses["named"] = addresses.name != ""
    addresses["name"] = addresses.name.where(addresses.named | addresses.pooled, addresses.index.map(name_in_address))
    posted_to = set(values(mentions.address[mentions.field == "list"]))
    senders = set(values(mentions.address[mentions.field == "from"]))
    addresses["kind"] = [
        "list" if address in posted_to else kind_of(name if named else "", address, address in senders, pooled)
        for address, name, named, pooled in tuples(addresses[["name", "named", "pooled"]].reset_index())
    ]
    addresses["organisation"] = list(map(organisation_of, addresses.index.tolist()))
    return addresses.astype({"name": "str", "kind": "str", "organisation": "str"})


def kind_of(name: str, address: str, sends: bool = True, pooled: bool = False) -> str:
    local, _, domain = address.partition("@")
    name = name.partition("(")[0].lower()
    # People post to lists from addresses such as lists@their-own.name.
    personal = bool(name) and is_personal(split_name(name)) and not _LIST.search(name)
    if _AUTOMATIC.search(name) or _AUTOMATIC.search(local) and not (personal and _fits(name, address)):
        return "automatic"
    if sends and not personal and _GENERATED.search(local):
        return "automatic"
    if not sends and not personal and (_LIST.search(f"{name} {local}") or _LIST_DOMAIN.search(domain)):
        return "list"
    if pooled or _SHARED.search(name) or _SHARED.search(local) and not personal:
        return "shared"
    return "person"


def organisation_of(address: str) -> str:
    """The registered domain; nothing for a provider of private mailboxes."""
    labels = address.partition("@")[2].replace("@", ".").split(".")
    size = 3 if len(labels) > 2 and len(labels[-1]) == 2 and labels[-2] in _SECOND_LEVELS else 2
    return "" if _MAIL_PROVIDERS.fullmatch(labels[-size:][0]) else ".".join(labels[-size:])


def _fits(name: str, address: str) -> bool:
    local = address.partition("@")[0]
    return any(word[:5] in local for word in words(name) if len(word) > 2)


def _pooled(names: pd.DataFrame) -> list[str]:
    """Addresses sent from under full names that have no word in common, where none is plainly the owner's."""
    declared = names[names.declared & names.full]
    declared = declared[declared.duplicated("address", keep=False)]
    pooled = []
    for address, rows in declared.groupby("address"):
        commonest = set(words(rows.name.iloc[rows.own.argmax()]))
        strangers = [name for name in rows.name if commonest.isdisjoint(words(name))]
        if strangers and rows.own[rows.fits].sum() < rows.own.sum() / 2:
            pooled.append(address)
    return pooled
