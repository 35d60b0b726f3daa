"""Roles and relationships as Leuski published them, from the marks of six acts."""

import pandas as pd

from . import profiles
from .mail import evidence
from .reading import PARTICIPANT

ACTS = ("plan", "request_advice", "request_meeting", "request_action", "request_info", "deliver")
FEATURES = [f"{direction}_{act}" for direction in profiles.TOTALS for act in ACTS]
PATTERNS = {
    "director": {"in_request_advice": 1, "out_plan": 1, "out_request_action": 1},
    "assistant": {"in_request_action": 1, "in_deliver": -1},
    "learner": {"out_request_advice": 1, "out_request_meeting": 1},
}
"""The high and low marks of the paper's head of group, secretary and student."""


def shares(counts: pd.DataFrame) -> pd.DataFrame:
    return counts[FEATURES].div(counts.sent + counts.received, axis="index").reindex(columns=profiles.FEATURES)


def role_fits(deviations: pd.DataFrame) -> pd.DataFrame:
    """The share of each role's marks that a person has, where it is more than half."""
    fits = {role: (deviations[list(marks)] * marks > 1).mean(axis="columns") for role, marks in PATTERNS.items()}
    return pd.DataFrame(fits).where(lambda fit: fit > 0.5).assign(**{PARTICIPANT: 0.0})


def seniority(deviations: pd.DataFrame) -> pd.Series:
    """The paper ranks nobody; this is the likeness to its head of group."""
    return deviations[list(PATTERNS["director"])].mean(axis="columns")


def relationships(sent: pd.DataFrame, roles: pd.Series) -> dict[str, pd.DataFrame]:
    """Links from `person` to `other`, where both roles and the acts between them fit the paper's examples."""
    sent = sent.sort_values(["sent_at", "message"])
    from_role, to_role = sent.sender.map(roles), sent.person.map(roles)
    up, down = sent.rename(columns={"sender": "person", "person": "other"}), sent.rename(columns={"sender": "other"})
    directs = (from_role == "director") & (sent.request_action | sent.plan)
    signs = {
        "reports_to": [
            up[(to_role == "director") & (from_role != "director") & sent.request_advice],
            down[directs & (to_role != "director")],
        ],
        "assists": [down[(to_role == "assistant") & (from_role != "assistant") & sent.request_action]],
        "advises": [down[(from_role == "learner") & (to_role != "learner") & sent.request_advice]],
    }
    links = {name: evidence(pd.concat(rows), ["person", "other"], None) for name, rows in signs.items()}
    return {
        name: found.assign(
            confidence=found.messages / found.groupby("person").messages.transform("sum"), basis="roles and acts"
        )
        for name, found in links.items()
    }
