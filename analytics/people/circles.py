"""Circles of people who write mostly to each other, and the go-betweens who join them."""

import networkx as nx
import numpy as np
import pandas as pd

from ...common.text import short_hash

_SMALLEST = 3
_SOURCES = 64
_NAMED_AFTER = 3
_LEAST_ACROSS = 0.2
_TIMES_THE_MEAN = 4


def find_circles(direct: pd.DataFrame, people: pd.DataFrame) -> dict[str, pd.DataFrame]:
    """Louvain communities and betweenness, among people who have written to each other."""
    one_way = (1 / direct.audience).groupby([direct.sender, direct.person]).sum().rename("weight").reset_index()
    ties = one_way.merge(one_way, left_on=["sender", "person"], right_on=["person", "sender"], suffixes=("", "_back"))
    ties["weight"] = np.sqrt(ties.weight + ties.weight_back).round(6)
    # networkx walks sets of nodes, whose order is the same in every process only for integers.
    members = pd.DataFrame({"id": ties.sender.unique()}, dtype="str")
    number = pd.Series(members.index, members.id)
    ties = pd.DataFrame({"one": ties.sender.map(number), "other": ties.person.map(number), "weight": ties.weight})
    graph = nx.from_pandas_edgelist(ties.assign(distance=1 / ties.weight), "one", "other", ["weight", "distance"])

    communities = nx.community.louvain_communities(graph, seed=0, threshold=1e-4) if len(graph) else []
    members["circle"] = pd.Series({node: min(nodes) for nodes in communities for node in nodes}, dtype=int)
    sources = _SOURCES if len(graph) > _SOURCES else None
    members["betweenness"] = pd.Series(
        nx.betweenness_centrality(graph, sources, weight="distance", seed=0), dtype=float
    )
    across = ties.one.map(members.circle) != ties.other.map(members.circle)
    members["strength"] = ties.weight.groupby(ties.one).sum()
    members["across"] = (ties.weight * across).groupby(ties.one).sum() / members.strength
    central = members.betweenness > _TIMES_THE_MEAN * members.betweenness.mean()
    members["go_between"] = central & (members.across >= _LEAST_ACROSS)

    inside = members[members.groupby("circle").id.transform("size") >= _SMALLEST].merge(people[["id", "name"]])
    groups = inside.sort_values(["strength", "id"], ascending=False).groupby("circle")
    circles = pd.DataFrame(
        [
            (short_hash("circle", group.id.min()), ", ".join(group.name.head(_NAMED_AFTER)), len(group))
            for _, group in groups
        ],
        list(groups.groups),
        ["id", "name", "members"],
    )
    members["circle"] = members.circle.map(circles.id).astype("str")
    return {"circles": circles.reset_index(drop=True), "positions": members.drop(columns="strength").round(6)}
