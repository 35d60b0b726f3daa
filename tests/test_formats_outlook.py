import base64
import hashlib

import compressed_rtf
import pytest
from mail import START, message
from outlook import compound_file, msg, note, tnef
from pst import ANSI, LARGE_PAGES, UNICODE, pst
from test_readers import items_of

from letterbook.archive.parsed import parse_rows
from letterbook.ingest.assemble import assemble
from letterbook.ingest.parse import attached_files, parse

FLOW = {"FILENAME": "Durchfluß.bin", "DATA": b"\1\2\r\n\0\0"}


WRITERS = {"msg": msg, "winmail.dat": tnef} | {
    f"pst {version}": lambda item, version=version: pst(("Inbox", [item]), version=version)
    for version in (ANSI, UNICODE, LARGE_PAGES)
}


@pytest.fixture(params=WRITERS)
def convert(request, tmp_path):
    def raw(item):
        (found,) = items_of(tmp_path, WRITERS[request.param](item))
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
        {"TEXT": "Плотина".encode("cp1251"), "LOCALE": 1071},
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


def test_an_attached_message_is_read_whole(convert):
    long = "I will mend it. " * 115 + "Soon."
    inner = note(long, attachments=[{"DATA": note("Deep.", attachments=[FLOW])}])
    raw = convert(note(attachments=[{"DATA": inner}]))
    quotes = parse(raw).quotes
    assert [(quote["text"], quote["parties"][1][2]) for quote in quotes] == [
        (text, "ben@mill.example") for text in (long, "Deep.")
    ]
    assert [file.data for file in attached_files(raw)] == [FLOW["DATA"]]


def test_a_delivery_report_is_no_attached_message(convert):
    report = {"MIME_TYPE": "message/delivery-status", "DATA": b"Reporting-MTA: dns; mill.example\n\nStatus: 5.1.1\n"}
    assert parse(convert(note(attachments=[report]))).quotes == []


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


def test_a_psts_folders_give_its_mailbox_and_custodian(tmp_path):
    inbox = ("Inbox", [note("One."), None, note("Two.")], ("Weirs/Gates", [note("Three.")]))
    sent = ("Sent Items", [note("Four.", SENDER_NAME="Ben Thackray", SENDER_ADDRESS="ben@mill.example")])
    items = items_of(tmp_path, pst(("Top", [], inbox, sent)), "b.pst")
    tables = assemble(parse_rows([{"id": str(n), "sha256": str(n), **item._asdict()} for n, item in enumerate(items)]))
    assert sorted(tables["copies"].folder) == ["Inbox", "Inbox", "Sent Items", "Weirs_Gates"]
    assert set(tables["copies"].mailbox) == {f"{tmp_path.as_posix()}/b.pst/Top"}
    assert list(tables["people"].query("custodian").name) == ["Ben Thackray"]
    assert list(tables["unreadable"].source) == [f"{tmp_path.as_posix()}/b.pst/Top/Inbox"]


def test_a_damaged_attachment_in_a_pst_does_not_lose_its_message(tmp_path):
    carrier, listed = items_of(tmp_path, pst(("Inbox", [note(attachments=[None, FLOW])])))
    assert [file.data for file in attached_files(carrier.raw)] == [FLOW["DATA"]]
    assert "cannot be read" in listed.problem


def test_a_message_whose_folder_is_gone_is_read(tmp_path):
    (item,) = items_of(tmp_path, pst(orphans=[note("Lost.")]))
    assert (item.folder, parse(item.raw).text) == ("Lost and found", "Lost.")
