"""Scores the act models on model-labelled mail, read from its raw bytes, and on two sets that people labelled."""

import json
import re
import zlib
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from sklearn.metrics import f1_score

from ..analytics.acts import ACTS, REQUESTS, label
from ..analytics.acts.examples import message_acts, read_examples
from ..ingest.parse import parse
from .corpora import raw_messages

METHODS = ("khoussainov", "leuski", "default")
BC3_LABELS = {"req": ("requests", REQUESTS), "prop": ("proposals", ("propose",)), "cmt": ("commitments", ("commit",))}

Row = dict[str, Any]
Score = tuple[str, str, float]

_FROM = re.compile(rb"^From:(.*)", re.M | re.I)


def evaluate(data: Path) -> pd.DataFrame:
    folder = data / "speech_acts"
    scores = [*score_raw_mail(data, folder / "dev.jsonl"), *score_parakweet(folder), *score_bc3(folder)]
    return pd.DataFrame(scores, columns=["measure", "method", "value"])


def score_raw_mail(data: Path, labelled: Path) -> list[Score]:
    records = [parse(raw) for raw in _raw_mail(data, _rows(labelled))]
    messages = pd.DataFrame({"subject": [each.subject for each in records], "text": [each.text for each in records]})
    examples = read_examples(labelled)
    truth = message_acts(examples)
    scores = []
    for method in METHODS:
        found, _ = label(messages, method)
        f1 = [_f1(column, [act in acts for acts in found["acts"]]) for act, column in zip(ACTS, truth.T, strict=True)]
        errors = [calibration_error(column, found[act].to_numpy()) for act, column in zip(ACTS, truth.T, strict=True)]
        scores += [
            ("Acts: macro-F1", method, float(np.mean(f1))),
            ("Acts: calibration error", method, float(np.mean(errors))),
            ("Bulk: F1", method, _f1([example.bulk for example in examples], found["bulk"])),
        ]
        if method == "default":
            scores += [(f"Acts: F1 of {act}", method, value) for act, value in zip(ACTS, f1, strict=True)]
    return scores


def score_parakweet(folder: Path) -> list[Score]:
    """On the test split's sentences, where "Yes" is a request or a proposal."""
    rows = [row for row in _rows(folder / "parakweet.jsonl") if row["split"] == "test"]
    messages = pd.DataFrame({"subject": "", "text": [row["text"] for row in rows]})
    truth = [row["label"] == "Yes" for row in rows]
    return [
        ("Parakweet: F1", method, _f1(truth, _has_any(label(messages, method)[0], (*REQUESTS, "propose"))))
        for method in METHODS
    ]


def score_bc3(folder: Path) -> list[Score]:
    """On whole messages without their quoted lines, against the majority of three annotators."""
    rows = _rows(folder / "bc3_messages.jsonl")
    # BC3 has one sentence on each line.
    texts = ["\n\n".join(line for line in row["text"].splitlines() if not line.startswith(">")) for row in rows]
    messages = pd.DataFrame({"subject": [row["subject"] for row in rows], "text": texts})
    scores = []
    for method in METHODS:
        found, _ = label(messages, method)
        for code, (name, acts) in BC3_LABELS.items():
            truth = [code in row["labels"] for row in rows]
            scores.append((f"BC3: F1 of {name}", method, _f1(truth, _has_any(found, acts))))
    return scores


def calibration_error(truth: np.ndarray, confidences: np.ndarray) -> float:
    """The mean gap between confidence and frequency, over ten equal ranges of confidence."""
    ranges = np.minimum(confidences * 10, 9).astype(int)
    return float(np.abs(np.bincount(ranges, weights=confidences - truth)).sum() / len(truth))


def write_training_files(data: Path, output: Path) -> None:
    """Writes the shipped models' inputs: held_out.jsonl, with a tenth of the training senders, and labelled.jsonl."""
    rows = _rows(data / "speech_acts" / "train.jsonl")
    held = [zlib.crc32(_FROM.findall(raw)[0].strip().lower()) % 10 == 0 for raw in _raw_mail(data, rows)]
    for name, side in {"labelled": False, "held_out": True}.items():
        lines = (json.dumps(row) + "\n" for row, is_held in zip(rows, held, strict=True) if is_held == side)
        (output / f"{name}.jsonl").write_text("".join(lines), encoding="utf-8")


def _raw_mail(data: Path, rows: list[Row]) -> list[bytes]:
    wanted = {(row["source"], row["path"]) for row in rows}
    found = {
        key: raw
        for corpus in {corpus for corpus, _ in wanted}
        for path, raw in raw_messages(data, corpus)
        if (key := (corpus, path.removeprefix(f"{corpus}/"))) in wanted
    }
    return [found[row["source"], row["path"]] for row in rows]


def _rows(path: Path) -> list[Row]:
    return [json.loads(line) for line in path.read_bytes().splitlines()]


def _has_any(found: pd.DataFrame, acts: tuple[str, ...]) -> list[bool]:
    return [any(act in labels for act in acts) for labels in found["acts"]]


def _f1(truth: Any, found: Any) -> float:
    return float(f1_score(truth, found, zero_division=0.0))
