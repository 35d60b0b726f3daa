"""Which texts hold the words of which others, however they were wrapped or marked as quotes."""

from collections.abc import Iterator
from itertools import islice

import numpy as np
import pandas as pd
from scipy.sparse import csr_array, vstack

from .frames import values

_LONGEST = 20_000
_WINDOW = 24
# A run of letters in more texts than this is boilerplate, and would make the work quadratic.
_COMMONEST = 30
_NOT_LETTERS = bytes(byte for byte in range(128) if not chr(byte).isalnum())
_MIX = np.uint64(0x9E3779B97F4A7C15)


def letters(text: str) -> bytes:
    return text[:_LONGEST].encode().lower().translate(None, _NOT_LETTERS)


def overlap(excerpts: pd.Series, texts: pd.Series) -> pd.DataFrame:
    """A row for each `excerpt` and `text` (both positions) that have runs of letters in common.

    `shared` counts those runs; `of_excerpt` and `of_text` give that as a share of each side's runs.
    """
    quoted = list(_runs(excerpts))
    if not any(len(hashes) for _, hashes in quoted) or not len(texts):
        return pd.DataFrame(columns=["excerpt", "text", "shared", "of_excerpt", "of_text"], dtype=int)
    vocabulary = pd.Index(pd.unique(np.concatenate([hashes for _, hashes in quoted])))
    left = vstack([_incidence(*chunk, vocabulary) for chunk in quoted], "csr")
    right, lengths = zip(
        *((_incidence(*chunk, vocabulary), chunk[0]) for chunk in (_runs(texts))),
        strict=True,
    )
    right = vstack(right, "csr")
    telling = np.flatnonzero(right.sum(axis=0) <= _COMMONEST)
    left = left[:, telling]
    shared = (left @ right[:, telling].T).tocoo()
    return pd.DataFrame(
        {
            "excerpt": shared.row,
            "text": shared.col,
            "shared": shared.data,
            "of_excerpt": shared.data / left.sum(axis=1)[shared.row],
            "of_text": shared.data / np.concatenate(lengths)[shared.col],
        }
    )


def _incidence(lengths: np.ndarray, hashes: np.ndarray, vocabulary: pd.Index) -> csr_array:
    columns = vocabulary.get_indexer(hashes).astype(np.int32)
    rows, found = np.repeat(np.arange(len(lengths), dtype=np.int32), lengths), columns >= 0
    matrix = csr_array((found[found], (rows[found], columns[found])), shape=(len(lengths), len(vocabulary)))
    return matrix.astype(np.int32)


def _runs(texts: pd.Series) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    """For a few texts at a time: how many runs each has, and their hashes.

    One run in eight is kept, chosen by content so that a quote picks the same ones, and so is each opening.
    """
    remaining = map(letters, values(texts))
    while chunk := [text and text.ljust(_WINDOW) for text in islice(remaining, 500)]:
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
        hashes = (eights[starts] * _MIX + eights[starts + 8]) * _MIX + eights[starts + 16]
        yield np.bincount(row[inside], minlength=len(chunk)), hashes
