"""Copies, times, header replies and recovered messages, from raw mail to the tables."""

from itertools import permutations

import pandas as pd
import pytest
from mail import ADA, BEN, CLEO, START, assembled, message

LONG = "The north gate of the weir has been shut since noon, and the level in the race is falling steadily."


def count(*copies):
    return len(assembled(*copies)["bodies"])


def links(tables):
    text = tables["messages"].set_index("id").text
    return {(text[row.message], text[row.parent]) for row in tables["links"].itertuples()}


def test_copies_with_their_own_ids_are_one_message():
    assert count(("sent", message(id="a")), ("all", message(id="b"))) == 1


def test_a_restamped_copy_keeps_both_readings():
    tables = assembled(("sent", message(LONG, id="a")), ("all", message(LONG, id="b", hours=7, sender=CLEO)))
    assert list(tables["messages"].sent_at) == [START]
    assert set(tables["copies"].author) == {"ada@mill.example", "cleo@mill.example"}
    assert tables["copies"].sent_at.nunique() == 2


@pytest.mark.parametrize(
    "other",
    [
        ("all", message("Yes.", hours=24)),
        ("all", message("Yes.", hours=2.5)),
        ("sent", message("Yes.", hours=6)),
        ("all", message("Yes.", sender=CLEO)),
        ("all", message("Yes.", to=CLEO)),
        ("all", message("No.", id="a")),
    ],
    ids=["next day", "not whole hours", "a timer", "other sender", "other recipient", "same id"],
)
def test_different_messages_stay_apart(other):
    assert count(("sent", message("Yes.", id="a")), other) == 2


def test_messages_with_no_id_or_date_are_all_kept():
    tables = assembled(message("One.", Date=None), message("Two.", Date=None))
    assert list(tables["messages"].sent_at.isna()) == [True, True]


def test_one_message_through_two_lists():
    footer = "Hello.\n" + "_" * 47 + "\n{0} mailing list\n{0}@lists.example"
    assert count(*(message(footer.format(name), id="a", subject=f"[{name}] Weir") for name in ("one", "two"))) == 1


@pytest.mark.parametrize("date", ["Mon, 31 Dec 1979 16:00:00 -0800", "Mon, 4 Jan 2094 09:00:00 +0000"])
def test_an_unbelievable_date_is_unknown_and_its_text_is_kept(date):
    (only,) = assembled(message(Date=date))["messages"].itertuples()
    assert (pd.isna(only.sent_at), only.date_text) == (True, date)


def test_a_date_decades_beyond_its_folder_is_unknown():
    old = [message(f"Note {day}.", Date=f"{day} Mar 2001 09:00 +0000") for day in range(1, 12)]
    messages = assembled(*old, message("Stray."))["messages"]
    assert list(messages.text[messages.sent_at.isna()]) == ["Stray."]


def test_header_replies_make_no_loops():
    tables = assembled(
        message("Self.", id="s", reply_to="s"),
        message("First.", id="a", reply_to="b", hours=1),
        message("Second.", id="b", reply_to="a", hours=2),
    )
    assert links(tables) == {("Second.", "First.")}


def test_a_reply_with_no_recipient_is_addressed_to_its_parents_author():
    tables = assembled(message("Why?", id="a", to=None), message("So.", reply_to="a", to=None, sender=BEN, hours=1))
    assert list(tables["recipients"].merge(tables["people"], left_on="person", right_on="id").name) == ["Ada Quill"]


def quoting(words, sender, hours):
    header = "From: Quill, Ada\nSent: Monday, March 01, 2021 9:00 AM\nTo: Thackray, Ben\nSubject: Weir"
    body = f"{words}\n\n-----Original Message-----\n{header}\n\n{LONG}"
    return message(body, sender=sender, to=ADA, subject="RE: Weir", hours=hours)


QUOTERS = [quoting("Good.", BEN, 1.2), quoting("Open it again.", CLEO, 2.3)]


def test_a_message_quoted_twice_is_recovered_once_with_its_author_and_time():
    tables = assembled(*QUOTERS)
    recovered = tables["messages"].query("recovered").merge(tables["people"], left_on="sender", right_on="id")
    assert recovered[["text", "address", "sent_at"]].to_numpy().tolist() == [[LONG, "ada@mill.example", START]]
    assert list(tables["quotations"].quoted) == list(recovered.id_x) * 2


def test_the_real_message_replaces_the_recovered_one():
    tables = assembled(*QUOTERS, message(LONG, hours=6))
    assert not tables["messages"].recovered.any()
    assert set(tables["quotations"].quoted) == set(tables["messages"].query("text == @LONG").id)


def test_a_forwarded_promise_is_not_the_forwarders():
    header = f"From: {CLEO}\nDate: Sun, 28 Feb 2021 08:00:00 +0100\nSubject: Gate\nTo: {ADA}"
    tables = assembled(message(f"FYI\n\n---------- Forwarded message ---------\n{header}\n\nI will mend it."))
    name, messages = tables["people"].set_index("id").name, tables["messages"]
    assert dict(zip(messages.text, messages.sender.map(name), strict=True)) == {
        "FYI": "Ada Quill",
        "I will mend it.": "Cleo Varga",
    }
    assert tables["forwards"].to_numpy().tolist() == [list(messages.id[::-1])]


def test_any_order_gives_the_same_tables():
    mail = [
        ("a", QUOTERS[0]),
        ("b", QUOTERS[1]),
        ("c", message("Shut?", id="q")),
        ("d", message("Shut?", id="r", hours=3)),
    ]
    first, *others = (assembled(*order) for order in list(permutations(mail))[::5])
    for tables in others:
        for name, table in tables.items():
            pd.testing.assert_frame_equal(table.reset_index(drop=True), first[name].reset_index(drop=True), obj=name)
