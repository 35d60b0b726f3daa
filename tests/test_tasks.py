import json
import random

import pandas as pd
import pytest
from click.testing import CliRunner
from mail import rows
from task_tables import analysed, note

from letterbook import explore
from letterbook.analytics.tasks import METHODS
from letterbook.analytics.tasks.subjects import identifier
from letterbook.cli.main import main
from letterbook.common.errors import LetterbookError
from letterbook.evaluation.tasks import b_cubed, named_proposals, with_descendants


def groups(*notes, method="default"):
    belonging = analysed(*notes, method=method)["task_messages"]
    return {"".join(sorted(task.message)) for _, task in belonging.groupby("task")}


def only_task(*notes):
    (task,) = analysed(*notes)["tasks"].itertuples()
    return task


def reply(id, parent, subject="Re: Weir", **more):
    return note(id, subject, **{"sender": "ben", "to": "ada", "days": 1, "reply_to": parent} | more)


@pytest.mark.parametrize(
    ("subject", "expected"),
    [
        ("Re: Weir repairs", {"abc"}),
        ("Weir repairs: the estimate", {"abc"}),
        ("", {"abc"}),
        ("Christmas party", {"a", "bc"}),
        ("Christmas party (was: Weir repairs)", {"a", "bc"}),
    ],
)
def test_a_reply_that_starts_a_new_subject_starts_a_new_task(subject, expected):
    assert groups(note("a", "Weir repairs"), reply("b", "a", subject), reply("c", "b", subject, days=2)) == expected


def test_a_forward_stays_with_its_message_under_any_subject():
    assert groups(note("a"), note("b", "Have a look", forwards="a", days=1)) == {"ab"}


@pytest.mark.parametrize(
    ("subject", "expected"),
    [
        ("Accepting Motion-0412", "motion 412"),
        ("Motion 412/413 compared", "motion 412"),
        ("[YARD-1234] Leak", "yard 1234"),
        ("Invoice #558201 is wrong", "558201"),
        ("Lunch (was: Motion 412)", None),
        ("Budget 2021", None),
        ("Minutes 3/14/2021", None),
        ("Report 20210314", None),
        ("Raise of $5000", None),
        ("Release 3.141", None),
        ("Call 713-555-0100", None),
    ],
)
def test_identifiers(subject, expected):
    assert identifier(subject) == expected


def test_an_identifier_joins_threads_but_a_comparison_does_not_join_two_matters():
    assert groups(
        note("a", "Motion 412: raise the weir", to=""),
        note("b", "Motion 413: dredge", to="", days=1),
        note("c", "Motion 412 versus motion 413", sender="cleo", to="", days=90),
        note("d", "Accepting motion 412", sender="dan", to="", days=400),
        reply("e", "d", "Accepting motion 413", to="", days=401),
    ) == {"acd", "be"}


def test_on_a_list_a_part_number_joins_nothing():
    assert groups(note("a", "RX2600 login", to=""), note("b", "Display on the RX2600", to="", days=1)) == {"a", "b"}


def test_versions_of_a_patch_series_are_one_task():
    assert groups(
        note("a", "[PATCH 0/2] Add a sluice driver", to=""),
        note("b", "[PATCH 1/2] gate: read the level", to="", reply_to="a"),
        note("c", "[PATCH v2 0/2] Sluice support", to="", days=60),
        note("d", "[PATCH v2 1/2] gate: read the level", to="", reply_to="c", days=60),
        note("e", "[PATCH] gate: read the level", sender="cleo", to="", days=61),
    ) == {"abcd", "e"}


def test_order_notices_form_tasks_and_other_bulk_mail_does_not():
    def notice(id, text, days):
        return note(id, "Your order", text, sender="shop", bulk=True, days=days, commit="We will write again.")

    found = analysed(
        notice("a", "Your order number is W-55120.", 0),
        notice("b", "Your order number is W-55121.", 0.1),
        notice("c", "Order W-55120 has left. Tracking number: TK9912345.", 1),
        notice("d", "Your parcel was delivered today. Tracking no. TK9912345", 2),
        notice("e", "To order: 1-800-555-0100", 3),
    )
    assert found["task_messages"][["message", "task", "reason", "shared"]].fillna("").to_numpy().tolist() == [
        ["a", "a", "first", ""],
        ["b", "b", "first", ""],
        ["c", "a", "order number", "W-55120"],
        ["d", "a", "order number", "TK9912345"],
    ]
    assert found["tasks"].status.tolist() == ["done", "no outcome in this archive"]


def test_a_subject_joins_only_the_same_people_at_about_the_same_time():
    assert groups(
        note("a", "Lunch"),
        note("b", "Re: Lunch", sender="ben", to="ada", days=1),
        note("c", "Re: Lunch", to="cleo", days=2),
        note("d", "Re: Lunch", days=100),
    ) == {"ab", "c", "d"}


def test_a_routine_report_is_not_one_task():
    assert len(groups(*(note(str(day), "Daily levels", days=day) for day in range(9)))) == 9


def test_a_rare_name_joins_threads_and_a_common_word_does_not():
    assert groups(
        note("a", "Plans for Osprey", "I have plans for Osprey."),
        note("b", "Osprey is late", "Is Osprey late?", days=40),
        note("c", "Plans for the yard", "Plans attached.", days=41),
        note("d", "Osprey sighting", "An Osprey!", sender="cleo", to="dan", days=42),
    ) == {"ab", "c", "d"}


@pytest.mark.parametrize(
    ("answers", "status", "sentence"),
    [
        ([], "open", "Please mend it."),
        ([{}], "no outcome in this archive", None),
        ([{"commit": "I will."}], "committed", "I will."),
        ([{"commit": "I will."}, {"done": "Mended."}, {"sender": "ada"}], "done", "Mended."),
        ([{"done": "Mended."}, {"sender": "ada", "request_action": "Now paint it."}], "open", "Now paint it."),
        ([{"refuse": "No."}, {"sender": "ada", "commit": "Then I will."}], "declined", "No."),
        ([{"refuse": "No."}, {"sender": "cleo"}], "no outcome in this archive", None),
        ([{"decide": "Approved."}, {"refuse": "I object."}], "decided", "Approved."),
    ],
)
def test_status_comes_with_its_sentence(answers, status, sentence):
    replies = (reply(f"m{n + 1}", f"m{n}", days=n + 1, **more) for n, more in enumerate(answers))
    task = only_task(note("m0", request_action="Please mend it."), *replies)
    assert (task.status, task.status_sentence if sentence else None) == (status, sentence)


def test_title_deadline_and_parts():
    found = analysed(
        note("a", "Fwd: Weir", cc="dan", propose="Let us raise it.", request_advice="Views by Friday?"),
        reply("b", "a", refuse="I object.", commit="I will cost it by 10 March."),
        reply("c", "b", sender="cleo", decide="Approved.", days=2),
    )
    (task,) = found["tasks"].itertuples()
    assert (task.id, task.title, task.messages, task.people) == ("a", "Weir", 3, 4)
    assert (f"{task.deadline:%F}", task.deadline_message) == ("2021-03-10", "b")
    assert found["task_parts"][["person", "part", "message", "messages"]].to_numpy().tolist() == [
        ["ada", "proposed", "a", 1],
        ["ben", "objected", "b", 1],
        ["cleo", "decided", "c", 1],
        ["dan", "was sent", "a", 0],
    ]
    assert found["task_parts"].parts[1] == ["objected", "committed", "wrote", "was sent"]


@pytest.mark.parametrize("method", METHODS)
def test_one_bare_message_is_a_task_and_one_advert_is_none(method):
    assert groups(note("a", "", sender=None, to="", days=None), method=method) == {"a"}
    assert groups(note("a", "", days=None), note("b", "", days=None), method=method) == {"a", "b"}
    assert groups(note("a", bulk=True), method=method) == set()


@pytest.mark.parametrize("method", METHODS)
def test_the_order_of_the_mail_does_not_matter(method):
    words = ["weir", "gate", "lock", "pump", "Bug 412", "Re: weir"]
    draw = random.Random(0)
    notes = [
        note(f"m{n}", draw.choice(words), draw.choice(words), days=draw.choice([None, 0, 1, 9]), commit="I will.")
        | ({"reply_to": f"m{draw.randrange(n)}"} if n % 3 else {})
        for n in range(40)
    ]
    one, other = analysed(*notes, method=method), analysed(*reversed(notes), method=method)
    for table in ("tasks", "task_messages", "task_parts", "requests"):
        pd.testing.assert_frame_equal(one[table], other[table])


@pytest.mark.parametrize("method", METHODS[1:])
def test_each_published_variant_separates_unrelated_matters(method):
    assert groups(
        note("a", "Weir", "sluice gate repairs"),
        note("b", "Party", "cake music dancing", days=0.1),
        note("c", "Weir", "sluice gate estimate", days=0.2),
        note("d", "Party", "cake music venue", days=0.3),
        note("e", "Audit", "ledger", days=300),
        method=method,
    ) == {"ac", "bd", "e"}


def test_time_and_splitting_tell_templated_orders_apart():
    notes = [
        note(id, "Your order", f"thanks for shopping with us, number {number}", days=days)
        for id, number, days in [("a", 111, 0), ("b", 222, 0.1), ("c", 111, 0.2), ("d", 222, 0.3), ("e", 333, 300)]
    ] + [note(id, id * 3) for id in "uvwxyz"]
    assert "abcde" in groups(*notes, method="s")
    assert "abcd" in groups(*notes, method="s+t")
    assert {"ac", "bd"} <= groups(*notes, method="sc+trw")


def test_published_variants_work_in_blocks_on_a_large_archive():
    notes = [note(f"m{n}", f"matter{n % 400}", f"word{n}", days=n % 400) for n in range(1200)]
    assert analysed(*notes, method="sc+thr+trw")["task_messages"].task.nunique() >= 400
    assert set(analysed(*notes, method="cos")["tasks"].messages) == {3}


def test_a_very_long_thread_and_a_crowd():
    crowd = " ".join(f"p{n}" for n in range(3000))
    chain = (reply(f"m{n + 1}", f"m{n}", days=n + 1, request_info="Why?") for n in range(5000))
    task = only_task(note("m0", to=crowd, request_info="Why?"), *chain)
    assert (task.messages, task.people) == (5001, 3002)


def test_b_cubed():
    subjects = pd.Series({"a": "PEP 1", "b": "pep-1", "c": "PEP 1", "d": "Aside", "e": "Other", "f": "PEP 1, PEP 2"})
    named = named_proposals(subjects, [1, 2])
    relevant = with_descendants(named, pd.DataFrame({"message": ["d"], "parent": ["a"]}))
    precision, recall, _ = b_cubed(pd.Series([0, 0, 1, 0, 0, 2], list("abcdef")), named, relevant)
    assert (precision, recall) == pytest.approx(((3 / 4 + 3 / 4 + 1) / 3, (2 / 3 + 2 / 3 + 1 / 3) / 3))


def test_the_sample_debate_is_one_task_across_its_threads(sample):
    task = explore.tasks(sample, "Kestrel", person="Margaret Okafor").iloc[0]
    messages = explore.task_messages(sample, task.id)
    assert task.title == "Project Kestrel: proposal to outsource RG-4 assembly"
    assert {"A middle way on Kestrel?", "Kestrel: my decision", "Kestrel is complete"} <= set(messages.subject)
    assert (len(messages), messages.id[0]) == (task.messages, task.id)
    assert "header" in set(messages.method)
    people = explore.task_people(sample, task.id)
    assert (len(people), people.name[0], people.part[0]) == (task.people, "Margaret Okafor", "decided")
    last = messages.iloc[-1]
    assert explore.task(sample, last.id).id[0] == explore.find_task(sample, f"<{last.message_id}>") == task.id


def test_the_sample_orders_and_the_hijacked_thread(sample):
    orders = rows(sample, "MATCH (m:Message)-[:IN_TASK]->(t:Task) WHERE m.bulk RETURN t.title, t.messages, t.status")
    assert [order[1:] for order in orders if order[0].startswith("Order")] == [(3, "done")] * 8
    hijack = """MATCH (a:Task)<-[:IN_TASK]-(m:Message {subject: 'Christmas party'})
                MATCH (m)-[:REPLY]->(:Message)-[:IN_TASK]->(b:Task) RETURN a.id = b.id"""
    assert rows(sample, hijack) == {(False,)}


def test_filters_and_mistakes(sample):
    assert set(explore.tasks(sample, status="no-outcome", limit=None).status) == {"no outcome in this archive"}
    assert explore.tasks(sample, limit=5).messages.is_monotonic_decreasing
    assert explore.tasks(sample, "xyzzy").empty
    with pytest.raises(LetterbookError, match="choose from: open"):
        explore.tasks(sample, status="de")
    with pytest.raises(LetterbookError, match="No message has the id"):
        explore.task(sample, "nothing")


def test_commands(sample):
    def run(*words):
        return CliRunner().invoke(main, [*words, "--archive", str(sample)], catch_exceptions=False).stdout

    task = json.loads(run("tasks", "OC-482913", "--format", "jsonl", "--limit", "1"))
    assert 'Status: done\n  "Order OC-482913 was delivered' in run("task", task["id"])
    assert len(run("task", task["id"], "--format", "jsonl").splitlines()) == 3
