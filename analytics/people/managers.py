"""Who reports to whom: what the mail states, and the more senior colleague with whom it runs as with a manager."""

import numpy as np
import pandas as pd

from ...common.frames import among
from .mail import evidence, half_years
from .statements import LISTED, STATED

INFERRED = "pattern of mail"
_PAIR = ["person", "other"]
_LARGEST_TEAM = 30
_PERSONNEL = (
    r"(?i)\b(?:vacation|annual leave|days? off|time off|sick|out of the office|expense (?:report|claim)s?|appraisals?"
    r"|(?:performance|mid-?\s?year|year-?\s?end|annual|my) (?:review|evaluation)s?|accomplishments|objectives"
    r"|promotion|pay rise|salary|bonus|(?:staff|team) meeting|direct reports?|(?:weekly|status) (?:report|update))\b"
)
_OPENING = 1000
_PERSONNEL_WEIGHT = 3
_HALF_SURE = 3
_LEAST_SIGNS = 2
_SPAN = 10
_LEAST_CONFIDENCE = 0.15
_WIDE_GAP = 1.5
_LEAST_FOR_A_SECOND = 0.3
_CONFIDENCE = {STATED: 0.9, LISTED: 0.8}


def find_managers(
    sent: pd.DataFrame, messages: pd.DataFrame, humans: pd.DataFrame, stated: pd.DataFrame, assists: pd.DataFrame
) -> pd.DataFrame:
    """From each `person` to an `other` to whom they report. `sent` has work mail that went to no list."""
    people = humans.set_index("id")
    for side in ("sender", "person"):
        sent = sent.join(people[["organisation", "seniority", "rung"]].add_prefix(f"{side}_"), on=side)
    sent = sent[(sent.audience <= _LARGEST_TEAM) & (sent.sender_organisation == sent.person_organisation)]
    # Two who sign with titles of one rung are peers.
    sent = sent[sent.sender_rung != sent.person_rung]
    signs = _signs(sent.dropna(subset=["sender_seniority", "person_seniority"]), messages)
    inferred = _inferred(signs[~among(signs.other, assists.person)])

    stated = stated.assign(confidence=stated.basis.map(_CONFIDENCE).astype(float))
    inferred = inferred[~among(inferred.other + inferred.person, stated.person + stated.other)]
    # A statement dates a line to one day; the mail that bears it out shows how long it may have held.
    cited = pd.concat([stated.sort_values(["basis", "sent_at", "message"], ascending=[False, True, True]), inferred])
    lines = evidence(cited, _PAIR, None).join(cited.groupby(_PAIR).confidence.max(), on=_PAIR)
    return lines.assign(basis=pd.array([", ".join(bases.unique()) for _, bases in cited.groupby(_PAIR).basis], "str"))


def _signs(sent: pd.DataFrame, messages: pd.DataFrame) -> pd.DataFrame:
    """Each message between a `person` and a more senior `other`, and its `lean`: 1 for a line, -1 against it."""
    mail = messages[among(messages.id, sent.message)]
    on_personnel = (mail.subject + " " + mail.text.str.slice(0, _OPENING)).str.contains(_PERSONNEL)
    personnel = among(sent.message, mail.id[on_personnel])
    defers = sent.request_advice | sent.done | (sent.field == "cc")
    directs = (sent.decide | sent.request_action | sent.plan) & (sent.field == "to")
    upward = sent.person_seniority > sent.sender_seniority
    fits = defers.where(upward, directs)
    return sent[["message", "sent_at"]].assign(
        person=sent.sender.where(upward, sent.person),
        other=sent.person.where(upward, sent.sender),
        gap=(sent.person_seniority - sent.sender_seniority).abs(),
        fits=fits | personnel,
        personnel=personnel,
        lean=fits.astype(int) - directs.where(upward, defers),
        weight=(1 + fits + _PERSONNEL_WEIGHT * personnel) / np.sqrt(sent.audience),
    )


def _inferred(signs: pd.DataFrame) -> pd.DataFrame:
    """The signs of each line that is strong enough to draw, the plainest first.

    Its `confidence` is the senior's share of the person's mail with seniors, less where the two behave as equals.
    """
    pairs = signs.groupby(_PAIR).agg(
        weight=("weight", "sum"),
        gap=("gap", "first"),
        fits=("fits", "sum"),
        lean=("lean", "sum"),
        personnel=("personnel", "sum"),
        size=("lean", "size"),
    )
    above = np.tanh(pairs.gap / 2 + 2 * pairs.lean / (pairs["size"] + 5)).clip(lower=0)
    score = pairs.weight * above
    share = score / (((pairs.weight + score) / 2).groupby("person").transform("sum") + _HALF_SURE)
    # Whoever's mailbox is held seems the main senior of everyone seen only in it, yet nobody has dozens of reports.
    closest = score.sort_values(ascending=False).groupby("other").head(_SPAN).groupby("other").min()
    pairs["confidence"] = share * score.div(closest, level="other").clip(upper=1).fillna(0)
    telling = (pairs.fits >= _LEAST_SIGNS) & ((pairs.lean + pairs.personnel > 0) | (pairs.gap >= _WIDE_GAP))
    strong = pairs.confidence[telling & (pairs.confidence >= _LEAST_CONFIDENCE)].reset_index()

    signs = signs.merge(strong).assign(period=lambda rows: half_years(rows.sent_at))
    # A second manager is drawn only where they come first in some half-year.
    periods = signs.groupby(["person", "period", "other"]).weight.sum().sort_values(kind="stable").reset_index()
    surest = strong.sort_values("confidence", kind="stable").drop_duplicates("person", keep="last")
    others = periods.drop_duplicates(["person", "period"], keep="last").merge(strong)
    leading = pd.concat([surest, others[others.confidence >= _LEAST_FOR_A_SECOND]])[_PAIR].drop_duplicates()
    cited = signs.merge(leading).sort_values(["fits", "weight", "message"], ascending=False)
    return cited.assign(basis=INFERRED)
