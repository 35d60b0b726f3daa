import shutil
from datetime import date

import pytest
from click.testing import CliRunner
from mail import ADA, BEN, CLEO, folder, message, rows

from letterbook import explore, workflow
from letterbook.analytics.acts.examples import read_examples
from letterbook.cli.main import main
from letterbook.common.days import parse_day
from letterbook.common.errors import LetterbookError
from letterbook.workflow import curate

MAIL = [
    message("The gate is stiff. Could you please oil it?", id="ask"),
    message("It is oiled.", id="answer", reply_to="ask", sender=BEN, to=ADA, subject="Re: Weir", hours=1),
    message("The footbridge is green.", id="bridge", sender=CLEO, subject="Footbridge", hours=2),
    message("The race is dry.", id="race", sender="Ada Quill <quill@mill.example>", subject="Race", hours=3),
    message("Supper is at six.", id="supper", sender="Benny <b@home.example>", to=CLEO, subject="Supper", hours=4),
]
PEOPLE = "MATCH (a:Address)-[:ADDRESS_OF]->(p) RETURN p.name, count(a)"
SENDERS = "MATCH (p:Person)-[:SENT]->(m) RETURN m.message_id, p.address"
ACTS = "MATCH (:Message {message_id: 'ask'})-[:PERFORMS]->(a) WHERE a.name <> 'deliver' "
ACTS += "RETURN a.name, a.sentence, a.entered"
LINKS = "MATCH (m)-[r:REPLY]->(p) RETURN m.message_id, p.message_id, r.method"
TASKS = "MATCH (t:Task) RETURN t.title, t.messages"
POSTS = "MATCH (p)-[:HOLDS]->(t) RETURN p.name, t.title, t.since, t.until"
LINES = "MATCH (p)-[r:REPORTS_TO]->(o) RETURN p.name, o.name, r.basis"


@pytest.fixture(scope="module")
def clean(tmp_path_factory):
    path = tmp_path_factory.mktemp("curation")
    workflow.build(folder(path / "mail", *MAIL), path / "archive")
    return path / "archive"


@pytest.fixture
def archive(clean, tmp_path):
    return shutil.copytree(clean, tmp_path / "archive")


def after_refresh(archive, query):
    workflow.refresh(archive)
    return rows(archive, query)


def test_merge_split_and_rename(archive):
    curate.merge(archive, "Benny", "ben@mill.example")
    curate.split(archive, "quill@mill.example")
    curate.rename(archive, "quill@mill.example", "Ada Quill the younger")
    assert after_refresh(archive, PEOPLE) == {
        ("Ben Thackray", 2),
        ("Ada Quill", 1),
        ("Ada Quill the younger", 1),
        ("Cleo Varga", 1),
    }
    assert rows(archive, SENDERS) >= {("supper", "ben@mill.example"), ("race", "quill@mill.example")}
    assert explore.status(archive).behind == []


def test_an_act_is_corrected_and_exported_for_training(archive, tmp_path):
    curate.correct_act(archive, "ask", "request_action", present=False)
    curate.correct_act(archive, "ask", "decide", "gate   IS")
    assert after_refresh(archive, ACTS) == {("decide", "The gate is stiff.", True)}
    assert list(explore.search(archive, "act:decide").message_id) == ["ask"]
    assert explore.requests(archive).empty
    assert curate.export_acts(archive, tmp_path / "acts.jsonl") == 1
    (example,) = read_examples(tmp_path / "acts.jsonl")
    assert example.sentences == ["The gate is stiff.", "Could you please oil it?"]
    assert example.acts[:, 9].tolist() == [True, False]


def test_an_entered_link_wins_over_a_header(archive):
    curate.correct_link(archive, "answer", "bridge")
    assert after_refresh(archive, LINKS) == {("answer", "bridge", "entered")}
    with pytest.raises(LetterbookError, match="a reply to itself"):
        curate.correct_link(archive, "bridge", "answer")
    curate.correct_link(archive, "answer")
    assert after_refresh(archive, LINKS) == set()


def test_tasks_are_moved_joined_and_retitled(archive):
    curate.move_message(archive, "answer")
    curate.join_tasks(archive, "race", "bridge")
    curate.set_task(archive, "race", title="Upkeep", status="done")
    assert after_refresh(archive, TASKS) == {("Weir", 1), ("Upkeep", 2), ("Supper", 1)}
    assert list(explore.task(archive, "bridge").status) == ["done"]
    assert len(explore.tasks(archive)) == 4


def test_every_correction_outlasts_new_mail_and_can_be_undone(archive, clean, tmp_path):
    numbers = [
        curate.merge(archive, "Benny", "Ben Thackray"),
        curate.correct_act(archive, "ask", "decide", "stiff"),
        curate.correct_link(archive, "answer", "bridge"),
        curate.set_task(archive, "race", title="Upkeep"),
        curate.set_title(archive, "Cleo", "Miller", since="2020"),
        curate.set_manager(archive, "Ben Thackray", "Cleo"),
        curate.note(archive, "See box 4.", message="ask"),
        curate.label(archive, "donor", person="Cleo"),
    ]
    assert set(explore.corrections(archive).state) == {"in force, not yet in the graph"}
    notes = "MATCH (n:Note)-[]->(x) RETURN n.kind, n.text, coalesce(x.message_id, x.name)"
    queries = (PEOPLE, ACTS, LINKS, TASKS, POSTS, LINES, notes)
    corrected = [after_refresh(archive, query) for query in queries]
    assert corrected[-2:] == [
        {("Ben Thackray", "Cleo Varga", "entered")},
        {("note", "See box 4.", "ask"), ("label", "donor", "Cleo Varga")},
    ]

    earlier_copy = message("The gate is stiff. Could you please oil it?", id="ask", hours=-3)
    workflow.build(folder(tmp_path / "more", earlier_copy), archive)
    assert [rows(archive, query) for query in queries] == corrected

    for number in numbers:
        curate.undo(archive, number)
    assert [after_refresh(archive, query) for query in queries] == [rows(clean, query) for query in queries]
    assert set(explore.corrections(archive).state) == {"undone"}


def test_a_correction_parses_and_classifies_nothing(archive):
    def caches():
        return {path: path.stat().st_mtime_ns for path in archive.glob("findings/[pa]*/**/*.parquet")}

    before = caches()
    curate.merge(archive, "Benny", "Ben Thackray")
    workflow.refresh(archive)
    assert before and caches() == before


@pytest.mark.parametrize(
    "content",
    [
        b"person,title,manager,since,until\nBen Thackray,Ma\xc3\xaetre,Cleo Varga,2020-02-13,2021-03\n",
        "\ufeffStaff list;;\r\n;;\r\nName;Job Title;Reports to;Start date;End\r\n\r\n"
        "Thackray, Ben;Maître;cleo@mill.example;13.02.2020;31.03.2021\r\n;;;;\r\n".encode(),
        "Email\tTitle\tManager\tFrom\tTo\nBEN@mill.example \tMaître\tCleo\t2/13/20\tMarch 2021\n".encode("utf-16"),
    ],
)
def test_a_sheet_as_people_save_it(archive, tmp_path, content):
    (tmp_path / "staff.csv").write_bytes(content)
    curate.import_posts(archive, tmp_path / "staff.csv")
    ((name, title, since, until),) = after_refresh(archive, POSTS)
    assert (name, title, since.date(), until.date()) == ("Ben Thackray", "Maître", date(2020, 2, 13), date(2021, 3, 31))
    assert rows(archive, LINES) == {("Ben Thackray", "Cleo Varga", "entered")}


@pytest.mark.parametrize(
    ("row", "cause"),
    [("Cleo,Miller,01/02/2020", "line 3: 01/02/2020 could have"), ("Otto,Miller,", "line 3: Nobody .* 'Otto'")],
)
def test_a_wrong_row_enters_nothing(archive, tmp_path, row, cause):
    (tmp_path / "staff.csv").write_text(f"person,title,since\nBen Thackray,Clerk,2020\n{row}\n")
    with pytest.raises(LetterbookError, match=cause):
        curate.import_posts(archive, tmp_path / "staff.csv")
    assert explore.corrections(archive).empty


@pytest.mark.parametrize(
    "text", ["2020-02-13", "2020/2/13", "13 Feb 2020", "February 13th, 2020", "13-Feb-20", "43874"]
)
def test_date_spellings(text):
    assert parse_day(text) == date(2020, 2, 13)


def test_by_command_on_neo4j(archive, empty_neo4j):
    workflow.ingest([], archive, neo4j=empty_neo4j.uri)
    for arguments, name in ((["rename", "Cleo", "C. Varga"], "C. Varga"), (["undo", "1"], "Cleo Varga")):
        result = CliRunner().invoke(main, ["curate", *arguments, "--archive", str(archive)], catch_exceptions=False)
        assert "1: Renamed Cleo Varga to C. Varga" in result.stdout
        assert empty_neo4j.run("MATCH (p:Person {address: 'cleo@mill.example'}) RETURN p.name") == {(name,)}
