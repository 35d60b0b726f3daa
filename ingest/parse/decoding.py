"""Bytes and encoded words to text."""

import logging
import re
from email.errors import HeaderParseError
from email.header import decode_header

import webencodings
from bs4.dammit import UnicodeDammit

_ENCODED_WORDS = re.compile(r"=\?[^?\s]+\?[bq]\?[^?]*\?=(?:\s*=\?[^?\s]+\?[bq]\?[^?]*\?=)*", re.I)
_COMMENT = re.compile(r'("[^"]{0,1000}+"|<[^<>]{0,1000}+>)|(?:^|\s)\([^()]{0,1000}+\)(?![^\s;<])')

# A replaced character shows in the text itself, and the original is kept.
logging.getLogger("bs4.dammit").setLevel(logging.ERROR)


def decode(data: bytes, charset: str | None = None) -> str:
    # Eight-bit bytes that are valid UTF-8 are UTF-8, whatever the label says.
    likeliest = [charset or "utf-8"] if data.isascii() else ["utf-8", *_meanings(charset or "windows-1252")]
    text = UnicodeDammit(data, likeliest, user_encodings=["windows-1252"]).unicode_markup or ""
    # UTF-7 can spell half of a surrogate pair, which cannot be stored.
    return text if text.isascii() else text.encode(errors="replace").decode()


def _meanings(label: str) -> list[str]:
    """Mail programs use labels as browsers do: gb2312 for GBK, and iso-8859-1 for windows-1252."""
    label = label.partition("*")[0]
    return [usual.codec_info.name, label] if (usual := webencodings.lookup(label)) else [label]


def without_comments(header: str) -> str:
    return _COMMENT.sub(r"\1", header).strip() if "(" in header else header


def header_text(raw: str) -> str:
    """A header's value on one line. The parser hands over bytes beyond ASCII as surrogates."""
    return " ".join((raw if raw.isascii() else decode(raw.encode(errors="surrogateescape"))).split())


def decode_words(text: str) -> str:
    return _ENCODED_WORDS.sub(_decoded, text) if "=?" in text else text


def _decoded(words: re.Match[str]) -> str:
    try:
        parts = decode_header(words[0])
    except HeaderParseError:
        return words[0]
    text = "".join(part if isinstance(part, str) else decode(part, charset) for part, charset in parts)
    return re.sub(r"[\r\n\0]+", " ", text)
