"""Leuski's profile: how much of a person's mail, out and in, carries each act, and where that is high or low."""

import pandas as pd

from ..acts.names import ACTS

TOTALS = {"out": "sent", "in": "received"}
FEATURES = [f"{direction}_{act}" for direction in TOTALS for act in ACTS]
ENOUGH_MAIL = 5
ENOUGH_FOR_A_CHANGE = 20
_PRIOR_MESSAGES = 10


def entries(sent: pd.DataFrame, received: pd.DataFrame) -> pd.DataFrame:
    """A row for each `message` of each `person`, with a flag for its direction and for each feature."""
    sides = []
    for (direction, total), rows in zip(TOTALS.items(), (sent.assign(person=sent.sender), received), strict=True):
        side = rows[["person", "message", "sent_at"]].assign(**dict.fromkeys([*TOTALS.values(), *FEATURES], False))
        sides.append(side.assign(**{total: True}, **{f"{direction}_{act}": rows[act] for act in ACTS}))
    return pd.concat(sides, ignore_index=True)


def count(entries: pd.DataFrame, keys: list[str]) -> pd.DataFrame:
    return entries.groupby(keys)[[*TOTALS.values(), *FEATURES]].sum()


def steadied(counts: pd.DataFrame, prior: pd.DataFrame | None = None) -> pd.DataFrame:
    """Shares of each direction's own total, as if with a few more messages like the prior's, or like everyone's."""
    totals = pd.DataFrame({feature: counts[TOTALS[feature.partition("_")[0]]] for feature in FEATURES})
    if prior is not None:
        return (counts[FEATURES] + _PRIOR_MESSAGES * prior) / (totals + _PRIOR_MESSAGES)
    usual = (counts[FEATURES] / totals).where(totals >= ENOUGH_MAIL).mean()
    return ((counts[FEATURES] + _PRIOR_MESSAGES * usual) / (totals + _PRIOR_MESSAGES)).where(totals >= ENOUGH_MAIL)


def deviations(shares: pd.DataFrame, everyone: pd.DataFrame) -> pd.DataFrame:
    """In standard deviations from the mean over people; 0 where there is no share."""
    spread = everyone.std(ddof=0)
    return ((shares - everyone.mean()) / spread.where(spread > 1e-9)).astype(float).fillna(0)


def supported(deviations: pd.DataFrame, counts: pd.DataFrame) -> pd.DataFrame:
    """One or two messages with a rare act make no high mark, and no act outweighs all others."""
    return deviations.clip(upper=(counts[FEATURES] / 2).clip(upper=3))


def marks(deviations: pd.DataFrame) -> pd.DataFrame:
    def named(flags: pd.DataFrame) -> pd.Series:
        names = flags.columns.to_numpy()
        return pd.Series([names[row].tolist() for row in flags.to_numpy()], flags.index, dtype=object)

    return pd.DataFrame({"high": named(deviations > 1), "low": named(deviations < -1)})
