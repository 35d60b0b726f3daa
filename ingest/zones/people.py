"""Tidies the names and addresses of a header block or an attribution line."""

import re

_STUB = re.compile(r"<< ?(?:File|OLE Object): [^<>]*+>> ?")
# HTML mail repeats an address as a link, inside or after its brackets.
_LINK_IN_ADDRESS = re.compile(r"(?<=[^\s>\[]) ?<(?:mailto|javascript|https?):[^<>]*+> ?(?=[>\]])")
_MAILTO_AFTER_ADDRESS = re.compile(r"(>(?:@[\w .]{1,40})?) ?\[mailto:[^\]\[]*+\]")
_MAILTO = re.compile(r"[\[<] ?(?:mailto|smtp): ?([^\]>\[<]*+)[\]>]", re.I)
# Exchange wraps a foreign address in one of its own, which names nobody.
_ENCAPSULATED = re.compile(r"(?<=\S) ?[\[<]IMCEA[A-Z]+-[^<>]*+>?")
_REPEATED_ADDRESS = re.compile(r"<([^<>]{3,100}?)(?:> ?<\1>| ?<\1>>)")
_ON_BEHALF_OF = re.compile(r"\*?(?:on behalf of|im auftrag von|de la part de|en nombre de|namens) \*?", re.I)


def tidy_people(written: str) -> str:
    """Names and addresses on one line, with "[mailto:x]" as "<x>"."""
    written = " ".join(written.split()).replace("<at>", "at")
    if ":" in written:
        written = _MAILTO_AFTER_ADDRESS.sub(r"\1", _LINK_IN_ADDRESS.sub("", _STUB.sub("", written)))
        written = _ENCAPSULATED.sub("", _MAILTO.sub(r"<\1>", written))
    if "<" in written:
        written = _REPEATED_ADDRESS.sub(r"<\1>", written.replace("< ", "<").replace(" >", ">"))
    return written.strip()


def tidy_author(written: str) -> str:
    """In "List On Behalf Of Ann Lee" the author is Ann Lee, as in the From header of the message itself."""
    author = tidy_people(written[:1000])
    author = _ON_BEHALF_OF.split(author)[-1] or author
    # Gmail's app leaves off the closing bracket, and "<list on behalf of ann>" has lost the opening one.
    if author.count("<") > author.count(">"):
        return author + ">"
    return author if "<" in author else author.rstrip("> ")
