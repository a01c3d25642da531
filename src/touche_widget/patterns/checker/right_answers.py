"""What is asked of a detector, and the right answer on any board."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, Literal, NamedTuple, TypeAlias

from ...engine.shapes import Shape, ShapeWindow
from ...support.errors import BadInput
from ..answers import Detection, DetectionKind, read_answer
from ..callee import LocalFunction
from ..converters import to_bitboard, to_squares
from ..masks import Mask, Size
from ..trial_boards import Pawns, window_positions
from .budget import BATCH, TimeBudget

Form: TypeAlias = Literal["bool", "count", "corners", "matches", "value"]
"""How a detector answers. Only a teacher's reference can ask for a "value": anything else, compared for equality."""

FORMS: tuple[Form, ...] = ("bool", "count", "corners", "matches")
SECONDS_FOR_A_REFERENCE = 10.0


class _Shifts(NamedTuple):
    """One orientation on a bitboard: how far each cell is from the corner, and the placement at each corner's bit."""

    shifts: list[int]
    empty_shifts: list[int]
    corners: int
    placed: dict[int, Pawns]

    @classmethod
    def of(cls, window: ShapeWindow, size: Size) -> _Shifts:
        shifts, empty_shifts = ([row * size[1] + column for row, column in cells] for cells in window)
        placed = {pawns[0][0] * size[1] + pawns[0][1] - shifts[0]: pawns for pawns, _ in window_positions(window, size)}
        return cls(shifts, empty_shifts, sum(1 << bit for bit in placed), placed)


class RightAnswers:
    """Finding a shape, or doing whatever a teacher's reference does."""

    def __init__(self, shape: Shape | None, reference: Callable[[Any], object] | None, time_limit: float) -> None:
        self.shape = shape
        self.reference = reference
        self.time_limit = max(time_limit, SECONDS_FOR_A_REFERENCE)
        self._shifts: dict[Size, list[_Shifts]] = {}
        self._known: dict[Any, Any] = {}

    def truths(self, masks: Sequence[Mask], budget: TimeBudget) -> Iterator[Detection]:
        """The right answer for each mask."""
        if self.reference is None:
            yield from (Detection("matches", self.standing(mask), shape=self.shape) for mask in masks)
            return
        inputs = [(mask,) for mask in masks]
        calls = budget.calls(LocalFunction(self.reference), inputs, read_answer, self.time_limit, BATCH)
        for mask, call in zip(masks, calls, strict=True):
            answer = call.value
            if answer is None:
                raise BadInput(
                    "reference_failed",
                    "The reference itself fails on a board of {rows} × {columns} with {count} pawns "
                    "({squares:spaced}): {error}",
                    rows=mask.shape[0],
                    columns=mask.shape[1],
                    count=int(mask.sum()),
                    squares=to_squares(mask)[:30] or ["–"],
                    error=call.error,
                )
            if answer.kind in ("matches", "cells"):  # One copy of each, however many boards hold it.
                answer = answer._replace(value=tuple(self._known.setdefault(part, part) for part in answer.value))
            yield answer

    def standing(self, mask: Mask) -> tuple[Pawns, ...]:
        """The placements of the shape that stand."""
        size = mask.shape[0], mask.shape[1]
        if size not in self._shifts:
            self._shifts[size] = [_Shifts.of(window, size) for window in (self.shape.windows if self.shape else ())]
        board, found = to_bitboard(mask), []
        for shifts, empty_shifts, corners, placed in self._shifts[size]:
            for shift in shifts:
                corners &= board >> shift
            for shift in empty_shifts:
                corners &= ~board >> shift
            while corners:
                last = corners.bit_length() - 1
                found.append(placed[last])
                corners ^= 1 << last
        return tuple(sorted(found))

    def forms(self, returns: Form | None, truths: Sequence[Detection], complete: bool) -> tuple[Form, ...]:
        """The forms in which a detector may answer, with the one that says most last."""
        if self.reference is not None and not complete and all(_says_nothing(truth) for truth in truths):
            return (returns,) if returns else FORMS  # The time was up before the reference had shown its form.
        richest = "matches" if self.reference is None else _form_of_reference(truths)
        one_orientation = self.shape is not None and len(self.shape.orientations) == 1
        choices: dict[Form, tuple[Form, ...]] = {
            "matches": FORMS if one_orientation else ("bool", "count", "matches"),
            "corners": ("bool", "count", "corners"),
        }
        forms = choices.get(richest, (richest,))
        if returns is None:
            return forms
        if returns not in forms and (returns, richest) != ("bool", "count"):
            raise BadInput(
                "reference_form",
                "returns={returns!r} cannot be worked out from what the reference returns. Leave it out.",
                returns=returns,
            )
        return (returns,)


def form_of(answers: Iterable[tuple[DetectionKind | None, float]]) -> Form:
    """The form of all these answers together, each given by its kind and how many matches it claims.

    One alone cannot tell: `[]`, `0` and `None` all mean "nothing".
    """
    given = set(answers)
    kinds = {kind for kind, _ in given}
    if "matches" in kinds:
        return "matches"
    if kinds & {"cell", "cells"}:
        return "corners"
    numbers = {said for kind, said in given if kind == "number"}
    if numbers == {1} and kinds & {"none", "bool"}:  # the number of the winner, or else nobody
        return "bool"
    if any(numbers):
        return "count"
    return "bool" if "bool" in kinds else "count" if numbers else "matches" if "empty" in kinds else "bool"


def _says_nothing(truth: Detection) -> bool:
    return truth.kind in ("none", "bool", "number", "empty") and not truth.value


def _form_of_reference(truths: Sequence[Detection]) -> Form:
    if all(truth.kind == "none" for truth in truths):
        raise BadInput("reference_returns_nothing", "The reference returns None on every board. Is a return missing?")
    counts = all(truth.kind != "number" or (isinstance(truth.value, int) and truth.value >= 0) for truth in truths)
    if not counts or {truth.kind for truth in truths} & {"cell", "map", "nonzero", "nonsense", "endless"}:
        return "value"
    return form_of((truth.kind, truth.value if truth.kind == "number" else 0) for truth in truths)
