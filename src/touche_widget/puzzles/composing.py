"""Composing the puzzles of one move: plant the idea, add false trails and bystanders, and let the engine judge.

Teachers hand out seeds, so the order in which the dice are thrown here must never change.
"""

from __future__ import annotations

import contextlib
from collections.abc import Callable, Iterable
from typing import NamedTuple

from ..bots.threats import threats
from ..engine.sides import Side
from ..engine.tables.bits import Bits
from ..engine.tables.placements import Placement
from ..support.errors import ImpossiblePosition
from .dice import Dice
from .one_move import MovePuzzle
from .sketch import DeadEnd, Sketch


class Grade(NamedTuple):
    """What a difficulty means."""

    levels: tuple[int, ...]
    diagonal: bool | None  # how the figure that matters lies; None for either way
    false_trails: int
    bystanders: int  # pawns for each side
    most_solutions: int


GRADES = {
    1: Grade(levels=(1,), diagonal=False, false_trails=0, bystanders=3, most_solutions=2),
    2: Grade(levels=(2, 3), diagonal=False, false_trails=1, bystanders=6, most_solutions=2),
    3: Grade(levels=(2, 3), diagonal=True, false_trails=1, bystanders=10, most_solutions=2),
    4: Grade(levels=(4,), diagonal=None, false_trails=2, bystanders=12, most_solutions=1),
    5: Grade(levels=(5,), diagonal=True, false_trails=2, bystanders=14, most_solutions=1),
}


def compose(kind: str, dice: Dice, difficulty: int) -> MovePuzzle:
    """Sketch until a puzzle comes out with a few right moves among many wrong ones."""
    grade = GRADES[difficulty]
    while True:
        with contextlib.suppress(DeadEnd, ImpossiblePosition):
            sketch = Sketch(dice, dice.pick(grade.levels))
            _PLANS[kind](sketch, difficulty)
            for side in (Side.RED, Side.BLUE):
                sketch.scatter(side, grade.bystanders, spare=2)
            puzzle = MovePuzzle(kind, difficulty, sketch.state())
            if 0 < len(puzzle.solutions) <= grade.most_solutions and _has_one_theme(puzzle):
                return puzzle


def _has_one_theme(puzzle: MovePuzzle) -> bool:
    """Only the side that the prompt is about has a figure to finish, and no card is dead."""
    bystander = Side.RED if puzzle.kind == "stop" else Side.BLUE
    has_swap = any(move.kind == "swap" for move in puzzle.state.legal_moves())
    return not has_swap and not threats(puzzle.state.position, bystander)


def _plan_finish(sketch: Sketch, difficulty: int) -> None:
    wanted = sketch.placements()
    if difficulty >= 4:
        figure = sketch.choose(wanted)
        sketch.crown(figure)
        if difficulty == 4:
            _tempt(sketch, [p for p in wanted if (p.bits & figure.bits).bit_count() == 2], reusing=figure.bits)
        else:
            _tempt(sketch, sketch.placements([figure.shape]))
            wanted = tuple(p for p in wanted if p.shape != figure.shape)
    _plant_solution(sketch, wanted, difficulty)
    for _ in range(GRADES[difficulty].false_trails):
        # One pawn short as well, but red lacks the card.
        other = sketch.choose(wanted)
        sketch.put(Side.RED, other.bits, but=sketch.card_square(other.bits))


def _plan_double(sketch: Sketch, difficulty: int) -> None:
    first, gap = _plant_solution(sketch, sketch.placements(), difficulty)
    second = sketch.choose(_partners(sketch, first, gap), reusing=gap)
    sketch.put(Side.RED, second.bits, but=gap)
    for _ in range(GRADES[difficulty].false_trails):
        _tempt(sketch, sketch.placements())


def _plan_stop(sketch: Sketch, difficulty: int) -> None:
    first = sketch.choose(_lying(sketch.placements(), difficulty))
    key = sketch.card_square(first.bits)
    sketch.give_card(key)
    gap = sketch.card_square(first.bits & ~key)
    sketch.put(Side.BLUE, first.bits, but=gap)
    if difficulty >= 2:
        sketch.give_card(gap)
    if difficulty >= 3:
        # Two threats that lean on one pawn: any other capture stops only one of them.
        second = sketch.choose(_partners(sketch, first, key), reusing=key)
        second_gap = sketch.one_of(second.bits & ~key)
        sketch.put(Side.BLUE, second.bits, but=second_gap)
        sketch.give_card(sketch.card_square(second.bits & ~key & ~second_gap))
    if difficulty >= 4:
        sketch.give_card(sketch.card_square(first.bits & ~key & ~gap))


_PLANS: dict[str, Callable[[Sketch, int], None]] = {"finish": _plan_finish, "stop": _plan_stop, "double": _plan_double}


def _plant_solution(sketch: Sketch, placements: Iterable[Placement], difficulty: int) -> tuple[Placement, Bits]:
    """A placement of red with its gap. From difficulty 3 the gap may take a capture, and from 4 a claim."""
    way = sketch.dice.pick(["place", "place", "capture", "claim", "capture"][:difficulty])
    jokers = sketch.layout.joker_bits
    gaps = jokers if way == "claim" else ~jokers
    placement = sketch.choose(p for p in _lying(placements, difficulty) if p.bits & gaps)
    gap = sketch.one_of(placement.bits & gaps)
    sketch.put(Side.RED, placement.bits, but=gap)
    sketch.give_card(gap)
    if way == "capture":
        sketch.put(Side.BLUE, gap)
    return placement, gap


def _tempt(sketch: Sketch, placements: Iterable[Placement], reusing: Bits = 0) -> None:
    """A placement that red can finish, and that is not the solution."""
    placement = sketch.choose(placements, reusing)
    gap = sketch.card_square(placement.bits & ~reusing)
    sketch.put(Side.RED, placement.bits, but=gap)
    sketch.give_card(gap)


def _partners(sketch: Sketch, first: Placement, shared: Bits) -> list[Placement]:
    """The placements that can be crowned along with the first, and meet it in one square."""
    shapes = [shape for shape in sketch.shapes if shape != first.shape] or sketch.shapes
    return [placement for placement in sketch.placements(shapes) if placement.bits & first.bits == shared]


def _lying(placements: Iterable[Placement], difficulty: int) -> list[Placement]:
    diagonal = GRADES[difficulty].diagonal
    return [placement for placement in placements if diagonal in (None, _is_diagonal(placement))]


def _is_diagonal(placement: Placement) -> bool:
    """The pawns of a diagonal shape touch only at their corners, like the squares of one colour in chess."""
    return len({sum(square.cell) % 2 for square in placement.squares}) == 1
