"""Problems 3 and 4: acts from links, and links from acts."""

from typing import Any

import numpy as np
import pandas as pd
from scipy.sparse import csr_array

from .planes import margins

_STEPS = 10


def relatives(acts: np.ndarray, links: pd.DataFrame, ancestors: int = 1, descendants: int = 1) -> np.ndarray:
    """For each generation, a feature per act: a total of 1 shared evenly among the acts present in it.

    `links` has the positions of a reply (`row`) and its parent (`other`).
    """
    parent_of = csr_array((np.ones(len(links)), (links.row, links.other)), shape=(len(acts), len(acts)))
    blocks = [np.empty((len(acts), 0))]
    for step, depth in ((parent_of, ancestors), (parent_of.T, descendants)):
        present = acts
        for _ in range(depth):
            present = step @ present > 0
            blocks.append(present / present.sum(axis=1, keepdims=True).clip(min=1))
    return np.hstack(blocks)


def acts_from_links(content: Any, scores: np.ndarray, links: pd.DataFrame, planes: np.ndarray) -> np.ndarray:
    """New margins, of which the surest are taken first. An act is present where its margin is positive."""
    for step in range(_STEPS):
        proposed = margins([content, relatives(scores > 0, links)], planes)
        confidence = np.abs(proposed) / np.abs(proposed).max(axis=0).clip(min=1e-9)
        scores = np.where(confidence >= 0.5**step, proposed, scores)
    return scores


def link_evidence(best: pd.DataFrame, acts: np.ndarray) -> list[np.ndarray]:
    """What decides whether a message's most similar earlier one is accepted: the similarity, and the acts of both."""
    return [best[["similarity"]].to_numpy(), acts[best.row], acts[best.other]]
