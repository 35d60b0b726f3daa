"""What links add to acts, and acts to links, with and without quoted text."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd
from scipy.special import logit
from sklearn.model_selection import KFold

from ..analytics.acts import ACTS
from ..analytics.iteration.job import VARIANT, rounds
from ..analytics.iteration.planes import fit_planes, margins
from ..analytics.iteration.relational import relatives
from ..analytics.links import paper
from ..analytics.links.infer import best_parents, unlinked
from ..workflow.jobs import run
from .corpora import LISTS, act_scores
from .fitting import fit_ranker, ranking
from .links import link_f1
from .scores import macro_f1
from .threads import Threads, labelled, positions, threads_of
from .windows import REPORTED, Window, earlier_windows, window


def evaluate(data: Path) -> pd.DataFrame:
    threads = threads_of(data, labelled(data, "dev"))
    reported = [window(data, corpus, REPORTED) for corpus in LISTS]
    earlier = [earlier_windows(data, corpus)[0] for corpus in LISTS]
    rows = []
    for quotes, form in (("with quotes", lambda stretch: stretch), ("without quotes", Window.without_quotes)):
        acts = _acts(replace(threads, stretch=form(threads.stretch)))
        links = _links([*map(form, reported)], [*map(form, earlier)])
        rows += [(f"Acts from links, {quotes}: macro-F1", method, value) for method, value in acts]
        rows += [(f"Links from acts, {quotes}: mean F1", method, value) for method, value in links]
    return pd.DataFrame(rows, columns=["measure", "method", "value"])


def _acts(threads: Threads) -> Iterator[tuple[str, float]]:
    stretch = threads.stretch
    (before, _), *_, (after, _) = _published(stretch)
    yield "published, content alone", macro_f1(before[threads.rows] > 0, threads.acts)
    yield "published, iterated", macro_f1(after[threads.rows] > 0, threads.acts)

    confidences = act_scores(stretch.tables["messages"])[list(ACTS)].to_numpy()
    own = logit(confidences.clip(1e-3, 1 - 1e-3))[threads.rows]
    links = positions(run("links", "default", stretch.tables)["links"], stretch)
    around = relatives(confidences > 0.5, links)[threads.rows]
    yield "default, content alone", _cross_validated(own, around[:, :0], threads.acts)
    yield "default, with the relatives' acts", _cross_validated(own, around, threads.acts)


def _cross_validated(own: np.ndarray, around: np.ndarray, acts: np.ndarray) -> float:
    """The default model has seen the training split, so what is stacked on it is cross-validated on this one."""
    found = np.zeros_like(acts)
    for fitted, held in KFold(5, shuffle=True, random_state=0).split(own):
        for act in range(len(ACTS)):
            signs = np.column_stack([own[:, act], around])
            plane = fit_planes([signs[fitted]], acts[fitted][:, [act]], cost=0.1)
            found[held, act] = margins([signs[held]], plane)[:, 0] > 0
    return macro_f1(found, acts)


def _links(reported: list[Window], earlier: list[Window]) -> Iterator[tuple[str, float]]:
    histories = [_published(stretch) for stretch in reported]
    for method, step in (("published, content alone", 0), ("published, iterated", -1)):
        yield method, np.mean([link_f1(h[step][1], s) for h, s in zip(histories, reported, strict=True)]).item()

    for method, with_acts in (("default, content alone", False), ("default, with both messages' acts", True)):
        examples = [
            ranking(stretch, act_scores=act_scores(stretch.tables["messages"]) if with_acts else None)
            for stretch in (*reported, *earlier)
        ]
        ranker = fit_ranker(examples[len(reported) :])
        found = [best_parents(mail, pairs, signs, ranker) for mail, pairs, signs, _ in examples[: len(reported)]]
        yield method, np.mean([link_f1(links, stretch) for links, stretch in zip(found, reported, strict=True)]).item()


def _published(stretch: Window) -> list[tuple[np.ndarray, pd.DataFrame]]:
    messages = stretch.tables["messages"]
    best = paper.most_similar(messages, stretch.tables["bodies"], VARIANT, unlinked(messages))
    return rounds(messages.text, best, positions(stretch.tables["links"], stretch))
