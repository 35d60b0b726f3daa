"""The message that answers a request or follows up a promise."""

import pandas as pd

from ...common.frames import among
from .outcomes import STATUS_OF_ACT, SURE

_GENERATIONS = 4
_SOON = pd.Timedelta(days=30)


def answers(
    ledger: pd.DataFrame,
    messages: pd.DataFrame,
    acts: pd.DataFrame,
    links: pd.DataFrame,
    forwards: pd.DataFrame,
    recipients: pd.DataFrame,
    task_messages: pd.DataFrame,
) -> pd.DataFrame:
    """For each `id` that has one: the `answer`, its `basis`, sentence and delay, and the `status` that it gives."""
    owed = ledger[["id", "kind", "act", "message", "sent_at", "sender", "owed_by", "owed_to"]]
    later = messages[["id", "sender", "sent_at"]].set_axis(["answer", "author", "answered_at"], axis="columns")
    asks = owed[owed.kind == "request"]
    replies = owed.merge(_descendants(links)).merge(later)
    own = replies.author == replies.owed_by
    other = (replies.kind == "request") & (replies.generation == 1) & (replies.author != replies.sender)
    passed = asks.merge(forwards.set_axis(["answer", "message"], axis="columns")).merge(later)
    found = pd.concat(
        [
            replies[own | (other & replies.owed_by.isna())].assign(rank=0, basis="reply"),
            _later_in_task(owed, later, recipients, task_messages).assign(
                rank=1, basis="same task", status="followed up"
            ),
            passed[passed.author == passed.owed_by].assign(rank=2, basis="forward", status="passed on"),
            replies[other & ~(replies.answered_at - replies.sent_at > _SOON)].assign(
                rank=3, basis="reply", status="answered by another"
            ),
        ],
        ignore_index=True,
    )

    telling = acts[among(acts.name, pd.Series(list(STATUS_OF_ACT))) & (acts.confidence >= SURE)]
    telling = telling.sort_values(["confidence", "id"], ascending=False).drop_duplicates("message").set_index("message")
    told = found.answer.map(telling.name).map(STATUS_OF_ACT).astype("str")
    kept = (found.kind == "promise") & (told == "done")
    # Further down a thread, a refusal or a promise may be about something else.
    found["told"] = told.where(kept | ((found.kind == "request") & found.status.isna() & (found.generation == 1)))
    found["rank"] -= 2 * kept
    found = found.sort_values(["rank", "answered_at", "answer"]).drop_duplicates("id", ignore_index=True)

    plain = found.kind.map({"request": "answered", "promise": "followed up"})
    hours = (found.answered_at - found.sent_at).dt.total_seconds() / 3600
    return found[["id", "answer", "basis"]].assign(
        status=found.told.fillna(found.status).fillna(plain),
        answer_sentence=found.answer.map(telling.sentence).where(found.told.notna()).astype("str"),
        # A reply stamped before its request shows a wrong clock, not a delay.
        delay_hours=hours.where(hours >= 0).round(2),
    )


def _descendants(links: pd.DataFrame) -> pd.DataFrame:
    """Each `message` with each `answer` that lies a few replies below it."""
    parents = links.set_index("message").parent
    generations = [pd.DataFrame({"answer": links.message, "message": links.parent, "generation": 1})]
    for generation in range(2, _GENERATIONS + 1):
        above = generations[-1].message.map(parents).astype("str")
        generations.append(generations[-1].assign(message=above, generation=generation).dropna())
    return pd.concat(generations)


def _later_in_task(
    owed: pd.DataFrame, later: pd.DataFrame, recipients: pd.DataFrame, task_messages: pd.DataFrame
) -> pd.DataFrame:
    """People also answer afresh: the next message of the task from the one to the other."""
    tasks = task_messages.set_index("message").task
    sent = later.merge(recipients[["message", "person"]].set_axis(["answer", "owed_to"], axis="columns"))
    sent = sent.assign(task=sent.answer.map(tasks).astype("str"), owed_by=sent.author).dropna()
    waiting = owed.assign(task=owed.message.map(tasks).astype("str")).dropna()
    if waiting.empty:
        return waiting
    found = pd.merge_asof(
        waiting.sort_values("sent_at"),
        sent.sort_values(["answered_at", "answer"]),
        left_on="sent_at",
        right_on="answered_at",
        by=["task", "owed_by", "owed_to"],
        direction="forward",
        allow_exact_matches=False,
        tolerance=_SOON,
    )
    return found.dropna(subset="answer")
