"""Store new mail, and parse every batch that this version of the parser has not."""

from collections.abc import Iterable
from itertools import chain
from pathlib import Path

from ..archive.files import write_bytes
from ..archive.folder import Archive
from ..archive.parsed import parse_batch
from ..common.parallel import parallel_map, progress
from ..common.version import code_version
from ..ingest.readers.item import Item


def store_and_parse(archive: Archive, items: Iterable[Item]) -> list[Path]:
    """The parsed file of each batch in the archive."""
    cache = archive.cache(
        "parsed", code_version("ingest/parse/*.py", "ingest/zones/*.py", "ingest/limits.py", "common/text.py")
    )
    waiting = [batch for batch in archive.evidence.batches() if not (cache / batch.name).exists()]
    batches = ((batch.name, batch.read_bytes()) for batch in chain(waiting, archive.evidence.add(items)))
    with progress("Reading mail", "items") as bar:
        for name, content, rows in parallel_map(parse_batch, batches):
            write_bytes(content, cache / name)
            bar.update(rows)
    return [cache / batch.name for batch in archive.evidence.batches()]
