"""What curators entered, laid over what the jobs found."""

from .conversation import correct_acts, correct_links, correct_tasks
from .entered import FIELDS, entered_tables
from .people import correct_managers

KINDS = tuple(FIELDS)
CORRECTORS = {"act": correct_acts, "link": correct_links, "task": correct_tasks, "manager": correct_managers}
"""For each kind of entry, a function that takes and gives tables as a job does."""

__all__ = ["CORRECTORS", "KINDS", "entered_tables"]
