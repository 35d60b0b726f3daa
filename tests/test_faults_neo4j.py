"""A write to Neo4j is cut off halfway. A lock on one person holds it there: past the messages, short of the edges."""

import subprocess
import sys
import time
from contextlib import ExitStack, contextmanager
from urllib.parse import urlsplit

import neo4j
import pytest
from conftest import skip_without
from mail import BEN, folder, message, rows
from neo4j_server import missing_tools, running_neo4j
from test_engines import FIRST, whole_graph

from letterbook import explore, workflow
from letterbook.archive.folder import Archive
from letterbook.common.errors import LetterbookError

REPLIES = [message(f"Shut at {n}.", sender=BEN, id=f"r{n}", reply_to="first", hours=n + 1) for n in range(5)]
UNFINISHED = r"^The graph at \S+ is being written, or was left unfinished; wait, or run `letterbook analyze`\.$"


class Neo4j:
    """A server that can be started again at the same address."""

    def __init__(self, home, stack):
        self.home, self.stack = home, stack
        self.server = stack.enter_context(running_neo4j(home, brief=True))
        self.uri = self.server.uri

    def kill(self):
        self.server.process.kill()
        self.server.process.wait()

    def start_again(self):
        self.server = self.stack.enter_context(running_neo4j(self.home, port=urlsplit(self.uri).port, brief=True))

    def driver(self):
        return neo4j.GraphDatabase.driver(self.uri, auth=(self.server.username, self.server.password))

    def run(self, cypher):
        with self.driver() as driver:
            return [tuple(row) for row in driver.execute_query(cypher).records]


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    skip_without(missing_tools(), "A real Neo4j")
    with ExitStack() as stack, pytest.MonkeyPatch.context() as environment:
        server = Neo4j(tmp_path_factory.mktemp("neo4j"), stack)
        environment.setenv("NEO4J_PASSWORD", server.server.password)
        yield server


@pytest.fixture(scope="module")
def mail(tmp_path_factory):
    path = tmp_path_factory.mktemp("mail")
    return folder(path / "first", FIRST), folder(path / "replies", *REPLIES)


@pytest.fixture(scope="module")
def clean(mail, tmp_path_factory):
    workflow.ingest(mail, archive := tmp_path_factory.mktemp("clean") / "archive")
    return whole_graph(archive)


@pytest.fixture
def archive(server, mail, tmp_path):
    """It has the first message, and not yet the replies."""
    server.run("MATCH (n) DETACH DELETE n")
    workflow.ingest(mail[0], tmp_path / "archive", neo4j=server.uri)
    return tmp_path / "archive"


@contextmanager
def writer_held_halfway(server, source, archive):
    command = [sys.executable, "-m", "letterbook", "ingest", source, "--archive", archive]
    with server.driver() as driver, driver.session() as session:
        session.begin_transaction().run("MATCH (p:Person {name: 'Ben Thackray'}) SET p.locked = true").consume()
        with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as writer:
            try:
                while server.run("MATCH (c:Copy) RETURN count(c)") != [(6,)]:
                    assert writer.poll() is None, writer.stderr.read()
                    time.sleep(0.2)
                assert_readers_are_told(archive)
                yield writer
            finally:
                writer.kill()


def assert_readers_are_told(archive):
    with pytest.raises(LetterbookError, match=UNFINISHED):
        explore.cypher(archive, "MATCH (m:Message) RETURN count(m)")


def assert_a_rerun_finishes(server, source, archive, clean):
    """The messages are altered behind their digests, so writing them again would show."""
    assert_readers_are_told(archive)
    assert server.run("MATCH (m:Message) SET m.text = '!' + m.text RETURN count(m)") == [(6,)]
    workflow.ingest(source, archive)
    assert rows(archive, "MATCH (m:Message) RETURN left(m.text, 1), count(m)") == {("!", 6)}
    server.run("MATCH (m:Message) SET m.text = substring(m.text, 1)")
    assert whole_graph(archive) == clean


def test_the_writer_is_killed(server, mail, archive, clean):
    with writer_held_halfway(server, mail[1], archive) as writer:
        writer.kill()
        writer.wait()
    assert_a_rerun_finishes(server, mail[1], archive, clean)


def test_neo4j_is_killed(server, mail, archive, clean):
    gone = f"Neo4j at {server.uri} cannot be reached; start it or correct the URI, and run the command again."
    with writer_held_halfway(server, mail[1], archive) as writer:
        server.kill()
        said = writer.communicate()[1]
    assert (writer.returncode, said.splitlines()[-1]) == (1, f"Error: {gone}")
    assert "Traceback" not in said
    with pytest.raises(LetterbookError, match=gone):
        explore.search(archive, "gate")
    server.start_again()
    assert_a_rerun_finishes(server, mail[1], archive, clean)


def test_the_writer_dies_after_neo4j_is_written_and_before_the_edition_is_switched(server, mail, archive, clean):
    former = Archive(archive).edition()
    workflow.ingest(mail[1], archive)
    (archive / "findings" / "current").write_text(former.path.name)
    assert_a_rerun_finishes(server, mail[1], archive, clean)
