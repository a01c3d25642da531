"""The legal moves of many games, and how `bots.random` and `bots.greedy` choose among them."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..engine.deal import HAND_SIZE
from .arrays import Bytes, Flags, Numbers
from .boards import CROWN, Boards
from .dice import GameDice
from .tables import FIRST_CLAIM, FIRST_SWAP, JOKER_NUMBER, PASSING

_NEVER = np.int16(2**14)


class Choices(NamedTuple):
    """The moves to choose from in some games. Few hands hold a joker, so its many moves are kept apart."""

    games: Numbers
    hands: Bytes  # place in the hand, game
    targets: Numbers  # first or second square, place in the hand, game: where it is in an array of squares and games
    plain: Flags  # move, game
    holders: Numbers  # which of `games` have a joker in the hand
    joker: Flags  # square, holder


def legal_choices(boards: Boards, side: int, games: Numbers, hands: Bytes, claims: Flags, swapped: bool) -> Choices:
    """`rulebook.legal_moves` for these games."""
    closed = CROWN | 1 << side
    targets = (boards.tables.targets * boards.squares.shape[-1]).take(hands, axis=1)
    targets += games
    is_open = boards.squares.take(targets) & closed == 0
    is_joker = hands == JOKER_NUMBER
    holders = np.flatnonzero(is_joker.any(axis=0))
    joker = boards.squares[:-1].take(games[holders], axis=1) & closed == 0
    has_room = np.zeros(len(games), bool)
    has_room[holders] = joker.any(axis=0)
    is_dead = ~(is_open[0] | is_open[1] | is_joker & has_room)

    # Two copies of a card give the same moves, which must not count twice.
    is_first = np.ones(hands.shape, bool)
    for place in range(HAND_SIZE - 1):
        is_first[place + 1 :] &= hands[place + 1 :] != hands[place]
    plain = np.zeros((boards.tables.first_joker_move, len(games)), bool)
    plain[:FIRST_SWAP] = (is_open & is_first).reshape(FIRST_SWAP, -1)
    plain[FIRST_CLAIM:] = claims.take(games, axis=1)
    if swapped:
        plain[PASSING] = is_dead.all(axis=0)
    else:
        plain[FIRST_SWAP:PASSING] = is_dead & is_first
    return Choices(games, hands, targets, plain, holders, joker)


def greediest(choices: Choices, gaps: NDArray[np.unsignedinteger]) -> Choices:
    """The moves that `bots.greedy` likes best: a swap, or else the fewest gaps; and among equals, no joker."""
    games, hands, targets, plain, holders, joker = choices
    cost = np.empty(plain.shape, np.int16)
    cost[:FIRST_SWAP] = 2 * gaps.take(targets).astype(np.int16).reshape(FIRST_SWAP, -1)
    cost[FIRST_SWAP:PASSING] = hands == JOKER_NUMBER
    cost[PASSING] = _NEVER - 1
    cost[FIRST_CLAIM:] = 2  # A claim fills the one gap of a placement.
    cost |= ~plain * _NEVER
    joker_cost = 2 * gaps[:-1].take(games[holders], axis=1).astype(np.int16) + 1 | ~joker * _NEVER
    least = cost.min(axis=0)
    least[holders] = np.minimum(least[holders], joker_cost.min(axis=0))
    return choices._replace(plain=cost == least, joker=joker_cost == least[holders])


def any_of(choices: Choices, dice: GameDice) -> Numbers:
    """For each game the number of one of its moves, each as likely as the others."""
    games, _, _, plain, holders, joker = choices
    plain_so_far, joker_so_far = _running_totals(plain), _running_totals(joker)
    totals = plain_so_far[-1].copy()
    totals[holders] += joker_so_far[-1]
    throws = dice.throw(games, totals)
    moves = (plain_so_far <= throws).sum(axis=0, dtype=np.int16)
    moves[holders] += (joker_so_far <= (throws - plain_so_far[-1])[holders]).sum(axis=0, dtype=np.int16)
    return np.asarray(moves, np.intp)


def _running_totals(flags: Flags) -> NDArray[np.int16]:
    """`cumsum` down the rows. That takes one column at a time, and doubling steps are several times as fast."""
    totals, step = flags.astype(np.int16), 1
    while step < len(totals):
        totals[step:] = totals[step:] + totals[:-step]
        step *= 2
    return totals
