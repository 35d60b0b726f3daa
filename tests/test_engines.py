import socket
from contextlib import closing

import pandas as pd
import pytest
from mail import ADA, BEN, CLEO, folder, message, rows

from letterbook import explore, workflow
from letterbook.archive.tables import Tables
from letterbook.common.errors import LetterbookError
from letterbook.graph import sync
from letterbook.graph.rows import graph_rows
from letterbook.graph.schema import EDGES, NODES
from letterbook.graph.schema.mail import MESSAGE
from letterbook.graph.server import Server

FIRST = message("Is the gate shut?", id="first")
SECOND = message("It is.", sender=BEN, to=ADA, subject="Re: Weir", reply_to="first", hours=1)
QUERIES = [f"MATCH (n:`{node.label}`) RETURN n ORDER BY n.{node.key}" for node in NODES] + [
    f"MATCH (a:`{edge.start.label}`)-[e:{edge.type}]->(b:`{edge.end.label}`) "
    f"RETURN a.{edge.start.key} AS x, b.{edge.end.key} AS y, e ORDER BY x, y"
    for edge in EDGES
]


def whole_graph(archive):
    return {query: explore.reader.query(archive, query).to_dict("records") for query in QUERIES}


def test_both_engines_hold_the_same_graph(embedded_sample, neo4j_sample):
    embedded = whole_graph(embedded_sample)
    assert whole_graph(neo4j_sample) == embedded
    assert sum(map(len, embedded.values())) > 3000


def test_the_sample_is_whole(sample):
    assert rows(sample, "MATCH (c:Copy)-[:COPY_OF]->(m) RETURN count(c), count(DISTINCT m)") == {(497, 287)}
    assert rows(sample, "MATCH (p)-[:SENT]->(m:Message {recovered: true}) RETURN p.name") == {
        ("Dot Finch",),
        ("Gareth Bowen",),
    }


def test_users_cypher(sample):
    query = "MATCH (p:Person {name: $name})-[:SENT]->(m) // SET\n"
    query += "WHERE m.subject CONTAINS 'my decision' AND m.text <> 'DELETE;'"
    found = explore.cypher(sample, f"{query} RETURN m.sent_at AS at, sum(1) AS n;", {"name": "Margaret Okafor"})
    assert [(str(row.at), row.n) for row in found.itertuples()] == [("2024-04-18 07:30:27+00:00", 1)]


@pytest.mark.parametrize(
    "query",
    [
        "CREATE (:Person {id: 'x'})",
        "MATCH (m:Message) SET m.subject = ''",
        "match (m) detach delete m",
        "MATCH (m) WITH m LIMIT 1 LOAD FROM 'notes.csv' RETURN *",
        "WITH 1 AS x /* ' */ LOAD CSV FROM 'file:///notes.csv' AS row RETURN row // '",
        "COPY (MATCH (m) RETURN m.id) TO 'out.csv'",
        "RETURN 1; CHECKPOINT",
        "WITH 1 AS x CALL show_tables() RETURN *",
        "INSTALL fts",
        "RETURN apoc.cypher.runFirstColumnSingle('', {})",
        "RETURN `apoc.cypher.runFirstColumnSingle`('', {})",
        "RETURN plugin.date.fetch('')",
        "WITH 1 AS x TERMINATE TRANSACTIONS 'neo4j-transaction-1' YIELD message RETURN message",
    ],
)
def test_cypher_may_only_read(embedded_sample, query):
    with pytest.raises(LetterbookError, match="may only read"):
        explore.cypher(embedded_sample, query)


def test_a_long_query_is_stopped(sample):
    endless = "MATCH (a:Act), (b:Act), (c:Act), (d:Act) WHERE a.start + b.start + c.start = d.stop + 1 RETURN count(*)"
    with pytest.raises(LetterbookError, match="stopped after 2 s"):
        explore.cypher(sample, endless, timeout=2)


def test_a_wrong_query_gets_the_engines_reason(sample):
    with pytest.raises(LetterbookError, match="The query failed: .*nothing"):
        explore.cypher(sample, "MATCH (m:Message) RETURN nothing")


def test_a_long_thread_can_be_followed_to_its_end(tmp_path):
    thread = [message(f"Turn {n}.", id=f"m{n}", reply_to=f"m{n - 1}", hours=n / 7) for n in range(60)]
    workflow.ingest(folder(tmp_path / "mail", *thread), tmp_path / "a")
    found = explore.cypher(tmp_path / "a", "MATCH (:Message {message_id: 'm59'})-[:REPLY*]->(p) RETURN count(p) AS n")
    assert list(found.n) == [59]


def test_what_users_add_in_neo4j_stays(empty_neo4j, tmp_path):
    workflow.ingest(folder(tmp_path / "one", FIRST), tmp_path / "a", neo4j=empty_neo4j.uri)
    empty_neo4j.run("MATCH (m:Message) SET m:Exhibit, m.shelf = 'B2' CREATE (:Person {name: 'Reader'})-[:SENT]->(m)")
    workflow.build(folder(tmp_path / "two", SECOND), tmp_path / "a")
    assert empty_neo4j.run(
        "MATCH (:Person {name: 'Reader'})-[:SENT]->(m:Exhibit)<-[:REPLY]-(r) RETURN m.shelf, m.acts[0], r.text"
    ) == {("B2", "request_info", "It is.")}


def test_a_users_node_becomes_the_archives_when_new_mail_brings_its_key(empty_neo4j, tmp_path):
    workflow.ingest(folder(tmp_path / "one", FIRST), tmp_path / "a", neo4j=empty_neo4j.uri)
    empty_neo4j.run("CREATE (:Address {address: 'cleo@mill.example', shelf: 'B2'}), (:Address {address: 7})")
    workflow.ingest(folder(tmp_path / "two", message(sender=CLEO, hours=2)), tmp_path / "a")
    assert empty_neo4j.run("MATCH (a {shelf: 'B2'})-[:ADDRESS_OF]->(p) RETURN p.name") == {("Cleo Varga",)}
    assert empty_neo4j.run("MATCH (a:Address) RETURN count(a)") == {(4,)}


def test_changes_reach_neo4j_in_many_batches_and_users_properties_on_edges_stay(empty_neo4j, tmp_path):
    def write(numbers, method):
        ids = [str(number) for number in numbers]
        tables = {
            "messages": pd.DataFrame({"id": ids}).reindex(columns=[*MESSAGE.tables["messages"], "sender"]),
            "links": pd.DataFrame({"message": ids[1:], "parent": ids[:-1], "method": method, "confidence": 1.0}),
        }
        with closing(Server(empty_neo4j.uri, "archive")) as server:
            sync.write(server, graph_rows(Tables.written(tables, tmp_path / method)))

    write(range(12_000), "header")
    empty_neo4j.run("MATCH ()-[r:REPLY]->() SET r.checked = true")
    write(range(3000, 17_000), "quote")
    assert empty_neo4j.run(
        "MATCH (a)-[r:REPLY]->(b) RETURN toInteger(a.id) - toInteger(b.id), r.method, r.checked, count(r)"
    ) == {(1, "quote", True, 8999), (1, "quote", None, 5000)}
    assert empty_neo4j.run("MATCH (m:Message) RETURN count(m)") == {(14_000,)}


def test_a_message_id_too_long_for_an_index_is_cut(empty_neo4j, tmp_path):
    workflow.ingest(folder(tmp_path / "one", FIRST), tmp_path / "a", neo4j=empty_neo4j.uri)
    workflow.ingest(folder(tmp_path / "two", message(id="x" * 9000, hours=2)), tmp_path / "a")
    assert rows(tmp_path / "a", "MATCH (m:Message) RETURN m.message_id") == {("first",), ("x" * 2000,)}


@pytest.mark.parametrize("uri", ["127.0.0.1:7687", "http://127.0.0.1:7474", "bolt://127.0.0.1:port"])
def test_a_wrong_uri_is_refused(uri):
    with pytest.raises(LetterbookError, match="is no Neo4j URI"):
        Server(uri, "archive")


def test_a_uri_may_route_and_name_a_database(empty_neo4j, tmp_path):
    mail, routing = folder(tmp_path / "mail", FIRST), empty_neo4j.uri.replace("bolt:", "neo4j:")
    for uri in (empty_neo4j.uri, routing):
        with pytest.raises(LetterbookError, match="has no such database"):
            workflow.ingest(mail, tmp_path / "a", neo4j=f"{uri}/letters")
    workflow.ingest(mail, tmp_path / "a", neo4j=f"{routing}/neo4j")
    assert rows(tmp_path / "a", "MATCH (m:Message) RETURN m.message_id") == {("first",)}


def test_findings_that_no_longer_hold_leave_neo4j(empty_neo4j, tmp_path):
    header = f"From: {ADA}\nSent: Monday, March 01, 2021 9:00 AM\nSubject: Weir"
    quoting = message(f"It is.\n\n-----Original Message-----\n{header}\n\nIs the gate shut?", sender=BEN, hours=1)
    recovered = "MATCH (m:Message) RETURN m.recovered, count(m)"
    workflow.ingest(folder(tmp_path / "one", quoting), tmp_path / "a", neo4j=empty_neo4j.uri)
    assert empty_neo4j.run(recovered) == {(True, 1), (False, 1)}
    workflow.ingest(folder(tmp_path / "two", FIRST), tmp_path / "a")
    assert empty_neo4j.run(recovered) == {(False, 2)}


def test_another_archives_graph_is_not_overwritten(empty_neo4j, tmp_path):
    workflow.ingest(folder(tmp_path / "one", FIRST), tmp_path / "a", neo4j=empty_neo4j.uri)
    with pytest.raises(LetterbookError, match="another archive's graph"):
        workflow.ingest(folder(tmp_path / "two", SECOND), tmp_path / "b", neo4j=empty_neo4j.uri)
    assert empty_neo4j.run("MATCH (m:Message) RETURN m.message_id") == {("first",)}


def test_a_half_written_graph_is_reported_and_a_rerun_mends_it(empty_neo4j, tmp_path):
    mail = folder(tmp_path / "mail", FIRST, SECOND)
    workflow.ingest(mail, tmp_path / "a", neo4j=empty_neo4j.uri)
    empty_neo4j.run(
        "MATCH (k:Letterbook), (m:Message {message_id: 'first'}) SET k.state = 'being written' DETACH DELETE m"
    )
    with pytest.raises(LetterbookError, match="being written"):
        explore.search(tmp_path / "a", "gate")
    workflow.ingest(mail, tmp_path / "a")
    assert rows(tmp_path / "a", "MATCH ()-[:REPLY]->(m)<-[:SENT]-(p) RETURN p.name") == {("Ada Quill",)}


def test_a_wrong_password_or_an_absent_server_leaves_the_archive_whole(empty_neo4j, tmp_path, monkeypatch):
    mail, archive = folder(tmp_path / "mail", FIRST), tmp_path / "a"
    workflow.ingest(mail, archive)
    monkeypatch.setenv("NEO4J_PASSWORD", "not-the-password")
    with pytest.raises(LetterbookError, match="refused the sign-in"):
        workflow.build(mail, archive, neo4j=empty_neo4j.uri)
    with socket.socket() as silent, pytest.raises(LetterbookError, match="cannot be reached"):
        silent.bind(("127.0.0.1", 0))
        workflow.build(mail, archive, neo4j=f"bolt://127.0.0.1:{silent.getsockname()[1]}")
    assert explore.status(archive).engine == "embedded"
    assert list(explore.search(archive, "gate").message_id) == ["first"]


def test_an_archive_can_move_back_to_the_embedded_engine(empty_neo4j, tmp_path):
    mail = folder(tmp_path / "mail", FIRST)
    workflow.ingest(mail, tmp_path / "a", neo4j=empty_neo4j.uri)
    workflow.ingest(mail, tmp_path / "a", neo4j="embedded")
    empty_neo4j.run("MATCH (n) DETACH DELETE n")
    assert rows(tmp_path / "a", "MATCH (m:Message) RETURN m.message_id") == {("first",)}
