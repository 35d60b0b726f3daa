"""Entered reporting lines."""

import pandas as pd

from .conversation import ENTERED


def correct_managers(reports_to: pd.DataFrame, entered_managers: pd.DataFrame) -> dict[str, pd.DataFrame]:
    """An entry replaces what was inferred for that person at that time. One with no manager only removes it."""
    reports_to = reports_to.reset_index(drop=True)
    both = reports_to.reset_index().merge(entered_managers, on="person", suffixes=("", "_entered"))
    apart = ((both.last_seen < both.since) | (both.first_seen > both.until)) & (both.other != both.other_entered)
    periods = entered_managers.groupby(["person", "other"])
    lines = pd.DataFrame({"first_seen": periods.since.min(skipna=False), "last_seen": periods.until.max(skipna=False)})
    lines = lines.reset_index().assign(confidence=1.0, basis=ENTERED, sphere="work", messages=0)
    lines["examples"] = [[] for _ in lines.index]
    return {"reports_to": pd.concat([lines, reports_to.drop(index=both["index"][~apart])], ignore_index=True)}
