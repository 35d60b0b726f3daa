"""Labelled messages, read from JSONL."""

import json
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from ...common.errors import LetterbookError
from .names import ACTS


@dataclass(frozen=True)
class Example:
    subject: str
    sentences: list[str]
    acts: np.ndarray  # sentences by acts, boolean
    bulk: bool
    random: bool  # false for a message that was picked because it holds a rare act

    @property
    def text(self) -> str:
        return "\n".join(self.sentences)


def read_examples(path: Path) -> list[Example]:
    try:
        lines = path.read_bytes().splitlines()
    except OSError as error:
        raise LetterbookError(f"Cannot read {path}: {error.strerror}.") from error
    examples = []
    for number, line in enumerate(lines, 1):
        try:
            if line.strip():
                examples.append(_example(json.loads(line)))
        except json.JSONDecodeError as error:
            raise LetterbookError(f"{path}, line {number}: not JSON ({error.msg}).") from error
        except ValueError as error:
            raise LetterbookError(f"{path}, line {number}: {error}.") from error
    if not examples:
        raise LetterbookError(f"{path} holds no labelled messages; write one JSON object on each line.")
    return examples


def _example(row: object) -> Example:
    if not isinstance(row, dict):
        raise ValueError("expected a JSON object")
    subject, sentences, bulk = row.get("subject") or "", row.get("sentences"), row.get("bulk", False)
    if not isinstance(subject, str):
        raise ValueError('"subject" must be a string')
    if not isinstance(bulk, bool):
        raise ValueError('"bulk" must be true or false')
    if not isinstance(sentences, list) or not sentences:
        raise ValueError('"sentences" must be a list of at least one sentence')
    for sentence in sentences:
        match sentence:
            case {"text": str(), "acts": list(acts)}:
                if unknown := [act for act in acts if act not in ACTS]:
                    raise ValueError(f"unknown act {unknown[0]!r}; use {', '.join(ACTS)}")
            case _:
                raise ValueError('each sentence needs a "text" string and an "acts" list')
    return Example(
        subject=subject,
        sentences=[sentence["text"] for sentence in sentences],
        acts=np.array([[act in sentence["acts"] for act in ACTS] for sentence in sentences]),
        bulk=bulk,
        random=row.get("sampling", "random") == "random",
    )


def message_acts(examples: list[Example]) -> np.ndarray:
    """Messages by acts: whether any sentence carries the act."""
    return np.array([example.acts.any(axis=0) for example in examples])
