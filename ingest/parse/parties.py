"""Address headers as mail programs really write them, to names and addresses.

The standard library's parser turns an unquoted "Surname, Given <a@b>" into two people, and knows neither
Exchange and Notes names nor list archives' disguises.
"""

import re
from functools import lru_cache
from typing import NamedTuple

from .decoding import decode_words


class Party(NamedTuple):
    name: str
    address: str
    account: str = ""
    """The login that ends an Exchange path."""


NOBODY = Party("", "")

_LONGEST_PARTY = 1000
_PIECE = re.compile(
    r'(?:[^,;"<(=]++|"(?:[^"\\]|\\.){0,200}"|"[^"]{0,200}"|<[^<>]{0,400}>|\([^()]{0,200}\)|=\?[^?\s]+\?\w\?[^?]*\?=|[^,;])+'
)
_GROUP_NAME = re.compile(r'^[^"<>@(\[]*:')
_ADDRESS = re.compile(r"(?<![\w.'&+=%!#$*~^|-])[\w.'&+=%!#$*~^|-]{1,200}@(?:[\w-]+\.)+[^\W\d_][\w-]+")
_LOCAL_ADDRESS = re.compile(
    r"<([\w.+-]+@[\w.-]+)>|^([a-z0-9._+-]+@(?:[a-z0-9.-]+|\[[\d.]+\])|\"[^\"@]+\"@[\w-]+\.[\w.-]+)(?= \(|$)"
)
_SPELLED_AT = re.compile(r"(?<=\w) at (?=[\w-]+(?:\.[\w-]+)+(?:[\s>)]|$))")
# Some list archives replace a, s and . by @, and f, i and l by |, which cannot be undone.
_SCRAMBLED = re.compile(r"([^\s<]+) @end\|ng \|rom ([^\s>]+)")
_GATEWAY_ADDRESS = re.compile(r"<?IMCEA\w+-[^>\s]*>?", re.I)
_ACCOUNT = re.compile(r"/CN=RECIPIENTS/CN=([a-z][a-z0-9]{2,19})(?:>|$)", re.I)
_VIA = re.compile(r"\s+\(?via\s.*", re.I)
_NOT_NAME = re.compile(r"<[^>]*>?|\[[^\]]*\]|\((?:e-?mail|home|work)[^)]*\)|[\"\\>]|mailto:", re.I)
_NOTES_PATH = re.compile(r"/[^/]+(?:/.*|@.*)|\s*@.*")
# Gateways make names such as Ada.Quill.millXgate.
_DOTTED_NAME = re.compile(r"([A-Z][a-z]+)\.([A-Z][A-Za-z]+)(?:\.\w+)?")
_SUFFIX = re.compile(r"(?:jr|sr|ii|iii|iv|inc|ltd|llc|phd|ph\.d|esq|md)\b\.?", re.I)
_GIVEN_NAME = re.compile(r"[^\W\d_][\w'-]*\.?(?: \w\.?)*(?: \(.*\))?")
_MAY_BE_SURNAME = re.compile(
    r"'?(?:(?:van|von|de|der|den|du|da|di|la|le|st\.?|mc) )*[\w'-]+(?: jr\.?| sr\.?| i+)?", re.I
)


@lru_cache(maxsize=1 << 14)
def parse_parties(header: str) -> tuple[Party, ...]:
    pieces: list[str] = []
    for match in _PIECE.finditer(header):
        piece = match[0].strip()
        if ":" in piece:
            piece = _GROUP_NAME.sub("", piece).strip()
        after_comma = header[match.start() - 1 : match.start()] == ","
        if pieces and after_comma and _continues(pieces[-1], piece):
            pieces[-1] += f", {piece}"
        elif piece:
            pieces.append(piece)
    return tuple(party for party in map(parse_party, pieces) if party != NOBODY)


@lru_cache(maxsize=1 << 16)
def parse_party(text: str) -> Party:
    text = _GATEWAY_ADDRESS.sub("", decode_words(text[:_LONGEST_PARTY])).split(" on behalf of ")[-1]
    if scrambled := _SCRAMBLED.search(text):
        return Party(_name(text.replace(scrambled[0], "")), f"{scrambled[1]}@{scrambled[2]}".lower())
    text = _SPELLED_AT.sub("@", text)
    bracketed = _ADDRESS.findall(text, max(text.rfind("<"), 0))
    local = _LOCAL_ADDRESS.search(text)
    addresses = bracketed or _ADDRESS.findall(text) or ([local[1] or local[2]] if local else [])
    for address in addresses:
        text = text.replace(address, "")
    account = _ACCOUNT.search(text)
    address = addresses[0].strip("'").lower() if addresses else ""
    return Party(_name(_ADDRESS.sub("", text)), address, account[1].lower() if account else "")


def described_by(parties: tuple[Party, ...], descriptions: tuple[Party, ...]) -> tuple[Party, ...]:
    """Add the names that a converted export keeps in X-From, X-To and X-cc, in the order of the addresses."""
    if len(parties) != len(descriptions):
        return parties or descriptions
    return tuple(
        Party(other.name or party.name, other.address or party.address, other.account)
        if len(parties) == 1 or _resemble(other.name, party.address)
        else party
        for party, other in zip(parties, descriptions, strict=True)
    )


def real_author(sender: Party, others: tuple[Party, ...]) -> Party:
    """Undo a list's rewriting of From to "Name via List", with the address that it moved to another header."""
    name = _VIA.sub("", sender.name).strip("'")
    if name == sender.name.strip("'"):
        return sender
    candidates = [other for other in others if other.address != sender.address]
    named = [other for other in candidates if other.name == name]
    unnamed = [other for other in candidates if not other.name]
    return Party(name, next((other.address for other in named + unnamed), ""))


def _continues(before: str, piece: str) -> bool:
    """Whether the comma between two pieces lies inside one name."""
    if len(before) > _LONGEST_PARTY:
        return False
    if "@" in before or "<" in before or " at " in before or not piece:
        return False
    if _SUFFIX.match(piece) and "@" not in piece.partition("<")[0]:
        return True
    if "," in before or piece.startswith(('"', "<")):
        return False
    if "</" in piece:  # Exchange writes every name with its path, so a piece without one is half a name.
        return True
    given = piece.partition("<")[0].strip(" '")
    one_word_before = bool(_MAY_BE_SURNAME.fullmatch(before))
    return one_word_before and ("<" in piece and "@" not in given or bool(_GIVEN_NAME.fullmatch(given)))


@lru_cache(maxsize=1 << 16)
def _resemble(name: str, address: str) -> bool:
    return any(word in address for word in re.findall(r"\w{3,}", name.lower()))


def _name(text: str) -> str:
    if dotted := _DOTTED_NAME.fullmatch(text.strip()):
        return f"{dotted[1]} {dotted[2]}"
    name = _NOTES_PATH.sub("", _NOT_NAME.sub("", text).replace("()", "")).strip(" '")
    if name.startswith("(") and name.endswith(")"):
        name = name[1:-1].strip(" '")
    surname, comma, given = name.partition(",")
    if comma and "," not in given and not _SUFFIX.fullmatch(given.strip()):
        given, bracket, note = given.partition("(")
        name = f"{given} {surname} {bracket}{note}"
    name = " ".join(name.split())[:200]
    return name if re.search(r"[^\W\d_]", name) and "undisclosed" not in name.lower() else ""
