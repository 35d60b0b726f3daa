"""The tasks job."""

import numpy as np
import pandas as pd

from ...common.clusters import components
from ...common.frames import among
from ...common.text import bare_subject
from .summary import summarise
from .threads import thread_links

METHODS = ("default",)


def find_tasks(
    messages: pd.DataFrame,
    message_acts: pd.DataFrame,
    acts: pd.DataFrame,
    links: pd.DataFrame,
    forwards: pd.DataFrame,
    recipients: pd.DataFrame,
    people: pd.DataFrame,
    method: str = "default",
) -> dict[str, pd.DataFrame]:
    mail = messages.sort_values(["sent_at", "id"], ignore_index=True)
    mail["title"] = mail.subject.map({subject: bare_subject(subject) for subject in mail.subject.unique()})
    mail["bulk"] = among(mail.id, message_acts.id[message_acts.bulk])
    joins = thread_links(mail, links, forwards)
    members = mail.assign(group=components(len(mail), joins.row, joins.other))[~mail.bulk]
    members["task"] = members.groupby("group").id.transform("first")
    belonging = pd.DataFrame(
        {
            "message": members.id,
            "task": members.task,
            "reason": np.where(members.id == members.task, "first", "reply"),
            "shared": None,
            "beside": None,
        }
    )
    return {**summarise(members, acts, links, recipients), "task_messages": belonging.reset_index(drop=True)}
