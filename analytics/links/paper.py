"""Khoussainov and Kushmerick's problem 1: a message's parent is the most similar earlier one, if similar enough."""

import json

import numpy as np
import pandas as pd

from ...common.text import bare_subject
from ..similarity import cosines, likely_pairs, neighbours, term_counts, tf_idf, time_decay
from .ranker import WEIGHTS

VARIANTS = ("cos", "s", "t", "s+t")
SUBJECT_WEIGHT = 3


def settings(variant: str) -> dict[str, float]:
    """The `threshold`, and the decay per day. The paper's alpha is that times the days that the archive spans."""
    return json.loads((WEIGHTS / "paper.json").read_bytes())[variant]


def similar_earlier(messages: pd.DataFrame, bodies: pd.DataFrame, variant: str) -> pd.DataFrame:
    """The `cosine` of each `row` with the earlier ones (`other`) that share a rare term or its subject."""
    held = messages[~messages.recovered]
    vectors = tf_idf(
        term_counts(
            held.subject, held.id.map(bodies.set_index("id").body), SUBJECT_WEIGHT if "s" in variant.split("+") else 1
        )
    )
    subjects = pd.factorize(held.subject.map(bare_subject).str.lower().replace("", None))[0]
    pairs = pd.DataFrame(dict(zip(("row", "other"), likely_pairs(vectors), strict=True)))
    pairs = pd.concat([pairs, neighbours(np.arange(len(held)), subjects, range(1, 13))]).drop_duplicates()
    rows, others = pairs.row.to_numpy(), pairs.other.to_numpy()
    return pd.DataFrame(
        {"row": held.index[rows], "other": held.index[others], "cosine": cosines(vectors, rows, others)}
    )


def best_of(messages: pd.DataFrame, pairs: pd.DataFrame, decay: float) -> pd.DataFrame:
    """Each `message` with its most similar earlier one (`parent`), and their `similarity`."""
    days = (
        (messages.sent_at.max() - messages.sent_at.min()) / pd.Timedelta(days=1)
        if messages.sent_at.notna().any()
        else 0
    )
    similarity = pairs.cosine * time_decay(messages.sent_at, pairs.row.to_numpy(), pairs.other.to_numpy(), decay * days)
    best = (
        pairs.assign(similarity=similarity)
        .sort_values("similarity", ascending=False, kind="stable")
        .drop_duplicates("row")
    )
    ids = messages.id.array
    return best.assign(message=ids.take(best.row.to_numpy()), parent=ids.take(best.other.to_numpy()))


def most_similar(messages: pd.DataFrame, bodies: pd.DataFrame, variant: str, children: np.ndarray) -> pd.DataFrame:
    pairs = similar_earlier(messages, bodies, variant)
    return best_of(messages, pairs[pairs.row.isin(children)], settings(variant)["decay"])


def links(best: pd.DataFrame, variant: str) -> pd.DataFrame:
    best = best[best.similarity > settings(variant)["threshold"]]
    return best[["message", "parent"]].assign(
        method=f"similarity ({variant})", confidence=best.similarity.clip(0, 1).round(3)
    )
