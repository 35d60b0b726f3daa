"""Reads the author and date of a Lotus Notes header, which stand above or beside its fields with no label."""

import re

_STAMP = re.compile(
    r"\d(?<![\d/.-]\d)\d{0,3}[/.-]\d\d?[/.-]\d{2,4}\s{1,40}\d\d?:\d\d(?::\d\d)?(?:\s{0,40}[AP]M)?"
    r"(?: +[A-Z]{2,3}[T\d]\b)?"
)
_ASIDE = re.compile(r"Sent by:|Please respond|Gesendet von:|Bitte antworten|Envoyé par ?:|Veuillez répondre")
_LOOK_BACK = 500
_COLUMN_LINES = 400


def split_author_and_date(written: str) -> tuple[str, str]:
    """Takes apart "Ann Lee on 03/01/2001 10:00 AM", and drops any "Sent by:" or "Please respond to"."""
    stamp = _STAMP.search(written)
    author = _ASIDE.split(written[: stamp.start()] if stamp else written, maxsplit=1)[0]
    return " ".join(author.split()).removesuffix(" on"), stamp[0] if stamp else ""


def author_above(text: str, floor: int, fields_start: int) -> tuple[int, str, str]:
    """Where the header truly starts, its author and its date, looking no further back than `floor`."""
    floor = max(floor, fields_start - _LOOK_BACK)
    stamps = list(_STAMP.finditer(text, floor, fields_start))
    if not stamps:
        return fields_start, "", ""
    stamp = stamps[-1]
    below = text[stamp.end() : fields_start].strip()
    if below and not (_ASIDE.match(below) and below.count("\n") < 4):
        return fields_start, "", ""
    lines = text[floor : stamp.start()].split("\n")
    author, taken = "", 0
    while lines and taken < 5 and _is_incomplete(author, lines[-1]):
        author, taken = f"{lines.pop()}\n{author}", taken + 1
    start = stamp.start() - len(author) + 1
    author = split_author_and_date(author.rpartition("From:")[2])[0]
    if len(author) > 200 or author.endswith("--"):
        return text.rfind("\n", 0, stamp.start()) + 1, "", stamp[0]
    return start, author, stamp[0]


def _is_incomplete(author: str, line_above: str) -> bool:
    """Whether the author's line has yet to be reached, or was wrapped."""
    author = author.strip()
    if author in ("", "on") or _ASIDE.match(author):
        return True
    wrapped = line_above.endswith(" ") and len(line_above) + len(author.split()[0]) > 72
    return (
        (wrapped and ("@" in author or "/" in author) and line_above.rstrip()[-1:] not in ("-", ".", "?", "!", ""))
        or author.count(">") > author.count("<")
        or line_above.lstrip().startswith("Sent by:")
    )


def columns(text: str, floor: int, to_position: int) -> tuple[int, int, str, str, str] | None:
    """The start, end, author, date and right column of a two-column header with "To:" at this position."""
    start = text.rfind("\n", max(to_position - 100, 0), to_position) + 1
    column = to_position - start
    if not start or column < 20:
        return None
    end = start - 1
    for _ in range(3):
        above = text.rfind("\n", max(floor, start - 200), start - 1) + 1
        if not above or not text.startswith("  ", above) or not text[above:start].strip():
            break
        start = above
    left, right = [text[start:end]], []
    while len(right) < _COLUMN_LINES and (line_end := text.find("\n", end + 1, end + 300)) > 0:
        line = text[end + 1 : line_end]
        if not line.strip() or (right and not line.startswith("  ")):
            break
        left.append(line[:column])
        right.append(line[column:])
        end = line_end
    author, date = split_author_and_date(_join_cells("\n".join(left).split("\n")))
    return (start, end, author, date, "\n".join(right) + "\n") if author and date else None


def _join_cells(cells: list[str]) -> str:
    """The narrow column breaks an address anywhere, and a name only at a space."""
    joined = ""
    for cell in map(str.strip, cells):
        last_word = joined.rpartition(" ")[2]
        broken = last_word.count("<") > last_word.count(">") or ("@" in last_word + cell and cell[:1].islower())
        joined += cell if broken or not cell else f" {cell}"
    return joined
