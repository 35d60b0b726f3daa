import json

import pytest

from letterbook.evaluation.zones import evaluate, is_held_out


def span(text, part, kind):
    return {"start": text.index(part), "end": text.index(part) + len(part), "type": kind}


def test_scores_only_the_held_out_split(tmp_path):
    header = "On 3/4/15 2:05 PM, Ann Lee wrote:"
    text = f"Hello.\n{header}\n> Ready?\nYes.\n"
    quagga = {"text": text, "relations": [], "spans": [span(text, header, "Header")]}
    webis = {"text": text, "spans": [span(text, "Hello.", "salutation"), span(text, "Yes.", "paragraph")]}
    (tmp_path / "zones").mkdir()
    for name, record in {"quagga_enron": quagga, "quagga_apache": quagga, "webis": webis}.items():
        rows = [record | {"id": 1, "split": "test"}, {"text": "Unlabelled.", "spans": [], "split": "train"}]
        (tmp_path / "zones" / f"{name}.jsonl").write_text("\n".join(map(json.dumps, rows)))

    scores = evaluate(tmp_path)

    assert list(scores.columns) == ["measure", "method", "value"]
    assert list(scores[scores.method == "Letterbook"].value) == pytest.approx([1, 1, 2 / 3, 1])
    assert list(scores[scores.method != "Letterbook"].value) == pytest.approx([2 / 3, 2 / 3, 1 / 2, 4 / 5])


def test_half_of_webis_is_held_out():
    records = [{"id": number, "split": "validation"} for number in range(1000)]
    assert 450 < sum(is_held_out("webis", record) for record in records) < 550
    assert all(is_held_out("quagga_enron", record) for record in records)
