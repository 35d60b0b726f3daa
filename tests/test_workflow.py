import json
import shutil

import pytest
from mail import ADA, BEN, CLEO, folder, mbox, message, rows

from letterbook import explore, workflow
from letterbook.archive.folder import Archive
from letterbook.common.errors import LetterbookError
from letterbook.workflow.jobs import DEFAULT_JOBS, plan

ASK = message("Could you please send me the flow readings by Friday?", id="ask")
ANSWER = message("Here are the readings.", sender=BEN, to=ADA, subject="Re: Weir", reply_to="ask", hours=1)
OTHER = message("The footbridge is closed.", sender=CLEO, subject="Footbridge", hours=30)
EVERYTHING = "MATCH (a)-[]->(b) RETURN a.id, a.name, a.subject, b.id, b.name, b.subject"


def accounts(archive):
    status = explore.status(archive)
    return status.found, status.loaded, status.duplicate, status.unreadable


def test_everything_found_is_accounted_for(tmp_path):
    workflow.ingest(folder(tmp_path / "mail", ASK, ANSWER, ASK, b"%PDF-1.4\n"), tmp_path / "a")
    assert accounts(tmp_path / "a") == (4, 2, 1, 1)
    (problem,) = explore.status(tmp_path / "a").problems.itertuples()
    assert problem.source.endswith("mail/3.eml")
    assert "Portable Document" in problem.cause
    assert rows(tmp_path / "a", "MATCH (m)-[r:REPLY]->(p) RETURN p.message_id, r.method") == {("ask", "header")}


def test_originals_outlive_their_source(tmp_path):
    workflow.ingest(folder(tmp_path / "mail", ASK), tmp_path / "a")
    shutil.rmtree(tmp_path / "mail")
    workflow.analyze(tmp_path / "a")
    ((sha256,),) = rows(tmp_path / "a", "MATCH (c:Copy) RETURN c.sha256")
    assert explore.original(tmp_path / "a", sha256) == ASK


def test_a_second_load_adds_only_what_is_new(tmp_path):
    box, archive = tmp_path / "box.mbox", tmp_path / "a"
    box.write_bytes(mbox(ASK, ANSWER))
    workflow.build(box, archive)
    edition = Archive(archive).edition().path
    workflow.build(box, archive)
    assert Archive(archive).edition().path == edition
    box.write_bytes(mbox(ASK, ANSWER, OTHER))
    workflow.ingest(box, archive)
    assert accounts(archive) == (3, 3, 0, 0)
    assert explore.status(archive).behind == list(DEFAULT_JOBS)
    assert rows(archive, "MATCH (m:Message) WHERE m.acts IS NULL RETURN m.subject") == {("Footbridge",)}


def test_many_loads_give_the_graph_of_one(tmp_path):
    parts = [folder(tmp_path / "mail" / name, raw) for name, raw in (("a", ASK), ("b", ANSWER), ("c", OTHER))]
    workflow.build(tmp_path / "mail", tmp_path / "one")
    for part in reversed(parts):
        workflow.build(part, tmp_path / "many")
    assert rows(tmp_path / "many", EVERYTHING) == rows(tmp_path / "one", EVERYTHING)


def test_several_batches_are_read_by_workers(tmp_path):
    (tmp_path / "box").write_bytes(mbox(*(message(f"Note {n}.", subject=f"Note {n}", hours=n) for n in range(4100))))
    workflow.ingest(tmp_path / "box", tmp_path / "a")
    assert accounts(tmp_path / "a") == (4100, 4100, 0, 0)
    assert len(Archive(tmp_path / "a").evidence.batches()) == 3


def test_a_file_that_was_mended_is_no_longer_unreadable(tmp_path):
    for content in (b"", ASK):
        workflow.ingest(folder(tmp_path / "mail", content), tmp_path / "a")
    assert accounts(tmp_path / "a") == (1, 1, 0, 0)


def test_an_archive_inside_its_source_is_not_read(tmp_path):
    for _ in range(2):
        workflow.ingest(folder(tmp_path, ASK), tmp_path / "archive")
    assert accounts(tmp_path / "archive") == (1, 1, 0, 0)


@pytest.mark.parametrize("mail", [[], [b"Subject: Only this\n"], [message("", sender=None, to=None, Date=None)]])
def test_the_barest_mail_builds(tmp_path, mail):
    workflow.build(folder(tmp_path / "mail", *mail), tmp_path / "a")
    assert rows(tmp_path / "a", "MATCH (m:Message) RETURN count(m)") == {(len(mail),)}


def test_a_job_brings_what_it_needs_and_what_rests_on_it():
    done = dict.fromkeys(DEFAULT_JOBS, "default")
    assert plan({}, ["tasks"], {}, again=True)[:3] == ["acts", "links", "tasks"]
    assert plan(done, ["links"], {}, again=True)[:2] == ["links", "tasks"]
    assert plan(done, DEFAULT_JOBS, {}, again=False) == []


def test_mistakes_are_named_before_anything_is_made(tmp_path):
    mail = folder(tmp_path / "mail", ASK)
    with pytest.raises(LetterbookError, match="no file or folder at .*absent"):
        workflow.build(tmp_path / "absent", tmp_path / "a")
    with pytest.raises(LetterbookError, match="no method guess"):
        workflow.build(mail, tmp_path / "a", methods={"links": "guess"})
    with pytest.raises(LetterbookError, match="holds other things"):
        workflow.build(mail, mail)
    assert sorted(path.name for path in tmp_path.rglob("*")) == ["0.eml", "mail"]


def test_a_newer_format_is_refused(tmp_path):
    (tmp_path / "archive.json").write_text(json.dumps({"format": 999}))
    with pytest.raises(LetterbookError, match="format 999.*upgrade"):
        explore.status(tmp_path)


def test_a_second_writer_is_refused(tmp_path):
    with Archive.create(tmp_path / "a").writing(), pytest.raises(LetterbookError, match="Another command is writing"):
        workflow.ingest(folder(tmp_path / "mail", ASK), tmp_path / "a")
