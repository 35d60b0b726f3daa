"""The expertise job: Leuski's expertise and trust for each person and topic, and their observed follow-through."""

import pandas as pd

from ...common.frames import among
from ..acts.names import REQUESTS
from .mail import EXAMPLES, MOST_ADDRESSED, evidence, read_letters

METHODS = ("default", "leuski")
FOLLOW_THROUGH = ["requests_answered", "requests_traceable", "promises_done", "promises_traceable"]
_LEAST_MESSAGES = 2


def find_expertise(
    messages: pd.DataFrame,
    message_acts: pd.DataFrame,
    recipients: pd.DataFrame,
    links: pd.DataFrame,
    profiles: pd.DataFrame,
    message_topics: pd.DataFrame,
    requests: pd.DataFrame,
    method: str = "default",
) -> dict[str, pd.DataFrame]:
    contributions = _contributions(read_letters(messages, message_acts, recipients), links)
    on_topic = contributions.merge(message_topics[["message", "topic"]]).assign(weight=1.0)
    rows = weigh(parts(on_topic, recipients, published=method == "leuski"), on_topic)
    humans = profiles.id[profiles.role.notna()]
    rows = rows[among(rows.person, humans)]
    if method != "leuski":
        rows = rows[rows.statements + rows.requests_received >= _LEAST_MESSAGES]
    owed = follow_through(requests.merge(message_topics[["message", "topic"]]), ["topic", "person"])
    overall = follow_through(requests, ["person"]).reset_index().rename(columns={"person": "id"})
    rows = rows.join(owed, on=["topic", "person"]).fillna(dict.fromkeys(FOLLOW_THROUGH, 0))
    overall = overall[among(overall.id, humans)]
    return {"expertise": rows, "follow_through": overall, "contributions": contributions}


def _contributions(letters: pd.DataFrame, links: pd.DataFrame) -> pd.DataFrame:
    """Each `message` with the flags `deliver`, `request` and `answer` (to another's), and others' `replies` to it."""
    authors = letters[["message", "sender"]]
    replies = links[["message", "parent"]].merge(authors).merge(authors.set_axis(["parent", "asker"], axis="columns"))
    replies = replies[replies.sender != replies.asker]
    request = letters[list(REQUESTS)].any(axis="columns")
    return letters[["message", "sender", "sent_at", "deliver"]].assign(
        request=request,
        answer=among(letters.message, replies.message[among(replies.parent, letters.message[request])]),
        replies=replies.parent.value_counts().reindex(letters.message, fill_value=0).to_numpy(),
    )[~letters.bulk]


def parts(on_topic: pd.DataFrame, recipients: pd.DataFrame, published: bool) -> pd.DataFrame:
    """Each `message` that counts for a `person`: a `statement`, an `answer`, or a `request` that they were sent.

    `on_topic` has contributions, each with a `topic` and a `weight`. Leuski counts all statements alike, and every
    request that arrives, even as a copy or among many.
    """
    stated = on_topic[on_topic.deliver].assign(person=lambda rows: rows.sender, part="statement")
    asked = on_topic[on_topic.request].merge(recipients[["message", "person", "field"]])
    asked = asked.assign(part="request", replies=0)
    stated.loc[stated.answer, "part"] = "answer"
    if not published:
        stated["weight"] *= 1 + stated.answer + stated.replies
        few = asked.groupby("message").person.transform("size") <= MOST_ADDRESSED
        asked = asked[few & (asked.field == "to") & (asked.person != asked.sender)]
    found = pd.concat([stated, asked])[["topic", "person", "message", "sent_at", "weight", "replies", "part"]]
    return found.sort_values(["weight", "sent_at", "message"], ascending=[False, True, True], ignore_index=True)


def weigh(parts: pd.DataFrame, on_topic: pd.DataFrame) -> pd.DataFrame:
    """By `topic` and `person`: `expertise` and `trust` with their counts, and statements to cite before requests."""
    states = parts.part != "request"
    counted = parts.assign(
        expertise=parts.weight * states, statements=states, answers=parts.part == "answer", requests_received=~states
    )
    totals = counted.groupby(["topic", "person"])[
        ["expertise", "statements", "answers", "replies", "requests_received"]
    ].sum()
    cited = evidence(pd.concat([parts[states], parts[~states]]), ["topic", "person"], EXAMPLES)
    rows = cited.drop(columns="messages").join(totals, on=["topic", "person"])
    rows["requests"] = rows.topic.map(on_topic.groupby("topic").request.sum()).astype(int)
    rows["trust"] = (rows.requests_received / rows.requests.where(rows.requests > 0)).fillna(0)
    return rows.round({"expertise": 3, "trust": 4})


def follow_through(requests: pd.DataFrame, keys: list[str]) -> pd.DataFrame:
    """What a `person` was asked or promised, leaving out whatever the archive cannot tell the fate of."""
    traceable = requests[~requests.status.isin(["cannot tell", "answered by another"])]
    asks = traceable.kind == "request"
    counts = traceable.assign(
        person=traceable.recipient.where(asks, traceable.sender),
        requests_answered=asks & traceable.answer.notna(),
        requests_traceable=asks,
        promises_done=~asks & (traceable.status == "done"),
        promises_traceable=~asks,
    )
    return counts.groupby(keys)[FOLLOW_THROUGH].sum()
