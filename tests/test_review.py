import json

import pandas as pd
import pytest
from click.testing import CliRunner
from mail import ADA, folder, message

from letterbook import explore, workflow
from letterbook.analytics.custody.sensitive import SIGNS, find_signs, word_signs
from letterbook.cli.main import main
from letterbook.common.errors import LetterbookError


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Visa 4111 1111 1111 1111, exp 02/03", [("card number", "4111 1111 1111 1111")]),
        ("Amex 3782-822463-10005.", [("card number", "3782-822463-10005")]),
        ("Order 4111 1111 1111 1112 and meter 1234567812345670", []),
        ("Pay GB82 WEST 1234 5698 7654 32 today", [("bank account", "GB82 WEST 1234 5698 7654 32")]),
        ("Pay GB83 WEST 1234 5698 7654 32 today", []),
        ("His number is 536-90-4399.", [("identity number", "536-90-4399")]),
        ("SSN: 536904399", [("identity number", "536904399")]),
        ("Deal 536904399, part 666-12-3456, call 713-853-1234", []),
        ("NHS number 943 476 5919, not NHS 943 476 5918", [("identity number", "943 476 5919")]),
        ("NI AB 12 34 56 C", [("identity number", "AB 12 34 56 C")]),
        ("Your password is: tr0ub4dor.", [("password", "tr0ub4dor")]),
        ("The password for the wiki is 'otter'", [("password", "otter")]),
        ("A password is required, and the password is not here.", []),
    ],
)
def test_numbers_are_checked_and_not_just_matched(text, expected):
    found = find_signs(pd.Series([text], dtype="str"), SIGNS)
    assert list(zip(found.kind, found.passage, strict=True)) == expected


def test_a_word_list_matches_whole_words_across_lines():
    texts = pd.Series(["Attorney\n> client matters", "Diagnosed at the Hôpital été", "A dancer (c++)"], dtype="str")
    found = find_signs(texts, word_signs({"list": ["attorney client", "diagnos*", "été", "dance", "c++"]}))
    assert list(found.passage) == ["Attorney > client", "Diagnosed", "été", "c++"]


def test_the_queue_shrinks_as_mail_is_withheld(tmp_path):
    card = "My card is 4111 1111 1111 1111."
    mail = [
        message(card, id="card"),
        message(f"Thanks.\n\n> {card}", id="quote", hours=1, reply_to="card"),
        message("The password is otter77", id="password", hours=2),
        message("He has cancer.", id="health", hours=3),
        message("Mum, love you, see you at the birthday dinner on Sunday", sender=ADA, to="mum@home.example", id="mum"),
    ]
    workflow.build(folder(tmp_path / "mail", *mail), archive := tmp_path / "archive")
    (tmp_path / "health.txt").write_text("\ufeff# Illness\ncancer\n\n", encoding="utf-8")

    def letterbook(*arguments):
        return (
            CliRunner().invoke(main, [*map(str, arguments), "--archive", str(archive)], catch_exceptions=False).stdout
        )

    def queue():
        lines = letterbook("review", "--words", tmp_path / "health.txt", "--format", "jsonl").splitlines()
        return [json.loads(line)["kind"] for line in lines]

    assert queue() == ["card number", "password", "health", "private"]
    assert "Redacted 19 characters" in letterbook("redact", "card", "4111-1111-1111-1111")
    assert "Messages now restricted: 1" in letterbook("restrict", "--person", "mum@home.example", "--until", "2999")
    assert queue() == ["password", "health"]
    assert explore.review(archive, kind="bank account").empty
    with pytest.raises(LetterbookError, match="is empty"):
        explore.review(archive, {"legal": [" "]})
