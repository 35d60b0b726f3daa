"""Corrected acts, links and tasks."""

import pandas as pd

from ...common.frames import among
from ...common.text import bare_subject
from ..findings import act_tables
from ..links.infer import link_tables
from ..tasks.summary import summarise
from .words import sentence_with

ENTERED = "entered"


def correct_acts(
    messages: pd.DataFrame, act_scores: pd.DataFrame, sentence_acts: pd.DataFrame, entered_acts: pd.DataFrame
) -> dict[str, pd.DataFrame]:
    text, sentences = messages.set_index("id").text, sentence_acts.assign(entered=False)
    for entry in entered_acts.itertuples():
        span = sentence_with(entry.words, text[entry.message]) if pd.notna(entry.words) else None
        meant = (sentences.id == entry.message) & (sentences.act == entry.act)
        sentences = sentences[~(meant & (sentences.start == span[0]) if span else meant)]
        if entry.present:
            start, end = span or (0, len(text[entry.message]))
            added = {"id": [entry.message], "start": start, "end": end, "act": entry.act, "confidence": 1.0}
            sentences = pd.concat([sentences, pd.DataFrame(added).assign(entered=True)], ignore_index=True)
    return {"sentence_acts": sentences, **act_tables(messages, act_scores, sentences)}


def correct_links(
    messages: pd.DataFrame, links: pd.DataFrame, recipients: pd.DataFrame, entered_links: pd.DataFrame
) -> dict[str, pd.DataFrame]:
    latest = entered_links.drop_duplicates("message", keep="last")[::-1]
    entered = latest[["message", "parent"]].dropna().assign(method=ENTERED, confidence=1.0)
    return link_tables([entered, links[~among(links.message, latest.message)]], messages, recipients)


def correct_tasks(
    messages: pd.DataFrame,
    acts: pd.DataFrame,
    links: pd.DataFrame,
    recipients: pd.DataFrame,
    tasks: pd.DataFrame,
    task_messages: pd.DataFrame,
    task_parts: pd.DataFrame,
    entered_tasks: pd.DataFrame,
) -> dict[str, pd.DataFrame]:
    belonging, touched = _regrouped(task_messages, entered_tasks)
    members = messages.merge(belonging.task[among(belonging.task, touched)], left_on="id", right_index=True)
    members = members.sort_values(["sent_at", "id"], ignore_index=True)
    members = members.assign(
        title=members.subject.map(bare_subject), task=members.groupby("task").id.transform("first")
    )
    belonging.loc[members.id, "task"] = members.task.array
    if len(members):
        again = summarise(members, acts, links, recipients)
        tasks = pd.concat([tasks[~among(tasks.id, touched)], again["tasks"]], ignore_index=True)
        task_parts = pd.concat([task_parts[~among(task_parts.task, touched)], again["task_parts"]], ignore_index=True)

    tasks = tasks.copy()
    for entry in entered_tasks[entered_tasks.change.isin(["title", "status"])].itertuples():
        meant = tasks.id == belonging.task.get(entry.message)
        tasks.loc[meant, entry.change] = entry.value
        if entry.change == "status":
            tasks.loc[meant, ["status_message", "status_sentence"]] = [None, "Entered by a curator."]
    return {"tasks": tasks, "task_parts": task_parts, "task_messages": belonging.reset_index()}


def _regrouped(task_messages: pd.DataFrame, entered_tasks: pd.DataFrame) -> tuple[pd.DataFrame, pd.Series]:
    """Each message's task after the moves and joins, and the tasks that they touched."""
    belonging, touched = task_messages.set_index("message"), set()
    for entry in entered_tasks[entered_tasks.change.isin(["move", "join"])].itertuples():
        old, new = belonging.task.get(entry.message), belonging.task.get(entry.beside, f"new {entry.id}")
        if entry.change == "join":
            belonging.loc[belonging.task == old, "task"] = new
        belonging.loc[entry.message, ["task", "reason", "beside", "shared"]] = [new, ENTERED, entry.beside, None]
        touched |= {old, new}
    return belonging.astype("str"), pd.Series(list(touched), dtype="str")
