"""Eudora for Windows moves a message's files to its Attach folder, and leaves a line that names each."""

import re
from collections.abc import Iterator
from functools import cached_property
from itertools import dropwhile
from pathlib import Path, PureWindowsPath

from ..limits import LARGEST_MESSAGE
from ..parse.conversion import file_part, multipart
from ..parse.decoding import decode
from .detached import encoded_size, is_plain_file, not_beside
from .item import Item

ENVELOPE = b"From ???@??? "
_MOVED = re.compile(rb'^Attachment Converted: "?([^"\n]{1,500}?)"? *$', re.M)
_CONTENT_HEADER = re.compile(rb"^Content-.*\n(?:[ \t].*\n)*", re.M | re.I)


class AttachFolder:
    def __init__(self, mailbox: Path | None) -> None:
        """A mailbox that is not on disk has none."""
        self._mailbox = mailbox

    def joined(self, item: Item) -> Iterator[Item]:
        """The message with its files put back, and a note if any is missing."""
        text = re.sub(rb"\r\n?", b"\n", item.raw)
        names = dict.fromkeys(PureWindowsPath(decode(path)).name.casefold() for path in _MOVED.findall(text))
        files = [self._files[name] for name in names if name in self._files]
        files = files if len(text) + sum(map(encoded_size, files)) <= LARGEST_MESSAGE else []
        yield item._replace(raw=_with_files(text, files)) if files else item
        if len(files) < len(names):
            yield not_beside(item.source, item.position, item.folder)

    @cached_property
    def _files(self) -> dict[str, Path]:
        """By name, in any case as on Windows. Mailboxes may lie in folders called NAME.fol."""
        above = self._mailbox.parents if self._mailbox else ()
        top = next(dropwhile(lambda folder: folder.suffix.lower() == ".fol", above), None)
        files = sorted(top.glob("[Aa][Tt][Tt][Aa][Cc][Hh]/*")) if top else ()
        return {file.name.casefold(): file for file in files if is_plain_file(file) and not file.parent.is_symlink()}


def _with_files(text: bytes, files: list[Path]) -> bytes:
    head, _, body = text.partition(b"\n\n")
    own = b"".join(_CONTENT_HEADER.findall(head + b"\n")) + b"\n" + body
    parts = [own, *(file_part(file.name, file.read_bytes()) for file in files)]
    return _CONTENT_HEADER.sub(b"", head + b"\n") + multipart("mixed", parts)
