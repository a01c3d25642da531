"""Changing a position by hand, and checking that the result is one that can be played."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from ..support.arguments import is_collection
from ..support.errors import BadInput, IllegalCrowning, ImpossiblePosition
from .cards import JOKER, read_cards
from .deal import Deal
from .holding import Holding
from .position import Position
from .rulebook import crowned, has_won, judged_position, may_join, named_figure, uncrowned, ways_to_crown
from .sides import Side
from .squares import Square, in_reading_order, read_squares
from .tables import bits
from .tables.bits import Bits
from .tables.placements import Figure
from .terms import Terms


def edit_position(position: Position, pawns: object, empty: object, figures: object, turn: object) -> Position:
    """Add and remove pawns, then crown the named figures, the old ones that remain, and whatever else counts."""
    terms = position.terms
    named: dict[Side, list[tuple[Square, ...]]] = {side: [] for side in terms.sides}
    for side, value in _by_side(terms, "crowned", figures):
        named[side] += _read_figures(terms, value)
    added = dict.fromkeys(terms.sides, 0)
    for side, squares in _by_side(terms, "pawns", pawns):
        added[side] |= terms.layout.bits_of(_on_board(terms, squares))
    for side, lists in named.items():
        added[side] |= bits.union(map(terms.layout.bits_of, lists))
    cleared = 0 if empty is None else terms.layout.bits_of(_on_board(terms, empty))
    for squares in added.values():
        if twice := terms.layout.squares_in(cleared & squares):
            raise ImpossiblePosition("square_twice", "This is listed twice: {squares:and}.", squares=twice)
        cleared |= squares

    holdings = tuple(
        _recrowned(terms, old, old.pawns & ~cleared | added[old.side], named[old.side]) for old in position.holdings
    )
    winners = [holding.side for holding in holdings if has_won(terms, holding)]
    if len(winners) > 1:
        raise ImpossiblePosition(
            "two_winners", "Only one side can reach the goal, but {sides:and} have.", sides=winners
        )
    return judged_position(terms, holdings, position.turn if turn is None else terms.seat("turn", turn))


def edit_hands(terms: Terms, deal: Deal, hands: object) -> Deal:
    """Give seats the cards named for them; `None` leaves a hand alone."""
    if hands is None:
        return deal
    if not isinstance(hands, list | tuple) or len(hands) != terms.players:
        raise ImpossiblePosition(
            "hand_count",
            'hands needs one entry for each of the {players} seats, as in ["7S JK", None], not {hands!r}.',
            players=terms.players,
            hands=hands,
        )
    wishes = [() if hand is None else read_cards(hand) for hand in hands]
    return deal.with_hands([(JOKER,) * len(wish) for wish in wishes] if terms.rules.free_play else wishes)


def _by_side(terms: Terms, name: str, values: object) -> list[tuple[Side, Any]]:
    if values is None:
        return []
    if not isinstance(values, Mapping):
        raise BadInput(
            "not_by_side",
            '{name} takes squares by side, as in {{"red": "e5 f5"}}, not {value!r}.',
            name=name,
            value=values,
        )
    return [(terms.side(side), value) for side, value in values.items()]


def _on_board(terms: Terms, squares: object) -> tuple[Square, ...]:
    return in_reading_order(map(terms.layout.square, read_squares(squares, terms.layout.size)))


def _read_figures(terms: Terms, figures: object) -> list[tuple[Square, ...]]:
    is_one = isinstance(figures, np.ndarray) or hasattr(figures, "squares")
    listed = figures if is_collection(figures) and not is_one else [figures]
    read = [squares for figure in listed if (squares := _on_board(terms, figure))]
    # No figure has one square, so a list of single squares is one figure.
    if read and all(len(squares) == 1 for squares in read):
        return [_on_board(terms, read)]
    return read


def _recrowned(terms: Terms, old: Holding, pawns: Bits, named: Sequence[tuple[Square, ...]]) -> Holding:
    holding = uncrowned(terms, old.side, pawns)
    waiting = list(named)
    kept = [figure for figure in old.figures if bits.covers(pawns, figure.bits)]
    # Figures may be named in any order, so each waits until its shape is wanted.
    while figure := _next_named(terms, holding, waiting) or _next_kept(holding, kept):
        holding = crowned(terms, holding, (figure,))
    if waiting:
        _figure(terms, holding, waiting[0])

    search = ways_to_crown(terms, holding)
    rest = search.first_with_most_figures()
    if search.gave_up:
        raise ImpossiblePosition(
            "too_many_crownings",
            "There are too many ways to crown the pawns of {side}. Name its figures with crowned=.",
            side=old.side,
        )
    return crowned(terms, holding, rest)


def _next_named(terms: Terms, holding: Holding, waiting: list[tuple[Square, ...]]) -> Figure | None:
    for squares in waiting:
        if terms.layout.bits_of(squares) in holding.wanted.by_bits:
            waiting.remove(squares)
            return _figure(terms, holding, squares)
    return None


def _next_kept(holding: Holding, kept: list[Figure]) -> Figure | None:
    return next((f for f in kept if f.shape in holding.wanted.shapes and may_join(f.bits, holding.figures)), None)


def _figure(terms: Terms, holding: Holding, squares: tuple[Square, ...]) -> Figure:
    try:
        return named_figure(terms, holding, squares)
    except IllegalCrowning as error:
        raise error.as_a(ImpossiblePosition) from None
