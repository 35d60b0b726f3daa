import bz2
import csv
import gzip
import io
import lzma
import tarfile
import zipfile
from compression import zstd

import pytest
from mail import folder, mbox, message

from letterbook.ingest.parse import parse
from letterbook.ingest.sources import find_items

THREE = [message(f"Letter {number}.", hours=number, id=f"m{number}") for number in range(3)]
TEXTS = ["Letter 0.", "Letter 1.", "Letter 2."]


def items_of(tmp_path, content, name="mail"):
    (tmp_path / name).write_bytes(content)
    return list(find_items(tmp_path / name))


def texts_of(tmp_path, content):
    return [item.problem or parse(item.raw).text for item in items_of(tmp_path, content)]


def zipped(files, method=zipfile.ZIP_DEFLATED):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def tarred(files):
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode="w") as archive:
        for name, content in files.items():
            member = tarfile.TarInfo(name)
            member.size = len(content)
            archive.addfile(member, io.BytesIO(content))
    return buffer.getvalue()


def kaggle(delimiter=",", above=""):
    text = io.StringIO()
    rows = [(f"quill-a/inbox/{number}.", raw.decode()) for number, raw in enumerate(THREE)]
    csv.writer(text, delimiter=delimiter).writerows([("file", "message"), *rows, ("", "")])
    return (above + text.getvalue()).encode()


FORMS = {
    "mbox": mbox(*THREE),
    "mbox with CRLF": mbox(*THREE).replace(b"\n", b"\r\n"),
    "mbox with CR": mbox(*THREE).replace(b"\n", b"\r"),
    "mbox with a byte-order mark": b"\xef\xbb\xbf" + mbox(*THREE),
    "mbox after blank lines": b"\n\n" + mbox(*THREE),
    "bare separators": b"".join(b"From \n" + raw for raw in THREE),
    "an offset before the year": b"".join(b"From 17@xxx Mon Mar 01 09:00:00 +0000 2021\n" + raw for raw in THREE),
    "Gmail's number alone": b"".join(b"From 17@xxx\n" + raw for raw in THREE),
    "gzip": gzip.compress(mbox(*THREE)),
    "bzip2": bz2.compress(mbox(*THREE)),
    "Zstandard": zstd.compress(mbox(*THREE)),
    "tar.xz": lzma.compress(tarred({f"box/{number}.": raw for number, raw in enumerate(THREE)})),
    "zip": zipped({"a.eml": THREE[0], "b.mbox": mbox(*THREE[1:]), "__MACOSX/._a.eml": b"\0\5\26\7"}),
    "gzip in zip in tar.gz": gzip.compress(tarred({"a.zip": zipped({"a.txt.gz": gzip.compress(mbox(*THREE))})})),
    "Kaggle": kaggle(),
    "Kaggle with semicolons and a byte-order mark": kaggle(";", "\ufeff"),
    "Kaggle under a title": kaggle(above="Mail export,\n\n"),
}


@pytest.mark.parametrize("form", FORMS)
def test_formats_are_told_by_content(tmp_path, form):
    assert texts_of(tmp_path, FORMS[form]) == TEXTS


@pytest.mark.parametrize(
    "body",
    [
        "Dear Ben,\n\nFrom the weir to the mill is a mile.\nNote: uphill.",
        "Dear Ben,\n\nFrom 10:30 we are closed.\nSorry.",
    ],
)
def test_a_body_line_starting_from_does_not_split(tmp_path, body):
    assert texts_of(tmp_path, mbox(message(body), THREE[0])) == [body, "Letter 0."]


def test_a_pasted_patch_does_not_split(tmp_path):
    patch = f"See below.\n\nFrom {'a' * 40} Mon Sep 17 00:00:00 2001\nFrom: Ada <ada@mill.example>\nSubject: fix\n"
    assert len(items_of(tmp_path, mbox(message(patch), THREE[0]))) == 2


@pytest.mark.parametrize(("error", "expected"), [(0, 2), (40, 3), (100_000, 3)])
def test_content_length_is_followed_only_when_true(tmp_path, error, expected):
    body = b"A mailbox follows.\n\n" + mbox(THREE[1]).rstrip()
    outer = message(body, Content_Length=len(body) + 1 + error)
    assert len(items_of(tmp_path, mbox(outer, THREE[0]))) == expected


def test_from_escapes_are_undone_in_the_text_only(tmp_path):
    (item,) = items_of(tmp_path, mbox(message(">From here on, no.")))
    assert parse(item.raw).text == "From here on, no."
    assert b"\n>From here" in item.raw


def test_appending_to_a_mailbox_leaves_earlier_items_as_they_were(tmp_path):
    assert items_of(tmp_path, mbox(*THREE))[:2] == items_of(tmp_path, mbox(*THREE[:2])[:-1])


def test_maildir_folders(tmp_path):
    folder(tmp_path / "ada" / "cur", THREE[0])
    folder(tmp_path / "ada" / ".Sent" / "new", THREE[1])
    assert [item.folder for item in find_items(tmp_path)] == ["Sent", "ada"]


def test_a_link_back_up_the_tree_is_read_once(tmp_path):
    (folder(tmp_path / "box", *THREE) / "again").symlink_to(tmp_path)
    assert len(list(find_items(tmp_path))) == 3


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (b"Milk, eggs\nand flour\n", "text with no mail headers"),
        (b"%PDF-1.4\n%\xe2\xe3\xcf\xd3\n", "Portable Document"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "Portable Network Graphics"),
        (zipped({"a.eml": THREE[0]})[:60], "cannot be read"),
    ],
)
def test_what_is_not_mail_is_named(tmp_path, content, cause):
    (item,) = items_of(tmp_path, content)
    assert cause in item.problem


def test_a_cut_off_file_gives_its_whole_messages_and_the_cause(tmp_path):
    many = gzip.compress(mbox(*(message(f"Letter {number}. " * 40) for number in range(600))))
    *whole, last = items_of(tmp_path, many[: len(many) // 2])
    assert [parse(item.raw).text for item in whole] == [(f"Letter {n}. " * 40).strip() for n in range(len(whole))]
    assert len(whole) > 100
    assert last.position == len(whole)
    assert "ended before" in last.problem


@pytest.mark.parametrize("damage", [lambda tar: tar[:1100], lambda tar: tar[:1024] + b"x" + tar[1025:]])
def test_a_damaged_tar_header_is_not_taken_for_the_end(tmp_path, damage):
    first, rest = items_of(tmp_path, damage(tarred({"a": THREE[0], "b": THREE[1]})))
    assert (first.raw, "were not read" in rest.problem) == (THREE[0], True)


def test_a_maildir_file_is_one_message_whatever_it_quotes(tmp_path):
    (tmp_path / "cur").mkdir()
    assert len(items_of(tmp_path, mbox(message(mbox(*THREE))), "cur/1614589200.M1.host")) == 1


def test_endless_nesting_is_refused(tmp_path):
    content = THREE[0]
    for _ in range(12):
        content = gzip.compress(content)
    assert ["nested more than" in item.problem for item in items_of(tmp_path, content)] == [True]
