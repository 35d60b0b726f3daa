"""Finding the words that a curator typed."""

import re

from ..acts.sentences import prose_sentences


def sentence_with(words: str, text: str) -> tuple[int, int] | None:
    """The span of the first sentence that holds the words, however it is wrapped."""
    found = re.search(r"\s+".join(map(re.escape, words.split())), text, re.I)
    if not found:
        return None
    return next(((start, end) for start, end in prose_sentences(text) if start <= found.start() < end), found.span())
