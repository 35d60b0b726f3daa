"""The small neural network that scores candidate parents. Its weights are plain arrays."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd
from scipy.special import expit
from sklearn.neural_network import MLPClassifier

WEIGHTS = Path(__file__).parent / "weights"
_MEMBERS = 3
_ROWS_AT_ONCE = 50_000


@dataclass(frozen=True)
class Ranker:
    arrays: dict[str, np.ndarray]

    @classmethod
    def fit(cls, features: pd.DataFrame, is_parent: np.ndarray) -> Ranker:
        mean, scale = features.mean().to_numpy(), features.std().to_numpy().clip(0.1)
        scaled = (features.to_numpy() - mean) / scale
        networks = [
            MLPClassifier((48,), alpha=0.02, batch_size=512, learning_rate_init=0.002, random_state=seed)
            for seed in range(_MEMBERS)
        ]
        for network in networks:
            for _ in range(12):
                network.partial_fit(scaled, is_parent, classes=[False, True])
        # The mean of the members' outputs is one wider network.
        return cls(
            {
                "names": np.array(list(features.columns)),
                "mean": mean,
                "scale": scale,
                "hidden": np.hstack([network.coefs_[0] for network in networks]),
                "hidden_bias": np.hstack([network.intercepts_[0] for network in networks]),
                "output": np.vstack([network.coefs_[1] for network in networks])[:, 0] / _MEMBERS,
                "output_bias": np.vstack([network.intercepts_[1] for network in networks]).mean(axis=0),
            }
        )

    @classmethod
    def load(cls, path: Path = WEIGHTS / "ranker.npz") -> Ranker:
        with np.load(path) as arrays:
            return cls(dict(arrays))

    def save(self, path: Path) -> None:
        np.savez_compressed(path, allow_pickle=False, **self.arrays)

    def probabilities(self, features: pd.DataFrame, child: pd.Series) -> pd.Series:
        """Those of one child's candidates add up to at most 1."""
        weights, values = self.arrays, features[self.arrays["names"]]
        scores = np.empty(len(values))
        for start in range(0, len(values), _ROWS_AT_ONCE):
            scaled = (values.iloc[start : start + _ROWS_AT_ONCE].to_numpy() - weights["mean"]) / weights["scale"]
            hidden = np.maximum(scaled @ weights["hidden"] + weights["hidden_bias"], 0)
            scores[start : start + _ROWS_AT_ONCE] = expit(hidden @ weights["output"] + weights["output_bias"])
        alone = pd.Series(scores, child.index)
        return alone / alone.groupby(child).transform("sum").clip(lower=1)
