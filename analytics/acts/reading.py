"""What every act model takes and gives."""

from dataclasses import dataclass
from typing import ClassVar, Protocol

import numpy as np


@dataclass(frozen=True)
class Reading:
    confidences: np.ndarray  # sentences by acts; a single row from a model that reads the message as a whole
    bulk: bool

    @property
    def overall(self) -> np.ndarray:
        """The chance that any sentence carries each act. Only three count, or a long message would have every act."""
        return 1 - (1 - np.sort(self.confidences, axis=0)[-3:]).prod(axis=0)

    def evidence(self, thresholds: np.ndarray) -> np.ndarray:
        """(sentence, act) pairs: those that pass, or the best sentence of an act that passes only overall."""
        passing = self.confidences >= np.minimum(thresholds, self.confidences.max(axis=0))
        return np.argwhere(passing & (self.overall >= thresholds))


class ActModel(Protocol):
    by_sentence: ClassVar[bool]
    thresholds: np.ndarray

    def read(self, subjects: list[str], messages: list[list[str]]) -> list[Reading]:
        """Reads messages, each given as a list of at least one sentence."""
        ...
