"""How word of a matter spread: who first wrote of it or was sent it, when, and through whom."""

import pandas as pd

from ..common.frames import among
from .catalogue import catalogue
from .matter import naming_sentence, near, recipients
from .messages import messages
from .reader import Folder, per_edition
from .search import hits
from .terms import terms_in

_COLUMNS = [
    "sent_at", "person", "how", "field", "through", "subject", "sentence",
    "id", "message_id", "recovered", "person_id", "through_id",
]  # fmt: skip

_AT_A_TIME = 20


def spread(archive: Folder, topic: str, limit: int | None = 20) -> pd.DataFrame:
    """Each person's first message on the topic, earliest first: `how` is "wrote" or "was sent", `through` its sender.

    `sentence` is null where the topic stands only in the subject or in quoted or forwarded text.
    """
    ids = mentions(archive, topic).id
    batch = len(ids) if limit is None else _AT_A_TIME
    while len(first := _first_of_each(archive, ids[:batch])) < (limit or 0) and batch < len(ids):
        batch *= 5
    first, wanted = first[:limit], terms_in(archive, topic)
    sentences = {id: naming_sentence(wanted, text) for id, text in first.groupby("id").text.first().dropna().items()}
    return first.assign(sentence=first.id.map(sentences))[_COLUMNS].reset_index(drop=True)


@per_edition
def mentions(archive: Folder, topic: str) -> pd.DataFrame:
    """The `id` and `sent_at` of every dated message that shows the topic, if only in a quote, in time order."""
    wanted = terms_in(archive, topic)
    titled, exact, loose = (
        pd.Index(hits(archive, search, None, everything=True).id)
        for search in (wanted.in_subject, wanted.exactly, wanted.loosely)
    )
    mail = catalogue(archive).messages[["id", "sent_at"]]
    found = mail[among(mail.id, loose.append(exact))].dropna().sort_values(["sent_at", "id"])
    found = found[among(found.id, exact) | near(found.sent_at, found.sent_at[among(found.id, titled)])]
    return found.reset_index(drop=True)


def _first_of_each(archive: Folder, ids: pd.Series) -> pd.DataFrame:
    mail = messages(archive, ids).rename_axis("place").reset_index()
    wrote = mail.assign(person=mail.sender, person_id=mail.sender_id, how="wrote").dropna(subset="person_id")
    sent = mail.merge(recipients(archive, ids), on="id").assign(how="was sent")
    names = {"recipient": "person", "recipient_id": "person_id", "sender": "through", "sender_id": "through_id"}
    everyone = pd.concat([wrote, sent.rename(columns=names)])
    everyone = everyone.sort_values(["place", "how", "field", "person"], ascending=[True, False, False, True])
    return everyone.drop_duplicates("person_id")
