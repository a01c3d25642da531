"""The frame: what stays the same from one move to the next, such as the printed board and the words."""

from __future__ import annotations

import json
from collections.abc import Iterator
from functools import lru_cache
from typing import TypeAlias, TypeVar

from ...engine.cards import JOKER, ORDINARY_CARDS
from ...engine.layout import BoardLayout
from ...engine.shapes import SHAPES
from ...engine.squares import Square, column_name
from ...engine.terms import LEVELS, PLAYER_COUNTS, checked_terms
from ...languages.words import LANGUAGES, Words, words_in
from ...records.saved_head import LARGEST_FILE
from ...support.files import MEGABYTE
from .. import art
from ..protocol import Frame

T = TypeVar("T")

Grid: TypeAlias = BoardLayout | tuple[int, int]
"""A printed board, or the rows and columns of a blank one."""


def json_ready(data: T) -> T:
    """The data with only lists, dicts and built-in values. marimo would send a `Card` as an object, not as text."""
    copy: T = json.loads(json.dumps(data))
    return copy


def grid_size(grid: Grid) -> tuple[int, int]:
    return grid.size if isinstance(grid, BoardLayout) else grid


@lru_cache(maxsize=32)
def grid_squares(grid: Grid) -> tuple[Square, ...]:
    if isinstance(grid, BoardLayout):
        return grid.squares
    return tuple(Square.at(row, column) for row in range(grid[0]) for column in range(grid[1]))


@lru_cache(maxsize=32)
def frame(grid: Grid, words: Words) -> Frame:
    """The frame for a board. It is shared, so do not change it."""
    rows, columns = grid_size(grid)
    squares = grid_squares(grid)
    data: Frame = {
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
        "seating": {
            str(count): [str(side) for side in checked_terms(None, count, 1).side_of_seat] for count in PLAYER_COUNTS
        },
        "largestFile": LARGEST_FILE * MEGABYTE,
        "cards": [*ORDINARY_CARDS, JOKER],
        "shapes": [{"name": words.name(shape), "orientations": shape.orientations} for shape in SHAPES.values()],
        "square": art.SQUARE,
        "rim": art.RIM,
        "rimLabels": list(_rim_labels(rows, columns, blank=not isinstance(grid, BoardLayout))),
        "spots": art.SPOTS,
        "paths": art.PATHS,
        "colors": art.COLORS,
        "language": words.language,
        "languages": {code: words_in(code).own_name for code in LANGUAGES},
        "words": words.screen,
        "rules": words.rules,
    }
    return json_ready(data)


def _rim_labels(rows: int, columns: int, blank: bool) -> Iterator[tuple[str, float, float, str]]:
    """Letters and numbers all round, as text, x, y and colour. A blank board has array indices on two sides."""
    far_color = "index" if blank else "gold"
    for column in range(columns):
        x, letter = (column + 0.5) * art.SQUARE, column_name(column)
        yield letter, x, -8, "gold"
        yield str(column) if blank else letter, x, rows * art.SQUARE + 20, far_color
    for row in range(rows):
        y = (row + 0.5) * art.SQUARE + 7
        yield str(row + 1), -art.RIM / 2, y, "gold"
        yield str(row if blank else row + 1), columns * art.SQUARE + art.RIM / 2, y, far_color
