"""Puzzles in a room: each guest solves the one that the teacher has on the board."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any

from ...drawing.protocol import Drawn, GuestTask, SceneParts
from ...drawing.scene.move_list import move_text
from ...engine.moves import Move
from ...engine.rulebook import accept
from ...game.changes import Changes
from ...game.puzzle_attempt import Attempt, after_click, attempt_scene, puzzle_grid
from ...game.request_types import RoomRequest
from ...languages.words import Words
from ...puzzles import Puzzle
from ...support.errors import IllegalMove
from ...support.messages import Message
from .stage import BoardStage

MOST_ROWS = 3
MOST_ANSWERS = 200  # that are kept of one guest, for one puzzle


class PuzzleStage(BoardStage):
    def __init__(self, changes: Changes, options: Any, puzzles: Sequence[Puzzle], index: Callable[[], int]) -> None:
        super().__init__(changes, options, lambda: puzzle_grid(puzzles[index()]))
        self._puzzles, self._index = puzzles, index
        self._attempts: list[dict[str, Attempt]] = [{} for _ in puzzles]
        # For each puzzle and name: the answers that were given, and whether each is right.
        self._given: list[dict[str, dict[str, bool]]] = [{} for _ in puzzles]
        self._drawn = lru_cache(maxsize=512)(self._draw)

    @property
    def position(self) -> int:
        return self._index()

    @property
    def answers(self) -> dict[str, tuple[str, ...]]:
        return {name: tuple(given) for name, given in self._given[self.position].items()}

    @property
    def solved(self) -> list[str]:
        return [name for name, attempt in self._attempts[self.position].items() if attempt.solved[self.position]]

    @property
    def wrong_answers(self) -> Counter[str]:
        everyone = self._given[self.position].values()
        counts = Counter(answer for given in everyone for answer, is_right in given.items() if not is_right)
        return Counter(dict(counts.most_common()))

    def clear(self) -> None:
        self._attempts[self.position], self._given[self.position] = {}, {}

    def forget(self, name: str) -> None:
        for attempts, given in zip(self._attempts, self._given, strict=True):
            attempts.pop(name, None)
            given.pop(name, None)

    def steer(self, request: RoomRequest) -> None:
        if request["action"] == "clear":
            self.clear()

    def teachers_parts(self) -> SceneParts:
        state, wrong = self._puzzles[self.position].state, self.wrong_answers.most_common(MOST_ROWS)
        texts = [move_text(a, state, self.words) if state and isinstance(a, Move) else a for a, _ in wrong]
        return {
            "answers": {
                "solved": self.solved,
                "wrong": [
                    {"text": text, "count": n, "chance": None} for text, (_, n) in zip(texts, wrong, strict=True)
                ],
            }
        }

    def viewpoint(self, name: str) -> Attempt:
        return self._attempts[self.position].get(name) or Attempt((False,) * len(self._puzzles), self.position)

    def scene(self, viewpoint: Attempt) -> Drawn:
        return self._drawn(viewpoint, self.words)

    def _draw(self, attempt: Attempt, words: Words) -> Drawn:
        is_solved = attempt.solved[attempt.index]
        text = words.screen["you_solved" if is_solved else "you_solve"]
        task: GuestTask = {"kind": "solve", "text": text, "due": not is_solved}
        return {**attempt_scene(self._puzzles, attempt, words), "task": task}

    def answer(self, name: str, request: Any) -> Message | None:
        index, before = self.position, self.viewpoint(name)
        if request["type"] == "again":
            self._attempts[index][name] = Attempt(before.solved, index)
        if request["type"] != "move" or (self._puzzles[index].state is None and "square" not in request):
            return None
        attempt, notice, answer = after_click(self._puzzles[index], before, request)
        self._attempts[index][name] = attempt
        if answer is not None:
            given = self._given[index].setdefault(name, {})
            if len(given) < MOST_ANSWERS:
                given[self._in_full(answer)] = bool(attempt.verdict)
            self.changes.redraw()
        return notice

    def _in_full(self, answer: str) -> str:
        """A tap on g4 is the same answer with or without its card."""
        state = self._puzzles[self.position].state
        try:
            return accept(state.position, state.hand, answer) if state else answer
        except IllegalMove:
            return answer
