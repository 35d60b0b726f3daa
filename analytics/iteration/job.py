"""The published iteration, from start to end. It replaces the acts and the inferred links."""

from pathlib import Path

import numpy as np
import pandas as pd
from scipy.special import expit

from ..acts import ACTS
from ..acts.papers import term_counter
from ..findings import act_tables
from ..links import paper
from ..links.infer import link_tables, unlinked
from .planes import margins
from .relational import acts_from_links, link_evidence

WEIGHTS = Path(__file__).parent / "weights" / "planes.npz"
VARIANT = "s+t"
_MOST_ROUNDS = 3


def iterate(
    messages: pd.DataFrame,
    bodies: pd.DataFrame,
    recipients: pd.DataFrame,
    header_links: pd.DataFrame,
    act_scores: pd.DataFrame,
) -> dict[str, pd.DataFrame]:
    position = pd.Index(messages.id)
    stated = pd.DataFrame(
        {"row": position.get_indexer(header_links.message), "other": position.get_indexer(header_links.parent)}
    )
    scores, accepted = rounds(messages.text, paper.most_similar(messages, bodies, VARIANT, unlinked(messages)), stated)[
        -1
    ]

    english = (messages.id.map(act_scores.set_index("id").language) == "en") & (messages.text != "")
    rows, acts = np.nonzero((scores > 0) & english.to_numpy()[:, None])
    sentences = pd.DataFrame({"id": position[rows], "start": 0, "end": messages.text.str.len().to_numpy()[rows]})
    sentences = sentences.assign(act=pd.array(np.array(ACTS)[acts], dtype="str"), confidence=expit(scores[rows, acts]))
    inferred = accepted[["message", "parent"]].assign(
        method="iteration", confidence=accepted.similarity.clip(0, 1).round(3)
    )
    acts = {"sentence_acts": sentences, **act_tables(messages, act_scores, sentences)}
    return acts | link_tables([header_links, inferred], messages, recipients)


def rounds(texts: pd.Series, best: pd.DataFrame, stated: pd.DataFrame) -> list[tuple[np.ndarray, pd.DataFrame]]:
    """The acts' margins and the accepted links: from content alone, then after each round until the links settle."""
    planes, counts = dict(np.load(WEIGHTS)), term_counter().transform(texts)
    history = [(margins([counts], planes["content"]), best[best.similarity > paper.settings(VARIANT)["threshold"]])]
    for _ in range(_MOST_ROUNDS):
        scores, accepted = history[-1]
        scores = acts_from_links(counts, scores, pd.concat([stated, accepted[["row", "other"]]]), planes["relational"])
        history.append((scores, best[margins(link_evidence(best, scores > 0), planes["links"])[:, 0] > 0]))
        if history[-1][1].index.equals(accepted.index):
            break
    return history
