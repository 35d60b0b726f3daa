"""The mail on one matter, gathered across threads."""

import pandas as pd

from .messages import messages
from .reader import Folder, query, require
from .search import hits

_MOST = 2000


def matter(archive: Folder, topic: str) -> pd.DataFrame:
    """Its messages in time order."""
    found = messages(archive, hits(archive, topic, _MOST).id)
    return found.sort_values(["sent_at", "id"], ignore_index=True)


def acts(archive: Folder, topic: str) -> pd.DataFrame:
    require(archive, "acts")
    mail = matter(archive, topic)
    found = query(
        archive,
        """UNWIND $ids AS wanted MATCH (m:Message {id: wanted})-[:PERFORMS]->(a:Act)
        RETURN m.id AS id, a.name AS act, a.sentence AS sentence, a.confidence AS confidence""",
        ids=mail.id.tolist() or [""],
    )
    return mail.merge(found)
