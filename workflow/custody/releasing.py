"""A new archive for readers, built afresh: a graph file and an index both keep what is deleted from them."""

from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path

import pyarrow.dataset as ds

from ...analytics.custody.scope import Fact
from ...archive.folder import Archive
from ...archive.parsed import PARSED
from ...explore.screening import screen
from ...ingest.assemble import assemble
from ...ingest.readers.item import Item
from ..commands import PathLike, build
from ..jobs import JOBS
from ..parsing import store_and_parse
from .copies import OpenMail, Tally
from .outputs import new_output, note_event

_CARRIED = ("merge", "split", "rename", "title", "manager", "act", "link", "task")
_MESSAGES, _PEOPLE = ("message", "parent", "beside"), ("person", "other")
_WORDS = ("name", "title", "words", "value")


def release(archive: PathLike, output: PathLike, keep_unsearchable: bool = False) -> Tally:
    """Build an archive of the open mail at `output`.

    With `keep_unsearchable`, files are kept unless withheld words are found in them, which a scan may hide.
    """
    folder = Archive(archive)
    with new_output(output, folder) as draft:
        mail = OpenMail(folder, screen(archive), keep_unsearchable)
        made = build_release(mail, draft)
        # Before it appears, so that no failure leaves a release in the way of the next attempt.
        note_event(folder, "release", output=str(Path(output).resolve()), release=made.id, **asdict(mail.tally))
    return mail.tally


def build_release(mail: OpenMail, path: Path) -> Archive:
    made = Archive.create(path)
    parsed = store_and_parse(made, (Item(copy.place, copy.position, copy.raw, copy.folder) for copy in mail))
    for kind, facts in _corrections(mail, parsed):
        # The archivist's own summary may name what is withheld.
        made.curation.add(kind, f"Entered before the release: {kind}", facts)
    # A user's own model is named by its path, and may have learnt from restricted mail.
    methods = {job: method for job, method in mail.edition.colophon.methods.items() if method in JOBS[job].methods}
    build([], path, methods)
    made.remember(released=True)
    made.events.add("release", batches=[batch.name for batch in parsed])
    return made


def _corrections(mail: OpenMail, parsed: list[Path]) -> Iterator[tuple[str, list[Fact]]]:
    """The entries that concern only open mail, anchored to the copies as they are in the release."""
    entries = mail.archive.curation.in_force(*_CARRIED)
    if not entries:
        return
    tables = assemble(ds.dataset(parsed, schema=PARSED), [])
    messages = {id: id for id in tables["messages"].id} | mail.checksums
    people = {*tables["addresses"].address, *tables["people"].id}

    def carried(fact: Fact) -> Fact | None:
        anchors = {key: messages.get(fact[key]) for key in _MESSAGES if fact.get(key)}
        present = all(anchors.values()) and people.issuperset(filter(None, map(fact.get, _PEOPLE)))
        return fact | anchors if present and all(is_open(fact[key]) for key in _WORDS if fact.get(key)) else None

    def is_open(words: str) -> bool:
        return not mail.screen or mail.screen.cutter().subject(words, inherited=True) == words

    for entry in entries:
        if facts := list(filter(None, map(carried, entry.facts))):
            yield entry.kind, facts
