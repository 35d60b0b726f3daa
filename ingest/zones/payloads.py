"""Removes files that travel inside the text: patches, signatures in armour, and encoded attachments."""

import re

_PATCH_CLUES = ("@@ ", " changed, ", "diff -", "\n*** ", "Index: ")
_PATCH_START = re.compile(
    r"\n {0,2}+(?:diff -[-\w]|(?:Index|Modified|Added|Deleted): \S[^\n]*+\n *={20}|--- \S[^\n]*+\n *\+\+\+ \S"
    r"|\*\*\* \S[^\n]*+\n--- \S|@@ -\d+(?:,\d+)? \+\d|(?<= )\S++ ++\| ++(?:\d+ [-+]|Bin ))"
)
# A signature's delimiter, or the rule above a list's footer, ends a patch.
_PATCH_LINES = re.compile(
    r"(?:\n(?!-- ?\n|(?<=\n\n)-{60,}+\n)(?:[-+ \t\\!<][^\n]*+|\*\*\*[^\n]*+|\d+(?:,\d+)?[acd]\d[^\n]*+|={20,}|(?=\n)"
    r"|(?:@@|diff|index|Index:|Modified:|Added:|Deleted:|(?:new|deleted|old) (?:file|mode)|rename|similarity"
    r"|copy|Binary files|RCS file:|retrieving) [^\n]*+"
    # A mailer wraps the long lines of a patch, and the overflow has no mark.
    r"|(?<=[^\n]\n)[^\n]++(?=\n(?:[-+\t]|@@|  ))))++"
)
_ARMOUR = re.compile(
    r"-----BEGIN PGP (?:SIGNED MESSAGE-----\n(?:Hash: [^\n]*+\n)?"
    r"|[A-Z ]{5,20}-----[^-]*+(?:-(?!----)[^-]*+)*+(?:-----END [^\n]*+)?)"
)
_ENCODED_FILE = re.compile(
    r"\n(?:(?:[A-Za-z0-9+/]{60,76}+\n){3,}+(?:[A-Za-z0-9+/]*+=++\n)?"
    r"|begin [0-7]{3} [^\n]++\n(?:[ -`]*+\n)++(?:end\n)?"
    r"|--[^\s]{10,80}+\n(?:(?:Content-[\w-]++:|[ \t]++\w++=)[^\n]*+\n)++)"
)


def strip_payloads(text: str) -> str:
    """Text that starts and ends with a newline, without the files in it."""
    if "-----BEGIN PGP " in text:
        text = _ARMOUR.sub("", text).replace("\n- --", "\n--")
    if any(clue in text for clue in _PATCH_CLUES):
        text = _strip_patches(text)
    return _ENCODED_FILE.sub("\n", text)


def _strip_patches(text: str) -> str:
    kept, position = [], 0
    while (start := _PATCH_START.search(text, position)) and (patch := _PATCH_LINES.match(text, start.start())):
        kept.append(text[position : start.start()].removesuffix("\n---"))
        position = patch.end()
    return "\n".join([*kept, text[position:]])
