"""Threads: messages joined by replies and forwards, and cut where someone starts a new subject."""

import re

import pandas as pd
from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS

_FORMER_SUBJECT = re.compile(r"[(\[]\s*was\b.*|\bwas\s*:.*", re.I)
_TAG = re.compile(r"\[[^\]]*\]")


def own_subject(title: str) -> str:
    """Without the "(was: ...)" that names the subject left behind."""
    return _FORMER_SUBJECT.sub("", title).strip()


def thread_links(mail: pd.DataFrame, links: pd.DataFrame, forwards: pd.DataFrame) -> pd.DataFrame:
    """The `row` and `other` of `mail` that a reply or forward joins, with the `reason`."""
    rows = pd.Index(mail.id)
    both = pd.concat(
        pd.DataFrame({"row": rows.get_indexer(later), "other": rows.get_indexer(earlier), "reason": reason})
        for reason, later, earlier in [
            ("reply", links.message, links.parent),
            ("forward", forwards.holder, forwards.quoted),
        ]
    )
    both = both[(both.row >= 0) & (both.other >= 0)].sort_values(
        ["reason", "row", "other"], ascending=[False, True, True]
    )
    titles = mail.title.tolist()
    kept = [_continues(titles[row], titles[other]) for row, other in zip(both.row, both.other, strict=True)]
    return both[pd.array(kept, dtype=bool)]


def _continues(title: str, former: str) -> bool:
    if title == former:
        return True
    new, old = _words(title), _words(former)
    return not new or not old or 2 * len(new & old) >= min(len(new), len(old))


def _words(title: str) -> set[str]:
    return set(re.findall(r"\w+", _TAG.sub("", own_subject(title)).lower())) - ENGLISH_STOP_WORDS
