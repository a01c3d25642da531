"""Each legal move with its chance of winning."""

from __future__ import annotations

import html
from collections.abc import Iterable, Sequence
from typing import NamedTuple, overload

from ..engine.moves import Move
from ..engine.state import State
from ..engine.view import View
from .baselines import moves_to_choose_from
from .judging import chance, ranked, rate

SHOWN = 12

OPTIMISM = 0.12
"""Log-odds by which the expert overrates its moves, as whoever takes the best of many estimates does.

`python -m tests.benchmarks.calibration --fit` measures it.
"""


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
        return "\n".join(lines + [f"and {len(self) - SHOWN} more"] * (len(self) > SHOWN))

    def _repr_html_(self) -> str:
        rest = f"<details><summary>{len(self) - SHOWN} more</summary>{_table(self._rows[SHOWN:])}</details>"
        return _table(self._rows[:SHOWN]) + rest * (len(self) > SHOWN)


def _table(rows: Sequence[RatedMove]) -> str:
    body = "".join(
        f'<tr><td style="text-align:left;font-family:monospace">{html.escape(row.move)}</td>'
        f'<td style="text-align:right">{row.chance:.1%}</td>'
        '<td><div style="width:10em;height:.8em;background:#8884">'
        f'<div style="width:{row.chance:.1%};height:100%;background:#2e9c6a"></div></div></td></tr>'
        for row in rows
    )
    head = '<tr><th style="text-align:left">move</th><th>win chance</th><th></th></tr>'
    return f"<table><thead>{head}</thead><tbody>{body}</tbody></table>"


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
    return Analysis(RatedMove(move, chance(round(odds[move], 4) - OPTIMISM)) for move in ranked(odds))
