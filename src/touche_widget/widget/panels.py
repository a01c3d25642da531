"""The parts of a scene that appear on request: hint, threats, analysis and the editor's placements."""

from __future__ import annotations

from .. import bots, patterns
from ..drawing.frame import Data
from ..drawing.move_list import move_text
from ..drawing.outline import outline
from ..drawing.words import Words
from ..engine import bits
from ..engine.messages import Message
from ..engine.placements import placement_table
from ..engine.state import State


def hint(advice: bots.Hint, words: Words) -> Data:
    move = advice.move
    text = Message("hint", "Hint ({move}): {reason}", move=move_text(move, words), reason=advice.reason)
    return {
        "hint": {"square": move.square, "card": move.card, "outline": outline(advice.squares)},
        "status": {"text": words.say(text), "tone": "good"},
    }


def threats(state: State) -> list[Data]:
    """Each placement that lacks one pawn, for every side."""
    return [
        {"side": str(side), "square": near.missing[0], "outline": outline(near.squares)}
        for side in state.sides
        for near in patterns.near(state, side, missing=1)
    ]


def analysis(rows: bots.Analysis, words: Words) -> list[Data]:
    return [
        {
            "move": row.move,
            "text": move_text(row.move, words),
            "outline": outline([row.move.square] if row.move.square else []),
            "chance": float(row.chance),
        }
        for row in rows
    ]


def standing_placements(state: State, words: Words) -> list[Data]:
    """What the editor can crown: the standing placements of the shapes that each side has come to."""
    found = []
    for holding in state.position.holdings:
        shapes = tuple(dict.fromkeys([*(figure.shape for figure in holding.figures), *holding.wanted.shapes]))
        if len(state.position.terms.stages) == 1:
            shapes = state.position.terms.stages[0].shapes
        crowned = {figure.bits for figure in holding.figures}
        found += [
            {
                "side": str(holding.side),
                "shape": words.name(placement.shape),
                "squares": placement.squares,
                "outline": outline(placement.squares),
                "crowned": placement.bits in crowned,
            }
            for placement in placement_table(state.rules.board, shapes).placements
            if bits.covers(holding.pawns, placement.bits)
        ]
    return found
