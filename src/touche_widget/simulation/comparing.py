"""`compare`: which of these moves is better, and how sure is that?"""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..bots.analysis import as_view
from ..bots.baselines import Bot, checked_view, greedy, moves_to_choose_from
from ..engine.moves import Move, listed_wishes
from ..engine.rulebook import accept
from ..engine.state import State, checked_seed
from ..engine.view import View
from ..support.arguments import is_collection, true_or_false, whole_number
from ..support.errors import BadInput
from ..support.files import FileName
from ..support.progress import Progress
from ..tournaments.playing import derived_seed
from . import array_games, engine_games
from .comparison import MoveComparison
from .dice import seed_batches
from .lineup import Lineup
from .opening import Opening

GAMES = 2000
MOST_GAMES = 1_000_000
BATCHES_AT_ONCE = 4
"""These games have begun already and their moves are not kept, so more of them fit in the same time and memory."""


def compare(
    view: View | State,
    moves: Iterable[Move | str] | None = None,
    games: int = GAMES,
    bot: Bot | FileName | Sequence[Bot | FileName] = greedy,
    seed: int | None = 0,
    *,
    workers: int | None = None,
    executor: Any = None,
    progress: bool = True,
    confine: str = "auto",
) -> MoveComparison:
    """Play each move, and let a bot finish the round `games` times. All moves get the same deals.

    view: what the mover knows. The cards that it cannot see are dealt anew for each game, also from a `State`.
    moves: by default all legal moves.
    bot: who plays on for all seats, or a list with a bot for each seat. The other options are those of `simulate`.

    >>> state = State.setup(pawns={"red": "d1 e1 d2"}, hands=["JS", ""])
    >>> result = compare(state.view(), ["JS@e2", "JS@e5"])
    >>> result.difference("JS@e2", "JS@e5").low > 0
    True
    """
    view = checked_view(as_view(view))
    games = whole_number("games", games, 1, MOST_GAMES)
    lineup = Lineup(bot if is_collection(bot) else [bot] * view.players, workers, executor, confine)
    playouts = Playouts(view, moves, lineup, checked_seed(seed))
    bar, done = Progress(true_or_false("progress", progress)), 0

    def count(winners: NDArray[np.int8]) -> None:
        nonlocal done
        done += winners.size
        bar.show("games", done, games * len(playouts.moves))

    batches = seed_batches(playouts.seed_of_deals, games, playouts.deals_at_once(games))
    with bar:
        winners = lineup.finished(((first, partial(playouts.play, seeds)) for first, seeds in batches), count)
    return playouts.comparison(winners, games)


class Playouts:
    """Some `moves` of a view. `play(seeds)` gives the winner after each move (row) with each deal (column)."""

    def __init__(self, view: View, moves: object, lineup: Lineup, seed: int) -> None:
        self.moves = _candidates(view, moves)
        if len(lineup.players) != view.players:
            raise BadInput(
                "seats_of_view",
                "This position has {players} seats, but there are {bots} bots.",
                players=view.players,
                bots=len(lineup.players),
            )
        self._view, self._lineup, self._seed = view, lineup, seed
        self.seed_of_deals = derived_seed("compare", seed)
        opening = Opening.of_view(view)
        self.play: Callable[[NDArray[np.int64]], NDArray[np.int8]]
        if lineup.in_arrays:
            self.play = partial(array_games.winners_after, opening, self.moves, [p.bot for p in lineup.players])
        else:
            self.play = partial(engine_games.winners_after, opening, self.moves, lineup.entrants, lineup.conditions)

    def deals_at_once(self, deals: int) -> int:
        """A batch has every move, so what Stop leaves is still a fair comparison."""
        if self._lineup.in_arrays:
            return math.ceil(BATCHES_AT_ONCE * array_games.batch_size(self._view.position.terms) / len(self.moves))
        return math.ceil(self._lineup.engine_batch_size(deals * len(self.moves)) / len(self.moves))

    def comparison(self, winners: Sequence[NDArray[np.int8]], planned: int) -> MoveComparison:
        won = np.concatenate([np.zeros((len(self.moves), 0), bool), *(w == self._view.side for w in winners)], axis=1)
        bots = [player.name for player in self._lineup.players]
        return MoveComparison(self._view, self.moves, won, bots, planned, self._seed)


def _candidates(view: View, moves: object) -> tuple[Move, ...]:
    legal = moves_to_choose_from(view)
    if moves is None:
        return legal
    wishes = listed_wishes(moves)
    if not wishes:
        raise BadInput("no_moves_to_compare", "The list of moves is empty. Leave it out to compare all legal moves.")
    return tuple(dict.fromkeys(accept(view.position, view.hand, wish) for wish in wishes))
