"""The record of what was done to an archive."""

import pandas as pd

from ..archive.folder import Archive
from ..archive.originals import damaged
from .reader import Folder

_COMMON = ["at", "event", "letterbook"]


def events(archive: Folder, limit: int | None = None) -> pd.DataFrame:
    """The latest first, each with its time, the version of Letterbook and its `details`."""
    record = Archive(archive).events
    try:
        rows = [[*map(event.pop, _COMMON), event] for event in reversed(record.read())]
    except ValueError, KeyError:
        raise damaged(record.path) from None
    table = pd.DataFrame(rows, columns=[*_COMMON, "details"])
    return table.assign(at=pd.to_datetime(table["at"], utc=True))[:limit]
