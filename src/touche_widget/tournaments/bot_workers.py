"""The workers in which bots play. Each is kept for a while, for its bot's next game."""

from __future__ import annotations

import atexit
import threading
from collections.abc import Iterator
from contextlib import contextmanager

from ..support.errors import ToucheError
from ..support.interrupts import Lock
from ..user_code.confinement.way import Confinement
from ..user_code.workers.nursery import Nursery
from ..user_code.workers.worker import Worker
from . import bot_program, own_files
from .entrants import Entrant

SECONDS_IDLE = 10.0
"""How long unused workers are kept. A process of a user's executor is never told that the last game is played."""
MOST_IDLE = 8
_USUAL_IMPORTS = ("numpy.random", "touche_widget.bots", "touche_widget.patterns")

_lock = Lock()
_open: dict[str, BotWorkers] = {}
_ended: set[str] = set()


class BotWorkers:
    """Those that this process has started for one tournament."""

    def __init__(self) -> None:
        self.games = 0  # that are being played
        self.expiry: threading.Timer | None = None
        self._nurseries: dict[tuple[Confinement, bool], Nursery] = {}
        self._idle: dict[Worker, str] = {}  # with its bot's name, the longest idle first
        self._is_closed = False

    def take_idle(self, entrant: Entrant) -> Worker | None:
        with _lock:
            worker = next((worker for worker, name in self._idle.items() if name == entrant.name), None)
            if worker is not None:
                del self._idle[worker]
        return worker

    def start(self, entrant: Entrant, way: Confinement) -> Worker:
        kind = way, bool(entrant.file)  # The user's own function may take all the memory that they have.
        with _lock:
            if self._is_closed:
                raise _has_ended()
            if kind not in self._nurseries:
                self._nurseries[kind] = Nursery(way, bot_program.__name__, _USUAL_IMPORTS, has_limits=kind[1])
            nursery = self._nurseries[kind]
        folder = nursery.new_folder()
        if way.name != "none":
            own_files.copy(entrant.own_files, folder)
        return nursery.start(folder)

    def put_back(self, worker: Worker, entrant: Entrant) -> None:
        with _lock:
            if worker.is_alive:
                self._idle[worker] = entrant.name
            if len(self._idle) <= MOST_IDLE:
                return
            del self._idle[oldest := next(iter(self._idle))]
        oldest.close()

    def close(self) -> None:
        with _lock:
            self._is_closed = True
            if self.expiry is not None:
                self.expiry.cancel()
        for nursery in self._nurseries.values():
            nursery.close()


@contextmanager
def in_use(tournament: str) -> Iterator[BotWorkers]:
    """A tournament's workers, for the length of a game."""
    with _lock:
        if tournament in _ended:
            raise _has_ended()
        workers = _open.setdefault(tournament, BotWorkers())
        workers.games += 1
        if workers.expiry is not None:
            workers.expiry.cancel()
    try:
        yield workers
    finally:
        with _lock:
            workers.games -= 1
            if not workers.games and tournament in _open:
                workers.expiry = threading.Timer(SECONDS_IDLE, _expire, (tournament,))
                workers.expiry.daemon = True
                workers.expiry.start()


def _has_ended() -> ToucheError:
    return ToucheError("tournament_ended", "The tournament has ended.")


def _expire(tournament: str) -> None:
    with _lock:
        workers = _open.get(tournament)
        if workers is None or workers.games:
            return
        del _open[tournament]
    workers.close()


@atexit.register
def close_all(tournament: str | None = None) -> None:
    """Close the bots' workers that were started from here, and start no more for that tournament."""
    with _lock:
        _ended.update([tournament] if tournament else [])
        closing = [_open.pop(name) for name in list(_open) if tournament in (None, name)]
    for workers in closing:
        workers.close()
