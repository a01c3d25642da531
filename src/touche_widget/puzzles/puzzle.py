"""What every puzzle has, and the verdict on an answer."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, cast

import numpy as np
from numpy.typing import NDArray

from ..drawing.pictures.export import export
from ..drawing.pictures.grids import shape_svg
from ..drawing.pictures.poster import poster
from ..engine.shapes import Shape
from ..engine.squares import Square
from ..engine.state import State
from ..languages.words import Words, words_in
from ..support.errors import BadInput
from ..support.files import FileName
from ..support.messages import Message
from .picture import board_picture

HARDEST = 5


@dataclass(frozen=True, repr=False)
class Verdict:
    """Whether an answer is right (`ok`, and its truth value), the `reason`, and the `squares` that show it.

    >>> from touche_widget import puzzles
    >>> puzzles.make("finish").check("pass")
    ✗ That move is not allowed. You may not pass while a card in the hand can be placed.
    """

    ok: bool
    reason: Message
    squares: tuple[Square, ...] = ()

    def __bool__(self) -> bool:
        return self.ok

    def __repr__(self) -> str:
        return f"{'✓' if self.ok else '✗'} {self.reason}"


class Puzzle(ABC):
    """A task with its `prompt`. "spot" has a `mask` and a `shape`; the others have a `state`, with a move to find.

    >>> from touche_widget import puzzles
    >>> puzzle = puzzles.make("double", seed=7)
    >>> len(puzzle.state.play(puzzle.solutions[0]).last.figures)
    2
    """

    kind: str
    difficulty: int | None
    solutions: Sequence[Any]
    state: State | None = None
    mask: NDArray[np.bool_] | None = None
    shape: Shape | None = None

    @property
    @abstractmethod
    def prompt(self) -> Message:
        """The task."""

    @property
    def caption(self) -> Message:
        """The task on paper or in a picture, where no panel says whose turn it is and what the goal is."""
        return self.prompt

    @abstractmethod
    def check(self, answer: object) -> Verdict:
        """Judge a move or, for "spot", a list of figures. A wrong answer raises nothing: it gets its reason."""

    def check_one(self, squares: object) -> Verdict:
        """For "spot": is this one of the figures to find?"""
        raise BadInput("not_a_spot_puzzle", 'Only a "spot" puzzle has check_one. Give your move to check instead.')

    def svg(self) -> str:
        """A picture of the task, which does not give the answer away."""
        return task_picture(self, words_in("en"), "screen")

    def _repr_svg_(self) -> str:
        return self.svg()

    def export(self, path: FileName, style: str = "screen") -> None:
        """Write the task as `.svg`, `.png` or `.html`. The style `"print"` spares ink, and reads in grey."""
        export(path, style, partial(task_picture, self, words_in("en")))


def board_of(puzzle: Puzzle) -> State | NDArray[np.bool_]:
    return np.asarray(puzzle.mask) if puzzle.state is None else puzzle.state


def task_picture(puzzle: Puzzle, words: Words, style: str, board: str = "", prompt: bool = True) -> str:
    """The prompt, the board or another picture of it, and the hand or the shape to find."""
    shape = [shape_svg(puzzle.shape, words.name(puzzle.shape))] if puzzle.shape and puzzle.state is None else []
    hand = puzzle.state.hand if puzzle.state and not puzzle.state.rules.free_play else ()
    return poster(
        words.say(puzzle.caption) if prompt else "",
        [board or board_picture(board_of(puzzle), words, style), *shape],
        hand,
    )


def read_puzzles(puzzles: object) -> tuple[Puzzle, ...]:
    """Take one puzzle, or several."""
    listed = tuple(puzzles) if isinstance(puzzles, Iterable) else (puzzles,)
    if not listed or not all(isinstance(puzzle, Puzzle) for puzzle in listed):
        raise BadInput(
            "not_puzzles",
            "Give puzzles.make(...), puzzles.series(...), puzzles.from_position(...) or puzzles.load(...), "
            "not {tasks!r}.",
            tasks=puzzles,
        )
    return cast(tuple[Puzzle, ...], listed)
