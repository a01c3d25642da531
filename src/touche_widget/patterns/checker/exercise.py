"""What is asked of a detector, and the right answer on any board."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from typing import Any, Literal, TypeAlias

from ...engine.errors import BadInput
from ...engine.shapes import Shape
from ..answers import Answer
from ..converters import to_bitboard, to_squares
from ..masks import Mask, Size
from ..practice import Pawns, placements
from .trials import Candidate

Form: TypeAlias = Literal["bool", "count", "corners", "matches", "value"]
"""How a detector answers. Only a teacher's reference can ask for a "value": anything else, compared for equality."""

FORMS: tuple[Form, ...] = ("bool", "count", "corners", "matches")
SECONDS_FOR_A_REFERENCE = 10.0


class Exercise:
    """Finding a shape, or doing whatever a teacher's reference does."""

    def __init__(self, shape: Shape | None, reference: Callable[[Any], object] | None, time_limit: float) -> None:
        self.shape = shape
        self.reference = reference
        self.time_limit = time_limit
        self._placements: dict[Size, list[tuple[int, Pawns]]] = {}

    def truths(self, masks: list[Mask]) -> Iterator[Answer]:
        """The right answer for each mask."""
        if self.reference is None:
            yield from (Answer("matches", self.standing(mask)) for mask in masks)
            return
        reference = Candidate(self.reference, max(self.time_limit, SECONDS_FOR_A_REFERENCE))
        for trial in reference.attempts((mask, Answer("none", None)) for mask in masks):
            if trial.answer is None:
                raise BadInput(
                    "reference_failed",
                    "The reference itself fails on a board of {rows} × {columns} with {count} pawns "
                    "({squares:spaced}): {error}",
                    rows=trial.mask.shape[0],
                    columns=trial.mask.shape[1],
                    count=int(trial.mask.sum()),
                    squares=to_squares(trial.mask)[:30] or ["–"],
                    error=trial.call.error,
                ) from trial.call.exception
            yield trial.answer

    def standing(self, mask: Mask) -> tuple[Pawns, ...]:
        """The placements of the shape that stand."""
        size = mask.shape[0], mask.shape[1]
        if size not in self._placements:
            places = sorted(placements(self.shape, size)) if self.shape else []
            self._placements[size] = [(sum(1 << (r * size[1] + c) for r, c in cells), cells) for cells in places]
        board = to_bitboard(mask)
        return tuple(cells for bits, cells in self._placements[size] if board & bits == bits)

    def forms(self, returns: Form | None, truths: list[Answer]) -> tuple[Form, ...]:
        """The forms in which a detector may answer, with the one that says most last."""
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


def fitting_form(answers: Iterable[Answer | None], forms: tuple[Form, ...]) -> Form:
    """The form of the answers if that is allowed, or else the allowed form that says most."""
    given = form_of(answer for answer in answers if answer is not None)
    return given if given in forms else forms[-1]


def form_of(answers: Iterable[Answer]) -> Form:
    """The form of all these answers together. One alone cannot tell: `[]`, `0` and `None` all mean "nothing"."""
    answers = list(answers)
    kinds = {answer.kind for answer in answers}
    if "matches" in kinds:
        return "matches"
    if kinds & {"cell", "cells"}:
        return "corners"
    if any(answer.kind == "number" and answer.value for answer in answers):
        return "count"
    return "bool" if "bool" in kinds else "count" if "number" in kinds else "matches" if "empty" in kinds else "bool"


def _form_of_reference(truths: list[Answer]) -> Form:
    if all(truth.kind == "none" for truth in truths):
        raise BadInput("reference_returns_nothing", "The reference returns None on every board. Is a return missing?")
    counts = all(truth.kind != "number" or (isinstance(truth.value, int) and truth.value >= 0) for truth in truths)
    if not counts or {truth.kind for truth in truths} & {"cell", "map", "nonzero", "nonsense", "endless"}:
        return "value"
    return form_of(truths)
