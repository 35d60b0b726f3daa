import base64
import hashlib

import compressed_rtf
import pytest
from mail import START, message
from outlook import compound_file, msg, note, pst_folder, tnef
from test_readers import items_of

from letterbook.ingest.assemble import assemble
from letterbook.ingest.parse import attached_files, parse
from letterbook.ingest.readers.pst import read_folder
from letterbook.workflow.parsing import parse_rows

FLOW = {"FILENAME": "Durchfluß.bin", "DATA": b"\1\2\r\n\0\0"}


@pytest.fixture(params=["msg", "winmail.dat", "pst"])
def convert(request, tmp_path):
    def raw(item):
        if request.param == "pst":
            (found,) = read_folder(pst_folder("Inbox", [item]), "a.pst", "", set())
        else:
            (found,) = items_of(tmp_path, (msg if request.param == "msg" else tnef)(item))
        assert not found.problem
        return found.raw

    return raw


def test_properties_become_headers(convert):
    copied = {"NAME": "Varga, Cleo", "ADDRESS": "/O=MILL/CN=RECIPIENTS/CN=CVARGA", "RECIPIENT_FIELD": 2}
    item = note("Grüße.", SUBJECT="Wehr\r\nBcc: x@y.example", MESSAGE_ID="<b>", IN_REPLY_TO="<a>")
    item["recipients"].append(copied)
    record = parse(convert(item))
    assert (record.text, record.subject, record.stated_at) == ("Grüße.", "Wehr Bcc: x@y.example", START)
    assert (record.message_id, record.in_reply_to) == ("b", "a")
    assert record.parties == [
        ("from", "Ada Quill", "ada@mill.example", ""),
        ("to", "Ben Thackray", "ben@mill.example", ""),
        ("cc", "Cleo Varga", "", "cvarga"),
    ]


def test_mail_sent_for_someone_is_theirs(convert):
    record = parse(convert(note(AUTHOR_NAME="Cleo Varga", AUTHOR_SMTP="cleo@mill.example")))
    assert {party[:2] for party in record.parties} >= {("from", "Cleo Varga"), ("sender", "Ada Quill")}


def test_the_headers_it_arrived_with_win(convert):
    arrived = "Microsoft Mail Internet Headers Version 2.0\r\nMessage-ID: <true>\r\nContent-Type: text/html\r\n\r\n"
    record = parse(convert(note("a <b> c", HEADERS=arrived, MESSAGE_ID="<other>")))
    assert (record.message_id, record.subject, record.text) == ("true", "Weir", "a <b> c")


def test_a_time_of_delivery_is_not_passed_off_as_the_date(convert):
    record = parse(convert(note(SENT=None, DELIVERED=START)))
    assert (record.stated_at, record.delivered_at) == (None, START)


@pytest.mark.parametrize(
    "body",
    [
        {"TEXT": "Плотина".encode("cp1251"), "CODE_PAGE": 1251},
        {"TEXT": "Плотина".encode("cp1251"), "LOCALE": 1049},
        {"HTML": "<p>Плотина</p>".encode("koi8-r"), "INTERNET_CODE_PAGE": 20866},
        {"RTF": compressed_rtf.compress(rb"{\rtf1\ansi\ansicpg1251 \'cf\'eb\'ee\'f2\'e8\'ed\'e0}")},
    ],
)
def test_each_kind_of_body(convert, body):
    assert parse(convert(note(None, **body))).text == "Плотина"


def test_a_damaged_body_does_not_lose_the_message(convert):
    record = parse(convert(note(None, RTF=b"not compressed at all")))
    assert (record.subject, record.attachments[0]["name"]) == ("Weir", "damaged-body.rtf")


def test_attached_files_and_messages(convert):
    raw = convert(note("See these.", attachments=[FLOW, {"DATA": note("I will mend it.", SUBJECT="Gate")}]))
    assert [(file.name, file.data) for file in attached_files(raw)] == [("Durchfluß.bin", FLOW["DATA"])]
    assert [(quote["subject"], quote["text"]) for quote in parse(raw).quotes] == [("Gate", "I will mend it.")]


def test_the_conversion_never_changes(convert):
    """If it did, loading the same file again would add a second copy of each message."""
    assert (
        hashlib.sha256(convert(note(HTML="<p>Hello.</p>", attachments=[FLOW]))).hexdigest()[:16] == "85feb118176ce255"
    )


def test_a_body_inside_winmail_dat():
    packed = base64.encodebytes(tnef(note("The gate is shut.", attachments=[FLOW])))
    record = parse(message(packed, Content_Type="application/ms-tnef", Content_Transfer_Encoding="base64"))
    assert (record.text, [file["name"] for file in record.attachments]) == ("The gate is shut.", ["Durchfluß.bin"])


@pytest.mark.parametrize(
    ("stated", "problem"),
    [
        ("IPM.Contact", "not mail: a contact"),
        ("IPM.Appointment", "not mail: a calendar item"),
        ("IPM.Task", "not mail: a task"),
        ("IPM.TaskRequest", None),
        ("IPM.Schedule.Meeting.Request", None),
        ("REPORT.IPM.Note.NDR", None),
    ],
)
def test_what_is_mail(tmp_path, stated, problem):
    assert [item.problem for item in items_of(tmp_path, msg(note(CLASS=stated)))] == [problem]


def test_other_files_that_start_alike(tmp_path):
    assert "Office document" in items_of(tmp_path, compound_file({"WordDocument": b"text"}))[0].problem
    assert "cannot be read" in items_of(tmp_path, b"!BDN" + bytes(600))[0].problem


def test_a_psts_folders_give_its_mailbox_and_custodian():
    inbox = pst_folder("Inbox", [note("One."), None, note("Two.")], [pst_folder("Weirs/Gates", [note("Three.")])])
    sent = pst_folder("Sent Items", [note("Four.", SENDER_NAME="Ben Thackray", SENDER_ADDRESS="ben@mill.example")])
    items = read_folder(pst_folder("root", folders=[pst_folder("Top", folders=[inbox, sent])]), "/b.pst", "", set())
    tables = assemble(parse_rows([{"id": str(n), "sha256": str(n), **item._asdict()} for n, item in enumerate(items)]))
    assert sorted(tables["copies"].folder) == ["Inbox", "Inbox", "Sent Items", "Weirs_Gates"]
    assert set(tables["copies"].mailbox) == {"/b.pst/Top"}
    assert list(tables["people"].query("custodian").name) == ["Ben Thackray"]
    assert tables["unreadable"].to_numpy().tolist() == [["/b.pst/Top/Inbox", 1, "cannot be read: invalid checksum"]]


def test_an_attached_message_that_a_pst_gives_only_in_part_is_listed():
    carrier, listed = read_folder(pst_folder("Inbox", [note(attachments=[{"DATA": note(None)}])]), "a.pst", "", set())
    assert parse(carrier.raw).quotes[0]["subject"] == "Weir"
    assert "could not be read" in listed.problem
