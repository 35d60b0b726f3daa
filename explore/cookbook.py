"""What those who write Cypher start from: the schema, and queries that both engines answer alike."""

from textwrap import dedent

import pandas as pd

from ..graph.schema import EDGES, NODES, Node

_RECIPES = {
    "Who wrote most?": """
        MATCH (p:Person)-[:SENT]->(m:Message)
        RETURN p.name AS name, p.id AS id, count(m) AS messages
        ORDER BY messages DESC, id LIMIT 20""",
    "Who wrote most to whom?": """
        MATCH (a:Person)-[w:WRITES_TO]->(b:Person)
        RETURN a.name AS sender, b.name AS recipient, w.direct AS messages
        ORDER BY messages DESC, sender, recipient LIMIT 40""",
    "Whose mailboxes are held?": """
        MATCH (p:Person) WHERE p.custodian
        RETURN p.name AS name, p.address AS address ORDER BY name, address""",
    "Who has most addresses?": """
        MATCH (a:Address)-[:ADDRESS_OF]->(p:Person)
        RETURN p.name AS name, p.id AS id, count(a) AS addresses
        ORDER BY addresses DESC, id LIMIT 20""",
    "Which messages have most copies?": """
        MATCH (c:Copy)-[:COPY_OF]->(m:Message)
        RETURN m.subject AS subject, m.id AS message, count(c) AS copies
        ORDER BY copies DESC, message LIMIT 20""",
    "Which messages survive only inside others?": """
        MATCH (holder:Message)-[:QUOTES]->(m:Message) WHERE m.recovered
        RETURN m.subject AS subject, m.id AS message, count(holder) AS quoted_in
        ORDER BY quoted_in DESC, message LIMIT 20""",
    "Which messages drew most replies?": """
        MATCH (reply:Message)-[:REPLY]->(m:Message)
        RETURN m.subject AS subject, m.id AS message, count(reply) AS replies
        ORDER BY replies DESC, message LIMIT 20""",
    "What do the reply links rest on?": """
        MATCH (:Message)-[r:REPLY]->(:Message)
        RETURN r.method AS method, count(*) AS links ORDER BY links DESC, method""",
    "Who answers whom?": """
        MATCH (a:Person)-[:SENT]->(:Message)-[:REPLY]->(:Message)<-[:SENT]-(b:Person) WHERE a.id <> b.id
        RETURN a.name AS replier, b.name AS writer, count(*) AS replies
        ORDER BY replies DESC, replier, writer LIMIT 40""",
    "Who passed on whose mail?": """
        MATCH (a:Person)-[:SENT]->(:Message)-[:FORWARDS]->(:Message)<-[:SENT]-(b:Person)
        RETURN a.name AS forwarder, b.name AS writer, count(*) AS forwards
        ORDER BY forwards DESC, forwarder, writer LIMIT 40""",
    "Who was most often sent a copy?": """
        MATCH (m:Message)-[r:SENT_TO]->(p:Person) WHERE r.field = 'cc'
        RETURN p.name AS name, p.id AS id, count(m) AS messages
        ORDER BY messages DESC, id LIMIT 20""",
    "Which sentences read most surely as decisions?": """
        MATCH (p:Person)-[:SENT]->(m:Message)-[:PERFORMS]->(a:Act) WHERE a.name = 'decide'
        RETURN p.name AS name, a.sentence AS sentence, a.confidence AS confidence, m.id AS message
        ORDER BY confidence DESC, message, sentence LIMIT 20""",
    "Which proposals were answered with a refusal?": """
        MATCH (p:Person)-[:SENT]->(no:Message)-[:REPLY]->(m:Message)
        WHERE 'propose' IN m.acts AND 'refuse' IN no.acts
        RETURN p.name AS objector, m.subject AS subject, no.id AS message
        ORDER BY subject, message LIMIT 20""",
    "Which requests with a deadline have no reply in this archive?": """
        MATCH (m:Message)<-[:MADE_IN]-(r:Request)-[:MADE_TO]->(p:Person)
        WHERE r.status = 'no reply in this archive' AND r.deadline IS NOT NULL
        RETURN p.name AS recipient, r.sentence AS sentence, r.deadline AS deadline, m.id AS message
        ORDER BY deadline DESC, message, recipient LIMIT 20""",
    "Which tasks drew in most people?": """
        MATCH (t:Task)
        RETURN t.title AS title, t.people AS people, t.status AS status, t.id AS task
        ORDER BY people DESC, task LIMIT 20""",
    "Who decided in which task?": """
        MATCH (p:Person)-[k:TAKES_PART]->(t:Task) WHERE k.part = 'decided'
        RETURN p.name AS name, t.title AS title, k.sentence AS sentence, k.message AS message
        ORDER BY name, message LIMIT 40""",
    "Who seems to report to whom?": """
        MATCH (a:Person)-[r:REPORTS_TO]->(b:Person)
        RETURN a.name AS person, b.name AS manager, r.confidence AS confidence, r.basis AS basis
        ORDER BY confidence DESC, person, manager LIMIT 60""",
    "Who wrote on whose behalf?": """
        MATCH (a:Person)-[r:WRITES_FOR]->(b:Person)
        RETURN a.name AS writer, b.name AS on_behalf_of, r.messages AS messages
        ORDER BY messages DESC, writer, on_behalf_of LIMIT 40""",
    "Who was asked most about which topic?": """
        MATCH (p:Person)-[k:KNOWS_ABOUT]->(t:Topic)
        RETURN p.name AS name, t.name AS topic, k.requests_received AS asked, k.requests AS out_of
        ORDER BY asked DESC, name, topic LIMIT 30""",
}


def cookbook() -> pd.DataFrame:
    """Each `question` with its `query`."""
    return pd.DataFrame(
        [(asked, dedent(query).strip()) for asked, query in _RECIPES.items()], columns=["question", "query"]
    )


def schema() -> pd.DataFrame:
    """Each kind of node and edge as a Cypher `pattern`, with its `meaning` and `properties`."""
    patterns = [
        f"(:{part.label})" if isinstance(part, Node) else f"(:{part.start.label})-[:{part.type}]->(:{part.end.label})"
        for part in [*NODES, *EDGES]
    ]
    rows = [(part.meaning, list(part.properties)) for part in [*NODES, *EDGES]]
    return pd.DataFrame(rows, pd.Index(patterns, name="pattern"), ["meaning", "properties"]).reset_index()
