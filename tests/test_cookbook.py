import pytest

from letterbook import explore
from letterbook.explore.formats import as_jsonl
from letterbook.explore.reader import query

RECIPES = dict(explore.cookbook().to_numpy())


@pytest.mark.parametrize("question", RECIPES)
def test_each_recipe_finds_something(sample, embedded_sample, question):
    answer = query(sample, RECIPES[question])
    assert len(answer) and as_jsonl(answer) == as_jsonl(query(embedded_sample, RECIPES[question]))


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
