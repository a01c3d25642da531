"""The expert: it rates the position after each move, and takes the best."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Sequence
from itertools import chain

import numpy as np

from ..engine.cards import JOKER, Card
from ..engine.moves import PASS, Move
from ..engine.position import Position
from ..engine.rulebook import carry_out, legal_moves
from ..engine.view import View
from .baselines import moves_to_choose_from
from .certainties import Foresight
from .features import chart_for, features_of
from .network import Weights, evaluate, tuned_weights

BUDGET = 120 * 112 * 1000
"""Moves × squares × placements to look at. It is a count, not a time, so that a slow machine plays no worse."""

FEWEST_JOKER_MOVES = 4

SURE = 1000.0
"""Log-odds that stand for certainty. A draw is no win either, but it gets only half, so that it ranks above a loss."""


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
        urge = 0
        if move.kind == "swap":
            urge = -1 if odds[move] == math.inf else 1
        return round(odds[move], 4), urge, move.card != JOKER

    return sorted(odds, key=merit, reverse=True)


def as_chance(log_odds: float) -> float:
    """Log-odds as a chance from 0 to 1."""
    return (1 + math.tanh(log_odds / 2)) / 2


def rate(view: View, moves: Sequence[Move], weights: Weights | None = None, budget: int = BUDGET) -> dict[Move, float]:
    """The log-odds of winning after each move.

    A swap leaves every other move open, so it is rated as the best of those, unless only a new card can save the round.
    """
    turn_enders = [move for move in moves if move.kind != "swap"]
    odds = _rate_turns(view, view.hand, turn_enders or [PASS], weights, budget)
    best = max(odds.values())
    for move in moves:
        if move.kind == "swap":
            odds[move] = max(best, _rescue(view, move, weights, budget)) if best < -SURE / 4 else best
    return {move: odds[move] for move in moves}


def _rate_turns(
    view: View, hand: Sequence[Card], moves: list[Move], weights: Weights | None, budget: int
) -> dict[Move, float]:
    """Joker moves that do not fit in the budget are estimated as the worst move that did."""
    after = {move: carry_out(view.position, move)[0] for move in moves}
    hands = {move: cards_kept(hand, move) for move in moves}
    chosen = shortlist(view, moves, budget // chart_for(view.position.terms).cover.size)
    guesses = estimate(view, [after[move] for move in chosen], [hands[move] for move in chosen], weights)
    odds, worst, foresight = dict(zip(chosen, guesses, strict=True)), min(guesses), Foresight(view)
    return {
        move: overruled_estimate(foresight, after[move], hands[move], odds.get(move, worst - 1e-3)) for move in moves
    }


def overruled_estimate(foresight: Foresight, position: Position, hand: Sequence[Card], guess: float) -> float:
    """An estimate, overruled by what is certain. Among lost moves it still gives the order: a rival may slip."""
    if position.over:
        return math.inf if position.winner == foresight.side else -SURE / 2
    wins = foresight.outcome(position, hand)
    return guess if wins is None else guess + (SURE if wins else -SURE)


def _rescue(view: View, swap: Move, weights: Weights | None, budget: int) -> float:
    """The log-odds after a swap when every other move loses: the mean over the cards that it may bring."""
    draws = Counter(view.unseen if view.pile_sizes[view.seat] else chain(*view.discards, [Card(swap.card)]))
    total = 0.0
    for card, copies in draws.items():
        if moves := [move for move in legal_moves(view.position, [card]) if move.kind == "place"]:
            odds = _rate_turns(view, [*cards_kept(view.hand, swap), card], moves, weights, budget)
            total += copies * as_chance(max(odds.values()))
    share = min(total / draws.total(), 1 - 1e-9)
    return math.log(share / (1 - share)) if share else -math.inf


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


def cards_kept(hand: Sequence[Card], move: Move) -> list[Card]:
    """The cards that stay in the hand."""
    cards = list(hand)
    if move.card is not None:
        cards.remove(move.card)
    return cards


def estimate(
    view: View, positions: Sequence[Position], hands: Sequence[Sequence[Card]], weights: Weights | None = None
) -> list[float]:
    """The network's log-odds for positions in which the viewer has just moved, each with the cards that it kept."""
    layers = evaluate(weights or tuned_weights(), chart_for(view.position.terms), features_of(view, positions, hands))
    return list(layers.log_odds.tolist())
