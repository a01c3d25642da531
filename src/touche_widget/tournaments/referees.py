"""Where the games are played: in a process for each core, on the user's executor, or else right here."""

from __future__ import annotations

import contextlib
import pickle
import queue
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from typing import Any, Self, TypeVar

from ..support.errors import BadInput
from ..user_code.confinement.way import UNCONFINED
from ..user_code.workers.nursery import Nursery
from ..user_code.workers.pool import Pool, checked_workers
from ..user_code.workers.scratch import has_processes
from ..user_code.workers.worker import Worker
from . import bot_workers

K = TypeVar("K")
T = TypeVar("T")

_RESULT = "result.pickle"


class Referees:
    """Runs tasks in parallel. As a context, it leaves none of its processes behind; a user's executor stays open."""

    def __init__(self, tournament: str, workers: object, executor: Any) -> None:
        self._tournament = tournament
        self._pool: Pool | None = None
        self._nursery: Nursery | None = None
        self._idle: queue.SimpleQueue[Worker] = queue.SimpleQueue()
        self._dask = executor if hasattr(executor, "get_executor") else None
        if executor is None:
            count = checked_workers(workers)
            if has_processes():
                self._nursery = Nursery(UNCONFINED, __name__, [f"{__package__}.playing"], has_limits=False)
                self._pool = Pool(count, stop=self._nursery.close)
        elif workers is not None:
            raise BadInput("workers_and_executor", "Give workers or executor, not both: an executor has its own.")
        elif not callable(getattr(executor, "submit", None)) or isinstance(executor, type):
            raise BadInput(
                "bad_executor",
                "executor must be a Dask Client or a concurrent.futures executor, not {executor!r}.",
                executor=executor,
            )
        else:
            self._pool = Pool(executor.get_executor(pure=False) if self._dask else executor, self._close_their_bots)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._pool is not None:
            self._pool.close()

    def run(self, tasks: Iterable[tuple[K, Callable[[], T]]], on_result: Callable[[K, T], object]) -> None:
        """Run (key, task) pairs, and report each result under its key as it comes in."""
        if self._pool is None:
            for key, task in tasks:
                on_result(key, task())
        elif self._nursery is None:
            self._pool.run(tasks, on_result)
        else:
            self._pool.run(((key, partial(self._elsewhere, self._nursery, task)) for key, task in tasks), on_result)

    def _elsewhere(self, nursery: Nursery, task: Callable[[], T]) -> T:
        try:
            referee = self._idle.get_nowait()
        except queue.Empty:
            referee = nursery.start()
        referee.ask(task, seconds=float("inf"))
        result: T
        result, error = pickle.loads((referee.folder / _RESULT).read_bytes())
        self._idle.put(referee)
        if error is not None:
            raise error
        return result

    def _close_their_bots(self) -> None:
        bot_workers.close_all(self._tournament)
        if self._dask is not None:
            # A cluster that is gone has nothing to close, and the finished games must still come back.
            with contextlib.suppress(Exception):
                self._dask.run(bot_workers.close_all, self._tournament, on_error="ignore")


def answer(task: Callable[[], object]) -> None:
    """In a referee. It runs only this package's code, so its result can be a pickle, which may be large."""
    try:
        outcome: tuple[object, Exception | None] = task(), None
    except Exception as error:
        outcome = None, error
    Path(_RESULT).write_bytes(pickle.dumps(outcome))
