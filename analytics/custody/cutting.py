"""Cutting withheld words out of one message's text."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ...common.text import marked_forward, marked_reply
from ...ingest.zones import Quoted, Zones, split_zones
from ...ingest.zones.repair import repair
from .blocks import ENCODED_BLOCK, block_bytes
from .files import Contents
from .letters import MARK, RUN, Letters, Phrases, Span, fold, runs
from .secrets import Kin, Secrets, is_inherited, subject_key

CLOSED_QUOTE = f"\n\n> {MARK}\n"
_TELLING_RUNS = 12
"""In unrelated mail, fewer runs in a row are a turn of phrase that two writers share."""
_TELLING_LETTERS = 12
"""A shorter line or subject may be the writer's own words."""
_SUBJECT_LINE = re.compile(r"(\b(?:Subject|Betreff|Objet|Asunto|Oggetto|Onderwerp|Assunto)[ \t]*:[ \t]*)(.+)", re.I)
_LINE = re.compile(r"^([> \t]*)(.+)", re.M)
_ESCAPE = re.compile(r"=[0-9A-F]{2}")


@dataclass
class Cutter:
    secrets: Secrets
    kin: Kin | None = None

    @property
    def shows_closed(self) -> bool:
        """Whether the message is known to quote or carry a closed one."""
        return self.kin is not None and self.kin.level is not None

    def holds(self, text: str, whole_words: bool = True) -> bool:
        """Whether the text repeats withheld words."""
        return any(self._spans(Letters(text), whole_words))

    def hides(self, file: Contents) -> bool:
        """Whether a file can be seen to. Any bytes spell short words by chance."""
        return any(map(self.holds, file.texts)) or any(self.holds(text, whole_words=False) for text in file.traces)

    def header(self, value: str) -> str:
        text = Letters(value)
        return text.without(self.secrets.phrases.find(text))

    def subject(self, subject: str, inherited: bool = False) -> str:
        """A stranger's new message may have the same subject by chance, and keeps it."""
        inherited = inherited or bool(self.kin) or is_inherited(subject)
        if inherited and subject_key(subject) in self.secrets.subjects:
            return "Re: " * marked_reply(subject) + "Fwd: " * marked_forward(subject) + MARK
        text = Letters(subject)
        return text.without([*self._spans(text), *self._labels.find(text)])

    def body(self, body: str, outermost: bool = False) -> str:
        """The same text if nothing in it is withheld."""
        mended = repair(body).strip("\n") if _ESCAPE.search(body) else body
        cut = self._words(mended)
        if cut == mended and not self.kin:
            return body if mended is body else self._words(body)
        zones = split_zones(body)
        closed = [level for level, quote in enumerate(zones.quoted) if self.is_closed(quote.text)]
        if outermost and self.kin and self.kin.level is not None and self.kin.level < len(zones.quoted):
            closed.append(self.kin.level)
        if closed:
            return self._words(_down_to(min(closed), zones))
        return self._words(body if cut == mended else cut)

    def is_closed(self, text: str) -> bool:
        """Whether these are the words of a closed message, and not just some words that include them."""
        letters = fold(text)
        if 2 * len(self.secrets.closed_runs.find(hashes := runs(letters))[0]) > len(hashes):
            return True
        texts = filter(None, self.kin.texts if self.kin and letters else ())
        return any(letters in closed or letters.startswith(closed) for closed in texts)

    def _words(self, body: str) -> str:
        body = ENCODED_BLOCK.sub(self._block, body)
        body = _SUBJECT_LINE.sub(lambda line: line[1] + self.subject(line[2], inherited=True), body)
        text = Letters(body)
        labels = (span for span in self._labels.find(text) if span[1] - span[0] >= _TELLING_LETTERS)
        body = text.without([*self._spans(text), *labels])
        return _LINE.sub(self._line, body) if self.kin else body

    def _block(self, block: re.Match[str]) -> str:
        return f"{MARK}\n" if self.hides(Contents(block_bytes(block[0]))) else block[0]

    def _spans(self, text: Letters, whole_words: bool = True) -> Iterator[Span]:
        yield from self.secrets.phrases.find(text, whole_words)
        starts = self.secrets.runs.find(runs(text.letters))[0]
        if self.kin or np.any(starts[_TELLING_RUNS:] - starts[:-_TELLING_RUNS] == _TELLING_RUNS):
            yield from ((start, start + RUN) for start in starts.tolist())

    def _line(self, line: re.Match[str]) -> str:
        """A quoted scrap can be too short for a run."""
        kin, letters = self.kin or Kin(), fold(line[2])
        if letters and (">" in line[1] or len(letters) >= _TELLING_LETTERS):
            redacted = any(letters in before and letters not in after for before, after in kin.redacted)
            if redacted or any(letters in text for text in kin.texts):
                return line[1] + MARK
        return line[0]

    @cached_property
    def _labels(self) -> Phrases:
        return Phrases(self.kin.labels if self.kin else ())


def _down_to(level: int, zones: Zones) -> str:
    """The body set out afresh, ending where the closed quote began: its header and signature go with its words."""
    signature = zones.signature and f"-- \n{zones.signature}"
    return "\n\n".join(filter(None, [zones.text, signature, *map(_set_out, zones.quoted[:level])])) + CLOSED_QUOTE


def _set_out(quote: Quoted) -> str:
    if not quote.whole:
        attribution = f"{f'On {quote.date}, ' if quote.date else ''}{quote.author} wrote:\n" if quote.author else ""
        return attribution + re.sub(r"(?m)^", "> ", quote.text)
    banner = "---------- Forwarded message ----------" if quote.kind == "forward" else "-----Original Message-----"
    fields = {"From": quote.author, "Sent": quote.date, "To": quote.to, "Cc": quote.cc, "Subject": quote.subject}
    return "\n".join([banner, *(f"{name}: {value}" for name, value in fields.items() if value), "", quote.text])
