"""The default model: an n-gram SVM picks the sentences worth a closer look, and a small encoder reads them."""

from dataclasses import dataclass
from pathlib import Path
from typing import ClassVar, Self

import numpy as np

from .calibration import best_thresholds, calibrated, fit_calibration
from .encoder import Encoder
from .examples import Example
from .linear import LinearModel
from .names import ACTS
from .reading import Reading
from .terms import sentence_ngrams

OPENING_SENTENCES = 6
MOST_SENTENCES = 24
PROMISING = 0.08

_DELIVER = ACTS.index("deliver")
_ARRAYS = ("svm_calibration", "joint_calibration", "bulk_calibration", "thresholds")


@dataclass
class DefaultModel:
    by_sentence: ClassVar[bool] = True

    svms: LinearModel
    encoder: Encoder
    svm_calibration: np.ndarray
    joint_calibration: np.ndarray
    bulk_calibration: np.ndarray
    thresholds: np.ndarray

    def read(self, subjects: list[str], messages: list[list[str]]) -> list[Reading]:
        margins = self.svms.margins(sentence for sentences in messages for sentence in sentences)
        by_message = np.split(margins, np.cumsum([len(sentences) for sentences in messages])[:-1])
        return list(map(self._read, subjects, messages, by_message, strict=True))

    def _read(self, subject: str, sentences: list[str], margins: np.ndarray) -> Reading:
        confidences = calibrated(margins[..., None], self.svm_calibration)
        chosen = _worth_reading(confidences)
        logits, bulk_logit = self.encoder.logits(subject, [sentences[position] for position in chosen])
        confidences[chosen] = calibrated(np.dstack([margins[chosen], logits]), self.joint_calibration)
        return Reading(confidences, calibrated(np.full((1, 1, 1), bulk_logit), self.bulk_calibration).item() >= 0.5)

    @classmethod
    def fit(cls, encoder: Encoder, examples: list[Example], held_out: list[Example]) -> Self:
        """Fits everything but the encoder."""
        svms = LinearModel.fit(sentence_ngrams, *_sentences(examples), tf_idf=True, min_count=3, cost=0.5)
        sentences, acts = _sentences(held_out)
        margins = svms.margins(sentences)
        logits, bulk_logits = zip(*(encoder.logits(each.subject, each.sentences) for each in held_out), strict=True)
        model = cls(
            svms,
            encoder,
            svm_calibration=fit_calibration(margins[..., None], acts),
            joint_calibration=fit_calibration(np.dstack([margins, np.vstack(logits)]), acts),
            bulk_calibration=fit_calibration(
                np.reshape(bulk_logits, (-1, 1, 1)), np.array([[each.bulk] for each in held_out])
            ),
            thresholds=np.empty(0),
        )
        typical = [each for each in held_out if each.random]
        readings = model.read([each.subject for each in typical], [each.sentences for each in typical])
        model.thresholds = best_thresholds(np.array([reading.overall for reading in readings]))
        return model

    def save(self, folder: Path) -> None:
        arrays: dict = self.svms.arrays() | {name: getattr(self, name) for name in _ARRAYS}
        np.savez_compressed(folder / "default.npz", **arrays)

    @classmethod
    def load(cls, folder: Path) -> Self:
        with np.load(folder / "default.npz") as arrays:
            svms = LinearModel.from_arrays(sentence_ngrams, arrays)
            return cls(svms, Encoder(folder), **{name: arrays[name] for name in _ARRAYS})


def _worth_reading(confidences: np.ndarray) -> np.ndarray:
    """The positions of the opening sentences and of those most likely to do more than inform."""
    promise = np.delete(confidences, _DELIVER, axis=1).sum(axis=1)
    promise[:OPENING_SENTENCES] = np.inf
    best = np.argsort(-promise, kind="stable")[:MOST_SENTENCES]
    return np.sort(best[promise[best] >= PROMISING])


def _sentences(examples: list[Example]) -> tuple[list[str], np.ndarray]:
    return [text for each in examples for text in each.sentences], np.vstack([each.acts for each in examples])
