from pathlib import Path

import pytest

from letterbook import explore
from letterbook.explore.formats import as_jsonl
from letterbook.explore.reader import query
from letterbook.graph.guard import check_reads_only

RECIPES = dict(explore.cookbook().to_numpy())


@pytest.mark.parametrize("question", RECIPES)
def test_each_recipe_finds_something(sample, embedded_sample, question):
    answer = query(sample, RECIPES[question])
    assert len(answer) and as_jsonl(answer) == as_jsonl(query(embedded_sample, RECIPES[question]))


def test_the_manual_has_each_recipe_and_the_guard_allows_it():
    manual = (Path(__file__).parent.parent / "docs" / "cookbook.md").read_text(encoding="utf-8")
    for question, cypher in RECIPES.items():
        check_reads_only(cypher)
        assert f"## {question}\n\n```cypher\n{cypher}\n```" in manual


@pytest.mark.parametrize(
    ("cypher", "expected"),
    [
        ("MATCH (a:Message), (b:Message), (c:Message), (d:Message) RETURN a.id, b.id, c.id, d.id; ", 3),
        ("MATCH (m:Message) RETURN m.id LIMIT 1 + 1 // then return", 2),
        ("MATCH (m:Message) WITH m LIMIT 9 RETURN m.id", 3),
        ("MATCH (m:Message) RETURN m.id AS id UNION MATCH (p:Person) RETURN p.id AS id", 3),
    ],
)
def test_a_limit_on_rows(sample, cypher, expected):
    assert len(explore.cypher(sample, cypher, limit=3)) == expected
