"""The act classifiers of Khoussainov and Kushmerick and of Leuski, which read a message as one bag of terms."""

from dataclasses import dataclass
from pathlib import Path
from typing import ClassVar, Self

import numpy as np
from sklearn.feature_extraction.text import CountVectorizer

from .calibration import best_thresholds, calibrated, fit_calibration
from .examples import Example, message_acts
from .linear import LinearModel
from .reading import Reading
from .stored import WEIGHTS
from .terms import stemmed_ngrams, words

_ANALYZERS = {"khoussainov": words, "leuski": stemmed_ngrams}
_SETTINGS = {
    "khoussainov": {"tf_idf": False, "min_count": 1, "cost": 0.01},
    "leuski": {"tf_idf": True, "min_count": 3, "cost": 0.3},
}


@dataclass
class PaperModel:
    by_sentence: ClassVar[bool] = False

    method: str
    svms: LinearModel  # one for each act, and a last one for bulk
    calibration: np.ndarray
    thresholds: np.ndarray

    def read(self, subjects: list[str], messages: list[list[str]]) -> list[Reading]:
        confidences = calibrated(self.svms.margins(map("\n".join, messages))[..., None], self.calibration)
        return [Reading(row[None, :-1], bool(row[-1] >= 0.5)) for row in confidences]

    @classmethod
    def fit(cls, method: str, examples: list[Example], held_out: list[Example]) -> Self:
        texts = [example.text for example in examples]
        svms = LinearModel.fit(_ANALYZERS[method], texts, _targets(examples), **_SETTINGS[method])
        margins = svms.margins(example.text for example in held_out)[..., None]
        calibration = fit_calibration(margins, _targets(held_out))
        typical = margins[[example.random for example in held_out]]
        return cls(method, svms, calibration, best_thresholds(calibrated(typical, calibration)[:, :-1]))

    def save(self, folder: Path) -> None:
        arrays: dict = {**self.svms.arrays(), "calibration": self.calibration, "thresholds": self.thresholds}
        np.savez_compressed(folder / f"{self.method}.npz", **arrays)

    @classmethod
    def load(cls, method: str, folder: Path) -> Self:
        with np.load(folder / f"{method}.npz") as arrays:
            svms = LinearModel.from_arrays(_ANALYZERS[method], arrays)
            return cls(method, svms, arrays["calibration"], arrays["thresholds"])


def term_counter() -> CountVectorizer:
    """The fitted vectoriser of Khoussainov and Kushmerick's classifier: `transform(texts)` gives raw term counts."""
    return PaperModel.load("khoussainov", WEIGHTS).svms.vectorizer


def _targets(examples: list[Example]) -> np.ndarray:
    return np.column_stack([message_acts(examples), [example.bulk for example in examples]])
