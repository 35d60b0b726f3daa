"""The mail as the jobs on people read it: messages with their acts as columns, and who was sent each."""

import pandas as pd

from ...common.frames import among
from ..acts.names import ACTS

MOST_ADDRESSED = 10
"""A message to more people than this is an announcement, and says little about any one reader."""
EXAMPLES = 5
_ROBOT_SHARE = 0.9
_ROBOT_MESSAGES = 3


def read_letters(messages: pd.DataFrame, message_acts: pd.DataFrame, recipients: pd.DataFrame) -> pd.DataFrame:
    """Each `message` that has a sender, with `bulk`, the size of its `audience`, and a flag for each act."""
    letters = messages.loc[messages.sender.notna(), ["id", "sender", "sent_at"]].merge(message_acts, on="id")
    letters = letters.merge(
        recipients.message.value_counts().rename("audience"), how="left", left_on="id", right_index=True
    )
    letters["audience"] = letters.audience.fillna(0).astype(int)
    sets = [set(acts) for acts in letters.acts.tolist()]
    flags = {act: pd.Series([act in acts for acts in sets], letters.index, dtype=bool) for act in ACTS}
    letters = letters.drop(columns="acts").assign(**flags)
    return letters.rename(columns={"id": "message"}).sort_values("message", ignore_index=True)


def deliveries(letters: pd.DataFrame, recipients: pd.DataFrame) -> pd.DataFrame:
    """A row for each letter and each `person` but its sender who was sent it."""
    rows = letters.merge(recipients.sort_values("person"), on="message")
    return rows[rows.sender != rows.person]


def is_direct(letters: pd.DataFrame) -> pd.Series:
    return ~letters.bulk & (letters.audience <= MOST_ADDRESSED)


def half_years(times: pd.Series) -> pd.Series:
    """A number for each half-year, in their order; 0 where the time is unknown."""
    return (2 * times.dt.year + (times.dt.month > 6)).fillna(0)


def sends_only_bulk(letters: pd.DataFrame, people: pd.DataFrame) -> pd.Series:
    """For each person, whether their name or their behaviour is that of a robot. A mailbox has a human owner."""
    sent = letters.groupby("sender").bulk.agg(["mean", "size"])
    robots = sent.index[(sent["mean"] >= _ROBOT_SHARE) & (sent["size"] >= _ROBOT_MESSAGES)]
    return (people.kind == "automatic") | among(people.id, robots) & ~people.custodian


def evidence(rows: pd.DataFrame, keys: list[str], most: int | None = EXAMPLES) -> pd.DataFrame:
    """By keys: the number of `messages`, their first and last times, and the first rows' messages as `examples`."""
    rows = rows.drop_duplicates([*keys, "message"])
    found = rows.groupby(keys).sent_at.agg(messages="size", first_seen="min", last_seen="max")
    examples: list[list[str]] = [[] for _ in range(len(found))]
    shown = rows if most is None else rows.groupby(keys).head(most)
    for group, message in zip(shown.groupby(keys).ngroup().tolist(), shown.message.tolist(), strict=True):
        examples[group].append(message)
    return found.assign(examples=pd.Series(examples, found.index, dtype=object)).reset_index()
