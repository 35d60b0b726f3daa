"""Runs the fine-tuned encoder, without torch."""

from pathlib import Path

import numpy as np
import onnxruntime
from tokenizers import Tokenizer

from .windows import windows

NETWORK_FILE = "default.onnx"
TOKENIZER_FILE = "default.tokenizer.json"


class Encoder:
    def __init__(self, folder: Path) -> None:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        # The fused SkipLayerNormalization is slower than the two operators that it replaces.
        self._session = onnxruntime.InferenceSession(
            (folder / NETWORK_FILE).read_bytes(),
            options,
            providers=["CPUExecutionProvider"],
            disabled_optimizers=["SkipLayerNormFusion"],
        )
        self._tokenizer = Tokenizer.from_file(str(folder / TOKENIZER_FILE))

    def logits(self, subject: str, sentences: list[str]) -> tuple[np.ndarray, float]:
        """The logits of sentences by acts, and the logit of bulk."""
        # One window a run: activations are quantised over the whole input, so a batch would let messages interact.
        outputs = [
            np.asarray(self._session.run(None, {"tokens": [window.tokens], "segments": window.segments})[0])
            for window in windows(self._tokenizer, subject, sentences)
        ]
        return np.vstack([output[1:, :-1] for output in outputs]), np.mean([output[0, -1] for output in outputs]).item()
