"""One copy as readers may have it: its own bytes, or a new message with only what could be searched and is open."""

import re
from collections.abc import Iterator
from email.header import Header
from email.message import Message, MIMEPart

from ...common.text import short_hash
from ...ingest.parse.content import read_content
from ...ingest.parse.mime import read_mime
from ...ingest.zones import split_zones
from .blocks import ENCODED_BLOCK
from .cutting import CLOSED_QUOTE, Cutter
from .letters import MARK
from .parts import FILE_NAME, Leaf, all_leaves, header_words, headers, leaves

NOTICE = "X-Letterbook-Changed"
_SUBJECTS = ("subject", "thread-topic", FILE_NAME)
_KEPT_HEADER = re.compile(
    r"(?:x-)?(?:from|to|cc|bcc)|sender|reply-to|date|subject|message-id|in-reply-to|references|received|list-.*"
    r"|auto-submitted|x-original-from|x-gmail-labels",
    re.I,
)
_MEDIA_TYPE = re.compile(r"(?!multipart|message)[a-z]+/[a-z0-9.+-]+")
_SEARCHABLE = ("text/plain", "text/csv")


def for_readers(raw: bytes, cutter: Cutter, keep_unsearchable: bool = False) -> bytes | None:
    """None if the copy cannot be made safe."""
    message = read_mime(raw)
    doubtful = not keep_unsearchable and any(_is_doubtful(leaf, cutter) for leaf in all_leaves(message))
    if not doubtful and not _is_touched(message, cutter, outermost=True):
        return raw
    envelope = cutter.header(header_words(message.get_unixfrom() or ""))
    made = f"{envelope}\n".lstrip().encode() + _rewritten(message, cutter, keep_unsearchable, outermost=True)
    return None if _is_touched(read_mime(made), Cutter(cutter.secrets)) else made


def _is_doubtful(leaf: Leaf, cutter: Cutter) -> bool:
    """Whether a file may hold withheld words unseen. In answer to withheld mail, even a picture may."""
    return not leaf.is_text and (cutter.kin is not None or leaf.contents.sealed)


def _is_touched(message: Message, cutter: Cutter, outermost: bool = False) -> bool:
    if outermost and cutter.shows_closed:
        return True
    fields = list(headers(message))
    between = "\n".join(value for name, value in fields if not name)
    if cutter.header(joined := "\n".join(value for _, value in fields)) != joined or cutter.body(between) != between:
        return True
    if any(cutter.subject(value) != value for name, value in fields if name in _SUBJECTS):
        return True
    parts = list(leaves(message))
    texts = {read_content(message).body, *(leaf.shown for leaf in parts if isinstance(leaf, Leaf) and leaf.is_text)}
    return any(cutter.body(text) != text for text in texts) or any(
        _is_hiding(part, cutter) if isinstance(part, Leaf) else _is_closed(part, cutter) or _is_touched(part, cutter)
        for part in parts
    )


def _is_hiding(leaf: Leaf, cutter: Cutter) -> bool:
    if leaf.is_file and leaf.data and leaf.sha256 in cutter.secrets.files:
        return True
    return any(map(cutter.holds, leaf.unseen)) if leaf.is_text else cutter.hides(leaf.contents)


def _is_closed(attached: Message, cutter: Cutter) -> bool:
    own = split_zones(read_content(attached).body).text
    return cutter.is_closed(own) if own else cutter.shows_closed


def _rewritten(message: Message, cutter: Cutter, keep_unsearchable: bool, outermost: bool = False) -> bytes:
    body = read_content(message).body
    cut = cutter.body(body, outermost)
    if not keep_unsearchable:
        cut = ENCODED_BLOCK.sub(lambda block: f"{MARK}\n" if block[0].count("\n") > 2 else block[0], cut)
    # The files on a forward are those of the message that it passes on.
    shows_closed = cut.endswith(CLOSED_QUOTE) or (outermost and cutter.shows_closed)
    files = [
        None if shows_closed and isinstance(part, Leaf) else _attachment(part, cutter, keep_unsearchable)
        for part in leaves(message)
        if not isinstance(part, Leaf) or part.is_file
    ]
    notice = f"Rewritten to leave out restricted material. Attachments withheld: {files.count(None)}."
    head = "".join([*_headers(message, cutter, cut != body), f"{NOTICE}: {notice}\nMIME-Version: 1.0\n"])
    parts = [_text_part(cut if cut.strip() or not files else MARK), *filter(None, files)]
    if len(parts) == 1:
        return head.encode(errors="surrogateescape") + parts[0]
    boundary = short_hash(*parts)
    head += f'Content-Type: multipart/mixed; boundary="{boundary}"\n'
    return f"\n--{boundary}\n".encode().join([head.encode(errors="surrogateescape"), *parts]) + (
        f"\n--{boundary}--\n".encode()
    )


def _headers(message: Message, cutter: Cutter, body_is_cut: bool) -> Iterator[str]:
    for name, value in message.raw_items():
        if _KEPT_HEADER.fullmatch(name):
            words = header_words(value)
            cut = cutter.subject(words, body_is_cut) if name.lower() == "subject" else cutter.header(words)
            if cut != words:
                value = Header(" ".join(cut.split()), header_name=name).encode()
            yield f"{name}: {value}\n".replace("\r", "")


def _attachment(part: Leaf | Message, cutter: Cutter, keep_unsearchable: bool) -> bytes | None:
    if not isinstance(part, Leaf):
        closed = _is_closed(part, cutter)
        return None if closed else b"Content-Type: message/rfc822\n\n" + _rewritten(part, cutter, keep_unsearchable)
    if _is_hiding(part, cutter):
        return None
    if part.is_text and part.kind in _SEARCHABLE:
        return _file_part(part.kind, cutter.body(part.shown).encode(), cutter.subject(part.name), charset="utf-8")
    if keep_unsearchable and not (part.is_text and cutter.body(part.shown) != part.shown):
        return _file_part(part.kind, part.data, cutter.subject(part.name))
    return None


def _text_part(text: str) -> bytes:
    part = MIMEPart()
    part.set_content(text, cte="quoted-printable")
    # An mbox would take such a line for the start of a message.
    return part.as_bytes().replace(b"\nFrom ", b"\n=46rom ")


def _file_part(kind: str, data: bytes, name: str, **parameters: str) -> bytes:
    part = MIMEPart()
    main, sub = (kind if _MEDIA_TYPE.fullmatch(kind) else "application/octet-stream").split("/")
    name = " ".join(name.split())
    part.set_content(data, main, sub, disposition="attachment", filename=name or None, params=parameters)
    return part.as_bytes()
