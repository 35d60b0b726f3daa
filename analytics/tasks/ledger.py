"""The requests job: each request and promise, and what the archive shows of its fate."""

import pandas as pd

from ...common.frames import among
from ..acts import REQUESTS
from .addressees import addressees
from .answers import answers
from .coverage import where_held
from .deadlines import deadlines

_SILENCE = {"request": "no reply in this archive", "promise": "no follow-up in this archive"}
_COLUMNS = (
    ["id", "kind", "act", "message", "sent_at", "sender", "recipient", "sentence", "confidence"]
    + ["deadline", "deadline_text", "status", "answer", "answer_sentence", "basis", "delay_hours", "held_in"]
)  # fmt: skip


def find_requests(
    messages: pd.DataFrame,
    message_acts: pd.DataFrame,
    acts: pd.DataFrame,
    links: pd.DataFrame,
    forwards: pd.DataFrame,
    recipients: pd.DataFrame,
    people: pd.DataFrame,
    copies: pd.DataFrame,
    task_messages: pd.DataFrame,
) -> dict[str, pd.DataFrame]:
    """A row for each message, kind and recipient. A request is its recipient's to answer, a promise its sender's."""
    written = messages[~among(messages.id, message_acts.id[message_acts.bulk])]
    made = acts[acts.name.isin([*REQUESTS, "commit"])].rename(columns={"name": "act"}).drop(columns="id")
    made = made.merge(written[["id", "sender", "sent_at"]].rename(columns={"id": "message"}))
    made["kind"] = made.act.map(lambda act: "promise" if act == "commit" else "request").astype("str")
    ledger = addressees(made.join(deadlines(made, messages)), messages, links, recipients, people)

    ledger["id"] = ledger.message + "-" + ledger.kind + ("-" + ledger.recipient).fillna("")
    ledger["undated"] = ledger.deadline_text.isna()
    ledger = ledger.sort_values(
        ["id", "undated", "confidence", "start", "act"], ascending=[True, True, False, True, True]
    )
    ledger = ledger.drop_duplicates("id", ignore_index=True)
    asks = ledger.kind == "request"
    ledger["owed_by"] = ledger.recipient.where(asks, ledger.sender)
    ledger["owed_to"] = ledger.sender.where(asks, ledger.recipient)

    ledger = ledger.merge(answers(ledger, written, acts, links, forwards, recipients, task_messages), how="left")
    ledger["held_in"] = where_held(ledger, copies, recipients, people)
    silence = ledger.kind.map(_SILENCE).where(ledger.held_in.notna(), "cannot tell")
    ledger["status"] = ledger.status.fillna(silence).astype("str")
    return {"requests": ledger[_COLUMNS]}
