"""A position as text. The facts come first and the grid last, so that a text that is cut short never reads as whole.

Crowns are brackets and not capitals, because letter case does not survive people and their programs.
"""

from __future__ import annotations

import os

from ...support.errors import BadFile
from ...support.files import as_text, read_text
from ...support.messages import Message
from ..editing import edit_position
from ..house_rules import Rules
from ..position import Position
from ..rulebook import empty_board
from ..sides import Side
from ..squares import Square, read_squares
from ..terms import Terms
from .diagram_facts import Facts, fact_lines
from .diagram_grid import Pawn, grid_lines, read_pawns
from .diagram_lines import SortedLines
from .typed_text import LARGEST_FILE


def diagram(position: Position) -> str:
    """Everything on the table but the cards."""
    return "\n".join([*fact_lines(position), *grid_lines(position)])


def read_diagram(source: object, rules: Rules | None, players: object, level: object) -> Position:
    """The position in a text, in its bytes, or in the file that a `Path` names."""
    lines = SortedLines(_text(source))
    facts = lines.facts
    rules = facts.rules(rules)
    pawns = read_pawns(lines.rows(height=rules.board.size[0]), rules.board)
    has_green = facts.names_green or any(pawn.side == Side.GREEN for pawn in pawns.values())
    terms = facts.terms(rules, players, level, usual_players=3 if has_green else 2)
    return _position(terms, pawns, facts)


def titles_notice(source: object) -> Message | None:
    """What a board says of the lines that were taken for titles, so that none is dropped without a word."""
    titles = SortedLines(_text(source)).titles
    if not titles:
        return None
    shown = [f'"{title[:40]}…"' if len(title) > 40 else f'"{title}"' for title in titles[:3]]
    if len(titles) > 3:
        shown.append("…")
    return Message("diagram_titles", "Read as a title, which changes nothing in the game: {titles:and}.", titles=shown)


def _text(source: object) -> str:
    return read_text(source, LARGEST_FILE) if isinstance(source, os.PathLike) else as_text(source, LARGEST_FILE)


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
    position = empty_board(terms, facts.turn(terms))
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
