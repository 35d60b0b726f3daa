"""How much one file on disk may unpack to, over all the containers inside it."""

import io
import os
from typing import Any

from .. import limits


class Allowance:
    def __init__(self, path: str) -> None:
        self._path = path
        self._spent = 0

    def spend(self, size: int) -> None:
        total = self._spent + size
        beyond = total - limits.FREE_EXPANSION
        if beyond > 0 and beyond > limits.EXPANSION * os.path.getsize(self._path):  # noqa: PTH202
            raise limits.Refused(
                f"the file unpacks to more than the limit of {limits.EXPANSION} times its size; unpack it first"
            )
        self._spent = total


class Metered(io.RawIOBase):
    """A decompressed stream, whose size is known only by reading it."""

    def __init__(self, stream: Any, allowance: Allowance) -> None:
        self._stream, self._allowance = stream, allowance
        self._position = 0

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return True

    def tell(self) -> int:
        return self._position

    def readinto(self, buffer: Any) -> int:
        size = self._stream.readinto(buffer)
        self._position += size
        self._allowance.spend(size)
        return size

    def seek(self, offset: int, whence: int = os.SEEK_SET) -> int:
        """Going forward decompresses what is passed over, and going back starts again."""
        target = offset + (self._position if whence == os.SEEK_CUR else 0)
        self._allowance.spend(target - self._position if target >= self._position else max(target, 0))
        self._position = self._stream.seek(target)
        return self._position
