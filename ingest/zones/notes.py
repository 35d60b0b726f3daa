"""Reads the author and date of a Lotus Notes header, which stand above or beside its fields with no label."""

import re

_STAMP = re.compile(
    r"\d(?<![\d/.-]\d)\d{0,3}[/.-]\d\d?[/.-]\d{2,4}\s{1,40}\d\d?:\d\d(?::\d\d)?(?:\s{0,40}[AP]M)?"
    r"(?: +[A-Z]{2,3}[T\d]\b)?"
)
_ASIDE = re.compile(r"Sent by:|Office:|Please respond|Gesendet von:|Bitte antworten|Envoyé par ?:|Veuillez répondre")
_BOX_EDGE = r"\s*+>\s*+-{20,}+[-\s]*+\|"
_BOXES = re.compile(
    rf"\|-{{8,9}}\+-++>([^+]{{1,1500}}?)\|-{{8,9}}\+-++>{_BOX_EDGE}([\s\S]{{1,5000}}?)(?<=\s)>-{{20,}}+[-\s]*+\|"
)
_ONE_LINE = re.compile(
    r"(:\d\d [AP]M(?: Please respond[^\n\t]{1,80}?)?)[ \t]{3,12}To:([^\n:]*?) cc:([^\n:]*?) Subject:"
)
_LETTERHEAD = re.compile(r"\n {3}\n\t[^\n]{1,60}+(?=\n\t\n\tFrom:)")
_LOOK_BACK = 500
_COLUMN_LINES = 400


def split_author_and_date(written: str) -> tuple[str, str]:
    """Takes apart "Ann Lee on 03/01/2001 10:00 AM", and drops any "Sent by:" or "Please respond to"."""
    stamp = _STAMP.search(written)
    author = _ASIDE.split(written[: stamp.start()] if stamp else written, maxsplit=1)[0]
    return " ".join(author.split()).lstrip("; ").removesuffix(" on"), stamp[0] if stamp else ""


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
    # Some stationery repeats the name and the date several times.
    while lines and lines[-1].strip() and lines[-1].strip() in author + stamp[0]:
        start -= len(lines.pop()) + 1
    author = split_author_and_date(author.rpartition("From:")[2])[0]
    if len(author) > 300 or author.endswith("--"):
        return text.rfind("\n", 0, stamp.start()) + 1, "", stamp[0]
    return start, author, stamp[0]


def _is_incomplete(author: str, line_above: str) -> bool:
    """Whether the author's line has yet to be reached, or was wrapped."""
    author = author.strip()
    if author in ("", "on") or _ASIDE.match(author) or _STAMP.fullmatch(author):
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
    column, indent = to_position - start, _indent(text[start:to_position])
    if indent == column:
        indent = _indent(text[max(start - 200, 0) : start].rstrip().rpartition("\n")[2])
    if not start or column < 20 or indent >= column:
        return None
    end = start - 1
    left, right = [], []
    for line in reversed(text[max(floor, start - _LOOK_BACK) : end].split("\n")[1:][-4:]):
        if line.strip() and (_indent(line) != indent or not indent or len(line.rstrip()) > column):
            break
        left.insert(0, line)
        start -= len(line) + 1
    position, blanks, has_subject = end, 0, False
    while blanks < 3 and len(right) < _COLUMN_LINES and (line_end := text.find("\n", position + 1, position + 300)) > 0:
        line, position = text[position + 1 : line_end], line_end
        if not line.strip():
            blanks += 1
            continue
        # Where the table was wrapped again, the right column spills over to the margin.
        in_left = abs(_indent(line) - indent) <= 1 and not line[column - 2 : column].strip()
        if (has_subject and blanks and not (in_left and indent)) or (right and "  To:" in line):
            break
        left.append(line[:column] if in_left else "")
        right.append(line[column:] if in_left else line)
        end, blanks, has_subject = line_end, 0, has_subject or "Subject:" in line
    author, date = split_author_and_date(_join_cells(left))
    return (start, end, author, date, "\n".join(filter(str.strip, right)) + "\n") if author and date else None


def unfold(body: str) -> str:
    """Rewrites headers drawn in boxes, or run together on one line, in the usual layout, and drops letterheads."""
    if "|--------" in body:
        body = _BOXES.sub(_unbox, body)
    if "   To: " in body:
        body = _ONE_LINE.sub(r"\1\nTo:\2\ncc:\3\nSubject:", body)
    return _LETTERHEAD.sub("", body) if "\n\t\n\tFrom:" in body else body


def _unbox(boxes: re.Match[str]) -> str:
    author, date = split_author_and_date(_join_cells(boxes[1].replace("|", "").split("\n")))
    fields = filter(None, (line.strip("| \t") for line in boxes[2].split("\n")))
    return f"\n{author} on {date}\n" + "\n".join(fields) + "\n\n"


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())


def _join_cells(cells: list[str]) -> str:
    """The narrow column breaks an address anywhere, and a name only at a space."""
    joined = ""
    for cell in map(str.strip, cells):
        last_word = joined.rpartition(" ")[2]
        broken = last_word.count("<") > last_word.count(">") or (
            cell.startswith("@") or ("@" in last_word + cell and cell[:1].islower())
        )
        joined += cell if broken or not cell else f" {cell}"
    return joined
