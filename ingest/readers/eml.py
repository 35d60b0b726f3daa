"""One message in a file, as in Maildir, the CMU Enron tree and .eml folders."""

import re
from collections.abc import Iterator
from pathlib import PurePosixPath
from typing import IO

from .item import Item
from .streams import whole

_STARTS_WITH_HEADER = re.compile(rb"(?:\xef\xbb\xbf)?\s*[!-9;-~]+[ \t]*:")
_MAIL_HEADER = re.compile(
    rb"(?:^|[\r\n])(?:\xef\xbb\xbf)?"
    rb"(from|to|cc|subject|date|message-id|received|return-path|delivered-to|mime-version|content-type)[ \t]*:",
    re.I,
)


def recognises(head: bytes) -> bool:
    headers = re.split(rb"\n\r?\n|\r\r", head.lstrip(), maxsplit=1)[0]
    return bool(_STARTS_WITH_HEADER.match(headers) and _MAIL_HEADER.search(headers))


def folder_of(source: str) -> str:
    """The folder that a mail program would show: Maildir's cur and new are not folders of their own."""
    parent = PurePosixPath(source).parent
    return (parent.parent if parent.name in ("cur", "new", "tmp") else parent).name.removeprefix(".")


def read(stream: IO[bytes], source: str) -> Iterator[Item]:
    yield Item(source, 0, whole(stream), folder_of(source))
