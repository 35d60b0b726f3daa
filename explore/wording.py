"""The English in which people rule and object. Acts say that a sentence decides; these say how, and how formally."""

import re
from typing import NamedTuple

_STEMS = {
    "accepted": r"accept|approv|authori[sz]|ratif|adopt|green-?light|sign(?:ed|ing)? off",
    "rejected": r"reject|declin|veto|den[yi]|turn(?:ed|ing)? (?:\w+ ){0,2}down",
    "withdrawn": r"withdr[ae]w|abandon|cancel",
    "deferred": r"defer|postpon|shelv",
    "decided": r"decid|ruled|pronounc",
}
_VERB = rf"(?:{'|'.join(_STEMS.values())})(?:e|y|l?ed|ied|n|l?ing|ying)?\b"
_DONE = r"(?:(?:accept|approv|authori[sz]|ratifi|reject|declin|veto|deni|deferr)ed|withdrawn|turned down)\b"
_WEAKENING = "previously|originally|initially|formerly|nearly|hardly|rarely|usually|generally|typically|probably|likely"
_ADVERBS = rf"(?:(?:(?!{_WEAKENING})\w+ly|now|hereby|herewith|therefore|thus|also|just|so|all|both|indeed),? )*"
_I = r"\b(?:I|we)(?: \([^)]{0,40}\))?"
_GLAD = r"(?:happy|pleased|glad|delighted|honou?r(?:ed)?|proud|sorry|pleasure|privilege|regret|(?:my|our) decision)"
# "Happy to accept small patches" is an offer.
_IN_GENERAL = r" (?!the|this|your|his|her|both|its?\b|as\b)(?-i:(?:[a-z]+ )?[a-z]+s)\b"
_FORMS = {
    "ruling": (
        rf"\bhere(?:by|with) {_ADVERBS}{_VERB}"
        rf"|{_I}(?: am| are|'m|'re| have|'ve| do)? {_ADVERBS}{_VERB}"
        rf"|\b{_GLAD} (?:is )?to {_ADVERBS}{_VERB}(?!{_IN_GENERAL})"
        rf"|\b{_GLAD} (?:is )?to {_ADVERBS}(?:announce|declare|pronounce|mark|say|report)\b.{{0,80}}?{_DONE}"
        rf"|{_I}(?: am| are|'m|'re| have|'ve)? {_ADVERBS}(?:declar|mark|consider)\w* .{{0,60}}?{_DONE}"
        rf"|(?:^|[,:;-] )(?:please )?consider .{{0,40}}?{_DONE}"
        rf"|(?:^|[:;-] ){_ADVERBS}{_DONE}(?: ?[.!,;]| ?$| as | with | subject to )"
        rf"|{_I} (?:will not|won't|can ?not|can't|do not) (?:approve|authori[sz]e|sign off)"
        rf"|{_I}(?: would|'d) like to {_ADVERBS}(?:here(?:by|with)|officially|formally) {_VERB}"
        rf"|{_I}(?: must| (?:will )?have to|(?: am|'m| are|'re) going to(?: have to)?) {_ADVERBS}(?:reject|decline)\b"
        r"|\byou have my (?:approval|blessing|consent|permission)|\b(?:my|our) (?:final )?(?:decision|ruling) is"
    ),
    "declaration": (
        rf"(?:\bis|\bare|\bstands|'s) {_ADVERBS}{_DONE}"
        rf"|\b(?:please|you can|you may|feel free to|go ahead and) {_ADVERBS}mark .{{0,40}}?{_DONE}"
        r"|^(?:(?:yes|ok|okay|fine)\W+)?(?:please )?(?:(?:go ahead|proceed)(?: ?[.!]| ?$)|go ahead with )"
    ),
    "report": (
        rf"\b(?:(?:has|have) {_ADVERBS}been|was|were|got) {_ADVERBS}{_DONE}"
        rf"|\b(?:board|committee|council|directors|trustees|has|have) {_ADVERBS}(?:{_DONE}|voted to|decided)"
    ),
}
_PATTERNS = {form: re.compile(pattern, re.I) for form, pattern in _FORMS.items()}
_OUTCOMES = {outcome: re.compile(rf"\b(?:{stems})", re.I) for outcome, stems in _STEMS.items()}
_FOR = re.compile(r"\b(?:go(?:ing)? ahead|proceed|go for it|^yes|green light|blessing|consent|permission)", re.I)
_AGAINST = re.compile(r"\b(?:not to|to not|decided against|(?:will|shall|are|am|do) not|won't|can ?not|can't)\b", re.I)
_CONDITION = re.compile(
    r"\b(?:if|once|when|whenever|until|unless|whether|assum\w+|suppos\w+|provided|whatever"
    r"|says?|(?<!that )said|wrote)\b|(?:^|[\s(])[\"“>](?!.*[\"”])",
    re.I,
)
_DOUBT = re.compile(
    r"\b(?:before|hope\w*|would|should|could|might|may|will|maybe|perhaps|think|guess|believe|doubt|expect|propose"
    r"|suggest|recommend|almost|nearly|which|why|how|not|never)\b|n't\b|'d\b|'ll\b",
    re.I,
)
_SUBORDINATE = re.compile(
    r"\b(?:since|because|after|as|now|though|while|(?<!with )that|glad|way|no|none|nothing|neither)\b|^\(", re.I
)
_QUESTION = re.compile(r"\?\W*$")
_CLAUSE = re.compile(r"[;:]\s|\s--?\s|,? (?:so|but) |, and | and (?=(?:I|we)\b)")
# One accepts a point, or withdraws an objection, without settling anything.
_ASIDE = re.compile(
    r" (?:of\b|that\b(?! ?[.!])|to (?:you|him|her|them|others)\b|(?:\w+ ){0,2}"
    r"(?:apolog|argument|point|objection|suggestion|comment|remark|blame|responsibility|invit|question|fact|criticism|meeting))",
    re.I,
)

RULING_WORD = rf"(?i)\b(?:{_VERB}|decision|blessing|approval|voted)"
ANNOUNCEMENT = re.compile(rf"\b(?:{_DONE}|accepting|approving|rejecting|acceptance|rejection|decision|ruling)", re.I)
HEADLINE = re.compile(
    rf"^(?:accepting|approving|rejecting) [^?]*$|^(?!.*\b(?:be|not|get|if|when|for|to)\b).*\s{_DONE}[.!]*$", re.I
)
"""A subject that states the outcome by itself."""
ASKS_FOR_RULING = r"(?i)\b(?:approv|accept|pronounce|deci[sd]|rul(?:e|ing) on|sign.?off|go.ahead|verdict|ok to)"
CONGRATULATION = r"(?i)\b(?:congrat|well done|(?:great|good|nice) (?:job|work|news)|yay\b|hoo?ray|woo+ ?hoo|kudos)"
OBJECTION = (
    r"(?i)\bI(?:\s+\w+ly)?\s+(?:object|oppose|vote\s+(?:no|not|against))\b"
    r"|\b(?:I(?:'m|’m|\s+am|\s+remain)|we\s+are)\s+(?:(?:\w+ly|still|also|very|dead|a)\s+)*(?:against|opposed|-1\b)"
    r"|\bI\s+(?:can ?not|can['’]t|don['’]t|do\s+not|won['’]t)\s+(?:support|agree\s+to|accept)\b"
    r"|(?m:^)(?:(?:big|strong|a)\s+)*-1(?:\s+(?:on|from|to|for)\b|[.,!]\s)"
)
SLIP = r"(?i)\b(?:sorry|typo|oops|meant|my (?:bad|mistake)|intended to say)\b"
SCHEDULING = r"(?i)\b(?:meeting|diar(?:y|ies)|calendar|lunch|can't (?:do|make)|(?:mon|tues|wednes|thurs|fri)day)\b"


class Wording(NamedTuple):
    form: str
    """`ruling` ("I approve"), `declaration` ("it is approved") or `report` ("the board has approved")."""
    outcome: str


def wording(sentence: str) -> Wording | None:
    """None unless the sentence states a decision as made."""
    if _QUESTION.search(sentence):
        return None
    sentence = sentence.replace("’", "'").replace("*", "")
    for form, pattern in _PATTERNS.items():
        for found in pattern.finditer(sentence):
            clause = _CLAUSE.split(sentence[: found.start() + 1])[-1][:-1]
            phrase = "" if "hereby" in found[0] else clause.rpartition(",")[2]
            dependent = form != "ruling" and _SUBORDINATE.search(phrase) and "announce" not in phrase
            if not (
                _CONDITION.search(clause) or _DOUBT.search(phrase) or dependent or _ASIDE.match(sentence, found.end())
            ):
                return Wording(form, outcome_of(sentence[found.start() :]))
    return None


def is_unreal(sentence: str) -> bool:
    """A question, condition, opinion or intention."""
    words = _AGAINST.sub("", sentence.replace("’", "'"))
    return bool(_QUESTION.search(words) or _CONDITION.search(words) or _DOUBT.search(words))


def outcome_of(words: str) -> str:
    """That of the first word that gives one; "decided" if none does."""
    patterns = [*((name, each) for name, each in _OUTCOMES.items() if name != "decided"), ("accepted", _FOR)]
    said = [(found.start(), outcome) for outcome, pattern in patterns if (found := pattern.search(words))]
    place, outcome = min(said, default=(len(words), "decided"))
    if _AGAINST.search(words, 0, place):
        return "rejected" if outcome == "accepted" else "decided"
    return outcome
