"""One complete set of findings: the tables, and the graph and search index made from them."""

import json
from collections.abc import Collection, Iterable
from dataclasses import asdict, dataclass, field
from functools import cached_property
from pathlib import Path

import pandas as pd

from .files import write_bytes
from .tables import Tables


@dataclass
class Colophon:
    """How an edition was made."""

    evidence: str
    """A hash of the batches that it covers and of the code that made its findings."""
    neo4j: str | None
    methods: dict[str, str] = field(default_factory=dict)
    """The method of each job whose findings it holds."""
    behind: list[str] = field(default_factory=list)
    """The jobs among those that have not seen the newest evidence and corrections."""
    entries: list[int] = field(default_factory=list)
    """The numbers of the curation log's entries that it shows."""

    def revised(self, evidence: str, neo4j: str | None, entries: list[int]) -> Colophon:
        behind = self.behind if evidence == self.evidence else self.methods
        return Colophon(evidence, neo4j, dict(self.methods), list(behind), entries)

    def fall_behind(self, jobs: Iterable[str]) -> None:
        self.behind += [job for job in jobs if job in self.up_to_date]

    def ran(self, job: str, method: str, instead_of: Collection[str]) -> None:
        self.methods = {other: used for other, used in self.methods.items() if other not in instead_of} | {job: method}
        self.behind = [other for other in self.behind if other != job and other in self.methods]

    @property
    def up_to_date(self) -> dict[str, str]:
        return {job: method for job, method in self.methods.items() if job not in self.behind}


class Edition:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.graph = path / "graph.lbug"
        self.search = path / "search"

    @cached_property
    def colophon(self) -> Colophon:
        return Colophon(**json.loads((self.path / "colophon.json").read_bytes()))

    def table(self, name: str) -> pd.DataFrame:
        return pd.read_parquet(self._file(name))

    def size(self, name: str) -> int:
        return self.tables().size(name)

    def tables(self) -> Tables:
        return Tables.found_in(self.path / "tables")

    def write(self, tables: Tables, colophon: Colophon) -> None:
        tables.copy_to(self.path / "tables")
        write_bytes(json.dumps(asdict(colophon), indent=2).encode(), self.path / "colophon.json")

    def _file(self, name: str) -> Path:
        return self.path / "tables" / f"{name}.parquet"
