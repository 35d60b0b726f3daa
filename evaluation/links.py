"""Reply links with the headers hidden, beside the paper's method and the same-subject rule."""

import json
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pandas as pd

from ..analytics.similarity import neighbours
from ..common.text import bare_subject
from ..workflow.jobs import run
from .corpora import LISTS, ingested
from .scores import pair_f1, set_f1, trees
from .windows import REPORTED, Window, window


def evaluate(data: Path) -> pd.DataFrame:
    rows = [row for corpus in LISTS for row in _on_list(window(data, corpus, REPORTED), corpus)]
    return pd.DataFrame([*rows, *_on_enron(data)], columns=["measure", "method", "value"])


def link_f1(links: pd.DataFrame, stretch: Window) -> float:
    """A link to a recovered message says that the parent is not held, which counts as no link."""
    held = set(stretch.tables["bodies"].id)
    found = {
        (child, parent) for child, parent in zip(links.message, links.parent, strict=True) if {child, parent} <= held
    }
    return set_f1(found, set(zip(stretch.truth.message, stretch.truth.parent, strict=True)))


def labelled_replies(data: Path) -> list[dict[str, list[str]]]:
    return [json.loads(line) for line in (data / "links" / "enron_replies.jsonl").read_bytes().splitlines()]


def _on_list(stretch: Window, corpus: str) -> Iterator[tuple[str, str, float]]:
    messages = stretch.tables["messages"]
    held, true_trees = ~messages.recovered.to_numpy(), trees(messages.id, stretch.truth)
    for method, links in _methods(stretch.tables).items():
        yield f"Link F1, {corpus}", method, link_f1(links, stretch)
        yield f"Thread pair F1, {corpus}", method, pair_f1(trees(messages.id, links)[held], true_trees[held])
    bare = stretch.without_quotes()
    for method, links in _methods(bare.tables).items():
        yield f"Link F1 with quotes removed, {corpus}", method, link_f1(links, bare)


def _on_enron(data: Path) -> Iterator[tuple[str, str, float]]:
    tables = ingested(data, "enron")
    message_of, held = tables["copies"].set_index("message_id").message, set(tables["bodies"].id)
    replies = labelled_replies(data)
    for method, links in _methods(tables).items():
        parent_of = {child: {parent} & held for child, parent in zip(links.message, links.parent, strict=True)}
        found = [
            (parent_of.get(message_of[reply["child"][0]], set()), set(message_of[reply["parent"]])) for reply in replies
        ]
        right = [ours <= true and bool(ours) == bool(true) for ours, true in found]
        yield "Labelled Enron replies right", method, float(np.mean(right))


def _methods(tables: dict[str, pd.DataFrame]) -> dict[str, pd.DataFrame]:
    held = tables["messages"][~tables["messages"].recovered]
    subjects = pd.factorize(held.subject.map(bare_subject).str.lower())[0]
    latest = neighbours(np.arange(len(held)), subjects, range(1, 2))
    return {
        "same subject": pd.DataFrame({"message": held.id.array[latest.row], "parent": held.id.array[latest.other]}),
        "Cos, S+T": run("links", "s+t", tables)["links"],
        "default": run("links", "default", tables)["links"],
    }
