"""Reading a stream whose length is unknown."""

import io
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO, Any

from ..limits import check_size

BLOCK = 1 << 15


def whole(stream: IO[bytes]) -> bytes:
    """All of a stream that holds one message."""
    blocks = [stream.read(BLOCK)]
    while len(blocks[-1]) == BLOCK:
        blocks.append(stream.read(BLOCK))
        check_size((len(blocks) - 1) * BLOCK + len(blocks[-1]))
    return b"".join(blocks)


def on_disk(stream: io.BufferedReader) -> bool:
    return isinstance(stream.raw, io.FileIO)


@contextmanager
def random_access(stream: io.BufferedReader) -> Iterator[Any]:
    """Inside a container every seek would decompress again, so a member is copied to a file with no name."""
    if on_disk(stream):
        yield stream
    else:
        with tempfile.TemporaryFile() as copy:
            shutil.copyfileobj(stream, copy, BLOCK)
            yield copy
