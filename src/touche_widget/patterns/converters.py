"""One set of pawns in four forms: a mask, square names, a bitboard and a drawing.

They share one orientation: `a1` is `mask[0, 0]`, is bit 0, and is the first character of the drawing.
"""

from __future__ import annotations

from typing import Any

import numpy as np

from ..engine.squares import Square, read_squares
from ..engine.tables import bits
from ..support.arguments import as_whole
from ..support.errors import BadInput
from .masks import Mask, Size, as_mask, as_size, as_two_masks

LARGEST_SIDE = 10_000
_MARKS_OF_SIDE = {"X": "Xx#1", "O": "Oo"}


def to_squares(mask: object) -> list[Square]:
    """The names of a mask's pawns, in reading order.

    >>> to_squares([[0, 1], [1, 0]])
    ['b1', 'a2']
    """
    return [Square.at(row, column) for row, column in np.argwhere(as_mask(mask)).tolist()]


def from_squares(squares: Any, size: Size = (12, 12)) -> Mask:
    """A mask with pawns on these squares: names, (row, column) pairs or matches.

    >>> from_squares("b1 a2", size=(2, 2)).tolist()
    [[False, True], [True, False]]
    """
    rows, columns = as_size(size, LARGEST_SIDE, least=0)
    mask = np.zeros((rows, columns), dtype=bool)
    # No table has the size (0, 0), so pairs such as [(0, 1), (1, 0)] are never taken for a mask.
    for square in read_squares(squares, (0, 0) if _is_pairs(squares) else (rows, columns)):
        if square.row >= rows or square.column >= columns:
            raise BadInput(
                "square_outside_mask",
                "{square} is outside a mask of {rows} × {columns}. Pass a larger size.",
                square=square,
                rows=rows,
                columns=columns,
            )
        mask[square.cell] = True
    return mask


def _is_pairs(squares: Any) -> bool:
    listed = isinstance(squares, list | tuple) or (isinstance(squares, np.ndarray) and squares.ndim == 2)
    return listed and all(
        isinstance(item, list | tuple | np.ndarray) and len(item) == 2 and as_whole(item[0]) is not None
        for item in squares
    )


def to_bitboard(mask: object) -> int:
    """A Python integer in which bit `row * width + column` is set for each pawn.

    >>> bin(to_bitboard([[1, 0, 0], [0, 1, 0]]))
    '0b10001'
    """
    return int.from_bytes(np.packbits(as_mask(mask).reshape(-1), bitorder="little").tobytes(), "little")


def from_bitboard(bitboard: int, size: Size = (12, 12)) -> Mask:
    """The mask of a bitboard.

    >>> to_squares(from_bitboard(0b10001, size=(2, 3)))
    ['a1', 'b2']
    """
    rows, columns = as_size(size, LARGEST_SIDE, least=0)
    number = as_whole(bitboard)
    if number is None or number < 0 or number.bit_length() > rows * columns:
        raise BadInput(
            "bad_bitboard",
            "A bitboard of {rows} × {columns} is a whole number from 0 up, of at most {bits} bits.",
            rows=rows,
            columns=columns,
            bits=rows * columns,
        )
    return bits.to_array(number, (rows, columns))


def to_text(mask: object, *, blocked: object = None) -> str:
    """A drawing with `X` for a pawn, `O` for a blocked square and `.` for an empty one.

    >>> print(to_text([[1, 1], [0, 1]]))
    XX
    .X
    """
    pawns, others = as_two_masks(mask, blocked)
    return "\n".join("".join(row) for row in np.select([pawns, others], ["X", "O"], ".").tolist())


def from_text(text: str, sides: str | None = None) -> Mask:
    """The mask of a drawing, one line for each row. Spaces are ignored.

    For a board with two sides, say which you want: "X", "O", or "XO" for both masks.

    >>> to_squares(from_text("XX\\n.X"))
    ['a1', 'b1', 'b2']
    >>> mine, theirs = from_text("XO\\n.X", "XO")
    >>> to_squares(mine), to_squares(theirs)
    (['a1', 'b2'], ['b1'])
    """
    rows = ["".join(line.split()) for line in text.splitlines() if line.strip()] if isinstance(text, str) else None
    if rows is None or set("".join(rows)) - set("Xx#1Oo.-_0") or len(set(map(len, rows))) > 1:
        raise BadInput(
            "bad_mask_text",
            "{text!r} is not a drawing of a mask. Use X for a pawn and . for an empty square, in rows of equal length. "
            "The other side's pawn is an O.",
            text=text,
        )
    masks = {side: as_mask([[mark in marks for mark in row] for row in rows]) for side, marks in _MARKS_OF_SIDE.items()}
    if sides is None and masks["O"].any():
        raise BadInput(
            "two_sides_in_text",
            'This board has O\'s, and a mask holds one side. Write mine, theirs = patterns.from_text(text, "XO") '
            'for both, or patterns.from_text(text, "O") for one.',
        )
    wanted = "X" if sides is None else str(sides).upper()
    if wanted not in ("X", "O", "XO", "OX"):
        raise BadInput("bad_text_sides", 'sides is "X", "O", "XO" or "OX", not {value!r}.', value=sides)
    return masks[wanted] if len(wanted) == 1 else np.stack([masks[side] for side in wanted])
