"""What a subject says about the matter in hand: its words, its identifier, and whether it is a patch."""

import re

from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS

_FORMER = re.compile(r"[(\[]\s*was\b.*|\bwas\s*:.*", re.I)
_PATCH_TAG = re.compile(r"\[[^\]\[]{0,80}\b(?:patch|rfc\b(?! ?\d)|v\d+\b(?!\.)|\d+/\d+\s*(?=\]))[^\]\[]{0,80}\]", re.I)
_IN_SERIES = re.compile(r"\[[^\]]*\b\d+/\d+\s*\]")
_IDENTIFIER = re.compile(
    r"(?<![\w$£€@./-])(?:(?P<label>[^\W\d_]{1,20})(?:\.? ?(?:no\.?|number|#) ?|[ /-]|(?=\d)))?#?"
    r"(?P<number>\d{1,20}(?:[/-]\d{1,20}){0,3})(?![\w%@]|[.,:/-]\d)",
    re.I,
)
_DATE_OR_PHONE = re.compile(
    r"(?:(?:19|20)\d\d|\d\d?)(?:[/-](?:(?:19|20)\d\d|\d\d?))*|(?:1-)?(?:\d{3}-)?\d{3}-\d{4}"
    r"|(?:(?:19|20)?\d\d)?[01]\d[0-3]\d(?<=\d{6})|[01]\d[0-3]\d(?:19|20)\d\d"
)
_SEVERAL = re.compile(r"^(\d{3,})(?:/\d{3,})+$")
_FEWEST_DIGITS_ALONE = 5


def own_subject(subject: str) -> str:
    """Without the "(was: ...)" that names the subject left behind, and the "[PATCH v2]" that changes by version."""
    return " ".join(_PATCH_TAG.sub(" ", _FORMER.sub("", subject)).split())


def is_patch(subject: str) -> bool:
    return bool(_PATCH_TAG.search(subject))


def in_series(subject: str) -> bool:
    """Whether it is marked as one of several, like "[PATCH 2/5]"."""
    return bool(_IN_SERIES.search(subject))


def content_words(subject: str) -> set[str]:
    return set(re.findall(r"\w+", own_subject(subject).lower())) - ENGLISH_STOP_WORDS


def is_part_number(subject: str, identifier: str) -> bool:
    """Whether the subject writes this as one word, like "RX2600": a thing's name more often than a matter's."""
    digits = re.sub(r"\D", "", identifier)
    return len(digits) <= _FEWEST_DIGITS_ALONE and bool(re.search(rf"[^\W\d_]{digits}", subject))


def identifier(subject: str) -> str | None:
    """The first number that names something: a long one alone, a shorter one with its label, as in "bug 412"."""
    for found in _IDENTIFIER.finditer(own_subject(subject)):
        label, number = (found["label"] or "").lower(), _SEVERAL.sub(r"\1", found["number"])
        number = number.lstrip("0") if number.isdigit() else number
        if len(number) < 3 or _DATE_OR_PHONE.fullmatch(found["number"]):
            continue
        if len(number) >= _FEWEST_DIGITS_ALONE:
            return number
        if label and label not in ENGLISH_STOP_WORDS:
            return f"{label} {number}"
    return None
