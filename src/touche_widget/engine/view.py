"""`View`: a game as one seat knows it."""

from __future__ import annotations

import random
from collections import Counter
from functools import lru_cache
from itertools import chain, islice, repeat
from typing import TYPE_CHECKING

from . import rulebook
from .cards import Card
from .deal import HAND_SIZE, Deal, PerSeat
from .moves import Move
from .outcome import Outcome
from .position import Position
from .shapes import Shape
from .sides import Side
from .squares import Square
from .tabletop import Tabletop
from .terms import Terms

if TYPE_CHECKING:
    from .state import State


class View(Tabletop):
    """The table, one hand and the discards. It keeps no other hand, no pile and no seed.

    >>> from touche_widget import State
    >>> view = State.new(seed=7).view(0)
    >>> view.rng.choice(view.legal_moves()) in view.legal_moves()
    True
    """

    __slots__ = ("_rng", "discards", "hand", "last", "pile_sizes", "round", "seat")

    def __init__(self, position: Position, deal: Deal, seat: int, last: Outcome | None) -> None:
        self._position = position
        self._rng: random.Random | None = None
        self.seat = seat
        self.hand: tuple[Card, ...] = deal.hands[seat]
        self.discards: PerSeat = deal.discards
        self.pile_sizes = tuple(map(len, deal.piles))
        self.round = deal.round
        self.last = last

    @property
    def side(self) -> Side:
        return self._position.terms.side_of_seat[self.seat]

    @property
    def wanted(self) -> tuple[Shape, ...]:
        """The shapes that this seat's side may crown now."""
        return self._position.holding(self.side).wanted.shapes

    @property
    def unseen(self) -> tuple[Card, ...]:
        """The cards in the piles and the other hands, sorted."""
        copies = dict(_sorted_copies(self._position.terms))
        for card in chain(self.hand, *self.discards):
            copies[card] -= 1
        return tuple(chain.from_iterable(map(repeat, copies, copies.values())))

    def pawns(self, side: Side | str) -> tuple[Square, ...]:
        """The squares on which a side has a pawn, in reading order.

        >>> from touche_widget import State
        >>> State.setup(pawns={"blue": "e5 d1"}).view().pawns("blue")
        ('d1', 'e5')
        """
        return self._position.terms.layout.squares_in(self._position.holding(side).pawns)

    @property
    def rng(self) -> random.Random:
        """Random numbers seeded by what this seat sees: reproducible, and no clue to the deal."""
        if self._rng is None:
            pawns = [holding.pawns for holding in self._position.holdings]
            seen = self.seat, self.round, self._position.quiet_turns, pawns, self.hand, self.discards
            self._rng = random.Random(repr(seen))
        return self._rng

    def legal_moves(self) -> tuple[Move, ...]:
        """This seat's moves; none when it is another seat's turn."""
        return rulebook.legal_moves(self._position, self.hand) if self.seat == self.turn else ()

    def sample(self) -> State:
        """A full `State` that fits this view, with the unseen cards dealt anew at each call.

        >>> from touche_widget import State
        >>> view = State.new(seed=7).view(0)
        >>> view.sample().hand == view.hand
        True
        """
        from .state import State  # A state makes views, so this import has to wait.

        cards = iter(self.rng.sample(self.unseen, k=sum(self.pile_sizes) + HAND_SIZE * (self.players - 1)))
        hands = tuple(self.hand if s == self.seat else tuple(islice(cards, HAND_SIZE)) for s in range(self.players))
        piles = tuple(tuple(islice(cards, size)) for size in self.pile_sizes)
        deal = Deal(hands, piles, self.discards, self.rng.getrandbits(53), self.round, 0)
        return State(self._position, deal, self.last)

    def __repr__(self) -> str:
        return f"<View of seat {self.seat} ({self.side}), holding {' '.join(self.hand)}>"

    def _repr_svg_(self) -> str:
        from ..drawing.pictures.board import state_svg

        return state_svg(self)


@lru_cache(maxsize=16)
def _sorted_copies(terms: Terms) -> dict[Card, int]:
    return dict(Counter(sorted(terms.pack)))
