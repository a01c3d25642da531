"""Which figures a side gets in one game, when it has a choice. A set of placements is an integer, a bit for each."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import lru_cache

import numpy as np

from ..engine import rulebook
from ..engine.tables.crowning_search import BUDGET
from ..engine.tables.placements import Figure
from .arrays import Bytes, Flags, packed_down
from .tables import Tables


class TooHard(Exception):
    """The rulebook's search might run out of its budget here, and only that search knows where it then stops."""


def as_sets(flags: Flags | Bytes) -> list[int]:
    """Each column as a set, with its first placement in the highest bit of the first byte."""
    columns = packed_down(flags).T
    data, width = columns.tobytes(), columns.shape[1]
    return [int.from_bytes(data[start : start + width]) for start in range(0, len(data), width)]


class Crownings:
    """The rulebook's search, without its cost: it knows beforehand what stands, and which placements go together."""

    def __init__(self, tables: Tables) -> None:
        self._tables, self._goal = tables, tables.terms.goal
        self._stage_begins = tables.stage_begins.tolist()
        self._of_stage = as_sets(np.pad(tables.stage_shapes[tables.shape_of[:-1]], ((0, 1), (0, 0))))
        self._top = 8 * (tables.nothing // 8 + 1) - 1
        most_work_in_a_step = 10 + max(stage.bit_count() for stage in self._of_stage)  # as the rulebook counts it
        self._steps = range(1, BUDGET // most_work_in_a_step)
        self._joins = lru_cache(maxsize=4096)(self._may_join)

    def _may_join(self, placement: int) -> int:
        tables = self._tables
        joins = ~(tables.each_shape_once & (tables.shape_of == tables.shape_of[placement]))
        joins[tables.sharing(placement, 2)] = False
        return as_sets(joins[:, None])[0]

    def best(self, earlier: Sequence[int], standing: int) -> tuple[int, ...]:
        """The first crowning with the most figures, for a side with these `earlier` ones and all that is `standing`."""
        for figure in earlier:
            standing &= self._joins(figure)
        return self._extend(len(earlier) + 1, standing & self._of_stage[len(earlier)], standing, iter(self._steps))

    def _extend(self, number: int, counting: int, standing: int, steps: Iterator[int]) -> tuple[int, ...]:
        """The best crowning that begins with the side's figure of this number."""
        best: tuple[int, ...] = ()
        next_stage = standing & self._of_stage[number] if self._stage_begins[number] else None
        while counting:
            if not next(steps, 0):
                raise TooHard
            bit = counting.bit_length() - 1  # The first placement is the highest bit, which is the quickest to find.
            counting ^= 1 << bit
            joins = self._joins(self._top - bit)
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
