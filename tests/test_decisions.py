import hashlib
import json
import shutil
import subprocess
import sys

import pytest
from click.testing import CliRunner

from letterbook import explore, workflow
from letterbook.cli.main import main
from letterbook.common.errors import LetterbookError
from letterbook.explore.decisions import NO_OUTCOME


def pairs(rows, *columns):
    return list(rows[list(columns)].itertuples(index=False, name=None))


def letterbook(archive, *arguments):
    return CliRunner().invoke(main, [*map(str, arguments), "--archive", str(archive)], catch_exceptions=False)


@pytest.mark.parametrize("topic", ["Kestrel", "the approval of Project Kestrel", '"Project Kestrel" after:2024-02'])
def test_the_ruling_comes_first(sample, topic):
    ruling = explore.decisions(sample, topic).iloc[0]
    assert (ruling.sender, ruling.subject, ruling.outcome) == ("Margaret Okafor", "Kestrel: my decision", "accepted")
    assert ruling.sentence == "I have decided to go ahead with Project Kestrel in its revised form."
    assert "worded as a ruling" in ruling.why
    assert explore.outcome(sample, topic) == "Likeliest outcome: accepted, as stated by Margaret Okafor on 2024-04-18."


def test_a_refusal_settles_a_matter(sample):
    assert pairs(explore.decisions(sample, "Averly discount", 1), "sender", "outcome") == [
        ("Margaret Okafor", "rejected")
    ]


@pytest.mark.parametrize("topic", ["lease", "Mill Lane lease", "Canal Wharf", "Kestrel before:2024-04-17", "zeppelin"])
def test_no_ruling_is_offered_where_there_is_none(sample, topic):
    assert explore.decisions(sample, topic).empty
    assert explore.outcome(sample, topic).startswith(NO_OUTCOME)
    assert not explore.trace(sample, topic).part.isin(["decided", "carried out"]).any()


def test_the_story_runs_across_threads_in_time_order(sample):
    steps = explore.trace(sample, "Kestrel")
    expected = [
        ("first mention", "Ruth Adler"),
        ("proposed", "Ruth Adler"),
        ("objected", "Henrik Sjöberg"),
        ("objected", "Daniel Achterberg"),
        ("proposed", "Leila Haddad"),
        ("amended", "Ruth Adler"),
        ("decided", "Margaret Okafor"),
        ("carried out", "Kenji Mori"),
    ]
    remaining = iter(pairs(steps, "part", "sender"))
    assert all(step in remaining for step in expected)
    assert steps.sent_at.is_monotonic_increasing
    assert not steps.subject.str.contains("meeting").any()
    for step, message in zip(
        steps.itertuples(),
        explore.messages(sample, steps.id.unique()).set_index("id").loc[steps.id].itertuples(),
        strict=True,
    ):
        assert step.sentence in " ".join(f"{message.subject} {message.text}".split())


def test_a_short_story_keeps_every_part(sample):
    whole = explore.trace(sample, "Kestrel", None)
    assert sorted(explore.trace(sample, "Kestrel", whole.part.nunique()).part) == sorted(whole.part.unique())
    assert explore.trace(sample, "Kestrel", 1).part.tolist() == ["decided"]
    assert explore.trace(sample, "Kestrel", part="objected").sender.tolist() == ["Henrik Sjöberg", "Daniel Achterberg"]


def test_who_was_first_sent_word(sample):
    told = explore.spread(sample, "Kestrel", None).fillna({"through": ""})
    assert pairs(told[:3], "person", "how", "through") == [
        ("Ruth Adler", "wrote", ""),
        ("Agnieszka Wróbel", "was sent", "Ruth Adler"),
        ("Sam Whitlock", "was sent", "Ruth Adler"),
    ]
    assert told.set_index("person").through["Alistair Crewe"] == "Margaret Okafor"
    assert told.person_id.is_unique and told.sent_at.is_monotonic_increasing
    assert explore.spread(sample, "Kestrel", 5).person.tolist() == told.person[:5].tolist()


def test_a_route_respects_time(sample):
    steps = explore.route(sample, "Alistair Crewe", "Kenji Mori", "Kestrel")
    assert [*steps.sender, steps.recipient.iloc[-1]] == [
        "Alistair Crewe",
        "Margaret Okafor",
        "Henrik Sjöberg",
        "Kenji Mori",
    ]
    assert steps.sent_at.is_monotonic_increasing
    assert explore.route(sample, "Alistair Crewe", "Kenji Mori", "Kestrel", after="2024-05").empty
    steps = explore.route(sample, "Fiona Marsh", "Ingrid Håland")
    assert steps.recipient.tolist() == ["Ruth Adler", "Leila Haddad", "Ingrid Håland"]
    assert steps.sent_at.is_monotonic_increasing


def test_a_dossier_cites_copies_that_can_be_checked(sample):
    ruling = explore.decisions(sample, "Kestrel").iloc[0]
    page = explore.dossier(sample, "Kestrel", "html")
    heading = "Margaret Okafor, 2024-04-18 07:30 UTC, “Kestrel: my decision”"
    checksum = page.partition(f"{heading}. Message-ID &lt;{ruling.message_id}&gt;. SHA-256 ")[2][:64]
    original = explore.original(sample, checksum)
    assert hashlib.sha256(original).hexdigest() == checksum and ruling.message_id.encode() in original
    assert checksum in explore.dossier(sample, "Kestrel", "markdown")
    assert NO_OUTCOME in explore.dossier(sample, "lease", "markdown")


@pytest.mark.parametrize(
    "mistake",
    [
        lambda archive: explore.decisions(archive, " ? "),
        lambda archive: explore.trace(archive, 'Kestrel "boards'),
        lambda archive: explore.trace(archive, "Kestrel", part="sulked"),
        lambda archive: explore.dossier(archive, "Kestrel", "pdf"),
        lambda archive: explore.route(archive, "Ruth Adler", "Ruth Adler"),
        lambda archive: explore.route(archive, "Ruth Adler", "Dot Finch", after="spring"),
    ],
)
def test_mistakes_are_explained(embedded_sample, mistake):
    with pytest.raises(LetterbookError):
        mistake(embedded_sample)


def test_commands(embedded_sample, tmp_path):
    (row,) = map(
        json.loads, letterbook(embedded_sample, "decisions", "Kestrel", "--format", "jsonl").stdout.splitlines()
    )
    assert row["outcome"] == "accepted" and row["message_id"].endswith("@tarnwick.example")
    unsettled = letterbook(embedded_sample, "decisions", "lease", "--format", "jsonl")
    assert unsettled.stdout == "" and NO_OUTCOME in unsettled.stderr
    assert letterbook(embedded_sample, "trace", "lease").stdout.startswith(NO_OUTCOME)
    assert "“I object to this, strongly.”" in letterbook(embedded_sample, "trace", "Project", "Kestrel").stdout
    assert "Sam Whitlock" in letterbook(embedded_sample, "spread", "Kestrel").stdout
    assert "Ruth Adler" in letterbook(embedded_sample, "route", "Mei Ling Tan", "Dot Finch").stdout
    letterbook(embedded_sample, "trace", "Kestrel", "--dossier", tmp_path / "kestrel.md")
    assert (tmp_path / "kestrel.md").read_text(encoding="utf-8").startswith("# Kestrel\n")
    for taken_or_unknown in ("kestrel.md", "kestrel.pdf"):
        assert letterbook(embedded_sample, "trace", "lease", "--dossier", tmp_path / taken_or_unknown).exit_code == 1


def test_tracing_loads_no_model(embedded_sample):
    code = (
        "import sys; from letterbook import explore; explore.dossier(sys.argv[1], 'Kestrel');"
        "print([name for name in ('scipy', 'networkx', 'sklearn', 'spacy', 'onnxruntime') if name in sys.modules])"
    )
    assert subprocess.check_output([sys.executable, "-c", code, embedded_sample], text=True).strip() == "[]"


def test_a_dossier_leaves_out_what_is_withheld(embedded_sample, tmp_path):
    archive = shutil.copytree(embedded_sample, tmp_path / "archive")
    ruling = explore.decisions(archive, "Kestrel").iloc[0]
    assert "decided to go ahead" in explore.dossier(archive, "Kestrel", "markdown")
    workflow.restrict(archive, message=ruling.id)
    dossier = explore.dossier(archive, "Kestrel", "markdown")
    assert "in a message that is withheld" in dossier
    assert "decided to go ahead" not in dossier
    assert "my decision" not in dossier
