"""The acts as the graph shows them: a list on each message, and a node for each sentence that carries one."""

import pandas as pd

from .acts import ACTS

_LONGEST_SENTENCE = 1000


def act_tables(messages: pd.DataFrame, scores: pd.DataFrame, sentences: pd.DataFrame) -> dict[str, pd.DataFrame]:
    sentences = sentences.sort_values("confidence", ascending=False, kind="stable")
    shown = sentences[(sentences.act != "deliver") | ~sentences.duplicated(["id", "act"])].sort_values(
        ["id", "start", "act"]
    )
    text = dict(zip(messages.id.tolist(), messages.text.tolist(), strict=True))
    found: dict[str, set[str]] = {message: set() for message in text}
    words = []
    for message, start, end, act in zip(*(shown[name].tolist() for name in ("id", "start", "end", "act")), strict=True):
        found[message].add(act)
        words.append(" ".join(text[message][start:end][:_LONGEST_SENTENCE].split()))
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
    lists = [[act for act in ACTS if act in found[message]] for message in scores.id.tolist()]
    return {"acts": acts.reset_index(drop=True), "message_acts": scores[["id", "bulk", "language"]].assign(acts=lists)}
