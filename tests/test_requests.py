import pytest
from click.testing import CliRunner
from task_tables import analysed, note

from letterbook import explore
from letterbook.cli.main import main

ASK = {"request_action": "Please mend it."}


def ledger(*notes, columns="status answer", of="a"):
    requests = analysed(*notes)["requests"]
    rows = requests.loc[requests.message == of, columns.split()].astype(object)
    return [tuple(row) for row in rows.where(rows.notna(), None).to_numpy()]


def from_ben(id, **more):
    return note(id, "Re: Weir", **{"sender": "ben", "to": "ada", "days": 1} | more)


@pytest.mark.parametrize(
    ("answer", "expected"),
    [
        ({"reply_to": "a"}, ("answered", "reply")),
        ({"reply_to": "a", "commit": "I will."}, ("committed", "reply")),
        ({"reply_to": "a", "refuse": "No."}, ("declined", "reply")),
        ({"reply_to": "a", "decide": "Approved."}, ("decided", "reply")),
        ({"reply_to": "a", "done": "Mended."}, ("done", "reply")),
        ({"refuse": "No."}, ("followed up", "same task")),
        ({"forwards": "a", "to": "cleo"}, ("passed on", "forward")),
        ({"reply_to": "a", "sender": "cleo", "done": "Mended."}, ("answered by another", "reply")),
    ],
)
def test_an_answer_and_its_delay(answer, expected):
    found = ledger(note("a", **ASK), from_ben("b", **answer), columns="status basis answer delay_hours")
    assert found == [(*expected, "b", 24)]


def test_neither_an_automatic_reply_nor_a_reminder_is_an_answer():
    notes = note("a", **ASK), from_ben("b", reply_to="a", bulk=True), note("c", reply_to="a", days=2)
    assert ledger(*notes) == [("cannot tell", None)]


def test_a_reply_stamped_too_early_has_no_delay():
    notes = note("a", **ASK), from_ben("b", reply_to="a", days=-1)
    assert ledger(*notes, columns="status delay_hours") == [("answered", None)]


@pytest.mark.parametrize(
    ("held", "expected"),
    [
        ({"sender": "ben", "held_by": "ben"}, ("no reply in this archive", "sent mail")),
        ({"to": "ada", "held_by": "ada"}, ("no reply in this archive", "inbox")),
        ({"to": "ben", "held_by": "ben"}, ("cannot tell", None)),
        ({"sender": "ada", "held_by": "ada"}, ("cannot tell", None)),
        ({"sender": "ben", "held_by": "ben", "days": 200}, ("cannot tell", None)),
        ({"sender": "ben", "held_by": "ben", "days": -5}, ("cannot tell", None)),
    ],
)
def test_silence_counts_only_where_an_answer_would_be_held(held, expected):
    other = note("b", "Party", **{"sender": "cleo", "to": "dan", "days": 3} | held)
    assert ledger(note("a", **ASK), other, columns="status held_in") == [expected]


@pytest.mark.parametrize("to", ["", "staff"])
def test_anyone_may_answer_on_a_list(to):
    asked, columns = note("a", to=to, **ASK), "recipient status held_in"
    assert ledger(asked, columns=columns) == [(None, "no reply in this archive", "list archive")]
    assert ledger(asked, from_ben("b", reply_to="a"), columns=columns) == [(None, "answered", "list archive")]


@pytest.mark.parametrize(
    ("asked", "expected"),
    [
        ({"to": "ben cleo", "cc": "dan"}, ["ben", "cleo"]),
        ({"to": "ben cleo", "cc": "dan", "request_action": "Dan, please mend it."}, ["dan"]),
        ({"to": "ben cleo dan", "text": "Hi Ben and Dan,\nPlease mend it."}, ["ben", "dan"]),
        ({"to": "ben cleo", "reply_to": "z"}, ["cleo"]),
        ({"to": "ben cleo dan eve finn gus"}, [None]),
        ({"request_info": "Is it safe?"}, ["ben"]),
        ({"bulk": True}, []),
    ],
)
def test_who_is_asked(asked, expected):
    earlier = note("z", sender="cleo", to="ada", days=-1)
    assert ledger(earlier, note("a", **ASK | asked), columns="recipient") == [(person,) for person in expected]


def test_a_promise_is_done_only_when_its_maker_says_so():
    promise = note("a", commit="I will mend it.", held_by="ada")
    news = note("b", reply_to="a", days=1)
    assert ledger(promise, from_ben("b", reply_to="a", done="Done.")) == [("no follow-up in this archive", None)]
    assert ledger(promise, news) == [("followed up", "b")]
    assert ledger(promise, news, note("c", reply_to="b", days=2, done="Mended.")) == [("done", "c")]


@pytest.mark.parametrize(
    ("words", "day"),
    [
        ("by Friday", "2021-03-05"),
        ("by 5 p.m. tomorrow", "2021-03-02"),
        ("no later than Friday 12 March", "2021-03-12"),
        ("before Jan. 5, 2023", "2023-01-05"),
        ("by the 9th", "2021-03-09"),
        ("by 3/15", "2021-03-15"),
        ("by 15/3", "2021-03-15"),
        ("by the end of next week", "2021-03-12"),
        ("by the end of May", "2021-05-31"),
        ("by 31 February", None),
        ("by Friday's rules", None),
        ("by the 2nd method", None),
        ("by hand", None),
    ],
)
def test_deadlines_count_from_monday_1_march(words, day):
    ((deadline,),) = ledger(note("a", request_action=f"Please mend it {words}."), columns="deadline")
    assert (deadline and f"{deadline:%F}") == day


def test_tomorrow_is_the_writers_and_unknown_without_a_date():
    asked = {"request_info": "Can I have it by tomorrow?"}
    evening = note("a", days=0.7, date_text="Mon, 1 Mar 2021 17:48:00 -0800", **asked)
    assert f"{ledger(evening, columns='deadline')[0][0]:%F}" == "2021-03-02"
    undated = note("a", days=None, sender=None, **asked)
    assert ledger(undated, columns="deadline deadline_text status") == [(None, "by tomorrow", "cannot tell")]


def test_the_sample_has_an_open_request(sample):
    found = explore.requests(sample, to="Henrik", sender="Leila Haddad", status="no reply", kind="request").iloc[0]
    assert (found.subject, f"{found.deadline:%F}") == ("Ingress test report for Nordvik Hydro", "2024-08-30")
    assert explore.requests(sample, task=found.task).id.tolist().count(found.id) == 1
    printed = CliRunner().invoke(main, ["requests", "--to", "Henrik", "--status", "no-reply", "--archive", str(sample)])
    assert "Could you send me a copy by Friday 30 August?" in printed.stdout


def test_a_limit_keeps_the_latest(sample):
    everything = explore.requests(sample, limit=None)
    assert everything.id.is_unique
    assert everything.sent_at.is_monotonic_decreasing
    assert explore.requests(sample, limit=7).id.tolist() == everything.id[:7].tolist()
    assert explore.requests(sample, limit=0).empty
