"""Khoussainov and Kushmerick's similarity of two messages, and the pairs worth computing it for."""

from itertools import chain

import numpy as np
import pandas as pd
from scipy.sparse import csr_array
from sklearn.feature_extraction.text import CountVectorizer, TfidfTransformer

from ..common.frames import seconds, values

_LONGEST = 10_000
_PAIRS_AT_ONCE = 100_000


def term_counts(subjects: pd.Series, texts: pd.Series, subject_weight: float = 1) -> csr_array:
    """A `subject_weight` above 1 is the paper's S."""
    # The last document keeps the vocabulary from being empty.
    documents = chain(values(subjects), (text[:_LONGEST] for text in values(texts)), ["letterbook"])
    counts = csr_array(CountVectorizer(dtype=np.float32).fit_transform(documents))
    return counts[: len(subjects)] * np.float32(subject_weight) + counts[len(subjects) : -1]


def tf_idf(counts: csr_array) -> csr_array:
    return csr_array(TfidfTransformer().fit_transform(counts))


def cosines(vectors: csr_array, left: np.ndarray, right: np.ndarray) -> np.ndarray:
    chunks = (slice(start, start + _PAIRS_AT_ONCE) for start in range(0, len(left), _PAIRS_AT_ONCE))
    return np.concatenate([np.empty(0), *((vectors[left[at]] * vectors[right[at]]).sum(axis=1) for at in chunks)])


def time_decay(sent_at: pd.Series, left: np.ndarray, right: np.ndarray, alpha: float) -> np.ndarray:
    """The paper's T: exp(-alpha * dt / max_dt). An undated message is as far away as any."""
    times = seconds(sent_at).to_numpy()
    span = max(np.nanmax(times) - np.nanmin(times), 1) if sent_at.notna().any() else 1
    return np.exp(-alpha * np.nan_to_num(np.abs(times[left] - times[right]) / span, nan=1))


def likely_pairs(vectors: csr_array, terms: int = 8, reach: int = 8) -> tuple[np.ndarray, np.ndarray]:
    """(later, earlier) rows that have one of their heaviest `terms` in common, and are within `reach` uses of it."""
    weights = vectors.tocoo()
    shared = np.bincount(weights.col, minlength=1)[weights.col] > 1
    uses = pd.DataFrame({"row": weights.row, "term": weights.col, "weight": weights.data})[shared]
    uses = uses.sort_values("weight", ascending=False, kind="stable").groupby("row").head(terms).sort_values("row")
    pairs = neighbours(uses.row.to_numpy(), uses.term.to_numpy(), range(1, reach + 1)).drop_duplicates()
    return pairs.row.to_numpy(), pairs.other.to_numpy()


def neighbours(rows: np.ndarray, groups: np.ndarray, steps: range) -> pd.DataFrame:
    """Each `row` with the `other` that comes `step` places before it in its group. Group -1 is no group."""
    order = np.argsort(groups, kind="stable")
    rows, groups = rows[order], groups[order]
    found = []
    for step in steps:
        here = np.arange(max(step, 0), len(rows) + min(step, 0))
        here = here[(groups[here] == groups[here - step]) & (groups[here] >= 0)]
        found.append(pd.DataFrame({"row": rows[here], "other": rows[here - step]}))
    return pd.concat(found, ignore_index=True)
