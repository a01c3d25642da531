"""The expert: it rates the position after each move, and takes the best."""

from __future__ import annotations

import math
from collections.abc import Sequence

import numpy as np

from ..engine.cards import JOKER, Card
from ..engine.moves import Move
from ..engine.turns import carry_out
from ..engine.view import View
from .baselines import moves_to_choose_from
from .features import chart_for, describe
from .network import Weights, evaluate, tuned_weights

BUDGET = 120 * 112 * 1000
"""Moves × squares × placements to look at. It is a count, not a time, so that a slow machine plays no worse."""

FEWEST_JOKER_MOVES = 4


def expert(view: View) -> Move:
    """Play the move with the best chance of winning, by an evaluation that was tuned in self-play.

    >>> from touche_widget import State
    >>> expert(State.setup(pawns={"red": "d1 e1 d2"}, hands=["JS", ""]).view())
    Move('JS@e2')
    """
    odds = rate(view, moves_to_choose_from(view))
    return ranked(odds)[0]


def ranked(odds: dict[Move, float]) -> list[Move]:
    """Best first. Odds are rounded, so that the last bits of a sum, which differ by machine, seldom decide."""

    def merit(move: Move) -> tuple[float, int, bool]:
        # A swap gives a new card for nothing, but there is no sense in putting off a win.
        urge = (move.kind == "swap") * (-1 if odds[move] == math.inf else 1)
        return round(odds[move], 4), urge, move.card != JOKER

    return sorted(odds, key=merit, reverse=True)


def chance(log_odds: float) -> float:
    """Log-odds as a chance from 0 to 1."""
    return (1 + math.tanh(log_odds / 2)) / 2


def rate(view: View, moves: Sequence[Move], weights: Weights | None = None, budget: int = BUDGET) -> dict[Move, float]:
    """The log-odds of winning after each move.

    A swap leaves every other move open, so it is rated as the best of those. Joker moves that do not
    fit in the budget are rated as the worst move that did.
    """
    turn_enders = [move for move in moves if move.kind != "swap"]
    chosen = shortlist(view, turn_enders, budget // chart_for(view.position.terms).cover.size) or [Move("pass")]
    odds = dict(zip(chosen, _log_odds(view, chosen, weights or tuned_weights()), strict=True))
    best, worst = max(odds.values()), min(odds.values())
    return {move: odds.get(move, best if move.kind == "swap" else worst - 1e-3) for move in moves}


def shortlist(view: View, moves: list[Move], room: int) -> list[Move]:
    """The moves to look at: all that need no joker, and the jokers that build or break the fullest placements."""
    others = [move for move in moves if move.card != JOKER]
    jokers = [move for move in moves if move.card == JOKER]
    room = max(room - len(others), FEWEST_JOKER_MOVES)
    if len(jokers) <= room:
        return moves
    position = view.position
    chart = chart_for(position.terms)
    urgency = np.zeros(len(chart.number))
    for holding, pawns in zip(position.holdings, chart.masks([h.pawns for h in position.holdings]), strict=True):
        gaps = (1 - pawns) @ chart.cover
        heat = chart.cover @ (chart.live(holding, position.crowns) * np.float32(0.125) ** np.minimum(gaps, 30))
        urgency += heat * (4 if holding.side == view.side else pawns)
    jokers.sort(key=lambda move: -urgency[chart.number[move.square]] if move.square else 0)
    return others + jokers[:room]


def kept(hand: Sequence[Card], move: Move) -> list[Card]:
    """The cards that stay in the hand."""
    cards = list(hand)
    if move.card is not None:
        cards.remove(move.card)
    return cards


def _log_odds(view: View, moves: Sequence[Move], weights: Weights) -> list[float]:
    positions = [carry_out(view.position, move)[0] for move in moves]
    features = describe(view, positions, [kept(view.hand, move) for move in moves])
    estimates = evaluate(weights, chart_for(view.position.terms), features).log_odds.tolist()
    return [
        (math.inf if position.winner == view.side else -math.inf) if position.over else estimate
        for position, estimate in zip(positions, estimates, strict=True)
    ]
