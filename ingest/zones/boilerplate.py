"""Removes what programs and lawyers add to a message: stubs, footers, disclaimers and files."""

import re

from .footers import RULE, strip_footers
from .payloads import strip_payloads

_ARCHIVE_NOTICE = re.compile(r"-------------- next part --------------|\nAn? [\w -]{4,50} was scrubbed\.\.\.")
_STUB_LINE = re.compile(
    r"\n(?: - [^\n]{1,120}\.\w{2,4}|[ \t]*+(?:\[\[alternative \w+ version deleted\]\]"
    r"|Sent (?:from|via|with|using) (?:my|Mail|Gmail|Yahoo|Outlook|Proton)(?: [^\s,]{1,30}+){0,5}"
    r"|(?:Get|Gesendet von|Envoyé à partir de) Outlook [^\n]{0,60}|Von meinem [^\n]{1,30} gesendet"
    r"|https?://\S{1,80}/mailman/options/\S++|Note: forwarded message attached\.|Envoyé de mon [^\n]{1,30}"
    r"|(?:Enviado d(?:esde mi|o meu)|Inviato da|Verstuurd vanaf mijn|Skickat från min|Sendt fra min) [^\n]{1,30}))"
    r"[ \t]*+(?=\n)"
)
# A tracker announces each change in a line of its own, and the author's words follow unquoted.
_TRACKER_LINE = re.compile(
    r"\n(?:[^\n]{1,60} (?:commented on|updated|resolved|closed|reopened|(?:re)?assigned|created|edited comment on)"
    r" [A-Z][A-Z\d]++-\d++[^\n]{0,40}+\n-{10,}+"
    r"|-{3,7} (?:Additional )?Comments? (?:#\d++ )?[Ff]rom [^\n]{1,150} -{3,7}"
    r"|[^\n@]{1,100}+@\S++ changed:) *+(?=\n)"
)
_TRACKER_CLUE = re.compile(r":\n(?:-{10}|\n +What )|\n-{3,7} [AC]")
_STUBS = (
    re.compile(r"<(?:< ?(?:(?:File|OLE Object|Message): [^<>]{1,200}|[^<>]{1,120}\.\w{2,4} ?|\.\.\.OLE_Obj\.\.\.)>>"
               r"|Embedded [^<>\n]{1,60}>)"),
    re.compile(r"\((?:See attached file|Embedded image moved to file):[^()]{1,200}\)"),
    re.compile(r"\[(?:IMAGE|(?:cid|image): ?[^\]\n]{1,100})\]"),
)  # fmt: skip
_RULED_ENDS = re.compile(rf"{RULE}|[ \t]*|[-_—]+")
_PARAGRAPH_BREAK = re.compile(rf"\n(?:(?:{RULE}|[ \t]*+)\n)++")
_FOOTER_CLUES = ("mailing list", "subscribe", "to receive", "listinfo", "yahoo", "msn", "hotmail", "virus", "because")
_FOOTER = re.compile(
    r"^\S+(?: at \S+| \S+)? mailing list(?: +(?:- |--|\S+(?:@| at ))[^\n]*| *)\n(?:[^\n]*\n){0,3}?[^\n]*(?:unsubscribe|https?://)"
    r"|^[^\w\n]*+(?:to unsubscribe|unsubscribe:|if you (?:wish|would like|want) to unsubscribe|do you yahoo!\?"
    r"|you(?: a|')?(?:re)? receiv\w+ this \w+ because|your use of yahoo! groups|yahoo! groups links"
    r"|you are (?:currently )?subscribed to|if you (?:do not|don't|no longer) (?:wish|want) to receive"
    r"|this sf\.net email is sponsored|no virus found in this|this \S+ (?:has been|was) (?:scanned|checked) for)"
    r"|\A[^\n]{0,90}\b(?:msn|hotmail)\b[^\n]{0,90}?\s+(?:at )?http://[\w.]*(?:msn|hotmail)\.com\S*\s*\Z",
    re.M,
)
_LEGAL_CLUES = ("intended", "confidential", "in error", "vertraulich", "destinata", "solicitation")
_LEGAL_PHRASE = re.compile(
    r"intended (?:recipient|solely|only|for the|to be an offer)|confidenti|privileged|in error|prohibited|addressee"
    r"|notify (?:the sender|us)|delete (?:it|this|the|all)"
    r"|unauthori[sz]ed|dissemination|disclos|solicitation|offer to (?:sell|buy)"
    r"|vertraulich|irrtümlich|nicht gestattet|adressat|destinata|par erreur|interdite|por error|prohibida|riservat"
)
_LEGAL_SUBJECT = re.compile(
    r"^[^\w\n]*+(?:\w+ )?(?:notice|disclaimer|confidentiality|warning)\b"
    r""
    r"|\b(?:this|the|diese|ce|este|questo) (?:\w+ )?"
    r"(?:e-?mail|messag|mensaje|communication|transmi|information|nachricht)",
    re.M,
)
_LEGAL_PHRASES_NEEDED = 3
_LONGEST_DISCLAIMER = 3000
_LONGEST_FOOTER = 800


def strip_boilerplate(text: str) -> str:
    """Text that starts with a newline, without its boilerplate."""
    if notice := ("scrubbed..." in text or "- next part -" in text) and _ARCHIVE_NOTICE.search(text):
        text = text[: notice.start()]
    text = strip_payloads(_STUB_LINE.sub("", text + "\n"))
    if "---" in text and _TRACKER_CLUE.search(text):
        text = _TRACKER_LINE.sub("", text)
    for stub in _STUBS:
        text = stub.sub("", text)
    text = strip_footers(text)
    lowered = text.lower()
    if any(clue in lowered for clue in _FOOTER_CLUES + _LEGAL_CLUES):
        text = _strip_notices(text)
    return _strip_closing_rules(text)


def _strip_notices(text: str) -> str:
    kept, start = [], 0
    for gap in _PARAGRAPH_BREAK.finditer(text + "\n"):
        paragraph = text[start : gap.start()]
        line = _first_line_of_notice(paragraph.lower())
        if line is None:
            kept.append(text[start : gap.end()])
        elif line:
            kept.append("\n".join(paragraph.split("\n")[:line]) + "\n\n")
        elif kept:
            kept[-1] = _strip_closing_rules(kept[-1]) + "\n"
        start = gap.end()
    return "\n" + "".join(kept) + text[start:]


def _first_line_of_notice(paragraph: str) -> int | None:
    """Where a footer or a disclaimer starts, since a server may append it with no blank line."""
    start = None
    if len(paragraph) < _LONGEST_DISCLAIMER and any(clue in paragraph for clue in _LEGAL_CLUES):
        phrases = set(_LEGAL_PHRASE.findall(" ".join(paragraph.split())))
        start = _LEGAL_SUBJECT.search(paragraph)
        # Two phrases are enough in a paragraph that opens with "This e-mail".
        if start and len(phrases) + (start.start() < 5) < _LEGAL_PHRASES_NEEDED:
            start = None
    if not start and len(paragraph) < _LONGEST_FOOTER and any(clue in paragraph for clue in _FOOTER_CLUES):
        start = _FOOTER.search(paragraph)
    return paragraph.count("\n", 0, start.start()) if start else None


def _strip_closing_rules(text: str) -> str:
    """Drops the ruled lines that stood above a header block or a footer."""
    end = len(text.rstrip())
    while end > 0 and _RULED_ENDS.fullmatch(text, start := text.rfind("\n", 0, end) + 1, end):
        end = start - 1
    return text[: max(end, 0)] + "\n"
