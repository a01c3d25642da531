"""A state as a scene: what to show, as plain data. The front end draws it and knows no rules."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from ...engine.cards import JOKER
from ...engine.holding import Holding
from ...engine.outcome import Outcome
from ...engine.rulebook import is_dead
from ...engine.shapes import SHAPES, Shape
from ...engine.sides import Side
from ...engine.state import State
from ...engine.tables.placements import Figure
from ...engine.tabletop import Tabletop
from ...engine.terms import Terms
from ...languages.words import Words
from ...records.record import Player
from .. import protocol
from ..outline import bridges, outline
from ..protocol import Hand, SceneParts, Slot, Stand, Still
from .status import goal_text, seat_names, standing


def board_scene(state: Tabletop, last: Outcome | None) -> Still:
    """Pawns, figures and the last move. `pawns` has a digit for each square of the frame."""
    board = state.board
    return {
        "pawns": "".join(map(str, board[board >= 0].tolist())),
        "figures": figure_outlines(state.figures),
        "last": {"square": square, "captured": _name(last.captured), "forgot": last.forgotten_call}
        if last and (square := last.move.square)
        else None,
    }


def _name(side: Side | None) -> str | None:
    return None if side is None else str(side)


def mask_scene(mask: NDArray[np.bool_], blocked: NDArray[np.bool_] | bool = False) -> Still:
    """A red pawn wherever the mask is true, and a blue one on each blocked square."""
    sides = np.where(blocked, Side.BLUE.value, np.where(mask, Side.RED.value, 0))
    return {"pawns": "".join(map(str, sides.ravel().tolist())), "figures": [], "last": None}


def figure_outlines(figures: Iterable[Figure]) -> list[protocol.FigureOutline]:
    return [
        {"side": str(f.side), "squares": f.squares, "outline": outline(f.squares), "bridges": bridges(f.squares)}
        for f in figures
    ]


def table_scene(
    state: State,
    players: Sequence[Player],
    score: Mapping[Side, int],
    words: Words,
    open_hands: Collection[int] = (),
    names: Sequence[str] = (),
) -> SceneParts:
    """All that is beside the board. Only the seats in `open_hands` have their cards in it.

    `names` are shown in place of the players' own, as when a guest plays a seat.
    """
    names = names or seat_names(state, players, words)
    terms = state.position.terms
    own_shapes = list(dict.fromkeys(shape for stage in terms.stages for shape in stage.shapes if state.level is None))
    return {
        "title": goal_text(state, words),
        "level": state.level,
        "ownShapes": [{"name": words.name(shape), "orientations": shape.orientations[:8]} for shape in own_shapes],
        "round": state.round,
        "turn": state.turn,
        "autoCall": state.rules.auto_call,
        "freePlay": state.rules.free_play,
        "result": {"winner": _name(state.winner), "text": words.say(standing(state, names, words))}
        if state.over
        else None,
        "sides": [
            {
                "side": str(holding.side),
                "score": score.get(holding.side, 0),
                "done": len(holding.figures),
                "goal": terms.goal,
                "slots": _goal_slots(terms, holding, own_shapes or list(SHAPES.values()), words),
            }
            for holding in state.position.holdings
        ],
        "seats": [
            {
                "name": names[seat],
                "given": player.name,
                "bot": player.bot,
                "side": str(terms.side_of_seat[seat]),
                "pile": len(state.piles[seat]),
                "discard": state.discards[seat][-1] if state.discards[seat] else None,
                "cards": state.hands[seat] if seat in open_hands else None,
            }
            for seat, player in enumerate(players)
        ],
    }


def _goal_slots(terms: Terms, holding: Holding, pictured: list[Shape], words: Words) -> list[Slot]:
    """A small picture for each figure of the present stage (at level 5, each shape), and one for each other stage."""

    def slot(shape: Shape, stand: Stand, times: int = 1) -> Slot:
        return {"name": words.name(shape), "shape": pictured.index(shape), "stand": stand, "times": times}

    slots = []
    made = len(holding.figures)
    for shapes, count in terms.stages:
        if len(shapes) > 1:
            done = [figure.shape for figure in holding.figures]
            slots += [
                slot(shape, "done" if shape in done else "wanted" if made < count else "later") for shape in shapes
            ]
        elif 0 <= made < count or len(terms.stages) == 1:
            slots += [slot(shapes[0], "done" if index < made else "wanted") for index in range(count)]
        else:
            slots.append(slot(shapes[0], "done" if made > 0 else "later", times=count))
        made -= count
    return slots


def hand_scene(state: State, seat: int, playable: bool) -> Hand:
    """A hand on show. If it may be played now, each card comes with the squares that it can go on."""
    moves = state.legal_moves() if playable else ()
    targets: dict[str, list[str]] = {card: [] for card in state.hands[seat]}
    for move in moves:
        if move.card and move.square:
            targets[move.card].append(move.square)
    claims = [move.square for move in moves if move.kind == "claim" and move.square]
    free_play = state.rules.free_play
    direct = [*claims, *(s for card, squares in targets.items() if free_play or card != JOKER for s in squares)]
    captures = {move.square for move in moves if move.touche and move.square}

    def need_call(squares: Iterable[str]) -> list[str]:
        return [] if state.rules.auto_call else [square for square in squares if square in captures]

    return {
        "seat": seat,
        "playable": playable,
        "cards": []
        if free_play
        else [
            {
                "card": card,
                "targets": targets[card],
                "needCall": need_call(targets[card]),
                "dead": playable and is_dead(state.position, card),
                "swap": f"swap {card}" in moves,
            }
            for card in state.hands[seat]
        ],
        "direct": direct,
        "needCall": need_call(direct),
        "captures": sorted(captures),
        "claims": claims,
        "forced": [move for move in moves if move.kind == "pass" or (free_play and move.kind == "swap")],
    }
