"""The default method: threads, joined where they share an order number, an identifier, a subject or a rare name."""

import numpy as np
import pandas as pd

from ...common.clusters import components
from ...common.text import marked_forward, marked_reply
from .names import subject_names
from .subjects import identifier, is_part_number, is_patch, own_subject
from .threads import Rule, Threads

ORDER = Rule("order number", days=365, people=0, threads=50)
IDENTIFIER = Rule("identifier", days=1000, people=1, threads=150)
PATCH = Rule("patch version", days=365, people=1)
RESUMED = Rule("same subject", days=30, people=2, threads=50)
REPEATED = Rule("same subject", days=14, people=2, threads=5)
NAME = Rule("rare name", days=120, people=2, threads=25)


def joins_between_threads(
    mail: pd.DataFrame, within: pd.DataFrame, orders: pd.Series, recipients: pd.DataFrame, people: pd.DataFrame
) -> pd.DataFrame:
    """Each `row` and `other` of `mail` in two threads of one task, with the `reason` and what is `shared`.

    A thread is joined by one identifier or name only, so that "A versus B" does not join all of A to all of B.
    """
    threads = Threads(mail, components(len(mail), within.row, within.other), recipients, people)
    written = mail.assign(thread=threads.of)[~mail.bulk].drop_duplicates(["thread", "title"])
    # A patch's subject names the code that it touches, so only its versions are joined.
    patches = written[written.title.map(is_patch).astype(bool)]
    talk = written[~written.thread.isin(patches.thread)]

    identifiers, part_numbers = _identifiers(talk)
    plain = talk[~talk.thread.isin(threads.of[identifiers.index.union(orders.index)])]
    names = pd.concat([part_numbers, subject_names(plain.title, mail.text[~mail.bulk], people.name)])
    return pd.concat(
        [
            threads.pairs(orders, ORDER),
            threads.pairs(identifiers, IDENTIFIER),
            threads.pairs(patches.title.map(own_subject).astype("str"), PATCH, apart=patches.sender),
            *_same_subject(plain, threads),
            threads.pairs(_chief_names(names, threads), NAME),
        ]
    )


def _identifiers(talk: pd.DataFrame) -> tuple[pd.Series, pd.Series]:
    """By row, the first in each thread; those mostly written as part numbers come second."""
    found = talk.assign(key=talk.subject.map(identifier).astype("str")).dropna(subset="key").drop_duplicates("thread")
    as_part = pd.Series(list(map(is_part_number, found.subject, found.key, strict=True)), found.index, float)
    parts = as_part.groupby(found.key).transform("mean") > 0.5
    return found.key[~parts], found.key[parts]


def _same_subject(plain: pd.DataFrame, threads: Threads) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Replies whose parent is missing; and messages written afresh under a subject that is not a routine's."""
    subjects = plain.title.map(own_subject).astype("str").str.lower()
    subjects = subjects[subjects != ""]
    answers = plain.subject.map(marked_reply).astype(bool) | plain.subject.map(marked_forward).astype(bool)
    resumed = threads.pairs(subjects, RESUMED)
    return (
        resumed[answers[resumed.row].to_numpy()].drop_duplicates("row"),
        threads.pairs(subjects[~answers[subjects.index]], REPEATED),
    )


def _chief_names(names: pd.Series, threads: Threads) -> pd.Series:
    """Of each thread's rare names, the most used. On a list, a name brings up a topic and not a task."""
    uses = threads.having(names)
    rare = (uses <= NAME.threads) & ~threads.on_list[threads.of[names.index]]
    names = names[rare].iloc[np.argsort(-uses[rare], kind="stable")]
    return names[~pd.Index(threads.of[names.index]).duplicated()].sort_index()
