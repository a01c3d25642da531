"""The legal moves of many games, and how `bots.random` and `bots.greedy` choose among them."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..engine.deal import HAND_SIZE
from .arrays import Bytes, Flags, Numbers, Spots, in_any_row, packed, unpacked, unpacked_for
from .boards import Boards
from .cards import Cards
from .dice import GameDice
from .fullest import best_squares
from .tables import CARDS, FIRST_CLAIM, FIRST_SWAP, JOKER_NUMBER, PASSING


class Choices(NamedTuple):
    """The moves to choose from in some games. Few have a claim or a joker, so those moves are not listed."""

    games: Numbers  # the columns of the boards
    numbers: Numbers  # the same games in the whole batch, as the cards and the dice know them
    plain: Flags  # move before `FIRST_CLAIM`, game
    with_claim: Flags
    with_joker: Flags

    def of(self, some: Numbers) -> Choices:
        return Choices._make(array.take(some, axis=-1) for array in self)


class Turn:
    """What a seat can do on the boards as they are."""

    def __init__(self, boards: Boards, cards: Cards, seat: int) -> None:
        self._boards, self._tables, self._hands, self.seat = boards, boards.tables, cards.hands[seat], seat
        self.side = seat % len(boards.pawns)
        self.open_squares, self._claims = boards.open_squares(self.side), boards.claims(self.side)
        self._open_for_cards = self.open_squares.take(self._tables.targets, axis=0)
        self._has_room = unpacked(in_any_row(self.open_squares))
        self._has_claim = unpacked(in_any_row(self._claims))

    def legal_choices(self, games: Numbers, numbers: Numbers, swapped: bool) -> Choices:
        """`rulebook.legal_moves` for these games. A joker goes on the `open_squares`."""
        hands = self._hands.take(numbers, axis=1)
        is_open = Spots.of(hands, games, self.open_squares.shape[1]).read(self._open_for_cards)
        is_usable_joker = (hands == JOKER_NUMBER) & self._has_room.take(games)
        is_dead = ~(is_open[0] | is_open[1] | is_usable_joker)

        # Two copies of a card give the same moves, which must not count twice.
        is_first = np.ones(hands.shape, bool)
        for place in range(HAND_SIZE - 1):
            is_first[place + 1 :] &= hands[place + 1 :] != hands[place]
        plain = np.zeros((FIRST_CLAIM, len(games)), bool)
        plain[:FIRST_SWAP] = (is_open & is_first).reshape(FIRST_SWAP, -1)
        if swapped:
            plain[PASSING] = is_dead.all(axis=0)
        else:
            plain[FIRST_SWAP:PASSING] = is_dead & is_first
        return Choices(games, numbers, plain, self._has_claim.take(games), is_usable_joker.any(axis=0))

    def only_swaps(self, choices: Choices) -> Choices:
        """`bots.greedy` swaps when it can, and a joker only if no other card is dead."""
        swaps, plain = choices.plain[FIRST_SWAP:PASSING], np.zeros_like(choices.plain)
        ordinary, never = swaps & (self._hands.take(choices.numbers, axis=1) != JOKER_NUMBER), plain[PASSING]
        plain[FIRST_SWAP:PASSING] = ordinary | swaps & ~ordinary.any(axis=0)
        return choices._replace(plain=plain, with_claim=never, with_joker=never)

    def greediest(self, choices: Choices) -> tuple[Choices, Bytes]:
        """Of choices without swaps, those on the best squares, with a joker only if it must be; and those squares."""
        (games, numbers, plain, with_claim, with_joker), boards, tables = choices, self._boards, self._tables
        width = self.open_squares.shape[1]
        hands = Spots.of(self._hands.take(numbers, axis=1), games, width)
        held = hands.array((len(CARDS), width), plain[:HAND_SIZE] | plain[HAND_SIZE:FIRST_SWAP])
        holds_joker = np.zeros_like(self._has_room)
        holds_joker[games] = with_joker
        reach = (held.take(tables.card_at, axis=0) | packed(holds_joker)) & self.open_squares
        reach[tables.joker_squares] |= self._claims
        best = best_squares(reach, tables, boards.pawns[self.side], boards.live(self.side))

        # A claim fills the one gap of a placement, so it always stays.
        plain = plain.copy()
        plain[:FIRST_SWAP] &= hands.read(best.take(tables.targets, axis=0)).reshape(FIRST_SWAP, -1)
        plain[PASSING] &= ~with_claim
        return choices._replace(plain=plain, with_joker=with_joker & ~with_claim & ~plain.any(axis=0)), best

    def any_of(self, choices: Choices, joker_squares: Bytes, dice: GameDice) -> Numbers:
        """For each game the number of one of its moves, each as likely as the others."""
        plain_so_far, rare = _running_totals(choices.plain), np.flatnonzero(choices.with_claim | choices.with_joker)
        totals = plain_so_far[-1].astype(np.int16)
        if not len(rare):
            return _chosen(plain_so_far, dice.throw(choices.numbers, totals))
        others = unpacked_for(np.concatenate([self._claims, joker_squares[:-1]]), choices.games[rare])
        others[len(self._claims) :] &= choices.with_joker[rare]
        others_so_far = _running_totals(others)
        totals[rare] += others_so_far[-1]
        throws = dice.throw(choices.numbers, totals)
        moves, beyond = _chosen(plain_so_far, throws), throws[rare] - plain_so_far[-1][rare]
        moves[rare] += _chosen(others_so_far, beyond) * (beyond >= 0)
        return moves


def _chosen(so_far: NDArray[np.unsignedinteger], throws: NDArray[np.int16]) -> Numbers:
    """The first row whose running total is above the throw."""
    passed = (so_far <= np.minimum(throws, len(so_far)).astype(so_far.dtype)).view(np.uint8)
    return np.asarray(passed.sum(axis=0, dtype=so_far.dtype), np.intp)


def _running_totals(flags: Flags) -> NDArray[np.unsignedinteger]:
    """`cumsum` down the rows. That takes one column at a time, and doubling steps are several times as fast."""
    totals, step = flags.view(np.uint8).astype(np.min_scalar_type(len(flags))), 1
    while step < len(totals):
        totals[step:] = totals[step:] + totals[:-step]
        step *= 2
    return totals
