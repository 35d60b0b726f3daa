"""Sending the parallel map's work to a Dask cluster. Needs the `cluster` extra."""

import threading
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager
from functools import partial
from typing import Any

from .errors import LetterbookError
from .parallel import WORKERS, Workers
from .version import findings_version

_SECONDS_TO_ANSWER = 10
_one_at_a_time = threading.Lock()
"""A Dask worker may have several threads, and a stemmer cannot be shared between them."""


@contextmanager
def on_cluster(address: str | None) -> Iterator[None]:
    """Within this, `parallel_map` uses the scheduler at `address`, if there is one."""
    if not address:
        yield
        return
    with _connect(address) as client:
        if not client.nthreads():
            raise LetterbookError(f"The cluster at {address} has no workers; start one with `dask worker {address}`.")
        _check_versions(client)
        token = WORKERS.set(partial(_workers, client, address))
        try:
            yield
        finally:
            WORKERS.reset(token)


def _connect(address: str) -> Any:
    try:
        from distributed import Client
    except ModuleNotFoundError:
        raise LetterbookError(
            "--cluster needs Dask; in Letterbook's source folder, run: pip install '.[cluster]'"
        ) from None
    try:
        return Client(address, timeout=_SECONDS_TO_ANSWER, set_as_default=False)
    except OSError, ValueError:
        raise LetterbookError(f"No Dask scheduler answers at {address}; start it, or correct the address.") from None


def _check_versions(client: Any) -> None:
    for worker, version in client.run(findings_version, on_error="return").items():
        if version != findings_version():
            raise LetterbookError(f"The worker at {worker} lacks this version of Letterbook; install it there.")


@contextmanager
def _workers(client: Any, address: str) -> Iterator[Workers]:
    from distributed import KilledWorker
    from distributed.client import ClosedClientError

    def submit(function: Callable, item: object) -> Any:
        # The item travels with its task, so the scheduler can give both to another worker if one is lost.
        return client.submit(partial(_work, findings_version(), function, item), pure=False)

    try:
        yield Workers(submit, len(client.nthreads()))
    except CancelledError, ClosedClientError, KilledWorker:
        raise LetterbookError(
            f"The cluster at {address} was lost, or its workers keep ending; see its log, and run the command again."
        ) from None


def _work(version: str, function: Callable, item: object) -> Any:
    if version != findings_version():
        raise LetterbookError("A worker that joined the cluster has another version of Letterbook; install this one.")
    with _one_at_a_time:
        return function(item)
