"""What every act model takes and gives."""

from dataclasses import dataclass
from typing import ClassVar, Protocol

import numpy as np


@dataclass(frozen=True)
class Reading:
    confidences: np.ndarray  # sentences by acts; a single row from a model that reads the message as a whole
    bulk: bool


class ActModel(Protocol):
    by_sentence: ClassVar[bool]
    thresholds: np.ndarray

    def read(self, subjects: list[str], messages: list[list[str]]) -> list[Reading]:
        """Reads messages, each given as a list of at least one sentence."""
        ...
