"""The one parallel map, and the progress bar that goes with it."""

from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice
from typing import Any, TypeVar

from joblib import Parallel, delayed
from tqdm import tqdm

Item = TypeVar("Item")
Result = TypeVar("Result")


def parallel_map(function: Callable[[Item], Result], items: Iterable[Item]) -> Iterator[Result]:
    """Results in order, drawing only a few items ahead. A single item is not worth starting workers for."""
    items = iter(items)
    first = list(islice(items, 2))
    if len(first) < 2:
        return map(function, first)
    pool = Parallel(n_jobs=-1, return_as="generator", batch_size=1)
    return pool(delayed(function)(item) for item in chain(first, items))


def progress(description: str, unit: str, total: int | None = None) -> Any:
    """A bar on standard error, shown only on a terminal and only once the work has taken a second."""
    return tqdm(desc=description, unit=f" {unit}", total=total, delay=1, disable=None, leave=False)
