"""Seniority, from how others treat a person and the company in which they are addressed."""

import numpy as np
import pandas as pd

from ...common.frames import among
from .mail import deliveries, is_direct
from .profiles import ENOUGH_MAIL

_WEIGHTS = {"named_by": 2, "writers": 0.5, "has_assistant": 1, "deferred_to": 1, "decides": 1, "reports_done": -1}
_LARGEST_COMPANY = 25
_PRIOR_MESSAGES = 20
_PRIOR_COMPANIES = 3
_USUAL_RUNG = 1.5
_FARTHEST = 2
_COUNTS = ["named_by", "writers"]


def find_seniority(
    work: pd.DataFrame,
    recipients: pd.DataFrame,
    humans: pd.DataFrame,
    mentions: pd.DataFrame,
    titles: pd.DataFrame,
    proxies: pd.DataFrame,
) -> pd.DataFrame:
    """`seniority` as a standard score, with the counts `named_by` and `writers`, for everyone with enough mail."""
    sent = deliveries(work[among(work.sender, humans.id)], recipients)
    signals = _signals(work, sent, mentions, proxies)
    signals = signals[among(signals.index.to_series(), humans.id)]
    # Shares are surer, and so more extreme, where a whole mailbox is held; that must not outrank being known.
    scaled = _standard(signals).clip(-_FARTHEST, _FARTHEST).assign(**_standard(signals[_COUNTS].apply(np.log1p)))
    own = _with_titles(_standard(scaled @ pd.Series(_WEIGHTS)), titles, proxies)
    both = own + _standard(_company(own, sent)) / 2
    # Among a few near equals, small differences are not stretched into ranks.
    seniority = _with_titles((both - both.mean()) / max(1, both.std(ddof=0)), titles, proxies)
    return signals[_COUNTS].assign(seniority=seniority)


def _signals(work: pd.DataFrame, sent: pd.DataFrame, mentions: pd.DataFrame, proxies: pd.DataFrame) -> pd.DataFrame:
    direct = sent[is_direct(sent)]
    mail = pd.concat([work.sender, direct.person]).value_counts().sort_index()
    # The senior are talked about in mail that they are not sent.
    named = mentions.merge(work[["message", "sender"]]).merge(sent[["message", "person", "field"]], how="left")
    named = named[named.field.isna() & (named.sender != named.person)]
    signals = {
        "named_by": named.groupby("person").sender.nunique(),
        "writers": direct.groupby("person").sender.nunique(),
        "has_assistant": proxies[proxies.established].groupby("principal").size().clip(upper=1),
        "deferred_to": _excess(direct.request_advice | direct.propose, direct.person),
        "reports_done": _excess(work.done, work.sender),
        "decides": _excess(work.decide, work.sender),
    }
    return pd.DataFrame(
        {name: values.reindex(mail.index[mail >= ENOUGH_MAIL]) for name, values in signals.items()}, dtype=float
    ).fillna(0)


def _excess(flags: pd.Series, people: pd.Series) -> pd.Series:
    """Each person's share of flags above the usual, drawn towards 0 where they have little mail."""
    groups = (flags - flags.mean()).groupby(people)
    return groups.sum() / (groups.size() + _PRIOR_MESSAGES)


def _company(scores: pd.Series, sent: pd.DataFrame) -> pd.Series:
    """The mean score of those beside whom each person is addressed, since people are written to with their peers."""
    rows = sent.loc[sent.audience <= _LARGEST_COMPANY, ["message", "sender", "person"]]
    rows = rows.join(scores.rename("score"), on="person").dropna()
    together = rows.groupby("message").score
    others = (together.transform("sum") - rows.score) / (together.transform("size") - 1).replace(0, np.nan)
    # One writer's daily circular counts once.
    by_writer = others.groupby([rows.person, rows.sender]).mean().dropna().groupby(level="person")
    total, writers = (values.reindex(scores.index, fill_value=0) for values in (by_writer.sum(), by_writer.size()))
    return (total + _PRIOR_COMPANIES * scores) / (writers + _PRIOR_COMPANIES)


def _with_titles(scores: pd.Series, titles: pd.DataFrame, proxies: pd.DataFrame) -> pd.Series:
    """A title counts as much as all else. Assistants are much named and written to, for another's sake."""
    rungs = titles.groupby("person").rung.max().reindex(scores.index)
    rungs = rungs.mask(rungs.isna() & among(scores.index.to_series(), proxies.agent[proxies.established]), 0)
    return ((scores + rungs - _USUAL_RUNG) / 2).fillna(scores)


def _standard[Table: (pd.Series, pd.DataFrame)](values: Table) -> Table:
    return values.sub(values.mean()).div(values.std(ddof=0) + 1e-9)  # pyright: ignore
