"""Accuracy against ground truth, beside the published methods."""
