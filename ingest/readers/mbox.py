"""Mailboxes in which a "From " line starts each message: mbox in its dialects, and pipermail."""

import io
import re
from collections import deque
from collections.abc import Iterator
from itertools import chain, pairwise
from pathlib import PurePosixPath
from typing import IO

from .item import Item

_BYTE_ORDER_MARK = "\xef\xbb\xbf"
_ENVELOPE = re.compile(r"From (?:\s*-?\s*$|.{0,300}\b\d{1,2}:\d\d\b.{0,30}$)")
_HEADER = re.compile(r">From |[!-9;-~]+[ \t]*:")
# The first line of `git format-patch` output, which people paste into mail.
_PATCH = re.compile(r"From [0-9a-f]{40} Mon Sep 17 00:00:00 2001")
_BLANK_LINE = re.compile(r"\r?\n\r?\n|\r\r")
_CONTENT_LENGTH = re.compile(r"[\r\n]Content-Length:[ \t]*(\d{1,8})\b", re.I)


def recognises(head: bytes) -> bool:
    lines = head.decode("latin-1").removeprefix(_BYTE_ORDER_MARK).lstrip().splitlines()
    return len(lines) > 1 and lines[0].startswith("From ") and bool(_HEADER.match(lines[1]))


def read(stream: IO[bytes], source: str) -> Iterator[Item]:
    folder = PurePosixPath(re.sub(r"(/mbox|\.(mbox|mbx|txt|gz|bz2|xz))+$", "", source, flags=re.I)).name
    # Latin-1 maps bytes to characters one to one, and newline="" splits at CR, LF or both and keeps them.
    lines = io.TextIOWrapper(stream, encoding="latin-1", newline="")
    for position, message in enumerate(_honour_lengths(_pieces(lines))):
        yield Item(source, position, _without_separator(message).encode("latin-1"), folder)


def _pieces(lines: Iterator[str]) -> Iterator[str]:
    """Cut where an envelope line is followed by a header, so that a body line starting "From " does not cut."""
    piece = [next(filter(str.strip, (line.removeprefix(_BYTE_ORDER_MARK) for line in lines)))]
    of_patches = bool(_PATCH.match(piece[0]))
    for line, following in pairwise(chain(lines, [""])):
        if (
            line.startswith("From ")
            and _ENVELOPE.match(line)
            and _HEADER.match(following)
            and (of_patches or not _PATCH.match(line))
        ):
            yield "".join(piece)
            piece = []
        piece.append(line)
    yield "".join(piece)


def _honour_lengths(pieces: Iterator[str]) -> Iterator[str]:
    """Undo the cuts inside a message's Content-Length, if that length ends where a piece does: it often lies."""
    ahead: deque[str] = deque()
    while piece := ahead.popleft() if ahead else next(pieces, ""):
        missing, taken = _stated_size(piece) - len(piece), 0
        while missing > 2:
            if taken == len(ahead):
                if not (following := next(pieces, "")):
                    break
                ahead.append(following)
            missing -= len(ahead[taken])
            taken += 1
        yield piece + "".join(ahead.popleft() for _ in range(taken if abs(missing) <= 2 else 0))


def _stated_size(piece: str) -> int:
    blank = _BLANK_LINE.search(piece)
    length = blank and _CONTENT_LENGTH.search(piece, 0, blank.start())
    return blank.end() + int(length[1]) if blank and length else 0


def _without_separator(message: str) -> str:
    """The blank line before the next envelope belongs to the mailbox, and appears only once more mail is added."""
    for line_end in ("\r\n", "\n", "\r"):
        if message.endswith(line_end * 2):
            return message.removesuffix(line_end)
    return message
