"""Tidies the names and addresses of a header block or an attribution line."""

import re

_LINK_IN_ADDRESS = re.compile(
    r"<<File: [^<>]*+>>|(?<=[^\s>])(?<!\[) ?<(?:mailto|javascript|https?):[^<>]*+> ?(?=[>\]])"
)
_MAILTO = re.compile(r"[\[<] ?(?:mailto|smtp): ?([^\]>\[<]*+)[\]>]", re.I)
# Exchange wraps a foreign address in one of its own, which names nobody.
_ENCAPSULATED = re.compile(r"(?<=\S) ?[\[<]IMCEA[A-Z]+-[^<>]*+>?")
_REPEATED_ADDRESS = re.compile(r"(<[^<>]++>) ?\1")
_ON_BEHALF_OF = re.compile(r"\*?(?:on behalf of|im auftrag von|de la part de|en nombre de|namens) \*?", re.I)


def tidy_people(written: str) -> str:
    """Names and addresses on one line, with "[mailto:x]" as "<x>"."""
    written = " ".join(written.split()).replace("<at>", "at")
    if ":" in written:
        written = _ENCAPSULATED.sub("", _MAILTO.sub(r"<\1>", _LINK_IN_ADDRESS.sub("", written)))
    if "<" in written:
        written = _REPEATED_ADDRESS.sub(r"\1", written.replace("< ", "<").replace(" >", ">"))
    return written


def tidy_author(written: str) -> str:
    """In "List On Behalf Of Ann Lee" the author is Ann Lee, as in the From header of the message itself."""
    author = tidy_people(written[:1000])
    *senders, principal = _ON_BEHALF_OF.split(author)
    if senders and principal.endswith(">") and "<" not in principal:
        return f"<{principal}"
    return principal or author
