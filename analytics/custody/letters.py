"""Text as bare letters, which survive wrapping, quote marks, markup and changes of case or accent."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import cached_property

import ahocorasick
import numpy as np

MARK = "[withheld]"
RUN = 24
"""Bytes of letters: about five words."""
SHORTEST_INSIDE_WORDS = 8
"""A shorter phrase counts only as whole words."""

_NOT_WORD = re.compile(r"[\W_]+")
# Scripts without spaces have no words, so each of their characters is one.
_WORD = re.compile(r"[^\W_\u0e00-\u0eff\u2e80-\ud7ff]+|[^\W_]")
_NOT_LETTERS = bytes(byte for byte in range(128) if not chr(byte).isalnum())
_MIX = np.uint64(0x9E3779B97F4A7C15)
_CHANCE_LETTERS = 4
_SIEVE_BITS = 24

Span = tuple[int, int]


def fold(text: str) -> bytes:
    if not text.isascii():
        text = _NOT_WORD.sub("", unicodedata.normalize("NFKD", _NOT_WORD.sub("", text)).casefold())
    return text.encode().lower().translate(None, _NOT_LETTERS)


def runs(letters: bytes) -> np.ndarray:
    """A hash of the run that starts at each letter."""
    if len(letters) < RUN:
        return np.empty(0, np.uint64)
    eights = np.ndarray((len(letters) - 7,), np.uint64, letters, strides=(1,)).copy()
    eights = (eights ^ eights >> 32) * _MIX
    return (eights[:-16] * _MIX + eights[8:-8]) * _MIX + eights[16:]


def all_runs(texts: Iterable[str]) -> np.ndarray:
    return np.concatenate([runs(b""), *(runs(fold(text)) for text in texts)])


class RunSet:
    def __init__(self, hashes: np.ndarray) -> None:
        self.hashes = np.unique(hashes)

    def find(self, hashes: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The positions of those that it holds: in `hashes`, and in its own."""
        likely = np.flatnonzero(self._sieve[hashes >> 64 - _SIEVE_BITS])
        places = np.searchsorted(self.hashes, hashes[likely]).clip(max=len(self.hashes) - 1)
        found = self.hashes[places] == hashes[likely]
        return likely[found], places[found]

    def __getstate__(self) -> dict[str, np.ndarray]:
        return {"hashes": self.hashes}

    @cached_property
    def _sieve(self) -> np.ndarray:
        """Nearly every look-up fails, and this fails it in one step."""
        sieve = np.zeros(1 << _SIEVE_BITS, dtype=bool)
        sieve[self.hashes >> 64 - _SIEVE_BITS] = True
        return sieve


class Phrases:
    def __init__(self, phrases: Iterable[str]) -> None:
        self._automaton = ahocorasick.Automaton()
        for letters in filter(None, map(fold, phrases)):
            self._automaton.add_word(letters.decode("latin-1"), len(letters))
        self._automaton.make_automaton()

    def find(self, text: Letters, whole_words: bool = True) -> Iterator[Span]:
        """Without `whole_words`, short phrases are not looked for."""
        for last, size in self._automaton.iter(text.letters.decode("latin-1")) if len(self._automaton) else ():
            span = (last + 1 - size, last + 1)
            if size >= SHORTEST_INSIDE_WORDS or (whole_words and text.breaks.issuperset(span)):
                yield span


class Letters:
    """A text's letters, and the way back from them to its words."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.letters = fold(text)

    @cached_property
    def breaks(self) -> set[int]:
        return set(self._edges.tolist())

    def without(self, spans: Iterable[Span]) -> str:
        """The text with one mark for each stretch of words that these spans of letters cover."""
        if not (spans := list(spans)):
            return self.text
        covered = np.zeros(len(self.letters), dtype=bool)
        for start, stop in spans:
            covered[start:stop] = True
        counts = np.diff(np.concatenate([[0], covered.cumsum()])[self._edges])
        # A match can spill by chance onto the first letters of the next word.
        gone = (2 * counts >= np.diff(self._edges)) | (counts > _CHANCE_LETTERS)
        pieces, position = [], 0
        for first, after in np.flatnonzero(np.diff(gone, prepend=False, append=False)).reshape(-1, 2):
            pieces.append(self.text[position : self._words[first].start()])
            position = self._words[after - 1].end()
        return MARK.join([*pieces, self.text[position:]])

    @cached_property
    def _words(self) -> list[re.Match[str]]:
        return list(_WORD.finditer(self.text))

    @cached_property
    def _edges(self) -> np.ndarray:
        return np.cumsum([0, *(len(fold(word[0])) for word in self._words)])
