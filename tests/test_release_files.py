"""Withheld words in the files of messages that are otherwise open."""

import bz2
import zlib
from compression import zstd

import pytest
from mail import folder, message
from outlook import compound_file
from test_readers import tarred, zipped
from test_release import DORA, SECRET, docx, mixed, part

from letterbook import workflow

LINE = SECRET.splitlines()[0]
OF_CLOSED_FILE = "The heirs of Lower Tarnwick will have the meadow and the fishing rights"
PICTURE = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR"


def pdf(text, trailer=b""):
    """A page with this text, compressed and in hexadecimal; with None, a page with only a drawing."""
    drawn = b"BT /F 6 Tf 9 99 Td <%b> Tj ET" % text.encode().hex().encode() if text else b"0 0 9 9 re f"
    packed = zlib.compress(drawn)
    objects = [
        b"<</Type/Catalog/Pages 2 0 R>>",
        b"<</Type/Pages/Kids[3 0 R]/Count 1>>",
        b"<</Type/Page/Parent 2 0 R/MediaBox[0 0 600 200]/Contents 4 0 R"
        b"/Resources<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>>>",
        b"<</Length %d/Filter/FlateDecode>>stream\n%b\nendstream" % (len(packed), packed),
    ]
    body = b"".join(b"%d 0 obj\n%b\nendobj\n" % each for each in enumerate(objects, 1))
    return b"%%PDF-1.4\n%btrailer\n<</Root 1 0 R%b>>\n%%%%EOF\n" % (body, trailer)


def with_password(data):
    flags = data.index(b"PK\1\2") + 8
    return data[:flags] + b"\1" + data[flags + 1 :]


FOUND = {
    "pdf": pdf(LINE),
    "pdf in zip in tar.bz2": bz2.compress(tarred({"a.zip": zipped({"a.pdf": pdf(LINE)})})),
    "docx in Zstandard": zstd.compress(docx(LINE)),
    "short word in pdf": pdf("Ask Ibex about it."),
    "short word in docx": docx("Ask Ibex about it."),
    "short word in doc": compound_file({"WordDocument": "Please ask Ibex about it today.".encode("utf-16-le")}),
    "rtf": rb"{\rtf1 Ask {\b Ib}\'65x about it.}",
    "mail in zip": zipped({"a.eml": mixed(part(SECRET))}),
    "from a closed pdf": docx(OF_CLOSED_FILE),
}
SEALED = {
    "scan": pdf(None),
    "pdf with a password": pdf("Plan", b"/Encrypt<</Filter/Standard/V 1/R 2/P -1/O(a)/U(b)>>"),
    "zip with a password": with_password(zipped({"a": b"Plan"})),
    "docx with a password": compound_file({"EncryptedPackage": b"\1\2"}),
    "pdf cut short": pdf("Plan").partition(b"endstream")[0],
    "rar": b"Rar!\x1a\7\0",
}
OPEN = {"other pdf": pdf("Ibexes graze by the weir."), "other docx": docx("Oil the sluice."), "picture": PICTURE}


@pytest.fixture(scope="module")
def archive(tmp_path_factory):
    def carrying(name, data, kind="application/octet-stream", **headers):
        return mixed(part(f"Here is the {name}."), part(data, kind, "file"), subject=name, hours=1, **headers)

    path = tmp_path_factory.mktemp("files")
    folder(
        path / "mail" / "Dora Pemberly",
        mixed(part(SECRET), part(pdf(OF_CLOSED_FILE), "application/pdf", "deed.pdf"), sender=DORA, id="closed"),
        message("Ibex is away.", subject="Away", id="away"),
        carrying("pdf called text", pdf(f"So: {LINE}"), "text/plain"),
        carrying("picture in a reply", PICTURE + b"2", reply_to="closed"),
        carrying("queried", pdf("A gecko was seen.")),
        *(carrying(name, data) for name, data in (FOUND | SEALED | OPEN).items()),
    )
    workflow.ingest(path / "mail", path / "archive")
    workflow.restrict(path / "archive", person="dora@clinic.example")
    workflow.restrict(path / "archive", query="gecko")
    workflow.redact(path / "archive", "away", "Ibex")
    return path / "archive"


def exported(archive, output, **options):
    """Whether each message, by its subject, still has a file."""
    workflow.export(archive, "eml", output, **options)
    texts = [file.read_text("utf-8") for file in output.rglob("*.eml")]
    return {text.partition("Subject: ")[2].partition("\n")[0]: "filename" in text for text in texts}


def test_only_files_that_are_seen_to_be_open_leave(archive, tmp_path):
    lost = [*FOUND, *SEALED, "pdf called text", "picture in a reply", "Away"]
    assert exported(archive, tmp_path / "out") == dict.fromkeys(lost, False) | dict.fromkeys(OPEN, True)
    assert [path.name for path in (tmp_path / "out").glob("*/*")] == ["[withheld]"]


def test_keeping_unsearchable_files_keeps_none_with_withheld_words(archive, tmp_path):
    kept = exported(archive, tmp_path / "out", keep_unsearchable=True)
    assert {name for name in kept if kept[name]} == {*SEALED, *OPEN, "picture in a reply"}
