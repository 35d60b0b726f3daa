"""Removes what programs and lawyers add to a message: stubs, footers, disclaimers and patches."""

import re

_ARCHIVE_NOTICE = re.compile(r"-------------- next part --------------|\nAn? [\w -]{4,50} was scrubbed\.\.\.")
_PATCH_START = re.compile(
    r"\n(?:diff -[-\w]|Index: \S+\n={20}|--- \S[^\n]*\n\+\+\+ \S|@@ -\d+(?:,\d+)? \+\d"
    r"| \S+ +\| +(?:\d+ [-+]|Bin ))"
)
_PATCH_LINES = re.compile(
    r"(?:\n(?!-- ?\n)(?:[-+ \t\\][^\n]*+|(?:@@|diff|index|Index:|(?:new|deleted|old) (?:file|mode)|rename|similarity"
    r"|copy|Binary files|RCS file:|retrieving) [^\n]*+|={20,}|(?=\n)))++"
)
_STUB_LINE = re.compile(
    r"\n(?: - [^\n]{1,120}\.\w{2,4}|[ \t]*+(?:\[\[alternative \w+ version deleted\]\]"
    r"|Sent (?:from|via|with|using) (?:my |Mail |Yahoo|Outlook|Proton|the )[^\n.]{0,50}\.?(?:[\w.]*\))?"
    r"|Get Outlook for [^\n]{0,60}|Von meinem [^\n]{1,30} gesendet|Envoyé de mon [^\n]{1,30}"
    r"|(?:Enviado d(?:esde mi|o meu)|Inviato da|Verstuurd vanaf mijn|Skickat från min|Sendt fra min) [^\n]{1,30}))"
    r"[ \t]*+(?=\n)"
)
_STUBS = (
    re.compile(r"<(?:< ?(?:(?:File|OLE Object|Message): [^<>]{1,200}|[^<>]{1,120}\.\w{2,4} ?|\.\.\.OLE_Obj\.\.\.)>>"
               r"|Embedded [^<>\n]{1,60}>)"),
    re.compile(r"\((?:See attached file|Embedded image moved to file):[^()]{1,200}\)"),
    re.compile(r"\[(?:IMAGE|(?:cid|image): ?[^\]\n]{1,100})\]"),
)  # fmt: skip
_RULE = r"[ \t]*+[-_*=~+#]{10,}+[ \t]*+"
_RULED_ENDS = re.compile(rf"{_RULE}|[ \t]*|---")
_PARAGRAPH_BREAK = re.compile(rf"\n(?:(?:{_RULE}|[ \t]*+)\n)++")
_FOOTER_CLUES = ("mailing list", "unsubscribe", "listinfo", "yahoo", "msn", "hotmail", "virus", "sourceforge")
_FOOTER = re.compile(
    r"\A[^\n]{1,80} mailing list\b[^\n]{0,80}\n(?:[^\n]*\n){0,3}?[^\n]*(?:listinfo|unsubscribe|https?://)"
    r"|^\W*(?:to unsubscribe|unsubscribe:|if you (?:wish|would like|want) to unsubscribe|do you yahoo!\?"
    r"|you(?: a|')?(?:re)? receiv\w+ this \w+ because|your use of yahoo! groups|yahoo! groups links"
    r"|this sf\.net email is sponsored|no virus found in this|this \S+ (?:has been|was) (?:scanned|checked) for)"
    r"|\A[^\n]{0,90}\b(?:msn|hotmail)\b[^\n]{0,90}\s+(?:at )?http://[\w.]*(?:msn|hotmail)\.com\S*\s*\Z",
    re.M,
)
_LEGAL_CLUES = ("intended", "confidential", "in error", "vertraulich", "destinata", "solicitation")
_LEGAL_PHRASE = re.compile(
    r"intended (?:recipient|solely|only|for the|to be an offer)|confidenti|privileged|in error|prohibited|addressee"
    r"|notify (?:the sender|us)|unauthori[sz]ed|dissemination|disclosure|solicitation|offer to (?:sell|buy)"
    r"|vertraulich|irrtümlich|nicht gestattet|adressat|destinata|par erreur|interdite|por error|prohibida|riservat"
)
_LEGAL_SUBJECT = re.compile(
    r"\b(?:this|the|diese|ce|este|questo) (?:\w+ )?"
    r"(?:e-?mail|messag|mensaje|communication|transmi|information|nachricht)"
)
_LEGAL_PHRASES_NEEDED = 3


def strip_boilerplate(text: str) -> str:
    """Text that starts with a newline, without its boilerplate."""
    if notice := ("scrubbed..." in text or "- next part -" in text) and _ARCHIVE_NOTICE.search(text):
        text = text[: notice.start()]
    text = _STUB_LINE.sub("", text + "\n")
    if "@@ " in text or "\n---\n" in text or "\ndiff -" in text:
        text = _strip_patches(text)
    for stub in _STUBS:
        text = stub.sub("", text)
    lowered = text.lower()
    if any(clue in lowered for clue in _FOOTER_CLUES + _LEGAL_CLUES):
        text = _strip_notices(text)
    return _strip_closing_rules(text)


def _strip_patches(text: str) -> str:
    kept, position = [], 0
    while (start := _PATCH_START.search(text, position)) and (patch := _PATCH_LINES.match(text, start.start())):
        kept.append(text[position : start.start()].removesuffix("\n---"))
        position = patch.end()
    rest = text[position:]
    # Git signs a patch with its own version number.
    return "\n".join([*kept, "" if kept and re.fullmatch(r"\s*-- ?\n\d[^\n]*\s*", rest) else rest])


def _strip_notices(text: str) -> str:
    kept, start = [], 0
    for gap in _PARAGRAPH_BREAK.finditer(text + "\n"):
        if not _is_notice(text[start : gap.start()].lower().strip()):
            kept.append(text[start : gap.end()])
        elif kept:
            kept[-1] = _strip_closing_rules(kept[-1]) + "\n"
        start = gap.end()
    return "\n" + "".join(kept) + text[start:]


def _is_notice(paragraph: str) -> bool:
    if len(paragraph) > 3000:
        return False
    if any(clue in paragraph for clue in _LEGAL_CLUES):
        words = " ".join(paragraph.split())
        if len(set(_LEGAL_PHRASE.findall(words))) >= _LEGAL_PHRASES_NEEDED and _LEGAL_SUBJECT.search(words):
            return True
    return any(clue in paragraph for clue in _FOOTER_CLUES) and bool(_FOOTER.search(paragraph))


def _strip_closing_rules(text: str) -> str:
    """Drops the ruled lines that stood above a header block or a footer."""
    end = len(text.rstrip())
    while end > 0 and _RULED_ENDS.fullmatch(text, start := text.rfind("\n", 0, end) + 1, end):
        end = start - 1
    return text[: max(end, 0)] + "\n"
