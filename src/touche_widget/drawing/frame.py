"""The frame: what stays the same from one move to the next, such as the printed board and the words."""

from __future__ import annotations

import json
from functools import lru_cache
from typing import Any, TypeAlias

from ..engine.cards import JOKER, ORDINARY_CARDS
from ..engine.files import MEGABYTE
from ..engine.layout import BoardLayout
from ..engine.shapes import SHAPES
from ..engine.squares import Square, column_name
from ..engine.terms import LEVELS, PLAYER_COUNTS, agree
from ..records.saved_game import LARGEST_FILE
from . import art
from .words import LANGUAGES, Words, words_in

Data: TypeAlias = dict[str, Any]
"""Plain values that JSON can carry. `js/types.js` spells out their fields."""

Grid: TypeAlias = BoardLayout | tuple[int, int]
"""A printed board, or the rows and columns of a blank one."""


def plain(data: Data) -> Data:
    """The data with only lists, dicts and built-in values. marimo would send a `Card` as an object, not as text."""
    copy: Data = json.loads(json.dumps(data))
    return copy


def grid_size(grid: Grid) -> tuple[int, int]:
    return grid.size if isinstance(grid, BoardLayout) else grid


@lru_cache(maxsize=32)
def grid_squares(grid: Grid) -> tuple[Square, ...]:
    if isinstance(grid, BoardLayout):
        return grid.squares
    return tuple(Square.at(row, column) for row in range(grid[0]) for column in range(grid[1]))


@lru_cache(maxsize=32)
def frame(grid: Grid, words: Words) -> Data:
    """The frame for a board. It is shared, so do not change it."""
    rows, columns = grid_size(grid)
    squares = grid_squares(grid)
    data = {
        "rows": rows,
        "columns": [column_name(column) for column in range(columns)],
        "squares": [
            {
                "name": square,
                "row": square.row,
                "column": square.column,
                "card": (grid.card_at(square) or JOKER) if isinstance(grid, BoardLayout) else "",
            }
            for square in squares
        ],
        "levels": [str(level) for level in LEVELS],
        "seating": {str(count): [str(side) for side in agree(None, count, 1).side_of_seat] for count in PLAYER_COUNTS},
        "largestFile": LARGEST_FILE * MEGABYTE,
        "cards": [*ORDINARY_CARDS, JOKER],
        "shapes": [{"name": words.name(shape), "orientations": shape.orientations} for shape in SHAPES.values()],
        "paths": art.PATHS,
        "colors": art.COLORS,
        "language": words.language,
        "languages": {code: words_in(code).own_name for code in LANGUAGES},
        "words": words.screen,
        "rules": words.rules,
    }
    return plain(data)
