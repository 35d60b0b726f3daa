"""The messages that settled a matter."""

import re

import numpy as np
import pandas as pd

from ..analytics.acts.names import REQUESTS
from ..common.text import marked_reply
from .matter import CITED, SURE, Matter, matter, recipients, sentence_at
from .reader import Folder, per_edition, query
from .wording import (
    ANNOUNCEMENT,
    ASKS_FOR_RULING,
    CONGRATULATION,
    HEADLINE,
    RULING_WORD,
    is_unreal,
    outcome_of,
    wording,
)

NO_OUTCOME = "The outcome is not in this archive."

# Each sign has a weight, and the words that tell a reader of it.
_OF_SENTENCE = {
    "ruling": (3.0, "worded as a ruling"),
    "declaration": (2.0, "declares the outcome"),
    "report": (1.5, "reports a decision"),
    "act": (2.0, "labelled as a decision"),
    "formal": (1.0, "formally worded"),
    "named": (1.5, "the sentence names the matter"),
    "rival": (-3.0, "but it names another matter"),
    "vague": (-2.5, "but it does not say which way"),
    "put_off": (-1.0, "but it only puts the matter off"),
}
_OF_MESSAGE = {
    "announces": (1.5, "the subject announces it"),
    "congratulates": (1.5, "it congratulates"),
    "welcomed": (1.5, "thanks or congratulations follow"),
    "asked": (1.0, "the sender was asked to decide"),
    "decides": (0.75, "the sender decides other matters"),
    "senior": (0.5, "the sender is senior"),
    "proposer": (-1.0, "but the sender opened the matter"),
    "bulk": (-1.5, "but it is bulk mail under another subject"),
    "early": (-1.5, "but most of the debate came later"),
}
_SIGNS = _OF_SENTENCE | _OF_MESSAGE
_WEIGHTS = pd.Series({sign: weight for sign, (weight, _) in _SIGNS.items()})
_LEAST_SCORE = 4.5
_LEAST_FOR_WORDS = 1.5
_WORTH_TELLING = 0.3
_SOON = pd.Timedelta(days=3)
_MANY_DECISIONS = 30
_FEWEST_OWN_WORDS = 3
_FORMAL = re.compile(r"\b(?:hereby|herewith|officially|formally|provisionally|is now)\b", re.I)
_RULING_WORD = re.compile(RULING_WORD)
_COLUMNS = [*CITED, "outcome", "sentence", "score", "why", "reported", "text"]


def decisions(archive: Folder, topic: str, limit: int | None = 5) -> pd.DataFrame:
    """The likeliest first, each with its `outcome`, `sentence`, `score` and `why`. No rows: the outcome is not here.

    `reported` marks a message that tells of a decision made elsewhere. `text` is all of the sender's own words.
    """
    return _ranked(archive, topic)[:limit].copy()


def outcome(archive: Folder, topic: str) -> str:
    """In words for a reader: who settled the matter and when, or that the archive does not show it."""
    for ruling in decisions(archive, topic, 1).itertuples():
        who = ruling.sender if pd.notna(ruling.sender) else "an unknown sender"
        when = f"on {ruling.sent_at:%Y-%m-%d}" if pd.notna(ruling.sent_at) else "in an undated message"
        return f"Likeliest outcome: {ruling.outcome}, as {'reported' if ruling.reported else 'stated'} by {who} {when}."
    if held := len(matter(archive, topic).mail):
        return f"{NO_OUTCOME} Messages on the matter: {held:,}; none was found to settle it."
    return f"{NO_OUTCOME} No message names that topic; try fewer words."


@per_edition
def _ranked(archive: Folder, topic: str) -> pd.DataFrame:
    about = matter(archive, topic)
    found = _deciding_sentences(about).join(about.mail, on="id")
    if found.empty:
        return pd.DataFrame(columns=_COLUMNS)
    signs = found[list(_OF_SENTENCE)].join([_reception(about, found), _standing(archive, about, found)]).astype(float)
    found = found.assign(score=(signs @ _WEIGHTS).round(2), why=list(map(_why, signs.to_dict("records"))))
    found = found[found.score >= _LEAST_SCORE].sort_values(["score", "place"], ascending=[False, True])
    return found.assign(reported=found.report)[_COLUMNS].reset_index(drop=True)


def _deciding_sentences(about: Matter) -> pd.DataFrame:
    """Of each message that has any, the strongest, with the signs that it shows."""
    mail, acts = about.mail, about.acts[about.acts.act == "decide"]
    sentences = {(act.id, " ".join(act.sentence.split())): act.confidence for act in acts.itertuples()}
    for id, text in mail.text[mail.text.str.contains(RULING_WORD)].items():
        for word in _RULING_WORD.finditer(text):
            sentences.setdefault((id, sentence_at(text, word.start())[1]), 0.0)
    # Where the subject says it all, the text may say nothing.
    subjects = _first_titled(about, HEADLINE)
    headlines = set(subjects[mail.parent[subjects.index].isna()].items())
    sentences = dict.fromkeys(sorted(headlines), 0.0) | sentences

    rows, central = [], set(mail.index[mail.central])
    for (id, sentence), confidence in sentences.items():
        named = about.terms.named_in(sentence)
        if not (named or id in central):
            continue
        worded = ("report", outcome_of(sentence)) if (id, sentence) in headlines else wording(sentence)
        if worded or (confidence >= SURE and not is_unreal(sentence)):
            form, result = worded or (None, outcome_of(sentence))
            rows.append(
                {"id": id, "sentence": sentence, "outcome": result, "act": confidence, "named": named}
                | {each: form == each for each in ("ruling", "declaration", "report")}
                | {"formal": bool(_FORMAL.search(sentence)), "rival": about.terms.rival_in(sentence) / (1 + 2 * named)}
                | {"vague": result == "decided", "put_off": result == "deferred"}
            )
    found = pd.DataFrame(rows, columns=["id", "sentence", "outcome", *_OF_SENTENCE]).astype({"id": "str"})
    # A ruling pasted into a later message is not that sender's.
    found = found.sort_values("id", key=lambda ids: ids.map(mail.place), kind="stable")
    found = found[~found.sentence.duplicated() | found.sentence.map(lambda words: words.count(" ") < _FEWEST_OWN_WORDS)]
    found = found[(found.outcome != "decided") | (found.act > 0) | found.named]
    strength = found[list(_OF_SENTENCE)].astype(float) @ _WEIGHTS[list(_OF_SENTENCE)]
    # However senior the sender and warm the replies, the words themselves must settle something.
    strongest = strength[strength >= _LEAST_FOR_WORDS].sort_values(ascending=False, kind="stable")
    return found.loc[strongest.index].drop_duplicates("id")


def _first_titled(about: Matter, pattern: re.Pattern[str]) -> pd.Series:
    """The subjects that fit, each by the id of its first message."""
    first = about.titles.drop_duplicates()
    return first[first.map(pattern.search).notna()]


def _reception(about: Matter, found: pd.DataFrame) -> pd.DataFrame:
    """How a message is titled and answered, and where it falls in the debate."""
    mail, debate = about.mail, about.mail[about.mail.central]
    announcing = _first_titled(about, ANNOUNCEMENT)
    cheers = mail[mail.text.str.contains(CONGRATULATION)]
    thanks = mail[mail.index.isin(about.acts.id[about.acts.act == "acknowledge"]) | mail.index.isin(cheers.index)]
    cheering = list(zip(cheers.sent_at, cheers.sender_id, strict=True))
    thanking = list(zip(thanks.parent, thanks.sender_id, strict=True))

    def welcomed(id: str, sender: str, sent_at: pd.Timestamp) -> float:
        thanked = {who for parent, who in thanking if parent == id} - {sender}
        cheered = {who for when, who in cheering if sent_at < when < sent_at + _SOON} - {sender}
        return min(1, len(cheered) / 3 + bool(thanked) / 3)

    later = 1 - debate.place.searchsorted(found.place, side="right") / len(debate) if len(debate) else 0
    welcomes = list(map(welcomed, found.id, found.sender_id, found.sent_at, strict=True))
    return pd.DataFrame(
        {
            "announces": found.id.isin(announcing.index),
            "congratulates": found.id.isin(cheers.index),
            "welcomed": welcomes * ~found.vague.astype(bool),
            "bulk": found.bulk & ~found.titled,
            "early": np.clip(2 * later - 1, 0, 1),
        }
    )


def _standing(archive: Folder, about: Matter, found: pd.DataFrame) -> pd.DataFrame:
    """Whether the sender was the one to decide."""
    mail, acts = about.mail, about.acts
    asks = acts[acts.act.isin(REQUESTS) & acts.sentence.str.contains(ASKS_FOR_RULING)].join(mail.place, on="id")
    seeking = {*asks.id, *acts.id[acts.act == "request_advice"]}
    sent_to = asks.merge(recipients(archive, asks.id.drop_duplicates()).query("field == 'to'").astype("str"))

    def asked(ruling: pd.Series) -> bool:
        earlier = asks[asks.place < ruling.place]
        first_name = re.escape(str(ruling.sender).partition(" ")[0])
        return (
            ruling.parent in seeking
            or bool(re.search(rf"\b{first_name}\b", " ".join(earlier.sentence)))
            or ruling.sender_id in sent_to.recipient_id[sent_to.place < ruling.place].tolist()
        )

    here = mail.sender_id[acts.id[(acts.act == "decide") & (acts.confidence >= SURE)].unique()].value_counts()
    elsewhere = _decisions_by_person(archive).sub(here, fill_value=0)
    opening = mail[mail.titled].head(1)
    opening = opening[opening.parent.isna() & ~opening.subject.map(marked_reply).astype(bool)]
    return pd.DataFrame(
        {
            "asked": found.apply(asked, axis=1),
            "decides": (np.log1p(found.sender_id.map(elsewhere).fillna(0)) / np.log1p(_MANY_DECISIONS)).clip(0, 1),
            "senior": (found.seniority.fillna(0) / 2).clip(0, 1),
            "proposer": found.sender_id.isin(opening.sender_id)
            & ~found.id.isin(opening.index)
            & found.outcome.isin(["accepted", "decided"]),
        }
    )


@per_edition
def _decisions_by_person(archive: Folder) -> pd.Series:
    counts = query(
        archive,
        """MATCH (p:Person)-[:SENT]->(m:Message)-[:PERFORMS]->(a:Act) WHERE a.name = 'decide' AND a.confidence >= $sure
        RETURN p.id AS id, count(DISTINCT m.id) AS decisions""",
        sure=SURE,
    )
    return counts.set_index("id").decisions.astype(float)


def _why(signs: dict[str, float]) -> str:
    told = sorted((sign for sign in _SIGNS if signs[sign] >= _WORTH_TELLING), key=lambda sign: _SIGNS[sign][0] < 0)
    return "; ".join(_SIGNS[sign][1] for sign in told)
