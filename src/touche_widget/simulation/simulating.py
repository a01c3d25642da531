"""`simulate`: ask the game a question, by playing it thousands of times."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..bots.baselines import Bot
from ..engine.house_rules import Rules
from ..engine.state import State, checked_seed
from ..engine.terms import Level, checked_terms
from ..engine.view import View
from ..support.arguments import true_or_false, whole_number
from ..support.errors import BadInput, RoundOver
from ..support.files import FileName
from ..support.progress import Progress
from ..tournaments.playing import derived_seed
from . import array_games, engine_games
from .batch import Batch
from .dice import seed_batches
from .lineup import Lineup
from .opening import Opening
from .runs import Runs

MOST_GAMES = 10_000_000


def simulate(
    bots: Sequence[Bot | FileName],
    games: int = 10_000,
    level: Level = None,
    seed: int | None = 0,
    *,
    rules: Rules | None = None,
    start: State | View | None = None,
    workers: int | None = None,
    executor: Any = None,
    progress: bool = True,
    confine: str = "auto",
) -> Runs:
    """Play many games with a bot in each seat. Games of only `random` and `greedy` are played thousands at a time.

    level: by default 1, or that of `start`.
    start: a `State` to play on from, with its cards; or a `View`, whose hidden cards are dealt anew for each game.
    workers: how many processes play. By default `random` and `greedy` need none, and other bots get one for each core.
    executor: a Dask `Client` or a `concurrent.futures` executor to run the games on instead.
    confine: how bots from files are kept from your files and the network: "auto", "system", "wasm" or "none".

    >>> runs = simulate(["greedy", "random"], games=1000, level=2)
    >>> runs.shares["red"].share > 0.9
    True
    """
    lineup = Lineup(bots, workers, executor, confine)
    opening = _opening(len(lineup.players), level, rules, start)
    total, seed = whole_number("games", games, 1, MOST_GAMES), checked_seed(seed)
    bar, done = Progress(true_or_false("progress", progress)), 0

    def report(more: int) -> None:
        bar.show("games", done + more, total)

    def count(batch: Batch) -> None:
        nonlocal done
        done += len(batch.tally.seeds)
        report(0)

    play: Callable[[NDArray[np.int64]], Batch]
    if lineup.in_arrays:
        size, names = array_games.batch_size(opening.terms), [player.bot for player in lineup.players]
        play = partial(array_games.play, opening, names, report=report if lineup.is_here else None)
    else:
        size = lineup.engine_batch_size(total)
        play = partial(engine_games.play, opening, lineup.entrants, lineup.conditions)
    batches = seed_batches(derived_seed("simulate", seed), total, size)
    with bar:
        finished = lineup.finished(((first, partial(play, seeds)) for first, seeds in batches), count)
    return Runs(opening, lineup.players, finished, total, seed)


def _opening(seats: int, level: Level, rules: Rules | None, start: object) -> Opening:
    if start is None:
        return Opening.fresh(checked_terms(rules, seats, 1 if level is None else level))
    if not isinstance(start, State | View):
        raise BadInput(
            "bad_start",
            "start must be a State or a View, such as game.state or game.state.view(), not {start!r}.",
            start=start,
        )
    if start.over:
        raise RoundOver("start_is_over", "The round in start is over, so there is nothing left to play.")
    if seats != start.players:
        raise BadInput(
            "seats_of_start", "start has {players} seats, but there are {bots} bots.", players=start.players, bots=seats
        )
    wished = checked_terms(start.rules if rules is None else rules, seats, start.level if level is None else level)
    if wished.key != start.position.terms.key:
        raise BadInput("terms_of_start", "start has another level or other rules. Leave level and rules out.")
    return Opening.of_state(start) if isinstance(start, State) else Opening.of_view(start)
