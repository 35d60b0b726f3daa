from datetime import UTC, datetime
from email import message_from_bytes
from email.message import EmailMessage

import pytest
from mail import ADA, BEN, mbox, message

from letterbook.ingest.parse import parse
from letterbook.ingest.parse.dates import parse_date
from letterbook.ingest.parse.mime import read_mime
from letterbook.ingest.parse.parties import parse_parties


def parties(raw):
    return [party[:3] for party in parse(raw).parties]


@pytest.mark.parametrize(
    ("header", "expected"),
    [
        (
            "Quill, Ada <Ada@Mill.example>, Ben <b@m.example>",
            [("Ada Quill", "ada@mill.example"), ("Ben", "b@m.example")],
        ),
        ('"Quill, Ada" <a@m.example>; b@m.example', [("Ada Quill", "a@m.example"), ("", "b@m.example")]),
        ("a@m.example <a@m.example>", [("", "a@m.example")]),
        ('"boss@m.example" <other@m.example>', [("", "other@m.example")]),
        ("Crew: a@m.example, b@m.example;", [("", "a@m.example"), ("", "b@m.example")]),
        ("undisclosed-recipients:;", []),
        ("Ada Quill, Ben Thackray", [("Ada Quill", ""), ("Ben Thackray", "")]),
        ("Quill, Ada; Thackray, Ben J.", [("Ada Quill", ""), ("Ben J. Thackray", "")]),
        ("ada at mill.example (Ada Quill)", [("Ada Quill", "ada@mill.example")]),
        ("@d@ @end|ng |rom m|||@ex@mp|e (Ada Quill)", [("Ada Quill", "@d@@m|||@ex@mp|e")]),
        ("Ada Quill/HOU/MILL@MILL", [("Ada Quill", "")]),
        ("Quill Jr., Ada </O=MILL/OU=NA/CN=RECIPIENTS/CN=AQUILL>", [("Ada Quill Jr.", "")]),
        ("=?utf-8?q?Sj=C3=B6berg=2C_Ida?= <i@m.example>", [("Ida Sjöberg", "i@m.example")]),
        ("r..quill@mill.example", [("", "r..quill@mill.example")]),
        ("root@localhost (Cron Daemon)", [("Cron Daemon", "root@localhost")]),
    ],
)
def test_address_headers(header, expected):
    assert [party[:2] for party in parse_parties(header)] == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Mon, 1 Mar 2021 10:00:00 +0100", datetime(2021, 3, 1, 9)),
        ("Mon, 1 Mar 2021 10:00:00 0100", datetime(2021, 3, 1, 9)),
        ("Mon, 1 Mar 2021 07:00:00 -0-200", datetime(2021, 3, 1, 9)),
        ("Mon, 1 Mar 2021 01:00:00 -0800 (PST)", datetime(2021, 3, 1, 9)),
        ("Mon, 1 Mar 2021 04:00:00 EST", datetime(2021, 3, 1, 9)),
        ("Wed, 1 Mar 100 09:00:00 GMT", datetime(2000, 3, 1, 9)),
        ("Fr, 1 Okt 2021 09:00:00 +0000", datetime(2021, 10, 1, 9)),
        ("2021-03-01T10:00:00+01:00", datetime(2021, 3, 1, 9)),
        ("Mon, 31 Dec 1979 16:00:00 -0800", None),
        ("Thu, 1 Jan 1970 00:00:00 +0000", None),
        ("Mon, 31 Feb 2021 09:00:00 +0000", None),
        ("soon", None),
        ("", None),
    ],
)
def test_dates(text, expected):
    assert parse_date(text) == (expected and expected.replace(tzinfo=UTC))


def test_delivery_time_comes_from_received_or_the_envelope():
    received = message(Date=None, Received="from a by b; Tue, 2 Mar 2021 09:00:00 +0000")
    assert parse(received).delivered_at == datetime(2021, 3, 2, 9, tzinfo=UTC)
    assert parse(mbox(message(Date=None))).delivered_at == datetime(2021, 3, 1, 9, tzinfo=UTC)


def test_an_export_keeps_names_in_x_headers_and_repeats_cc_as_bcc():
    raw = message(
        sender="ada.quill@mill.example",
        to="ben.thackray@mill.example",
        Cc="cleo@mill.example",
        Bcc="cleo@mill.example",
        X_From="Quill, Ada </O=MILL/OU=NA/CN=RECIPIENTS/CN=AQUILL>",
        X_To="Ben J Thackray",
    )
    assert parties(raw) == [
        ("from", "Ada Quill", "ada.quill@mill.example"),
        ("to", "Ben J Thackray", "ben.thackray@mill.example"),
        ("cc", "", "cleo@mill.example"),
    ]


def test_a_from_rewritten_by_a_list_gives_the_real_author():
    raw = message(sender="Ada Quill via Weirs <weirs@lists.example>", Reply_To=ADA)
    assert parties(raw)[0] == ("from", "Ada Quill", "ada@mill.example")


def test_ids_are_opaque_and_in_reply_to_wins():
    record = parse(message(id="[a]b@[10.0.0.1]", reply_to="near", References="<root>"))
    assert (record.message_id, record.in_reply_to) == ("[a]b@[10.0.0.1]", "near")
    assert parse(message(References="<root> <near>")).in_reply_to == "near"


@pytest.mark.parametrize(
    ("encoding", "label"),
    [
        ("utf-8", "utf-8"),
        ("utf-8", "unknown-8bit"),
        ("utf-8", "iso-8859-1"),
        ("cp1252", "us-ascii"),
        ("cp1252", "utf-8"),
    ],
)
def test_wrong_charsets(encoding, label):
    text = "Wir treffen uns später im Café an der Brücke. Grüße, Jürgen"
    assert parse(message(text.encode(encoding), Content_Type=f"text/plain; charset={label}")).text == text


@pytest.mark.parametrize(
    "parameters", ["; a*=x; a*0=y", "; charset*=idna''utf-8", "; charset*=a\0b''utf-8", "; charset=utf-7"]
)
def test_odd_parameters_do_not_lose_the_message(parameters):
    record = parse(message(Content_Type=f"text/plain{parameters}", subject="=?utf-7?q?Weir+2AA-?="))
    assert (record.subject, record.text) == ("Weir?", "Hello.")


def test_a_date_that_cannot_be_read_keeps_its_text():
    record = parse(message(Date="last Tuesday"))
    assert (record.stated_at, record.delivered_at, record.date_text) == (None, None, "last Tuesday")


def test_flowed_text_is_joined_and_keeps_its_quotes():
    record = parse(message("> Is the \n> gate shut?\nYes, since \nnoon.", Content_Type="text/plain; format=flowed"))
    assert (record.text, record.quotes[0]["text"]) == ("Yes, since noon.", "Is the gate shut?")


def test_a_pipermail_reply_between_quoted_lines():
    scrubbed = "-------------- next part --------------\nAn HTML attachment was scrubbed...\nURL: <http://l.example/a>"
    body = f"> Is it shut?\n\nYes.\n\n> Since when?\n\nNoon.\n{scrubbed}"
    record = parse(mbox(message(body, sender="ada at mill.example (Ada Quill)", to=None)))
    assert (record.text.split(), record.parties) == (["Yes.", "Noon."], [("from", "Ada Quill", "ada@mill.example", "")])


def test_html_only():
    record = parse(message("<p>Yes.</p><blockquote>Is it shut?</blockquote>", Content_Type="text/html"))
    assert (record.text, record.quotes[0]["text"]) == ("Yes.", "Is it shut?")


def test_calendar_only():
    event = "BEGIN:VEVENT\nSUMMARY:Weir inspection\nLOCATION:Mill\\, north gate\nEND:VEVENT"
    assert parse(message(event, Content_Type="text/calendar")).text == "Weir inspection\nMill, north gate"


def test_attachments_and_attached_messages_are_not_the_senders_words():
    outer, inner = EmailMessage(), EmailMessage()
    inner["From"], inner["Subject"] = BEN, "Gate"
    inner.set_content("I will mend it.")
    outer["From"] = ADA
    outer.set_content("See this.")
    outer.add_alternative("<p>See this.</p>", subtype="html")
    outer.add_attachment("1,2", filename="flow.csv")
    outer.add_attachment(inner)
    record = parse(outer.as_bytes())
    assert record.text == "See this."
    assert [attachment["name"] for attachment in record.attachments] == ["flow.csv"]
    assert [(quote["kind"], quote["text"]) for quote in record.quotes] == [("attached", "I will mend it.")]


@pytest.mark.parametrize(
    "change",
    [
        lambda raw: b"\xef\xbb\xbf" + raw,
        lambda raw: raw.replace(b"\n", b"\r\n"),
        lambda raw: raw.replace(b"\n", b"\r"),
        lambda raw: raw.replace(b"From:", b"FROM:").replace(b"Subject:", b"subject:"),
        lambda raw: raw.replace(b"Subject:", b"Subject :"),
        lambda raw: raw.replace(b"To: Ben ", b"To: Ben\n"),
    ],
)
def test_the_way_a_file_was_saved_changes_nothing(change):
    raw = message("One line.\n\n> A quote.\n\nAnother.", id="a")
    assert parse(change(raw)) == parse(raw)


@pytest.mark.parametrize(
    ("raw", "field", "expected"),
    [
        (b"Content-Transfer-Encoding: base64 \n\naGk=\n", "body", "hi"),
        (b"Content-Transfer-Encoding: base64 (binary)\n\naGk=\n", "body", "hi"),
        (b"Content-Type: text/plain (note); charset=koi8-r (Russian)\n\n\xf0\xcc", "body", "Пл"),
        (b"Content-Type: text/plain; charset=gb2312\n\n" + "镕基".encode("gbk"), "body", "镕基"),
        (b"Content-Type: text/plain; charset=iso-8859-1\n\n\x93hi\x94", "body", "“hi”"),
        (b"Content-Type: text/plain; charset=windows-874\n\n\xa1\xa2", "body", "กข"),
        (b"Content-Type: text/enriched\n\n<color><param>red</param>a << b</color>", "body", "a < b"),
        (b"Content-Type: text/markdown\n\nhi", "body", "hi"),
        (b"Subject: =?koi8-r*ru?q?=F0=CC?=\n\n", "subject", "Пл"),
        (b"Subject: =?utf-8?q?a=0Ab=00c?=\n\n", "subject", "a b c"),
        (b"Message-ID: (by <x@y>) <a@b>\n\n", "message_id", "a@b"),
        (b'In-Reply-To: Message from Ann <ann@a.example> of "Monday" <id@a>\n\n', "in_reply_to", "id@a"),
        (b"In-Reply-To: <id@a> from <ann@a.example>\n\n", "in_reply_to", "id@a"),
        (b"Date: Mon , 1 Mar 2021 10:00:00 +0100(CET)\n\n", "stated_at", datetime(2021, 3, 1, 9, tzinfo=UTC)),
        (b"Date: 1 Mar 2021 10:00 (local) CET\n\n", "stated_at", datetime(2021, 3, 1, 9, tzinfo=UTC)),
        (b"Received: by a; 1 Mar 2021 09:00 +0000 (x; y)\n\n", "delivered_at", datetime(2021, 3, 1, 9, tzinfo=UTC)),
        (b'From: "ada quill"@mill.example\n\n', "parties", [("from", "", '"ada quill"@mill.example', "")]),
    ],
)
def test_rare_forms_that_the_standards_allow(raw, field, expected):
    assert getattr(parse(raw), field) == expected


def test_a_bracket_in_an_unquoted_file_name_is_no_comment():
    assert parse(b"Content-Type: application/pdf; name=plan (1).pdf\n\nx").attachments[0]["name"] == "plan (1).pdf"


@pytest.mark.parametrize("line_end", [b"\n", b"\r\n"])
def test_a_single_part_is_read_as_the_standard_parser_reads_it(line_end):
    raw = b"From x Mon Mar  1 09:00:00 2021\nTo:\tb\xe9n,\n cleo\nSubject:\nTo: ada \n\n\nHi\r\xff\n".replace(
        b"\n", line_end
    )
    ours, theirs = read_mime(raw), message_from_bytes(raw)
    assert list(ours.raw_items()) == list(theirs.raw_items())
    assert (ours.get_unixfrom(), ours.get_payload(decode=True)) == (
        theirs.get_unixfrom(),
        theirs.get_payload(decode=True),
    )
