"""Topics, and whom people relied on for one."""

import re

import pandas as pd

from ..analytics.people import expertise
from ..common.errors import LetterbookError
from ..common.frames import among
from ..graph.schema.people import FOLLOW_THROUGH
from ..graph.syntax import FIELD, WORD
from .catalogue import catalogue
from .clauses import along, nodes, properties
from .messages import messages
from .people import find_person
from .reader import Folder, edition, per_edition, query, require
from .search import hits

_MEASURES = ["expertise", "trust", "statements", "answers", "replies", "requests_received", "requests", *FOLLOW_THROUGH]
_COLUMNS = [*_MEASURES, "first_seen", "last_seen", "examples"]
_KNOWN = properties("k", _COLUMNS)
_SEARCH_SYNTAX = re.compile(rf'"|\b(?:AND|OR|NOT)\b|\b{FIELD}\S')
_READ = {
    "contributions": ["message", "sender", "sent_at", "deliver", "request", "answer", "replies"],
    "requests": ["message", "kind", "sender", "recipient", "status", "answer"],
}
_MOST_HITS = 200
_LEAST_SCORE = 0.4


def topics(archive: Folder, search: str | None = None, limit: int | None = 20) -> pd.DataFrame:
    """The largest first. `search` is part of a name or of one of the terms."""
    require(archive, "topics")
    rows = query(
        archive,
        """MATCH (t:Topic) RETURN t.id AS id, t.name AS name, t.messages AS messages, t.terms AS terms
        ORDER BY messages DESC, id""",
    )
    if search and len(rows):
        rows = rows[(rows.name.str.lower() + " " + rows.terms.map(" ".join)).str.contains(search.lower(), regex=False)]
    return rows[:limit].reset_index(drop=True)


def topic_messages(archive: Folder, topic: str, limit: int | None = 20) -> pd.DataFrame:
    """The messages on a topic, given as for `experts`; the most typical first."""
    require(archive, "expertise")
    return messages(archive, _on_topic(archive, topic).message[:limit])


def person_topics(archive: Folder, who: str, limit: int | None = 20) -> pd.DataFrame:
    """The topics that they wrote or were asked about, with the measures of `experts`."""
    require(archive, "expertise")
    return query(
        archive,
        f"""MATCH (:Person {{id: $id}})-[k:KNOWS_ABOUT]->(t:Topic)
        RETURN t.id AS id, t.name AS topic, {_KNOWN} ORDER BY expertise DESC, trust DESC, id""",
        id=find_person(archive, who),
    )[:limit]


def experts(archive: Folder, topic: str, limit: int | None = 20) -> pd.DataFrame:
    """People, the most expert first. `topic` is any words, a search, or the id of one of the `topics`."""
    require(archive, "expertise")
    if _is_topic(archive, topic):
        rows = query(
            archive, f"MATCH (p:Person)-[k:KNOWS_ABOUT]->(:Topic {{id: $id}}) RETURN p.id AS id, {_KNOWN}", id=topic
        )
    else:
        on_topic = _on_topic(archive, topic)
        rows = expertise.weigh(_parts(archive, on_topic), on_topic)
        owed = expertise.follow_through(_rows_of(archive, "requests", on_topic), ["person"])
        rows = rows.join(owed.reindex(rows.person, fill_value=0), on="person").rename(columns={"person": "id"})
    named = nodes(archive, rows.id, ["name", "role", "signed_title"], "Person").dropna(subset="role")
    rows = named.astype({"id": "str"}).merge(rows.astype({"id": "str"}))[
        ["id", "name", *_COLUMNS, "role", "signed_title"]
    ]
    return rows.sort_values(["expertise", "trust", "id"], ascending=[False, False, True], ignore_index=True)[:limit]


def expert_messages(archive: Folder, topic: str, who: str) -> pd.DataFrame:
    """The messages behind a row of `experts`. Each one's `part` is `statement`, `answer` or `request`."""
    require(archive, "expertise")
    parts = _parts(archive, _on_topic(archive, topic))
    parts = parts.loc[parts.person == find_person(archive, who), ["message", "part"]].rename(columns={"message": "id"})
    return messages(archive, parts.id.unique()).astype({"id": "str"}).merge(parts.astype("str"))


def _is_topic(archive: Folder, topic: str) -> bool:
    return not query(archive, "MATCH (t:Topic {id: $id}) RETURN t.id AS id", id=topic).empty


def _on_topic(archive: Folder, topic: str) -> pd.DataFrame:
    """What `expertise.parts` reads. The `weight` of a match is its score over the best one's."""
    if clustered := _is_topic(archive, topic):
        cypher = "MATCH (m:Message)-[a:ABOUT]->(:Topic {id: $id}) RETURN m.id AS id, a.weight AS score"
        found = query(archive, cypher, id=topic)
    else:
        found = hits(archive, _as_search(topic), _MOST_HITS)
    found = found.rename(columns={"id": "message"}).astype({"message": "str", "score": float})
    rows = _rows_of(archive, "contributions", found).merge(found)
    relevance = rows.score / rows.score.max()
    rows = rows.assign(topic=topic, weight=1.0 if clustered else relevance)
    return rows[clustered | (relevance >= _LEAST_SCORE)].sort_values(["score", "message"], ascending=[False, True])


def _as_search(topic: str) -> str:
    """Any of the words will do, since nobody describes a topic in just the words of its mail."""
    if _SEARCH_SYNTAX.search(topic):
        return topic
    if not (words := dict.fromkeys(WORD.findall(topic.lower()))):
        raise LetterbookError("The topic has no words; give a few, or an id from `letterbook topics`.")
    return " OR ".join(words)


def _parts(archive: Folder, on_topic: pd.DataFrame) -> pd.DataFrame:
    published = edition(archive).colophon.methods["expertise"] == "leuski"
    asking = on_topic.message[on_topic.request]
    asked = along(archive, asking, "-[t:SENT_TO]->(p:Person)", "p.id AS person, t.field AS field")
    return expertise.parts(on_topic, asked.rename(columns={"id": "message"}).astype("str"), published)


def _rows_of(archive: Folder, table: str, wanted: pd.DataFrame) -> pd.DataFrame:
    """From the archive's own tables: the embedded engine scans all edges of a type to join scattered messages."""
    rows = _table(archive, table)
    return rows[among(rows.message, wanted.message)]


@per_edition
def _table(archive: Folder, name: str) -> pd.DataFrame:
    return catalogue(archive).table(name, _READ[name])
