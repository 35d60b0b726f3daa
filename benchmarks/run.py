"""Print the table of docs/benchmarks.md: python benchmarks/run.py ENRON WORK [PART...]

ENRON is the unpacked tree of Enron files, and WORK a folder with 25 GB free. Later parts read the archives of earlier.
"""

import os
import shutil
import sys
from collections.abc import Iterator
from pathlib import Path
from unittest.mock import patch

import commands
import neo4j_load
import pages
import peers
import scale
import shapes
from timing import letterbook

from letterbook import workflow
from letterbook.cli.serving import SAMPLE

Rows = Iterator[tuple[str, str]]
_ENRON = ("jeff.dasovich@enron.com", "california")


def loading(_tree: Path, work: Path) -> Rows:
    seconds = neo4j_load.compare(work / "enron")
    yield "Neo4j, plain UNWIND and MERGE", f"{seconds['plain']:.0f} s"
    for way, name in (("letterbook", "Letterbook through Bolt"), ("import", "`export` and `neo4j-admin`")):
        yield f"Neo4j, {name}", f"{seconds[way]:.0f} s: {seconds['plain'] / seconds[way]:.2f} times as fast"
    yield "Neo4j, again with nothing changed", f"{seconds['unchanged']:.0f} s"


def reading(_tree: Path, work: Path) -> Rows:
    shutil.rmtree(work / "sample", ignore_errors=True)
    yield "`build`, the sample", str(letterbook("build", SAMPLE, "--archive", work / "sample"))
    yield from _read("the sample", work / "sample", "Ruth Adler", "Kestrel")
    yield from _read("Enron", work / "enron", *_ENRON)


def reading_full(_tree: Path, work: Path) -> Rows:
    yield from _read("full size", work / "full", *_ENRON)


def reading_neo4j(_tree: Path, work: Path) -> Rows:
    home = work / "neo4j"
    shutil.rmtree(home, ignore_errors=True)
    archive = shutil.copytree(work / "enron", home / "archive")
    with neo4j_load.running_neo4j(home, "2g") as server, patch.dict(os.environ, NEO4J_PASSWORD=server.password):
        workflow.build([], archive, neo4j=server.uri)
        yield from _read("Enron on Neo4j", archive, *_ENRON)


def _read(name: str, archive: Path, who: str, topic: str) -> Rows:
    yield f"{name}: commands", commands.summary(commands.measure(archive, who, topic))
    yield f"{name}: first Python calls", commands.summary(commands.measure_calls(archive, who, topic))
    yield f"{name}: queries", commands.summary(pages.measure_queries(archive))
    yield f"{name}: pages", commands.summary(pages.measure(archive))


PARTS = {
    "mu": peers.beside_mu,
    "notmuch": peers.beside_notmuch,
    "loading": loading,
    "scale": scale.full_size,
    "mbox": scale.large_mbox,
    "shapes": shapes.measure,
    "reading": reading,
    "reading-full": reading_full,
    "reading-neo4j": reading_neo4j,
}

if __name__ == "__main__":
    tree, work = (Path(folder).resolve() for folder in sys.argv[1:3])
    work.mkdir(exist_ok=True)
    print("| what | measured |\n|---|---|")
    for part in sys.argv[3:] or PARTS:
        for what, measured in PARTS[part](tree, work):
            print(f"| {what} | {measured} |", flush=True)
