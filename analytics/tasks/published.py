"""Khoussainov and Kushmerick's clusterings into tasks.

Complete link needs every pair of messages, so a large archive is first cut into blocks of likely neighbours, and no
cluster spans two. An archive no larger than a block is clustered exactly as published.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.cluster.hierarchy import DisjointSet, fcluster, linkage
from scipy.sparse import csr_array
from scipy.spatial.distance import squareform
from sklearn.preprocessing import normalize

from ..similarity import cosines, likely_pairs, term_counts, tf_idf, time_decay

_SUBJECT_WEIGHT = 5
_ALPHA = 10
_BLOCK = 1000
_SAMPLED_PAIRS = 200_000


@dataclass(frozen=True)
class Variant:
    subject_weight: float = _SUBJECT_WEIGHT
    alpha: float = _ALPHA
    split: bool = False
    reweight: bool = False
    only_loose: bool = False


VARIANTS = {
    "cos": Variant(subject_weight=1, alpha=0),
    "s": Variant(alpha=0),
    "t": Variant(subject_weight=1),
    "s+t": Variant(),
    "sc": Variant(split=True),
    "sc+trw": Variant(split=True, reweight=True),
    "sc+thr+trw": Variant(split=True, reweight=True, only_loose=True),
}


def cluster(mail: pd.DataFrame, method: str) -> np.ndarray:
    """A cluster number for each message of `mail`, which is in time order."""
    if len(mail) < 2:
        return np.zeros(len(mail), int)
    variant = VARIANTS[method]
    vectors = tf_idf(term_counts(mail.title, mail.text, variant.subject_weight))
    space = _Space(vectors, mail.sent_at, variant.alpha)
    stop = space.mean_similarity()
    clusters = [rows for block in space.blocks() for rows in _complete_link(block, space.among(block), stop)]
    if variant.split:
        clusters = list(_split(clusters, space, variant))
    numbers = np.empty(len(mail), int)
    numbers[np.concatenate(clusters)] = np.repeat(np.arange(len(clusters)), [len(rows) for rows in clusters])
    return numbers


@dataclass(frozen=True)
class _Space:
    vectors: csr_array
    sent_at: pd.Series
    alpha: float

    def between(self, left: np.ndarray, right: np.ndarray) -> np.ndarray:
        return cosines(self.vectors, left, right) * time_decay(self.sent_at, left, right, self.alpha)

    def among(self, rows: np.ndarray, reweight: bool = False) -> np.ndarray:
        """The similarity of each pair of `rows`, in SciPy's condensed order. `reweight` is the paper's TRW."""
        vectors = self.vectors[rows]
        if reweight:
            _, terms, uses = np.unique(vectors.indices, return_inverse=True, return_counts=True)
            vectors.data *= np.log(len(rows) / uses[terms])
            vectors = csr_array(normalize(vectors))
        left, right = np.triu_indices(len(rows), 1)
        cosine = squareform((vectors @ vectors.T).toarray(), checks=False)
        return cosine * time_decay(self.sent_at, rows[left], rows[right], self.alpha)

    def mean_similarity(self) -> float:
        size = len(self.sent_at)
        if size <= _BLOCK:
            return self.among(np.arange(size)).mean()
        left, right = np.random.default_rng(0).integers(size, size=(2, _SAMPLED_PAIRS))
        return self.between(left[left != right], right[left != right]).mean()

    def blocks(self) -> list[np.ndarray]:
        """Single link over the likely pairs, most similar first, passing over any merge that would overfill a block."""
        size = len(self.sent_at)
        if size <= _BLOCK:
            return [np.arange(size)]
        left, right = likely_pairs(self.vectors, reach=4)
        order = np.argsort(-self.between(left, right), kind="stable")
        blocks = DisjointSet(range(size))
        for one, other in zip(left[order].tolist(), right[order].tolist(), strict=True):
            if blocks.subset_size(one) + blocks.subset_size(other) <= _BLOCK:
                blocks.merge(one, other)
        return [np.array(sorted(block)) for block in blocks.subsets()]


def _complete_link(rows: np.ndarray, similarities: np.ndarray, stop: float) -> list[np.ndarray]:
    """Merges until the best falls below `stop`. Messages with nothing in common stay apart, even where that is 0."""
    if len(rows) < 2:
        return [rows]
    tree = linkage(np.clip(1 - similarities.astype(float), 0, None), "complete")
    numbers = fcluster(tree, 1 - max(stop - 1e-6, 1e-9), "distance")
    return [rows[numbers == number] for number in np.unique(numbers)]


def _split(clusters: list[np.ndarray], space: _Space, variant: Variant) -> Iterator[np.ndarray]:
    """The paper's SC; with `only_loose`, its Thr. Two messages are never less alike than their own mean."""
    means = [space.among(rows).mean() if variant.only_loose and len(rows) > 1 else np.nan for rows in clusters]
    usual = pd.Series(means).mean()
    for rows, mean in zip(clusters, means, strict=True):
        if len(rows) < 3 or mean >= usual:
            yield rows
        else:
            similarities = space.among(rows, variant.reweight)
            yield from _complete_link(rows, similarities, similarities.mean())
