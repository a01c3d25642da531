"""The pawns and figures of many games: the rulebook's claims, crowns and draws, with the game as the last axis.

What is known of squares and placements is packed (see `arrays.py`), so it is cheap to look at them all in each turn.
"""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise, zip_longest
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..engine.holding import Holding
from ..engine.position import Position
from ..engine.tables import bits
from .arrays import Bytes, Flags, Numbers, Spots, all_of, blocks, in_any_row, packed, unpacked_for, yes_places
from .crowning import TooHard, as_sets, crownings_for
from .tables import Tables

FEW = 0.01
"""With a new figure in a smaller share of the games, it is quicker to leave the other games alone."""


class Boards:
    """`pawns` has the axes side, square and game. A side is its index here, from 0."""

    def __init__(self, tables: Tables, positions: Sequence[Position], each: int) -> None:
        """`each` games start from each position."""

        def pawns(holding: Holding) -> Flags:
            return np.append(bits.to_array(holding.pawns, tables.terms.layout.size).take(tables.bit_numbers), True)

        def figures(holding: Holding) -> list[int]:
            numbers = [*map(tables.placement_number, holding.figures)]
            return numbers + [tables.nothing] * (tables.terms.goal - len(numbers))

        def by_game(values: ArrayLike, kind: type) -> NDArray[Any]:
            return np.moveaxis(np.array(values, kind), 0, -1).repeat(each, axis=-1)

        self.tables, self._crownings = tables, crownings_for(tables)
        sides = [position.holdings for position in positions]
        self.pawns = packed(by_game([[pawns(h) for h in row] for row in sides], bool))
        self.counts: Numbers = by_game([[len(h.figures) for h in row] for row in sides], np.intp)
        self._figures = by_game([[figures(h) for h in row] for row in sides], np.int32)
        self._wanted = by_game([[[s in h.wanted.shapes for s in tables.shapes] for h in row] for row in sides], bool)
        self._put_all_crowns()

    def _put_all_crowns(self) -> None:
        """A placement is free while no figure is in its way. If its shape is wanted too, it is live."""
        every_game = packed(np.ones(self.counts.shape[1], bool))
        self._crowns = np.zeros_like(self.pawns[0])
        self._free = np.tile(every_game, (len(self.pawns), self.tables.nothing + 1, 1))
        self._free[:, self.tables.nothing] = 0
        self._live: dict[int, Bytes] = {}
        for side, counts in enumerate(self.counts):
            for number in range(counts.max()):
                games = np.flatnonzero(counts > number)
                self._put_crowns(side, games, self._figures[side, number, games])

    def live(self, side: int) -> Bytes:
        """For each placement and game: could it still come to count?"""
        if side not in self._live:
            self._live[side] = packed(self._wanted[side]).take(self.tables.shape_of, axis=0)
            self._live[side] &= self._free[side]
        return self._live[side]

    def open_squares(self, side: int) -> Bytes:
        closed: Bytes = self.pawns[side] | self._crowns
        return ~closed

    def claims(self, side: int) -> Bytes:
        """For each joker square and game: is it empty, and would a pawn there finish a figure?"""
        tables, pawns = self.tables, self.pawns[side]
        finished = self.live(side).take(tables.claimable, axis=0)
        for some in blocks(*finished.shape):
            finished[some] &= all_of(pawns, tables.claim_needs[:, some])
        claims: Bytes = ~np.bitwise_or.reduce(self.pawns[:, tables.joker_squares])
        for claim, (first, end) in zip(claims, pairwise([0, *tables.claim_ends]), strict=True):
            claim &= in_any_row(finished[first:end])
        return claims

    def place(self, side: int, games: Numbers, squares: Numbers) -> Bytes:
        """Put a pawn down in each of the games, unless its square is `nowhere`. Say in which that was a capture."""
        new = self._marked(squares, games)
        captures = in_any_row(new & np.bitwise_or.reduce(self.pawns))
        self.pawns &= ~new
        self.pawns[side] |= new
        return captures

    def _marked(self, squares: Numbers, games: Numbers) -> Bytes:
        shape = self._crowns.shape
        return Spots.of(squares, games, shape[1]).array(shape, squares != self.tables.nowhere)

    def crown(self, side: int) -> Numbers:
        """Crown whatever counts for a side, and list the games in which something did."""
        tables = self.tables
        placements, games = self._counting(side)
        if not len(games):
            return games
        firsts = np.full(self.counts.shape[1], tables.nothing)
        np.minimum.at(firsts, games, placements)
        choices = np.bincount(games)
        games = np.flatnonzero(choices > 0)
        chosen, counts = firsts[games], self.counts[side][games] + 1
        # A lone figure needs no search, unless it opens a new stage. Nor does a figure that wins.
        is_hard = ((choices[games] > 1) | tables.stage_begins[counts]) & (counts < tables.terms.goal)
        hard, more = games[is_hard], []
        if len(hard):
            chosen[is_hard], *more = self._best_crownings(side, hard)
        self._add_figures(side, games, chosen)
        for figures in more:
            self._add_figures(side, hard[figures >= 0], figures[figures >= 0])
        return games

    def _counting(self, side: int) -> tuple[Numbers, Numbers]:
        """Each live placement that stands, and its game."""
        live, pawns = self.live(side), self.pawns[side]
        counting = np.empty_like(live)
        for some in blocks(*live.shape):
            np.bitwise_and(live[some], all_of(pawns, self.tables.squares_of[:, some]), out=counting[some])
        return yes_places(counting)

    def _best_crownings(self, side: int, games: Numbers) -> Numbers:
        """A column of placements for each game, filled up with -1."""
        pawns, crownings = unpacked_for(self.pawns[side], games), []
        standing = as_sets(all_of(pawns.view(np.uint8), self.tables.squares_of))
        figures, counts = self._figures[side][:, games].T.tolist(), self.counts[side][games].tolist()
        for column, count in enumerate(counts):
            earlier = figures[column][:count]
            try:
                crownings.append(self._crownings.best(earlier, standing[column]))
            except TooHard:
                crownings.append(self._crownings.by_the_rulebook(side, pawns[:-1, column], earlier))
        return np.array([*zip_longest(*crownings, fillvalue=-1)])

    def _add_figures(self, side: int, games: Numbers, placements: Numbers) -> None:
        """Crown one placement in each of the games."""
        tables, counts = self.tables, self.counts[side][games]
        self._figures[side][counts, games] = placements
        self.counts[side][games] = counts = counts + 1
        wanted = self._wanted[side]
        if tables.each_shape_once:
            wanted[tables.shape_of[placements], games] = False
        begins = tables.stage_begins[counts]
        wanted[:, games[begins]] = tables.stage_shapes[:, counts[begins]]
        self._put_crowns(side, games, placements)

    def _put_crowns(self, side: int, games: Numbers, placements: Numbers) -> None:
        """A figure is in the way of its own side's placements that share two squares, and of others' that share one."""
        figure = self._marked(self.tables.squares_of[:, placements], games)
        self._crowns |= figure
        self._live.clear()
        if len(games) < FEW * self.counts.shape[1]:
            self._strike_out_neighbours(side, games, placements)
        else:
            self._strike_out_all_at_once(side, figure)

    def _strike_out_neighbours(self, side: int, games: Numbers, placements: Numbers) -> None:
        for other, free in enumerate(self._free):
            rows = [self.tables.sharing(placement, 2 if other == side else 1) for placement in placements.tolist()]
            Spots.of(np.concatenate(rows), games.repeat([*map(len, rows)]), free.shape[1]).switch_off(free)

    def _strike_out_all_at_once(self, side: int, figure: Bytes) -> None:
        outside = ~figure
        for some in blocks(*self._free.shape[1:]):
            first, *others = self.tables.squares_of[:, some]
            shares_none, own = outside.take(first, axis=0), self._free[side, some]
            for squares in others:
                is_outside = outside.take(squares, axis=0)
                own &= shares_none | is_outside
                shares_none &= is_outside
            for other, free in enumerate(self._free):
                if other != side:
                    free[some] &= shares_none

    def locked_among(self, games: Numbers, next_side: int) -> Numbers:
        """Those of the games in which no side has a live placement. The next side needs its own soon anyway."""
        games = games[~unpacked_for(in_any_row(self.live(next_side % len(self.pawns))), games)]
        if not len(games):
            return games
        is_live = unpacked_for(self._free, games) & self._wanted[..., games].take(self.tables.shape_of, axis=1)
        locked: Numbers = games[~is_live.any(axis=(0, 1))]
        return locked

    def crowns_of(self, games: Numbers) -> Numbers:
        """For each side and square: in how many of the games that side has a crown there."""
        counts: Numbers = unpacked_for(self.pawns & self._crowns, games)[:, :-1].sum(axis=-1)
        return counts

    def keep(self, games: Numbers) -> None:
        """Drop all other games."""
        self.pawns, self.counts = packed(unpacked_for(self.pawns, games)), self.counts.take(games, -1)
        self._figures, self._wanted = self._figures.take(games, -1), self._wanted.take(games, -1)
        self._put_all_crowns()
