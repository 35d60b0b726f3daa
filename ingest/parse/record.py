"""The record of one copy: its headers, its zones and the messages that it quotes."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from datetime import UTC, datetime
from email.message import Message
from functools import lru_cache
from typing import Any

import pyarrow as pa

from ...common.text import bare_subject, short_hash
from ..zones import Quoted, split_zones
from .content import read_content
from .dates import believable, parse_date
from .decoding import decode_words, header_text, without_comments
from .mime import read_mime
from .parties import NOBODY, Party, described_by, parse_parties, parse_party, real_author

_TIME = pa.timestamp("us", "UTC")
_LONG = pa.large_string()
"""For a column that may hold more than 2 GB in all."""
_PARTY = pa.struct({"field": pa.string(), "name": pa.string(), "address": pa.string(), "account": pa.string()})
_QUOTE = pa.struct({
    "kind": pa.string(), "whole": pa.bool_(), "message_id": pa.string(), "subject": pa.string(), "text": _LONG,
    "date_text": pa.string(), "stated_at": _TIME, "zoned": pa.bool_(), "parties": pa.list_(_PARTY),
})  # fmt: skip
_ATTACHMENT = pa.struct({"name": pa.string(), "type": pa.string(), "size": pa.int64(), "sha256": pa.string()})
RECORD = pa.schema({
    "message_id": pa.string(), "in_reply_to": pa.string(), "subject": pa.string(),
    "date_text": pa.string(), "stated_at": _TIME, "delivered_at": _TIME, "utc_offset": pa.int32(),
    "parties": pa.list_(_PARTY), "automatic": pa.bool_(), "fingerprint": pa.string(), "body": _LONG,
    "body_length": pa.int64(), "text": _LONG, "signature": pa.string(), "quotes": pa.list_(_QUOTE),
    "attachments": pa.list_(_ATTACHMENT), "labels": pa.list_(pa.string()),
})  # fmt: skip

_BRACKETED = re.compile(r"<([^<>]+)>")
_ENVELOPE_DATE = re.compile(r"\b\w{3} (\w{3}) +(\d\d?) (\d\d?:\d\d(?::\d\d)?)(?: (\S+))?? (\d{4})")
_ESCAPED_FROM = re.compile(r"^>(>*From )", re.M)
_LABEL = re.compile(r'\s*(?:"([^"]*)"|([^,]+))')
# A mailbox often has one message in several folders.
_remembered_zones = lru_cache(maxsize=8192)(split_zones)
_LONGEST_REMEMBERED = 20_000


@dataclass
class Record:
    message_id: str | None
    in_reply_to: str | None
    subject: str
    date_text: str
    stated_at: datetime | None
    delivered_at: datetime | None
    utc_offset: int
    parties: list[tuple[str, ...]]
    """(field, name, address, account), the author first. Fields: from, sender, list, to, cc, bcc."""
    automatic: bool
    fingerprint: str
    body: str
    body_length: int
    text: str
    signature: str
    quotes: list[dict[str, Any]]
    attachments: list[dict[str, Any]]
    labels: list[str]


def parse(raw: bytes) -> Record:
    return _record(read_mime(raw), 0)


def _record(message: Message, depth: int) -> Record:
    # Reversed, so that the first of a repeated header wins.
    headers = {name.lower(): value for name, value in reversed(list(message.raw_items()))}

    def header(name: str) -> str:
        return header_text(headers[name]) if name in headers else ""

    content, envelope = read_content(message, depth), message.get_unixfrom()
    body = _ESCAPED_FROM.sub(r"\1", content.body) if envelope else content.body
    zones = (_remembered_zones if len(body) < _LONGEST_REMEMBERED else split_zones)(body)
    attached = [_record(attachment, depth + 1) for attachment in content.attached_messages]
    subject, stated_at = decode_words(header("subject")), parse_date(header("date"))
    parties = _parties(message, header)
    whole_body = "\n\n".join([body, *(record.body for record in attached)])
    return Record(
        message_id=next(iter(_ids(header("message-id"))), None),
        in_reply_to=_parent(header("in-reply-to"), header("references")),
        subject=subject,
        date_text=header("date"),
        stated_at=stated_at,
        delivered_at=_delivery(header("received"), envelope or ""),
        utc_offset=int(offset.total_seconds()) if stated_at and (offset := stated_at.utcoffset()) else 0,
        parties=parties,
        automatic=header("auto-submitted").lower().startswith("auto")
        or ("list-unsubscribe" in headers and "list-post" not in headers),
        fingerprint=short_hash(
            bare_subject(subject),
            _without_spaces(body),
            *(attachment.sha256 for attachment in content.attachments),
            *(record.fingerprint for record in attached),
        ),
        body=whole_body,
        body_length=len(whole_body),
        text=zones.text,
        signature=zones.signature,
        quotes=[*map(_quote, zones.quoted), *(quote for record in attached for quote in _attached(record))],
        attachments=[
            *({"name": a.name, "type": a.type, "size": len(a.data), "sha256": a.sha256} for a in content.attachments),
            *(attachment for record in attached for attachment in record.attachments),
        ],
        labels=[(quoted or bare).strip() for quoted, bare in _LABEL.findall(decode_words(header("x-gmail-labels")))],
    )


def _without_spaces(text: str) -> str:
    """Deleting the two commonest first leaves few pieces to join."""
    return "".join(text.encode().translate(None, b" \n").decode().split())


def _ids(header: str) -> list[str]:
    """Ids are opaque. Folding can put a space inside one, and some programs leave out the brackets."""
    header = without_comments(header)
    bare = [header] if header and " " not in header and header != "<>" else []
    return [found.replace(" ", "") for found in _BRACKETED.findall(header)] or bare


def _parent(in_reply_to: str, references: str) -> str | None:
    """Older programs write 'Message from Ann <address> of "date" <id>', so the last id is the parent's."""
    named = _ids(in_reply_to)
    return next(iter(named[: 1 if in_reply_to.startswith("<") else None][-1:] or _ids(references)[-1:]), None)


def _delivery(received: str, envelope: str) -> datetime | None:
    if received and (moment := parse_date(without_comments(received).rpartition(";")[2].strip())):
        return moment
    date = _ENVELOPE_DATE.search(envelope)
    return parse_date(f"{date[2]} {date[1]} {date[5]} {date[3]} {date[4] or ''}".strip()) if date else None


def _parties(message: Message, header: Callable[[str], str]) -> list[tuple[str, ...]]:
    author = parse_party(header("from") or header("sender"))
    if header("x-from"):
        (author,) = described_by((author,), (parse_party(header("x-from")),))
    fields: dict[str, tuple[Party, ...]] = {}
    addressed = [(name.lower(), value) for name, value in message.raw_items() if len(name) <= len("bcc")]
    for field in ("to", "cc", "bcc"):
        stated = ", ".join(header_text(value) for name, value in addressed if name == field)
        fields[field] = _described(stated, header(f"x-{field}"))
        # Some exports fill Bcc with a copy of Cc.
        if field == "bcc" and header("bcc") == header("cc"):
            fields[field] = ()
    moved = parse_parties(header("x-original-from") or header("reply-to"))
    author = real_author(author, moved + tuple(party for party in fields["cc"] if party.name))
    fields["sender"] = parse_parties(header("sender"))
    fields["list"] = tuple(Party("", party.address) for party in parse_parties(header("list-post")) if party.address)
    return _listed(author, fields)


@lru_cache(maxsize=1 << 13)
def _described(stated: str, descriptions: str) -> tuple[Party, ...]:
    return described_by(parse_parties(stated), parse_parties(descriptions))


def _listed(author: Party, fields: dict[str, tuple[Party, ...]]) -> list[tuple[str, ...]]:
    others = [(field, *party) for field, parties in fields.items() for party in parties if party != NOBODY]
    return [("from", *author), *others]


def _quote(quoted: Quoted) -> dict[str, Any]:
    moment = quoted.sent_at if quoted.sent_at and believable(quoted.sent_at) else None
    recipients = {"to": parse_parties(quoted.to), "cc": parse_parties(quoted.cc)}
    return {
        "kind": quoted.kind,
        "whole": quoted.whole,
        "subject": quoted.subject,
        "text": quoted.text,
        "date_text": quoted.date,
        "stated_at": moment and (moment if moment.tzinfo else moment.replace(tzinfo=UTC)),
        "zoned": bool(moment and moment.tzinfo),
        "parties": _listed(parse_party(quoted.author), recipients),
    }


def _attached(record: Record) -> list[dict[str, Any]]:
    return [{**vars(record), "kind": "attached", "whole": True, "zoned": True}, *record.quotes]
