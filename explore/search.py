"""Full-text search."""

from functools import lru_cache
from pathlib import Path

import pandas as pd

from ..graph.index import open_index
from ..graph.syntax import parse_search
from .messages import messages
from .reader import Folder, edition

_index = lru_cache(maxsize=4)(open_index)


def search(archive: Folder, query: str, limit: int | None = 20, everything: bool = False) -> pd.DataFrame:
    """The best matches first, in subjects and senders' own words, or with `everything` in whole bodies too."""
    found = hits(archive, query, limit, everything)
    return messages(archive, found.id)


def hits(archive: Folder, query: str, limit: int | None, everything: bool = False) -> pd.DataFrame:
    """The `id` and BM25 `score` of the best matches."""
    index = _index(edition(archive).search)
    searcher = index.searcher()
    most = max(1, searcher.num_docs if limit is None else min(limit, searcher.num_docs))
    found = searcher.search(parse_search(index, query, everything), most, count=False).hits[:limit]
    return pd.DataFrame([(searcher.doc(address)["id"][0], score) for score, address in found], columns=["id", "score"])


def count_matches(archive: Folder, query: str, everything: bool = False) -> int:
    index = _index(edition(archive).search)
    return index.searcher().search(parse_search(index, query, everything), 1).count  # pyright: ignore[reportAttributeAccessIssue]


def matching_ids(archive: Folder, query: str, everything: bool = False) -> list[str]:
    """Of all matches, the best first."""
    return _matching_ids(edition(archive).path, archive, query, everything)


@lru_cache(maxsize=16)
def _matching_ids(edition: Path, archive: Folder, query: str, everything: bool) -> list[str]:
    """One search is listed, counted and faceted. The edition is here for the cache's sake."""
    return hits(archive, query, None, everything).id.tolist()
