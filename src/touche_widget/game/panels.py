"""The parts of a scene that appear on request: ways to crown, hint, threats, analysis and the editor's placements."""

from __future__ import annotations

from itertools import islice
from typing import NamedTuple

from .. import bots, patterns
from ..drawing.outline import outline
from ..drawing.protocol import AnalysisRow, Choice, HintMark, StandingPlacement, Status, Threat
from ..drawing.scene.move_list import move_text
from ..drawing.scene.table import figure_outlines
from ..engine.moves import Move
from ..engine.state import State
from ..engine.tables import bits
from ..engine.tables.placements import Crowning, placement_table
from ..languages.words import Words
from ..support.messages import Message

MOST_CHOICES = 8


class Offer(NamedTuple):
    """A move that can be crowned in more than one way."""

    move: Move
    crownings: list[Crowning]


def offer_for(state: State, move: Move) -> Offer | None:
    crownings = list(islice(state.crownings(move), MOST_CHOICES + 1))
    return Offer(move, crownings) if len(crownings) > 1 else None


def choice(offer: Offer, state: State) -> Choice:
    return {
        "square": offer.move.square,
        "side": str(state.side),
        "options": [figure_outlines(crowning) for crowning in offer.crownings[:MOST_CHOICES]],
        "more": len(offer.crownings) > MOST_CHOICES,
    }


def hint(advice: bots.Hint) -> HintMark:
    return {"square": advice.move.square, "card": advice.move.card, "outline": outline(advice.squares)}


def hint_status(advice: bots.Hint, state: State, words: Words, is_advice: bool = True) -> Status:
    move = move_text(advice.move, state, words)
    if not is_advice:
        text = Message("explained", "{move}: {reason}", move=move, reason=advice.reason)
        return {"text": words.say(text), "tone": "plain"}
    text = Message("hint", "Hint ({move}): {reason}", move=move, reason=advice.reason)
    return {"text": words.say(text), "tone": "good"}


def threats(state: State) -> list[Threat]:
    """Each placement that lacks one pawn, for every side."""
    return [
        {"side": str(side), "square": near.missing[0], "outline": outline(near.squares)}
        for side in state.sides
        for near in patterns.near(state, side, missing=1)
    ]


def analysis(rows: bots.Analysis, state: State, words: Words) -> list[AnalysisRow]:
    return [
        {
            "move": row.move,
            "text": move_text(row.move, state, words),
            "outline": outline([row.move.square] if row.move.square else []),
            "chance": float(row.chance),
        }
        for row in rows
    ]


def standing_placements(state: State, words: Words) -> list[StandingPlacement]:
    """What the editor can crown: the standing placements of the shapes that each side has come to."""
    found: list[StandingPlacement] = []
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
