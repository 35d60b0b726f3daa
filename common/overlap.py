"""Which texts hold the words of which others, however they were wrapped or marked as quotes."""

from collections.abc import Iterable
from itertools import islice

import numpy as np
import pandas as pd
from scipy.sparse import csr_array

_LONGEST = 20_000
_WINDOW = 24
# A run of letters in more texts than this is boilerplate, and would make the work quadratic.
_COMMONEST = 30
_NOT_LETTERS = bytes(byte for byte in range(128) if not chr(byte).isalnum())
_MIX = np.uint64(0x9E3779B97F4A7C15)


def letters(text: str) -> bytes:
    return text[:_LONGEST].encode().lower().translate(None, _NOT_LETTERS)


def overlap(excerpts: Iterable[str], texts: Iterable[str]) -> pd.DataFrame:
    """A row for each `excerpt` and `text` (both positions) that have runs of letters in common.

    `shared` counts those runs; `of_excerpt` and `of_text` give that as a share of each side's runs.
    """
    (excerpt_rows, excerpt_runs), (text_rows, text_runs) = _runs(excerpts), _runs(texts)
    if not len(excerpt_rows) or not len(text_rows):
        return pd.DataFrame(columns=["excerpt", "text", "shared", "of_excerpt", "of_text"], dtype=int)
    excerpt_columns, vocabulary = pd.factorize(excerpt_runs)
    text_columns = pd.Index(vocabulary).get_indexer(text_runs)
    found = text_columns >= 0
    left = _incidence(excerpt_rows, excerpt_columns, len(vocabulary))
    right = _incidence(text_rows[found], text_columns[found], len(vocabulary))
    telling = np.flatnonzero(right.sum(axis=0) <= _COMMONEST)
    left = left[:, telling]
    shared = (left @ right[:, telling].T).tocoo()
    return pd.DataFrame(
        {
            "excerpt": shared.row,
            "text": shared.col,
            "shared": shared.data,
            "of_excerpt": shared.data / left.sum(axis=1)[shared.row],
            "of_text": shared.data / np.bincount(text_rows)[shared.col],
        }
    )


def _incidence(rows: np.ndarray, columns: np.ndarray, width: int) -> csr_array:
    matrix = csr_array((np.ones(len(rows), dtype=bool), (rows, columns)), shape=(rows.max(initial=0) + 1, width))
    return matrix.astype(np.int32)


def _runs(texts: Iterable[str]) -> tuple[np.ndarray, np.ndarray]:
    """Hashes of one run in eight, chosen by content so that a quote picks the same ones, and of each opening."""
    rows, hashes, done = [np.empty(0, np.int32)], [np.empty(0, np.uint64)], 0
    remaining = map(letters, texts)
    while chunk := [text and text.ljust(_WINDOW) for text in islice(remaining, 2000)]:
        sizes = np.array([len(text) for text in chunk])
        ends = np.cumsum(sizes)
        joined = b"".join(chunk) + bytes(_WINDOW)
        eights = np.ndarray((len(joined) - 7,), np.uint64, joined, strides=(1,))
        chosen = eights[: ends[-1]] * _MIX < 1 << 61
        chosen[(ends - sizes)[sizes > 0]] = True
        starts = np.flatnonzero(chosen)
        row = np.searchsorted(ends, starts, side="right")
        inside = starts + _WINDOW <= ends[row]
        starts = starts[inside]
        rows.append((row[inside] + done).astype(np.int32))
        hashes.append((eights[starts] * _MIX + eights[starts + 8]) * _MIX + eights[starts + 16])
        done += len(chunk)
    return np.concatenate(rows), np.concatenate(hashes)
