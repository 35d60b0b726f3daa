"""Finds attribution lines ("On Monday, Ann wrote:") and banners ("----- Original Message -----")."""

import re
from collections.abc import Iterator
from itertools import chain

from .dates import find_date, parse_date
from .model import Introduction, Quoted
from .people import tidy_author

_FORWARD = (
    r"forwarded|weitergeleitete|transf[ée]r[ée]|r[ée]exp[ée]di[ée]|reenviado|inoltrato|encaminhada|doorgestuurd"
    r"|vidarebefordrat|videresendt|przekazan|välitetty|пересы?ла|inline attachment"
)
_ORIGINAL = (
    r"original|reply message|reply separator|urspr[üu]ngli|d'origine|oorspronkelijk|origineel|oprindelig|opprinnelig"
    r"|oryginaln|alkuperäinen|исходное|původní|原始|邮件原件"
)
_RULE_STARTS = [re.compile(rf"{mark}{mark}(?<![-_=]{mark}{mark}){mark}*+ ?(?=[^-_=\s])") for mark in "-_="]
_TITLE_AND_RULE = re.compile(r"([^\n]{1,160}?(?:\n[^\n]{0,80}?){0,2}?)(?<![-_=])[-_=]{2,}+[ \t]*+\n(?:-{2,30}\n)?")
_BANNER_WORDS = re.compile(
    rf"(?:\w++ ){{0,2}}(?P<forward>{_FORWARD})|(?:\w++ )?(?:{_ORIGINAL})\w*+(?:[- ]++\w++)?(?: ?[-_=]{{2}}| from )",
    re.I,
)
_BANNER_AUTHOR = re.compile(r"message from (.+)", re.I)
_FORWARD_OPENING = re.compile(
    rf"(?:begin|anfang der|début du message|inicio del mensaje|inizio messaggio|início da mensagem) (?:{_FORWARD})",
    re.I,
)

_LINE_END_COLON = re.compile(r":[ \t]*+\n")
_VERB = re.compile(
    r"\b(?:wrote|writes|said|schrieb|schreibt|a [ée?]+crit|escribi[óo?]+|ha scritto|escreveu|schreef|skrev|kirjoitti"
    r"|napisał(?:\(a\)|a)?|pisze|napsal(?:\(a\)|a)?|írta|a scris|rašė|va escriure|(?:на)?писала?(?:\(а\))?|пишет"
    r"|het volgende geschreven|geschrieben|menulis|yazdı|έγραψε|^quoting|^zitat von)(?!\w)|写道|寫道|のメッセージ|작성",
    re.I,
)
_OPENING_WORDS = (
    r"On|At|Am|Le|El|Il(?: giorno)?|Em|No dia|Op|Den|På|W dniu|Dnia|Dne|În|In data|In a message dated|Pada|在"
)
_OPENER = re.compile(rf"[-?( \t]*+(?:{_OPENING_WORDS})\b ?")
_STARTS_ATTRIBUTION = re.compile(rf"[- \t]*+(?:(?:{_OPENING_WORDS}) .{{0,30}}\d|\d+[-/.]\d+[-/.]\d)")
_ADDRESS_AT_END = re.compile(r"<[^<>]+(?:@| at )[^<>]+>+$|\S at \S+\.\w+$")
_ENDS_WITHOUT_VERB = re.compile(r"(?:>:?|:\d\d:)$")
_AROUND_AUTHOR = re.compile(
    r"^(?:[-,:.*\s]|\?++(?=[ \"])|[-+]\d{1,4}\b|\(\w+\)|(?:\w+ ){1,2}Time,"
    r"|użytkownik |пользователь |от |keltezéssel|heeft |hat |in (?:article|message) <[^>]*>|[A-Z]{3,4},)+"
    r"|(?:[-,:\s]| \?|\b(?:於|于|on|am|at|le|følgende|följande)\b|[\[(][\d\s:+-]*[\])])+$"
)
_LONGEST_LINE = 240


def find_banners(text: str) -> Iterator[Introduction]:
    """Ruled lines that announce a message. Whoever "Forwarded by" names is not its author."""
    for rule in chain.from_iterable(start.finditer(text) for start in _RULE_STARTS):
        if (words := _BANNER_WORDS.match(text, rule.end())) and (title := _TITLE_AND_RULE.match(text, rule.end())):
            author = _BANNER_AUTHOR.search(" ".join(title[1].split()))
            message = Quoted("forward" if words["forward"] else "reply", tidy_author(author[1]) if author else "")
            yield Introduction(rule.start(), title.end() - 1, "banner", message)


def find_attributions(text: str, before_quote: bool) -> Iterator[Introduction]:
    """Attribution lines in a run. The one right before a deeper quote needs no date, address or colon."""
    last = len(text.rstrip()) if before_quote else -1
    ends = [colon.start() + 1 for colon in _LINE_END_COLON.finditer(text)]
    if last > 0 and last not in ends[-1:]:
        ends.append(last)
    for end in ends:
        start = text.rfind("\n", 0, end) + 1
        if end - start > _LONGEST_LINE:
            continue
        line = text[start:end].strip()
        if _FORWARD_OPENING.match(line):
            yield Introduction(start, end, "banner", Quoted("forward"))
        elif (end == last and _ENDS_WITHOUT_VERB.search(line[-6:])) or _ends_attribution(line):
            start = _unwrapped_start(text, start, line)
            if message := _read_attribution(" ".join(text[start:end].split()), end == last):
                yield Introduction(start, end, "attribution", message)


def _ends_attribution(line: str) -> bool:
    return line.endswith(">:") or (line[-1] in ":：" and bool(_VERB.search(line)))


def _unwrapped_start(text: str, start: int, line: str) -> int:
    """Where an attribution starts, which may be up to two lines above its last."""
    if _STARTS_ATTRIBUTION.match(line):
        return start
    above = start
    for _ in range(2):
        end, above = above - 1, text.rfind("\n", 0, max(above - 1, 0)) + 1
        if not 0 < end - above < _LONGEST_LINE:
            break
        if _STARTS_ATTRIBUTION.match(text, above, end):
            return above
    if line.startswith(("<", "wrote:", "writes:")) and start > 1:
        return text.rfind("\n", 0, start - 1) + 1
    return start


def _read_attribution(line: str, before_quote: bool) -> Quoted | None:
    line = line.rstrip(":： ")
    if len(line) > 2 * _LONGEST_LINE:
        return None
    opener = _OPENER.match(line)
    span = find_date(line[opener.end() :] if opener else line)
    date = ""
    if span:
        line = line[opener.end() :] if opener else line
        date, line = line[span[0] : span[1]], f"{line[: span[0]]} {line[span[1] :]}"
    line, verbs = _VERB.subn("", line)
    author = tidy_author(_AROUND_AUTHOR.sub("", line))
    addressed = "@" in author or bool(_ADDRESS_AT_END.search(author))
    # mutt is often set to write only "* Name <address>:".
    if not verbs and not (date and (addressed or len(author.split()) <= 4)) and not (line[:2] == "* " and addressed):
        return None
    if not before_quote and not (date and (addressed or ":" in date)) and not _ADDRESS_AT_END.search(author):
        return None
    # "As I said in the other thread:" is the sender's own sentence.
    if not date and not addressed and (len(words := author.split()) > 4 or {"I", "you", "As"} & set(words)):
        return None
    foreign = bool(opener) and not opener[0].lstrip("- ").startswith(("On", "At", "In a"))
    return Quoted(author="" if author == "you" else author, date=date, sent_at=parse_date(date, foreign))
