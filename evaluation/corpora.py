"""The real corpora in a data folder, as raw mail and as archives that are kept between runs."""

import os
from collections.abc import Iterator
from functools import cache
from pathlib import Path

import pandas as pd
import pyarrow as pa
import pyarrow.dataset as ds

from .. import workflow
from ..archive.folder import Archive
from ..archive.parsed import PARSED
from ..explore.reader import edition
from ..ingest.readers import mbox
from ..ingest.sources import find_items
from ..workflow.labelling import label_acts
from ..workflow.parsing import store_and_parse

LISTS = ("python-dev", "r-devel", "openbmc")


def raw_messages(data: Path, corpus: str) -> Iterator[tuple[str, bytes]]:
    """Each message with its path inside the corpus file; `file#n` is the nth of a mailbox, from 0."""
    tar = _tar(data, corpus)
    for item in find_items(tar):
        path = item.source.partition(f"{tar.name}/")[2]
        yield f"{path}#{item.position}" if mbox.recognises(item.raw[:1000]) else path, item.raw


@cache
def built(data: Path, corpus: str) -> Path:
    """An archive of the corpus, with every default job run."""
    workflow.build(_tar(data, corpus), _folder(corpus))
    return _folder(corpus)


@cache
def ingested(data: Path, corpus: str) -> dict[str, pd.DataFrame]:
    """The tables of the corpus, at least those that need no job."""
    workflow.ingest(_tar(data, corpus), _folder(corpus))
    return dict(edition(_folder(corpus)).tables())


@cache
def parsed(data: Path, corpus: str) -> pa.Table:
    """A parsed row for each copy, for measures that need to hide something before messages are assembled."""
    archive = Archive.create(_folder(corpus))
    with archive.writing():
        return ds.dataset(store_and_parse(archive, find_items(_tar(data, corpus))), schema=PARSED).to_table()


def act_scores(messages: pd.DataFrame) -> pd.DataFrame:
    """The default model's confidences for messages that are in no archive, in their order."""
    archive = Archive.create(_folder("labels"))
    with archive.writing():
        return label_acts(archive, messages, "default")["act_scores"]


def _tar(data: Path, corpus: str) -> Path:
    return data / "corpora" / f"{corpus}.tar.xz"


def _folder(corpus: str) -> Path:
    return Path(os.environ.get("LETTERBOOK_EVALUATION", "letterbook-evaluation")) / corpus
