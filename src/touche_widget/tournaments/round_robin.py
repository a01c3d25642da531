"""`tournament`: every bot against every other."""

from __future__ import annotations

import secrets
import warnings
from collections.abc import Sequence
from functools import partial
from typing import Any

from ..engine.house_rules import Rules
from ..engine.state import State
from ..engine.terms import Level, checked_terms
from ..support.arguments import true_or_false, whole_number
from ..support.errors import BadInput
from ..support.progress import Progress
from ..user_code.confinement.choosing import checked_confine
from ..user_code.guard import checked_time_limit
from ..user_code.workers.scratch import Scratch
from .bot_files import BotFolders
from .entrants import Entries, read_entrants
from .played_game import PlayedGame
from .playing import Conditions, current_folder, play, try_out
from .referees import Referees
from .results import Results
from .schedule import Schedule

MOST_GAMES = 1_000_000
SECONDS_TO_LOAD = 20.0


def tournament(
    bots: Entries,
    games: int = 200,
    level: Level | Sequence[Level] = 1,
    seed: int | None = 0,
    time_limit: float | None = 1.0,
    *,
    rules: Rules | None = None,
    workers: int | None = None,
    executor: Any = None,
    progress: bool = True,
    confine: str = "auto",
) -> Results:
    """Let each pair of bots play `games` games, each deal from both seats.

    bots: names with their functions or files; a class's folder or zip; or a list of functions, files and folders.
    level: one level, or a list that the deals go through in turn.
    time_limit: seconds for each move, or `None`.
    workers: how many games run at once; by default one for each core.
    executor: a Dask `Client` or a `concurrent.futures` executor to run the games on instead.
    confine: how bots from files are kept from your files and the network: "auto", "system", "wasm" or "none".

    >>> def first(view):
    ...     return view.legal_moves()[0]
    >>> tournament({"first": first, "greedy": "greedy"}, games=4, progress=False).wins
    {'first': 0, 'greedy': 4}
    """
    with Scratch() as scratch:
        folders = BotFolders(scratch.path)
        entrants = read_entrants(bots, folders)
        count = _checked_games(games, len(entrants) * (len(entrants) - 1) // 2)
        levels = level if isinstance(level, list | tuple | range) and 0 < len(level) <= MOST_GAMES else [level]
        schedule = Schedule(
            entrants, count, [checked_terms(rules, 2, one) for one in levels], State.new(seed=seed).seed
        )
        conditions = Conditions(
            secrets.token_hex(8),
            checked_time_limit(time_limit),
            SECONDS_TO_LOAD,
            checked_confine(confine),
            current_folder(),
        )
        bar = Progress(true_or_false("progress", progress), stays=True)
        try:
            with Referees(conditions.tournament, workers, executor) as referees:
                if executor is None:
                    conditions = conditions.with_way_for(entrants)
                with bar:
                    _play_all(schedule, conditions, referees, bar)
        except KeyboardInterrupt:
            pass
        except Exception as error:
            if not schedule.played:
                raise
            warnings.warn(f"The tournament stopped early, and keeps its finished games: {error!r}", stacklevel=2)
    played = [schedule.played[number] for number in sorted(schedule.played)]
    return Results([entrant.name for entrant in entrants], played, schedule.total, schedule.seed, folders.skipped)


def _play_all(schedule: Schedule, conditions: Conditions, referees: Referees, bar: Progress) -> None:
    def enter(number: int, game: PlayedGame) -> None:
        schedule.played[number] = game
        bar.show("games", len(schedule.played), schedule.total)

    bar.show("games", 0, schedule.total)
    # A file that hangs while it loads should cost the wait once, and not for each of its games.
    own = [entrant for entrant in schedule.entrants if not entrant.built_in]
    referees.run(((e.name, partial(try_out, e, schedule.terms[0], conditions)) for e in own), schedule.withdraw)
    for batch in schedule.batches():
        referees.run(((number, partial(play, *schedule.game(number), conditions)) for number in batch), enter)
    # These come last, so that after an interrupt no bot leads on games that it did not have to play.
    for number, game in schedule.walkovers():
        enter(number, game)


def _checked_games(games: object, pairings: int) -> int:
    count = whole_number("games", games, 2, MOST_GAMES // pairings)
    if count % 2:
        raise BadInput(
            "odd_games", "games must be even, as each deal is played from both seats; {games} is not.", games=count
        )
    return count
