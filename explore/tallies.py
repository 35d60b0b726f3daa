"""How many requests and promises met each fate."""

import pandas as pd

from ..graph.schema.tasks import REQUEST_STATUSES
from .people import find_person
from .reader import Folder, query, require


def request_statuses(
    archive: Folder, to: str | None = None, sender: str | None = None, kind: str | None = None
) -> pd.DataFrame:
    """For each `status`, the number of `requests` that the function of that name lists."""
    require(archive, "requests")
    people = {edge: find_person(archive, who) for edge, who in (("MADE_TO", to), ("MADE_BY", sender)) if who}
    patterns = [f"(:Person {{id: ${edge}}})<-[:{edge}]-(r:Request)" for edge in people] or ["(r:Request)"]
    rows = query(
        archive,
        f"MATCH {', '.join(patterns)} RETURN r.kind AS kind, r.status AS status, count(*) AS requests",
        **people,
    )
    counts = (rows[rows.kind == kind] if kind else rows).groupby("status").requests.sum()
    return counts.reindex(REQUEST_STATUSES).dropna().astype(int).reset_index()
