"""Mends what would hide the structure of a body: encoding leftovers, and attributions that look like quotes."""

import re

from .notes import unfold

_ENCODING_LEFTOVER = re.compile(r"=(?:20\n|09|01[,&8]|[CE][23]=[89AB]|(?<=[^=\n]{60}=)\n)")
_SURE_LEFTOVER = re.compile(r"=(?:20\n|09|3D|01[,&8])")
_ESCAPES = re.compile(r"(?:=[0-9A-F]{2})++")
_SOFT_BREAK = re.compile(r"=(?<!==)\n")
_DIRECTION_MARKS = re.compile("[\u200e\u200f\ufeff]")
_GROUPWISE = re.compile(r">>> ?([^\n>][^\n]{0,120}?) (\d\d?/\d\d?/\d{2,4} \d\d?:\d\d(?::\d\d)? ?(?:[AP]M)?) ?>>>")
_SUPERCITE = re.compile(
    r">>>>> (?:\"[^\"\n]{1,30}\" == )?([^\n>][^\n]{0,120}?)(?:\n[> ]{5,40}on ([^\n]{10,60}))? writes:"
)
_STRAYED_ADDRESS = re.compile(r"(From:[^\n]{1,150}+)\n[\s>]{0,80}+(?=\[(?:mailto|SMTP):)")
_RULED_ATTRIBUTION = re.compile(r"----(?<!-----)-*+ ?([^\n]{1,200}? wrote):? ?--++(?=[ \t]*\n)")
_WRAPPED_BRACKET = re.compile(r"(<[^<>\n]{3,80}+)\n[> ]{0,20}> (wrote:)")


def repair(body: str) -> str:
    """The mended body, with a newline at each end so that every line lies between two."""
    body = f"\n{body}\n".replace("\r\n", "\n")
    if not body.isascii():
        body = _DIRECTION_MARKS.sub("", body.replace("\xa0", " ").replace("\u202f", " ")).replace("：\n", ":\n")
    if _is_quoted_printable(body):
        body = _ESCAPES.sub(_decode, _SOFT_BREAK.sub("", body)) + "\n"
    if ">>>" in body:
        body = _GROUPWISE.sub(r"On \2, \1 wrote:", body)
        body = _SUPERCITE.sub(lambda cite: f"On {cite[2]}, {cite[1]} wrote:" if cite[2] else f"{cite[1]} wrote:", body)
    if "> wrote:" in body:
        # Gmail wraps before an address's closing bracket, which then reads as a quote mark.
        body = _WRAPPED_BRACKET.sub(r"\1> \2", body)
    if "wrote" in body:
        body = _RULED_ATTRIBUTION.sub(r"\1:", body)
    if "[mailto:" in body or "[SMTP:" in body:
        body = _STRAYED_ADDRESS.sub(r"\1 ", body)
    return unfold(body)


def _is_quoted_printable(body: str) -> bool:
    """Some gateways declare 7bit on quoted-printable text. One "=20" may be a URL or code, so it takes two signs."""
    first = _ENCODING_LEFTOVER.search(body)
    if not first:
        return False
    second = _ENCODING_LEFTOVER.search(body, first.end())
    return bool(second and (_SURE_LEFTOVER.search(body) or body[first.start() - 1] != " "))


def _decode(escapes: re.Match[str]) -> str:
    encoded = bytes.fromhex(escapes[0].replace("=", "")).replace(b"\r", b"")
    try:
        return encoded.decode()
    except UnicodeDecodeError:
        return encoded.decode("cp1252", "replace")
