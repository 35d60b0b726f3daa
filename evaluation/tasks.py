"""How well tasks gather the debate on each of a list's proposals: B-cubed F1 of task against proposal."""

import json
from collections.abc import Mapping
from pathlib import Path

import numpy as np
import pandas as pd

from ..analytics.tasks import METHODS, find_tasks
from ..common.text import bare_subject
from ..explore.reader import edition
from .corpora import built
from .scores import trees

_INPUTS = ("messages", "message_acts", "acts", "links", "forwards", "recipients", "people")


def evaluate(data: Path) -> pd.DataFrame:
    lines = (data / "decisions" / "peps.jsonl").read_text(encoding="utf-8").splitlines()
    current = edition(built(data, "python-dev"))
    return scores({name: current.table(name) for name in _INPUTS}, sorted(json.loads(line)["pep"] for line in lines))


def scores(tables: Mapping[str, pd.DataFrame], proposals: list[int]) -> pd.DataFrame:
    """Settings were chosen on every other proposal, from the first; the rest are held out."""
    messages = tables["messages"][~tables["messages"].recovered].set_index("id")
    links = tables["links"]
    headers = links[links.method == "header"]
    named = named_proposals(messages.subject, proposals)
    relevant = with_descendants(named, headers)
    groupings = {
        "header threads": pd.Series(trees(messages.index.to_series(), headers), messages.index),
        "same subject": messages.subject.map(bare_subject).str.lower(),
    }
    for method in (*METHODS[1:], METHODS[0]):
        found = find_tasks(**{name: tables[name] for name in _INPUTS}, method=method)["task_messages"]
        # A message that is in no task stands alone.
        groupings[method] = found.set_index("message").task.reindex(messages.index).fillna(messages.index.to_series())
    halves = {"held-out proposals": proposals[1::2], "all proposals": proposals}
    rows = [
        (f"Tasks, B-cubed F1, {half}", method, b_cubed(groups, named[named.isin(chosen)], relevant)[2])
        for half, chosen in halves.items()
        for method, groups in groupings.items()
    ]
    return pd.DataFrame(rows, columns=["measure", "method", "value"])


def named_proposals(subjects: pd.Series, proposals: list[int]) -> pd.Series:
    """The proposal of each message whose subject names exactly one."""
    numbers = subjects.str.findall(r"(?i)\bPEP[ -]?0*(\d+)").map(lambda found: set(map(int, found)) & set(proposals))
    return numbers[numbers.map(len) == 1].map(min).rename("proposal")


def with_descendants(named: pd.Series, links: pd.DataFrame) -> pd.DataFrame:
    """Each `message` and `proposal` where the message names the proposal or descends from one that does."""
    generations = [named.rename_axis("message").reset_index()]
    replies = links[["message", "parent"]]
    while len(generations[-1]):
        below = generations[-1].rename(columns={"message": "parent"}).merge(replies)[["message", "proposal"]]
        generations.append(below[below.message.map(named) != below.proposal])
    return pd.concat(generations).drop_duplicates()


def b_cubed(groups: pd.Series, named: pd.Series, relevant: pd.DataFrame) -> tuple[float, float, float]:
    """Precision, recall and F1, as means over the `named` messages."""
    items = pd.DataFrame({"group": groups[named.index], "proposal": named})
    right = relevant.assign(group=relevant.message.map(groups)).groupby(["group", "proposal"]).size().rename("right")
    precision = np.mean(items.join(right, on=["group", "proposal"]).right / items.group.map(groups.value_counts()))
    together = items.groupby(["group", "proposal"]).transform("size")
    recall = np.mean(together / items.groupby("proposal").transform("size"))
    return float(precision), float(recall), float(2 * precision * recall / (precision + recall))
