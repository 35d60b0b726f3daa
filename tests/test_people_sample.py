"""The sample's people, through the Python API and the commands."""

import json
import shutil

import pytest
import spacy
from click.testing import CliRunner
from mail import ADA, folder, message, rows

from letterbook import explore, workflow
from letterbook.cli.main import main
from letterbook.common.errors import LetterbookError


def run(archive, *arguments):
    result = CliRunner().invoke(main, [*arguments, "--archive", str(archive)])
    assert result.exit_code == 0, result.output
    return result.stdout


@pytest.mark.parametrize(
    "typed", ["Henrik Sjöberg", "henrik sjoberg", "SJOBERG, Henrik", "henrik", "Henrik.Sjoberg@tarnwick.example"]
)
def test_a_person_is_found_as_typed(sample, typed):
    id = explore.find_person(sample, typed)
    assert explore.person(sample, id).name[0] == "Henrik Sjöberg"


def test_nicknames_namesakes_and_strangers(sample):
    assert explore.find_person(sample, "Dorothy Finch") == explore.find_person(sample, "Dot Finch")
    with pytest.raises(LetterbookError, match="2 people fit.*Sam Whitlock.*Sam Oyelaran"):
        explore.find_person(sample, "Sam")
    with pytest.raises(LetterbookError, match="Nobody.*perhaps you mean: Ruth Adler"):
        explore.find_person(sample, "Rita Adler")


def test_roles_and_seniority(sample):
    roles = explore.people(sample, limit=None).set_index("name").role
    assert roles[["Margaret Okafor", "Colin Pryce", "Dot Finch"]].tolist() == ["director", "assistant", "specialist"]
    assert roles[["Ohmstead Components", "Tarnwick Staff"]].isna().all()
    senior = explore.people(sample, organisation="tarnwick.example", by="seniority", limit=4).name
    assert senior[0] == "Margaret Okafor"
    assert set(senior[1:]) == {"Henrik Sjöberg", "Ruth Adler", "Daniel Achterberg"}
    assert set(explore.roles(sample, "Margaret Okafor").sphere) == {"work", "private"}


def test_a_promotion_shows_in_the_signature(sample):
    titles = explore.titles(sample, "priya.raman@tarnwick.example")
    assert titles.title.tolist() == ["Firmware Engineer", "Lead Firmware Engineer"]
    assert titles.first_seen[1].month >= 6


def test_relationships_are_on_the_graph(sample):
    assert rows(sample, "MATCH (a:Person)-[:ASSISTS]->(b:Person) RETURN a.name, b.name") == {
        ("Colin Pryce", "Margaret Okafor")
    }
    lines = explore.relationships(sample, "Margaret Okafor")
    assert {"Henrik Sjöberg", "Ruth Adler", "Daniel Achterberg"} <= set(lines.other[lines.relationship == "manages"])
    assert "reports to" not in set(lines.relationship)
    assert all(len(explore.messages(sample, ids)) for ids in lines.examples)
    assert set(explore.relationships(sample).relationship) <= {"reports to", "assists", "advises"}
    assert explore.proxies(sample, "Colin Pryce").on_behalf_of.tolist() == ["Margaret Okafor"]


def test_the_go_between_and_the_circles(sample):
    assert explore.person(sample, "Leila Haddad").go_between[0]
    assert not explore.person(sample, "Kenji Mori").go_between[0]
    for circle in explore.circles(sample).itertuples():
        assert len(explore.people(sample, circle=circle.id, limit=None)) == circle.members


def test_the_expert_without_rank(sample):
    best = explore.experts(sample, "calibration").iloc[0]
    assert best["name"] == "Dot Finch"
    assert best.trust > 0.5
    assert set(explore.messages(sample, best.examples[:2]).sender) == {"Dot Finch"}
    parts = explore.expert_messages(sample, "calibration", best.id).part
    assert ((parts != "request").sum(), (parts == "request").sum()) == (best.statements, best.requests_received)


def test_every_number_opens_onto_its_messages(sample):
    who = "Ruth Adler"
    about, profile = explore.person(sample, who).iloc[0], explore.profile(sample, who)
    assert profile.groupby("direction").total.first().to_dict() == {"out": about.sent, "in": about.received}
    for row in profile.dropna(subset="mark").itertuples():
        assert (
            len(explore.person_messages(sample, who, row.direction, row.act, profiled=True, limit=None)) == row.messages
        )
        assert abs(row.share - row.mean) > 0.99 * row.spread
    role = explore.roles(sample, who).iloc[0]
    period = (role.first_seen, role.last_seen)
    assert len(explore.person_messages(sample, who, profiled=True, between=period, limit=None)) == role.messages

    closest = explore.correspondents(sample, who).iloc[0]
    assert len(explore.person_messages(sample, who, "in", other=closest.id, limit=None)) == closest.received
    sent = explore.exchange(sample, who, closest.id).set_index("sender").loc[who]
    assert len(explore.person_messages(sample, who, "out", "deliver", closest.id, limit=None)) == sent.deliver

    known = explore.person_topics(sample, who).iloc[0]
    assert (explore.expert_messages(sample, known.id, who).part != "request").sum() == known.statements
    assert explore.experts(sample, known.id).set_index("name").expertise[who] == known.expertise
    topic = explore.topics(sample, "kestrel").iloc[0]
    assert len(explore.topic_messages(sample, topic.id, None)) == topic.messages


def test_commands(sample):
    assert "Colin Pryce" in run(sample, "people", "--role", "assistant")
    shown = run(sample, "person", "margaret", "okafor")
    assert "Role: director" in shown and "is assisted by" in shown and "Managing Director" in shown
    assert "Role" not in run(sample, "person", "Ohmstead Components")
    sections = {json.loads(line)["section"] for line in run(sample, "person", "Dot", "--format", "jsonl").splitlines()}
    assert {"person", "addresses", "titles", "roles", "marks", "topics"} <= sections
    expert = json.loads(run(sample, "experts", "calibration", "--format", "jsonl", "--limit", "1"))
    assert expert["name"] == "Dot Finch" and expert["expertise"] > 0 and expert["examples"]
    assert "Kestrel" in run(sample, "topics")
    assert "Ruth Adler" in run(sample, "circles")


@pytest.mark.parametrize(
    ("ask", "remedy"),
    [
        (lambda archive: explore.people(archive, role="wizard"), "the roles found are"),
        (lambda archive: explore.experts(archive, "?!"), "has no words"),
        (lambda archive: explore.person_messages(archive, "Dot", act="shout"), "no act called shout"),
        (lambda archive: explore.entities(archive), "letterbook analyze entities"),
    ],
)
def test_mistakes_get_a_remedy(embedded_sample, ask, remedy):
    with pytest.raises(LetterbookError, match=remedy):
        ask(embedded_sample)


def test_a_person_is_shown_before_any_analysis(tmp_path):
    workflow.ingest(folder(tmp_path / "mail", message(sender=ADA)), tmp_path / "archive")
    assert "ada@mill.example" in run(tmp_path / "archive", "person", "ada")
    assert "Ben Thackray" in run(tmp_path / "archive", "people")


@pytest.mark.parametrize("engine", ["embedded", "neo4j"])
def test_entities(embedded_sample, tmp_path, request, engine):
    pipeline = spacy.blank("en")
    patterns = {"ORG": "Pelangi", "GPE": "Lyon", "PERSON": "Margaret Okafor", "DATE": "Friday"}
    pipeline.add_pipe("entity_ruler").add_patterns([{"label": k, "pattern": v} for k, v in patterns.items()])
    pipeline.to_disk(tmp_path / "pipeline")
    archive = shutil.copytree(embedded_sample, tmp_path / "archive")
    uri = request.getfixturevalue("empty_neo4j").uri if engine == "neo4j" else None
    workflow.analyze(archive, ["entities"], {"entities": str(tmp_path / "pipeline")}, uri)

    found = explore.entities(archive).set_index("name")
    assert found.kind.to_dict() == {"Pelangi": "organisation", "Lyon": "place", "Margaret Okafor": "person"}
    assert found.person_id["Margaret Okafor"] == explore.find_person(archive, "Margaret Okafor")
    mentioning = explore.entity_messages(archive, found.id["Lyon"], None)
    assert len(mentioning) == found.messages["Lyon"] and mentioning.text.str.contains("Lyon").all()
    assert "Pelangi" in run(archive, "entities", "pel", "--kind", "organisation")


def test_a_missing_pipeline_gets_the_command_that_installs_it(embedded_sample, tmp_path):
    archive = shutil.copytree(embedded_sample, tmp_path / "archive")
    with pytest.raises(LetterbookError, match="python -m spacy download xx_absent_sm"):
        workflow.analyze(archive, ["entities"], {"entities": "xx_absent_sm"})
    with pytest.raises(LetterbookError, match="finds no entities"):
        workflow.analyze(archive, ["entities"], {"entities": "blank:en"})
