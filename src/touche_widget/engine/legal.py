"""The moves that are open to the player whose turn it is."""

from __future__ import annotations

from collections.abc import Sequence

from . import bits
from .cards import Card
from .moves import PASS, Move
from .position import Position


def is_dead(position: Position, card: Card) -> bool:
    """Does the card have no square left to go on?"""
    return bits.covers(position.mover.pawns | position.crowns, position.terms.moves.reach[card])


def legal_moves(position: Position, hand: Sequence[Card]) -> tuple[Move, ...]:
    """Card moves in the order of the hand, then claims, then swaps or the pass."""
    if position.over:
        return ()
    table = position.terms.moves
    mover, occupied = position.mover, position.pawns
    closed = mover.pawns | position.crowns
    moves = []
    dead = []
    for card in dict.fromkeys(hand):
        is_alive = False
        for square, place, capture in table.targets[card]:
            if not square & occupied:
                moves.append(place)
                is_alive = True
            elif not square & closed:
                moves.append(capture)
                is_alive = True
        if not is_alive:
            dead.append(card)
    can_place = bool(moves)
    if mover.claims:
        for square in bits.singles(mover.claims & ~occupied):
            moves.append(table.claims[square])
    if not position.swapped:
        for card in dead:
            moves.append(table.swaps[card])
    elif not can_place:
        moves.append(PASS)
    return tuple(moves)
