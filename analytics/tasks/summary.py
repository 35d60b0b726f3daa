"""What is said of each task: its title, status and deadline, and who took part."""

import pandas as pd

from ...common.frames import among
from ..acts import REQUESTS
from .deadlines import deadlines

NO_OUTCOME = "no outcome in this archive"
_STATUS_OF_ACT = {"decide": "decided", "done": "done", "refuse": "declined", "commit": "committed"} | dict.fromkeys(
    REQUESTS, "open"
)
_PART_OF_ACT = {
    "decide": "decided",
    "done": "carried out",
    "propose": "proposed",
    "refuse": "objected",
    "commit": "committed",
} | dict.fromkeys(REQUESTS, "asked")
PARTS = (*dict.fromkeys(_PART_OF_ACT.values()), "wrote", "was sent")
"""The foremost first."""
_SURE = 0.5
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
    tasks = tasks.join(_statuses(places, acts, links)).join(_deadlines(acts, members)).fillna({"status": NO_OUTCOME})
    return {"tasks": tasks.rename_axis("id").reset_index(), "task_parts": parts}


def _titles(members: pd.DataFrame) -> pd.Series:
    """The commonest subject, or failing any the opening words."""
    titled = members.loc[members.title != "", ["task", "title"]]
    uses = titled.groupby(["task", "title"]).title.transform("size")
    commonest = titled.loc[uses.sort_values(ascending=False, kind="stable").index]
    untitled = members[~among(members.task, titled.task)]
    words = untitled.text.str.slice(0, 400).str.replace(r"\s+", " ", regex=True).str.strip()
    openings = untitled[["task"]].assign(title=words.str.replace(r"^(.{50}\S*) .*", r"\1…", regex=True))[words != ""]
    titles = pd.concat([commonest, openings, untitled[["task"]].assign(title="(no subject)")]).drop_duplicates("task")
    return titles.set_index("task").title.str.slice(0, _LONGEST_TITLE)


def _statuses(places: pd.DataFrame, acts: pd.DataFrame, links: pd.DataFrame) -> pd.DataFrame:
    """The latest decision or report of work done; failing those, the latest refusal, promise or unanswered request."""
    told = acts.assign(status=acts.name.map(_STATUS_OF_ACT).astype("str")).dropna(subset="status")
    senders = places.set_index("message").sender
    replies = links[among(links.message, places.message)]
    answered = among(told.message, replies.parent[replies.message.map(senders) != replies.parent.map(senders)])
    last = told.place == told.task.map(places.groupby("task").place.max())
    asks, declines = told.status == "open", told.status == "declined"
    # In a debate that goes on, an objection settles nothing.
    stands = (asks & ~answered & last) | (~asks & (told.confidence >= _SURE) & (~declines | last))
    settles = told.status.isin(["decided", "done"]) | ((told.name == "request_action") & last)
    told = told.assign(settles=settles, states=~asks)[stands].sort_values(["settles", "place", "states"], kind="stable")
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
    """Each person's foremost `part`, with the `message` and `sentence` that show it best."""
    sure = acts[(acts.confidence >= _SURE) | acts.name.isin(REQUESTS)]
    shown = pd.concat(
        [
            sure.assign(person=sure.sender, part=sure.name.map(_PART_OF_ACT).astype("str")),
            places.assign(person=places.sender, part="wrote"),
            recipients[["message", "person"]].merge(places).assign(part="was sent"),
        ]
    ).dropna(subset=["person", "part"])
    shown["rank"] = pd.Index(PARTS).get_indexer(shown.part)
    shown = shown.sort_values(["rank", "confidence", "place"], ascending=[True, False, True])
    parts = shown.drop_duplicates(["task", "person"])[["task", "person", "part", "message", "sentence"]]
    written = places.groupby(["task", "sender"]).size().rename_axis(["task", "person"]).reset_index(name="messages")
    parts = parts.merge(written, how="left").fillna({"messages": 0}).astype({"messages": int})
    return parts.sort_values(["task", "person"], ignore_index=True)
