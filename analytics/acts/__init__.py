"""Speech acts: what the sender does with each sentence."""

from .labelling import label, model_version
from .names import ACTS, REQUESTS

__all__ = ["ACTS", "REQUESTS", "label", "model_version"]
