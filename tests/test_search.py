import shutil

import pytest
from mail import ADA, BEN, CLEO, folder, message

from letterbook import explore, workflow
from letterbook.common.errors import LetterbookError
from letterbook.explore.reader import edition


@pytest.fixture(scope="module")
def archive(tmp_path_factory):
    path = tmp_path_factory.mktemp("search")
    mail = [
        message("Could you please open the north gate?", id="ask"),
        message("> open the north gate\n\nThe gate is north of the café.", id="answer", sender=BEN, to=ADA, hours=48),
        message("The footbridge is closed.", id="undated", sender=CLEO, subject="Re: Budget", Date=None),
    ]
    workflow.build(folder(path / "mail", *mail), path / "archive")
    return path / "archive"


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("GATE north", {"ask", "answer"}),
        ('"north gate"', {"ask"}),
        ("“north gate”", {"ask"}),
        ("cafe", {"answer"}),
        ("footbridge OR (gate AND NOT open)", {"undated", "answer"}),
        ("-gate", {"undated"}),
        ("from:ben@mill.example", {"answer"}),
        ('to:"Ben Thackray"', {"ask", "undated"}),
        ("Re: Budget", {"undated"}),
        ("subject:weir after:2021-03-02", {"answer"}),
        ("before:2021-03-02", {"ask"}),
        ("act:request", {"ask"}),
        ("sluice", set()),
        ("gate ?!", {"ask", "answer"}),
        ("gate - open", {"ask"}),
        ("cafe\u0301", {"answer"}),
        ("FOOTBR* OR café*", {"undated", "answer"}),
        ("subject:bud*", {"undated"}),
        ("foot", set()),
        ("after:2021/3/2", {"answer"}),
        ('after:"2 March 2021"', {"answer"}),
        ("after:0001 before:2021-03-01T10:30+01:00", {"ask"}),
    ],
)
def test_search(archive, query, expected):
    assert set(explore.search(archive, query).message_id) == expected
    assert explore.count_matches(archive, query) == len(expected)


def test_quotes_are_searched_only_on_request(archive):
    assert set(explore.search(archive, '"north gate"', everything=True).message_id) == {"ask", "answer"}


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ('"north gate', "quotation mark"),
        ("(gate", "not closed"),
        ("gate)", "not opened"),
        ("gate AND", "lacks a word"),
        ("?!", "lacks a word"),
        ("after:01/02/2021", "day or its month first"),
        ("after:soon", "not a date"),
        ("from:", "lacks a word"),
        ("gate OR *", "lacks a word"),
        ("act:shout", "no act called shout"),
        ("(" * 500 + "gate", "nested"),
    ],
)
def test_bad_syntax_is_explained(archive, query, cause):
    with pytest.raises(LetterbookError, match=cause):
        explore.search(archive, query)


def test_an_index_whose_lock_cannot_be_written_is_searched(archive, tmp_path):
    lock = edition(shutil.copytree(archive, tmp_path / "copy")).search / ".tantivy-meta.lock"
    lock.unlink(missing_ok=True)
    lock.mkdir()
    found = explore.search(tmp_path / "copy", "gate").id.tolist()
    assert found and found == explore.search(archive, "gate").id.tolist()


def test_a_damaged_index_is_explained(archive, tmp_path):
    (edition(shutil.copytree(archive, tmp_path / "copy")).search / "meta.json").unlink()
    with pytest.raises(LetterbookError, match="analyze"):
        explore.search(tmp_path / "copy", "gate")
