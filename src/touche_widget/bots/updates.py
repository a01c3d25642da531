"""The network's estimate after a quiet move, from its sums for the position before it.

A move that crowns nothing changes two squares: that of the pawn, and the other square of its card. So only the
placements through those two get another promise, and only the squares of those placements another heat.
"""

from __future__ import annotations

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from ..engine.rulebook import QUIET_TURNS_FOR_A_DRAW
from .features import DEAD_CARDS, HAS_JOKER, JOKER_SQUARE, JOKERS, KINDS, QUIET_TURNS, Chart, Features, Floats
from .network import TINY, Layers, Weights, weigh

AT_ONCE = 2**12
"""Squares × moves. The arrays for this many stay in the processor's cache."""

LEAST_LEFT = 0.01
"""If a move leaves less than this part of a side's heat, the subtraction has lost too many digits."""


class Surroundings:
    """For a pawn on each square (row): the `placements` that change, and the `squares` that they cover.

    The pawn's square comes first, and then its card's other square. Short rows are filled up with what does not change.
    """

    def __init__(self, chart: Chart, by_joker: bool) -> None:
        count = len(chart.cards)
        own = np.eye(count, dtype=np.float32)
        twin = (chart.cards[:, None] == chart.cards) - own
        twin[slice(None) if by_joker else chart.joker_squares] = 0
        changes = (own + twin) @ chart.cover > 0
        near = 4 * own + 2 * twin + (changes @ chart.cover.T > 0)
        self.by_joker = by_joker
        self.placements = np.argsort(~changes, axis=1, kind="stable")[:, : changes.sum(axis=1).max()]
        self.squares = np.argsort(-near, axis=1, kind="stable")[:, : max((near > 0).sum(axis=1).max(), 2)]
        self.cover = chart.cover[self.squares[:, :, None], self.placements[:, None, :]]


surroundings_for = lru_cache(maxsize=16)(Surroundings)


class Updates:
    """The sums of a batch of positions, laid out so that those of a square or a placement are one row."""

    def __init__(self, weights: Weights, chart: Chart, features: Features, layers: Layers) -> None:
        self._weights, self._chart, self._facts = weights, chart, features.facts
        self._sides = sides = features.kinds.shape[1]
        self._factors = np.ascontiguousarray(weights.factors.T)
        self._pooling = np.ascontiguousarray(weights.pooling.transpose(0, 2, 1) / 10, np.float32)
        self._kinds = features.kinds.transpose(0, 2, 1).reshape(-1, sides).astype(np.intp)
        self._promise = layers.promise.transpose(1, 3, 2, 0).reshape(-1, sides * len(weights.scale))
        self._heat = layers.heat.transpose(1, 3, 2, 0).reshape(len(self._kinds), -1)
        self._has_extra_joker = layers.extra_jokers.reshape(-1) > 0
        self._totals = layers.heat.sum(axis=-1).transpose(1, 2, 0).reshape(len(features.kinds), -1)
        self._shares = self._pooled(self._kinds, self._heat)
        self._pools = self._shares.reshape(len(self._shares), len(features.kinds), -1, self._heat.shape[1]).sum(axis=2)

    def _pooled(self, kinds: NDArray[np.intp], heat: Floats) -> Floats:
        """What each square adds to each pool."""
        shares: Floats = self._pooling.take(kinds, axis=1).reshape(-1, *heat.shape)
        shares *= np.log1p(heat)
        return shares

    def log_odds(
        self, around: Surroundings, positions: NDArray[np.intp], squares: NDArray[np.intp], dead_cards: Floats
    ) -> Floats:
        """For each move: a pawn on one of the squares, in one of the positions. NaN where the sum cannot be trusted."""
        step = max(AT_ONCE // around.squares.shape[1], 1)
        parts = [
            self._sums(around, positions[n : n + step], squares[n : n + step]) for n in range(0, len(squares), step)
        ]
        totals, *pools = np.concatenate(parts, axis=1)
        is_unsure = (totals < LEAST_LEFT * self._totals[positions]).any(axis=1)
        summary = np.stack([np.log(np.maximum(totals, 0) + TINY) / 4, *pools], axis=1)
        summary = summary.reshape(len(squares), len(pools) + 1, self._sides, -1).transpose(0, 2, 1, 3)

        facts = self._facts[positions]
        facts[:, :, JOKERS] -= around.by_joker
        facts[:, :, HAS_JOKER] = facts[:, :, JOKERS] > 0
        facts[:, :, DEAD_CARDS] = dead_cards[:, None] / 2
        facts[:, :, QUIET_TURNS] += 1 / QUIET_TURNS_FOR_A_DRAW
        *_, log_odds = weigh(self._weights, summary.reshape(len(squares), self._sides, -1), facts)
        return np.where(is_unsure, np.float32("nan"), log_odds)

    def _sums(self, around: Surroundings, positions: NDArray[np.intp], squares: NDArray[np.intp]) -> Floats:
        """For each move the total heat, and then each pool."""
        count, (board, all_placements) = len(squares), self._chart.cover.shape
        near = around.squares[squares] + board * positions[:, None]
        placements = around.placements[squares] + all_placements * positions[:, None]
        cover, kinds = around.cover.take(squares, axis=0), self._kinds.take(near, axis=0)

        before = kinds[:, :2].copy()
        standing = before[:, 0] // KINDS[3] % KINDS[2]
        kinds[:, 0] += KINDS[3] * (np.array([2, 1, 1][: self._sides]) - standing)
        if not around.by_joker:
            kinds[:, :2] -= 3  # One copy fewer is in the hand.
        changes = (self._factors.take(kinds[:, :2], axis=0) - self._factors.take(before, axis=0)).reshape(count, 2, -1)
        growth = cover[:, :2].transpose(0, 2, 1) @ changes
        if len(fills := np.flatnonzero((before[:, 0, 0] % KINDS[3] == JOKER_SQUARE) & (standing[:, 0] == 0))):
            had_extra = cover[fills, 0] * self._has_extra_joker[placements[fills]]
            growth[fills] -= had_extra[:, :, None] * np.tile(self._weights.second_joker, self._sides)
        np.exp(growth, out=growth)
        growth -= 1
        growth *= self._promise.take(placements, axis=0)

        more_heat = cover @ growth
        heat = self._heat.take(near, axis=0)
        heat += more_heat
        shares = self._pooled(kinds, heat)
        shares -= self._shares.take(near, axis=1)
        ones = np.ones(near.shape[1], np.float32)  # A product with ones is a sum, but far quicker along a middle axis.
        totals = self._totals[positions] + ones @ more_heat
        return np.concatenate([totals[None], self._pools[:, positions] + ones @ shares])
