"""Takes off the end of a message what lists, newsletters, trackers and webmail append to it."""

import re

RULE = r"[ \t]*+[/\\|<]?+(?:[-_*=~+#.:<>/?^][ ]?+){6,}+[\\|]?+[ \t]*+"

_OPENING = (
    r"[^\w\n]*+(?:(?:please )?note(?: that|:) )?(?:"
    r"(?:to|if you [\w' ]{1,50}? to|click here to|how to) (?:unsubscribe|be removed|opt[- ]out|stop receiving"
    r"|remove yourself|leave (?:this|the) (?:\w+ )?list|(?:change|cancel|manage) your (?:\w+ )?(?:subscription|pref)"
    r"|post to this group|subscribe\b|receive (?:these|this|further|future|our))"
    r"|you(?: a|'| ha)?(?:re|ve)? (?:currently )?(?:receiv\w+ th\w+ (?:[\w-]+ ){0,2}(?:because|as a)|subscribed to)"
    r"|this (?:e-?mail|message|mail|newsletter) (?:(?:is|was|has been) )?(?:sent (?:to|by|from|through|using|via)\b"
    r"(?! (?:me|us|the wrong|mistake|accident)\b)|(?:automatically |auto-)generated|generated automatically)"
    r"|this is an? (?:automatically generated|automated|auto-generated) (?:e-?mail|message|notification)"
    r"|(?:copyright (?:\(c\) |© )?|\(c\) |© ?)(?:19|20)\d\d|\S+ groups links|view this message in context:"
    r"|reply to this email directly|sent from the [^\n]{1,80} mailing list archive)"
)
_RULE_LINE = rf"{RULE}|--|-{{10,}}+ [^\n]{{0,30}}sponsor [-~>]{{10,}}+ *"
_START = re.compile(rf"\n(?![a-z])(?:(?:{_RULE_LINE})(?=\n)|[ \t]*+(?=\n{_OPENING}))")
_OPENS = re.compile(rf"\s*+{_OPENING}")
_LIST_BUSINESS = re.compile(
    r"mailing[- ]?list|listinfo|subscri|suscri|listserv|majordomo|list(?:e|a) de |abmelden|désinscri|désabonn"
    r"|do you \w+!\?|sponsored by|sponsor -|e-?mail (?:system|account|address)|(?:free|web[- ]?based) e-?mail"
)
_PLACE = re.compile(r"https?://|www\.|\w(?:@| at )[\w-]+\.\w")
_PERSONAL = re.compile(
    r"(?<![\w/.-])(?:i(?:'\w| [a-z])|p\.? ?s\b\.?[:. ]|let me\b)"
    r"|^\W*(?:thanks?|cheers|regards|best)\W*$|[;{}]$|^\[\d+\]",
    re.M,
)
_ADVERT = re.compile(r"-{50,}+ *\n(?:[^\n]++\n){1,8}?[^\n]{0,100}https?://\S++\s*+")
_FULL_WIDTH = 70
_BLANK_LINE = re.compile(r"\n[ \t]*+\n")
_LONGEST_FOOTER = 800
_LONGEST_RULED_FOOTER = 12


def strip_footers(text: str) -> str:
    """The text above its footers. What the sender says in the first person is never part of one."""
    tail = text[-_LONGEST_FOOTER:].rstrip().lower() + "\n"
    end = len(tail)
    for start in reversed(list(_START.finditer(tail))):
        rule, below = start[0].strip(), tail[start.end() : end]
        if _PERSONAL.search(below):
            break
        is_whole_text = not rule and not tail[: start.start()].strip()
        if (_is_notice(below) and not is_whole_text) or (rule and _is_ruled_footer(rule, below, end < len(tail))):
            end = start.start()
    # Lower case may change the length of a line, but not the number of lines.
    return text if end == len(tail) else text.rstrip().rsplit("\n", tail.count("\n", end) - 1)[0] + "\n"


def _is_notice(text: str) -> bool:
    """Where the sender writes "To unsubscribe ...", more talk follows, with no link in it."""
    return bool(_OPENS.match(text)) and all(
        len(paragraph) < 40 or _PLACE.search(paragraph) or _LIST_BUSINESS.search(paragraph)
        for paragraph in _BLANK_LINE.split(text.strip())[1:]
    )


def _is_ruled_footer(rule: str, below: str, above_footer: bool) -> bool:
    lines = list(filter(str.strip, below.split("\n")))
    if len(lines) > _LONGEST_RULED_FOOTER:
        return False
    if _LIST_BUSINESS.search("\n".join([rule, *lines[:4]])) and (_PLACE.search(below) or len(lines) <= 2):
        return True
    # A list's sponsor gets one paragraph that ends in a link, above the footer or under a rule of full width.
    return (above_footer or len(rule) >= _FULL_WIDTH) and bool(_ADVERT.fullmatch(rule + below))
