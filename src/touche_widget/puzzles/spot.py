"""The puzzle of finding every placement of a shape that stands in a crowd of pawns."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cache
from itertools import islice
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from .. import patterns
from ..engine.shapes import SHAPES, Shape
from ..engine.squares import Cell, Square, column_name, in_reading_order, read_squares
from ..engine.tabletop import read_only
from ..support.errors import BadInput, ToucheError
from ..support.messages import Message
from .dice import Dice
from .puzzle import Puzzle, Verdict

_LONGEST_ANSWER = 2000


class Crowd(NamedTuple):
    """What a difficulty means."""

    shapes: tuple[str, ...]
    size: int
    fewest: int  # placements to find; there are up to two more
    pawns: int


CROWDS = {
    1: Crowd(("square",), size=6, fewest=2, pawns=18),
    2: Crowd(("row", "cross"), size=7, fewest=2, pawns=22),
    3: Crowd(("row", "cross"), size=9, fewest=3, pawns=38),
    4: Crowd(("T",), size=9, fewest=3, pawns=36),
    5: Crowd(("T",), size=12, fewest=5, pawns=66),
}


class SpotPuzzle(Puzzle):
    """A "spot" puzzle. It is pure geometry, so placements may overlap as much as they like."""

    mask: NDArray[np.bool_]
    shape: Shape
    solutions: tuple[patterns.Match, ...]

    def __init__(self, difficulty: int, mask: NDArray[np.bool_], shape: Shape) -> None:
        self.kind = "spot"
        self.difficulty = difficulty
        self.mask = read_only(mask)
        self.shape = shape
        self.solutions = tuple(patterns.find(mask, shape))

    @property
    def prompt(self) -> Message:
        return _prompt(self.shape)

    def check(self, answer: object) -> Verdict:
        try:
            figures = self._figures_in(answer)
        except ToucheError as error:
            return _unreadable(error)
        for figure in dict.fromkeys(figures):
            if not (verdict := self.check_one(figure)):
                return verdict
        missed = [match.squares for match in self.solutions if match.squares not in figures]
        if not missed:
            reason = Message("puzzle_all_spotted", "Right: you found all {count}.", count=len(self.solutions))
            return Verdict(True, reason, in_reading_order(square for figure in figures for square in figure))
        # The hint is of most use on a square that none of the found figures has.
        hint = min(missed[0], key=lambda square: sum(square in figure for figure in figures))
        reason = Message(
            "puzzle_missed",
            "You found {found} of the {count}. Look again around {square}.",
            found=len(self.solutions) - len(missed),
            count=len(self.solutions),
            square=hint,
        )
        return Verdict(False, reason, (hint,))

    def check_one(self, squares: object) -> Verdict:
        try:
            figure = self._squares_in(squares)
        except ToucheError as error:
            return _unreadable(error)
        rows, columns = self.mask.shape
        if outside := [square for square in figure if square.row >= rows or square.column >= columns]:
            last = Square.at(rows - 1, columns - 1)
            reason = Message(
                "puzzle_outside", "{square} is off this board, which ends at {last}.", square=outside[0], last=last
            )
            return Verdict(False, reason)
        if len(figure) != self.shape.size:
            reason = Message(
                "puzzle_wrong_size",
                "A {shape} has {size} pawns, not {count}. Give all the squares of each figure.",
                shape=self.shape,
                size=self.shape.size,
                count=len(figure),
            )
            return Verdict(False, reason, figure)
        fields = {"squares": figure, "shape": self.shape}
        if empty := tuple(square for square in figure if not self.mask[square.cell]):
            reason = Message(
                "puzzle_no_pawn_there",
                "{squares:spaced} is no {shape}: there is no pawn on {empty:and}.",
                empty=empty,
                **fields,
            )
            return Verdict(False, reason, empty)
        if all(figure != match.squares for match in self.solutions):
            reason = Message("puzzle_other_shape", "The pawns on {squares:spaced} do not form a {shape}.", **fields)
            return Verdict(False, reason, figure)
        return Verdict(True, Message("puzzle_spotted", "Right: {squares:spaced} is a {shape}.", **fields), figure)

    def __repr__(self) -> str:
        lines = [str(self.prompt), "   " + " ".join(map(column_name, range(self.mask.shape[1])))]
        lines += [f"{n:>2} " + " ".join("X" if pawn else "." for pawn in row) for n, row in enumerate(self.mask, 1)]
        return "\n".join(lines)

    def _squares_in(self, figure: object) -> tuple[Square, ...]:
        rows, columns = self.mask.shape
        return in_reading_order(read_squares(figure, (rows, columns)))

    def _figures_in(self, answer: Any) -> list[tuple[Square, ...]]:
        if isinstance(answer, str):
            answer = [part for part in answer.replace("\n", "+").split("+") if part.strip()]
        if not isinstance(answer, Iterable) or getattr(answer, "ndim", 1) == 0:
            raise BadInput(
                "puzzle_not_a_list",
                'Give a list of figures, such as ["a1 b1 a2 b2", "c4 d4 c5 d5"], not {answer!r}.',
                answer=answer,
            )
        figures = [self._squares_in(figure) for figure in islice(answer, _LONGEST_ANSWER)]
        # No figure has one square, so a list of single squares is one figure.
        return [self._squares_in(figures)] if figures and all(len(figure) == 1 for figure in figures) else figures


def crowded_puzzle(dice: Dice, difficulty: int) -> SpotPuzzle:
    """Plant a few placements, then add pawns wherever they make no more than are wanted.

    Teachers hand out seeds, so the order in which the dice are thrown here must never change.
    """
    crowd = CROWDS[difficulty]
    shape = SHAPES[dice.pick(crowd.shapes)]
    placements = _placements(shape, crowd.size)
    count = crowd.fewest + dice.below(3)
    pawns: frozenset[Cell] = frozenset()
    while (standing := sum(placement <= pawns for placement in placements)) != count:
        pawns = pawns | dice.pick(placements) if standing < count else frozenset()
    for cell in dice.shuffled(np.ndindex(crowd.size, crowd.size)):
        more = pawns | {(cell[0], cell[1])}
        if len(pawns) < crowd.pawns and not any(cell in placement and placement <= more for placement in placements):
            pawns = more
    mask = np.zeros((crowd.size, crowd.size), dtype=bool)
    mask[tuple(zip(*pawns, strict=True))] = True
    return SpotPuzzle(difficulty, mask, shape)


@cache
def _placements(shape: Shape, size: int) -> list[frozenset[Cell]]:
    everywhere = patterns.find(np.ones((size, size), dtype=bool), shape)
    return [frozenset(cells) for cells in sorted(match.cells for match in everywhere)]


def _prompt(shape: Shape) -> Message:
    if len(shape.orientations) == 1:
        return Message(
            "puzzle_spot", "Find every {shape} of {size} pawns. They may overlap.", shape=shape, size=shape.size
        )
    return Message(
        "puzzle_spot_turned",
        "Find every {shape}, straight or diagonal, however it is turned. They may overlap.",
        shape=shape,
    )


def _unreadable(error: ToucheError) -> Verdict:
    return Verdict(False, Message("puzzle_unreadable", "That answer cannot be read. {cause}", cause=error))
