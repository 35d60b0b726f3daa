"""How often `decisions` finds the message that ruled on a proposal, and says nothing where the list has none."""

import json
from pathlib import Path
from typing import Any

import pandas as pd

from .. import explore
from .corpora import built

Proposal = dict[str, Any]
_KEYWORDS = [f"{stem}{ending}" for stem in ("accept", "reject") for ending in ("", "ed", "ing")]
_KEYWORDS += ["approve", "approved", "approving", "hereby", "congrats", "congratulations"]


def evaluate(data: Path) -> pd.DataFrame:
    return scores(built(data, "python-dev"), proposals(data))


def proposals(data: Path) -> list[Proposal]:
    lines = (data / "decisions" / "peps.jsonl").read_text(encoding="utf-8").splitlines()
    return sorted(map(json.loads, lines), key=lambda proposal: proposal["pep"])


def scores(archive: Path, truth: list[Proposal]) -> pd.DataFrame:
    """Settings were chosen on every other proposal, from the first; the rest are held out."""
    methods = {"keywords": _by_keywords, "default": explore.decisions}
    marks = {
        method: pd.DataFrame(
            [_marks(proposal, rank(archive, f"PEP {proposal['pep']}")) for proposal in truth], dtype=float
        )
        for method, rank in methods.items()
    }
    halves = {
        "tuning proposals": slice(0, None, 2),
        "held-out proposals": slice(1, None, 2),
        "all proposals": slice(None),
    }
    rows = [
        (f"Decisions, {measure}, {half}", method, value)
        for half, chosen in halves.items()
        for method, table in marks.items()
        for measure, value in table[chosen].mean().dropna().items()
    ]
    return pd.DataFrame(rows, columns=["measure", "method", "value"])


def _marks(proposal: Proposal, found: pd.DataFrame) -> dict[str, bool]:
    if not proposal["rulings"]:
        return {"none offered where there is none": found.empty}
    right = found.message_id.isin(proposal["rulings"])
    marks = {"ruling first": right[:1].any(), "ruling in the first three": right[:3].any()}
    if "outcome" in found:
        marks["outcome right"] = found.outcome[:1].tolist() == [proposal["outcome"]]
    return marks


def _by_keywords(archive: Path, topic: str) -> pd.DataFrame:
    """The messages whose subject names the proposal, ranked by BM25 for words of ruling."""
    return explore.search(archive, f'subject:"{topic}" ({" OR ".join(_KEYWORDS)})', 3)
