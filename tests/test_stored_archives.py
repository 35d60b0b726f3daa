"""Each file in archives/ was made by the first version with its format. It is never made again."""

import tarfile
from pathlib import Path

import pytest
from mail import CLEO, folder, message, rows

from letterbook import explore, workflow
from letterbook.archive.folder import FORMAT

MESSAGES = {("d78b248318ad40ab", "ask"), ("49aa078733295658", "answer"), ("7149d577d4672a46", "absence")}


@pytest.fixture(params=range(1, FORMAT + 1))
def stored(request, tmp_path):
    with tarfile.open(Path(__file__).parent / "archives" / f"format-{request.param}.tar.xz") as packed:
        packed.extractall(tmp_path, filter="data")
    return tmp_path / "archive"


def check_whole(archive):
    assert rows(archive, "MATCH (m:Message) RETURN m.id, m.message_id") >= MESSAGES
    assert rows(archive, "MATCH (m)-[:REPLY]->(p) RETURN m.message_id, p.message_id") == {("answer", "ask")}
    assert (explore.status(archive).duplicate, explore.status(archive).unreadable) == (1, 1)
    assert explore.search(archive, "flow").message_id.tolist() == ["ask"]
    assert explore.people(archive, "Benedict").name.tolist() == ["Benedict Thackray"]
    assert explore.requests(archive, to="ben@mill.example").sentence.str.contains("flow readings").tolist() == [True]
    assert explore.corrections(archive).state.tolist().count("in force") == 4
    assert explore.withheld(archive).id.tolist() == ["7149d577d4672a46"]
    ((sha256,),) = rows(archive, "MATCH (c:Copy {message_id: 'absence'}) RETURN c.sha256")
    assert explore.original(archive, sha256).endswith(b"My doctor says to rest.\n")
    assert workflow.verify(archive).damage.empty


def test_it_opens_as_it_is(stored):
    check_whole(stored)


def test_it_takes_more_mail(stored, tmp_path):
    workflow.build(folder(tmp_path / "more", message("The footbridge is open.", sender=CLEO, subject="Bridge")), stored)
    check_whole(stored)
    assert explore.status(stored).loaded == 4
