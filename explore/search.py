"""Full-text search."""

import pandas as pd
import tantivy

from ..common.errors import LetterbookError
from ..graph.index import open_index
from ..graph.syntax import parse_search
from .messages import messages
from .reader import Folder, edition, per_edition


def search(archive: Folder, query: str, limit: int | None = 20, everything: bool = False) -> pd.DataFrame:
    """The best matches first, in subjects and senders' own words, or with `everything` in whole bodies too."""
    found = hits(archive, query, limit, everything)
    return messages(archive, found.id)


def hits(archive: Folder, query: str, limit: int | None, everything: bool = False) -> pd.DataFrame:
    """The `id` and BM25 `score` of the best matches."""
    index = _index(archive)
    searcher = index.searcher()
    # tantivy panics at a limit of 0, and sets memory aside for the whole of a large one.
    most = max(1, searcher.num_docs if limit is None else min(limit, searcher.num_docs))
    found = searcher.search(parse_search(index, query, everything), most, count=False).hits[:limit]
    ids = [""] * len(found)
    # In the order of the store, each of its blocks is unpacked once.
    for rank in sorted(range(len(found)), key=lambda rank: found[rank][1].doc):
        ids[rank] = searcher.doc(found[rank][1])["id"][0]
    return pd.DataFrame({"id": pd.Series(ids, dtype="str"), "score": [score for score, _ in found]})


def count_matches(archive: Folder, query: str, everything: bool = False) -> int:
    """How many messages `search` would give without a limit."""
    index = _index(archive)
    return index.searcher().search(parse_search(index, query, everything), 1).count  # pyright: ignore[reportAttributeAccessIssue]


@per_edition
def _index(archive: Folder) -> tantivy.Index:
    try:
        return open_index(edition(archive).search)
    except (ValueError, OSError) as error:
        raise LetterbookError(
            f"The search index cannot be opened ({error}); make it again with `letterbook analyze`."
        ) from None
