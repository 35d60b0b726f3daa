import csv
import shutil
from contextlib import closing

import bagit
import networkx as nx
import pandas as pd
import pytest
from click.testing import CliRunner
from conftest import skip_without
from mail import BEN, folder, mbox, message, rows
from neo4j_server import admin_import, missing_tools, running_neo4j
from test_engines import whole_graph

from letterbook import explore, workflow
from letterbook.archive.folder import Archive
from letterbook.cli.main import main
from letterbook.common.errors import LetterbookError
from letterbook.graph.server import Server
from letterbook.ingest.readers.item import Item

HOSTILE = '"<script>alert(1)</script>" <eve@evil.example>'
FILES = {
    "ada/Inbox": [
        message("One.\n\nFrom here on Mon 10:00 2021\nNote: two.\n>From there.", sender=BEN, subject="=1+1", id="a"),
        message("Undated.", sender=BEN, subject="No date", Date=None, id="b"),
        message("Café.", sender=HOSTILE, subject="Lines", hours=2, id="c").replace(b"\n", b"\r\n").rstrip(),
    ],
    "ada/Sent": [message("Please send the plan.", hours=3, id="d")],
    "ada/Old/Notes": [message("Old.", subject="Old", hours=4, id="e")],
    "ada/R&D": [message("Bold.", subject="Bold", hours=5, id="f")],
    "ada/Notes": [message("Please send the plan.", hours=3, id="d")],
    "ada/new/cur": [message("New.", subject="New", hours=6, id="g")],
}
BOXED = [message(">From the mill.", subject="Boxed", hours=7, id="h"), message("By envelope.", Date=None, id="i")]
MESSAGES = "MATCH (c:Copy)-[:COPY_OF]->(m) RETURN m.id, m.message_id, m.subject, m.text, m.sent_at"


@pytest.fixture(scope="module")
def archive(tmp_path_factory):
    path = tmp_path_factory.mktemp("export")
    for name, messages in FILES.items():
        folder(path / "mail" / name, *messages)
    (path / "mail" / "ada" / "Boxed.mbox").write_bytes(mbox(*BOXED))
    workflow.build(path / "mail", path / "archive")
    workflow.curate.rename(path / "archive", "eve@evil.example", "<script>\x01alert(1)</script>")
    workflow.curate.note(path / "archive", "For staff only", message="a")
    workflow.refresh(path / "archive")
    return path / "archive"


def copies(archive, *properties):
    return rows(archive, f"MATCH (c:Copy) RETURN {', '.join(f'c.{name}' for name in properties)}")


@pytest.mark.parametrize("form", ["mbox", "eml"])
def test_export_and_load_again_gives_the_same_messages_times_and_folders(archive, form, tmp_path):
    workflow.export(archive, form, tmp_path / "out")
    workflow.ingest(tmp_path / "out", again := tmp_path / "again")
    assert rows(again, MESSAGES) == rows(archive, MESSAGES)
    same = {id for id, _ in copies(again, "message_id", "sha256") & copies(archive, "message_id", "sha256")}
    assert same == set("abcdefghi" if form == "eml" else "hi")
    before, after = (copies(each, "message_id", "sent_at", "folder") for each in (archive, again))
    assert after == before


def test_folder_names_never_choose_where_a_file_is_written(tmp_path):
    names = ["..", "../../up", "/etc/x", "C:\\x", "CON", "", "inbox", "INBOX", "x" * 300, "a\0b"]
    items = [Item(f"box{number}", 0, message(hours=number), name) for number, name in enumerate(names)]
    list(Archive.create(tmp_path / "archive").evidence.add(items))
    workflow.ingest([], tmp_path / "archive")
    for form in ("eml", "mbox"):
        workflow.export(tmp_path / "archive", form, tmp_path / "deep" / form)
        assert len({str(file).lower() for file in (tmp_path / "deep" / form).rglob(f"*.{form}")}) == len(names)
    assert {path.name for path in [*tmp_path.iterdir(), *tmp_path.glob("deep/*")]} == {"archive", "deep", "eml", "mbox"}


def test_the_bag_is_valid_and_holds_the_originals(archive, tmp_path):
    workflow.export(archive, "bagit", tmp_path / "bag")
    bag = bagit.Bag(str(tmp_path / "bag"))
    bag.validate()
    assert {(entry["sha256"],) for entry in bag.payload_entries().values()} == copies(archive, "sha256")


def test_tables_hold_the_graph_without_formulas_notes_or_paths(archive, tmp_path):
    for form in ("csv", "parquet"):
        workflow.export(archive, form, tmp_path / form)
    with (tmp_path / "csv/nodes/Message.csv").open(encoding="utf-8", newline="") as file:
        assert "'=1+1" in {row["subject"] for row in csv.DictReader(file)}
    assert "=1+1" in set(pd.read_parquet(tmp_path / "parquet/nodes/Message.parquet").subject)
    sent = pd.read_parquet(tmp_path / "parquet/edges/SENT.parquet")
    assert set(sent.itertuples(index=False, name=None)) == rows(archive, "MATCH (p)-[:SENT]->(m) RETURN p.id, m.id")
    everything = "".join(file.read_text(encoding="utf-8") for file in (tmp_path / "csv").rglob("*.csv"))
    assert "For staff only" not in everything
    assert archive.parent.name not in everything


@pytest.mark.parametrize(("form", "read"), [("graphml", nx.read_graphml), ("gexf", nx.read_gexf)])
def test_networks_can_be_read_back(archive, form, read, tmp_path):
    workflow.export(archive, form, tmp_path / "network")
    network = read(tmp_path / "network")
    assert network.nodes[explore.find_person(archive, "Ada Quill")]["label"] == "Ada Quill"
    writes = {(a, b, edge["weight"]) for a, b, edge in network.edges(data=True) if edge["kind"] == "WRITES_TO"}
    assert writes == rows(archive, "MATCH (a)-[w:WRITES_TO]->(b) RETURN a.id, b.id, w.messages") != set()


def test_the_summary_escapes_mail_and_is_never_overwritten(archive, tmp_path):
    arguments = ["summary", str(tmp_path / "summary.html"), "--archive", str(archive)]
    assert CliRunner().invoke(main, arguments).exit_code == 0
    page = (tmp_path / "summary.html").read_text(encoding="utf-8")
    assert "<td>Messages</td><td>9</td>" in page
    assert "&lt;script&gt;" in page
    assert "<script" not in page
    assert "never overwritten" in CliRunner().invoke(main, arguments).stderr
    assert explore.events(archive).details[0]["format"] == "summary"


def test_neo4j_imports_the_graph_and_the_archive_adopts_it(tmp_path, monkeypatch):
    skip_without(missing_tools(), "A real Neo4j")
    text = 'Please send "the plan"; a,b \\" and\n\n\ta café 😀. \\'
    awkward = [
        message(text, id="a", X_Gmail_Labels="one;two,three", Content_Type="text/plain; charset=utf-8"),
        message("", sender=BEN, subject="", id="b", reply_to="a", hours=1, X_Gmail_Labels="four"),
        message("Undated.", Date=None, id="c"),
    ]
    workflow.build(folder(tmp_path / "mail", *awkward), archive := tmp_path / "archive")
    embedded = whole_graph(archive)
    workflow.export(archive, "neo4j", tmp_path / "export", include_restricted=True)
    admin_import(tmp_path / "neo4j", tmp_path / "export")
    with running_neo4j(tmp_path / "neo4j", brief=True) as started:
        monkeypatch.setenv("NEO4J_PASSWORD", started.password)
        with closing(Server(started.uri, Archive(archive).id)) as server:
            assert server.commit(
                "MATCH (c:Copy)-[:COPY_OF]->(m) RETURN m.subject, m.text, c.labels ORDER BY m.message_id"
            ) == [["Weir", text, ["one;two", "three"]], ["", "", ["four"]], ["Weir", "Undated.", None]]
            # Altered behind their digests, so that writing them again would show.
            server.commit(
                "MATCH (:Message {message_id: 'b'})-[r:REPLY]->(m) SET m.text = '', r.confidence = -r.confidence"
            )
            workflow.analyze(archive, neo4j=started.uri)
            assert server.commit("MATCH ()-[r:REPLY]->(m) RETURN m.text, r.confidence < 0") == [["", True]]
            server.commit("MATCH ()-[r:REPLY]->(m) SET m.text = $text, r.confidence = -r.confidence", text=text)
        assert whole_graph(archive) == embedded


def test_an_import_for_neo4j_withholds_restricted_mail_and_cannot_be_adopted(archive, tmp_path):
    def exported(name, **options):
        workflow.export(archive, "neo4j", tmp_path / name, **options)
        text = "".join(file.read_text(encoding="utf-8") for file in (tmp_path / name).iterdir())
        return {word for word in ("Undated", "Bold", "For staff only", Archive(archive).id) if word in text}

    archive = shutil.copytree(archive, tmp_path / "archive")
    assert exported("open") == {"Undated", "Bold", Archive(archive).id}
    workflow.restrict(archive, message="f")
    assert exported("restricted") == {"Undated"}
    assert len(exported("all", include_restricted=True)) == 4


def test_an_unknown_format_is_refused(archive, tmp_path):
    with pytest.raises(LetterbookError, match="the formats are mbox"):
        workflow.export(archive, "pst", tmp_path / "out")
