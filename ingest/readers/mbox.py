"""Mailboxes in which a "From " line starts each message: mbox in its dialects, Thunderbird, Eudora and pipermail."""

import io
import re
from collections import deque
from collections.abc import Iterator
from pathlib import Path, PurePosixPath

from .. import limits
from . import eml, eudora
from .item import Item
from .streams import BLOCK, on_disk, whole

_HEADER = rb"(?:>From |[!-9;-~]{1,200}[ \t]{0,20}:)"
_OPENING = re.compile(rb"(?:\xef\xbb\xbf)?\s*(?=From [^\r\n]*(?:\r\n?|\n)" + _HEADER + rb")")
# An envelope is bare, has only Gmail's number, or has a time.
_ENVELOPE = rb"(?:[ \t-]{0,20}|\d{1,30}@xxx|[^\r\n]{0,300}\b\d{1,2}:\d\d\b[^\r\n]{0,30})"
# A header must follow it, so that a body line starting "From " does not cut.
_CUT = re.compile(rb"From (?<=[\r\n]From )%b(?:\r\n?|\n)(?=%b)" % (_ENVELOPE, _HEADER))
_LONGEST_CUT = 1000
# The first line of `git format-patch` output, which people paste into mail.
_PATCH = re.compile(rb"From [0-9a-f]{40} Mon Sep 17 00:00:00 2001")
_BLANK_LINE = re.compile(rb"\r?\n\r?\n|\r\r")
_CONTENT_LENGTH = re.compile(rb"[\r\n]Content-Length:[ \t]*(\d{1,8})\b", re.I)
_SLACK = 2
_MAILDIR_FILE = re.compile(r"/(?:cur|new)/\d{9,}\.[^/]*$")


def recognises(head: bytes) -> bool:
    return bool(_OPENING.match(head))


def read(stream: io.BufferedReader, source: str) -> Iterator[Item]:
    folder = PurePosixPath(re.sub(r"(/mbox|\.(mbox|mbx|txt|gz|bz2|xz|zst))+$", "", source, flags=re.I)).name
    # A file of one message may open with an envelope line too.
    if re.search(r"\.eml$|/(cur|new)/[^/]*$", source, re.I):
        folder = eml.folder_of(source)
    attach = eudora.AttachFolder(Path(source) if on_disk(stream) else None)
    # Maildir escapes nothing, so no line in its files starts another message.
    messages = [whole(_opened(stream))] if _MAILDIR_FILE.search(source) else _honour_lengths(_pieces(_opened(stream)))
    for position, message in enumerate(messages):
        if not 0 < len(message) <= limits.LARGEST_MESSAGE:
            yield Item(source, position, problem=f"refused: {limits.too_large()}")
            continue
        item = Item(source, position, _without_separator(message), folder)
        yield from attach.joined(item) if message.startswith(eudora.ENVELOPE) else (item,)


def _opened(stream: io.BufferedReader) -> io.BufferedReader:
    """At its first envelope."""
    opening = _OPENING.match(stream.peek())
    assert opening
    stream.read(opening.end())
    return stream


def _pieces(stream: io.BufferedReader) -> Iterator[bytes]:
    """What lies between the cuts. A piece that is too large to hold is passed over, and given as empty."""
    held, too_large = bytearray(), False
    while block := stream.read1(BLOCK):
        searched, start = max(len(held) - _LONGEST_CUT, 0), 0
        held += block
        for cut in [cut.start() for cut in _CUT.finditer(held, searched)]:
            if not _PATCH.match(held, cut) or _PATCH.match(held, start):
                yield b"" if too_large else bytes(held[start:cut])
                start, too_large = cut, False
        del held[:start]
        if too_large := too_large or len(held) > limits.LARGEST_MESSAGE + _LONGEST_CUT:
            del held[:-_LONGEST_CUT]
    yield b"" if too_large else bytes(held)


def _honour_lengths(pieces: Iterator[bytes]) -> Iterator[bytes]:
    """Undo the cuts inside a message's Content-Length, if that length ends where a piece does: it often lies."""
    ahead: deque[bytes] = deque()
    ends: set[int] = set()
    given = seen = 0

    def look_further() -> bool:
        nonlocal seen
        if (piece := next(pieces, None)) is not None:
            ahead.append(piece)
            # No length is true across a piece that was passed over.
            seen += len(piece) or limits.LARGEST_MESSAGE
            ends.add(seen)
        return piece is not None

    while ahead or look_further():
        stated = given + _stated_size(ahead[0])
        while seen < stated - _SLACK and look_further():
            pass
        end = min(ends.intersection(range(stated - _SLACK, stated + _SLACK + 1)), default=given)
        taken = []
        while not taken or given < end:
            taken.append(ahead.popleft())
            given += len(taken[-1]) or limits.LARGEST_MESSAGE
            ends.remove(given)
        yield b"".join(taken)


def _stated_size(piece: bytes) -> int:
    blank = _BLANK_LINE.search(piece)
    length = blank and _CONTENT_LENGTH.search(piece, 0, blank.start())
    return blank.end() + int(length[1]) if blank and length else 0


def _without_separator(message: bytes) -> bytes:
    """The blank line before the next envelope belongs to the mailbox, and appears only once more mail is added."""
    for line_end in (b"\r\n", b"\n", b"\r"):
        if message.endswith(line_end * 2):
            return message.removesuffix(line_end)
    return message
