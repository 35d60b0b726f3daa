"""Sentence boundaries in hard-wrapped mail."""

import re
from collections.abc import Iterator
from itertools import islice

from ...ingest.zones import prose_spans

Span = tuple[int, int]

MAX_CHARACTERS = 20_000
MAX_SENTENCES = 200

# A line this long was probably broken by the mail program and not by the writer.
_WRAPPED_LINE = 50
_GAP = re.compile(r"""(?:(?<=[.?!])|(?<=[.?!]["')\]”’]))\s+|\n\s*""")
_ABBREVIATION = re.compile(
    r"(?:\b(?:[Mm]rs?|Ms|Dr|Prof|St|vs?|cf|[Ee]xt|approx|e\.g|i\.e|eg|ie)|(?:^|\s)[A-HJ-Z]|^\d\d?)\.\Z"
)
_SHORT_FORM = re.compile(
    r"(?:\b(?:Inc|Corp|Co|Ltd|Jr|No|etc|Jan|Feb|Aug|Sept?|Oct|Nov|Dec|Mon|Tues?|Wed|Thurs?|Fri)|\.\w|\.\.)\.\Z"
)
# A patch's trailers are not prose, but these are how a reviewer approves or reports.
_VERDICT = re.compile(r"^(?:Reviewed|Acked|Tested)-by:.*", re.M)
_LIST_ITEM = re.compile(r"(?:[-*•]|\d\d?[.)]|[A-Z][\w-]+:)\s")


def prose_sentences(text: str) -> list[Span]:
    """The first MAX_SENTENCES sentences within the first MAX_CHARACTERS, leaving out code, logs and tables."""
    text = text[:MAX_CHARACTERS]
    prose = prose_spans(text)
    verdicts = [line.span() for line in _VERDICT.finditer(text) if not any(a <= line.start() < b for a, b in prose)]
    spans = (span for start, end in sorted(prose + verdicts) for span in sentence_spans(text, start, end))
    return list(islice(spans, MAX_SENTENCES))


def sentence_spans(text: str, start: int, end: int) -> Iterator[Span]:
    """The sentences of text[start:end], without the space around them."""
    cuts = []
    for gap in _GAP.finditer(text, start, end):
        if _ends_sentence(text, cuts[-1] if cuts else start, gap):
            cuts.append(gap.end())
    for first, last in zip([start, *cuts], [*cuts, end], strict=True):
        piece = text[first:last]
        if any(map(str.isalnum, piece)):
            yield last - len(piece.lstrip()), first + len(piece.rstrip())


def _ends_sentence(text: str, start: int, gap: re.Match[str]) -> bool:
    line_breaks = gap[0].count("\n")
    if line_breaks > 1 or (line_breaks and _LIST_ITEM.match(text, gap.end())):
        return True
    ending = text[max(start, gap.start() - 12) : gap.start()].rstrip()
    following = text[gap.end() : gap.end() + 1]
    if _ABBREVIATION.search(ending):
        return False
    if _SHORT_FORM.search(ending):
        return following.isupper()
    if not line_breaks or ending.endswith((".", "?", "!")):
        return True
    line_length = gap.start() - text.rfind("\n", 0, gap.start()) - 1
    return line_length < _WRAPPED_LINE and not following.islower()
