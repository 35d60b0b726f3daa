"""Precision and recall, joined."""

from collections.abc import Set

import numpy as np
import pandas as pd

from ..common.clusters import components


def f1(right: float, found: float, true: float) -> float:
    return 2 * right / max(found + true, 1)


def set_f1(found: Set, true: Set) -> float:
    return f1(len(found & true), len(found), len(true))


def macro_f1(found: np.ndarray, true: np.ndarray) -> float:
    return float(np.mean([f1((a & b).sum(), a.sum(), b.sum()) for a, b in zip(found.T, true.T, strict=True)]))


def pair_f1(groups: np.ndarray, true_groups: np.ndarray) -> float:
    """Over the pairs of things that are in one group."""

    def pairs(*keys: np.ndarray) -> float:
        sizes = pd.DataFrame(np.column_stack(keys)).value_counts()
        return (sizes * (sizes - 1) / 2).sum()

    return f1(pairs(groups, true_groups), pairs(groups), pairs(true_groups))


def trees(ids: pd.Series, links: pd.DataFrame) -> np.ndarray:
    position = pd.Index(ids)
    return components(len(ids), position.get_indexer(links.message), position.get_indexer(links.parent))
