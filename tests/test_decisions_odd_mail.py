from html.parser import HTMLParser

import pytest
from mail import ADA, BEN, CLEO, folder, message

from letterbook import explore, workflow
from letterbook.evaluation.decisions import scores

HOSTILE = '<script>alert(1)</script> <img src="https://pixel.example/a"> ![b](https://pixel.example/b)'
DORA = "Dora Penn <dora@mill.example>"
FORWARD = """For your files.

-----Original Message-----
From: Cleo Varga <cleo@mill.example>
Sent: Monday, March 1, 2021 8:00 AM
To: Ada Quill <ada@mill.example>
Subject: Osprey budget

I hereby approve the Osprey budget, and thank you for all the work on it.
"""


@pytest.fixture(scope="module")
def archive(tmp_path_factory):
    path = tmp_path_factory.mktemp("decisions")
    mail = folder(
        path / "mail",
        message("I propose a wider sluice.", subject="PEP 901: sluice", id="a"),
        message(
            "If it is accepted, I will dig.", sender=BEN, to=ADA, subject="Re: PEP 901: sluice", hours=1, reply_to="a"
        ),
        message("I hereby approve it.", sender=CLEO, to=ADA, subject="PEP901 accepted", hours=5, id="ruling"),
        message("I propose a ladder.", subject="PEP 902: ladder", hours=6, id="b"),
        message("PEP 901 is now accepted.", sender=BEN, to=ADA, subject="Re: PEP 902: ladder", hours=7, reply_to="b"),
        message(FORWARD, subject="FW: Osprey budget", hours=9, id="forward"),
        message(f"I hereby reject the penstock {HOSTILE}\n\n# Loud", subject=f"Penstock {HOSTILE}", Date=None),
        message("I hereby approve the party.", subject="Summer party", hours=30),
        message("I propose Project Summer.", subject="Project Summer", hours=31),
        *(message(f"Day {day} of the summer.", to=CLEO, subject=f"Diary {day}", hours=99 + day) for day in range(101)),
        message("Heron is off.", sender=BEN, to=DORA, subject="Heron", hours=20),
        message("Heron is on.", sender=ADA, to=BEN, subject="News of Heron", hours=21),
    )
    workflow.build(mail, path / "archive")
    return path / "archive"


def test_a_ruling_on_a_neighbour_settles_nothing(archive):
    assert explore.decisions(archive, "PEP 901").message_id[0] == "ruling"
    assert explore.decisions(archive, "PEP 902").empty


def test_a_recovered_ruling_counts_and_is_cited_through_its_holder(archive):
    ruling = explore.decisions(archive, "Project Osprey").iloc[0]
    assert (ruling.sender, ruling.recovered) == ("Cleo Varga", True)
    assert explore.spread(archive, "Osprey").person.tolist() == ["Cleo Varga", "Ada Quill", "Ben Thackray"]
    citation = explore.dossier(archive, "Osprey").partition("Survives only as quoted in: ")[2].splitlines()[0]
    assert citation.startswith("Ada Quill") and "Message-ID &lt;forward&gt;. SHA-256" in citation


def test_a_common_word_is_a_code_name_only_beside_its_label(archive):
    assert explore.decisions(archive, "summer").subject.tolist() == ["Summer party"]
    assert explore.decisions(archive, "Project Summer").empty


def test_word_does_not_travel_back_in_time(archive):
    assert explore.route(archive, "Ada Quill", "Dora Penn", "Heron").empty
    assert explore.route(archive, "Ada Quill", "Dora Penn", after="2021-03-02").empty
    assert explore.route(archive, "Ada Quill", "Dora Penn").recipient.tolist() == ["Ben Thackray", "Dora Penn"]


def test_mail_stays_text_in_a_dossier(archive):
    tags, texts = set(), []

    class Reader(HTMLParser):
        def handle_starttag(self, tag, attributes):
            tags.add(tag)

        def handle_data(self, data):
            texts.append(data)

    Reader().feed(explore.dossier(archive, "penstock", "html"))
    assert not tags & {"script", "img"}
    assert HOSTILE in "".join(texts) and "undated" in "".join(texts)
    markdown = explore.dossier(archive, "penstock", "markdown")
    assert r"\<script\>" in markdown and r"!\[b\](https\://" in markdown and r"> \# Loud" in markdown
    assert "<" not in markdown.replace(r"\<", "")


def test_scores(archive):
    truth = [{"pep": 901, "outcome": "accepted", "rulings": ["ruling"]}, {"pep": 902, "outcome": None, "rulings": []}]
    values = scores(archive, truth).set_index(["measure", "method"]).value
    assert values["Decisions, ruling first, tuning proposals", "default"] == 1
    assert values["Decisions, none offered where there is none, held-out proposals", "default"] == 1
    assert values["Decisions, none offered where there is none, held-out proposals", "keywords"] == 0
