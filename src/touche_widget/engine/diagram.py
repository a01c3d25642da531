"""A position as text. The facts come first and the grid last, so that a text that is cut short never reads as whole.

Crowns are brackets and not capitals, because letter case does not survive people and their programs.
"""

from __future__ import annotations

from collections.abc import Sequence

from .errors import BadFile
from .layout import BoardLayout
from .position import Position
from .shapes import LARGEST, SHAPES, Shape
from .squares import Square, column_name

MOST_ORIENTATIONS = 200


def diagram(position: Position) -> str:
    """Everything on the table but the cards."""
    return "\n".join([*_facts(position), *_grid(position)])


def drawings_of(shape: Shape) -> list[str]:
    """Each orientation on one line, with `/` between its rows.

    >>> drawings_of(SHAPES["cross"])
    ['.X./XXX/.X.', 'X.X/.X./X.X']
    """
    return ["/".join("".join(".X"[cell] for cell in row) for row in kernel) for kernel in shape.kernels]


def shape_from(name: str, drawings: Sequence[str]) -> Shape:
    """The reverse of `drawings_of`."""
    if len(drawings) > MOST_ORIENTATIONS or any(len(drawing) > LARGEST * (LARGEST + 1) for drawing in drawings):
        raise BadFile(
            "shape_too_large_for_file",
            "A shape in a file has at most {most} orientations, each of at most {size} × {size}.",
            most=MOST_ORIENTATIONS,
            size=LARGEST,
        )
    return Shape.from_text("\n\n".join(drawings).replace("/", "\n"), name, rotate=False)


def _facts(position: Position) -> list[str]:
    terms, rules = position.terms, position.terms.rules
    first = [] if terms.level is None else [f"level {terms.level}"]
    first += [f"{terms.players} players", f"turn {position.turn} ({position.mover.side})"]
    first += [] if rules.reduced is None else ["reduced goal" if rules.reduced else "full goal"]
    first += ["auto call"] * rules.auto_call + ["free play"] * rules.free_play
    lines = [", ".join(first)]
    if position.over:
        lines.append("# the round is drawn" if position.winner is None else f"# {position.winner} has won")
    lines += [f"goal: {count} x {_shape(Shape.of(shape))}" for shape, count in rules.goal or ()]
    if terms.layout != BoardLayout.standard():
        lines += [f"layout: {row}" for row in repr(terms.layout).split("\n")]
    for holding in position.holdings:
        lines += [f"{holding.side} figure: {' '.join(figure.squares)}" for figure in holding.figures]
    return lines


def _shape(shape: Shape) -> str:
    return shape.name if SHAPES.get(shape.name) == shape else f"({shape.name}) {' '.join(drawings_of(shape))}"


def _grid(position: Position) -> list[str]:
    layout = position.terms.layout
    marks = dict.fromkeys(layout.squares, " . ") | dict.fromkeys(layout.joker_squares, " * ")
    for holding in position.holdings:
        letter = str(holding.side)[0].upper()
        marks |= dict.fromkeys(layout.squares_in(holding.pawns), f" {letter} ")
        marks |= dict.fromkeys(layout.squares_in(holding.crowns), f"[{letter}]")
    height, width = layout.size
    lines = ["   " + "".join(f" {column_name(column)} " for column in range(width))]
    for row in range(height):
        lines.append(f"{row + 1:>2} " + "".join(marks.get(Square.at(row, column), "   ") for column in range(width)))
    return [line.rstrip() for line in lines]
