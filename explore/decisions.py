"""The messages that settled a matter."""

import pandas as pd

from .matter import acts
from .reader import Folder

NO_OUTCOME = "The outcome is not in this archive."
CITED = ["id", "message_id", "sent_at", "sender", "sender_id", "subject", "recovered"]


def decisions(archive: Folder, topic: str, limit: int | None = 5) -> pd.DataFrame:
    """The likeliest first, each with its `outcome`, `sentence`, `score` and `why`. No rows: the outcome is not here."""
    found = acts(archive, topic).query("act == 'decide' and confidence >= 0.5")
    found = found.sort_values("confidence", ascending=False).drop_duplicates("id")
    found = found.assign(outcome="decided", score=found.confidence, why="It reads as a decision.")
    return found[[*CITED, "outcome", "sentence", "score", "why"]][:limit].reset_index(drop=True)


def outcome(archive: Folder, topic: str) -> str:
    """One sentence for a reader: who settled the matter and when, or that the archive does not show it."""
    for ruling in decisions(archive, topic, 1).itertuples():
        return f"Likeliest outcome: {ruling.outcome}, in a message from {ruling.sender}."
    return NO_OUTCOME
