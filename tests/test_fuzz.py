"""Seeded properties of the readers, and random input for every parser written here."""

import gzip
from datetime import UTC, datetime, timedelta, timezone
from email.utils import format_datetime, formataddr

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from mail import mbox, message
from outlook import msg, note, tnef
from pst import pst
from test_formats import emlx
from test_readers import THREE, items_of, kaggle, tarred, zipped

from letterbook.archive.parsed import parse_rows
from letterbook.ingest.parse import attached_files, parse
from letterbook.ingest.parse.dates import parse_date
from letterbook.ingest.parse.parties import parse_parties
from letterbook.ingest.readers.streams import BLOCK

seeded = settings(derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck))

HEADERS = [
    "From", "To", "Cc", "Date", "Subject", "Message-ID", "References", "Received", "X-From", "X-To", "X-Gmail-Labels",
    "Content-Type", "Content-Disposition", "Content-Transfer-Encoding",
]  # fmt: skip
HEADER_PIECES = [
    *"<>()[]\"',;:@\\/.*=% \t\0", "\n ", "Ada", "é", "a@m.example", " at ", " via ", "/CN=", "=?utf-8?q?", "=?x?b?",
    "=?utf-16?b?", "=?utf-7?q?+2AA-", "=?idna?q?", "?=", "=FF", "2AA=", "1 Mar 2021", "2021-03-01", "1.3.2021",
    " 09:00", ":60", " +9999", " -0-200", "9" * 30, "text/plain", "text/html", "text/rtf", "multipart/mixed",
    "message/rfc822", "; boundary=b", "; charset=", "; charset*=", "; name*=", "; name*0*=", "; name*1=",
    "utf-7''+2AA-", "utf-16", "unicode_escape", "hex", "; format=flowed", "base64", "quoted-printable", "x-uuencode",
]  # fmt: skip
BODY_PIECES = [
    *"\n\n\r >|-_<:\t\0", "\n--b\n", "\n--b--\n", "\n-- \n", "\nFrom: ", "\nTo: ", "\nSent: ", "\nSubject: ",
    "Ada Quill", "a@m.example", "On 1 Mar 2021, ", " wrote:\n", "-----Original Message-----", "----- Forwarded by ",
    " on ", "03/01/2021 09:00 AM", "99/99/9999", "<blockquote>", "<div>", "&#xd800;", "\\ud800", "{\\rtf1",
    "\\u-10179?", "\\'f", "}", "begin 644 a\n", "é",
]  # fmt: skip


def made_of(pieces, most):
    return st.lists(st.sampled_from(pieces), max_size=most).map("".join)


@settings(seeded, max_examples=500)
@given(
    st.dictionaries(st.sampled_from(HEADERS), made_of(HEADER_PIECES, 8)),
    made_of(BODY_PIECES, 30),
    st.sampled_from(["utf-8", "latin-1"]),
)
def test_no_header_or_body_loses_a_message(headers, body, encoding):
    raw = "".join(f"{name}: {value}\n" for name, value in headers.items()) + "\n" + body
    assert parse_rows([{"raw": raw.encode(encoding), "problem": None}])["problem"].to_pylist() == [None]


@seeded
@given(st.datetimes(datetime(1981, 1, 1), datetime(2100, 1, 1)), st.integers(-48, 56))
def test_a_date_is_read_back(moment, quarters):
    moment = moment.replace(microsecond=0, tzinfo=timezone(timedelta(minutes=15 * quarters)))
    assert parse_date(format_datetime(moment)) == parse_date(moment.isoformat()) == moment.astimezone(UTC)


@seeded
@given(
    st.lists(
        st.tuples(st.text("Aaé ,;.'()<@", max_size=12), st.from_regex(r"[a-z][a-z.+]{0,5}@m\.example", fullmatch=True))
    )
)
def test_addresses_are_read_back_whatever_the_names(people):
    assert [party.address for party in parse_parties(", ".join(map(formataddr, people)))] == [a for _, a in people]


@seeded
@given(
    st.lists(made_of(["From here\n", ">From x\n", "From 10:30 on\nno.\n", "\n", "text\n"], 8), min_size=1, max_size=4),
    st.sampled_from([b"\n", b"\r\n", b"\r"]),
    st.integers(BLOCK - 300, BLOCK),
    st.booleans(),
)
def test_a_mailbox_gives_back_its_messages_wherever_a_block_ends(tmp_path, bodies, line_end, padding, with_lengths):
    bodies = [f"{body}End." for body in ["x" * padding, *bodies]]
    letters = [message(body, Content_Length=len(body) + 1 if with_lengths else None) for body in bodies]
    found = items_of(tmp_path, mbox(*letters).replace(b"\n", line_end))
    assert [item.raw for item in found] == [mbox(letter)[:-1].replace(b"\n", line_end) for letter in letters]


@seeded
@given(
    made_of(["From \n", "From a 1:00\n", "A: b\n", "Content-Length: 9\n", "Content-Length: 30\n", "\n", "\r", "x"], 40)
)
def test_the_splitter_drops_nothing_but_line_ends(tmp_path, rest):
    content = b"From \nA: b\n" + rest.encode()
    assert b"".join(item.raw for item in items_of(tmp_path, content)).split() == content.split()


@seeded
@given(st.lists(st.sampled_from([gzip.compress, lambda a: zipped({"a": a}), lambda a: tarred({"a": a})]), max_size=8))
def test_containers_in_any_order_change_nothing(tmp_path, wrappers):
    content = THREE[0]
    for wrap in wrappers:
        content = wrap(content)
    assert [item.raw for item in items_of(tmp_path, content)] == [THREE[0]]


@pytest.mark.parametrize("write", [msg, tnef])
@settings(seeded, max_examples=50)
@given(name=st.text("aé 水./\\\"';%", min_size=1).map(str.strip), data=st.binary())
def test_an_attachment_survives_conversion(tmp_path, write, name, data):
    (item,) = items_of(tmp_path, write(note(attachments=[{"FILENAME": f"a{name}", "DATA": data}])))
    assert [(file.name, file.data) for file in attached_files(item.raw)] == [(" ".join(f"a{name}".split()), data)]


NESTED = note(attachments=[{"FILENAME": "a", "DATA": b"1"}, {"DATA": note()}])
FILES = {
    "msg": msg(NESTED), "winmail.dat": tnef(NESTED), "emlx": emlx(THREE[0]), "mbox": mbox(*THREE), "csv": kaggle(),
    "tar": tarred({"a": THREE[0]}), "gzip": gzip.compress(THREE[0], mtime=0), "zip": zipped({"a": THREE[0]}),
    "pst": pst(("Inbox", [NESTED])),
}  # fmt: skip


@pytest.mark.parametrize("kind", FILES)
@seeded
@given(
    damage=st.lists(st.tuples(st.floats(0, 1), st.sampled_from([b"\0", b"\1", b"\x80", b"\xff" * 4])), max_size=6),
    kept=st.floats(0.3, 2),
)
def test_a_damaged_file_gives_messages_or_causes(tmp_path, kind, damage, kept):
    content = bytearray(FILES[kind])
    for share, junk in damage:
        place = int(share * len(content))
        content[place : place + len(junk)] = junk
    items = items_of(tmp_path, content[: int(kept * len(content))])
    assert items
    assert all(item.problem or parse(item.raw) for item in items)


@pytest.mark.parametrize(
    "piece", [" ", "a", "(", '"', "<", ";", ",", "a,", "Jr,", "a.", "a@", "[", "=?a?q?", "=?a?q?b?= "]
)
def test_long_runs_in_headers_do_not_stall_the_parser(piece):
    """At this length, quadratic time would be minutes."""
    run = piece * (200_000 // len(piece))
    headers = "".join(f"{name}: x{run}x\n" for name in ("To", "Date", "Subject", "References", "Content-Type"))
    assert parse(headers.encode() + b"\nHello.").body in ("Hello.", "")


@pytest.mark.parametrize("piece", [" ", ">", "-", "a@", "\n>", "\nFrom: ", "On \n", "Ada Quill"])
def test_long_runs_in_a_body_do_not_stall_the_zones(piece):
    assert parse(message(f"Hello.\n\nx{piece * (200_000 // len(piece))}x")).text.startswith("Hello.")


def test_a_mailbox_whose_every_length_lies_does_not_stall_the_splitter(tmp_path):
    assert len(items_of(tmp_path, b"From \nContent-Length: 99999999\n\nx\n" * 30_000)) == 30_000
