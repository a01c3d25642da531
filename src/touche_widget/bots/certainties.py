"""Wins and losses that need no estimate, because no hidden card can change them."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import lru_cache

from ..engine.cards import Card
from ..engine.deal import HAND_SIZE
from ..engine.moves import PASS, Move
from ..engine.position import Position
from ..engine.rulebook import carry_out, legal_moves
from ..engine.tables import bits
from ..engine.tables.bits import Bits
from ..engine.tables.placements import PlacementTable
from ..engine.view import View

FEW_KINDS = 15
"""With more kinds of card unseen than this, nobody looks whether each possible hand has a winning card."""

NEAR_THE_GOAL = 2
"""A card that wins by finishing more figures than this at once is not looked for. A claim always is."""


class Foresight:
    """What one seat can be sure of, in the position of its view or just after its own move."""

    def __init__(self, view: View) -> None:
        self._view, self._unseen, self.side = view, view.unseen, view.side
        self._kinds = tuple(dict.fromkeys(self._unseen))

    def outcome(self, position: Position, hand: Sequence[Card]) -> bool | None:
        """Does the seat's side win, if nobody overlooks a win? `None` if that is open. Another seat is to move."""
        if self.sure_win(position):
            return position.mover.side == self.side
        return self._cannot_be_stopped(position, hand) or None

    def sure_win(self, position: Position) -> Move | None:
        """A winning move of the seat to move, if it has one with whichever of the unseen cards it holds."""
        wins = winning_moves(position, self._kinds if len(self._kinds) <= FEW_KINDS else ())
        if not wins:
            return None
        if wins[-1].kind == "claim":
            return wins[-1]
        cards = {move.card for move in wins}
        return wins[0] if sum(card not in cards for card in self._unseen) < HAND_SIZE else None

    def _cannot_be_stopped(self, position: Position, hand: Sequence[Card]) -> bool:
        """Does the seat's side move after this rival, and win then, whatever the rival does?"""
        view, then = self._view, (position.turn + 1) % self._view.players
        if position.terms.side_of_seat[then] != self.side:
            return False
        cards = hand if then == view.seat else ()  # Of a partner's moves, only the claims are known.
        return all(
            winning_moves(after, cards, captures=not has_crowned) for after, has_crowned in self._replies(position)
        )

    def _replies(self, position: Position) -> Iterator[tuple[Position, bool]]:
        """Each position that the rival could bring about, and whether it crowns: it may then choose other pawns."""
        yield carry_out(position, PASS)[0], False
        # From an empty pile, a swap brings in any of the discards.
        cards = self._kinds if self._view.pile_sizes[position.turn] else position.terms.pack
        by_square = {move.square: move for move in legal_moves(position, cards) if move.square}
        for move in sorted(by_square.values(), key=lambda move: not move.touche):
            after, outcome = carry_out(position, move)
            yield after, bool(outcome.figures)


def winning_moves(position: Position, cards: Sequence[Card], captures: bool = True) -> list[Move]:
    """The moves with which the seat to move wins at once, if it holds these cards. Claims come last."""
    mover, terms = position.mover, position.terms
    squares = mover.claims & ~position.pawns
    if cards and terms.goal - len(mover.figures) <= NEAR_THE_GOAL:
        squares |= _last_gaps(mover.wanted, mover.pawns, bits.union([terms.moves.reach[card] for card in cards]))
    if not squares:
        return []
    moves = [move for move in legal_moves(position, cards) if move.square and terms.layout.bit[move.square] & squares]
    return [move for move in moves if (captures or not move.touche) and carry_out(position, move)[0].winner]


@lru_cache(maxsize=256)
def _last_gaps(wanted: PlacementTable, pawns: Bits, reach: Bits) -> Bits:
    """The squares within reach where one more pawn would make a placement stand."""
    if pawns and reach.bit_count() <= 2 * HAND_SIZE:
        return bits.union([square for square, _ in wanted.lacking_one_of(reach, pawns)])
    lacking = ~pawns
    return reach & bits.union([gaps for placement in wanted.by_bits if (gaps := placement & lacking).bit_count() == 1])
