"""Cuts a body into runs of lines of one quoting depth, and takes the quote marks off."""

import re
from dataclasses import dataclass

# Some programs put the author's initials before the mark. Shells and databases write their prompts alike.
_INITIALS = r"(?!SQL|PS|DB)[A-Z]{2,3}>"
_ANY_MARK = re.compile(rf"\n[ \t]*+(?:>|(?<=    )\w{{1,12}}> |(?<=\n){_INITIALS} )")
_MARKS = re.compile(rf"(?:{_INITIALS}(?=[ >]|$)| {{4}}[A-Za-z]\w{{0,11}}>(?= |$)|[ \t]*+>)(?:[ \t]{{0,12}}+>)*+ ?")
_MARKS_WITH_BARS = re.compile(r"(?:[ \t]{0,8}+(?:[>|]|:(?= |$)))++ ?")
_COLON_QUOTE = re.compile(r"\n: \w[^\n]*+\n:[ \n]")
_BAR_QUOTE = re.compile(r":(?<=wrote:|rites:|crit :)\n[> ]*+\n?[> ]*+\|[^\n]*+(?<![^\n>]\|)\n")
_PYTHON_INPUT = re.compile(
    r"import \w|from \S+ import |(?:def|class|del|print|assert|raise|async) \S+(?:$|.*[:)\"']$)"
    r"|(?:for|with|if|while|try)\b.*:|[\w.]+(?:, \w+)* ?[-+*/%|&<>!=]?=|[\w.]+[(\[]|[\w.]*\w(?:$| [-+*/%<>@] | is )"
    r"|[-\[({#\d]|\w?[\"']"
)
_SENTENCE = re.compile(r"[-(\[\d. ]{0,5}(?:[A-Za-z',]{1,20} ){5}")
_R_INPUT = re.compile(r"[\w.$@\[\]\"]+ ?<- ?\S|(?:[\w.:$]+|`[^`]+`)[(\[].*[^;.]$|#")
_R_OUTPUT = re.compile(r" *(?:\[1\] |\[\[1\]\]|\[,1\]|Error in |Error: |NULL$|user +system)")
_PATCH_LINE = re.compile(r"[> ]*+(?:[-+](?:\t|  |\w)|\t)")
_WRAP_WIDTH = 66


@dataclass(slots=True)
class Run:
    depth: int
    text: str
    """Its lines without their marks, with a newline before the first and after the last."""


def quote_runs(body: str) -> list[Run]:
    """The runs of a body that starts and ends with a newline."""
    bars = ("|" in body and _BAR_QUOTE.search(body)) or _COLON_QUOTE.search(body)
    first_mark = ">" in body and _ANY_MARK.search(body)
    if not bars and not first_mark:
        return [Run(0, body)]
    raw = body[1:-1].split("\n")
    lines, depths = raw.copy(), [0] * len(raw)
    match_marks = (_MARKS_WITH_BARS if bars else _MARKS).match
    for number, line in enumerate(raw):
        if marks := match_marks(line):
            depths[number] = marks[0].count(">") + (marks[0].count("|") + marks[0].count(":") if bars else 0)
            lines[number] = line[marks.end() :]
    _restore_prompts(raw, lines, depths)
    _rejoin_overflow(raw, lines, depths)
    return [Run(depths[start], "\n" + "\n".join(lines[start:end]) + "\n") for start, end in _stretches(depths)]


def _stretches(depths: list[int]) -> list[tuple[int, int]]:
    starts = [0, *(number for number in range(1, len(depths)) if depths[number] != depths[number - 1])]
    return list(zip(starts, [*starts[1:], len(depths)], strict=True))


def _restore_prompts(raw: list[str], lines: list[str], depths: list[int]) -> None:
    """Python's ">>> ", R's "> " and the ">From " of an mbox look like quote marks."""
    previous_text = ""
    for start, end in _stretches(depths):
        outer = depths[start - 1] if start else 0
        step = depths[start] - outer
        if step > 0 and (end == len(raw) or depths[end] <= outer):
            prompt = _prompt(raw[start], lines[start:end], step, previous_text, lines[end] if end < len(raw) else "")
            if prompt is not None:
                lines[start:end] = [prompt + line for line in lines[start:end]]
                depths[start:end] = [outer] * (end - start)
        previous_text = next((line for line in reversed(lines[start:end]) if line.strip()), previous_text)


def _prompt(first_raw: str, lines: list[str], step: int, previous_text: str, line_below: str) -> str | None:
    if previous_text.rstrip().endswith(("wrote:", "writes:", ">:")):
        return None
    if step == 1 and len(lines) == 1 and first_raw.startswith(">From "):
        return ""
    if step == 3 and ">>> " in first_raw and _PYTHON_INPUT.match(lines[0][:200]) and not _SENTENCE.match(lines[0]):
        return ">>> "
    if step == 1 and _R_OUTPUT.match(line_below) and not any(map(_SENTENCE.match, lines)):
        return "> "
    if step == 1 and lines[0] and all(_R_INPUT.match(line[:200]) or _is_bare_name(line) for line in lines):
        return "> " if any("(" in line or "<-" in line for line in lines) else None
    return None


def _is_bare_name(line: str) -> bool:
    return not line or line.rstrip().isidentifier()


def _rejoin_overflow(raw: list[str], lines: list[str], depths: list[int]) -> None:
    """A mailer that wraps a quote again leaves the last words of its long lines with fewer marks, or none."""
    for number in range(1, len(raw)):
        above = depths[number - 1]
        if depths[number] >= above or not lines[number].strip() or not lines[number - 1].strip():
            continue
        # Once wrapped twice, the overflow of an overflow stands between the line and the rest of its quote.
        resumes = number + 1 < len(raw) and depths[number + 1] > depths[number]
        if _is_overflow(
            raw[number - 1], lines[number], lines[number + 1] if resumes else None, nested=depths[number] > 0
        ):
            depths[number] = above


def _is_overflow(line_above: str, line: str, rest_of_quote: str | None, nested: bool) -> bool:
    quote_resumes = rest_of_quote is not None
    words = line.split(maxsplit=4)
    width = len(line_above) + len(words[0])
    mid_sentence = line_above.rstrip()[-1] not in ".?!:;)}"
    lower_case, short = not words[0][0].isupper() and words[0] != "+1", len(words) <= 3
    if _PATCH_LINE.match(line_above):
        return width >= _WRAP_WIDTH and quote_resumes and short and lower_case
    if rest_of_quote is not None and short and (nested or width >= _WRAP_WIDTH - 20):
        return mid_sentence or lower_case or rest_of_quote.lstrip()[:1].islower()
    if width < _WRAP_WIDTH:
        return False
    broken_at_space = line_above[-1] == " " and len(line_above) <= 80
    if mid_sentence:
        return words[0][0].islower() or broken_at_space or (quote_resumes and lower_case) or 88 < width < 120
    return quote_resumes and (broken_at_space or words[0][0].islower())
