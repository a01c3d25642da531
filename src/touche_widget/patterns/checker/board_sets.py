"""The boards of one check with their right answers. A class is marked on the same ones, so the last few are kept."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import groupby
from typing import Any, NamedTuple

from ...engine.shapes import Shape
from ...support.arguments import whole_number
from ...support.progress import Progress
from ..answers import Detection
from ..masks import Size
from ..trial_boards import LARGEST_SEED, TrialBoard, boards_for, seeded
from .budget import OutOfBudget, TimeBudget
from .right_answers import SECONDS_FOR_A_REFERENCE, RightAnswers

GOLDEN_RATIO = 0.6180339887
SETS_KEPT = 8


class BoardSet(NamedTuple):
    right_answers: RightAnswers
    boards: Sequence[TrialBoard]
    order: Sequence[int]  # in which to try them
    truths: Sequence[Detection]  # in that order; fewer than the boards if a reference ran out of time
    seconds: float  # that the reference took of its budget


def board_set(
    shape: Shape | None,
    sizes: tuple[Size, ...],
    seed: int,
    reference: Callable[[Any], object] | None,
    budget: TimeBudget,
    progress: Progress,
) -> BoardSet:
    """Make the boards, and as many right answers as there is time for."""
    boards = boards_for(shape, sizes, seeded(seed))
    right_answers, order = RightAnswers(shape, reference, budget.time_limit), in_turns(boards)
    truths: list[Detection] = []
    before = budget.seconds_left
    with suppress(OutOfBudget):
        for truth in right_answers.truths([boards[number].mask for number in order], budget):
            progress.show("boards prepared", len(truths), len(boards))
            truths.append(truth)
    seconds = before - budget.seconds_left if budget.seconds_left < before else 0.0
    return BoardSet(right_answers, boards, order, truths, seconds)


def lasting_board_set(
    shape: Shape | None,
    sizes: tuple[Size, ...],
    seed: int,
    reference: Callable[[Any], object] | None,
    time_limit: float,
) -> BoardSet:
    """A whole set, which other checks and threads share. So nothing in it may be changed."""
    seed = whole_number("seed", seed, 0, LARGEST_SEED)
    # Shapes with the same cells are equal, but a report shows the name.
    return _kept(shape, str(shape), sizes, seed, reference, max(time_limit, SECONDS_FOR_A_REFERENCE))


@lru_cache(maxsize=SETS_KEPT)
def _kept(
    shape: Shape | None,
    _name: str,
    sizes: tuple[Size, ...],
    seed: int,
    reference: Callable[[Any], object] | None,
    time_limit: float,
) -> BoardSet:
    return board_set(shape, sizes, seed, reference, TimeBudget(time_limit), Progress(shown=False))


def in_turns(boards: Sequence[TrialBoard]) -> list[int]:
    """An order for the boards in which any first part has some of each group, from all over that group."""
    turns: dict[int, int] = {}
    for _, members in groupby(range(len(boards)), key=lambda number: boards[number].group):
        numbers = list(members)
        spread = sorted(range(len(numbers)), key=lambda place: place * GOLDEN_RATIO % 1)
        turns |= {numbers[place]: turn for turn, place in enumerate(spread)}
    return sorted(turns, key=turns.__getitem__)
