"""One linear SVM for each act, over counted terms."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy.sparse import csr_matrix
from sklearn.feature_extraction.text import CountVectorizer, TfidfTransformer
from sklearn.preprocessing import normalize
from sklearn.svm import LinearSVC

Analyzer = Callable[[str], list[str]]


@dataclass
class LinearModel:
    vectorizer: CountVectorizer
    idf: np.ndarray  # empty for raw counts
    weights: np.ndarray  # terms by outputs
    intercepts: np.ndarray

    def margins(self, texts: Iterable[str]) -> np.ndarray:
        """Texts by outputs: the signed distance from each hyperplane."""
        return _weighted(self.vectorizer.transform(texts), self.idf) @ self.weights + self.intercepts

    @classmethod
    def fit(
        cls, analyzer: Analyzer, texts: list[str], targets: np.ndarray, *, tf_idf: bool, min_count: int, cost: float
    ) -> Self:
        counter = CountVectorizer(analyzer=analyzer)
        counts = counter.fit_transform(texts)
        kept = np.asarray(counts.sum(axis=0)).ravel() >= min_count
        counts = counts[:, kept]
        idf = TfidfTransformer().fit(counts).idf_ if tf_idf else np.empty(0)
        features = _weighted(counts, idf)
        planes = np.array([_hyperplane(features, column, cost) for column in targets.T]).T
        vectorizer = CountVectorizer(analyzer=analyzer, vocabulary=counter.get_feature_names_out()[kept])
        # The round trip gives the weights as they are stored, so that calibration sees what users get.
        return cls.from_arrays(analyzer, cls(vectorizer, idf, planes[:-1], planes[-1]).arrays())

    def arrays(self) -> dict[str, np.ndarray]:
        steps = np.abs(self.weights).max(axis=0).clip(min=1e-9) / 127
        return {
            "terms": np.frombuffer("\n".join(self.vectorizer.get_feature_names_out()).encode(), np.uint8),
            "idf": self.idf.astype(np.float16),
            "weights": np.round(self.weights / steps).astype(np.int8),
            "steps": steps,
            "intercepts": self.intercepts,
        }

    @classmethod
    def from_arrays(cls, analyzer: Analyzer, arrays: Mapping[str, np.ndarray]) -> Self:
        vectorizer = CountVectorizer(analyzer=analyzer, vocabulary=arrays["terms"].tobytes().decode().split("\n"))
        return cls(vectorizer, arrays["idf"].astype(float), arrays["weights"] * arrays["steps"], arrays["intercepts"])


def _weighted(counts: csr_matrix, idf: np.ndarray) -> csr_matrix:
    if not idf.size:
        return counts
    return normalize(csr_matrix((counts.data * idf[counts.indices], counts.indices, counts.indptr), counts.shape))


def _hyperplane(features: csr_matrix, targets: np.ndarray, cost: float) -> np.ndarray:
    """The weights, and then the intercept."""
    if targets.all() or not targets.any():
        return np.append(np.zeros(features.shape[1]), 1 if targets.any() else -1)
    svm = LinearSVC(C=cost, dual=True, tol=1e-2, max_iter=5000, random_state=0).fit(features, targets)
    return np.append(svm.coef_, svm.intercept_)
