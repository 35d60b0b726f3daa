import shutil

import numpy as np
import pandas as pd
from mail import rows

from letterbook import workflow
from letterbook.analytics.iteration.relational import acts_from_links, relatives

CHAIN = pd.DataFrame({"row": [1, 2], "other": [0, 1]})


def test_each_generation_shares_a_total_of_one_among_its_acts():
    acts = np.array([[True, True], [False, True], [True, False]])
    assert relatives(acts, CHAIN, ancestors=2, descendants=1).tolist() == [
        [0, 0, 0, 0, 0, 1],
        [0.5, 0.5, 0, 0, 1, 0],
        [0, 1, 0.5, 0.5, 0, 0],
    ]


def test_a_label_spreads_along_links_over_the_steps():
    # One act, which a message has if its own words say so or its parent has it.
    planes = np.array([[2.0], [2.0], [0.0], [-1.0]])
    content = np.array([[1.0], [0.0], [0.0], [0.0]])
    scores = acts_from_links(content, content * 2 - 1, CHAIN, planes)
    assert (scores[:, 0] > 0).tolist() == [True, True, True, False]


def test_the_iteration_writes_to_the_graph_and_can_be_taken_back(embedded_sample, tmp_path):
    archive = shutil.copytree(embedded_sample, tmp_path / "archive")
    findings = "MATCH (m:Message)-[r:REPLY]->(p) RETURN m.id, p.id, r.method, size(m.acts)"
    before = rows(archive, findings)
    workflow.analyze(archive, ["iteration"])
    assert {method for _, _, method, _ in rows(archive, findings)} == {"header", "iteration"}
    workflow.analyze(archive, ["acts"])
    assert rows(archive, findings) == before
