"""Takes the signature block off the end of a message, and leaves the sign-off."""

import re
from itertools import takewhile

from .footers import RULE

_DELIMITER = re.compile(r"\n--( {0,2})\n")
_RUNNING_TEXT = re.compile(r"[A-Z][a-z]*(?:,? [A-Za-z_']++){6}")
_GIT_VERSION = re.compile(r"\d+\.\d+\.\d.*")
_LONGEST_BARE_SIGNATURE = 10
_CONTACT = re.compile(
    r"\d{3}\)?[-. /]{1,2}\d{3,4}[-. ]\d{4}|\+ ?\d[\d ()./-]{7}|\b(?:x|ext\.? ?)\d-?\d{3}|\w(?:@| at )[\w-]+\.\w"
    r"|\b(?:PGP|GPG|GnuPG)\b.*[0-9a-f]{4}|https?://|www\."
    r"|^\W*(?:tel|tele?phone|phone|ph|fax|mobile|cell|office|direct|e-?mail|[tfmpe])\b\W.*\d\d"
    r"|, [a-z]+\.? +\d{5}\b",
    re.I,
)
_POSITION = re.compile(
    r"\b(?:President|VP|Director|Manager|Engineer|Counsel|Attorney|Analyst|Assistant|Associate|Specialist|Coordinator"
    r"|Consultant|Professor|Officer|C[EFTO]O|Developer|Architect|Scientist|Researcher|Partner|Secretary|Administrator"
    r"|Founder|Chair\w*|Head|Lead|Trader|Student|Fellow|Ph\.?D|Inc|Corp|Corporation|Company|Ltd|LLC|L\.?L\.?P|GmbH"
    r"|Universit\w+|Institute?|Department|Dept|Services|Group|Cent(?:er|re)"
    r"|Software|Technolog\w+|Laborator\w+|Affairs|Division|School|College|Street|Suite|Avenue|Box)\b"
)
_NAME_WORD = r"(?:[A-ZÀ-Þ][^\W\d_]*+[.'’-]?)++"
_FULL_NAME = re.compile(
    rf"[-*~ ]*+{_NAME_WORD}(?: +(?:v[ao]n |de[rn]? |d[aiu] |[\"(]\w++[\")] )*{_NAME_WORD}){{1,3}}"
    r"\*?(?: ?[,|(<].*| - .*|\s{3,}+[^:].*)?"
)
_SIGN_OFF = re.compile(
    r"\W*+(?:(?:many |best |kind |warm(?:est)? |with |very |all the |and |& )*"
    r"(?:thanks?(?: you)?(?: again| in advance)?|regards|wishes|best|cheers|sincerely|yours|truly|love|rgds|thx|br"
    r"|cordialement|saludos|(?:mit )?(?:freundlichen|viele|beste) grü(?:ß|ss)en?)\W*+)+",
    re.I,
)
_FIRST_NAME = re.compile(r"(?:(?:Thanks|Regards|Best|Cheers)[,.!]? +|-+ ?)?[A-ZÀ-Þ][^\W\d_]+\.?")
_LOWER_CASE_WORD = re.compile(r"(?<!\S)(?!(?:of|and|for|at|the|de|der|fax|phone|office|cell)\b)[a-z']+[,.?!]?(?!\S)")
_CODE = re.compile(r"[=;{}]|\w\(|^\s*(?:[\w-]+-by:|\[\d+\]|\d\d?[.)] |[>$#] |Fixes:|Link:|Change-Id:)|:$")
_TABLE_ROW = re.compile(r"\d\.\d++ {2,}+[-+]?\d++\.\d")
_CLOSING_RULE = re.compile(r"^[-_*=~ \t]++\Z", re.M)
_POSTSCRIPT = re.compile(r"p\.? ?s\b", re.I)
_RULE = re.compile(RULE)
_SENDERS_WORDS = re.compile(r"\b(?:I|[Ww]e|P\.?S)\b|[;{}?]$|\[\d+\]|\w\(| = ", re.M)
_WRAPPED_LINE = 50
_LONGEST_BLOCK = 14
_LONGEST_RULED_BLOCK = 9


def split_at_delimiter(text: str) -> tuple[str, str]:
    """The text above and below a "-- " line. Without its space it may be a divider, so little may follow."""
    for delimiter in _DELIMITER.finditer(text):
        below = text[delimiter.end() : delimiter.end() + 3000].strip()
        if not delimiter[1] and _RUNNING_TEXT.match(below):
            continue
        if below.count("\n") < _LONGEST_BARE_SIGNATURE * (3 if delimiter[1] else 1) and len(below) < 2000:
            return text[: delimiter.start()], "" if _GIT_VERSION.fullmatch(below) else below
    return text, ""


def split_at_contact_block(text: str, may_be_all: bool) -> tuple[str, str]:
    """The text above and from a closing block of name, position and contact details."""
    lines = text.rsplit("\n", 2 * _LONGEST_BLOCK)
    filled = [number for number, line in enumerate(lines) if line.strip()]
    if len(filled) < 2:
        return text, ""
    block = _closing_block(lines, filled)
    start = _block_start(lines, block)
    if start is None:
        start = _start_above_motto(lines, filled)
    if start is None:
        start = _start_at_rule(lines, filled)
    if start is None or (start == 0 and not may_be_all and not (len(block) > 2 and _POSITION.search(text))):
        return text, ""
    above = "\n".join(lines[:start]).rstrip()
    # After a colon, a name and an address are what the sender is passing on.
    if above.endswith(":"):
        return text, ""
    return above[:-200] + _CLOSING_RULE.sub("", above[-200:]), "\n".join(lines[start:])


def _closing_block(lines: list[str], filled: list[int]) -> list[int]:
    """The numbers of the last lines that could all be part of a signature."""
    return list(takewhile(lambda number: _fits_block(lines[number].strip()), filled[::-1][:_LONGEST_BLOCK]))[::-1]


def _start_above_motto(lines: list[str], filled: list[int]) -> int | None:
    """A full signature after a sign-off, a rule or a blank line may have a slogan or a notice below it."""
    for index in range(max(len(filled) - _LONGEST_BLOCK, 1), len(filled) - 3):
        above = lines[filled[index - 1]].strip()
        closed = len(above) < 80 and (_SIGN_OFF.fullmatch(above) or _CLOSING_RULE.fullmatch(above) or above.isalpha())
        set_apart = filled[index] > filled[index - 1] + 1 and above[-1] in ".?!"
        if (closed or set_apart) and _FULL_NAME.fullmatch(lines[filled[index]].strip()[:200]):
            below = [lines[number].strip() for number in filled[index + 1 :]]
            details = sum(_is_detail(line) for line in takewhile(_fits_block, below))
            if details >= (2 if closed else 4) and not any(map(_POSTSCRIPT.match, below)):
                return filled[index]
    return None


def _start_at_rule(lines: list[str], filled: list[int]) -> int | None:
    """A few lines with a link or an address, ruled off from the text, are a signature even without a name."""
    last = filled[1:][-_LONGEST_RULED_BLOCK:]
    for number in last:
        if _RULE.fullmatch(lines[number]) and not lines[number - 1].strip():
            below = "\n".join(lines[number + 1 :])
            if len(below) < 600 and _CONTACT.search(below) and not _SENDERS_WORDS.search(below):
                return number
    return None


def _ends_mid_sentence(line: str) -> bool:
    """A wrapped sentence can leave a proper name alone on its last line."""
    return len(line) > _WRAPPED_LINE and line.rstrip()[-1:].isalpha()


def _is_detail(line: str) -> bool:
    return bool(_CONTACT.search(line) or _POSITION.search(line))


def _fits_block(line: str) -> bool:
    if len(line) > 110 or _SIGN_OFF.fullmatch(line[:40]) or _TABLE_ROW.search(line):
        return False
    lower_case_words = len(_LOWER_CASE_WORD.findall(line))
    if lower_case_words > 2 or (lower_case_words and line[-1] in ".?!"):
        return False
    return not _CODE.search(line) or ("://" in line and line[0] != "[" and "Link:" not in line)


def _block_start(lines: list[str], block: list[int]) -> int | None:
    details = [number for number in block if _is_detail(lines[number])]
    if not details:
        return None
    for number in block:
        line = lines[number].strip()
        opens_block = number <= details[0] or not (lines[number - 1].strip() or _CONTACT.search(line))
        if line.endswith(".") and number == block[0] and _ends_mid_sentence(lines[number - 1] if number else ""):
            continue
        if opens_block and _FULL_NAME.fullmatch(line) and any(0 < detail - number <= 6 for detail in details):
            return number
    # With no full name, the details must follow a sign-off: a bare link or number is part of what was said.
    for number in range(details[0] - 1, max(details[0] - 7, block[0] - 3, -1), -1):
        if _FIRST_NAME.fullmatch(lines[number].strip()[:60]):
            return next(below for below in block if below > number)
    return None
