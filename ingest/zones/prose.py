"""Tells prose from code, logs, tracebacks, patches and tables."""

import re

_MACHINE_LINE = re.compile(
    r"""\s*(?:
      >>>|\.\.\.\ {2}|[$>%]\ \S|\S+@\S+[#$]\ |In\ \[\d|Out\[\d                              # prompts
    | Traceback\ \(|File\ ".*",\ line\ \d|at\ [\w.$<>]+\(|[\w.]+(?:Error|Exception|Warning):  # tracebacks
    | Error\ in\ .*:|\#\d+\ +0x|\[\ *\d+\.\d+\]|\[\d+,?\]\ +["\d-]|\[[A-Z]{4,7}\]
    | (?:\d{4}-\d\d-\d\d[T\ ]|\w{3}\ +\d+\ )\d\d:\d\d:\d\d|\S+:\d[-\d.:]*:\               # logs
    | diff\ -|@@\ |\+\+\+\ |---\ \S+/|[-+](?:\t|\ {4})|[A-Z][\w-]+-by:|(?:Fixes|Change-Id):\ \w{8}    # patches
    | \#\ ?(?:include|define|ifn?def|endif)\b|/\*|\*/|//\ |</?\w+[^@>]*>\s*(?:<|$)          # source code
    | (?:static|void|struct|unsigned|public|private)\ [\w *]+\(
    | (?:def|class)\ \w+[(:]|import\ [\w.]+(?:$|,|\ as\ )|from\ [\w.]+\ import\ |(?:else|try|finally):$
    | [\w.$\[\]"']+\ *(?:<-|[-+|:]?=)\ *\S|[\w.:$]+\(.*\)$|"[\w@.-]+"\ ?:
    )""",
    re.X,
)
_WORD = re.compile(r"(?<!\S)[(\"'“*_]*+[^\W\d_]++(?:[-'’/][^\W\d_]++)*+[)\"'”*_.,;:!?]*+(?!\S)")
_COLUMN_GAP = re.compile(r"[^\s.?!:,](?: {3,}+|[ ]*+\t\s*+| \| )(?=\S)")
_CODE_MARK = re.compile(r"[=_{}\[\]<>|\\]|\w\(")
_SENTENCE = re.compile(r"[A-Z][a-z]* [^:]*[.?!]")
_BULLET = re.compile(r" {0,4}[-*] [A-Za-z]+ [A-Za-z]")
_VOTE = re.compile(r"[-+][01](?:$|[ .,!])")
_LINK = re.compile(r"<?(?:https?://|www\.)\S+")
_SAMPLE = 400


def prose_spans(text: str) -> list[tuple[int, int]]:
    """The character spans of an own text that are prose, each as long as it can be, with no space at its ends."""
    spans: list[tuple[int, int]] = []
    position, fenced, in_prose, in_paragraph = 0, False, False, False
    for line in text.split("\n"):
        content = line.strip()
        if content.startswith("```"):
            fenced, in_prose = fenced != (content.count("```") == 1), False
        elif content:
            prose = not fenced and _is_prose(line[:_SAMPLE].rstrip(), in_prose if in_paragraph else None)
            if prose:
                start = spans.pop()[0] if in_prose else position + len(line) - len(line.lstrip())
                spans.append((start, position + len(line.rstrip())))
            in_prose = prose
        in_paragraph = bool(content)
        position += len(line) + 1
    return spans


def _is_prose(line: str, above_is_prose: bool | None) -> bool:
    """A line that could be either goes with the line above it in its paragraph."""
    tokens = len(_LINK.sub("", line).split())
    words = len(_WORD.findall(line))
    wordy = words >= 6 and words >= 0.7 * tokens
    if _MACHINE_LINE.match(line) and not (wordy and (above_is_prose or _SENTENCE.fullmatch(line))):
        return False
    if len(_COLUMN_GAP.findall(line)) >= 2 and not (wordy and words >= 12):
        return False
    if wordy or _BULLET.match(line) or _VOTE.match(line):
        return True
    code_marks = len(_CODE_MARK.findall(_LINK.sub("", line)))
    indented = line.startswith(("  ", "\t"))
    if code_marks and (line.endswith((";", "{", "}")) or (indented and words < 4)):
        return False
    if above_is_prose is False:
        return not indented and not code_marks and words >= 0.6 * tokens and (words > 3 or line.endswith((*".?!,",)))
    if above_is_prose:
        return words > 0 or (code_marks == 0 and tokens < 4)
    return words > 0 and words >= min(0.4 * tokens, 4) and code_marks <= 2 * words
