"""The mail on one matter, gathered across threads."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from ..analytics.acts.sentences import MAX_CHARACTERS, sentence_spans
from ..common.text import bare_subject
from .clauses import along, beside, nodes
from .reader import Folder, per_edition, require
from .search import hits
from .terms import Terms, terms_in

CITED = ["id", "message_id", "sent_at", "sender", "sender_id", "subject", "recovered"]
"""The columns by which a message is cited."""
RECIPIENT = "p.id AS recipient_id, p.name AS recipient, CASE WHEN t.implied THEN 'implied' ELSE t.field END AS field"
"""`field` is to, cc or bcc; or "implied" for the author of what a message without recipients answers."""
SURE = 0.5
"""The confidence from which an act is likelier than not."""

_MOST_BY_SUBJECT = 2000
_MOST_MENTIONS = 500
_SHARE_OF_TASK = 1 / 3
_NEAR = pd.Timedelta(days=90)
_LONGEST_SENTENCE = 600


@dataclass(frozen=True)
class Matter:
    terms: Terms
    mail: pd.DataFrame
    """By id, in time order. `matches` names the topic, `titled` in its subject; `central` is titled or in its tasks."""
    acts: pd.DataFrame

    @cached_property
    def titles(self) -> pd.Series:
        """The bare subject of each `titled` message."""
        subjects = self.mail.subject[self.mail.titled]
        return subjects.map({subject: bare_subject(subject) for subject in subjects.unique()}).astype("str")


def recipients(archive: Folder, ids: pd.Series | pd.Index) -> pd.DataFrame:
    return along(archive, ids, "-[t:SENT_TO]->(p:Person)", RECIPIENT)


def near(times: pd.Series, others: pd.Series) -> pd.Series:
    """Whether each time is close to one of the others, if there are any. A word far from its matter means another."""
    known = others.dropna().sort_values()
    if known.empty:
        return pd.Series(True, times.index)
    return times.isna() | (known.searchsorted(times + _NEAR) > known.searchsorted(times - _NEAR))


def sentence_at(text: str, place: int) -> tuple[int, str]:
    """Where the sentence around a place starts, and its words."""
    opening = max(0, place - _LONGEST_SENTENCE)
    for start, stop in sentence_spans(text, opening, min(len(text), place + _LONGEST_SENTENCE)):
        if stop > place:
            return start, " ".join(text[start:stop].split())
    return place, ""


def naming_sentence(wanted: Terms, text: str) -> str | None:
    places = sorted(found.start() for word in wanted.words if (found := word.search(text)))
    sentences = [sentence_at(text, place)[1] for place in places]
    return next(filter(wanted.named_in, sentences), None)


@per_edition
def matter(archive: Folder, topic: str) -> Matter:
    require(archive, "acts")
    wanted = terms_in(archive, topic)
    titled = pd.Index(hits(archive, wanted.in_subject, _MOST_BY_SUBJECT).id)
    exact, loose = (
        pd.Index(hits(archive, f"({search}) NOT ({wanted.in_subject})", _MOST_MENTIONS).id)
        for search in (wanted.exactly, wanted.loosely)
    )
    central = titled.union(_in_its_tasks(archive, titled, exact)) if wanted.plain else titled
    mail = _details(archive, central.union(exact).union(loose))
    mail = mail.assign(titled=mail.index.isin(titled), central=mail.index.isin(central))
    mail["matches"] = mail.index.isin(titled.union(exact).union(loose))
    mail = mail[mail.central | mail.index.isin(exact) | near(mail.sent_at, mail.sent_at[mail.titled])]
    acts = along(
        archive,
        mail.index,
        "-[:PERFORMS]->(a:Act) WHERE a.name <> 'deliver'",
        "a.name AS act, a.sentence AS sentence, a.start AS start, a.confidence AS confidence",
    ).astype({"id": "str", "act": "str", "sentence": "str", "start": int, "confidence": float})
    # The papers' models label whole messages, which cannot be quoted as the sentence that decides or objects.
    acts = acts[acts.sentence.str.len() <= _LONGEST_SENTENCE]
    return Matter(wanted, mail, acts.sort_values(["id", "start", "act"], ignore_index=True))


def _in_its_tasks(archive: Folder, titled: pd.Index, exact: pd.Index) -> pd.Index:
    """A ruling may come under a new subject, or in a reply that does not name the matter at all."""
    named = along(
        archive, titled if len(titled) else exact, "-[:IN_TASK]->(t:Task)", "t.id AS task, t.messages AS held"
    )
    share = named.task.map(named.task.value_counts()) / named.held
    tasks = named.task[share >= _SHARE_OF_TASK].drop_duplicates()
    members = along(archive, tasks, "<-[:IN_TASK]-(m:Message)", "m.id AS message", label="Task")
    return pd.Index(members.message, dtype="str")


def _details(archive: Folder, ids: pd.Index) -> pd.DataFrame:
    mail = nodes(archive, ids, ["message_id", "sent_at", "subject", "recovered", "text", "bulk"])
    senders = "p.id AS sender_id, p.name AS sender, p.seniority AS seniority"
    mail = beside(mail, along(archive, ids, "<-[:SENT]-(p:Person)", senders))
    mail = beside(mail, along(archive, ids, "-[:REPLY]->(parent:Message)", "parent.id AS parent"))
    texts = ["id", "message_id", "sender", "sender_id", "subject", "text", "parent"]
    mail = mail.astype({**dict.fromkeys(texts, "str"), "recovered": bool, "bulk": bool, "seniority": float})
    mail = mail.assign(
        sent_at=pd.to_datetime(mail.sent_at, utc=True),
        subject=mail.subject.fillna(""),
        text=mail.text.fillna("").str.slice(0, MAX_CHARACTERS),
    )
    return mail.sort_values(["sent_at", "id"]).assign(place=np.arange(len(mail))).set_index("id")
