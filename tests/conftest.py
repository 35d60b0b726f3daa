import os
import shutil
from contextlib import contextmanager
from types import SimpleNamespace

import neo4j
import pytest
from neo4j_server import missing_tools, running_neo4j

from letterbook import workflow
from letterbook.cli.serving import SAMPLE


def pytest_addoption(parser):
    parser.addoption("--kills", type=int, default=4, help="How many random moments test_faults.py tries.")


def skip_without(tools, purpose):
    if tools:
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(f"{purpose} needs {' and '.join(tools)}")


@contextmanager
def _neo4j(tmp_path_factory):
    skip_without(missing_tools(), "A real Neo4j")
    with running_neo4j(tmp_path_factory.mktemp("neo4j"), brief=True) as server:
        yield server


@pytest.fixture(scope="session")
def _sample_server(tmp_path_factory):
    with _neo4j(tmp_path_factory) as server:
        yield server


@pytest.fixture(scope="session")
def _spare_server(tmp_path_factory):
    with _neo4j(tmp_path_factory) as server:
        yield server


@pytest.fixture
def empty_neo4j(_spare_server, monkeypatch):
    """A server with nothing in it, and its password in the environment. `run` sends it any Cypher."""
    monkeypatch.setenv("NEO4J_PASSWORD", _spare_server.password)
    with neo4j.GraphDatabase.driver(_spare_server.uri, auth=(_spare_server.username, _spare_server.password)) as driver:
        driver.execute_query("MATCH (n) DETACH DELETE n")
        yield SimpleNamespace(
            uri=_spare_server.uri, run=lambda cypher: {tuple(row) for row in driver.execute_query(cypher).records}
        )


@pytest.fixture(scope="session")
def embedded_sample(tmp_path_factory):
    archive = tmp_path_factory.mktemp("sample") / "archive"
    workflow.build(SAMPLE, archive)
    return archive


@pytest.fixture(scope="session")
def _neo4j_sample(_sample_server, embedded_sample, tmp_path_factory):
    archive = shutil.copytree(embedded_sample, tmp_path_factory.mktemp("sample") / "archive")
    with pytest.MonkeyPatch.context() as environment:
        environment.setenv("NEO4J_PASSWORD", _sample_server.password)
        workflow.build(SAMPLE, archive, neo4j=_sample_server.uri)
    return archive


@pytest.fixture
def neo4j_sample(_neo4j_sample, _sample_server, monkeypatch):
    monkeypatch.setenv("NEO4J_PASSWORD", _sample_server.password)
    return _neo4j_sample


@pytest.fixture(params=["embedded", "neo4j"])
def sample(request):
    """The sample's archive, once on each engine."""
    return request.getfixturevalue(f"{request.param}_sample")
