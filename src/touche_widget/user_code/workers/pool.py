"""Running many tasks at once, and keeping the results of those that are done when the rest is stopped."""

from __future__ import annotations

import contextlib
import math
import os
import queue
from collections.abc import Callable, Iterable
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from itertools import islice
from pathlib import Path
from typing import Any, Self, TypeVar

from ...support.arguments import whole_number

K = TypeVar("K")
T = TypeVar("T")

MOST_WORKERS = 1024
TASKS_AHEAD_FOR_A_THREAD = 2
TASKS_AHEAD_ON_AN_EXECUTOR = 512


def core_count() -> int:
    """How many cores this process may use. On a JupyterHub, that is often far fewer than the computer has."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    with contextlib.suppress(OSError, ValueError):  # With no limit, the share is "max".
        share, period = map(int, Path("/sys/fs/cgroup/cpu.max").read_text(encoding="ascii").split())
        return min(cores, math.ceil(share / period))
    return cores


def checked_workers(workers: object) -> int:
    """The argument `workers`. `None` is one for each core."""
    return core_count() if workers is None else whole_number("workers", workers, 1, MOST_WORKERS)


class Pool:
    """Use it in a `with`. It runs tasks on so many threads, or on an executor, which stays open.

    At its end it calls `stop`, which has to end the workers that tasks may still be waiting for.

    >>> squares = {}
    >>> with Pool(2) as pool:
    ...     pool.run([(3, lambda: 3 * 3)], squares.__setitem__)
    >>> squares
    {3: 9}
    """

    def __init__(self, threads: int | Executor, stop: Callable[[], object] = lambda: None) -> None:
        self._stop = stop
        self._running: dict[Future[Any], Any] = {}
        self._is_ours = isinstance(threads, int)
        if isinstance(threads, int):
            self._executor: Executor = ThreadPoolExecutor(threads)
            self._ahead = TASKS_AHEAD_FOR_A_THREAD * threads
        else:
            self._executor, self._ahead = threads, TASKS_AHEAD_ON_AN_EXECUTOR

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        # The last go first, or cancelling one task would only make room for the next.
        for future in reversed(self._running):
            future.cancel()
        self._stop()
        if self._is_ours:
            self._executor.shutdown()

    def run(self, tasks: Iterable[tuple[K, Callable[[], T]]], on_result: Callable[[K, T], object]) -> None:
        """Run (key, task) pairs, and report each result under its key, on this thread, as it comes in.

        After Stop or an error, it first reports all that is done. A result may then be reported twice.
        """
        tasks = iter(tasks)
        done: queue.SimpleQueue[Future[T]] = queue.SimpleQueue()
        try:
            while True:
                for key, task in islice(tasks, self._ahead - len(self._running)):
                    future = self._executor.submit(task)
                    self._running[future] = key
                    future.add_done_callback(done.put)
                if not self._running:
                    return
                try:
                    future = done.get(timeout=0.2)  # A wait without an end cannot be interrupted on Windows.
                except queue.Empty:
                    continue
                on_result(self._running[future], future.result())
                del self._running[future]
        except BaseException:
            for future, key in self._running.items():
                if future.done() and not future.cancelled() and future.exception() is None:
                    on_result(key, future.result())
            raise
