"""After any fault readers see a whole graph, and the same command again ends as a clean run does.

`pytest tests/test_faults.py --kills 50` tries more moments.
"""

import os
import random
import re
import shutil
import signal
import time
from types import SimpleNamespace

import psutil
import pytest
from click.testing import CliRunner
from faults import readings, started, whole_graph
from mail import folder, message

from letterbook import explore, workflow
from letterbook.archive.folder import Archive
from letterbook.cli.main import main
from letterbook.cli.serving import SAMPLE
from letterbook.common.errors import LetterbookError

pytestmark = pytest.mark.skipif(os.name == "nt", reason="needs signals and resource limits")
STAGES = ("ingest", "analyze", "merge", "note")


def pytest_generate_tests(metafunc):
    if "seed" in metafunc.fixturenames:
        metafunc.parametrize("seed", range(metafunc.config.getoption("kills")))


@pytest.fixture(scope="module")
def stages(tmp_path_factory):
    """Each command with the archive before it, the graph that a clean run leaves, and how long that run took."""
    home = tmp_path_factory.mktemp("faults")
    workflow.ingest(folder(home / "first", message("The weir holds.")), home / "archive")
    commands = {
        "ingest": ["ingest", SAMPLE, readings(home / "readings.mbox")],
        "analyze": ["analyze"],
        "merge": ["curate", "merge", "ada@mill.example", "ben@mill.example"],
        "note": ["curate", "note", "Kept the gauges.", "--person", "ada@mill.example"],
    }
    found = {}
    for name, command in commands.items():
        before = shutil.copytree(home / "archive", home / name)
        process, start = started(*command, "--archive", home / "archive"), time.monotonic()
        process.communicate()
        assert process.returncode == 0
        seconds = time.monotonic() - start
        graphs = whole_graph(before), whole_graph(home / "archive")
        assert graphs[0] != graphs[1]
        found[name] = SimpleNamespace(command=command, before=before, graphs=graphs, seconds=seconds)
    return found


def begun(stage, archive, **options):
    shutil.copytree(stage.before, archive)
    return started(*stage.command, "--archive", archive, **options)


def finished_work(archive):
    patterns = ("evidence/[!.]*.parquet", "findings/parsed/*/[!.]*.parquet", "findings/acts/**/scores/[!.]*.parquet")
    return {(file, file.stat().st_mtime_ns) for pattern in patterns for file in archive.glob(pattern)}


def check_recovery(stage, archive, output, log):
    shown = whole_graph(archive)
    assert shown in stage.graphs
    acknowledged = {int(number) for number in re.findall(r"Correction (\d+)", output)}
    assert acknowledged <= set(explore.corrections(archive).number)
    kept = finished_work(archive)

    again = CliRunner().invoke(main, [*map(str, stage.command), "--archive", str(archive)])
    assert again.exit_code == 0 or "are one person" in again.output
    assert whole_graph(archive) == stage.graphs[1]
    assert kept <= finished_work(archive)
    if shown == stage.graphs[0]:
        # The last job to be reported may not yet have been stored.
        assert set(re.findall(r"Ran \w+", log)[:-1]).isdisjoint(re.findall(r"Ran \w+", again.stderr))
    assert workflow.verify(archive).damage.empty


def test_a_kill_at_a_random_moment(stages, tmp_path, seed):
    stage = stages[STAGES[seed % len(STAGES)]]
    process = begun(stage, tmp_path / "a")
    time.sleep(random.Random(seed).uniform(0, 0.9 * stage.seconds))
    process.kill()
    # The pipes close only once the workers have ended too.
    check_recovery(stage, tmp_path / "a", *process.communicate(timeout=60))


def test_control_c(stages, tmp_path):
    process = begun(stages["analyze"], tmp_path / "a")
    log = process.stderr.readline() + process.stderr.readline()
    os.killpg(process.pid, signal.SIGINT)
    log += process.communicate(timeout=60)[1]
    assert (process.returncode, log.split()[-1], "Traceback" in log) == (1, "Aborted!", False)
    check_recovery(stages["analyze"], tmp_path / "a", "", log)


def test_a_worker_that_is_killed_is_reported(stages, tmp_path):
    process = begun(stages["ingest"], tmp_path / "a")
    while not (workers := [p for p in psutil.Process(process.pid).children() if "popen_loky" in " ".join(p.cmdline())]):
        time.sleep(0.01)
    workers[0].kill()
    output, log = process.communicate(timeout=60)
    assert "A worker was ended" in log.splitlines()[-1]
    check_recovery(stages["ingest"], tmp_path / "a", output, log)


@pytest.mark.parametrize(("name", "room"), [("ingest", 50_000), ("ingest", 1_000_000), ("note", 1000)])
def test_a_disk_with_no_room(stages, tmp_path, name, room):
    limit = f"import resource; resource.setrlimit(resource.RLIMIT_FSIZE, ({room}, {room}))"
    process = begun(stages[name], tmp_path / "a", before=limit)
    output, log = process.communicate(timeout=120)
    assert (process.returncode, "Traceback" in log) == (1, False)
    assert "run the command again" in log.splitlines()[-1]
    assert not list((tmp_path / "a").rglob("*.partial"))
    check_recovery(stages[name], tmp_path / "a", output, log)


def test_while_one_command_writes_another_is_refused_and_a_correction_waits(stages, tmp_path):
    archive = tmp_path / "a"
    process = begun(stages["analyze"], archive)
    process.stderr.readline()
    process.send_signal(signal.SIGSTOP)
    try:
        with pytest.raises(LetterbookError, match="Another command is writing"):
            workflow.analyze(archive)
        assert whole_graph(archive) == stages["analyze"].graphs[0]
        workflow.curate.merge(archive, "ada@mill.example", "ben@mill.example")
    finally:
        process.send_signal(signal.SIGCONT)
    workflow.refresh(archive)
    process.communicate()
    assert whole_graph(archive) == stages["merge"].graphs[1]


@pytest.mark.parametrize("workers", [1, 3])
def test_the_order_of_loading_and_the_number_of_workers_do_not_matter(stages, tmp_path, monkeypatch, workers):
    monkeypatch.setenv("LOKY_MAX_CPU_COUNT", str(workers))
    home = stages["ingest"].before.parent
    sources = [*SAMPLE.iterdir(), home / "readings.mbox", home / "first"]
    random.Random(workers).shuffle(sources)
    workflow.build(sources[:2], tmp_path / "a")
    workflow.build(sources[2:], tmp_path / "a")
    assert whole_graph(tmp_path / "a") == stages["analyze"].graphs[1]
    assert not list(Archive(tmp_path / "a").path.glob("findings/draft"))
