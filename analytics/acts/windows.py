"""The encoder's input: a subject and a run of sentences in one sequence, so that each is read in context."""

from collections.abc import Iterator
from dataclasses import dataclass

from tokenizers import Tokenizer

SUBJECT_TOKENS = 16
SENTENCE_TOKENS = 56
WINDOW_TOKENS = 256


@dataclass
class Window:
    tokens: list[int]
    segments: list[int]  # for each token: 0 in the subject, n in the window's nth sentence
    first: int  # the position in the message of the window's first sentence

    @property
    def sentences(self) -> slice:
        return slice(self.first, self.first + self.segments[-1])


def windows(tokenizer: Tokenizer, subject: str, sentences: list[str]) -> Iterator[Window]:
    start, *heading, separator = tokenizer.encode(subject).ids
    heading = [start, *heading[:SUBJECT_TOKENS], separator]
    window = Window(heading.copy(), [0] * len(heading), 0)
    for position, sentence in enumerate(sentences):
        tokens = tokenizer.encode(sentence).ids[1:]
        if len(tokens) > SENTENCE_TOKENS:
            # The end is kept for its question mark.
            tokens = tokens[: SENTENCE_TOKENS - 8] + tokens[-8:]
        if len(window.tokens) + len(tokens) > WINDOW_TOKENS:
            yield window
            window = Window(heading.copy(), [0] * len(heading), position)
        window.tokens += tokens
        window.segments += [position - window.first + 1] * len(tokens)
    yield window
