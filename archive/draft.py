"""The tables of the next edition. Each step is kept until it is published, so a command that failed resumes."""

import shutil
from collections.abc import Callable, Mapping
from pathlib import Path

import pandas as pd
import pyarrow as pa

from ..common.text import short_hash
from .edition import Edition
from .tables import Tables


class Draft:
    def __init__(self, path: Path, last: Edition | None) -> None:
        self._path, self._steps_so_far = path, last.path.name if last else ""
        self.tables = last.tables() if last else Tables({})

    def step(self, make: Callable[[], Mapping[str, pd.DataFrame]], *inputs: object) -> None:
        """Lay what `make` gives over the tables. `inputs` are all that it depends on, besides the steps before."""
        self._steps_so_far = short_hash(self._steps_so_far, *inputs)
        done = self._path / self._steps_so_far
        if not done.exists():
            partial = done.with_name("partial")
            shutil.rmtree(partial, ignore_errors=True)
            Tables.written(make(), partial)
            partial.rename(done)
            pa.default_memory_pool().release_unused()
        self.tables |= Tables.found_in(done)
