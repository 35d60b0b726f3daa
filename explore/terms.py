"""A topic as a user types it, turned into searches and a test of whether a sentence names it."""

import re
from dataclasses import dataclass

from ..graph.syntax import FIELD, WORD, tokens_of
from .reader import Folder
from .search import count_matches

# These say what kind of matter it is, not which, and writers leave them out: "Project Osprey" is soon "Osprey".
_FILLER = re.compile(
    r"the|an?|of|for|to|on|in|and|with|about|project|operation|proposal|approval|decision|deal|plan|matter", re.I
)
_OPERATOR = re.compile(rf"AND|OR|NOT|[()\"-]|{FIELD}.*", re.S)
_GAP_IN_IDENTIFIER = re.compile(
    r"\b(?!AND|OR|NOT)([^\W\d_]+)[ #]+(?=\d{3,}(?![\w/.,-]))(?=[^\"]*(?:\"[^\"]*\"[^\"]*)*$)"
)
_IDENTIFIER = re.compile(r"([^\W\d_]+)[-#]?0*(\d{3,})")
_CODE_NAME = re.compile(r"\b(?i:project|operation) (?!AND\b|OR\b|NOT\b)(\w+)\b(?!:)")
_COMMON = 100
_MOSTLY_ELSE = 4


@dataclass(frozen=True)
class Terms:
    in_subject: str
    """The search for subjects that name it."""
    loosely: str
    """The search for its telling words, wherever they stand."""
    exactly: str
    """The search for it as typed."""
    plain: bool
    """False if it has operators or filters, which then say exactly what mail is meant."""
    words: tuple[re.Pattern[str], ...]
    rivals: tuple[re.Pattern[str], ...]
    """Other numbers under the same label: for "bug 412", any other bug."""

    def named_in(self, text: str) -> bool:
        return 2 * sum(bool(word.search(text)) for word in self.words) >= max(1, len(self.words))

    def rival_in(self, text: str) -> bool:
        return any(rival.search(text) for rival in self.rivals)


def terms_in(archive: Folder, topic: str) -> Terms:
    """A code name that is also a common word, as in "Project Summer", means the matter only beside its label."""

    def whole_if_common(found: re.Match[str]) -> str:
        phrase = f'"{found[0]}"'
        alone, labelled = count_matches(archive, found[1]), count_matches(archive, phrase)
        return phrase if labelled and alone > max(_COMMON, _MOSTLY_ELSE * labelled) else found[0]

    return terms(topic if '"' in topic else _CODE_NAME.sub(whole_if_common, topic))


def terms(topic: str) -> Terms:
    """The search syntax works within a topic, so `after:` or OR can narrow or widen it."""
    topic = re.sub(r"(?<=\w)['’]s\b", "", re.sub("[“”„]", '"', topic))
    tokens = tokens_of(_GAP_IN_IDENTIFIER.sub(r"\1-", topic))
    plain = [token for token in tokens if not _OPERATOR.fullmatch(token)]
    telling = [token for token in plain if not _FILLER.fullmatch(token)] or plain
    others = [token for token in tokens if _OPERATOR.fullmatch(token)]
    numbered = [found for token in telling if (found := _IDENTIFIER.fullmatch(token))]

    def search(field: str) -> str:
        kept = (token for token in tokens if token in telling or token in others)
        return " ".join(_spellings(token, field) if token in telling else token for token in kept)

    phrase = " ".join(part for token in plain for part in WORD.findall(token))
    return Terms(
        in_subject=search("subject:"),
        loosely=search(""),
        exactly=" ".join([f'"{phrase}"', *others]) if phrase and all(":" in each for each in others) else search(""),
        plain=not others,
        words=tuple(map(_pattern, telling)),
        rivals=tuple(re.compile(rf"\b{found[1]}s?\W{{0,2}}(?!0*{found[2]}\b)\d+", re.I) for found in numbered),
    )


def _spellings(token: str, field: str) -> str:
    """The index knows no plurals, and takes "bug412" and "bug 0412" for other words than "bug 412"."""
    if found := _IDENTIFIER.fullmatch(token):
        label, number = found[1].lower(), found[2]
        numbers = " OR ".join(f"{field}{each}" for each in (number, f"0{number}", *WORD.findall(token)[1:]))
        return f"(({field}{label} OR {field}{label}s) ({numbers}) OR {field}{label}{number})"
    words = " ".join(WORD.findall(token))
    return f'({field}"{words}" OR {field}"{words[:-1] if words.endswith("s") else f"{words}s"}")'


def _pattern(token: str) -> re.Pattern[str]:
    if found := _IDENTIFIER.fullmatch(token):
        return re.compile(rf"(?<!\d)0*{found[2]}(?!\d)")
    return re.compile(r"\b" + r"[\W_]+".join(WORD.findall(token)).removesuffix("s") + r"s?\b", re.I)
