"""The default method: threads, joined where they share an order number, an identifier, a subject or a rare name."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.sparse import csr_array

from ...common.clusters import components
from ...common.frames import seconds
from ...common.text import marked_forward, marked_reply
from ..similarity import neighbours
from .names import subject_names
from .posts import is_post
from .subjects import identifier, is_patch, own_subject

_DAY = 86_400
_LOOK_BACK = range(1, 7)


@dataclass(frozen=True)
class Rule:
    reason: str
    days: float
    """The longest silence between two threads."""
    people: int
    """How many people they must have in common, unless both are on a list."""
    threads: float = np.inf
    """A key that more threads have than this names a topic or a routine, not a task."""


ORDER = Rule("order number", days=365, people=0, threads=50)
IDENTIFIER = Rule("identifier", days=1000, people=1, threads=150)
PATCH = Rule("patch version", days=365, people=1)
RESUMED = Rule("same subject", days=30, people=2)
REPEATED = Rule("same subject", days=14, people=2, threads=5)
NAME = Rule("rare name", days=120, people=2, threads=25)


def joins_between_threads(
    mail: pd.DataFrame, within: pd.DataFrame, orders: pd.Series, recipients: pd.DataFrame, people: pd.DataFrame
) -> pd.DataFrame:
    """Each `row` and `other` of `mail` in two threads of one task, with the `reason` and what is `shared`."""
    threads = _Threads(mail, components(len(mail), within.row, within.other), recipients, people)
    written = mail[~mail.bulk].assign(thread=threads.of[~mail.bulk])
    written = written.drop_duplicates(["thread", "title"])

    # A thread has one identifier or name, so that "A versus B" does not join all of A to all of B.
    identifiers = written.subject.map(identifier).dropna().astype("str")
    identifiers = identifiers[~written.thread[identifiers.index].duplicated()]
    plain = written[~written.thread.isin(threads.of[identifiers.index.union(orders.index)])]
    names = subject_names(plain.title, mail.text[~mail.bulk], people.name)
    uses = threads.having(names)
    names = names[uses <= NAME.threads].iloc[np.argsort(-uses[uses <= NAME.threads], kind="stable")]
    names = names[~pd.Index(threads.of[names.index]).duplicated()].sort_index()

    subjects = plain.title.map(own_subject).astype("str").str.lower()
    subjects = subjects[subjects != ""]
    answers = plain.subject.map(lambda subject: marked_reply(subject) or marked_forward(subject)).astype(bool)
    patches = written[written.title.map(is_patch).astype(bool)]
    fresh = subjects[~answers[subjects.index]]
    resumed = threads.pairs(subjects, RESUMED)
    return pd.concat(
        [
            threads.pairs(orders, ORDER),
            threads.pairs(identifiers, IDENTIFIER),
            threads.pairs(patches.title.map(own_subject).astype("str"), PATCH, apart=patches.sender),
            resumed[answers[resumed.row].to_numpy()].drop_duplicates("row"),
            threads.pairs(fresh, REPEATED),
            threads.pairs(names, NAME),
        ]
    )


class _Threads:
    def __init__(self, mail: pd.DataFrame, of: np.ndarray, recipients: pd.DataFrame, people: pd.DataFrame) -> None:
        self.of = of
        times = seconds(mail.sent_at).groupby(of)
        self._start, self._end = times.min().to_numpy(), times.max().to_numpy()
        rows = pd.Index(mail.id).get_indexer(recipients.message)
        persons, known = pd.factorize(pd.concat([mail.sender, recipients.person]))
        threads = np.concatenate([of, of[rows]])[persons >= 0]
        self._people = csr_array(
            (np.ones(len(threads), bool), (threads, persons[persons >= 0])), (len(self._start), len(known))
        )
        self._on_list = np.isin(np.arange(len(self._start)), of[is_post(mail.id, recipients, people) & ~mail.recovered])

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
        together = (common >= rule.people) | (self._on_list[later] & self._on_list[earlier])
        near = near[together & ~apart_in_time & (later != earlier)].sort_values("row", kind="stable")
        return pd.DataFrame(
            {"row": rows[near.row], "other": rows[near.other], "reason": rule.reason, "shared": keys.array[near.row]}
        )
