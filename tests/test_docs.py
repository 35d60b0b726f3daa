"""The manual's commands, Python and Cypher, run page by page on the sample."""

import ast
import inspect
import io
import json
import pkgutil
import re
import shlex
import shutil
import subprocess
import sys
import tarfile
import tomllib
import zipfile
from pathlib import Path

import click
import pytest
from click.testing import CliRunner

from letterbook import explore, workflow
from letterbook.cli.main import main
from letterbook.cli.serving import SAMPLE

ROOT = Path(__file__).parent.parent
PAGES = {path.name: path.read_text("utf-8") for path in [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]}
# A fenced block, an indented one, or words in backticks.
EXAMPLE = re.compile(r"^ *```(\w*)\n(.*?)^ *```|(?<=\n\n)((?: {4}[^\n]+\n)+)|`([^`]+)`", re.M | re.S)
PLACEHOLDER = re.compile(r"(?:[\w-]+=)?\[?[A-Z][A-Z_]+[\].]*|\.\.\.")
# These stay up, or need a server, torch, a spaCy model or corpora.
ONLY_PARSED = re.compile(r"^(demo|dashboard|train|evaluate|fit-links)\b|\bentities\b|--neo4j bolt|--cluster")
STAND_INS = {
    "dora@clinic.example": "gareth.bowen@averlywater.example",
    "3f9c1b7e5a2d4c60": "36fd19a62d36f9f1cc@tarnwick.example",
    "4111 1111 1111 1111": "four of the five samples",
    "SHA256": "ec59ca2fe24efc8af2fe28c2c9615fbedd4d20f2040125da58bfb605a219a01b",
}


@pytest.fixture
def desk(embedded_sample, tmp_path, monkeypatch):
    """A folder with all that the manual names. Formats are told by their content, so an mbox can stand for a PST."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("LETTERBOOK_ARCHIVE", "letterbook-archive")
    for name in ("letterbook-archive", "letterbook-demo"):
        shutil.copytree(embedded_sample, name)
    for name in ("data", "mail"):
        Path(name).mkdir()
    mail = (SAMPLE / "okafor-m" / "Sent.mbox").read_bytes()
    Path("donor.pst").write_bytes(mail)
    Path("mail", "Sent.mbox").write_bytes(mail)
    with zipfile.ZipFile("old-mail.zip", "w") as zipped:
        zipped.writestr("Sent.mbox", mail)
    for ours, theirs in {b"Margaret Okafor": b"Jeff Skilling", b"tarnwick": b"enron", b"Kestrel": b"Inga"}.items():
        mail = mail.replace(ours, theirs)
    with tarfile.open("enron_mail_20150507.tar.gz", "w:gz") as tarred:
        member = tarfile.TarInfo("maildir/skilling-j/sent")
        member.size = len(mail)
        tarred.addfile(member, io.BytesIO(mail))
    Path("health.txt").write_text("doctor\n")
    Path("staff.csv").write_text(re.search(r"```csv\n(.*?)```", PAGES["curation.md"], re.S)[1])
    Path("labelled.jsonl").write_text(re.search(r"```json\n(.*?)```", PAGES["acts.md"], re.S)[1])


@pytest.mark.usefixtures("desk")
@pytest.mark.parametrize("page", [name for name, text in PAGES.items() if "`" in text and name != "commands.md"])
def test_the_examples_run(page, monkeypatch):
    names = {}
    for language, fenced, indented, inline in EXAMPLE.findall(PAGES[page]):
        if inline:
            check_mention(" ".join(inline.split()), monkeypatch)
        elif language == "python":
            run_python(fenced, names)
        elif language == "cypher":
            assert len(explore.cypher("letterbook-demo", fenced)), fenced
        elif language in ("", "sh"):
            for line in (fenced or indented).replace("\\\n", " ").splitlines():
                run_line(line, monkeypatch)


def run_line(line, monkeypatch):
    if not re.match(r"\s*(\w+=\S* +)*(letterbook|python3?|pip|export) ", line):
        return
    words = [STAND_INS.get(word, word) for word in shlex.split(line, comments=True)]
    match [word for at, word in enumerate(words) if not all(re.match(r"\w+=", each) for each in words[: at + 1])]:
        case ["export", setting]:
            monkeypatch.setenv(*setting.split("=", 1))
        case ["python" | "python3", "run.py", "test", *_]:
            assert '"test"' in (ROOT / "run.py").read_text()
        case ["letterbook", *arguments] | ["python" | "python3", "run.py", *arguments]:
            printed = run_command(arguments)
            expected = line.partition("# → ")[2].split(" … ")
            assert re.search(".*".join(map(re.escape, expected)), printed), f"{line}\n{printed}"
        case ["python" | "python3", script, *_] if script.endswith(".py"):
            assert (ROOT / script).exists(), line
        case ["pip", *_]:
            extras = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["optional-dependencies"]
            assert set(re.findall(r"(\w+)[],]", line)) <= set(extras), line


def run_command(arguments):
    command, rest = resolved(arguments)
    if any(map(PLACEHOLDER.fullmatch, rest)):
        options = {name for parameter in command.params for name in (*parameter.opts, *parameter.secondary_opts)}
        assert {word for word in rest if word.startswith("--")} <= options, arguments
        return ""
    if ONLY_PARSED.search(" ".join(arguments)):
        command.make_context(command.name, rest, **main.context_settings)
        return ""
    if command.name == "open":
        given = command.make_context("open", rest, **main.context_settings).params
        workflow.build(given["sources"], given["archive"])
        return ""
    result = CliRunner().invoke(main, arguments, catch_exceptions=False)
    assert result.exit_code == 0, f"{arguments}\n{result.output}"
    return result.output


def resolved(arguments):
    command = main
    while isinstance(command, click.Group) and arguments and not arguments[0].startswith("-"):
        command, arguments = command.commands[arguments[0]], arguments[1:]
    return command, arguments


def run_python(code, names):
    statements = ast.parse(code).body
    if re.match(r"# \S+\.py\n", code):
        return  # A new file for the project, which has a test of its own.
    if "train(" in code:
        statements = [each for each in statements if isinstance(each, ast.Import | ast.ImportFrom)]
    exec(compile(ast.Module(statements, []), "the manual", "exec"), names)


def check_mention(words, monkeypatch):
    """A command with arguments is run. A bare one, or a function, must exist."""
    if call := re.fullmatch(r"((?:explore|workflow)(?:\.\w+)+)(?:\((.*)\))?", words):
        named, keywords = function(call[1]), re.findall(r"(\w+)=", call[2] or "")
        if keywords:
            inspect.signature(named).bind_partial(**dict.fromkeys(keywords))
    elif not (typed := re.fullmatch(r"(?:letterbook|python3 run\.py)( .*|)", words)) or resolved(typed[1].split())[1]:
        run_line(words, monkeypatch)


def function(name):
    return pkgutil.resolve_name("letterbook.{}:{}".format(*name.rsplit(".", 1)))


def test_every_command_has_a_python_twin():
    rows = re.findall(r"^\| (.*) \| `([\w.]+)` \|$", PAGES["api.md"].partition("their twins")[2], re.M)
    listed = {command: twin for commands, twin in rows for command in re.findall("`(.*?)`", commands)}
    commands = main.commands | {f"curate {name}": each for name, each in main.commands["curate"].commands.items()}
    assert set(listed) <= set(commands)
    for name, command in commands.items():
        if name in listed:
            assert callable(function(listed[name]))
        elif not (command.hidden or isinstance(command, click.Group)):
            modules = [workflow.curate, workflow] if name.startswith("curate ") else [explore, workflow]
            assert any(command.name.replace("-", "_") in module.__all__ for module in modules), name


USE_THE_EXTENSIONS = """
from streamlit.testing.v1 import AppTest
from letterbook import explore, workflow
from letterbook.dashboard import app

workflow.build("mail.jsonl", "archive")
print(explore.cypher("archive", "MATCH (m:Message) RETURN m.words AS words").words.tolist())
page = AppTest.from_string(f"from letterbook.dashboard import app; app.VIEWS['circles']({SAMPLE!r})").run(timeout=120)
print([each.proto.body for each in page.get("html")])
"""


def test_the_extensions_work_as_the_manual_adds_them(embedded_sample, tmp_path):
    manual, package = " ".join(PAGES["extending.md"].split()), tmp_path / "letterbook"
    for name, folder in tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["setuptools"][
        "package-dir"
    ].items():
        shutil.copytree(ROOT / folder, tmp_path.joinpath(*name.split(".")))
    for name, code in re.findall(r"```python\n# (\S+)\n(.*?)```", PAGES["extending.md"], re.S):
        (package / name).write_text(code)
    for name, entry, table in re.findall(r"`([\w/]+\.py)`,? (?:and )?add `(.*?)` to `(\w+)`", manual):
        source = (package / name).read_text("utf-8")
        opening = re.search(rf"^{table}\b[^=]*= [^\[{{]*[\[{{]", source, re.M)
        # A node's first table must stay first.
        place = source.index('"message_acts"') if table == "MESSAGE" else opening.end()
        (package / name).write_text(f"{source[:place]}{entry},{source[place:]}", "utf-8")
    (tmp_path / "mail.jsonl").write_text(json.dumps({"raw": "From: ada@mill.example\n\nThe gate is stiff."}))
    script = f"SAMPLE = {str(embedded_sample)!r}{USE_THE_EXTENSIONS}"
    words, page = subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path, text=True).splitlines()
    assert words == "[4]"
    assert "./people?circle=" in page
