"""Who does a sweep's runs: local processes or a Dask cluster, both as a standard Executor."""

import logging
import multiprocessing
import signal
import sys
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from queue import SimpleQueue
from typing import Any, NamedTuple

import loky

from alien_city.errors import InputError
from alien_city.extras import require
from alien_city.near_miss import quoted

IS_STANDALONE = getattr(sys, "frozen", False)  # where loky's own way to start Python fails
ATTEMPTS = 2  # of a run whose process dies
IDLE_EXIT_S = 30  # so that no worker outlives a sweep that was killed
CONNECT_S = 10
WAITING_A_WORKER = 4
FEWEST_WAITING_ON_CLUSTER = 256  # as it may grow


class Workers(NamedTuple):
    executor: Executor
    capacity: int  # the runs that it may be handed at once


class LocalProcesses(Executor):
    """Each process is a pool of its own, since one that dies breaks its whole pool."""

    def __init__(self, count: int) -> None:
        self._threads = ThreadPoolExecutor(count)
        self._pools: list[Any] = []
        self._idle: SimpleQueue[Any] = SimpleQueue()
        for _ in range(count):
            self._idle.put(self._new_pool())

    def _new_pool(self) -> Any:
        """Ctrl+C reaches the whole process group, but it is for the sweep to answer."""
        pool = loky.ProcessPoolExecutor(
            1,
            context=multiprocessing.get_context("spawn") if IS_STANDALONE else None,
            timeout=IDLE_EXIT_S,
            initializer=signal.signal,
            initargs=(signal.SIGINT, signal.SIG_IGN),
        )
        self._pools.append(pool)
        return pool

    def submit(self, function: Callable[..., Any], /, *arguments: Any, **_: Any) -> Future[Any]:
        return self._threads.submit(self._in_a_process, function, *arguments)

    def _in_a_process(self, function: Callable[..., Any], *arguments: Any) -> Any:
        for _ in range(ATTEMPTS):
            pool = self._idle.get()
            try:
                return pool.submit(function, *arguments).result()
            except BrokenProcessPool:
                pool = self._new_pool()
            finally:
                self._idle.put(pool)
        raise InputError("Its process died, and so did the next. It may need more memory.")

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        self._threads.shutdown(wait=False, cancel_futures=cancel_futures)
        for pool in self._pools:
            pool.shutdown(wait, kill_workers=cancel_futures)


@contextmanager
def local_workers(count: int | None) -> Iterator[Workers]:
    count = count or loky.cpu_count()
    executor = LocalProcesses(count)
    try:
        yield Workers(executor, WAITING_A_WORKER * count)
    finally:
        executor.shutdown(cancel_futures=True)


@contextmanager
def _without_tracebacks(logger: logging.Logger) -> Iterator[None]:
    """Dask logs several when its scheduler goes away, which the sweep says in one line."""

    def is_plain(record: logging.LogRecord) -> bool:
        return not record.exc_info

    logger.addFilter(is_plain)
    try:
        yield
    finally:
        logger.removeFilter(is_plain)


@contextmanager
def cluster_workers(address: str, tell: Callable[[str], None]) -> Iterator[Workers]:
    distributed = require("distributed")
    try:
        client = distributed.Client(address, timeout=CONNECT_S, set_as_default=False)
    except (OSError, ValueError, TypeError) as error:
        raise InputError(
            f"Cannot reach a Dask scheduler at {quoted(address)} ({error}). "
            "Give the address that `dask scheduler` prints."
        ) from error
    with _without_tracebacks(logging.getLogger("distributed.client")), client:
        threads = sum(client.nthreads().values())
        if threads == 0:
            tell(f"The cluster at {address} has no workers yet. Waiting for one.")
        capacity = max(WAITING_A_WORKER * threads, FEWEST_WAITING_ON_CLUSTER)
        yield Workers(client.get_executor(pure=False), capacity)
