"""`PuzzleBoard`: puzzles to solve by click or from a cell."""

from __future__ import annotations

import os
from collections.abc import Iterable, Sequence
from functools import partial
from typing import Any, ClassVar, Self

from ..drawing.protocol import Drawn
from ..drawing.scene.frame import Grid
from ..game.changes import Changes
from ..game.puzzle_attempt import Attempt, after_answer, after_click, attempt_scene, puzzle_grid
from ..game.request_types import PlayMove, Request
from ..languages.words import words_in
from ..puzzles import KINDS, Puzzle, Verdict, load, series
from ..puzzles.puzzle import read_puzzles, task_picture
from ..room.stages.puzzle_stage import PuzzleStage
from ..support.arguments import whole_number
from ..support.files import FileName
from .shared_board import SharedBoard
from .traits import Delegated, Reading


class PuzzleBoard(SharedBoard):
    """One puzzle, a list or a file of them; by default `puzzles.series()`. `index` and `solved` are traits.

    >>> from touche_widget import puzzles
    >>> board = PuzzleBoard(puzzles.series(seed=7))
    >>> board.answer(board.puzzle.solutions[0]).ok, board.solved[:2]
    (True, (True, False))
    """

    index = Delegated[int]("_attempt", "_go_to")
    solved = Reading[tuple[bool, ...]]("_attempt")

    _positional: ClassVar[tuple[str, ...]] = ("puzzles",)

    def __init__(self, puzzles: Puzzle | Iterable[Puzzle] | FileName | None = None, **options: Any) -> None:
        if isinstance(puzzles, os.PathLike) or (isinstance(puzzles, str) and puzzles not in KINDS):
            puzzles = load(puzzles)
        self.puzzles = read_puzzles(series() if puzzles is None else puzzles)
        self._attempt = Attempt((False,) * len(self.puzzles))
        super().__init__(Changes(), options)

    def _new_stage(self) -> PuzzleStage:
        return PuzzleStage(self._changes, self, self.puzzles, lambda: self.index)

    def _go_to(self, index: object) -> None:
        before, number = self._attempt, whole_number("index", index, 0, len(self.puzzles) - 1)
        if number != before.index:
            self._start_again(Attempt(before.solved, number))
            self._notify("index", before, self._attempt)

    @property
    def puzzle(self) -> Puzzle:
        """The puzzle on the board."""
        return self.puzzles[self.index]

    def answer(self, answer: Any) -> Verdict:
        """Give a move or, for "spot", all the figures. The board shows the verdict too."""

        def judge() -> Verdict:
            attempt = after_answer(self.puzzle, self._attempt, answer)
            self._go_on_with(attempt)
            assert attempt.verdict is not None
            return attempt.verdict

        return self._changes.show(judge)

    def _start_again(self, attempt: Attempt | None = None) -> None:
        self._changes.revision += 1
        self._attempt, self._changes.notice = attempt or Attempt(self.solved, self.index), None

    def _go_on_with(self, attempt: Attempt) -> None:
        before = self._attempt
        self._start_again(attempt)
        self._notify("solved", before, attempt)

    @property
    def _grid(self) -> Grid:
        return puzzle_grid(self.puzzle)

    def _draw(self) -> Drawn:
        return attempt_scene(self.puzzles, self._attempt, words_in(self.language))

    def _exported(self, style: str) -> str:
        return task_picture(self.puzzle, words_in(self.language), style, super()._exported(style))

    def _answer(self, request: Request, buffers: Sequence[bytes]) -> None:
        if request["type"] == "move":
            self._click(request)
        elif request["type"] == "puzzle":
            self.index = request["index"]
            self._start_again()

    def _click(self, request: PlayMove) -> None:
        attempt, notice, answer = after_click(self.puzzle, self._attempt, request)
        if answer is not None and (self.puzzle.state is not None or attempt.solved != self.solved):
            self._go_on_with(attempt)
        else:
            self._attempt = attempt  # The revision stays, so that quick clicks on a figure's pawns all count.
        if notice:
            self._changes.tell(notice, "warning")

    def copy(self) -> Self:
        """An independent board with the same puzzles, as far as they are solved."""
        board = type(self)(self.puzzles, **self._option_values())
        board.__setstate__(self._attempt)
        return board

    def __reduce__(self) -> tuple[Any, ...]:
        return partial(PuzzleBoard, self.puzzles, **self._option_values()), (), self._attempt

    def __setstate__(self, attempt: Any) -> None:
        self._changes.show(lambda: self._start_again(attempt))

    def __repr__(self) -> str:
        return repr(self.puzzle)
