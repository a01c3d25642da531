"""A student's process, as seen from outside. It is replaced if a line of code brings it down."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, NamedTuple, Self

from ..hand_ins.statements import Statement
from ..user_code.workers.nursery import Nursery
from ..user_code.workers.worker import Worker, WorkerEnded

PROGRAM = f"{__package__}.program"
MOST_RESTARTS = 8
SECONDS_TO_SPARE = 3.0
"""The process stops slow code itself. Only where that fails is it ended from outside, so much later."""
SECONDS_FOR_OUR_OWN_WORK = 180.0
LONGEST_TEXT = 2000


class Trouble(NamedTuple):
    """What went wrong in a student's process. `kind` is the class of the exception, and `said` is its message."""

    text: str
    kind: str = ""
    said: str = ""
    timed_out: bool = False

    @classmethod
    def read(cls, reply: Any) -> Trouble | None:
        if reply is None:
            return None
        text, kind, said = (str(reply[field])[:LONGEST_TEXT] for field in ("text", "kind", "said"))
        return cls(text, kind, said, bool(reply.get("timed_out")))


class GivenUp(Exception):
    """A notebook has brought its process down too often."""

    def __str__(self) -> str:
        return f"The notebook had to be stopped more than {MOST_RESTARTS} times."


class Rerun:
    """Runs a notebook among the files that `lay_out` puts in a folder. That returns the notebook's own subfolder."""

    def __init__(self, nursery: Nursery, lay_out: Callable[[Path], Sequence[str]]) -> None:
        self._nursery, self._lay_out = nursery, lay_out
        self._worker: Worker | None = None
        self._subfolder: Sequence[str] = ()
        self._done: list[tuple[tuple[object, ...], float]] = []
        self._starts = 0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._worker is not None:
            self._worker.close()

    def begin(self) -> None:
        """Forget all names."""
        self._alive_worker()
        self.change("begin", self._subfolder)

    def run(self, statement: Statement, seconds: float) -> Trouble | None:
        try:
            trouble = Trouble.read(
                self.change("run", statement, None if math.isinf(seconds) else seconds, seconds=seconds)
            )
        except (KeyError, TypeError):
            trouble = Trouble("It sent something that is no answer.")
        except WorkerEnded as ended:
            if ended.cause == "stopped":
                raise
            first_line = statement.source.partition("\n")[0][:100]
            text = f"Line {statement.line} (`{first_line}`) was stopped. {last_words(ended)}"
            return Trouble(text, timed_out=ended.cause in ("late", "stuck"))
        if trouble is not None and trouble.timed_out:
            self._done.pop()
        return trouble

    def change(self, *request: object, seconds: float = SECONDS_FOR_OUR_OWN_WORK) -> Any:
        """A request that a new process would have to repeat."""
        reply = self.ask(*request, seconds=seconds)
        self._done.append((request, seconds))
        return reply

    def ask(self, *request: object, seconds: float, stuck: float = math.inf) -> Any:
        """The reply to a request, or else `WorkerEnded`."""
        return self._alive_worker().ask(*request, seconds=seconds + SECONDS_TO_SPARE, stuck=stuck)

    def _alive_worker(self) -> Worker:
        while self._worker is None or not self._worker.is_alive:
            if self._starts > MOST_RESTARTS:
                raise GivenUp
            self._starts += 1
            folder = self._nursery.new_folder()
            self._subfolder = tuple(self._lay_out(folder))
            self._worker = self._nursery.start(folder)
            self._catch_up(self._worker)
        return self._worker

    def _catch_up(self, worker: Worker) -> None:
        for done in self._done:
            try:
                worker.ask(*done[0], seconds=done[1] + SECONDS_TO_SPARE)
            except WorkerEnded:
                self._done.remove(done)
                return


def last_words(ended: WorkerEnded) -> str:
    """Our own program fails only if the notebook has changed what it runs on, so its traceback is of no use."""
    return "It broke the Python that runs it." if ended.cause == "raised" else str(ended)
