"""Checking a move: it is either accepted, or refused with the rule that it breaks."""

from __future__ import annotations

import re
from collections.abc import Sequence

from .bits import Bits
from .cards import JOKER, Card
from .errors import (
    BadInput,
    CardNotInHand,
    IllegalClaim,
    IllegalPass,
    IllegalSwap,
    RoundOver,
    SquareTaken,
    WrongSquare,
)
from .legal import is_dead
from .moves import Move, make_move, unwrapped
from .position import Position
from .squares import Square

_BARE_SQUARE = re.compile(r"\s*([a-zA-Z][0-9]{1,3})\s*([!=].*)?")


def accept(position: Position, hand: Sequence[Card], wish: object) -> Move:
    """The move as it is recorded: with a card for a bare square, and a `!` only on a capture."""
    if position.over:
        raise RoundOver("round_over", "The round is over. Undo a move, or start a new round.")
    move = wish if isinstance(wish, Move) else _read(position, hand, wish)
    terms = position.terms
    if terms.rules.free_play and move.card not in (None, JOKER):
        move = make_move(move.kind, JOKER, move.square, move.touche, move.figures)
    card, square = move.card, move.square
    if card is not None and card not in hand:
        # The hand is not named: this message can appear on a screen that hides it.
        raise CardNotInHand("not_in_hand", "{card} is not in the hand. Play one of the five that are.", card=card)
    if square is None:
        if card is None:
            _check_pass(position, hand)
        else:
            _check_swap(position, card)
        return move
    bit = terms.layout.bit.get(square) or _bit(position, square)
    if card is None:
        _check_claim(position, square, bit)
    elif not bit & terms.moves.reach[card]:
        raise WrongSquare(
            "wrong_square",
            "{card} goes on {squares:or}, not on {square}.",
            card=card,
            squares=terms.layout.squares_of(card),
            square=square,
        )
    call = False
    if bit & position.pawns:
        _check_open(position, square, bit)
        call = move.touche or terms.rules.auto_call
    return move if call == move.touche else make_move(move.kind, card, square, call, move.figures)


def _read(position: Position, hand: Sequence[Card], text: object) -> Move:
    text = unwrapped(text)
    bare = _BARE_SQUARE.fullmatch(text) if isinstance(text, str) else None
    if bare is None:
        return Move(text)
    return Move(f"{_card_for_click(position, hand, bare[1].lower())}@{bare[1]}{bare[2] or ''}")


def _card_for_click(position: Position, hand: Sequence[Card], square: str) -> str:
    """A claim where one fits, or else the square's own card. A joker is never spent unasked."""
    bit = _bit(position, square)
    _check_open(position, square, bit)
    if bit & position.mover.claims & ~position.pawns:
        return "*"
    if position.terms.rules.free_play:
        return JOKER
    card = position.terms.layout.card_at(square)
    if card is None:
        return "*"
    if card not in hand:
        raise CardNotInHand(
            "needs_card",
            "{square} takes {card}, which is not in the hand. A joker goes anywhere, if you pick it first.",
            square=square,
            card=card,
        )
    return card


def _bit(position: Position, square: str) -> Bits:
    layout = position.terms.layout
    try:
        return layout.bit[layout.square(square)]
    except BadInput as error:
        raise error.as_a(WrongSquare) from None


def _check_open(position: Position, square: str, bit: Bits) -> None:
    if bit & position.mover.pawns:
        raise SquareTaken("own_pawn", "Your side already has a pawn on {square}. Choose another square.", square=square)
    if bit & position.crowns:
        raise SquareTaken(
            "crowned_pawn",
            "The pawn on {square} is crowned and cannot be captured. Choose another square.",
            square=square,
        )


def _check_claim(position: Position, square: Square, bit: Bits) -> None:
    layout = position.terms.layout
    if not bit & layout.joker_bits:
        raise IllegalClaim(
            "no_joker_square",
            "Only a joker square can be claimed. {square} takes {card}.",
            square=square,
            card=layout.card_at(square),
        )
    if bit & position.pawns:
        raise IllegalClaim(
            "claim_taken",
            "{square} is not empty, so it cannot be claimed. Only a joker card captures there.",
            square=square,
        )
    if not bit & position.mover.claims:
        raise IllegalClaim(
            "claim_no_figure",
            "The joker square {square} is free only for the last pawn of a {shapes:or} that counts. "
            "Otherwise it takes a joker card.",
            square=square,
            shapes=position.mover.wanted.shapes,
        )


def _check_swap(position: Position, card: Card) -> None:
    if position.swapped:
        raise IllegalSwap("second_swap", "You may swap only once a turn. Play a card, or pass if none can be placed.")
    if not is_dead(position, card):
        raise IllegalSwap(
            "live_card",
            "Only a dead card is swapped, and {card} can still go on {squares:or}.",
            card=card,
            squares=_open_squares(position, card)[:2],
        )


def _check_pass(position: Position, hand: Sequence[Card]) -> None:
    if not all(is_dead(position, card) for card in hand):
        raise IllegalPass("pass_with_move", "You may not pass while a card in the hand can be placed.")
    if not position.swapped:
        raise IllegalPass("pass_before_swap", "Swap a dead card first. You may pass if you then still cannot place.")


def _open_squares(position: Position, card: Card) -> tuple[Square, ...]:
    layout = position.terms.layout
    return layout.squares_in(position.terms.moves.reach[card] & ~position.mover.pawns & ~position.crowns)
