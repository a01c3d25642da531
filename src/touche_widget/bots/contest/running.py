"""`tournament`: every bot against every other."""

from __future__ import annotations

import secrets
import warnings
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import combinations
from typing import Any

from ...engine.arguments import true_or_false, whole_number
from ...engine.errors import BadInput
from ...engine.rules import Rules
from ...engine.state import State
from ...engine.terms import Level, Terms, agree
from ...patterns.guard import checked_time_limit
from .entrants import Entrant, Entries, read_entrants
from .games import Forfeit, Game
from .progress import Progress
from .refereeing import Conditions, derived_seed, forfeited, play, try_out
from .results import Results
from .workers import Workers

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
) -> Results:
    """Let each pair of bots play `games` games, each deal from both seats. It is no sandbox against hostile code.

    bots: names with their functions or .py files; a folder of .py files; or a list of functions, files and folders.
    level: one level, or a list that the deals go through in turn.
    time_limit: seconds for each move, or `None`.
    workers: how many games run at once; by default one for each core.
    executor: a Dask `Client` or a `concurrent.futures` executor to run the games on instead.

    >>> def first(view):
    ...     return view.legal_moves()[0]
    >>> tournament({"first": first, "greedy": "greedy"}, games=4, progress=False).wins
    {'first': 0, 'greedy': 4}
    """
    entrants = read_entrants(bots)
    pairings = len(entrants) * (len(entrants) - 1) // 2
    deals = _checked_games(games, pairings) // 2
    levels = level if isinstance(level, list | tuple | range) and 0 < len(level) <= MOST_GAMES else [level]
    terms = [agree(rules, 2, one) for one in levels]
    seed = State.new(seed=seed).seed
    seconds = checked_time_limit(time_limit)
    conditions = Conditions(secrets.token_hex(8), seconds, SECONDS_TO_LOAD)
    shown = true_or_false("progress", progress)

    total = 2 * deals * pairings
    played: dict[int, Game] = {}
    unloadable: dict[str, Forfeit | None] = {}

    def enter(number: int, game: Game) -> None:
        played[number] = game
        bar.update(len(played))

    def tasks() -> Iterator[tuple[int, Callable[[], Game]]]:
        for number, (game, seated) in enumerate(_schedule(entrants, deals, terms, seed)):
            if forfeit := unloadable.get(game.players[0]) or unloadable.get(game.players[1]):
                enter(number, forfeited(game, forfeit))
            else:
                yield number, partial(play, game, seated, conditions)

    pool = Workers(conditions.tournament, workers, executor, total)
    bar = Progress(total, shown)
    try:
        with pool:
            # A file that hangs while it loads should cost the wait once, and not for each of its games.
            own = [entrant for entrant in entrants if not entrant.built_in]
            pool.run(((e.name, partial(try_out, e, terms[0], conditions)) for e in own), unloadable.__setitem__)
            pool.run(tasks(), enter)
    except KeyboardInterrupt:
        pass
    except Exception as error:
        if not played:
            raise
        warnings.warn(f"The tournament stopped early, and keeps its finished games: {error!r}", stacklevel=2)
    bar.finish(len(played))
    return Results([entrant.name for entrant in entrants], [played[number] for number in sorted(played)], total, seed)


def _checked_games(games: object, pairings: int) -> int:
    count = whole_number("games", games, 2, MOST_GAMES // pairings)
    if count % 2:
        raise BadInput(
            "odd_games", "games must be even, as each deal is played from both seats; {games} is not.", games=count
        )
    return count


def _schedule(
    entrants: Sequence[Entrant], deals: int, terms: Sequence[Terms], seed: int
) -> Iterator[tuple[Game, tuple[Entrant, Entrant]]]:
    """All pairings get the same deals. A pairing's games stay together, so that its processes can be kept."""
    for pair in combinations(entrants, 2):
        for deal in range(deals):
            rules, _, level = terms[deal % len(terms)].key
            for red, blue in (pair, pair[::-1]):
                names, built_in = (red.name, blue.name), (red.built_in, blue.built_in)
                yield Game(names, derived_seed("deal", seed, deal), level, rules, built_in), (red, blue)
