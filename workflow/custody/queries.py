"""The messages that a restricted query finds through their attachments, which the archive's own index lacks."""

import tempfile
from pathlib import Path

import pandas as pd

from ...analytics.custody.parts import all_leaves
from ...archive.edition import Edition
from ...archive.folder import Archive
from ...archive.originals import read_originals
from ...archive.tables import Tables
from ...common.parallel import parallel_map
from ...explore.restrictions import RESTRICT, in_force
from ...graph import index
from ...graph.syntax import parse_search
from ...ingest.parse.mime import read_mime


def found_by_files(archive: Archive, edition: Edition) -> set[str]:
    queries = [fact["query"] for fact in in_force(archive, RESTRICT) if "query" in fact]
    if not queries:
        return set()
    tables = edition.tables()
    messages, copies = tables["messages"], tables["copies"]
    carriers = copies[copies.message.isin(tables["attachments"].message)].set_index("id").message.to_dict()
    if not carriers:
        return set()
    tasks = ((batch, carriers) for batch in archive.evidence.batches())
    rows = {row for found in parallel_map(_file_texts, tasks) for row in found}
    files = pd.DataFrame(list(rows), columns=["id", "body"], dtype="str")
    bodies = tables["bodies"]
    bodies = pd.concat([bodies[bodies.id.isin(files.id)], files]).groupby("id", sort=False).body.agg("\n".join)
    carrying = {"messages": messages[messages.id.isin(files.id)], "bodies": bodies.reset_index()}
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        index.write(path := Path(scratch) / "index", tables | Tables.written(carrying, Path(scratch)))
        return _matches(path, queries, len(bodies))


def _file_texts(task: tuple[Path, dict[str, str]]) -> list[tuple[str, str]]:
    batch, carriers = task
    return [
        (carriers[id], "\n".join(f"{leaf.name}\n{leaf.words}" for leaf in all_leaves(read_mime(raw)) if leaf.is_file))
        for id, raw in read_originals(batch, carriers)
    ]


def _matches(path: Path, queries: list[str], most: int) -> set[str]:
    opened = index.open_index(path)
    searcher = opened.searcher()
    found = (searcher.search(parse_search(opened, query, everything=True), most).hits for query in queries)
    return {searcher.doc(address)["id"][0] for hits in found for _, address in hits}
