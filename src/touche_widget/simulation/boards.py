"""The pawns and figures of many games: the rulebook's claims, crowns and draws, with the game as the last axis.

What is known of each placement is packed (see `arrays.py`), which makes it cheap to look at all of them in each turn.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from functools import cache, partial
from itertools import zip_longest
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..engine import rulebook
from ..engine.holding import Holding
from ..engine.position import Position
from ..engine.tables import bits
from ..engine.tables.placements import Crowning
from .arrays import (
    Bytes,
    Flags,
    Numbers,
    all_of,
    blocks,
    get,
    packed,
    put,
    switch_on,
    unpacked,
    unpacked_for,
    yes_places,
)
from .crowning import TooHard, as_sets, crownings_for
from .tables import Tables

CROWN = 8
"""What stands on a square is a byte: 1, 2 or 4 for a pawn of the first, second or third side, and 8 for a crown."""

FEW = 10
"""Picking a byte out of each row takes about as long as going through this many."""


class Boards:
    """`squares` has the axes square and game. A side is its index here, from 0."""

    def __init__(self, tables: Tables, positions: Sequence[Position], each: int) -> None:
        """`each` games start from each position. With several positions, they must fill whole bytes."""

        def mask(squares: bits.Bits) -> Flags:
            return bits.to_array(squares, tables.terms.layout.size).take(tables.bit_numbers)

        def squares(position: Position) -> list[int]:
            pawns = sum(mask(holding.pawns) << side for side, holding in enumerate(position.holdings))
            return [*(CROWN * mask(position.crowns) + pawns), 2 * CROWN - 1]

        def figures(holding: Holding) -> list[int]:
            return [*map(tables.placement_number, holding.figures)] + [0] * (tables.terms.goal - len(holding.figures))

        @cache
        def free(figures: Crowning, blocked: bits.Bits) -> Flags:
            """A placement is free while no figure is in its way. If its shape is wanted too, it is live."""
            flags = [not p.bits & blocked and rulebook.may_join(p.bits, figures) for p in tables.placements]
            return np.array([*flags, False])

        def by_game(values: ArrayLike, kind: type, times: int = each) -> NDArray[Any]:
            return np.moveaxis(np.array(values, kind), 0, -1).repeat(times, axis=-1)

        self.tables, self._crownings = tables, crownings_for(tables)
        sides = [position.holdings for position in positions]
        self.squares: Bytes = by_game([squares(position) for position in positions], np.uint8)
        self.counts: Numbers = by_game([[len(h.figures) for h in row] for row in sides], np.intp)
        self._figures = by_game([[figures(h) for h in row] for row in sides], np.int32)
        self._wanted = by_game([[[s in h.wanted.shapes for s in tables.shapes] for h in row] for row in sides], bool)
        all_free = [[free(h.figures, p.crowns & ~h.crowns) for h in p.holdings] for p in positions]
        self._free = by_game(all_free, np.uint8, math.ceil(each / 8)) * packed(np.ones(each * len(positions), bool))
        self._find_live()

    def _find_live(self) -> None:
        self._live = packed(self._wanted).take(self.tables.shape_of, axis=1)
        self._live &= self._free

    def _unpacked(self, array: Bytes) -> Flags:
        return unpacked(array, self.squares.shape[-1])

    def _pawns(self, side: int) -> Bytes:
        return packed(self.squares & (1 << side))

    def claims(self, side: int) -> Flags:
        """For each joker square and game: is it empty, and would a pawn there finish a figure?"""
        tables = self.tables
        finished = all_of(self._pawns(side), tables.claim_needs) & self._live[side][tables.claimable]
        is_empty: Flags = self.squares[tables.joker_squares] == 0
        return self._unpacked(np.bitwise_or.reduce(finished, axis=1)) & is_empty

    def fewest_gaps(self, side: int) -> NDArray[np.unsignedinteger]:
        """For each square and game: how many pawns the fullest live placement through it lacks.

        Where there is no such placement, it is one more than the largest shape has.
        """
        tables, pawns, live = self.tables, self._pawns(side), self._live[side]
        size, width = len(tables.squares_of), live.shape[1]
        having = np.empty((size, len(live), width), np.uint8)  # [n]: it is live, and has at least n of its pawns
        for some in blocks(len(live), width):
            block = having[:, some]
            block[0] = live[some]
            for seen, squares in enumerate(tables.squares_of[:, some]):
                has_pawn = pawns.take(squares, axis=0)
                if seen + 1 < size:
                    np.bitwise_and(block[seen], has_pawn, out=block[seen + 1])
                for count in range(seen, 0, -1):
                    block[count] |= block[count - 1] & has_pawn
        games = self.squares.shape[-1]
        fewest = np.empty(self.squares.shape, np.min_scalar_type(size + 1))
        for some in blocks(len(fewest), tables.through.shape[1] * size * width // 2):
            through = tables.through[some, : max(tables.through_counts[some])]
            reached = unpacked(np.bitwise_or.reduce(having.take(through, axis=1), axis=2), games)
            np.add.reduce(reached.view(np.uint8), axis=0, out=fewest[some], dtype=fewest.dtype)
        return np.subtract(size + 1, fewest, out=fewest)

    def place(self, side: int, games: Numbers, squares: Numbers) -> Flags:
        """Put a pawn down in each of the games, and say in which that was a capture."""
        captured: Flags = get(self.squares, squares, games) != 0
        put(self.squares, squares, games, 1 << side)
        return captured

    def crown(self, side: int) -> Numbers:
        """Crown whatever counts for a side, and list the games in which something did."""
        standing = all_of(self._pawns(side), self.tables.squares_of)
        placements, games = yes_places(standing & self._live[side])
        if not len(games):
            return games
        games, firsts, choices = np.unique(games, return_index=True, return_counts=True)
        chosen = placements[firsts]
        # A lone figure needs no search, unless it opens a new stage. Nor does a figure that wins.
        counts = self.counts[side][games] + 1
        is_hard = ((choices > 1) | self.tables.stage_begins[counts]) & (counts < self.tables.terms.goal)
        hard, more = games[is_hard], []
        if len(hard):
            standing &= self._free[side]
            sets = as_sets(unpacked_for(standing, hard).T)
            counts, wanted = self.counts[side][hard].tolist(), self._wanted[side][:, hard].T.tolist()
            crownings = map(partial(self._best_crowning, side), hard.tolist(), counts, wanted, sets)
            chosen[is_hard], *more = np.array([*zip_longest(*crownings, fillvalue=-1)])
        self._add_figures(side, games, chosen)
        for figures in more:
            self._add_figures(side, hard[figures >= 0], figures[figures >= 0])
        self._find_live()
        return games

    def _best_crowning(self, side: int, game: int, count: int, wanted: list[bool], standing: int) -> tuple[int, ...]:
        try:
            return self._crownings.best(count, wanted, standing)
        except TooHard:
            pawns = self.squares[:-1, game] & (1 << side) != 0
            return self._crownings.by_the_rulebook(side, pawns, self._figures[side, :count, game].tolist())

    def _add_figures(self, side: int, games: Numbers, placements: Numbers) -> None:
        """Crown one placement in each of the games."""
        tables, counts = self.tables, self.counts[side][games]
        self._figures[side][counts, games] = placements
        self.counts[side][games] = counts = counts + 1
        # Where a stage has several shapes, each is wanted once.
        stage, wanted = tables.stage_shapes[:, counts], self._wanted[side][:, games]
        wanted[tables.shape_of[placements], np.arange(len(games))] = stage.sum(axis=0) == 1
        self._wanted[side][:, games] = np.where(tables.stage_begins[counts], stage, wanted)

        squares = tables.squares_of[:, placements]
        self.squares[squares, games] |= CROWN
        figure = np.zeros((len(self.squares), self._free.shape[-1]), np.uint8)
        switch_on(figure, squares, games)
        figure[tables.nowhere] = 0
        # With few games it pays to pick their bytes out.
        columns = games // 8 if FEW * len(games) < figure.shape[1] else slice(None)
        figure = np.ascontiguousarray(figure[:, columns])
        for some in blocks(len(tables.shape_of), figure.shape[1]):
            first, *others = tables.squares_of[:, some]
            touches = figure.take(first, axis=0)
            overlaps = np.zeros_like(touches)
            for numbers in others:
                shared = figure.take(numbers, axis=0)
                overlaps |= touches & shared
                touches |= shared
            for other, free in enumerate(self._free):
                free[some, columns] &= ~(overlaps if other == side else touches)

    def are_locked(self) -> Flags:
        """For each game: has no side a placement left that could count?"""
        return ~self._unpacked(np.bitwise_or.reduce(self._live.reshape(-1, self._live.shape[-1]), axis=0))

    def crowns_of(self, games: Numbers) -> Numbers:
        """For each side and square: in how many of the games that side has a crown there."""
        squares = self.squares[:-1].take(games, axis=1)
        return np.array([(squares == (CROWN | 1 << side)).sum(axis=1) for side in range(len(self.counts))])

    def keep(self, games: Numbers) -> None:
        """Drop all other games."""
        rows = self._free.reshape(-1, self._free.shape[-1])
        kept = [packed(self._unpacked(rows[some]).take(games, axis=1)) for some in blocks(len(rows), 8 * rows.shape[1])]
        self._free = np.concatenate(kept).reshape(*self._free.shape[:2], -1)
        self.squares, self.counts = self.squares.take(games, -1), self.counts.take(games, -1)
        self._figures, self._wanted = self._figures.take(games, -1), self._wanted.take(games, -1)
        self._find_live()
