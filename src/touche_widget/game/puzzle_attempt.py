"""One person's work on a row of puzzles: what a click does to it, and how it looks."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np

from ..drawing.protocol import Drawn
from ..drawing.scene import layers
from ..drawing.scene.frame import Grid
from ..drawing.scene.table import board_scene, hand_scene, mask_scene, table_scene
from ..engine.squares import Square
from ..engine.state import State
from ..languages.words import Words
from ..puzzles import Puzzle, Verdict
from ..records.record import Player
from ..support.messages import Message
from .request_types import PlayMove
from .requests import clicked_move

RIGHT_COLOR = "#35d06a"
WRONG_COLOR = "#ffb400"


@dataclass(frozen=True)
class Attempt:
    """Which puzzles are solved, and how far the one on the board has come. Each change makes a new one."""

    solved: tuple[bool, ...]
    index: int = 0
    verdict: Verdict | None = None
    after: State | None = None  # the position after a right move
    picked: frozenset[Square] = frozenset()
    found: tuple[tuple[Square, ...], ...] = ()


class ClickResult(NamedTuple):
    attempt: Attempt
    notice: Message | None = None  # to be shown instead of the verdict
    answer: str | None = None  # the move or the figure that was judged


def puzzle_grid(puzzle: Puzzle) -> Grid:
    if puzzle.state is not None:
        return puzzle.state.rules.board
    rows, columns = np.asarray(puzzle.mask).shape
    return rows, columns


def after_answer(puzzle: Puzzle, before: Attempt, answer: Any) -> Attempt:
    verdict = puzzle.check(answer)
    solved = tuple(done or (verdict.ok and index == before.index) for index, done in enumerate(before.solved))
    after = puzzle.state.play(answer) if verdict and puzzle.state is not None else None
    found = tuple(match.squares for match in puzzle.solutions) if verdict and after is None else ()
    return Attempt(solved, before.index, verdict, after, found=found)


def after_click(puzzle: Puzzle, before: Attempt, request: PlayMove) -> ClickResult:
    if before.after or (before.found and len(before.found) == len(puzzle.solutions)):
        return ClickResult(before)
    if puzzle.shape is None or puzzle.state is not None:
        return _after_move(puzzle, before, clicked_move(request))
    picked = before.picked ^ set(layers.squares_on(puzzle_grid(puzzle), Square(request["square"])))
    if len(picked) < puzzle.shape.size:
        return ClickResult(replace(before, verdict=None, picked=picked))
    verdict, found, notice = puzzle.check_one(picked), before.found, None
    if verdict and verdict.squares in found:
        notice = Message(
            "puzzle_found_before", "You had already found {squares:spaced}. Look for another.", squares=verdict.squares
        )
    elif verdict:
        found += (verdict.squares,)
    figure = " ".join(layers.squares_on(puzzle_grid(puzzle), picked))
    if len(found) == len(puzzle.solutions):
        return ClickResult(after_answer(puzzle, before, found), notice, figure)
    return ClickResult(replace(before, verdict=verdict, picked=frozenset(), found=found), notice, figure)


def _after_move(puzzle: Puzzle, before: Attempt, move: str) -> ClickResult:
    attempt, notice = after_answer(puzzle, before, move), None
    if attempt.verdict is not None and attempt.verdict.reason.code == "puzzle_no_call":
        # The verdict tells how to write a capture, which is no help to someone who clicks.
        notice = Message(
            "puzzle_call_first",
            "{side:capital} has a pawn on {square}. Press Touché! first, or you lose the turn.",
            side=attempt.verdict.reason.fields["side"],
            square=attempt.verdict.reason.fields["square"],
        )
    return ClickResult(attempt, notice, move)


def attempt_scene(puzzles: Sequence[Puzzle], attempt: Attempt, words: Words) -> Drawn:
    puzzle = puzzles[attempt.index]
    verdict, state = attempt.verdict, attempt.after or puzzle.state
    marks = [layers.mark(squares, RIGHT_COLOR) for squares in attempt.found]
    if verdict is not None and verdict.squares and not verdict.ok:
        marks.append(layers.mark(verdict.squares, WRONG_COLOR))
    how = Message("puzzle_how_to_move", "Pick a card and a square.")
    if state is None:
        how = Message("puzzle_how_to_spot", "Click the pawns of one figure at a time.")
    scene: Drawn = {
        "mode": "puzzle",
        **(mask_scene(np.asarray(puzzle.mask)) if state is None else board_scene(state, state.last)),
        "marks": marks,
        "selected": sorted(attempt.picked),
        "status": {
            "text": words.say(how if verdict is None else verdict.reason),
            "tone": "plain" if verdict is None else "good" if verdict else "warning",
        },
        "puzzle": {
            "number": attempt.index,
            "count": len(puzzles),
            "difficulty": puzzle.difficulty,
            "prompt": words.say(puzzle.prompt),
            "solved": attempt.solved,
            "found": None if state else (len(attempt.found), len(puzzle.solutions)),
            "shape": puzzle.shape.orientations if puzzle.shape else None,
        },
    }
    if state is not None:
        table = table_scene(state, [Player()] * state.players, {}, words)
        start = puzzle.state or state
        hand = hand_scene(start, start.turn, playable=attempt.after is None)
        scene |= {"title": table["title"], "seats": table["seats"], "hand": hand}
    return scene
