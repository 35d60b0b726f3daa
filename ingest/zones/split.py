"""Gives each stretch of a body to the message that it came from."""

import re
from dataclasses import dataclass, field

from .attributions import find_attributions, find_banners
from .boilerplate import strip_boilerplate
from .headers import find_column_headers, find_headers
from .model import Introduction, Quoted, Zones
from .quoting import Run, quote_runs
from .repair import repair
from .signatures import split_at_contact_block, split_at_delimiter

_FORWARD_SUBJECT = re.compile(r"\[?(?:fwd?|wg|tr|rv|enc|vb|doorst) ?:", re.I)
_OMISSION = re.compile(r"^(?:[\[<(] ?(?:\.\.\.+|…|snip\w*) ?[\]>)]|\.\.+|…)$", re.I | re.M)
_SPACE = re.compile(r"\s*\n|")
_GREETING_LENGTH = 200


@dataclass(slots=True)
class _Part:
    """A message while its text is being gathered."""

    message: Quoted
    holder: _Part | None = None
    generation: int = 0
    pieces: list[str] = field(default_factory=list)
    signature: str = ""
    first_piece: int = -1
    """How many pieces its holder had when its own first came."""
    awaits_header: bool = False


class _Chain:
    """The messages of one body, and which of them is speaking at each depth of quoting."""

    def __init__(self) -> None:
        self.parts = [_Part(Quoted(whole=True))]
        self.speaking = {0: self.parts[0]}

    def add_text(self, depth: int, text: str) -> None:
        if not text or text.isspace():
            return
        part = self.speaking.get(depth) or self._open(depth, Quoted(), self._holder(depth))
        text, signature = split_at_delimiter(strip_boilerplate(text))
        part.signature = part.signature or signature
        if text and not text.isspace():
            if not part.pieces and part.holder:
                part.first_piece = len(part.holder.pieces)
            part.pieces.append(text)
            self.parts[-1].awaits_header = False

    def introduce(self, depth: int, introduction: Introduction, deeper: bool) -> None:
        """Opens a message whose text follows at the same depth, or one deeper."""
        message, current = introduction.message, self.speaking.get(depth)
        latest = self.parts[-1]
        if latest.awaits_header and introduction.style != "attribution":
            message.kind = "forward" if "forward" in (message.kind, latest.message.kind) else "reply"
            message.author = message.author or latest.message.author
            latest.message = message
            self.speaking[depth + deeper] = part = latest
        elif deeper and (known := self.speaking.get(depth + 1)) and _is_same(known.message, message):
            known.message, part = message, known
        else:
            part = self._open(depth + deeper, message, current or self._holder(depth))
        # Yahoo writes a bare attribution, then repeats the header inside the quote.
        part.awaits_header = introduction.style == "banner" or (deeper and not part.pieces and not part.message.date)
        part.message.whole = introduction.style != "attribution"

    def _holder(self, depth: int) -> _Part:
        return next(self.speaking[outer] for outer in range(depth - 1, -1, -1) if outer in self.speaking)

    def _open(self, depth: int, message: Quoted, holder: _Part) -> _Part:
        if message.author or message.subject:
            self.speaking = {outer: part for outer, part in self.speaking.items() if outer < depth}
        outer = next((outer for outer, part in self.speaking.items() if part is holder), depth - 1)
        part = self.speaking[depth] = _Part(message, holder, holder.generation + max(depth - outer, 1))
        self.parts.append(part)
        return part


def split_zones(body: str) -> Zones:
    """Cuts a plain-text body into the sender's own words, their signature, and the messages that they quote."""
    runs = [run for run in quote_runs(repair(body)) if not run.text.isspace()]
    last_run_at = {run.depth: number for number, run in enumerate(runs)}
    chain = _Chain()
    own = chain.parts[0]
    for number, run in enumerate(runs):
        before_quote = number + 1 < len(runs) and runs[number + 1].depth > run.depth
        introductions = _introductions(run, before_quote)
        position = 0
        for introduction in introductions:
            chain.add_text(run.depth, run.text[position : introduction.start])
            position = introduction.end
            speaker = chain.speaking.get(run.depth)
            # An attribution that opens the body is followed by the sender's words, wherever its quote is.
            opens_body = introduction.style == "attribution" and speaker is chain.parts[-1] is own and not own.pieces
            may_open_quote = before_quote and introduction is introductions[-1]
            depth_returns = last_run_at[run.depth] > number
            deeper = opens_body or (may_open_quote and _opens_deeper(run, introduction, speaker, depth_returns))
            chain.introduce(run.depth, introduction, deeper)
        chain.add_text(run.depth, run.text[position:])
    quoted = [_finish(part) for part in sorted(chain.parts[1:], key=lambda part: part.generation)]
    # A lone "[...]" between two quotes says only that a quote was cut.
    own.pieces = [piece for piece in own.pieces if not _OMISSION.fullmatch(piece.strip())]
    text, signature = _words_and_signature(own)
    return Zones(text, signature, [message for message in quoted if message.text or message.author or message.subject])


def _introductions(run: Run, before_quote: bool) -> list[Introduction]:
    """The banners, header blocks and attribution lines of a run, in order and without overlap."""
    banners = list(find_banners(run.text))
    after_banner = {gap.end() for banner in banners if (gap := _SPACE.match(run.text, banner.end))}
    found = [
        *banners,
        *find_column_headers(run.text),
        *find_headers(run.text, after_banner),
        *find_attributions(run.text, before_quote),
    ]
    kept: list[Introduction] = []
    for introduction in sorted(found, key=lambda introduction: introduction.start):
        if kept and introduction.start < kept[-1].end:
            continue
        if kept and kept[-1].style == "banner" and introduction.style == "header":
            # Notes stationery puts the name of a company or an office between the two.
            between = run.text[kept[-1].end : introduction.start].strip()
            if len(between) < 60 and "\n" not in between:
                introduction = introduction._replace(start=kept[-1].end)
        kept.append(introduction)
    return kept


def _opens_deeper(run: Run, introduction: Introduction, speaker: _Part | None, depth_returns: bool) -> bool:
    """Whether the last introduction of a run belongs to the quote that follows the run."""
    rest = run.text[introduction.end :].strip()
    if introduction.style == "attribution":
        # Some greet between the attribution and the quote. Apple Mail puts the attribution inside the quote.
        return not rest or (speaker is not None and depth_returns and len(rest) < _GREETING_LENGTH)
    # Under a header block, a quote with answers is the earlier message's own, unless nothing was said above it.
    return not rest and (introduction.style == "banner" or not depth_returns or not (speaker and speaker.pieces))


def _is_same(known: Quoted, introduced: Quoted) -> bool:
    return not known.author or (known.author, known.date) == (introduced.author, introduced.date)


def _words_and_signature(part: _Part) -> tuple[str, str]:
    pieces = [piece.rstrip().lstrip("\n") for piece in part.pieces]
    signature = ""
    if pieces and not part.signature:
        pieces[-1], signature = split_at_contact_block(pieces[-1], may_be_all=len(pieces) > 1)
    return "\n\n".join(pieces).strip(), (part.signature or signature).strip()


def _finish(part: _Part) -> Quoted:
    message, holder = part.message, part.holder
    message.text = _words_and_signature(part)[0]
    if holder and _FORWARD_SUBJECT.match(holder.message.subject):
        message.kind = "forward"
    answered_below = holder is not None and 0 <= part.first_piece < len(holder.pieces)
    if answered_below:
        message.whole = message.whole and len(part.pieces) == 1
    elif holder and not message.whole:
        message.whole = holder.message.whole and bool(message.text) and not _OMISSION.search(message.text)
    return message
