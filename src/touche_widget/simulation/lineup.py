"""The bots in the seats of a simulation, and where their games are played."""

from __future__ import annotations

import math
import os
import secrets
import warnings
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import Any, TypeVar

from ..bots.built_in import BUILT_IN
from ..bots.matches import BotFailed
from ..engine.terms import PLAYER_COUNTS
from ..records.record import LONGEST_NAME, Player
from ..support.arguments import is_collection, whole_number
from ..support.errors import BadInput
from ..tournaments.entrants import packed
from ..tournaments.playing import Conditions, current_folder
from ..tournaments.referees import Referees
from ..user_code.confinement.choosing import checked_confine
from ..user_code.workers.pool import MOST_WORKERS, core_count
from . import array_games

T = TypeVar("T")

LARGEST_ENGINE_BATCH = 16
LARGEST_EXPERT_BATCH = 64


class Lineup:
    """A `player` and an `entrant` for each seat. They play `in_arrays` if all can, and else through `State`."""

    def __init__(self, bots: object, workers: object = None, executor: Any = None, confine: str = "auto") -> None:
        seats = _checked_bots(bots)
        self.players = [_player(bot) for bot in seats]
        self.in_arrays = all(player.bot in array_games.BOTS for player in self.players)
        self._workers = None if workers is None else whole_number("workers", workers, 1, MOST_WORKERS)
        self._executor = executor
        needs_no_worker = all(player.bot for player in self.players) if workers == 1 else self.in_arrays and not workers
        self.is_here = executor is None and needs_no_worker
        self.entrants = [packed(f"{p.name} in seat {seat}", seats[seat]) for seat, p in enumerate(self.players)]
        conditions = Conditions(secrets.token_hex(8), math.inf, math.inf, checked_confine(confine), current_folder())
        self.conditions = conditions.with_way_for(self.entrants) if executor is None else conditions

    def engine_batch_size(self, total: int) -> int:
        """How many of `total` games make one task, if they go through `State`."""
        if all(player.bot for player in self.players):  # They play side by side, and gain by a large batch.
            return min(math.ceil(total / (1 if self.is_here else self._workers or core_count())), LARGEST_EXPERT_BATCH)
        return min(math.ceil(total / 200), LARGEST_ENGINE_BATCH)

    def finished(self, tasks: Iterable[tuple[int, Callable[[], T]]], on_result: Callable[[T], object]) -> list[T]:
        """The results of (number, task) pairs, in the order of the numbers. After Stop, those that were done."""
        results: dict[int, T] = {}

        def enter(number: int, result: T) -> None:
            results[number] = result
            on_result(result)

        try:
            if self.is_here:
                for number, task in tasks:
                    enter(number, task())
            else:
                with Referees(self.conditions.tournament, self._workers, self._executor) as referees:
                    referees.run(tasks, enter)
        except KeyboardInterrupt:
            pass
        except Exception as error:
            if not results or isinstance(error, BotFailed):
                raise
            warnings.warn(f"The simulation stopped early, and keeps its finished games: {error!r}", stacklevel=3)
        return [results[number] for number in sorted(results)]


def _checked_bots(bots: object) -> list[Any]:
    has_order = is_collection(bots) and not isinstance(bots, Mapping | set | frozenset)
    seats = list(bots) if has_order else []  # type: ignore[call-overload]
    if len(seats) not in PLAYER_COUNTS:
        raise BadInput(
            "bad_seats",
            "Give a list with a bot for each of 2, 3, 4 or 6 seats, such as [bots.greedy, bots.random], not {bots!r}.",
            bots=bots,
        )
    return [BUILT_IN.get(bot, bot) if isinstance(bot, str) else bot for bot in seats]


def _player(bot: object) -> Player:
    for name, function in BUILT_IN.items():
        if bot is function:
            return Player(name, name)
    name = Path(bot).stem if isinstance(bot, str | os.PathLike) else getattr(bot, "__name__", type(bot).__name__)
    return Player(name[: LONGEST_NAME // 2])
