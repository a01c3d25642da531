"""From the text of a diagram to a position."""

from __future__ import annotations

import os

from .diagram_facts import Facts
from .diagram_grid import Line, Pawn, is_grid_row, is_header, read_pawns
from .editing import edit_position
from .errors import BadFile
from .files import as_text, check_column_order, read_text
from .holding import Holding
from .position import Position
from .rules import Rules
from .sides import Side
from .squares import Square, read_squares
from .terms import Terms

LARGEST_FILE = 1  # megabytes
_MOST_LINES = 500


def read_diagram(source: object, rules: Rules | None, players: object, level: object) -> Position:
    """The position in a text, in its bytes, or in the file that a `Path` names."""
    text = read_text(source, LARGEST_FILE) if isinstance(source, os.PathLike) else as_text(source, LARGEST_FILE)
    facts, grid = _sorted_lines(text)
    rules = facts.rules(rules)
    pawns = read_pawns(grid, rules.board)
    has_green = facts.names_green or any(pawn.side == Side.GREEN for pawn in pawns.values())
    terms = facts.terms(rules, players, level, usual_players=3 if has_green else 2)
    return _position(terms, pawns, facts)


def _sorted_lines(text: str) -> tuple[Facts, list[Line]]:
    lines = [Line(number, line) for number, line in enumerate(text.split("\n"), 1) if line.strip(' \t,;"')]
    if len(lines) > _MOST_LINES:
        raise BadFile("diagram_too_long", "A diagram has at most {most} lines.", most=_MOST_LINES)
    facts, grid, titles = Facts(), [], []
    for line in lines:
        if is_header(line.text) or facts.take(line.text):
            continue
        if is_grid_row(line.text):
            grid.append(line)
        elif not line.text.lstrip(' \t"').startswith("#"):
            titles.append(line)
    if not grid:
        raise BadFile(
            "diagram_no_grid",
            "{text!r} holds no grid of squares. Print game.diagram() for an example. To read a file, pass a Path.",
            text=text.strip(),
        )
    for line in titles:
        check_column_order(*line)
        facts.check_title(line)
    # A row that is too garbled to be known for one still has its place, and is then refused for what is wrong in it.
    inside = [line for line in titles if grid[0].number < line.number < grid[-1].number]
    return facts, sorted(grid + [line for line in inside if line.text.strip(" \t-+=|_")])


def _position(terms: Terms, pawns: dict[Square, Pawn], facts: Facts) -> Position:
    """Crown the listed figures, then those that are drawn with brackets, then whatever else counts."""
    for side, figures in facts.figures.items():
        for square in read_squares(figures, terms.layout.size):
            if square not in pawns or pawns[square].side != side:
                raise BadFile(
                    "diagram_figure",
                    "A figure of {side} is listed on {square}, but the grid has no {side} pawn there.",
                    side=side,
                    square=square,
                )
    bracketed = {square: pawn for square, pawn in pawns.items() if pawn.crowned}
    position = Position.judged(terms, tuple(Holding.of(terms, side) for side in terms.sides), facts.turn(terms))
    position = edit_position(position, _by_side(bracketed), None, facts.figures, None)
    position = edit_position(position, _by_side(pawns), None, None, None)
    if loose := [square for square in bracketed if not terms.layout.bit[square] & position.crowns]:
        raise BadFile(
            "diagram_crowns",
            "The crowns on {squares:and} are not part of a figure that counts. Check the level, "
            'or list each figure on a line such as "red figure: d1 e1 d2 e2".',
            squares=loose[:12],
        )
    return position


def _by_side(pawns: dict[Square, Pawn]) -> dict[Side, list[Square]]:
    sides = sorted({pawn.side for pawn in pawns.values()})
    return {side: [square for square, pawn in pawns.items() if pawn.side == side] for side in sides}
