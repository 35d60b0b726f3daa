"""A real Dask scheduler and two worker processes, on loopback."""

import socket
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from types import SimpleNamespace

import pytest
from click.testing import CliRunner
from distributed import Client
from faults import readings, whole_graph

from letterbook import workflow
from letterbook.cli.main import main
from letterbook.cli.serving import SAMPLE
from letterbook.common.errors import LetterbookError


def free_address():
    with socket.create_server(("127.0.0.1", 0)) as unused:
        return f"tcp://127.0.0.1:{unused.getsockname()[1]}"


@contextmanager
def dask(home, workers):
    """Each process has a folder of its own to work in."""
    address, processes = free_address(), {}

    def start(name, *arguments):
        (home / name).mkdir()
        command = [sys.executable, "-m", "dask", *arguments, "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
        with (home / name / "log").open("wb") as log:
            processes[name] = subprocess.Popen(command, cwd=home / name, stdout=log, stderr=log)

    try:
        start("scheduler", "scheduler", "--host", address)
        for name in workers:
            start(name, "worker", address, "--host", "127.0.0.1", "--no-nanny", "--nthreads", "1", "--name", name)
        with Client(address, timeout=20, set_as_default=False) as client:
            if workers:
                client.wait_for_workers(len(workers), timeout=60)
            yield SimpleNamespace(address=address, client=client, processes=processes)
    finally:
        for process in processes.values():
            process.kill()
            process.wait()


def a_busy_worker(client, build):
    def busy(dask_scheduler):
        return [worker.name for worker in dask_scheduler.workers.values() if worker.processing]

    while not (names := client.run_on_scheduler(busy)):
        assert not build.done()
        time.sleep(0.01)
    return names[0]


@pytest.fixture(scope="module")
def local(tmp_path_factory):
    home = tmp_path_factory.mktemp("local")
    sources = [SAMPLE, readings(home / "readings.mbox", 4100, texts=1000)]
    workflow.build(sources, home / "archive")
    return SimpleNamespace(sources=sources, graph=whole_graph(home / "archive"))


def test_a_cluster_gives_the_graph_of_a_local_run(local, tmp_path):
    with dask(tmp_path, ["one", "two"]) as cluster:
        arguments = ["build", *local.sources, "--archive", tmp_path / "a", "--cluster", cluster.address]
        assert CliRunner().invoke(main, list(map(str, arguments))).exit_code == 0
        done = cluster.client.run(lambda dask_worker: dask_worker.state.executed_count)
    assert len(done) == 2
    assert all(done.values())
    assert whole_graph(tmp_path / "a") == local.graph


def test_a_worker_may_be_killed(local, tmp_path):
    with dask(tmp_path, ["one", "two"]) as cluster, ThreadPoolExecutor() as beside:
        build = beside.submit(workflow.build, local.sources, tmp_path / "a", cluster=cluster.address)
        cluster.processes[a_busy_worker(cluster.client, build)].kill()
        build.result()
    assert whole_graph(tmp_path / "a") == local.graph


def test_without_its_scheduler_a_build_stops_and_can_be_finished_locally(local, tmp_path):
    with dask(tmp_path, ["one"]) as cluster, ThreadPoolExecutor() as beside:
        build = beside.submit(workflow.build, local.sources, tmp_path / "a", cluster=cluster.address)
        a_busy_worker(cluster.client, build)
        cluster.processes["scheduler"].kill()
        with pytest.raises(LetterbookError, match="was lost"):
            build.result()
    workflow.build(local.sources, tmp_path / "a")
    assert whole_graph(tmp_path / "a") == local.graph


def test_a_cluster_with_no_workers_is_refused_before_anything_is_made(tmp_path):
    with dask(tmp_path, []) as cluster, pytest.raises(LetterbookError, match="has no workers"):
        workflow.ingest(SAMPLE, tmp_path / "a", cluster=cluster.address)
    assert not (tmp_path / "a").exists()


def test_an_address_that_is_none_is_named(tmp_path):
    with pytest.raises(LetterbookError, match="No Dask scheduler answers at 127.0.0.1:port"):
        workflow.ingest(SAMPLE, tmp_path / "a", cluster="127.0.0.1:port")
