"""Seniority, managers and experts against the records, beside simple baselines and Leuski's method.

The signals for ranks and experts were chosen on one half of the records, told by a hash; the other half was held out.
The thresholds for managers were set with all of their few records in view, so that figure flatters.
"""

import hashlib
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.feature_extraction.text import TfidfVectorizer

from .. import explore
from ..analytics.people.mail import MOST_ADDRESSED
from ..explore.reader import edition
from ..ingest.identity.names import words
from ..workflow.jobs import run
from .corpora import built

Tables = dict[str, pd.DataFrame]
Row = tuple[str, str, float]
_VOTES = 100
_TOP = 10


def evaluate(data: Path) -> pd.DataFrame:
    rows = [*_hierarchy(data, built(data, "enron")), *_experts(data, built(data, "python-dev"))]
    return pd.DataFrame(rows, columns=["measure", "method", "value"]).round(3)


def _hierarchy(data: Path, archive: Path) -> Iterator[Row]:
    tables = dict(edition(archive).tables())
    published = _as_published(tables, "roles", "relationships")
    person = tables["addresses"].set_index("address").person
    sent = tables["recipients"].merge(tables["messages"][["id", "sender"]], left_on="message", right_on="id")
    degree = _ties(sent).person.value_counts()

    ranks = pd.read_json(data / "people/ranks.jsonl", lines=True)
    seniorities = {"degree": degree} | {
        method: found["profiles"].set_index("id").seniority
        for method, found in (("leuski", published), ("default", tables))
    }
    for half, rows in _halves(ranks, ranks.address):
        for method, seniority in seniorities.items():
            yield f"rank pairs, {half}", method, ordered_pairs(rows.level, rows.address.map(person).map(seniority))

    pairs = pd.read_json(data / "people/reports_to.jsonl", lines=True)
    ties = _ties(sent[sent.groupby("message").person.transform("size") <= MOST_ADDRESSED])
    degree = ties.person.value_counts()
    lines = {
        "most mail among higher degrees": ties[ties.other.map(degree) > ties.person.map(degree)],
        "leuski": published["reports_to"],
        "default": tables["reports_to"],
    }
    for method, drawn in lines.items():
        first = drawn.sort_values(["confidence", "other"]).groupby("person").other.last()
        yield (
            "true manager first, all",
            method,
            (pairs.person.map(person).map(first) == pairs.manager.map(person)).mean(),
        )


def _ties(sent: pd.DataFrame) -> pd.DataFrame:
    """Each `person` and `other`, with the number of messages between them as its `confidence`."""
    ends = sent.loc[sent.sender != sent.person, ["person", "sender"]].dropna()
    both_ways = pd.concat(
        [ends.set_axis(names, axis="columns") for names in (["person", "other"], ["other", "person"])]
    )
    return both_ways.groupby(["person", "other"]).size().rename("confidence").reset_index()


def ordered_pairs(levels: pd.Series, scores: pd.Series) -> float:
    """The share of differently ranked pairs in the right order. A tie, or a missing score, counts half."""
    level, score = levels.to_numpy(), scores.to_numpy(float)
    order = np.nan_to_num(np.sign(score[:, None] - score))
    return float((order[level[:, None] > level].mean() + 1) / 2)


def _experts(data: Path, archive: Path) -> Iterator[Row]:
    tables = dict(edition(archive).tables())
    names = tables["people"].set_index("id").name
    proposals = pd.read_json(data / "decisions/peps.jsonl", lines=True)
    published = _as_published(tables, "topics", "expertise")
    votes = list(_votes(tables["messages"], proposals.title))
    rankings = {
        "TF-IDF votes": [_by_weight(best, "sender").map(names) for best in votes],
        "leuski": [_in_nearest_cluster(best, published).map(names) for best in votes],
        "default": [explore.experts(archive, title, _TOP).name for title in proposals.title],
    }
    ranks = pd.DataFrame(
        {method: map(reciprocal_rank, found, proposals.authors, strict=True) for method, found in rankings.items()}
    )
    for half, rows in _halves(ranks, proposals.pep):
        for method in rankings:
            yield f"experts MRR, {half}", method, rows[method].mean()


def reciprocal_rank(names: pd.Series, authors: list[str]) -> float:
    """Of the first name that has an author's surname."""
    surnames = {words(author)[-1] for author in authors}
    return next((1 / place for place, name in enumerate(names[:_TOP], 1) if surnames.intersection(words(name))), 0)


def _votes(messages: pd.DataFrame, titles: pd.Series) -> Iterator[pd.DataFrame]:
    """For each title, the messages most like it, with their `weight`."""
    vectorizer = TfidfVectorizer(stop_words="english", sublinear_tf=True)
    vectors = vectorizer.fit_transform((messages.subject + " " + messages.text).tolist())
    for scores in (vectorizer.transform(titles.tolist()) @ vectors.T).toarray():
        yield messages[["id", "sender"]].assign(weight=scores).nlargest(_VOTES, "weight")


def _by_weight(votes: pd.DataFrame, column: str) -> pd.Series:
    return votes.groupby(column).weight.sum().nlargest(_TOP).index.to_series()


def _in_nearest_cluster(votes: pd.DataFrame, tables: Tables) -> pd.Series:
    topics = _by_weight(
        votes.merge(tables["message_topics"][["message", "topic"]], left_on="id", right_on="message"), "topic"
    )
    return tables["expertise"][tables["expertise"].topic.isin(topics[:1])].nlargest(_TOP, "expertise").person


def _as_published(tables: Tables, *jobs: str) -> Tables:
    for job in jobs:
        tables = tables | run(job, "leuski", tables)
    return tables


def _halves(rows: pd.DataFrame, keys: pd.Series) -> list[tuple[str, pd.DataFrame]]:
    chosen_on = keys.map(lambda key: hashlib.sha256(str(key).encode()).digest()[0] % 2 == 0)
    return [("half chosen on", rows[chosen_on]), ("half held out", rows[~chosen_on]), ("all", rows)]
