"""Joining things into groups, and keeping links free of loops."""

from collections.abc import Iterable

import numpy as np
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components


def components(size: int, left: Iterable[int], right: Iterable[int]) -> np.ndarray:
    """A group number for each of `size` things, where each `left` is in the group of its `right`."""
    rows, columns = np.fromiter(left, dtype=np.int64), np.fromiter(right, dtype=np.int64)
    pairs = coo_array((np.ones(len(rows), dtype=bool), (rows, columns)), shape=(size, size))
    return connected_components(pairs, directed=False)[1]


def forest(children: Iterable[str], parents: Iterable[str]) -> list[bool]:
    """Which links to keep, taken in order, so that each child has one parent and there is no loop."""
    above: dict[str, str] = {}

    def root(node: str) -> str:
        while node in above:
            above[node] = above.get(above[node], above[node])
            node = above[node]
        return node

    kept = []
    for child, parent in zip(children, parents, strict=True):
        kept.append(child not in above and root(parent) != child)
        if kept[-1]:
            above[child] = parent
    return kept
