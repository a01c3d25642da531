"""Carrying out a move that the referee has accepted."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from .bits import Bits
from .crowning import Crowning, Search, crowned, named_figure
from .deal import replaced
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
    terms, holdings, seat, mover = position.terms, position.holdings, position.turn, position.mover
    if move.kind == "swap":
        return position._replace(swapped=True), Outcome(move, seat, mover.side)
    if not (square := _square_won(position, move)):
        outcome = Outcome(move, seat, mover.side, forgotten_call=move.kind == "place")
        return position.after_quiet_turn(holdings, position.pawns), outcome

    captured = None
    if move.touche:
        victim = next(holding for holding in holdings if holding.pawns & square)
        holdings = replaced(holdings, victim.side - 1, victim.without_pawn(square))
        captured = victim.side
    mover, counting = mover.with_pawn(square)
    if not counting and not move.figures:
        after = position.after_quiet_turn(replaced(holdings, mover.side - 1, mover), position.pawns | square)
        return after, Outcome(move, seat, mover.side, captured)

    named, search = _search(position, move, mover, counting)
    figures = named + search.best()
    holdings = replaced(holdings, mover.side - 1, crowned(terms, mover, figures))
    return Position.judged(terms, holdings, (seat + 1) % terms.players), Outcome(
        move, seat, mover.side, captured, figures
    )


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
