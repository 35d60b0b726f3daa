import subprocess
import sys

import numpy as np
import pandas as pd
import pytest

from letterbook.analytics.acts import ACTS, label, model_version
from letterbook.analytics.acts.language import language
from letterbook.analytics.acts.papers import term_counter
from letterbook.analytics.acts.reading import Reading
from letterbook.analytics.acts.sentences import MAX_CHARACTERS, sentence_spans
from letterbook.analytics.acts.stored import METHODS, WEIGHTS
from letterbook.analytics.acts.terms import stemmed_ngrams
from letterbook.common.errors import LetterbookError

NOTE = """Hi Ann,

Thanks for the quick fix. The pipeline ran at full capacity for most of last
week. Please sign the attached contract and return it to the legal
department. I'll send you the figures tomorrow.

Bob"""
TEXTS = [NOTE, "", "Approved.", "Can we meet on Friday at 3?", "Prices fell again. " * 300, "-----", None]


def mail(*texts, subject=""):
    return pd.DataFrame({"subject": subject, "text": list(texts)})


@pytest.mark.parametrize(
    ("text", "act"),
    [
        ("Do you know which deal this is?", "request_info"),
        ("Please reserve a room for the auditors.", "request_action"),
        ("What do you think we should do?", "request_advice"),
        ("Can we meet on Friday to discuss this?", "request_meeting"),
        ("I suggest that we wait until the next release.", "propose"),
        ("I'll send it to you tomorrow.", "commit"),
        ("Sorry, I can't make it.", "refuse"),
        ("The meeting has been moved to 4 pm.", "amend"),
        ("We are planning to roll this out in May.", "plan"),
        ("Approved.", "decide"),
        ("I have changed the deal as you asked.", "done"),
        ("Thanks for the quick fix.", "acknowledge"),
        ("Prices fell sharply last week.", "deliver"),
    ],
)
def test_each_act_is_found(text, act):
    assert act in label(mail(text))[0]["acts"][0]


def test_evidence_is_the_sentence_that_carries_the_act():
    _, evidence = label(mail("", NOTE))
    assert {(row.row, row.act, NOTE[row.start : row.end]) for row in evidence.itertuples()} == {
        (1, "acknowledge", "Thanks for the quick fix."),
        (1, "deliver", "The pipeline ran at full capacity for most of last\nweek."),
        (1, "request_action", "Please sign the attached contract and return it to the legal\ndepartment."),
        (1, "commit", "I'll send you the figures tomorrow."),
    }


@pytest.mark.parametrize("model", METHODS)
def test_messages_and_evidence_agree(model):
    messages, evidence = label(mail(*TEXTS), model)
    assert list(messages.columns) == ["language", "bulk", "acts", *ACTS]
    assert messages[list(ACTS)].stack().between(0, 1).all()
    assert "request_meeting" in messages["acts"][3]
    for row, acts in enumerate(messages["acts"]):
        assert acts == [act for act in ACTS if act in set(evidence["act"][evidence["row"] == row])]


@pytest.mark.parametrize("model", METHODS)
def test_a_message_is_labelled_alike_in_any_batch(model):
    alone = pd.concat([label(mail(text), model)[0] for text in TEXTS], ignore_index=True)
    pd.testing.assert_frame_equal(label(mail(*TEXTS), model)[0], alone, check_exact=True)


@pytest.mark.parametrize("model", METHODS)
def test_an_empty_batch_gives_empty_tables(model):
    messages, evidence = label(mail(), model)
    assert messages.empty
    assert list(evidence.columns) == ["row", "start", "end", "act", "confidence"]


def test_weak_sentences_add_up_and_the_best_is_cited():
    reading = Reading(np.array([[0.2, 0.1, 0.5], [0.3, 0.1, 0.6]]), bulk=False)
    assert reading.overall == pytest.approx([0.44, 0.19, 0.8])
    assert reading.evidence(np.full(3, 0.4)).tolist() == [[0, 2], [1, 0], [1, 2]]


def test_a_paper_model_cites_the_whole_text():
    _, evidence = label(mail(NOTE), "leuski")
    assert set(zip(evidence["start"], evidence["end"], strict=True)) == {(0, len(NOTE))}


def test_a_request_deep_in_a_long_message_is_found():
    request = "Please send the signed contract to Ann."
    text = "The plant ran at full capacity during the third quarter. " * 120 + request
    _, evidence = label(mail(text))
    assert {text[row.start : row.end] for row in evidence.itertuples() if row.act != "deliver"} == {request}


@pytest.mark.parametrize("unit", ["Please call me. ", "x", "\n", " ", "a. "])
def test_only_the_start_of_a_huge_message_is_read(unit):
    _, evidence = label(mail("Please call me. " + unit * 5_000_000))
    assert (evidence["end"] <= MAX_CHARACTERS).all()


def test_code_carries_no_act():
    text = "```\n# Please send me the file?\nprint(x)\n```\n\nI'll send it to you tomorrow."
    _, evidence = label(mail(text))
    assert {text[row.start : row.end] for row in evidence.itertuples()} == {"I'll send it to you tomorrow."}


def test_a_review_trailer_is_a_decision():
    messages, _ = label(mail("Reviewed-by: Ann Lee <ann@example.org>", subject="Re: [PATCH] Fix the fan driver"))
    assert messages["acts"][0] == ["decide"]


def test_a_newsletter_is_bulk_and_a_note_is_not():
    advert = "Save 20% on all orders this week only! Click here to shop now.\n\nTo unsubscribe, click here."
    assert label(mail(advert, NOTE))[0]["bulk"].tolist() == [True, False]


def test_foreign_mail_gets_no_acts():
    messages, evidence = label(mail("Können Sie mir bitte den Bericht bis Freitag schicken?"))
    assert (messages["language"][0], messages["acts"][0], len(evidence)) == ("de", [], 0)


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("Merci de m'envoyer le rapport avant vendredi.", "fr"),
        ("Por favor, envíame el informe mañana.", "es"),
        ("Пришлите, пожалуйста, отчёт.", "ru"),
        ("明日の会議は何時からですか？", "ja"),
        ("ok", "en"),
        ("fyi", "en"),
        ("Done, ciao", "en"),
        ("lunch tomorrow at noon? call me on my cell", "en"),
        ("Giuseppe Paleologo, Jose Luis Hernandez, Francois Dupont, Maria de la Cruz", "en"),
    ],
)
def test_language(text, code):
    assert language(text) == code


@pytest.mark.parametrize(
    "pieces",
    [
        ["Ask Mr. Lay, e.g. on Monday.", " ", "Is he in?", "  ", "yes he is"],
        ["We have had a long and detailed talk about the matter with\nAnn and her team."],
        ["a ragged\nwrap", "\n\n", "and a new paragraph"],
        ["Thanks,", "\n", "Bob"],
        ["Before we can close the books for this month we still need:", "\n", "1. Prices", "\n ", "- volumes"],
        ["Acme Inc. signed at 3 p.m. today.", " ", 'He said "no."', " ", "Version 3.2 is out."],
    ],
)
def test_sentence_boundaries(pieces):
    text = "".join(pieces)
    assert [text[start:end] for start, end in sentence_spans(text, 0, len(text))] == pieces[::2]


def test_leuski_terms_are_stopped_and_stemmed():
    assert stemmed_ngrams("The meetings were cancelled.") == ["meet", "cancel", "meet cancel"]


def test_khoussainov_terms_are_raw_counts():
    counter = term_counter()
    assert counter.transform(["Please, please call"])[0, counter.vocabulary_["please"]] == 2


def test_each_model_has_its_own_version():
    assert len({model_version(model) for model in METHODS}) == len(METHODS)


def test_an_unknown_model_is_explained():
    with pytest.raises(LetterbookError, match="is not an act model"):
        label(mail(NOTE), "leusky")


def test_a_damaged_model_is_explained(tmp_path):
    (tmp_path / "leuski.npz").write_bytes((WEIGHTS / "leuski.npz").read_bytes()[:1000])
    with pytest.raises(LetterbookError, match="damaged"):
        label(mail(NOTE), str(tmp_path))


def test_the_weights_fit_in_the_package():
    assert sum(path.stat().st_size for path in WEIGHTS.iterdir()) <= 25_000_000


def test_importing_the_package_loads_no_model_library():
    check = "import sys, letterbook.analytics.acts; assert not {'sklearn', 'spacy', 'onnxruntime'} & set(sys.modules)"
    subprocess.run([sys.executable, "-c", check], check=True)
