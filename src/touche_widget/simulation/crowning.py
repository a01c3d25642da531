"""Which figures a side gets in one game, when it has a choice. A set of placements is an integer, a bit for each."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import compress

import numpy as np

from ..engine import rulebook
from ..engine.tables.crowning_search import BUDGET
from ..engine.tables.placements import Figure
from .arrays import Flags, packed
from .tables import Tables


class TooHard(Exception):
    """The rulebook's search might run out of its budget here, and only that search knows where it then stops."""


def as_sets(flags: Flags) -> list[int]:
    """Each row as a set, with its first placement in the highest bit of the first byte."""
    data, width = packed(np.ascontiguousarray(flags)).tobytes(), (flags.shape[1] + 7) // 8
    return [int.from_bytes(data[start : start + width]) for start in range(0, len(data), width)]


class Crownings:
    """The rulebook's search, without its cost: it knows beforehand what stands, and which placements go together."""

    def __init__(self, tables: Tables) -> None:
        self._tables, self._goal = tables, tables.terms.goal
        self._stage_begins = tables.stage_begins.tolist()
        self._of_stage = as_sets(np.pad(tables.stage_shapes[tables.shape_of[:-1]].T, ((0, 0), (0, 1))))
        self._of_shape = as_sets(np.arange(len(tables.shapes))[:, None] == tables.shape_of)
        self._top = 8 * (tables.nothing // 8 + 1) - 1
        self._each_shape_once = any(len(stage.shapes) > 1 for stage in tables.terms.stages)
        self._joins = lru_cache(maxsize=4096)(self._may_join)

    def _may_join(self, bit: int) -> int:
        tables, placement = self._tables, self._top - bit
        shared = np.bincount(tables.through[tables.squares_of[:, placement]].ravel(), minlength=tables.nothing + 1)
        is_new = tables.shape_of != tables.shape_of[placement] if self._each_shape_once else True  # as at level 5
        return as_sets(((shared <= 1) & is_new)[None])[0]

    def best(self, figures: int, wanted: Sequence[bool], standing: int) -> tuple[int, ...]:
        """The first crowning with the most figures. `standing` has all that stands and may join, wanted or not."""
        steps = iter(range(1, BUDGET // (10 + self._tables.nothing)))
        return self._extend(figures + 1, standing & sum(compress(self._of_shape, wanted)), standing, steps)

    def _extend(self, number: int, counting: int, standing: int, steps: Iterator[int]) -> tuple[int, ...]:
        """The best crowning that begins with the side's figure of this number."""
        best: tuple[int, ...] = ()
        next_stage = standing & self._of_stage[number] if self._stage_begins[number] else None
        while counting:
            if not next(steps, 0):
                raise TooHard
            bit = counting.bit_length() - 1  # The first placement is the highest bit, which is the quickest to find.
            counting ^= 1 << bit
            joins = self._joins(bit)
            then = joins & (counting if next_stage is None else next_stage)
            if best and not then:
                continue
            rest = self._extend(number + 1, then, standing & joins, steps) if then else ()
            if len(rest) >= len(best):
                best = (self._top - bit, *rest)
                if number + len(rest) == self._goal:
                    break
        return best

    def by_the_rulebook(self, side: int, pawns: Flags, earlier: Sequence[int]) -> tuple[int, ...]:
        """The same, for a side with `pawns` on these squares and these `earlier` figures."""
        tables, terms = self._tables, self._tables.terms
        figures = tuple(Figure(terms.sides[side], *tables.placements[number]) for number in earlier)
        on_board = terms.layout.bits_of(tables.squares[square] for square in np.flatnonzero(pawns))
        holding = rulebook.crowned(terms, rulebook.uncrowned(terms, terms.sides[side], on_board), figures)
        return tuple(map(tables.placement_number, rulebook.ways_to_crown(terms, holding).first_with_most_figures()))


crownings_for = lru_cache(maxsize=16)(Crownings)
