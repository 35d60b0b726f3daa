"""What Apple Mail, Gmail, Thunderbird and Eudora leave on disk, and a mix of everything through a whole load."""

import base64
import hashlib
from email.message import EmailMessage

import pytest
from click.testing import CliRunner
from mail import ADA, BEN, CLEO, mbox, message, rows
from outlook import msg, note, tnef
from test_readers import items_of, tarred, zipped

from letterbook import explore, workflow
from letterbook.archive.evidence import Evidence
from letterbook.archive.parsed import parse_rows
from letterbook.cli.main import main
from letterbook.common.errors import LetterbookError
from letterbook.ingest.assemble import assemble
from letterbook.ingest.parse import attached_files, parse
from letterbook.ingest.sources import find_items

RECEIVED, SENT = message("Is it shut?", sender=CLEO), message("It is.", sender=BEN, to=CLEO, hours=1)
READINGS = b"\x89level,2\r\n\0"


def emlx(raw):
    return b"%-10d\n" % len(raw) + raw + b'<?xml version="1.0"?>\n<plist/>\n'


def carrying(name, data):
    letter = EmailMessage()
    letter["From"], letter["Subject"] = ADA, "Readings"
    letter.set_content("Here they are.")
    letter.add_attachment(data, "application", "octet-stream", filename=name)
    return letter.as_bytes()


def written(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
    return folder


LAYOUTS = {
    "Apple Mail": {
        "ben/INBOX.mbox/0A-1B/Data/1/Messages/1001.emlx": emlx(RECEIVED),
        "ben/Sent Messages.mbox/0A-1B/Data/Messages/2.emlx": emlx(SENT),
        "ben/INBOX.mbox/Info.plist": b"<plist/>",
    },
    "Apple's export": {
        "ben/Inbox.mbox/mbox": mbox(RECEIVED),
        "ben/Sent.mbox/mbox": mbox(SENT),
        "ben/Inbox.mbox/table_of_contents": b"\0\r\xbb\xa0",
    },
    "Thunderbird": {
        "ben/Inbox": b"",
        "ben/Inbox.sbd/Weirs": mbox(RECEIVED),
        "ben/Sent": mbox(SENT),
        "ben/Sent.msf": b'// <!-- <mdb:mork:z v="1.4"/> -->',
    },
    "Eudora": {
        "ben/In.mbx": b"From ???@??? Mon Mar 01 09:00:00 2021\r" + RECEIVED.replace(b"\n", b"\r"),
        "ben/Out.mbx": b"From ???@??? Mon Mar 01 10:00:00 2021\r" + SENT.replace(b"\n", b"\r"),
        "ben/In.toc": b"\0\1",
    },
    "Takeout": {
        "ben/All mail.mbox": mbox(b"X-Gmail-Labels: Opened,Inbox\n" + RECEIVED, b"X-Gmail-Labels: Sent\n" + SENT),
        "archive_browser.html": b"<html>",
    },
    "Dovecot": {"ben/cur/1:2,S": RECEIVED, "ben/.Sent/cur/2:2,S": SENT, "ben/dovecot.index.log": b"\1\3\0"},
}


@pytest.mark.parametrize("pack", [zipped, tarred])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_each_programs_folders_give_a_mailbox_and_its_custodian(tmp_path, layout, pack):
    items = items_of(tmp_path, pack(LAYOUTS[layout]))
    tables = assemble(parse_rows([{"id": str(n), "sha256": str(n), **item._asdict()} for n, item in enumerate(items)]))
    assert list(tables["messages"].text) == ["Is it shut?", "It is."]
    assert list(tables["copies"].outgoing) == [False, True]
    assert tables["copies"].mailbox.str.endswith("/mail/ben").all()
    assert list(tables["people"].query("custodian").name) == ["Ben Thackray"]
    assert set(tables["unreadable"].cause.str[:8]) == {"not mail"}


@pytest.mark.parametrize("change", [bytes, lambda data: data.replace(b"\n", b"\r\n")])
def test_an_emlx_gives_only_its_message(tmp_path, change):
    assert [item.raw for item in items_of(tmp_path, change(emlx(SENT)))] == [change(SENT)]


def test_a_partial_emlx_gets_its_attachments_back(tmp_path):
    stub = carrying("a.bin", b"").replace(b"Content-Disposition", b"X-Apple-Content-Length: 16\nContent-Disposition")
    written(tmp_path, {"Messages/7.partial.emlx": emlx(stub), "Attachments/7/2/a.bin": READINGS})
    apart, whole = find_items(tmp_path)
    assert apart.problem.startswith("not mail")
    assert [file.data for file in attached_files(whole.raw)] == [READINGS]


def test_an_emlxpart_is_put_back_and_a_missing_one_is_listed(tmp_path):
    stub = carrying("a.bin", b"").replace(b"Content-Disposition", b"X-Apple-Content-Length: 16\nContent-Disposition")
    files = {"7.partial.emlx": emlx(stub), "7.2.emlxpart": base64.b64encode(READINGS), "8.partial.emlx": emlx(stub)}
    _, whole, _, listed = find_items(written(tmp_path, files))
    assert [file.data for file in attached_files(whole.raw)] == [READINGS]
    assert "loaded without it" in listed.problem


def test_eudoras_files_are_put_back_from_its_attach_folder_only(tmp_path):
    def moved(path):
        raw = message(
            f'<x-flowed>It is \nshut.</x-flowed>\n\nAttachment Converted: "{path}"',
            Content_Type="multipart/mixed; boundary=gone",
        )
        return (b"From ???@??? Mon Mar 01 09:00:00 2021\n" + raw).replace(b"\n", b"\r\n")

    mailbox = moved(r"c:\eudora\attach\LEVELS.BIN") + moved(r"..\private")
    written(tmp_path, {"Attach/Levels.bin": READINGS, "private": b"", "Work.fol/Weirs.mbx": mailbox})
    whole, bare, listed = find_items(tmp_path / "Work.fol")
    assert [(file.name, file.data) for file in attached_files(whole.raw)] == [("Levels.bin", READINGS)]
    assert parse(whole.raw).text.startswith("It is shut.")
    assert bare.raw == moved(r"..\private")
    assert "loaded without it" in listed.problem


@pytest.mark.parametrize(
    ("header", "labels"),
    [
        ("=?UTF-8?Q?Posteingang,Ge=C3=B6ffnet?=", ["Posteingang", "Geöffnet"]),
        ('Inbox,"Weirs, gates",Mill/\n North', ["Inbox", "Weirs, gates", "Mill/ North"]),
    ],
)
def test_gmail_labels_are_decoded_then_split(header, labels):
    assert parse(message(X_Gmail_Labels=header)).labels == labels


@pytest.mark.parametrize("body", ["<x-html><p>It is shut.</p></x-html>", "<x-flowed>It is \nshut.</x-flowed>"])
def test_eudoras_bodies(body):
    assert parse(message(body, Content_Type="multipart/alternative; boundary=gone")).text == "It is shut."


def test_an_encoded_attached_message_and_its_attachment():
    packed = base64.encodebytes(carrying("a.bin", READINGS))
    raw = message(packed, Content_Type="message/rfc822", Content_Transfer_Encoding="base64")
    assert [(quote["text"], quote["attachments"][0]["name"]) for quote in parse(raw).quotes] == [
        ("Here they are.", "a.bin")
    ]
    assert [file.data for file in attached_files(raw)] == [READINGS]


def test_a_file_name_in_raw_utf8():
    assert parse(message(Content_Disposition='attachment; filename="Maße.txt"')).attachments[0]["name"] == "Maße.txt"


@pytest.fixture(scope="module")
def mixed(tmp_path_factory):
    """A donor's folder, and the archive made of it."""
    inner = {"../../winmail.dat": tnef(note("Packed.")), "card.msg": msg(note(CLASS="IPM.Contact"))}
    files = {
        "a.msg": msg(note("Saved.")),
        "b.zip": zipped({"c.tar": tarred(inner), "cut.msg": msg(note())[:700]}),
        "d.eml": carrying("../../escape.bin", READINGS),
        "e.mbox": mbox(b"X-Gmail-Labels: Inbox,Weirs\n" + RECEIVED),
        "f.emlx": emlx(RECEIVED),
        "e.msf": b"// <!-- <mdb:mork",
    }
    source, archive = written(tmp_path_factory.mktemp("donor"), files), tmp_path_factory.mktemp("archive")
    workflow.ingest(source, archive)
    return source, archive


def test_a_mix_is_accounted_for(mixed):
    status = explore.status(mixed[1])
    assert (status.found, status.loaded, status.duplicate, status.unreadable, status.not_mail) == (6, 4, 1, 1, 2)
    assert list(status.problems.source.str.endswith("b.zip/cut.msg")) == [True]
    assert set(status.others.kind) == {"a contact", "a mail program's index or settings"}
    assert rows(mixed[1], "MATCH (c:Copy) WHERE 'Weirs' IN c.labels RETURN c.folder") == {("Inbox",)}
    assert "card.msg" in CliRunner().invoke(main, ["status", "--not-mail", "--archive", str(mixed[1])]).output


def test_a_second_load_adds_nothing(mixed):
    assert list(Evidence(mixed[1] / "evidence").add(find_items(mixed[0]))) == []


def test_attachments_are_listed_and_retrieved(mixed):
    (listed,) = explore.attachments(mixed[1], name="ESCAPE").itertuples()
    assert (listed.name, listed.size, listed.sha256) == ("../../escape.bin", 11, hashlib.sha256(READINGS).hexdigest())
    assert explore.attachment(mixed[1], listed.sha256) == READINGS
    with pytest.raises(LetterbookError, match="No message has"):
        explore.attachments(mixed[1], message="another")
    with pytest.raises(LetterbookError, match="No attachment has"):
        explore.attachment(mixed[1], "0" * 64)


def test_an_attachment_is_written_only_where_the_user_says(mixed, tmp_path):
    def save(output):
        digest = hashlib.sha256(READINGS).hexdigest()
        return CliRunner().invoke(main, ["attachment", digest, str(output), "--archive", str(mixed[1])])

    assert [save(tmp_path / "saved").exit_code, save(tmp_path / "saved").exit_code] == [0, 1]
    assert save(tmp_path).exit_code == 2
    assert save("-").stdout_bytes == READINGS
    assert {path.name: path.read_bytes() for path in tmp_path.iterdir()} == {"saved": READINGS}
    assert not list(tmp_path.parent.rglob("escape.bin")) + list(tmp_path.parent.rglob("winmail.dat"))
