"""The acts as the graph shows them: a list on each message, and a node for each sentence that carries one."""

import numpy as np
import pandas as pd

from ..common.frames import tuples, values
from .acts import ACTS

_LONGEST_SENTENCE = 1000


def act_tables(messages: pd.DataFrame, scores: pd.DataFrame, sentences: pd.DataFrame) -> dict[str, pd.DataFrame]:
    sentences = sentences.sort_values("confidence", ascending=False, kind="stable")
    shown = sentences[(sentences.act != "deliver") | ~sentences.duplicated(["id", "act"])].sort_values(
        ["id", "start", "act"]
    )
    places, starts, ends = shown.groupby("id", sort=False).indices, shown.start.to_numpy(), shown.end.to_numpy()
    words = np.empty(len(shown), object)
    for message, text in tuples(messages[["id", "text"]]):
        for place in places.get(message, ()):
            words[place] = " ".join(text[starts[place] : ends[place]][:_LONGEST_SENTENCE].split())
    acts = pd.DataFrame(
        {
            "id": shown.id + "-" + shown.start.astype("str") + "-" + shown.act,
            "message": shown.id,
            "name": shown.act,
            "sentence": pd.array(words, dtype="str"),
            "start": shown.start,
            "stop": shown.end,
            "confidence": shown.confidence.round(3),
            "entered": shown.get("entered", False),
        }
    )
    kinds = pd.Index(ACTS).get_indexer(shown.act)
    lists = [[ACTS[kind] for kind in sorted(set(kinds[places.get(message, [])]))] for message in values(scores.id)]
    return {"acts": acts.reset_index(drop=True), "message_acts": scores[["id", "bulk", "language"]].assign(acts=lists)}
