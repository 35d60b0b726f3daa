import shutil

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from click.testing import CliRunner
from mail import folder, message

from letterbook import explore, workflow
from letterbook.archive.folder import Archive
from letterbook.cli.main import main
from letterbook.common.errors import LetterbookError


@pytest.fixture(scope="module")
def _loaded(tmp_path_factory):
    path = tmp_path_factory.mktemp("verify")
    workflow.ingest(folder(path / "first", message(id="a"), message("Two.", hours=1), b"Milk"), path / "archive")
    workflow.ingest(folder(path / "second", message("Three.", hours=2)), path / "archive")
    workflow.restrict(path / "archive", message="a")
    return path / "archive"


@pytest.fixture
def archive(_loaded, tmp_path):
    return Archive(shutil.copytree(_loaded, tmp_path / "archive"))


def first_batch(archive):
    return max(archive.evidence.batches(), key=lambda batch: pq.read_metadata(batch).num_rows)


def verify(archive):
    return CliRunner().invoke(main, ["verify", "--archive", str(archive.path)], catch_exceptions=False)


def test_an_intact_archive_passes_and_the_check_is_recorded(archive):
    result = verify(archive)
    assert (result.exit_code, "4 items in 2 batches" in result.stdout) == (0, True)
    assert list(explore.events(archive.path).event) == ["verify", "correction", "load", "load"]
    assert "verify" in CliRunner().invoke(main, ["events", "--archive", str(archive.path)]).stdout


def test_a_changed_original_is_named_and_never_exported(archive, tmp_path):
    table = pq.read_table(batch := first_batch(archive))
    rows = [row | {"raw": row["raw"].replace(b"Two", b"Too")} for row in table.to_pylist()]
    pq.write_table(pa.Table.from_pylist(rows, table.schema), batch)
    result = verify(archive)
    assert result.exit_code == 1
    assert "first/1.eml" in result.stdout
    assert "first/0.eml" not in result.stdout
    with pytest.raises(LetterbookError, match="is damaged"):
        workflow.export(archive.path, "eml", tmp_path / "out")
    assert [path.name for path in tmp_path.iterdir()] == ["archive"]


@pytest.mark.parametrize(
    ("harm", "problem"),
    [
        (lambda archive, batch: batch.unlink(), "the batch is missing"),
        (lambda archive, batch: batch.write_bytes(batch.read_bytes()[:-20]), "the batch cannot be read"),
        (lambda archive, batch: pq.write_table(pq.read_table(batch)[:2], batch), "does not hold the copies"),
        (lambda archive, batch: (batch.unlink(), shutil.rmtree(archive.events.path)), "the copy is missing"),
        (lambda archive, batch: archive.curation.path.unlink(), "entries are missing: 1"),
        (lambda archive, batch: archive.curation.path.write_bytes(b"x" * 999), "log cannot be read"),
        (lambda archive, batch: next(archive.events.path.iterdir()).write_text("{"), "event cannot be read"),
    ],
)
def test_each_kind_of_loss_is_found(archive, harm, problem):
    harm(archive, first_batch(archive))
    result = verify(archive)
    assert (result.exit_code, problem in result.stdout) == (1, True)
