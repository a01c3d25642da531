"""What a move does, said so that it is not true of every other move too."""

from __future__ import annotations

from collections import Counter
from typing import NamedTuple

from ..engine.cards import JOKER
from ..engine.holding import Holding
from ..engine.moves import Move
from ..engine.outcome import Outcome
from ..engine.position import Position
from ..engine.rulebook import live_placements
from ..engine.sides import Side
from ..engine.squares import Square, in_reading_order
from ..engine.tables.bits import Bits
from ..engine.tables.placements import Placement
from ..engine.view import View
from ..support.messages import Message
from .expert import cards_kept
from .threats import rivals_of

CLOSE = 2
"""A placement that lacks no more pawns than this is worth a word about its gaps, or about standing in its way."""


class Purpose(NamedTuple):
    """Some `sentences`, and the `squares` of the placement that they are about."""

    sentences: list[Message]
    squares: tuple[Square, ...] = ()


class _Work(NamedTuple):
    """A placement in the making, and in how many `ways` that shape has come as far through the same square."""

    placement: Placement
    pawns: tuple[Square, ...]
    gaps: tuple[Square, ...]
    in_hand: tuple[Square, ...]  # the gaps that an ordinary card in the hand can fill
    ways: int

    @property
    def progress(self) -> dict[str, object]:
        """The fields of a sentence such as "3 of the 4 pawns of a square"."""
        return {"pawns": len(self.pawns), "size": self.placement.shape.size, "shape": self.placement.shape}


def purpose_of(view: View, after: Position, outcome: Outcome) -> Purpose:
    """The most pressing thing that is true of a move."""
    move = outcome.move
    if move.kind == "swap":
        reason = Message(
            "hint_swap", "{card} has no square left to go on. Swap it for a new card: it costs no turn.", card=move.card
        )
        return Purpose([reason])
    if move.square is None:
        return Purpose([Message("hint_pass", "None of your cards can be placed, so you have to pass.")])
    if outcome.forgotten_call:
        reason = Message(
            "hint_no_call",
            "{side:capital} has a pawn on {square}. Without the call you only lose your card and your turn.",
            side=Side(int(view.board[move.square.cell])),
            square=move.square,
        )
        return Purpose([reason], (move.square,))
    if outcome.figures:
        squares = in_reading_order({square for figure in outcome.figures for square in figure.squares})
        return Purpose([_with_its_kind(move, _finishing(outcome, after))], squares)
    own = _own_work(view, after, move, move.square)
    sentences, squares = _hindering(view, outcome, move.square, own) or _advancing(view, move, move.square, own)
    return Purpose([*sentences, *_safety(view, move.square)], squares)


def _with_its_kind(move: Move, reason: Message) -> Message:
    """A claim or a capture says so first."""
    if move.kind == "claim":
        return Message("hint_claim", "This joker square is free: it takes no card. {reason}", reason=reason)
    if move.touche:
        return Message("hint_call", "Call Touché! and capture. {reason}", reason=reason)
    return reason


def _own_work(view: View, after: Position, move: Move, square: Square) -> _Work | None:
    layout = after.terms.layout
    cards = [card for card in cards_kept(view.hand, move) if card != JOKER]
    in_hand = layout.bits_of(each for card in cards for each in layout.squares_of(card))
    return _fullest(after, after.holding(view.side), layout.bit[square], in_hand)


def _hindering(view: View, outcome: Outcome, square: Square, own: _Work | None) -> Purpose | None:
    """What a pawn breaks or blocks, if the rival was at least as far there as the mover is."""
    before = view.position
    for rival in rivals_of(before, view.side) if outcome.captured is None else [outcome.captured]:
        theirs = _fullest(before, before.holding(rival), before.terms.layout.bit[square], 0)
        if theirs is None or len(theirs.pawns) < 2 or (own and len(theirs.gaps) > len(own.gaps) - len(own.in_hand)):
            continue
        fields = {"square": square, "side": rival, **theirs.progress}
        if outcome.captured:
            reason = Message(
                "hint_break",
                "Call Touché! and capture on {square}. "
                "That breaks a {shape} in which {side} has {pawns} of the {size} pawns.",
                **fields,
            )
            return Purpose([reason], theirs.placement.squares)
        if len(theirs.gaps) <= CLOSE:
            reason = Message(
                "hint_block",
                "A pawn on {square} is in the way of a {shape} in which {side} has {pawns} of the {size} pawns.",
                **fields,
            )
            return Purpose([reason], theirs.placement.squares)
    return None


def _advancing(view: View, move: Move, square: Square, own: _Work | None) -> Purpose:
    """What a pawn does for its own side."""
    squares: tuple[Square, ...] = (square,)
    if own is None or (len(own.pawns) == 1 and not own.in_hand):
        first, *others = _alone(view, square)
    else:
        first, *others = _building(view, square, own)
        squares = own.placement.squares
    return Purpose([_with_its_kind(move, first), *others], squares)


def _fullest(position: Position, holding: Holding, square: Bits, in_hand: Bits) -> _Work | None:
    """The live placement through a square that is nearest to done; a card in the hand is nearly a pawn."""

    def pawns_in(placement: Placement) -> int:
        return (placement.bits & holding.pawns).bit_count()

    def distance(placement: Placement) -> tuple[int, int]:
        gaps = placement.bits & ~holding.pawns
        return 3 * gaps.bit_count() - 2 * (gaps & in_hand).bit_count(), -pawns_in(placement)

    through = [placement for placement in live_placements(holding, position.crowns) if placement.bits & square]
    if not through:
        return None
    best, named = min(through, key=distance), position.terms.layout.squares_in
    gaps = best.bits & ~holding.pawns
    ways = sum(placement.shape == best.shape and pawns_in(placement) == pawns_in(best) for placement in through)
    return _Work(best, named(best.bits & holding.pawns), named(gaps), named(gaps & in_hand), ways)


def _finishing(outcome: Outcome, after: Position) -> Message:
    square, shapes = outcome.move.square, [figure.shape for figure in outcome.figures]
    if after.winner is not None:
        return Message("hint_win", "A pawn on {square} finishes your last figure and wins the round.", square=square)
    if len(shapes) > 1:
        return Message(
            "hint_figures", "A pawn on {square} finishes {count} figures at once.", square=square, count=len(shapes)
        )
    return Message(
        "hint_figure",
        "A pawn on {square} finishes your {shape}. It gets crowned, so nobody can capture it.",
        square=square,
        shape=shapes[0],
    )


def _building(view: View, square: Square, own: _Work) -> list[Message]:
    # Both squares of one card may be in the placement, and one card fills only one of them.
    cards = list(dict.fromkeys(view.rules.board.card_at(gap) for gap in own.in_hand))
    if len(own.pawns) == 1:
        start = Message(
            "hint_begin",
            "A pawn on {square} starts a {shape} for which you also hold {cards:and}.",
            square=square,
            shape=own.placement.shape,
            cards=cards,
        )
        return [start]
    sentences = [
        Message(
            "hint_join",
            "A pawn on {square} goes with {others:and}: that is {pawns} of the {size} pawns of a {shape}.",
            square=square,
            others=[other for other in own.pawns if other != square],
            **own.progress,
        )
    ]
    if cards:
        sentences.append(Message("hint_in_hand", "You also hold {cards:and} for it.", cards=cards))
    elif len(own.gaps) <= CLOSE:
        sentences.append(Message("hint_gaps", "It then lacks only {gaps:and}.", gaps=own.gaps))
    if own.ways > 1:
        sentences.append(Message("hint_ways", "You get that far in {ways} ways.", ways=own.ways))
    return sentences


def _alone(view: View, square: Square) -> list[Message]:
    """Every such pawn is the first of some figure. What differs is of how many."""
    room = Counter[Square | None](each for placement in view.live_placements(view.side) for each in placement.squares)
    if not room[square]:
        return [Message("hint_no_use", "No figure that would count runs through {square}.", square=square)]
    better = [other for other in view.legal_moves() if room[other.square] > room[square]]
    first = Message("hint_alone", "A pawn on {square} goes with none of your pawns.", square=square)
    if not better:
        second = Message(
            "hint_most_room",
            "The number of figures that it can become part of is {count}; no square that you can reach has more.",
            count=room[square],
        )
    else:
        widest = max(better, key=lambda other: (other.card != JOKER, room[other.square])).square
        second = Message(
            "hint_less_room",
            "The number of figures that it can become part of is {count}; on {other} it would be {most}.",
            count=room[square],
            other=widest,
            most=room[widest],
        )
    return [first, second]


def _safety(view: View, square: Square) -> list[Message]:
    """Most pawns can be captured with their card, so only the others get a word."""
    card = view.rules.board.card_at(square)
    if view.rules.free_play or card in view.unseen:
        return []
    if card is None:
        return [Message("hint_joker_square", "Only a joker can capture it there.")]
    return [Message("hint_card_gone", "No rival holds {card} now, so it takes a joker to capture it.", card=card)]
