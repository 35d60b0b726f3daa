"""Tells English from other languages, giving English the benefit of the doubt."""

import re
from functools import cache

from py3langid.langid import MODEL_FILE, LanguageIdentifier

ENGLISH = "en"

_SAMPLE = 1000
_FEWEST_LETTER_BYTES = 20
_ODDS = 100
_NO_LANGUAGE = "zxx"
_NOT_WORDS = re.compile(r"(?<![!-~])[!-~]*[\d@/_=][!-~]*")
_WORD = re.compile(r"[^\W\d]+")
# Common in English and rare in other languages, unlike "a", "in", "is" or "to".
_ENGLISH_WORDS = re.compile(
    r"\b(?:the|and|you|your|that|this|with|have|from|it|would|should|please|thanks|what|attached|be|not|our)\b", re.I
)


def language(text: str) -> str:
    """An ISO 639 code."""
    sample = _NOT_WORDS.sub(" ", text[:_SAMPLE])
    if len(_ENGLISH_WORDS.findall(sample)) > 0.06 * len(sample.split()):
        return ENGLISH
    # Capitalised words are mostly names, and a list of names is in no language.
    common = "".join(word for word in _WORD.findall(sample) if not (word[0].isupper() and word.isascii()))
    if len(common.encode()) < _FEWEST_LETTER_BYTES:
        return ENGLISH
    # The odds against English count, since kindred languages share the probability among themselves.
    ranking = _identifier().rank(sample)
    code, probability = ranking[0]
    return code if code != _NO_LANGUAGE and probability > _ODDS * dict(ranking)[ENGLISH] else ENGLISH


@cache
def _identifier() -> LanguageIdentifier:
    return LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)
