"""The part of a game that everyone at the table can see, apart from the cards."""

from __future__ import annotations

from typing import NamedTuple

from .bits import Bits
from .holding import Holding
from .sides import Side
from .terms import Terms

QUIET_TURNS_FOR_A_DRAW = 300


class Position(NamedTuple):
    """Pawns, figures and turn. `pawns` and `crowns` are those of all sides together."""

    terms: Terms
    holdings: tuple[Holding, ...]
    pawns: Bits
    crowns: Bits
    turn: int
    swapped: bool  # the seat to move has had its one swap
    quiet_turns: int  # turns in a row with no new figure
    winner: Side | None
    over: bool

    @staticmethod
    def judged(terms: Terms, holdings: tuple[Holding, ...], turn: int) -> Position:
        """The position just after a deal, an edit or a crowning: the moments that can decide a round."""
        pawns = crowns = 0
        winner = None
        for holding in holdings:
            pawns |= holding.pawns
            crowns |= holding.crowns
            if len(holding.figures) == terms.goal:
                winner = holding.side
        over = winner is not None or not any(any(holding.live_placements(crowns)) for holding in holdings)
        return Position(terms, holdings, pawns, crowns, turn, False, 0, winner, over)

    def after_quiet_turn(self, holdings: tuple[Holding, ...], pawns: Bits) -> Position:
        """The position after a turn that crowned nothing."""
        terms, quiet = self.terms, self.quiet_turns + 1
        turn = (self.turn + 1) % terms.players
        return Position(terms, holdings, pawns, self.crowns, turn, False, quiet, None, quiet >= QUIET_TURNS_FOR_A_DRAW)

    @property
    def mover(self) -> Holding:
        """The holding of the side to move."""
        return self.holdings[self.turn % len(self.holdings)]

    def holding(self, side: object) -> Holding:
        return self.holdings[self.terms.side(side) - 1]

    @property
    def key(self) -> tuple[object, ...]:
        """What makes two positions the same. The order in which figures were crowned does not."""
        holdings = tuple((holding.pawns, frozenset(holding.figures)) for holding in self.holdings)
        return self.terms.key, holdings, self.turn, self.swapped, self.quiet_turns
