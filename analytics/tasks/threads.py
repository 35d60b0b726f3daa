"""Threads: messages joined by replies and forwards, and cut where someone starts a new subject."""

import pandas as pd

from .subjects import content_words, identifier, in_series


def thread_joins(mail: pd.DataFrame, links: pd.DataFrame, forwards: pd.DataFrame) -> pd.DataFrame:
    """Each `row` and `other` of `mail` that a reply or forward joins, with that `reason`."""
    rows = pd.Index(mail.id)

    def joins(reason: str, later: pd.Series, earlier: pd.Series) -> pd.DataFrame:
        pairs = pd.DataFrame({"row": rows.get_indexer(later), "other": rows.get_indexer(earlier), "reason": reason})
        return pairs[(pairs.row >= 0) & (pairs.other >= 0)].sort_values(["row", "other"])

    both = pd.concat([joins("reply", links.message, links.parent), joins("forward", forwards.holder, forwards.quoted)])
    titles = mail.title.tolist()
    # Whoever forwards a message under a subject of their own still means that message.
    kept = [reason == "forward" or _continues(titles[row], titles[other]) for row, other, reason in both.to_numpy()]
    return both[pd.array(kept, dtype=bool)]


def _continues(title: str, former: str) -> bool:
    if title == former or in_series(title):
        return True
    if len({identifier(title), identifier(former)} - {None}) == 2:
        return False
    new, old = content_words(title), content_words(former)
    return 2 * len(new & old) >= min(len(new), len(old))
