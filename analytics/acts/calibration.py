"""Turns scores into probabilities, and chooses the probability at which an act is reported."""

import numpy as np
from scipy.special import expit
from sklearn.linear_model import LogisticRegression

_CERTAIN_LOGIT = 20.0


def fit_calibration(scores: np.ndarray, targets: np.ndarray) -> np.ndarray:
    """Platt scaling. `scores` is items by outputs by scorers; each output gets a slope per scorer and an intercept."""
    calibration = np.zeros((scores.shape[1], scores.shape[2] + 1))
    for output, column in enumerate(targets.T):
        if column.all() or not column.any():
            calibration[output, -1] = _CERTAIN_LOGIT if column.any() else -_CERTAIN_LOGIT
        else:
            regression = LogisticRegression(alpha=0.1).fit(scores[:, output], column)
            calibration[output] = np.append(regression.coef_, regression.intercept_)
    return calibration


def calibrated(scores: np.ndarray, calibration: np.ndarray) -> np.ndarray:
    return expit((scores * calibration[:, :-1]).sum(axis=2) + calibration[:, -1])


def best_thresholds(confidences: np.ndarray) -> np.ndarray:
    """For each column of calibrated confidences, the threshold with the highest expected F1.

    That is half of the best F1. Taking expectations is steadier than counting a rare act's few held-out examples.
    """
    ranked = -np.sort(-confidences, axis=0)
    expected_f1 = 2 * ranked.cumsum(axis=0) / (np.arange(1, len(ranked) + 1)[:, None] + ranked.sum(axis=0))
    return (expected_f1.max(axis=0) / 2).clip(min=0.1)
