"""The English in which people rule and object. Acts say that a sentence decides; these say how, and how formally."""

import re
from typing import NamedTuple

_STEMS = {
    "accepted": r"accept|approv|authori[sz]|ratif|adopt|green-?light|sign(?:ed|ing)? off",
    "rejected": r"reject|declin|veto|den[yi]|turn(?:ed|ing)? (?:\w+ ){0,2}down",
    "withdrawn": r"withdr[ae]w|abandon|cancel",
    "deferred": r"defer|postpon|shelv",
    "decided": r"decid|rul(?=ed|ing that)|pronounc",
}
_VERB = rf"(?:{'|'.join(_STEMS.values())})(?:e|y|l?ed|ied|n|l?ing|ying)?\b"
_DONE = r"(?:accepted|approved|authori[sz]ed|ratified|rejected|declined|vetoed|denied|withdrawn|deferred|turned down)\b"
_ADVERBS = r"(?:(?:\w+ly|now|hereby|herewith|therefore|thus|also|just|so|all|both|indeed),? )*"
_I = r"\b(?:I|we)(?: \([^)]{0,40}\))?"
_GLAD = r"(?:happy|pleased|glad|delighted|honou?r(?:ed)?|proud|sorry|pleasure|privilege|regret|decision|decided)"
_FORMS = {
    "ruling": (
        rf"\bhere(?:by|with) {_ADVERBS}{_VERB}"
        rf"|{_I}(?: am| are|'m|'re| have|'ve| do)? {_ADVERBS}{_VERB}"
        rf"|\b{_GLAD} (?:is )?to {_ADVERBS}(?:{_VERB}|(?:announce|declare|pronounce|mark|say|report)\b.{{0,80}}?{_DONE})"
        rf"|{_I}(?: am| are|'m|'re| have|'ve)? {_ADVERBS}(?:declar|mark|consider)\w* .{{0,60}}?{_DONE}"
        rf"|(?:^|[,:;-] )(?:please )?consider .{{0,40}}?{_DONE}"
        rf"|(?:^|[:;-] )\W*{_ADVERBS}{_DONE}(?: ?[.!,;]| ?$| as | with | subject to )"
        rf"|{_I} (?:will not|won't|can ?not|can't|do not) (?:approve|authori[sz]e|sign off)"
        r"|^(?:(?:yes|ok|okay|fine)\W+)?(?:please )?(?:go ahead|proceed)(?: ?[.!]| ?$| with )"
        r"|\byou have my (?:approval|blessing|consent|permission)|\b(?:my|our) (?:final )?(?:decision|ruling) is"
    ),
    "declaration": rf"(?:\bis|\bare|\bstands|'s) {_ADVERBS}{_DONE}",
    "report": (
        rf"\b(?:(?:has|have) {_ADVERBS}been|was|were|got) {_ADVERBS}{_DONE}"
        rf"|\b(?:board|committee|council|directors|trustees|has|have) {_ADVERBS}(?:{_DONE}|voted to|decided)"
    ),
}
_PATTERNS = {form: re.compile(pattern, re.I) for form, pattern in _FORMS.items()}
_OUTCOMES = {outcome: re.compile(rf"\b(?:{stems})", re.I) for outcome, stems in _STEMS.items()}
_FOR = re.compile(r"\b(?:go(?:ing)? ahead|proceed|go for it|^yes|green light|blessing|consent|permission)", re.I)
_AGAINST = re.compile(r"\b(?:not to|to not|decided against|(?:will|shall|are|am|do) not|won't|can ?not|can't)\b", re.I)
_UNREAL = re.compile(
    r"\b(?:if|once|when|whenever|until|unless|before|after|whether|assum\w+|suppos\w+|provided|hope\w*|would|should"
    r"|could|might|may|maybe|perhaps|whatever|regardless|even though|think|guess|believe|doubt|expect|propose|suggest"
    r"|recommend|says?|said|wrote|which|why|how|now that|given that|not|never|none|nothing|neither|no(?![,.!]))\b"
    r"|n't\b|'d\b|'ll\b|\bwill\b|(?:^|\s)[\"“>]",
    re.I,
)
_SUBORDINATE = re.compile(r"\b(?:since|because|as|now|although|though|while|that|glad)\b", re.I)
_CLAUSE = re.compile(r"[;:]\s|\s--?\s|,? (?:so|but) |, and ")
# One accepts a point, or withdraws an objection, without settling anything.
_ASIDE = re.compile(
    r" (?:that\b(?! ?[.!])|to (?:you|him|her|them|others)\b|(?:\w+ ){0,2}"
    r"(?:apolog|argument|point|objection|comment|remark|blame|responsibility|invit|question|fact|criticism|meeting))",
    re.I,
)

RULING_WORD = rf"(?i)\b(?:{_VERB}|decision|blessing|approval|voted)".replace("(?=ed|ing that)", "")
"""Without look-ahead, so that pandas can hand it to Arrow."""
ANNOUNCEMENT = re.compile(rf"\b(?:{_DONE}|accepting|approving|rejecting|acceptance|rejection|decision|ruling)", re.I)
ASKS_FOR_RULING = r"(?i)\b(?:approv|accept|pronounce|deci[sd]|rul(?:e|ing) on|sign.?off|go.ahead|verdict|ok to)"
CONGRATULATION = r"(?i)\b(?:congrat|well done|(?:great|good|nice) (?:job|work|news)|yay\b|hoo?ray|woo+ ?hoo|kudos)"
OBJECTION = (
    r"(?i)\bI(?:\s+\w+ly)?\s+(?:object|oppose|vote\s+(?:no|not|against))\b"
    r"|\b(?:I(?:'m|’m|\s+am|\s+remain)|we\s+are)\s+(?:(?:\w+ly|still|also|very|dead|a)\s+)*(?:against|opposed|-1\b)"
    r"|\bI\s+(?:can ?not|can['’]t|don['’]t|do\s+not|won['’]t)\s+(?:support|agree\s+to|accept)\b"
    r"|(?m:^)(?:(?:big|strong|a)\s+)*-1(?:\s+(?:on|from|to|for)\b|[.,!]\s)"
)
SCHEDULING = r"(?i)\b(?:meeting|diar(?:y|ies)|calendar|lunch|can't (?:do|make)|(?:mon|tues|wednes|thurs|fri)day)\b"


class Wording(NamedTuple):
    form: str
    """`ruling` ("I approve"), `declaration` ("it is approved") or `report` ("the board has approved")."""
    outcome: str


def wording(sentence: str) -> Wording | None:
    """None unless the sentence states a decision as made."""
    sentence = sentence.replace("’", "'").replace("*", "")
    for form, pattern in _PATTERNS.items():
        for found in pattern.finditer(sentence):
            before = _CLAUSE.split(sentence[: found.start() + 1])[-1][:-1]
            dependent = form != "ruling" and _SUBORDINATE.search(before) and "announce" not in before
            if not (_UNREAL.search(before) or dependent or _ASIDE.match(sentence, found.end()) or "?" in sentence[-2:]):
                return Wording(form, outcome_of(sentence[found.start() :]))
    return None


def is_unreal(sentence: str) -> bool:
    """A question, condition, opinion or intention."""
    return "?" in sentence[-2:] or bool(_UNREAL.search(_AGAINST.sub("", sentence.replace("’", "'"))))


def outcome_of(words: str) -> str:
    """That of the first word that gives one; "decided" if none does."""
    patterns = [*((name, each) for name, each in _OUTCOMES.items() if name != "decided"), ("accepted", _FOR)]
    said = [(found.start(), outcome) for outcome, pattern in patterns if (found := pattern.search(words))]
    place, outcome = min(said, default=(len(words), "decided"))
    if _AGAINST.search(words, 0, place):
        return "rejected" if outcome == "accepted" else "decided"
    return outcome
