"""Words are planted wherever mail repeats itself, and looked for in every file of the release."""

import base64
import io
import quopri
import re
import sqlite3
import subprocess
import sys
import textwrap
import time
import zipfile
from contextlib import closing
from email import message_from_bytes
from email.header import decode_header

import pyarrow.parquet as pq
import pytest
import tantivy
from mail import ADA, BEN, CLEO, folder, message, rows

from letterbook import explore, workflow
from letterbook.archive.folder import Archive
from letterbook.common.errors import LetterbookError
from letterbook.graph.index import open_index
from letterbook.graph.schema import EDGES, NODES
from letterbook.workflow.recording import record

DORA = "Dora Pemberly <dora@clinic.example>"
EMIL = "Emil Brandt <emil@mill.example>"
SECRET = (
    "The zebrafish settlement will cost the mill nine million before the auditors arrive in spring.\n"
    "Nobody outside the board may hear of the axolotl account or of the man who opened it."
)
PASSAGE = "his narwhal diagnosis was confirmed at the county hospital on Friday"
PDF = b"%PDF-1.4\n" + bytes(range(128, 256))
PLANTED = [
    "zebrafish", "axolotl", "quokka", "pangolin", "ocelot", "narwhal", "wombat", "tapir", "ibexes", "marmoset",
    "capybara", "lemming", "okapi", "gecko", "536904399", "pemberly", "dora@", "meerkat", "platypus", "dugong",
    "bandicoot", "aardvark", "manatee", "caribou",
]  # fmt: skip


def mixed(*parts, kind="mixed", **headers):
    body = b"".join(b"--%s\n%s\n" % (kind.encode(), part) for part in parts) + b"--%s--" % kind.encode()
    return message(body, Content_Type=f"multipart/{kind}; boundary={kind}", **headers)


def part(content, kind="text/plain", name=None):
    content = content if isinstance(content, bytes) else content.encode()
    disposition = f'Content-Disposition: attachment; filename="{name}"\n' if name else ""
    head = f"Content-Type: {kind}\n{disposition}Content-Transfer-Encoding: base64\n\n"
    return head.encode() + base64.encodebytes(content)


def attached(raw):
    return b"Content-Type: message/rfc822\n\n" + raw


def outlook(text, sender=ADA, subject="Quokka", sent="Monday, March 01, 2021 9:00 AM"):
    return f"\n\n-----Original Message-----\nFrom: {sender}\nSent: {sent}\nTo: {BEN}\nSubject: {subject}\n\n{text}"


def docx(text):
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as file:
        file.writestr("word/document.xml", "".join(f"<w:t>{word} </w:t>" for word in text.split()))
    return data.getvalue()


CLOSED = mixed(
    part(f"{SECRET}\n\n-- \nAda\nPS the ocelot is in the safe"),
    part(PDF + b"pangolin", "application/pdf", "pangolin-terms.pdf"),
    part("payee,sum\nThe meerkat brothers of Lower Tarnwick and their heirs,9000000", "text/csv", "sums.csv"),
    subject="Quokka",
    id="closed",
)
UNTOUCHED = [
    message("The sluice needs oil. Please let me know if you have any questions.", subject="Oil", hours=-99, id="oil"),
    mixed(part("Here is the plan."), part(PDF, "application/pdf", "plan.pdf"), subject="Plan", hours=40, id="plan"),
    message("Lunch is at one. Please let me know if you have any questions.", subject="Lunch", hours=41, id="lunch"),
    message("I am Emil too.", sender="E. B. <eb@home.example>", subject="Home", hours=42, id="home"),
]


def open_mail(id, body, hours, subject="Other", sender=BEN, to=CLEO, **headers):
    make = mixed if isinstance(body, list) else message
    parts = body if isinstance(body, list) else [body]
    return make(*parts, id=id, hours=hours, subject=subject, sender=sender, to=to, **headers)


REWRAPPED = textwrap.indent(textwrap.fill(SECRET, 23), "> ")
HTML = f"<p>Agreed in html.</p><blockquote>{SECRET.replace('zebra', 'ze<b>br</b>&#97;')}</blockquote>"
CUT = {
    "reply": (f"Agreed at once.{outlook(SECRET + chr(10) + '-- ' + chr(10) + 'PS the ocelot')}", "Re: Quokka", {}),
    "rewrapped": (f"Agreed rewrapped.\n\n{REWRAPPED}", "Other", {}),
    "partial": ("> the axolotl account\n\nAgreed in part.", "Money (was: Quokka)", {"reply_to": "closed"}),
    "inherits": ("Agreed without quoting.", "=?utf-8?b?UkU6IFF1b2trYQ==?=", {"Thread_Topic": "Quokka"}),
    "unlinked": ("> the axolotl\n\nAgreed unlinked.", "Re: Quokka", {}),
    "wrapped": (
        [part("Agreed in base64."), part(CLOSED, "message/rfc822")],
        "Other",
        {},
    ),
    "pasted": (f"Agreed, and I hear that {SECRET.splitlines()[1].upper()}", "Other", {}),
    "html": ([part(HTML, "text/html")], "Other", {}),
    "hidden": ([part("Agreed plainly."), part(f"<!-- {SECRET} -->", "text/html")], "Other", {"kind": "alternative"}),
    "printable": (
        quopri.encodestring(f"Agreed, café.\n\n> {SECRET}".encode(), quotetabs=True),
        "Other",
        {"Content_Transfer_Encoding": "quoted-printable"},
    ),
    "source": (f"Agreed, see the source.\n\n{base64.encodebytes(SECRET.encode()).decode()}", "Other", {}),
    "attached": ([part("Agreed as attached."), attached(CLOSED)], "Fwd: Quokka", {}),
    "as-file": ([part("Agreed as filed."), part(CLOSED, "application/octet-stream", "Quokka.eml")], "Other", {}),
    "same-file": ([part("Agreed, same file."), part(PDF + b"pangolin", "application/pdf", "a.pdf")], "Other", {}),
    "document": ([part("Agreed in Word."), part(docx(SECRET), "application/zip", "a.docx")], "Other", {}),
    "wide": ([part("Agreed widely."), part(SECRET.encode("utf-16"), "application/msword", "a.doc")], "Other", {}),
    "from-file": ("Agreed: The meerkat brothers of Lower Tarnwick and their heirs, 9000000", "Other", {}),
    "lost": (
        f"Agreed with the lost one.{outlook('Sack the wombat.', CLEO, 'Tapir', 'Friday, February 19, 2021 4:12 PM')}",
        "Re: Tapir",
        {},
    ),
    "of-dora": (
        "Agreed with her."
        + outlook("Your ibexes test came back.", DORA, "Marmoset", "Monday, February 22, 2021 1:05 PM"),
        "Fwd: Marmoset",
        {},
    ),
    "deep": (
        "Agreed deeply.\n\nCleo Varga wrote:\n> So.\n>\n> Emil Brandt wrote:\n>> Hm.\n>>\n"
        ">> Dora Pemberly wrote:\n>>> capybara [...]\n>>> ...\n>>\n>> No.\n\nMore.",
        "Other",
        {},
    ),
    "short": ("Agreed shortly.\n\nOn 1 March 2021, Cleo Varga wrote:\n> Fire okapi.", "Re: Oil", {"reply_to": "tiny"}),
    "redacted": (
        [
            part(f"Agreed that Emil is away, since {PASSAGE}, so cover for him. SSN 536-90-4399."),
            part(PDF + b"platypus", "application/pdf", "scan.pdf"),
            part("open,536 90 4399", "text/csv", "staff-536904399.csv"),
        ],
        "Cover",
        {},
    ),
    "scrap": ("> since his narwhal\n\nAgreed to cover.", "Re: Cover", {"reply_to": "redacted"}),
    "number": ("Agreed: 536904399 it is.", "About 536.90.4399", {"X_Note": "536904399"}),
}


@pytest.fixture(scope="module")
def working(tmp_path_factory):
    path = tmp_path_factory.mktemp("caribou")
    cut = [
        open_mail(id, body, hours + 1, subject, **headers)
        for hours, (id, (body, subject, headers)) in enumerate(CUT.items())
    ]
    others = [
        message("Fire okapi.", sender=CLEO, subject="Re: Oil", id="tiny", reply_to="oil"),
        message("The lemming pills are ready.", sender=DORA, subject="Pills", id="dora"),
        message(f"See below.{outlook('Only here: the dugong.', EMIL, 'Below')}", subject="Fwd: Below", id="holder"),
        message("Emil here.", sender=EMIL, subject="Here", hours=43, id="emil"),
    ]
    folder(path / "mail" / "ben" / "Inbox", *UNTOUCHED, *cut, *others, b"Not mail: zebrafish")
    (folder(path / "mail" / "ben" / "Bandicoot") / "Quokka.eml").write_bytes(CLOSED)
    workflow.ingest(path / "mail", archive := path / "archive")

    for id in ("closed", "tiny", "holder", explore.search(archive, "wombat").id[0]):
        workflow.restrict(archive, message=id, reason="aardvark")
    workflow.restrict(archive, person="dora@clinic.example", until="2999")
    workflow.restrict(archive, query="gecko")
    workflow.redact(archive, "redacted", PASSAGE)
    workflow.redact(archive, "redacted", "536-90-4399")
    record(archive, "restrict", "Over", [{"query": "sluice", "until": "2020-01-01"}])
    workflow.curate.undo(archive, workflow.restrict(archive, message="lunch"))
    workflow.curate.merge(archive, "emil@mill.example", "eb@home.example")
    workflow.curate.rename(archive, "ben@mill.example", "Benedict Thackray")
    workflow.curate.set_title(archive, "cleo@mill.example", "Foreman")
    workflow.curate.set_title(archive, "dora@clinic.example", "Manatee doctor")
    workflow.curate.correct_link(archive, "number", "plan")
    workflow.curate.note(archive, "aardvark", message="plan")
    workflow.curate.label(archive, "aardvark", person="ben@mill.example")
    later = [message("A gecko, later.", hours=50), message("More lemming pills.", to=DORA, subject="Later", hours=51)]
    workflow.ingest(folder(path / "later", *later), archive)
    return archive


@pytest.fixture(scope="module")
def released(working):
    workflow.release(working, output := working.with_name("release"))
    return output


def readings(path):
    """Every file's name and bytes, and all that can be decompressed or decoded from it."""
    for file in (file for file in path.rglob("*") if file.is_file()):
        yield from (str(file.relative_to(path)), file.read_bytes())
        if file.suffix == ".parquet":
            table = pq.read_table(file)
            yield str(table.to_pylist())
            for raw in table["raw"].to_pylist() if "raw" in table.column_names else ():
                yield from decoded(raw)
        elif file.suffix == ".sqlite":
            with closing(sqlite3.connect(file)) as log:
                yield from log.iterdump()
        elif file.suffix == ".eml":
            yield from decoded(file.read_bytes())
        elif file.suffix == ".lbug" and file.parent == Archive(path).edition().path:
            patterns = [f"(x:`{node.label}`)" for node in NODES] + [f"()-[x:`{edge.type}`]->()" for edge in EDGES]
            yield from (str(explore.reader.engine(path).query(f"MATCH {each} RETURN x", {})) for each in patterns)
        elif file.name == "meta.json":
            index = open_index(file.parent)
            for word in PLANTED:
                for field in ("subject", "text", "body", "from", "to"):
                    found = index.searcher().search(tantivy.Query.regex_query(index.schema, field, f".*{word}.*"), 1)
                    yield word * found.count


def decoded(raw):
    for each in message_from_bytes(raw).walk():
        yield from (str(decode_header(value)) for value in each.values())
        if data := each.get_payload(decode=True):
            yield data
            yield from (base64.b64decode(line) for line in re.findall(rb"(?m)^[A-Za-z0-9+/]{76}$", data))
            if data.startswith(b"PK"):
                yield zipfile.ZipFile(io.BytesIO(data)).read("word/document.xml")
            elif data.startswith(b"From:"):
                yield from decoded(data)


def planted_in(path):
    texts = (each if isinstance(each, str) else each.decode("latin-1") for each in readings(path))
    bare = [re.sub(r"[\0 .-]|=?\n", "", text).lower() for text in texts]
    return {word for word in PLANTED if any(word in text for text in bare)}


def originals(archive):
    found = rows(archive, "MATCH (c:Copy) RETURN c.message_id, c.sha256")
    return {id: explore.original(archive, sha256) for id, sha256 in found}


def test_the_search_finds_every_planted_word_in_the_working_archive(working):
    assert planted_in(working) == set(PLANTED)


def test_no_file_of_the_release_holds_a_planted_word(released):
    assert planted_in(released) == set()


def test_untouched_messages_keep_their_bytes_and_changed_ones_say_so(released):
    held = originals(released)
    assert set(held) == {"oil", "plan", "lunch", "home", "emil", *CUT}
    assert set(UNTOUCHED) < set(held.values())
    assert {id for id, raw in held.items() if b"X-Letterbook-Changed" in raw} == set(CUT)


def test_a_changed_message_keeps_its_own_words_people_and_time(working, released):
    cypher = """MATCH (p:Person)-[:SENT]->(m:Message {recovered: false}) WHERE m.text STARTS WITH 'Agreed'
        OR m.text CONTAINS '\nAgreed' RETURN m.message_id, m.sent_at, p.address"""
    assert rows(released, cypher) == rows(working, cypher)
    assert rows(released, "MATCH (m:Message {message_id: 'redacted'}) RETURN m.text") == {
        ("Agreed that Emil is away, since [withheld], so cover for him. SSN [withheld].",)
    }


def test_a_searchable_attachment_is_cut_and_an_unsearchable_one_withheld(working, released, tmp_path):
    def files(raw):
        return {
            each.get_filename(): each.get_payload(decode=True) for each in message_from_bytes(raw).get_payload()[1:]
        }

    assert files(originals(released)["redacted"]) == {"staff-[withheld].csv": b"open,[withheld]"}
    workflow.export(working, "eml", tmp_path / "eml", keep_unsearchable=True)
    assert planted_in(tmp_path / "eml") == {"platypus"}


def test_corrections_about_open_mail_are_kept(released):
    assert sorted(explore.corrections(released).kind) == ["link", "merge", "rename", "title"]
    assert explore.find_person(released, "eb@home.example") == explore.find_person(released, "emil@mill.example")
    assert explore.person(released, "ben@mill.example").name[0] == "Benedict Thackray"
    assert rows(released, "MATCH (p:Post) RETURN p.title") == {("Foreman",)}
    assert ("number", "plan") in rows(released, "MATCH (a)-[:REPLY]->(b) RETURN a.message_id, b.message_id")


def test_a_release_is_whole_and_cannot_be_curated(working, released):
    assert workflow.verify(released).damage.empty
    assert "release" in set(explore.events(working).event)
    with pytest.raises(LetterbookError, match="release for readers"):
        workflow.restrict(released, message="oil")
    with pytest.raises(LetterbookError, match="never overwritten"):
        workflow.release(working, released)


def test_a_killed_release_leaves_none_and_can_be_run_again(working, tmp_path):
    command = [sys.executable, "-m", "letterbook", "release", tmp_path / "room", "--archive", working]
    with subprocess.Popen(command) as first:
        while first.poll() is None and not any(tmp_path.glob(".*/work/output/archive.json")):
            time.sleep(0.02)
        with pytest.raises(LetterbookError, match="Another command"):
            workflow.release(working, tmp_path / "room")
        first.kill()
    assert [path.name for path in tmp_path.iterdir()] == [".room.unfinished"]
    workflow.release(working, tmp_path / "room")
    assert [path.name for path in tmp_path.iterdir()] == ["room"]
    assert workflow.verify(tmp_path / "room").damage.empty


def test_a_release_that_fails_at_its_last_write_leaves_nothing(tmp_path):
    workflow.ingest(folder(tmp_path / "mail"), archive := tmp_path / "archive")
    (archive / "events").rename(archive / "elsewhere")
    (archive / "events").touch()
    with pytest.raises(FileExistsError):
        workflow.release(archive, tmp_path / "out" / "room")
    assert list((tmp_path / "out").iterdir()) == []


@pytest.mark.parametrize("form", ["eml", "csv"])
def test_exports_withhold_the_same(working, form, tmp_path):
    workflow.export(working, form, tmp_path / "open")
    assert planted_in(tmp_path / "open") == set()
    workflow.export(working, form, tmp_path / "all", include_restricted=True)
    assert "zebrafish" in planted_in(tmp_path / "all")


def test_withheld_tells_other_ways_out_what_is_affected(working):
    found = explore.withheld(working)
    found.index = explore.messages(working, found.id).message_id
    assert found.state[["closed", "dora", "reply", "scrap"]].tolist() == ["restricted", "restricted", "cut", "cut"]
    assert (found.subject["reply"], found.text["reply"]) == ("Re: [withheld]", "Agreed at once.")
    assert not {"oil", "plan", "lunch"} & set(found.index)


def test_a_restriction_on_a_recovered_message_passes_to_the_real_one(tmp_path):
    archive = tmp_path / "archive"
    workflow.ingest(folder(tmp_path / "a", open_mail("reply", f"Agreed.{outlook(SECRET)}", 1)), archive)
    workflow.restrict(archive, message=explore.search(archive, "zebrafish").id[0])
    workflow.ingest(folder(tmp_path / "b", CLOSED), archive)
    tally = workflow.export(archive, "eml", tmp_path / "eml")
    assert (tally.unchanged, tally.rewritten, tally.withheld) == (0, 1, 1)
    assert planted_in(tmp_path / "eml") == set()

    workflow.restrict(archive, message="reply")
    workflow.release(archive, tmp_path / "empty")
    assert explore.status(tmp_path / "empty").found == 0

    (archive / "curation.sqlite").unlink()
    with pytest.raises(LetterbookError, match="restore it"):
        workflow.export(archive, "eml", tmp_path / "again")


def test_an_archive_in_neo4j_is_released_on_the_embedded_engine(empty_neo4j, tmp_path):
    mail = folder(tmp_path / "mail", message(SECRET, sender=DORA), message(f"Well, {PASSAGE}.", id="a", hours=1))
    workflow.ingest(mail, archive := tmp_path / "archive", empty_neo4j.uri)
    workflow.restrict(archive, person="Dora Pemberly")
    workflow.redact(archive, "a", PASSAGE)
    workflow.release(archive, tmp_path / "release")
    assert explore.status(tmp_path / "release").engine == "embedded"
    assert rows(tmp_path / "release", "MATCH (m:Message) RETURN m.text") == {("Well, [withheld].",)}
    assert planted_in(tmp_path / "release") == set()


@pytest.mark.parametrize(
    ("call", "complaint"),
    [
        (lambda archive: workflow.restrict(archive), "one thing"),
        (lambda archive: workflow.restrict(archive, message="oil", until="2001-05-14"), "already be over"),
        (lambda archive: workflow.restrict(archive, query="(oil"), "not closed"),
        (lambda archive: workflow.redact(archive, "oil", "not there"), "does not hold"),
        (lambda archive: workflow.redact(archive, "oil", " . "), "no letter or digit"),
        (lambda archive: workflow.release(archive, archive / "out"), "inside the archive"),
    ],
)
def test_mistakes_are_refused(working, call, complaint):
    with pytest.raises(LetterbookError, match=complaint):
        call(working)
