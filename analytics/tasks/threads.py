"""Threads: messages joined by replies and forwards, and cut where someone starts a new subject."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.sparse import csr_array

from ...common.frames import seconds
from ..similarity import neighbours
from .posts import is_post
from .subjects import content_words, identifier, in_series

_DAY = 86_400
_LOOK_BACK = range(1, 7)


def thread_joins(mail: pd.DataFrame, links: pd.DataFrame, forwards: pd.DataFrame) -> pd.DataFrame:
    """Each `row` and `other` of `mail` that a reply or forward joins, with that `reason`."""
    rows = pd.Index(mail.id)

    def joins(reason: str, later: pd.Series, earlier: pd.Series) -> pd.DataFrame:
        pairs = pd.DataFrame(
            {"row": rows.get_indexer(pd.Index(later)), "other": rows.get_indexer(pd.Index(earlier)), "reason": reason}
        )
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


@dataclass(frozen=True)
class Rule:
    reason: str
    days: float
    """The longest silence between two threads."""
    people: int
    """How many people they must have in common, unless both are on a list."""
    threads: float = np.inf
    """A key that more threads have than this names a topic or a routine, not a task."""


class Threads:
    """When each thread ran and who was in it. `of` gives the thread of each row of `mail`."""

    def __init__(self, mail: pd.DataFrame, of: np.ndarray, recipients: pd.DataFrame, people: pd.DataFrame) -> None:
        self.of = of
        times = seconds(mail.sent_at).groupby(of)
        self._start, self._end = times.min().to_numpy(), times.max().to_numpy()
        rows = pd.Index(mail.id).get_indexer(pd.Index(recipients.message))
        persons, known = pd.factorize(pd.concat([mail.sender, recipients.person]))
        threads = np.concatenate([of, of[rows]])[persons >= 0]
        self._people = csr_array(
            (np.ones(len(threads), bool), (threads, persons[persons >= 0])), (len(self._start), len(known))
        )
        self.on_list = np.isin(np.arange(len(self._start)), of[is_post(mail.id, recipients, people) & ~mail.recovered])

    def having(self, keys: pd.Series) -> np.ndarray:
        """For each key, how many threads have it."""
        return pd.Series(self.of[keys.index]).groupby(keys.array).transform("nunique").to_numpy()

    def pairs(self, keys: pd.Series, rule: Rule, apart: pd.Series | None = None) -> pd.DataFrame:
        """Each row of `keys` with the earlier ones, nearest first, that have the same key and `apart`."""
        keys = keys[self.having(keys) <= rule.threads]
        groups = pd.factorize(keys if apart is None else keys + apart[keys.index])[0]
        near = neighbours(np.arange(len(keys)), groups, _LOOK_BACK)
        rows = keys.index.to_numpy()
        later, earlier = self.of[rows[near.row]], self.of[rows[near.other]]
        # An undated thread is near enough.
        apart_in_time = self._start[later] - self._end[earlier] > rule.days * _DAY
        common = (self._people[later] * self._people[earlier]).sum(axis=1)
        together = (common >= rule.people) | (self.on_list[later] & self.on_list[earlier])
        near = near[together & ~apart_in_time & (later != earlier)].sort_values("row", kind="stable")
        return pd.DataFrame(
            {"row": rows[near.row], "other": rows[near.other], "reason": rule.reason, "shared": keys.array[near.row]}
        )
