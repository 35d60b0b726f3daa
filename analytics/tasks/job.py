"""The tasks job."""

import numpy as np
import pandas as pd
from scipy.sparse import coo_array
from scipy.sparse.csgraph import breadth_first_order

from ...common.clusters import components
from ...common.frames import among
from ...common.text import bare_subject
from .joining import joins_between_threads
from .orders import deliveries, order_numbers
from .published import VARIANTS, cluster
from .summary import summarise
from .threads import thread_joins

METHODS = ("default", *VARIANTS)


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
    """Every message is in one task, except bulk mail that is not about an order."""
    mail = messages.sort_values(["sent_at", "id"], ignore_index=True)
    mail["title"] = mail.subject.map({subject: bare_subject(subject) for subject in mail.subject.unique()})
    mail["bulk"] = among(mail.id, message_acts.id[message_acts.bulk])
    orders = order_numbers(mail)
    mail["member"] = ~mail.bulk | mail.index.isin(orders.index)
    if method == "default":
        within = thread_joins(mail, links, forwards)
        joins = pd.concat([within, joins_between_threads(mail, within, orders, recipients, people)])
    else:
        joins = _cluster_joins(mail[mail.member], method)

    members = mail.assign(group=components(len(mail), joins.row, joins.other))[mail.member]
    members["task"] = members.groupby("group").id.transform("first")
    belonging = _belonging(mail.id, members, joins)
    notices = members[members.bulk]
    acts = pd.concat([acts[~among(acts.message, notices.id)], deliveries(notices)])
    return {**summarise(members, acts, links, recipients), "task_messages": belonging}


def _cluster_joins(members: pd.DataFrame, method: str) -> pd.DataFrame:
    firsts = members.index.to_series().groupby(cluster(members, method)).transform("first")
    return pd.DataFrame({"row": members.index, "other": firsts, "reason": "similar", "shared": None})


def _belonging(ids: pd.Series, members: pd.DataFrame, joins: pd.DataFrame) -> pd.DataFrame:
    """Each message with the join that leads from it towards the first of its task, so that every join is told once."""
    firsts = members.index[members.id == members.task]
    root = len(ids)
    ends = (np.concatenate([joins.row, firsts]), np.concatenate([joins.other, np.full(len(firsts), root)]))
    graph = coo_array((np.ones(len(ends[0])), ends), (root + 1, root + 1)).tocsr()
    towards_first = breadth_first_order(graph, root, directed=False)[1]
    both_ways = pd.concat([joins, joins.rename(columns={"row": "other", "other": "row"})])
    why = both_ways[towards_first[both_ways.row] == both_ways.other].drop_duplicates("row").set_index("row")
    why = why.assign(beside=ids.array[why.other])[["reason", "beside", "shared"]].astype("str")
    belonging = members[["id", "task"]].rename(columns={"id": "message"}).join(why)
    return belonging.fillna({"reason": "first"}).reset_index(drop=True)
