import csv
import io
import json
import subprocess
import sys

import pytest
from click.testing import CliRunner
from mail import folder, message

from letterbook.cli.main import main

HOSTILE = "=SUM(A1) \x1b[2J gate"


def letterbook(*arguments):
    return CliRunner().invoke(main, [str(argument) for argument in arguments], catch_exceptions=False)


@pytest.fixture(scope="module")
def archive(tmp_path_factory):
    path = tmp_path_factory.mktemp("cli")
    mail = folder(path / "mail", message(subject=HOSTILE, id="a"), message("The gate.", id="b", hours=1), b"Milk")
    result = letterbook("build", mail, "--archive", path / "archive")
    assert "Found 3 = loaded 2 + duplicate 0 + unreadable 1" in result.stdout
    return path / "archive"


def test_status_lists_what_was_unreadable(archive):
    *_, last = letterbook("status", "--archive", archive).stdout.splitlines()
    assert "2.eml" in last
    assert "text with no mail headers" in last


def test_jsonl_is_exact_and_alone_on_standard_output(archive):
    (row,) = map(
        json.loads, letterbook("search", "subject:gate", "--archive", archive, "--format", "jsonl").stdout.splitlines()
    )
    assert (row["subject"], row["sent_at"], row["recovered"]) == (HOSTILE, "2021-03-01T09:00:00+00:00", False)


def test_mail_stays_text_in_a_spreadsheet_and_a_terminal(archive):
    query = ("cypher", "MATCH (m:Message {message_id: 'a'}) RETURN m.subject AS subject, -1 AS n", "--archive", archive)
    assert list(csv.reader(io.StringIO(letterbook(*query, "--format", "csv").stdout)))[1] == [f"'{HOSTILE}", "-1"]
    assert "=SUM(A1) \ufffd[2J gate" in letterbook(*query).stdout


def test_cypher_prints_all_rows_unless_limited(archive):
    query = ("cypher", "UNWIND range(1, 5000) AS n RETURN n", "--archive", archive, "--format", "jsonl")
    assert [len(letterbook(*query, *limit).stdout.splitlines()) for limit in ((), ("--limit", 3))] == [5000, 3]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["status"], "There is no archive at"),
        (["analyze", "magic"], "no job called magic"),
        (["ingest", __file__], "No mail was found"),
        (["ingest", __file__, "--neo4j", "localhost"], "no Neo4j URI"),
    ],
)
def test_a_mistake_gets_one_sentence_and_a_failure(tmp_path, arguments, cause):
    result = letterbook(*arguments, "--archive", tmp_path / "a")
    assert result.exit_code == 1
    assert cause in result.stderr.splitlines()[-1]


def test_help_imports_nothing_heavy():
    code = "import sys, letterbook.cli.main; print({'pandas', 'numpy', 'streamlit'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
