"""What all look-ups share: editions, the catalogue, and the ways to name things."""

import shutil

import pandas as pd
import pytest
from mail import ADA, BEN, folder, message

from letterbook import explore, workflow
from letterbook.common.days import start_of
from letterbook.common.errors import LetterbookError
from letterbook.explore import clauses
from letterbook.explore.catalogue import STORED, Catalogue
from letterbook.explore.formats import as_jsonl
from letterbook.explore.reader import Superseded, edition, forget


@pytest.fixture
def loaded(tmp_path):
    """Not yet analysed. Two of its messages have one Message-ID."""
    twin = message("The race is dry.", id="twin", sender=BEN, to=ADA, subject="Race", hours=2000)
    mail = folder(tmp_path / "mail", message(id="twin"), twin, message("No date.", id="undated", Date=None))
    workflow.ingest(mail, tmp_path / "archive")
    return tmp_path / "archive"


def test_a_block_reads_one_edition_and_reports_its_end(loaded, tmp_path):
    counts = []
    with pytest.raises(Superseded), explore.one_edition():
        counts.append(explore.status(loaded).loaded)
        workflow.ingest(folder(tmp_path / "more", message("The gate is oiled.", id="new", hours=5)), loaded)
        counts.append(explore.count_messages(loaded))
    assert [*counts, explore.count_messages(loaded)] == [3, 3, 4]


@pytest.mark.parametrize("source", ["loaded", "embedded_sample"])
def test_a_stored_catalogue_answers_as_one_that_is_made(request, source, tmp_path):
    archive = shutil.copytree(request.getfixturevalue(source), tmp_path / "copy")

    def answers():
        forget()
        questions = (explore.people, explore.mailboxes, explore.months, explore.facets, explore.organisations)
        return [as_jsonl(question(archive)) for question in questions]

    held = Catalogue(edition(archive))
    for name in STORED:
        held.file(name).unlink(missing_ok=True)
    made = answers()
    held.store()
    shutil.rmtree(edition(archive).path / "tables")
    assert answers() == made


def test_a_message_id_that_two_messages_bear_is_not_guessed(loaded):
    with pytest.raises(LetterbookError, match="2 messages have the Message-ID twin"):
        explore.message(loaded, "twin")


@pytest.mark.parametrize("filters", [{"mailbox": "finch"}, {"topic": "calibration"}, {"month": "spring"}])
def test_a_mistyped_filter_is_not_taken_for_an_empty_answer(embedded_sample, filters):
    with pytest.raises(LetterbookError, match=next(iter(filters.values()))):
        explore.count_messages(embedded_sample, **filters)


def test_a_period_left_open_does_not_overlap_the_other(embedded_sample):
    before, since, unstated = (None, "2024-05"), ("2024-05", None), (None, None)
    expected = explore.network_change(embedded_sample, before, since)
    for periods in ((before, unstated), (unstated, since)):
        assert explore.network_change(embedded_sample, *periods).equals(expected)


@pytest.mark.parametrize(
    "text",
    ["2001-05", "2001/5", "2001-5-1", "2001/05-01", "20010501", "2001-05-01T02:00+02:00", "May 2001", "1.5.2001"],
)
def test_spellings_of_a_first_day(text):
    assert start_of(text) == pd.Timestamp("2001-05-01", tz="UTC")


def test_keys_asked_for_one_by_one_give_the_answers_of_a_list(embedded_sample, monkeypatch):
    def answers(messages_held):
        forget()
        monkeypatch.setattr(clauses, "_messages_held", lambda archive: messages_held)
        questions = (explore.search, explore.trace, explore.spread, explore.experts, explore.tasks)
        found = [question(embedded_sample, "Kestrel") for question in questions] + [explore.requests(embedded_sample)]
        assert all(len(rows) for rows in found)
        return list(map(as_jsonl, found))

    assert answers(10**9) == answers(0)
