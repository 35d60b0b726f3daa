"""Linear SVMs as plain arrays."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from scipy.sparse import csr_array, hstack
from sklearn.svm import LinearSVC


def fit_planes(blocks: Sequence[Any], targets: np.ndarray, cost: float, balance: float = 0.5) -> np.ndarray:
    """A hyperplane for each column of `targets`, over blocks of features side by side; the last row is the intercept.

    With a `balance` of 1 both classes weigh the same; with 0 a rare one is almost never predicted.
    """
    features = csr_array(hstack([csr_array(block) for block in blocks], format="csr"), dtype=float)
    features.indices, features.indptr = features.indices.astype(np.int32), features.indptr.astype(np.int32)
    planes = []
    for column in targets.T:
        weight = {False: 1, True: ((~column).sum() / column.sum()) ** balance}
        svm = LinearSVC(C=cost, class_weight=weight, dual=True, tol=1e-2, max_iter=5000, random_state=0)
        svm.fit(features, column)
        planes.append(np.append(svm.coef_, svm.intercept_))
    return np.array(planes, dtype=np.float16).T


def margins(blocks: Sequence[Any], planes: np.ndarray) -> np.ndarray:
    parts = np.split(planes[:-1].astype(np.float32), np.cumsum([block.shape[1] for block in blocks])[:-1])
    return sum(block @ part for block, part in zip(blocks, parts, strict=True)) + planes[-1]
