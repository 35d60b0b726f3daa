"""From a profile to a role in plain words."""

import pandas as pd

NOT_ENOUGH_MAIL, PARTICIPANT, PRIVATE_CORRESPONDENT = "not enough mail", "participant", "private correspondent"
PATTERNS = {
    "director": ["out_decide", "out_request_action", "out_plan", "in_request_advice", "in_propose"],
    "coordinator": ["out_request_meeting", "out_amend", "out_request_action", "out_plan"],
    "adviser": ["in_request_advice", "out_propose", "out_refuse"],
    "specialist": ["in_request_info", "out_deliver", "in_acknowledge"],
    "implementer": ["in_request_action", "out_done", "out_commit"],
    "learner": ["out_request_advice", "out_request_info", "out_acknowledge"],
    "assistant": ["in_request_action", "out_request_meeting", "out_done"],
    "broadcaster": ["out_deliver"],
}
"""The features that are high in each role."""
_LEAST_FIT = 0.6
_CLEARLY_BETTER = 0.6
_SENIOR = 0.75
_SENIOR_BONUS = 1.2
_SURE = 10.0


def role_fits(deviations: pd.DataFrame, circumstances: pd.DataFrame) -> pd.DataFrame:
    """How well each role fits. Three need more than acts: `standing` (a percentile), `assists` and `broadcasts`."""
    fits = pd.DataFrame({role: deviations[features].mean(axis="columns") for role, features in PATTERNS.items()})
    height = (circumstances.standing - _SENIOR) / (1 - _SENIOR)
    senior = height > 0
    return fits.assign(
        director=(fits.director + _SENIOR_BONUS * height**2).where(senior),
        learner=fits.learner.where(~senior),
        assistant=2 * _SURE * circumstances.assists,
        broadcaster=_SURE * (circumstances.broadcasts & ~senior),
        **{PARTICIPANT: _LEAST_FIT},
    )


def best_role(fits: pd.DataFrame) -> pd.Series:
    return pd.Series(fits.columns[fits.fillna(-_SURE).to_numpy(float).argmax(axis=1)], fits.index, dtype="str")


def changed_role(fits: pd.DataFrame, usual: pd.Series) -> pd.Series:
    """The usual role gives way only to one that fits clearly better, so that chance does not look like change."""
    return best_role(fits + _CLEARLY_BETTER * (usual.to_numpy()[:, None] == fits.columns.to_numpy()))
