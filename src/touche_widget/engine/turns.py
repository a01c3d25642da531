"""Carrying out a move that the referee has accepted."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from .bits import Bits
from .crowning import Crowning, Search, crowned, named_figure
from .errors import IllegalCrowning
from .holding import Holding
from .moves import Move
from .position import Position
from .sides import Side


class Outcome(NamedTuple):
    """What a move did: the side that lost a pawn to it, the new figures, or that the call was forgotten."""

    move: Move
    seat: int
    side: Side
    captured: Side | None = None
    figures: Crowning = ()
    forgotten_call: bool = False

    def __repr__(self) -> str:
        events = [f"{self.side} played {self.move}"]
        events += ["forgot to call Touché!"] * self.forgotten_call
        events += [f"captured a {self.captured} pawn"] * (self.captured is not None)
        events += [f"crowned the {figure.shape} {' '.join(figure.squares)}" for figure in self.figures]
        return f"<{', '.join(events)}>"


def carry_out(position: Position, move: Move) -> tuple[Position, Outcome]:
    """The position after a move, and what the move did."""
    holdings, seat, mover = position.holdings, position.turn, position.mover
    side = mover.side
    if not (square := _square_won(position, move)):
        if move.kind == "swap":
            return position._replace(swapped=True), Outcome(move, seat, side)
        outcome = Outcome(move, seat, side, forgotten_call=move.kind == "place")
        return position.after_quiet_turn(holdings, position.pawns), outcome

    changed = list(holdings)
    captured = None
    if move.touche:
        for index, holding in enumerate(holdings):
            if holding.pawns & square:
                changed[index], captured = holding.without_pawn(square), holding.side
    index = seat % len(holdings)
    changed[index], counting = mover.with_pawn(square)
    if not counting and not move.figures:
        return position.after_quiet_turn(tuple(changed), position.pawns | square), Outcome(move, seat, side, captured)

    terms = position.terms
    named, search = _search(position, move, changed[index], counting)
    figures = named + search.best()
    changed[index] = crowned(terms, changed[index], figures)
    after = Position.judged(terms, tuple(changed), (seat + 1) % terms.players)
    return after, Outcome(move, seat, side, captured, figures)


def crownings(position: Position, move: Move) -> Iterator[Crowning]:
    """Each way in which a move can crown the most figures, after those that it names."""
    square = _square_won(position, move)
    if not square:
        return iter([()])
    named, search = _search(position, move, *position.mover.with_pawn(square))
    return (named + rest for rest in search.all_best())


def _square_won(position: Position, move: Move) -> Bits:
    """Where the move puts a pawn: nowhere, for a swap, a pass or a forgotten call."""
    square = 0 if move.square is None else position.terms.layout.bit[move.square]
    if move.touche or not square & position.pawns:
        return square
    if move.figures:
        raise IllegalCrowning(
            "figure_without_call",
            'Without the call no pawn goes on {square}, so nothing is crowned. Add the "!".',
            square=move.square,
        )
    return 0


def _search(position: Position, move: Move, mover: Holding, counting: list[Bits]) -> tuple[Crowning, Search]:
    """Crown the named figures, in the order written, and set up the search for the rest."""
    terms = position.terms
    named: Crowning = ()
    for squares in move.figures:
        figure = named_figure(terms, mover, squares)
        mover = crowned(terms, mover, (figure,))
        named += (figure,)
    return named, Search(terms, mover, None if named else counting)
