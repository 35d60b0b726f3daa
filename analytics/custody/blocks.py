"""Base64 or uuencoded lines in a text, as when a message's source is pasted."""

import binascii
import contextlib
import re

ENCODED_BLOCK = re.compile(
    r"^(?:[> ]*(?:[A-Za-z0-9+/]{4}){5,}+(?:[A-Za-z0-9+/=]{4})?[ \r]*(?:\n|\Z))+(?:[> ]*[A-Za-z0-9+/]{2,19}={0,2}\r?$)?"
    r"|^[> ]*begin [0-7]{3} .*\n(?:[> ]*[!-`][ -`]*\r?\n)+",
    re.M,
)


def block_bytes(block: str) -> bytes:
    lines = [line.lstrip("> ").rstrip("\r") for line in block.split("\n")]
    with contextlib.suppress(binascii.Error):
        if lines[0].startswith("begin "):
            return b"".join(map(binascii.a2b_uu, filter(None, lines[1:])))
        digits = "".join("".join(lines).split()).rstrip("=")
        return binascii.a2b_base64(digits[: len(digits) - (len(digits) % 4 == 1)] + "==")
    return b""
