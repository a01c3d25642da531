"""Puzzles as a JSON file. Every later release must read all the versions in `docs/reference/formats.md`."""

from __future__ import annotations

import json
import re
from collections.abc import Iterable
from typing import Any

import numpy as np

from ..engine.shapes import SHAPES
from ..records import saved_game
from ..records.fields import Fields, wrong_value
from ..records.hand_out import handed_out
from ..records.saved_head import LARGEST_FILE, PUZZLES_FORMAT
from ..support.errors import BadFile, BadInput, ToucheError
from ..support.files import MEGABYTE, FileName, read_text, too_large, write_atomically
from .one_move import MovePuzzle
from .own import OWN, from_position
from .puzzle import HARDEST, Puzzle, read_puzzles
from .spot import SpotPuzzle

VERSION = 1
MOST_PUZZLES = 250
_LARGEST_MASK = 26


def save(puzzles: Puzzle | Iterable[Puzzle], path: FileName) -> None:
    """Write one puzzle or several to a file. It has the solutions, but no card that the mover cannot see.

    >>> import tempfile
    >>> from touche_widget import puzzles
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     puzzles.save(puzzles.series(seed=7, n=4), f"{folder}/week3.puzzles.json")
    ...     len(puzzles.load(f"{folder}/week3.puzzles.json"))
    4
    """
    write_atomically(path, dumps(puzzles))


def dumps(puzzles: Puzzle | Iterable[Puzzle]) -> str:
    listed = read_puzzles(puzzles)
    if len(listed) > MOST_PUZZLES:
        raise BadInput("many_puzzles", "A file holds at most {most} puzzles.", most=MOST_PUZZLES)
    document = {"format": PUZZLES_FORMAT, "version": VERSION, "puzzles": [*map(_written, listed)]}
    text = json.dumps(document, indent=1) + "\n"
    if len(text) > LARGEST_FILE * MEGABYTE:
        raise too_large(LARGEST_FILE)
    return text


def load(path: FileName) -> tuple[Puzzle, ...]:
    """The puzzles in a file from `save`, or from the menu of a game."""
    entries = _entries_in(read_text(path, LARGEST_FILE))
    return tuple(_read(number, entry) for number, entry in enumerate(entries, 1))


def holds_puzzles(path: FileName) -> bool:
    """Does a file say that it has puzzles, as against a saved game?"""
    return re.search(rf'"format"\s*:\s*"{PUZZLES_FORMAT}"', read_text(path, LARGEST_FILE)) is not None


def _written(puzzle: Puzzle) -> dict[str, Any]:
    entry: dict[str, Any] = {"kind": puzzle.kind, "difficulty": puzzle.difficulty}
    if isinstance(puzzle, SpotPuzzle):
        rows = ["".join("X" if pawn else "." for pawn in row) for row in puzzle.mask]
        return entry | {"shape": puzzle.shape.name, "mask": rows}
    assert isinstance(puzzle, MovePuzzle)
    entry |= {"prompt": puzzle.question or None, "solutions": puzzle.solutions if puzzle.kind == OWN else None}
    entry["game"] = json.loads(saved_game.dumps(handed_out(puzzle.state)))
    return {name: value for name, value in entry.items() if value is not None}


def _entries_in(text: str) -> list[object]:
    try:
        document = saved_game.parsed_json(text)
    except BadFile:
        if PUZZLES_FORMAT in text:
            raise BadFile("puzzles_not_json", "The file of puzzles is damaged or cut short. Copy it again.") from None
        document = {}
    match document:
        case {"format": str(name), "version": int(version)} if name == PUZZLES_FORMAT and version > VERSION:
            raise BadFile("puzzles_newer", "These puzzles were saved by a newer release. Update touche-widget.")
        case {"format": str(name), "version": 1, "puzzles": [_, *_] as entries} if name == PUZZLES_FORMAT:
            if len(entries) > MOST_PUZZLES:
                raise BadFile("many_puzzles", "A file holds at most {most} puzzles.", most=MOST_PUZZLES)
            return list(entries)
        case {"format": "touche-game"}:
            raise BadFile("game_not_puzzles", "This is a saved game, not a file of puzzles. Open it with Touche.load.")
    raise BadFile("not_saved_puzzles", "This is not a file of puzzles, as puzzles.save writes it.")


def _read(number: int, value: object) -> Puzzle:
    try:
        entry = Fields(f"puzzles[{number - 1}]", value, "kind difficulty shape mask prompt solutions game")
        if entry.get("kind", str) == "spot":
            return _read_spot(entry)
        state = saved_game.loads(json.dumps(entry.get("game", dict))).history.state
        solutions = entry.optional("solutions", list)
        puzzle = from_position(state, entry.get("kind", str), solutions, entry.optional("prompt", str))
        puzzle.difficulty = entry.number("difficulty", 1, HARDEST) if "difficulty" in entry else None
    except ToucheError as error:
        raise BadFile("puzzle_damaged", "Puzzle {number} cannot be read. {cause}", number=number, cause=error) from None
    return puzzle


def _read_spot(entry: Fields) -> SpotPuzzle:
    shape, rows = entry.get("shape", str), entry.texts("mask")
    if shape not in SHAPES:
        raise wrong_value(entry.path("shape"), shape)
    if not 0 < len(rows) <= _LARGEST_MASK or any(len(row) != len(rows) or row.strip("X.") for row in rows):
        raise wrong_value(entry.path("mask"), rows)
    mask = np.array([[letter == "X" for letter in row] for row in rows])
    return SpotPuzzle(entry.number("difficulty", 1, HARDEST), mask, SHAPES[shape])
