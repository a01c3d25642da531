"""`PuzzleBoard`: puzzles to solve by click or from a cell."""

from __future__ import annotations

from collections.abc import Iterable
from types import SimpleNamespace
from typing import Any, ClassVar

import numpy as np
import traitlets

from .. import puzzles
from ..drawing import layers
from ..drawing.frame import Data, Grid
from ..drawing.scene import board_scene, hand_scene, mask_scene, table_scene
from ..engine.arguments import whole_number
from ..engine.errors import BadInput
from ..engine.messages import Message
from ..engine.squares import Square
from ..engine.state import State
from ..puzzles import Puzzle, Verdict
from ..records.record import Player
from .requests import clicked_move
from .traits import Option, Reading
from .wire import Handler, Wire

RIGHT_COLOR = "#35d06a"
WRONG_COLOR = "#ffb400"


class Attempt:
    """How far the puzzle on the board has come."""

    def __init__(self) -> None:
        self.verdict: Verdict | None = None
        self.after: State | None = None  # the position after a right move
        self.picked: set[Square] = set()
        self.found: list[tuple[Square, ...]] = []


class PuzzleBoard(Wire):
    """One puzzle or a list of them; by default `puzzles.series()`. `index` and `solved` are traits.

    >>> board = PuzzleBoard(puzzles.series(seed=7))
    >>> board.answer(board.puzzle.solutions[0]).ok, board.solved[:2]
    (True, (True, False))
    """

    index = Option(0, lambda board, index: whole_number("index", index, 0, len(board.puzzles) - 1))
    solved = Reading[tuple[bool, ...]]()

    _options: ClassVar[tuple[str, ...]] = (*Wire._options, "index")

    def __init__(self, tasks: Puzzle | Iterable[Puzzle] | None = None, /, **options: Any) -> None:
        tasks = puzzles.series() if tasks is None else tasks
        self.puzzles = tuple(tasks) if isinstance(tasks, Iterable) else (tasks,)
        if not self.puzzles or not all(isinstance(puzzle, Puzzle) for puzzle in self.puzzles):
            raise BadInput(
                "not_puzzles",
                "A PuzzleBoard takes puzzles.make(...) or puzzles.series(...), not {tasks!r}.",
                tasks=tasks,
            )
        self._shown = SimpleNamespace(solved=(False,) * len(self.puzzles))
        self._attempt = Attempt()
        super().__init__(**options)

    def notify_change(self, change: Any) -> None:
        if change["name"] == "index":
            self._start_again()
        super().notify_change(change)

    @property
    def puzzle(self) -> Puzzle:
        """The puzzle on the board."""
        return self.puzzles[self.index]

    def answer(self, answer: Any) -> Verdict:
        """Give a move or, for "spot", all the figures. The board shows the verdict too."""
        with self._lock:
            puzzle = self.puzzle
            verdict = puzzle.check(answer)
            self._start_again()
            if verdict and puzzle.state is not None:
                self._attempt.after = puzzle.state.play(answer)
            elif verdict:
                self._attempt.found = [match.squares for match in puzzle.solutions]
            self._attempt.verdict = verdict
            self._redraw()
            if verdict and not (old := self.solved)[self.index]:
                self._shown.solved = new = tuple(done or index == self.index for index, done in enumerate(old))
                self.notify_change(traitlets.Bunch(name="solved", old=old, new=new, owner=self, type="change"))
            return verdict

    def _start_again(self) -> None:
        self._attempt, self._notice = Attempt(), None
        self._revision += 1

    @property
    def _grid(self) -> Grid:
        puzzle = self.puzzle
        if puzzle.state is not None:
            return puzzle.state.rules.board
        rows, columns = np.asarray(puzzle.mask).shape
        return rows, columns

    def _draw(self) -> Data:
        puzzle, attempt, words = self.puzzle, self._attempt, self._words
        verdict, state = attempt.verdict, attempt.after or puzzle.state
        marks = [layers.mark(squares, RIGHT_COLOR) for squares in attempt.found]
        if verdict is not None and verdict.squares and not verdict.ok:
            marks.append(layers.mark(verdict.squares, WRONG_COLOR))
        how = Message("puzzle_how_to_move", "Pick a card and a square.")
        if state is None:
            how = Message("puzzle_how_to_spot", "Click the pawns of one figure at a time.")
        scene = {
            "mode": "puzzle",
            "marks": marks,
            "selected": sorted(attempt.picked),
            "status": {
                "text": words.say(how if verdict is None else verdict.reason),
                "tone": "plain" if verdict is None else "good" if verdict else "warning",
            },
            "puzzle": {
                "number": self.index,
                "count": len(self.puzzles),
                "difficulty": puzzle.difficulty,
                "prompt": words.say(puzzle.prompt),
                "solved": self.solved,
                "found": None if state else [len(attempt.found), len(puzzle.solutions)],
                "shape": puzzle.shape and puzzle.shape.orientations,
            },
        }
        if state is None:
            return scene | mask_scene(np.asarray(puzzle.mask))
        table = table_scene(state, [Player()] * state.players, {}, words)
        hand = hand_scene(puzzle.state or state, 0, playable=attempt.after is None)
        return scene | board_scene(state, state.last) | {"title": table["title"], "seats": table["seats"], "hand": hand}

    def _handlers(self) -> dict[str, Handler]:
        return super()._handlers() | {"move": Handler(self._click), "puzzle": Handler(self._go)}

    def _go(self, request: Data) -> None:
        self.index = request["index"]
        self._start_again()

    def _click(self, request: Data) -> None:
        puzzle, attempt = self.puzzle, self._attempt
        if attempt.after or len(attempt.found) == len(puzzle.solutions):
            return
        if puzzle.shape is None or puzzle.state is not None:
            self.answer(clicked_move(request))
            return
        attempt.picked ^= {Square(request["square"])}
        attempt.verdict = None
        if len(attempt.picked) == puzzle.shape.size:
            attempt.verdict = verdict = puzzle.check_one(attempt.picked)
            attempt.picked = set()
            if verdict and verdict.squares not in attempt.found:
                attempt.found.append(verdict.squares)
            if len(attempt.found) == len(puzzle.solutions):
                self.answer(attempt.found)

    def __repr__(self) -> str:
        return repr(self.puzzle)
