"""The chance of winning: of a seat, and after each of its moves."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import NamedTuple, overload

from ..engine.moves import Move
from ..engine.state import State
from ..engine.view import View
from ..support.table import Table, to_html
from .baselines import checked_view, moves_to_choose_from
from .certainties import Foresight
from .expert import as_chance, estimate, overruled_estimate, ranked, rate

SHOWN = 12

OPTIMISM = 0.12
"""Log-odds by which the expert overrates its moves, as whoever takes the best of many estimates does.

`python -m tests.benchmarks.calibration --fit` measures it.
"""

FIFTH_CARD = 0.28
"""Log-odds by which it overrates a waiting seat. It was tuned on the four cards that stay after a move, not on five."""

TEMPO = 0.3
"""Log-odds that the turn is worth. `python -m tests.benchmarks.review --fit` measures this and `FIFTH_CARD`."""


class RatedMove(NamedTuple):
    """A move, and the chance from 0 to 1 that the mover's side wins after it."""

    move: Move
    chance: float

    def __repr__(self) -> str:
        return f"<{self.move}: {self.chance:.1%}>"


class Analysis(Sequence[RatedMove]):
    """Every legal move with its win chance, best first.

    >>> from touche_widget import State
    >>> analyse(State.setup(pawns={"red": "d1 e1 d2"}, hands=["JS", ""]))[0].move
    Move('JS@e2')
    """

    def __init__(self, rows: Iterable[RatedMove]) -> None:
        self._rows = tuple(rows)

    @overload
    def __getitem__(self, index: int) -> RatedMove: ...
    @overload
    def __getitem__(self, index: slice) -> Analysis: ...
    def __getitem__(self, index: int | slice) -> RatedMove | Analysis:
        return Analysis(self._rows[index]) if isinstance(index, slice) else self._rows[index]

    def __len__(self) -> int:
        return len(self._rows)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Analysis) and self._rows == other._rows

    def __hash__(self) -> int:
        return hash(self._rows)

    def __repr__(self) -> str:
        lines = ["move      win chance", *(f"{row.move:<10}{row.chance:10.1%}" for row in self._rows[:SHOWN])]
        if len(self) > SHOWN:
            lines.append(f"and {len(self) - SHOWN} more")
        return "\n".join(lines)

    def _repr_html_(self) -> str:
        rest = self._rows[SHOWN:]
        more = f"<details><summary>{len(rest)} more</summary>{_table(rest)}</details>" if rest else ""
        return _table(self._rows[:SHOWN]) + more


def _table(rows: Sequence[RatedMove]) -> str:
    return to_html(Table("", ("move", "win chance"), rows, bars=True))


def as_view(view: View | State) -> View:
    """A view, or the mover's view of a state."""
    return view.view() if isinstance(view, State) else view


def analyse(view: View | State) -> Analysis:
    """Rate each legal move by the mover's chance of winning, if all play on as the expert does.

    >>> rows = analyse(State.new(seed=7))
    >>> len(rows), rows[0].chance >= rows[-1].chance
    (10, True)
    """
    view = as_view(view)
    odds = rate(view, moves_to_choose_from(view))
    return Analysis(RatedMove(move, move_chance(odds[move])) for move in ranked(odds))


def move_chance(log_odds: float) -> float:
    """What the expert's rating of a move is worth, as a chance."""
    return as_chance(round(log_odds, 4) - OPTIMISM)


def chance(view: View | State) -> float:
    """The chance that a seat's side wins, by what that seat knows. It need not be the seat's turn.

    >>> ahead = State.setup(pawns={"blue": "d1 e1 d2 e2"})
    >>> chance(ahead.view(0)) < 0.5 < chance(ahead.view(1))
    True
    """
    view = checked_view(as_view(view))
    if view.over:
        return float(view.winner == view.side)
    if view.seat == view.turn:
        return analyse(view)[0].chance
    (guess,) = estimate(view, [view.position], [view.hand])
    guess += TEMPO * tempo(view) - FIFTH_CARD
    return as_chance(overruled_estimate(Foresight(view), view.position, view.hand, round(guess, 4)))


def tempo(view: View) -> float:
    """How near a waiting seat's side is to its next move: 0 if it has just moved, and 1 if a partner is to move."""
    sides = len(view.sides)
    return (view.turn - view.seat - 1) % sides / (sides - 1)
