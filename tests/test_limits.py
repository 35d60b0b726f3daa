import gzip
import tracemalloc
import zipfile
from compression import zstd

import pytest
from mail import mbox, message
from outlook import msg, note, tnef
from test_readers import THREE, items_of, tarred, zipped

from letterbook.archive.parsed import parse_rows
from letterbook.ingest import limits
from letterbook.ingest.parse import parse
from letterbook.ingest.sources import find_items

MB = 1 << 20
ENDLESS = b"x" * (24 * MB)


@pytest.fixture
def low_limits(monkeypatch):
    for name in ("LARGEST_MESSAGE", "LONGEST_ROW", "FREE_EXPANSION"):
        monkeypatch.setattr(limits, name, MB)


def problems_in_little_memory(tmp_path, content):
    (tmp_path / "mail").write_bytes(content)
    tracemalloc.start()
    try:
        problems = [item.problem for item in find_items(tmp_path / "mail")]
        assert tracemalloc.get_traced_memory()[1] < 8 * MB
    finally:
        tracemalloc.stop()
    return problems


def parsing_problem(raw):
    return parse_rows([{"raw": raw, "problem": None}])["problem"][0].as_py()


@pytest.mark.parametrize(
    "start", [b"Subject: ", message(), b"9\nSubject: ", b"file,message\na,", tnef({}), msg({})], ids=range(6)
)
def test_one_endless_line_is_refused(tmp_path, low_limits, start):
    (problem,) = problems_in_little_memory(tmp_path, start + ENDLESS)
    assert problem.startswith("refused") and "limit of 1 MB" in problem


@pytest.mark.parametrize("filler", [b"x", b"\n", b"From \n\n"])
def test_a_mailbox_is_read_on_past_a_message_that_is_too_large(tmp_path, low_limits, filler):
    large = message(filler * (10 * MB // len(filler)))
    problems = problems_in_little_memory(tmp_path, mbox(message(Content_Length=99), large, THREE[1]))
    assert problems == [None, "refused: the message is larger than the limit of 1 MB", None]


def test_a_mailbox_may_be_far_larger_than_a_message(tmp_path, low_limits):
    assert problems_in_little_memory(tmp_path, mbox(message("word " * 10_000)) * 400) == [None] * 400


@pytest.mark.parametrize(
    "pack",
    [
        gzip.compress,
        zstd.compress,
        lambda content: zipped({"a": content}, zipfile.ZIP_BZIP2),
        lambda content: zipped({"a": content}, zipfile.ZIP_ZSTANDARD),
        lambda content: zipped({"a": content}),
        lambda content: gzip.compress(tarred({"passed over": bytes(len(content)), "a": b""})),
        lambda content: zipped({"a.zip": zipped({"a": content})}),
    ],
)
def test_a_bomb_is_refused(tmp_path, monkeypatch, pack):
    monkeypatch.setattr(limits, "FREE_EXPANSION", 0)
    monkeypatch.setattr(limits, "EXPANSION", 20)
    assert "limit of 20 times" in problems_in_little_memory(tmp_path, pack(mbox(message(ENDLESS[: 9 * MB]))))[-1]


def test_the_rest_of_a_zip_with_a_bomb_is_read(tmp_path, low_limits):
    bomb, letter = items_of(tmp_path, zipped({"bomb": ENDLESS, "a.eml": THREE[0]}))
    assert (bomb.source[-5:], bomb.problem[:7], letter.raw) == ("/bomb", "refused", THREE[0])


@pytest.mark.parametrize("method", [zipfile.ZIP_BZIP2, zipfile.ZIP_LZMA, zipfile.ZIP_ZSTANDARD])
def test_a_zip_is_read_whatever_its_compression(tmp_path, method):
    assert [item.raw for item in items_of(tmp_path, zipped({"a": THREE[0]}, method))] == [THREE[0]]


@pytest.mark.parametrize(
    "level", ["Content-Type: message/rfc822\n\n", "Content-Type: multipart/mixed; boundary=b{0}\n\n--b{0}\n"]
)
def test_parts_nested_too_deep(level):
    def nested(depth):
        return "".join(level.format(n) for n in range(depth)).encode() + message()

    assert "Hello." in parse(nested(limits.DEEPEST_PART)).body
    assert "nested more than the limit of 100" in parsing_problem(nested(5000))


@pytest.mark.parametrize("write", [msg, tnef])
def test_outlook_items_nested_too_deep(tmp_path, monkeypatch, write):
    monkeypatch.setattr(limits, "DEEPEST_PART", 3)
    item = note()
    for _ in range(4):
        item = note(attachments=[{"DATA": item}])
    assert "nested more than the limit" in items_of(tmp_path, write(item))[0].problem


def test_too_many_parts_or_lines():
    assert "10,000 parts" in parsing_problem(message("--b\n\nx\n" * 10_001, Content_Type="multipart/mixed; boundary=b"))
    assert "5,000,000 lines" in parsing_problem(message("\n" * 5_000_001))


def test_large_real_mail_is_read(tmp_path):
    everyone = ",\n ".join(f"Reader {n} <r{n}@mill.example>" for n in range(3000))
    body = "The level in the race is falling steadily, and the gate is shut\n" * (20 * MB // 64) + "Ends."
    (item,) = items_of(tmp_path, mbox(message(body, to=everyone)))
    record = parse(item.raw)
    assert (len(record.parties), record.body.strip() == body) == (3001, True)
