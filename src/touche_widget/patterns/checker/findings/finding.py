"""A finding, and the words that findings share."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Sequence
from typing import NamedTuple

from ....engine.shapes import UNNAMED, Orientation, Shape
from ....engine.squares import Cell
from ....support.messages import fill
from ...masks import Size
from ...trial_boards import step_of
from ..evidence import Evidence

MOST_CELLS_NAMED = 6
DIRECTIONS = {(0, 1): "horizontal", (1, 0): "vertical", (1, 1): "diagonal (↘)", (1, -1): "diagonal (↙)"}


class Finding(NamedTuple):
    """What was seen, the `mistake` that fits it best, and `questions` for when that cannot be proven.

    `proof` tries further boards. If they bear the mistake out it explains it, or gives "" if the `text` says it all.
    A repair of a kind in `confirmed_by` proves it too, or else the mistake `repaired`, and then the `note` is added.
    A finding that is `settled` needs no experiments.
    """

    text: str
    mistake: str
    questions: Sequence[str] = ()
    proof: Callable[[], str | None] = lambda: None
    confirmed_by: Collection[str] = ()
    repaired: str = ""
    note: str = ""
    settled: bool = False


def seen(text: str, mistake: str, advice: str = "", settled: bool = False) -> Finding:
    """A finding that is its own proof."""
    return Finding(text, mistake, proof=lambda: advice, settled=settled)


def never_read(evidence: Evidence) -> str | None:
    unread = evidence.trace.error is None and not evidence.trace.reads.any()
    return "On this board it answers without reading one square of the mask that it is given." if unread else None


def sentences(*parts: str) -> str:
    return " ".join(part for part in parts if part)


def listed(items: Iterable[object]) -> str:
    return fill("{items:and}", {"items": list(items)})


def counted(number: float, thing: str) -> str:
    return f"{number:,.15g} {thing}{'' if number == 1 else 'es' if thing.endswith('ch') else 's'}"


def shape_in_words(shape: Shape) -> str:
    return "shape" if shape.name == UNNAMED else f"shape {shape}"


def size_in_words(size: Size) -> str:
    return f"{size[0]} × {size[1]}"


def pawns_in_words(pawns: Sequence[Cell], size: Size) -> str:
    """Say where the pawns are, as "pawns at (0, 1) and (0, 2)" or "a full top row (row 0)"."""
    for axis, line, first, last in ((0, "row", "top", "bottom"), (1, "column", "left", "right")):
        numbers = {cell[axis] for cell in pawns}
        if len(numbers) == 1 and len(pawns) == size[1 - axis] > 1:
            number = numbers.pop()
            place = f"{first} " if number == 0 else f"{last} " if number == size[axis] - 1 else ""
            return f"a full {place}{line} ({line} {number})"
    if len(pawns) > MOST_CELLS_NAMED:
        return f"the {len(pawns)} pawns on this board"
    return f"{'a pawn' if len(pawns) == 1 else 'pawns'} at {listed(pawns)}"


def direction_of(cells: Orientation) -> str | None:
    step = step_of(cells)
    return step and DIRECTIONS[step]
