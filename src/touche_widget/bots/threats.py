"""What a move allows: the figures that a rival can finish with one pawn."""

from __future__ import annotations

from typing import NamedTuple

from ..drawing.scene.move_list import pawn_move_text
from ..engine.cards import JOKER, Card
from ..engine.moves import Move
from ..engine.position import Position
from ..engine.rulebook import carry_out, live_placements
from ..engine.sides import Side
from ..engine.squares import Square, in_reading_order
from ..engine.tables.placements import Placement
from ..engine.view import View
from ..support.messages import Message


class Opportunity(NamedTuple):
    """A `side` finishes a figure on the `square` with any of the `cards`. A claim needs none."""

    side: Side
    square: Square
    cards: tuple[Card, ...]


def threats(position: Position, side: Side) -> list[Placement]:
    """The placements that a side could finish with its next pawn, given the right card."""
    holding = position.holding(side)
    return [p for p in live_placements(holding, position.crowns) if (p.bits & ~holding.pawns).bit_count() == 1]


def rivals_of(position: Position, side: Side) -> tuple[Side, ...]:
    """The other sides, in the order in which they move after this one."""
    sides = position.terms.sides
    return (*sides[side:], *sides[: side - 1])


def opportunities(view: View, position: Position) -> list[Opportunity]:
    """The threats of the rivals that need no card, or one that they may hold for all that the viewer knows."""
    layout, unseen, found = position.terms.layout, view.unseen, []
    for side in () if position.over else rivals_of(position, view.side):
        holding = position.holding(side)
        gaps = {layout.squares_in(p.bits & ~holding.pawns)[0] for p in threats(position, side)}
        for square in in_reading_order(gaps):
            if layout.bit[square] & holding.claims & ~position.pawns:
                found.append(Opportunity(side, square, ()))
            elif cards := tuple(card for card in (layout.card_at(square), JOKER) if card and card in unseen):
                found.append(Opportunity(side, square, cards))
    return found


def what_it_allows(view: View, after: Position) -> list[Message]:
    """What the first rival with a threat can do after a move, and whether another move stops all threats."""
    left = opportunities(view, after)
    if not left:
        had_one = opportunities(view, view.position) and not after.over
        return [Message("hint_safe", "After it, no rival can finish a figure with one pawn.")] if had_one else []
    side = left[0].side
    theirs = [each for each in left if each.side == side]
    squares = [each.square for each in theirs]
    if claims := [each.square for each in theirs if not each.cards]:
        danger = Message(
            "hint_allows_claim", "It lets {side} finish a figure by claiming {squares:or}.", side=side, squares=claims
        )
    elif view.rules.free_play:
        danger = Message("hint_allows", "It lets {side} finish a figure on {squares:or}.", side=side, squares=squares)
    else:
        cards: list[object] = [*dict.fromkeys(card for each in theirs for card in each.cards if card != JOKER)]
        if JOKER in theirs[0].cards:
            cards.append(Message("hint_a_joker", "a joker"))
        danger = Message(
            "hint_allows_card",
            "It lets {side} finish a figure on {squares:or}, with {cards:or}.",
            side=side,
            squares=squares,
            cards=cards,
        )
    if defence := _defence(view):
        return [danger, Message("hint_defence", "{move} would stop that.", move=pawn_move_text(defence, view))]
    return [danger, Message("hint_no_defence", "None of your moves takes away every threat.")]


def _defence(view: View) -> Move | None:
    """A move that leaves no threat, without a joker if that can be. It must touch one, or crown."""
    position = view.position
    standing = [placement for side in rivals_of(position, view.side) for placement in threats(position, side)]
    for move in sorted(view.legal_moves(), key=lambda move: move.card == JOKER):
        after, outcome = carry_out(position, move)
        may_help = outcome.figures or any(move.square in placement.squares for placement in standing)
        if may_help and not opportunities(view, after):
            return move
    return None
