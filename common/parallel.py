"""The one parallel map, on local processes or a Dask cluster, and the progress bar that goes with it."""

import os
import signal
import threading
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from contextvars import ContextVar
from itertools import chain, islice
from typing import Any, NamedTuple

import psutil
from joblib.externals.loky import BrokenProcessPool, ProcessPoolExecutor, cpu_count
from tqdm import tqdm

from .errors import LetterbookError
from .garbage import collect_seldom


class Workers(NamedTuple):
    submit: Callable[..., Any]
    """Takes a function and its argument, and gives a future."""
    number: int


@contextmanager
def _local_workers() -> Iterator[Workers]:
    """They end with the map, so that their memory is free for the steps that follow."""
    pool = ProcessPoolExecutor(cpu_count(), initializer=_start, initargs=(os.getpid(),), env={"OMP_NUM_THREADS": "1"})
    try:
        yield Workers(pool.submit, cpu_count())
    except BrokenProcessPool:
        raise LetterbookError("A worker was ended, perhaps for want of memory; run the command again.") from None
    finally:
        pool.shutdown(kill_workers=True)


WORKERS: ContextVar[Callable[[], AbstractContextManager[Workers]]] = ContextVar("workers", default=_local_workers)


def parallel_map[Item, Result](function: Callable[[Item], Result], items: Iterable[Item]) -> Iterator[Result]:
    """Results in order, drawing only a few items ahead. A single item is not worth starting workers for.

    `function` may run twice, or on another machine, so it writes no file.
    """
    items = iter(items)
    first = list(islice(items, 2))
    if len(first) < 2:
        yield from map(function, first)
        return
    with WORKERS.get()() as workers:
        pending = deque()
        for item in chain(first, items):
            pending.append(workers.submit(function, item))
            while pending and (len(pending) > 3 * workers.number or pending[0].done()):
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()


def _start(parent: int) -> None:
    """Have this worker leave Ctrl-C to its parent, and not outlive a parent that is killed."""

    def wait() -> None:
        # A killed parent stays a zombie for as long as its own parent waits for the workers' output to end.
        with suppress(psutil.NoSuchProcess):
            watched = psutil.Process(parent)
            while watched.is_running() and watched.status() != psutil.STATUS_ZOMBIE:
                time.sleep(0.5)
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=wait, daemon=True).start()
    collect_seldom()


def progress(description: str, unit: str, total: int | None = None) -> Any:
    """A bar on standard error, shown only on a terminal and only once the work has taken a second."""
    return tqdm(desc=description, unit=f" {unit}", total=total, delay=1, disable=None, leave=False)
