"""Identity and card numbers, passwords, and the words of users' lists."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass

import pandas as pd
from stdnum import iban, luhn
from stdnum.ca import sin
from stdnum.gb import nhs
from stdnum.nl import bsn
from stdnum.se import personnummer
from stdnum.us import itin, ssn

_AROUND = 60
_ISSUED = re.compile(r"4\d{12}(?:\d{3}){0,2}|(?:5[1-5]|2[2-7]|6[0245]|35)\d{14}|3[47]\d{13}|3[068]\d{12}")
_UNISSUED_PREFIXES = ("BG", "GB", "KN", "NK", "NT", "TN", "ZZ")
_NO_PASSWORD = re.compile(
    r"[a-z]+(?:ed|ing|ly)|not|the|your|you|case|same|now|valid|invalid|incorrect|correct|wrong|below|also|still|and|"
    r"set|reset|good|only|for|that|this|what|blank|none|please|password|about|no|\W+|(?:https?:)?//.*|x+",
    re.I,
)


@dataclass(frozen=True)
class Sign:
    kind: str
    pattern: str
    """Its first group is the passage. RE2 reads it too, to pick out the few messages that are worth a closer look."""
    check: Callable[[str], bool] = bool


def _is_card(number: str) -> bool:
    digits = re.sub(r"\D", "", number)
    return bool(_ISSUED.fullmatch(digits)) and luhn.is_valid(digits)


def _is_iban(number: str) -> bool:
    return iban.is_valid(number, check_country=False)


def _is_us_number(number: str) -> bool:
    digits = re.sub(r"\D", "", number)
    return ssn.is_valid(digits) or itin.is_valid(digits)


def _named(names: str, number: str) -> str:
    """Bare digits pass most checks one time in ten, so they count only after their name."""
    return rf"(?i)\b(?:{names})[^\d]{{0,30}}\b({number})\b"


SIGNS = [
    Sign("card number", r"(?:^|[^\w./=-])(\d{4}(?:[ -]?\d{4}){3}|\d{4}[ -]?\d{6}[ -]?\d{4,5})\b", _is_card),
    Sign("bank account", r"\b([A-Z]{2}\d\d(?: ?[A-Z0-9]{4}){2,7}(?: ?\d{1,3})?)\b", _is_iban),
    Sign("identity number", r"(?:^|[^\w-])(\d{3}-\d\d-\d{4})(?:$|[^\w-])", _is_us_number),
    Sign("identity number", _named(r"ssn|ss ?#|social security|itin\b", r"\d{3}[ .-]?\d\d[ .-]?\d{4}"), _is_us_number),
    Sign("identity number", _named(r"sin\b|social insurance", r"\d{3}[ -]?\d{3}[ -]?\d{3}"), sin.is_valid),
    Sign("identity number", _named("nhs", r"\d{3}[ -]?\d{3}[ -]?\d{4}"), nhs.is_valid),
    Sign("identity number", _named("bsn|burgerservicenummer", r"\d{9}"), bsn.is_valid),
    Sign("identity number", _named("personnummer", r"(?:\d\d)?\d{6}-?\d{4}"), personnummer.is_valid),
    Sign(
        "identity number",
        r"\b([A-CEGHJ-PR-TW-Z][A-CEGHJ-NPR-TW-Z](?: ?\d\d){3} ?[A-D])\b",
        lambda number: not number.startswith(_UNISSUED_PREFIXES),
    ),
    Sign(
        "password",
        r"(?i)\b(?:pass(?:word|code|phrase|wd)|pwd|pin)(?: for [^\s:]+(?: [^\s:]+){0,3}?)?"
        r"(?:[ \t]*[:=]|\s+(?:is|will be|(?:re)?set to|changed to)\b:?)\s*[\"']?([^\s\"']{2,}[^\s\"'.,;)])",
        lambda word: not _NO_PASSWORD.fullmatch(word),
    ),
]


def word_signs(lists: Mapping[str, Iterable[str]]) -> Iterator[Sign]:
    """A word or phrase matches in any case and across lines; `*` stands for any letters."""
    for name, words in lists.items():
        forms = [r"[\s>]+".join(map(re.escape, word.split())).replace(r"\*", r"\w*") for word in words if word.strip()]
        yield Sign(name, rf"(?i)(?:^|\W)({'|'.join(sorted(forms, key=len, reverse=True))})(?:$|\W)")


def find_signs(texts: pd.Series, signs: Iterable[Sign]) -> pd.DataFrame:
    """A row for each `id` in the index, `kind` and `passage`, with the `context` around it."""
    rows = []
    for sign in signs:
        pattern = re.compile(sign.pattern)
        for id, text in texts[texts.str.count(sign.pattern) > 0].items():
            for found in pattern.finditer(text):
                if sign.check(found[1]):
                    context = text[max(found.start(1) - _AROUND, 0) : found.end(1) + _AROUND]
                    rows.append((id, sign.kind, " ".join(found[1].split()), " ".join(context.split())))
    found = pd.DataFrame(rows, columns=["id", "kind", "passage", "context"], dtype="str")
    return found.drop_duplicates(["id", "kind", "passage"])
