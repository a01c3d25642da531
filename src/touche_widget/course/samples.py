"""Ready-made inputs for the exercises of a lesson."""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np

from ..engine.moves import Move
from ..engine.state import State
from ..patterns.masks import Mask

SIZES = ((2, 2), (2, 3), (3, 2), (3, 4), (4, 3), (4, 4), (3, 7), (7, 3), (5, 6), (8, 5), (12, 12), (4, 14), (13, 5))
MOST_MOVES = 60


def random_masks(rng: np.random.RandomState, least: int = 2) -> Iterator[Mask]:
    """Thin, half full and crowded masks, from small to larger than the game's board. No side is shorter than `least`.

    >>> next(random_masks(np.random.RandomState(0), least=3)).shape
    (3, 4)
    """
    for size in SIZES:
        if min(size) >= least:
            yield from (rng.random_sample(size) < density for density in (0.5, 0.8, 0.25))


def random_states(rng: np.random.RandomState, games: int = 4, every: int = 5) -> Iterator[State]:
    """A position after `every` so many moves of games in which both sides huddle, so that figures come about.

    >>> int(next(random_states(np.random.RandomState(0), every=1)).mask("red").sum())
    1
    """
    for _ in range(games):
        state, moves = State.new(seed=int(rng.randint(2**31 - 1))), 0
        while not state.over and moves < MOST_MOVES:
            if moves and moves % every == 0:
                yield state
            mine = state.mask(state.side)
            scores = [rng.random_sample() + _pawns_round(mine, move) for move in state.legal_moves()]
            state, moves = state.play(state.legal_moves()[int(np.argmax(scores))]), moves + 1


def _pawns_round(mask: Mask, move: Move) -> int:
    if move.square is None:
        return 0
    row, column = move.square.cell
    return int(mask[max(row - 1, 0) : row + 2, max(column - 1, 0) : column + 2].sum())
