"""The recipe for the shipped weights of the links and the iteration. Nothing that is reported is fitted on."""

import json
from pathlib import Path

import numpy as np
import pandas as pd

from ..analytics.acts.papers import term_counter
from ..analytics.iteration import job
from ..analytics.iteration.planes import fit_planes, margins
from ..analytics.iteration.relational import link_evidence, relatives
from ..analytics.links import paper
from ..analytics.links.candidates import candidates, describe
from ..analytics.links.features import act_features, features
from ..analytics.links.infer import unlinked
from ..analytics.links.ranker import WEIGHTS, Ranker
from ..common.text import marked_reply
from ..workflow.jobs import run
from .corpora import LISTS, ingested
from .links import labelled_replies
from .scores import f1
from .threads import labelled, positions, threads_of
from .windows import Window, earlier_windows

_DECAYS = (0.003, 0.01, 0.03, 0.1, 0.3)
_THRESHOLDS = np.arange(0.1, 0.9, 0.02).round(2)
_OFFICE_MESSAGES = 10_000


def fit_all(data: Path) -> None:
    """Write the weights into the package."""
    stretches = [stretch for corpus in LISTS for stretch in earlier_windows(data, corpus)]
    examples = [ranking(form) for stretch in stretches for form in (stretch, stretch.without_quotes())]
    fit_ranker([*examples, _office_ranking(data)]).save(WEIGHTS / "ranker.npz")
    settings = {variant: _paper_settings(stretches, variant) for variant in paper.VARIANTS}
    (WEIGHTS / "paper.json").write_text(json.dumps(settings, indent=2) + "\n")
    np.savez_compressed(job.WEIGHTS, allow_pickle=False, **_iteration_planes(data, stretches))


Ranking = tuple[pd.DataFrame, pd.DataFrame, pd.DataFrame, np.ndarray]
"""The messages, the candidate pairs, their features, and which of them are true."""


def ranking(stretch: Window, children: np.ndarray | None = None, act_scores: pd.DataFrame | None = None) -> Ranking:
    tables = stretch.tables
    mail = describe(tables["messages"], tables["excerpts"], tables["quotations"])
    pairs = candidates(mail, unlinked(tables["messages"]) if children is None else children)
    signs = features(mail, pairs, tables["recipients"], tables["people"])
    if act_scores is not None:
        signs = signs.join(act_features(mail, pairs, act_scores))
    return mail, pairs, signs, _is_true(pairs, stretch)


def fit_ranker(examples: list[Ranking]) -> Ranker:
    _, _, signs, truths = zip(*examples, strict=True)
    return Ranker.fit(pd.concat(signs), np.concatenate(truths))


def _office_ranking(data: Path) -> Ranking:
    """Office mail has no headers to learn from, but its quoted chains show the parents once the quotes are hidden."""
    tables = ingested(data, "enron")
    chains = tables["quotations"].query("level == 0 and whole and not forwarded")
    stretch = Window(tables, chains[["message", "quoted"]].rename(columns={"quoted": "parent"})).without_quotes()
    messages, copies = stretch.tables["messages"], tables["copies"]
    reported = copies.message[copies.message_id.isin([id for reply in labelled_replies(data) for id in reply["child"]])]
    # A reply that quotes nothing has no known answer.
    known = messages.id.isin(chains.message) | ~messages.subject.map(marked_reply)
    children = messages[known & ~messages.id.isin(reported)].sort_values("id").index[:_OFFICE_MESSAGES]
    return ranking(stretch, np.sort(children))


def _is_true(pairs: pd.DataFrame, stretch: Window) -> np.ndarray:
    truth = positions(stretch.truth, stretch)
    return (pairs.row.map(truth.set_index("row").other) == pairs.other).to_numpy()


def _paper_settings(stretches: list[Window], variant: str) -> dict[str, float]:
    scores = {}
    for stretch in stretches:
        messages = stretch.tables["messages"]
        pairs = paper.similar_earlier(messages, stretch.tables["bodies"], variant)
        for decay in _DECAYS if "t" in variant else (0,):
            best = paper.best_of(messages, pairs, decay)
            right = _is_true(best, stretch)
            for threshold in _THRESHOLDS:
                accepted = best.similarity.to_numpy() > threshold
                score = f1(right[accepted].sum(), accepted.sum(), len(stretch.truth))
                scores[decay, threshold] = scores.get((decay, threshold), 0) + score
    decay, threshold = max(scores, key=scores.__getitem__)
    return {"decay": decay, "threshold": float(threshold)}


def _iteration_planes(data: Path, stretches: list[Window]) -> dict[str, np.ndarray]:
    """Only a labelled message's own acts are known, so those of its relatives are the content classifier's."""
    counter, threads = term_counter(), threads_of(data, labelled(data, "train"))
    counts = counter.transform(threads.stretch.tables["messages"].text)
    links = pd.concat([threads.stretch.truth, run("links", "default", threads.stretch.tables)["links"]])
    content = fit_planes([counts[threads.rows]], threads.acts, cost=0.01)
    around = relatives(margins([counts], content) > 0, positions(links.drop_duplicates("message"), threads.stretch))
    evidence, truths = [], []
    for stretch in stretches:
        messages = stretch.tables["messages"]
        best = paper.most_similar(messages, stretch.tables["bodies"], job.VARIANT, unlinked(messages))
        evidence.append(np.hstack(link_evidence(best, margins([counter.transform(messages.text)], content) > 0)))
        truths.append(_is_true(best, stretch))
    return {
        "content": content,
        "relational": fit_planes([counts[threads.rows], around[threads.rows]], threads.acts, cost=0.01),
        "links": fit_planes([np.vstack(evidence)], np.concatenate(truths)[:, None], cost=1, balance=0),
    }
