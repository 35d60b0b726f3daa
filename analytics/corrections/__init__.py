"""What curators entered, laid over what the jobs found."""

from .entered import FIELDS, entered_tables

KINDS = tuple(FIELDS)
CORRECTORS = {
    "act": "analytics.corrections.conversation:correct_acts",
    "link": "analytics.corrections.conversation:correct_links",
    "task": "analytics.corrections.conversation:correct_tasks",
    "manager": "analytics.corrections.people:correct_managers",
}
"""For each kind of entry, a function that takes and gives tables as a job does, and is named as a job's is."""

__all__ = ["CORRECTORS", "KINDS", "entered_tables"]
