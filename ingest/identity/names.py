"""People's names: their parts, and whether two of them can be one person's."""

import re
import unicodedata
from functools import cache, lru_cache
from importlib import import_module
from typing import NamedTuple

from nicknames import NickNamer

_TITLES = {"mr", "mrs", "ms", "dr", "prof", "professor", "sir", "phd", "esq", "md", "cfa", "cpa"}
_GENERATIONS = {"jr", "sr", "ii", "iii", "iv"}
_LOCALES = ["en_US", "en_GB", "en_IN", "es_ES", "de_DE", "fr_FR", "pt_BR", "zh_CN", "zh_TW", "ja_JP", "vi_VN"]


class Name(NamedTuple):
    given: str = ""
    middle: str = ""
    surname: str = ""
    generation: str = ""


@lru_cache(maxsize=1 << 18)
def words(text: str) -> list[str]:
    """Lower case, with no accents and nothing in brackets."""
    plain = unicodedata.normalize("NFKD", re.sub(r"\(.*?\)|['’?]", "", text).casefold())
    return re.findall(r"[^\W\d_]+", re.sub(r"[\u0300-\u036f]", "", plain))


@lru_cache(maxsize=1 << 18)
def split_name(name: str) -> Name:
    """The parts of a full name; all are empty where it is one word, or too many to be a name."""
    parts = [word for word in words(name) if word not in _TITLES]
    generation = next((word for word in parts if word in _GENERATIONS), "")
    parts = [word for word in parts if word != generation]
    if len(parts) > 2 and len(parts[0]) == 1 and len(parts[1]) > 1:
        parts = parts[1:]
    if not 2 <= len(parts) <= 4 or len(parts[0]) < 2 or len(parts[-1]) < 2:
        return Name()
    return Name(parts[0], parts[1][0] if len(parts) > 2 else "", parts[-1], generation)


def name_in_address(address: str) -> str:
    """The name that an address such as given.surname@ spells out, if it does."""
    spelled = re.fullmatch(r"([a-z]{2,})[._](?:([a-z])[._])?([a-z'-]{2,})@.*", address)
    return " ".join(filter(None, spelled.groups())).title() if spelled else ""


def compatible(one: Name, other: Name) -> bool:
    return (
        bool(one.surname)
        and one.surname == other.surname
        and (one.given == other.given or other.given in _variants(one.given) or one.given in _variants(other.given))
        and len({one.middle, other.middle} - {""}) < 2
        and len({one.generation, other.generation} - {""}) < 2
    )


def given_forms(name: Name) -> list[str]:
    """The given name and its nicknames."""
    return [name.given, *sorted(_variants(name.given))] if name.given else []


def is_common(name: Name) -> bool:
    return name.surname in _known("last")


def is_personal(name: Name) -> bool:
    return name.given in _known("first") or bool(_variants(name.given)) or is_common(name)


@lru_cache(maxsize=1 << 16)
def _variants(given: str) -> set[str]:
    return _nicknamer().nicknames_of(given)


_nicknamer = cache(NickNamer)


@cache
def _known(part: str) -> frozenset[str]:
    """The most frequent first or last names of several large countries, from Faker's tables."""
    providers = (import_module(f"faker.providers.person.{locale}").Provider for locale in _LOCALES)
    tables = (getattr(table, f"{part}_romanized_names", getattr(table, f"{part}_names")) for table in providers)
    return frozenset(word for table in tables for name in table for word in words(name)[-1:])
