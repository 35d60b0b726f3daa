"""Tables for the tasks and requests jobs, with the acts given, so that no test hangs on a model."""

import inspect
from datetime import timedelta

import pandas as pd
from mail import START

from letterbook.analytics.acts import ACTS
from letterbook.analytics.tasks import find_requests, find_tasks

TIME = "datetime64[us, UTC]"


def note(id, subject="Weir", text="", *, sender="ada", to="ben", cc="", days=0.0, **more):
    """`more` may hold `reply_to`, `forwards`, `bulk`, `held_by`, `date_text`, and a sentence for each act, by name."""
    sent_at = None if days is None else START + timedelta(days=days)
    return {"id": id, "subject": subject, "text": text, "sender": sender, "to": to, "cc": cc, "sent_at": sent_at} | more


def tables(notes):
    def frame(rows, columns, **kinds):
        return pd.DataFrame(rows, columns=columns.split()).astype(dict.fromkeys(columns.split(), "str") | kinds)

    def said(note):
        return {name: words for name, words in note.items() if name in ACTS}

    addressed = [
        (n["id"], person, field, False) for n in notes for field in ("to", "cc") for person in n[field].split()
    ]
    names = sorted({row[1] for row in addressed} | {n["sender"] for n in notes if n["sender"]})
    return {
        "messages": frame(
            [
                (
                    n["id"],
                    n["subject"],
                    n["text"] or " ".join(said(n).values()),
                    n["sender"],
                    n["sent_at"],
                    n.get("date_text"),
                )
                for n in notes
            ],
            "id subject text sender sent_at date_text",
            sent_at=TIME,
        ).assign(recovered=False),
        "message_acts": frame([(n["id"], n.get("bulk", False)) for n in notes], "id bulk", bulk=bool),
        "acts": frame(
            [(f"{n['id']}-{act}", n["id"], act, words, 0, 0.9) for n in notes for act, words in said(n).items()],
            "id message name sentence start confidence",
            start=int,
            confidence=float,
        ),
        "links": frame([(n["id"], n["reply_to"]) for n in notes if "reply_to" in n], "message parent"),
        "forwards": frame([(n["id"], n["forwards"]) for n in notes if "forwards" in n], "holder quoted"),
        "recipients": frame(addressed, "message person field implied", implied=bool),
        "people": frame(
            [(name, name.title(), "list" if name == "staff" else "person") for name in names], "id name kind"
        ),
        "copies": frame(
            [
                (n["id"], n["sender"], n["sent_at"], n.get("held_by"), n.get("held_by", "") == n["sender"])
                for n in notes
            ],
            "message sender sent_at custodian outgoing",
            sent_at=TIME,
            outgoing=bool,
        ),
    }


def analysed(*notes, method="default"):
    made = tables(notes) | {"method": method}
    for job in (find_tasks, find_requests):
        made |= job(**{name: made[name] for name in inspect.signature(job).parameters})
    return made
