"""One message in a file, as in Maildir, the CMU Enron tree and .eml folders."""

import re
from collections.abc import Iterator
from typing import IO

from .item import Item
from .streams import whole

_STARTS_WITH_HEADER = re.compile(rb"(?:\xef\xbb\xbf)?\s*[!-9;-~]+[ \t]*:")
_BLANK_LINE = re.compile(rb"\n\r?\n|\r\r")
_MAIL_HEADER = re.compile(
    rb"(?:^|[\r\n])(?:\xef\xbb\xbf)?"
    rb"(from|to|cc|subject|date|message-id|received|return-path|delivered-to|mime-version|content-type)[ \t]*:",
    re.I,
)


def recognises(head: bytes) -> bool:
    headers = _BLANK_LINE.split(head.lstrip(), maxsplit=1)[0]
    return bool(_STARTS_WITH_HEADER.match(headers) and _MAIL_HEADER.search(headers))


def folder_of(source: str) -> str:
    """The folder that a mail program would show: Maildir's cur and new are not folders of their own."""
    above, parent, _ = f"//{source}".rsplit("/", 2)
    return (above.rpartition("/")[2] if parent in ("cur", "new", "tmp") else parent).removeprefix(".")


def read(stream: IO[bytes], source: str) -> Iterator[Item]:
    yield Item(source, 0, whole(stream), folder_of(source))
