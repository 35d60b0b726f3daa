"""Takes the signature block off the end of a message, and leaves the sign-off."""

import re

_DELIMITER = re.compile(r"\n--( ?)\n")
_LONGEST_BARE_SIGNATURE = 10
_CONTACT = re.compile(
    r"\d{3}\)?[-. /]{1,2}\d{3,4}[-. ]\d{4}|\+ ?\d[\d ()./-]{7}|\b(?:x|ext\.? ?)\d-?\d{3}|\w(?:@| at )[\w-]+\.\w"
    r"|https?://|www\."
    r"|^\W*(?:tel|tele?phone|phone|ph|fax|mobile|cell|office|direct|e-?mail|[tfmpe])\b\W.*\d\d"
    r"|, [a-z]+\.? +\d{5}\b",
    re.I,
)
_POSITION = re.compile(
    r"\b(?:President|VP|Director|Manager|Engineer|Counsel|Attorney|Analyst|Assistant|Associate|Specialist|Coordinator"
    r"|Consultant|Professor|Officer|C[EFTO]O|Developer|Architect|Scientist|Researcher|Partner|Secretary|Administrator"
    r"|Founder|Chair\w*|Head|Lead|Trader|Student|Fellow|Ph\.?D|Inc|Corp|Corporation|Company|Ltd|LLC|L\.?L\.?P|GmbH"
    r"|Universit\w+|Institute?|Department|Dept|Services|Group|Cent(?:er|re)|Street|Suite|Avenue|Box)\b"
)
_NAME_WORD = r"(?:[A-ZÀ-Þ][^\W\d_]*[.'’-]?)+"
_FULL_NAME = re.compile(
    rf"[-*~ ]*{_NAME_WORD.replace(']*', ']*+')}(?: +(?:v[ao]n |de[rn]? |d[aiu] )*{_NAME_WORD.replace(']*', ']*+')}){{1,3}}"
    r"\*?(?: ?[,|(<].*| - .*|\s{3}.*)?"
)
_SIGN_OFF = re.compile(
    r"\W*(?:(?:many |best |kind |warm(?:est)? |with |very |all the |and |& )*"
    r"(?:thanks?(?: you)?(?: again| in advance)?|regards|wishes|best|cheers|sincerely|yours|truly|love|rgds|thx|br"
    r"|cordialement|saludos|(?:mit )?(?:freundlichen|viele|beste) grü(?:ß|ss)en?)\W*)+",
    re.I,
)
_LOWER_CASE_WORD = re.compile(r"(?<!\S)(?!(?:of|and|for|at|the|de|der|fax|phone|office|cell)\b)[a-z']+[,.?!]?(?!\S)")
_CODE = re.compile(r"[=;{}]|\w\(|^\s*(?:[\w-]+-by:|\[\d+\]|\d+[.)] |[>$#] |Fixes:|Link:|Change-Id:)|:$")
_LONGEST_BLOCK = 14


def split_at_delimiter(text: str) -> tuple[str, str]:
    """The text above and below a "-- " line. Without its space the line may be a dash, so little may follow."""
    for delimiter in _DELIMITER.finditer(text):
        below = text[delimiter.end() : delimiter.end() + 3000].strip()
        if below.count("\n") < _LONGEST_BARE_SIGNATURE * (3 if delimiter[1] else 1) and len(below) < 2000:
            return text[: delimiter.start()], below
    return text, ""


def split_at_contact_block(text: str, may_be_all: bool) -> tuple[str, str]:
    """The text above and from a closing block of name, position and contact details."""
    lines = text.rsplit("\n", 2 * _LONGEST_BLOCK)
    block: list[int] = []
    for number in range(len(lines) - 1, -1, -1):
        if line := lines[number].strip():
            if len(block) == _LONGEST_BLOCK or not _fits_block(line):
                break
            block.insert(0, number)
    start = _block_start(lines, block)
    if start is None or (start == 0 and not may_be_all and len(block) < 3):
        return text, ""
    return "\n".join(lines[:start]).rstrip("-_*=~ \t\n"), "\n".join(lines[start:])


def _fits_block(line: str) -> bool:
    if len(line) > 110 or _SIGN_OFF.fullmatch(line[:40]):
        return False
    lower_case_words = len(_LOWER_CASE_WORD.findall(line))
    if lower_case_words > 2 or (lower_case_words and line[-1] in ".?!"):
        return False
    return not _CODE.search(line) or ("://" in line and line[0] != "[" and "Link:" not in line)


def _block_start(lines: list[str], block: list[int]) -> int | None:
    details = [number for number in block if _CONTACT.search(lines[number]) or _POSITION.search(lines[number])]
    if not details:
        return None
    for number in block:
        if number > details[0]:
            break
        is_name = _FULL_NAME.fullmatch(lines[number].strip())
        if is_name and number < details[-1] and details[0] - number <= 4:
            return number
    # With no full name, the details must follow a first name: a bare link or number is part of what was said.
    above = [lines[number].strip("-, \t") for number in block if number < details[0]]
    signed = bool(above) and above[-1].isalpha() and above[-1][0].isupper()
    return details[0] if signed else None
