"""What is said of each task: its title, status and deadline, and who took part."""

import numpy as np
import pandas as pd

from ...common.frames import among
from ..acts import REQUESTS
from .deadlines import deadlines
from .outcomes import STATUS_OF_ACT, SURE

_NO_OUTCOME = "no outcome in this archive"
_PART_OF_ACT = {
    "decide": "decided",
    "propose": "proposed",
    "refuse": "objected",
    "done": "carried out",
    "commit": "committed",
} | dict.fromkeys(REQUESTS, "asked")
_PARTS = (*dict.fromkeys(_PART_OF_ACT.values()), "wrote", "was sent")
"""The foremost first."""
_LONGEST_TITLE = 120


def summarise(
    members: pd.DataFrame, acts: pd.DataFrame, links: pd.DataFrame, recipients: pd.DataFrame
) -> dict[str, pd.DataFrame]:
    """`members` are messages in time order, each with its `task` and its bare subject as `title`."""
    places = members[["id", "task", "sender"]].rename(columns={"id": "message"}).assign(place=range(len(members)))
    acts = acts[acts.name != "deliver"].merge(places).sort_values(["place", "confidence", "id"], ignore_index=True)
    parts = _parts(places, acts, recipients)
    by_task = members.groupby("task")
    tasks = pd.DataFrame(
        {
            "title": _titles(members),
            "started_at": by_task.sent_at.min(),
            "ended_at": by_task.sent_at.max(),
            "messages": by_task.size(),
        }
    )
    tasks["people"] = parts.task.value_counts().reindex(tasks.index, fill_value=0)
    tasks = tasks.join(_statuses(places, acts, links)).join(_deadlines(acts, members)).fillna({"status": _NO_OUTCOME})
    return {"tasks": tasks.rename_axis("id").reset_index(), "task_parts": parts}


def _titles(members: pd.DataFrame) -> pd.Series:
    """The first subject, or failing any the opening words."""
    titled = members.loc[members.title != "", ["task", "title"]].drop_duplicates("task")
    untitled = members[~among(members.task, titled.task)]
    words = untitled.text.str.slice(0, 400).str.replace(r"\s+", " ", regex=True).str.strip()
    openings = untitled[["task"]].assign(title=words.str.replace(r"^(.{50}\S*) .*", r"\1…", regex=True))[words != ""]
    titles = pd.concat([titled, openings, untitled[["task"]].assign(title="(no subject)")]).drop_duplicates("task")
    return titles.set_index("task").title.str.slice(0, _LONGEST_TITLE)


def _statuses(places: pd.DataFrame, acts: pd.DataFrame, links: pd.DataFrame) -> pd.DataFrame:
    """The latest decision or work done; else a closing refusal; else the latest promise or closing request."""
    told = acts.assign(status=acts.name.map(STATUS_OF_ACT | dict.fromkeys(REQUESTS, "open")).astype("str")).dropna(
        subset="status"
    )
    responses = places[places.sender != places.groupby("task").sender.transform("first")]
    senders = places.set_index("message").sender
    replies = links[among(links.message, places.message)]
    answered = among(told.message, replies.parent[replies.message.map(senders) != replies.parent.map(senders)])

    sure = told.confidence >= SURE
    waits = (told.status == "open") & ~answered & told.place.isin(places.groupby("task").place.max())
    reopens = waits & (told.name == "request_action") & ~among(told.task, told.task[sure & (told.status == "decided")])
    settles = sure & told.status.isin(["decided", "done"])
    # In a debate that goes on, an objection settles nothing.
    declines = sure & (told.status == "declined") & told.place.isin(responses.groupby("task").place.max())
    promises = sure & (told.status == "committed")
    told["weight"] = np.select([settles | reopens, declines, promises | waits], [3, 2, 1])
    told = told.assign(states=~waits)[told.weight > 0].sort_values(["weight", "place", "states"], kind="stable")
    latest = told.drop_duplicates("task", keep="last").set_index("task")
    return latest[["status", "message", "sentence"]].set_axis(["status", "status_message", "status_sentence"], axis=1)


def _deadlines(acts: pd.DataFrame, members: pd.DataFrame) -> pd.DataFrame:
    """The one stated last, since deadlines move."""
    owed = acts[acts.name.isin([*REQUESTS, "commit"])]
    stated = owed.join(deadlines(owed, members), how="inner").dropna(subset="deadline")
    latest = stated.drop_duplicates("task", keep="last").set_index("task")
    columns = {"deadline": "deadline", "message": "deadline_message", "sentence": "deadline_sentence"}
    return latest[list(columns)].rename(columns=columns)


def _parts(places: pd.DataFrame, acts: pd.DataFrame, recipients: pd.DataFrame) -> pd.DataFrame:
    """Each person's `parts`, and the foremost `part` with the `message` and `sentence` that show it."""
    sure = acts[(acts.confidence >= SURE) | acts.name.isin(REQUESTS)]
    shown = pd.concat(
        [
            sure.assign(person=sure.sender, part=sure.name.map(_PART_OF_ACT).astype("str")),
            places.assign(person=places.sender, part="wrote"),
            recipients[["message", "person"]].merge(places).assign(part="was sent"),
        ],
        ignore_index=True,
    ).dropna(subset=["person", "part"])
    # The surest decision, but the first proposal or objection.
    shown["place"] = shown.place.mask(shown.part == "decided", 0)
    shown["bit"] = shown.part.map({part: 1 << at for at, part in enumerate(_PARTS)}).astype(int)
    shown = shown.sort_values(["bit", "place", "confidence"], ascending=[True, True, False])
    shown["messages"] = shown.part == "wrote"
    shown["bit"] *= ~shown.duplicated(["task", "person", "bit"])
    totals = shown.groupby(["task", "person"])[["messages", "bit"]].transform("sum")
    lists = {bits: [part for at, part in enumerate(_PARTS) if bits >> at & 1] for bits in totals.bit.unique()}
    parts = shown.assign(messages=totals.messages, parts=totals.bit.map(lists)).drop_duplicates(["task", "person"])
    columns = ["task", "person", "part", "parts", "message", "sentence", "messages"]
    return parts[columns].sort_values(["task", "person"], ignore_index=True)
