"""The relationships job: what passes between two people, and who reports to, assists or advises whom."""

import pandas as pd

from ...common.frames import among
from ..acts.names import ACTS
from . import leuski
from .circles import find_circles
from .mail import deliveries, evidence, is_direct, read_letters
from .managers import find_managers
from .naming import Directory
from .spheres import PRIVATE, WORK
from .statements import stated_lines

METHODS = ("default", "leuski")
_COLUMNS = ["person", "other", "confidence", "basis", "messages", "first_seen", "last_seen", "examples"]
_HALF_SURE = 2


def find_relationships(
    messages: pd.DataFrame,
    message_acts: pd.DataFrame,
    recipients: pd.DataFrame,
    people: pd.DataFrame,
    links: pd.DataFrame,
    profiles: pd.DataFrame,
    titles: pd.DataFrame,
    proxies: pd.DataFrame,
    message_spheres: pd.DataFrame,
    method: str = "default",
) -> dict[str, pd.DataFrame]:
    letters = read_letters(messages, message_acts, recipients)
    letters["private"] = among(letters.message, message_spheres.id[message_spheres.sphere == PRIVATE])
    sent = deliveries(letters, recipients)
    humans = people.merge(profiles.loc[profiles.role.notna(), ["id", "role", "seniority"]])
    humans = humans.join(titles.groupby("person").rung.max(), on="id")
    written = sent[~sent.bulk & among(sent.sender, humans.id) & among(sent.person, humans.id)]
    work = written[~written.private]
    if method == "leuski":
        found = leuski.relationships(work, humans.set_index("id").role)
    else:
        to_lists = recipients.message[among(recipients.person, people.id[people.kind == "list"])]
        closed = work[~work.implied & ~among(work.message, to_lists)]
        assists = _assistants(proxies)
        stated = stated_lines(messages, humans, Directory(humans, pd.concat([messages.sender, recipients.person])))
        managers = find_managers(closed, messages, humans, stated, assists)
        advises = _advisers(work[is_direct(work)], links, staff=pd.concat([managers, assists]))
        found = {"reports_to": managers, "assists": assists, "advises": advises}
    found = {name: rows[_COLUMNS].round({"confidence": 3}).assign(sphere=WORK) for name, rows in found.items()}
    return {"ties": _ties(sent), **found, **find_circles(work[is_direct(work)], people)}


def _ties(sent: pd.DataFrame) -> pd.DataFrame:
    pairs = sent.assign(direct=is_direct(sent)).groupby(["sender", "person"])
    ties = pairs.sent_at.agg(messages="size", first_seen="min", last_seen="max")
    ties = ties.join(pairs[["direct", "private", *ACTS]].sum()).reset_index()
    return ties.assign(sphere=(2 * ties.private > ties.messages).map({True: PRIVATE, False: WORK}).astype("str"))


def _assistants(proxies: pd.DataFrame) -> pd.DataFrame:
    habits = proxies[proxies.established].rename(columns={"agent": "person", "principal": "other"})
    weight = habits.messages + 2 * habits.signs.map(len)
    return habits.assign(
        confidence=weight / (weight + _HALF_SURE),
        basis=habits.signs.map(", ".join).astype("str"),
    )


def _advisers(direct: pd.DataFrame, links: pd.DataFrame, staff: pd.DataFrame) -> pd.DataFrame:
    """Advice given in reply, that flows mostly one way. What managers tell their own `staff` is part of managing."""
    asked = direct.loc[direct.request_advice | direct.request_info, ["message", "sender", "person", "request_advice"]]
    asked = asked.set_axis(["parent", "person", "sender", "for_advice"], axis="columns")
    replies = direct.merge(links[["message", "parent"]]).merge(asked)
    advice = replies[replies.propose | replies.refuse | replies.for_advice & replies.deliver]
    advice = advice.sort_values(["for_advice", "propose", "sent_at", "message"], ascending=[False, False, True, True])
    given = evidence(advice.rename(columns={"sender": "person", "person": "other"}), ["person", "other"], None)
    returned = given[["other", "person", "messages"]].set_axis(["person", "other", "returned"], axis="columns")
    given = given.merge(returned, how="left").fillna({"returned": 0})
    given["confidence"] = (given.messages - given.returned) / (given.messages + given.returned + _HALF_SURE)
    managing = among(given.other + given.person, staff.person + staff.other)
    return given[(given.confidence >= 0.5) & ~managing].assign(basis="answers to requests for advice")
