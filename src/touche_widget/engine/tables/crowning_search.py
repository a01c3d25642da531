"""Finding the crowning with the most figures, without trying every order. The rulebook says what counts."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence

from ..holding import Holding
from ..terms import Terms
from . import bits
from .bits import Bits
from .placements import Crowning, Figure, Placement, PlacementTable, placement_table

BUDGET = 400_000
"""How many placements a search may look at. A count, not a time, so that every machine decides alike."""


class CrowningSearch:
    """A depth-first search of the ways to crown, which meets them in reading order."""

    def __init__(
        self,
        terms: Terms,
        holding: Holding,
        counting: Sequence[Bits] | None,
        wanted_after: Callable[[Terms, Crowning], PlacementTable],
        may_join: Callable[[Bits, Crowning], bool],
    ) -> None:
        """`counting` saves a look at the whole board, if the caller knows what counts now."""
        self.terms, self.holding = terms, holding
        self._wanted_after, self._may_join = wanted_after, may_join
        self.work = 0
        self.gave_up = False
        self._standing: dict[PlacementTable, list[Placement]] = {}
        if counting is None:
            self._first = self._counting(holding.figures)
        else:
            self._first = [holding.wanted.by_bits[placement] for placement in sorted(counting, key=bits.reading_order)]

    def first_with_most_figures(self) -> Crowning:
        """The first crowning with the most figures; past the budget, the best so far, and `gave_up` is set."""
        if len(self._first) == 1 and len(self.terms.stages) == 1:  # by far the most common case: no choice
            return (Figure(self.holding.side, *self._first[0]),)
        best: Crowning = ()
        for crowning in self._crownings():
            if len(crowning) > len(best):
                best = crowning
            if len(self.holding.figures) + len(best) == self.terms.goal:
                break
            if self.work > BUDGET:
                self.gave_up = not self._cannot_be_beaten(best)
                break
        return best

    def all_with_most_figures(self) -> Iterator[Crowning]:
        """Each crowning with the most figures. It ends early if the next takes more than the budget."""
        most = len(self.first_with_most_figures())
        seen = set()
        self.work = 0
        for crowning in self._crownings():
            if len(crowning) == most and frozenset(crowning) not in seen:
                seen.add(frozenset(crowning))
                self.work = 0
                yield crowning
            elif self.work > BUDGET:
                return

    def _crownings(self) -> Iterator[Crowning]:
        before = len(self.holding.figures)
        return (figures[before:] for figures in self._extend(self.holding.figures, self._first))

    def _extend(self, figures: Crowning, candidates: list[Placement]) -> Iterator[Crowning]:
        if not candidates:
            yield figures
        for index, placement in enumerate(candidates):
            more = (*figures, Figure(self.holding.side, *placement))
            if len(more) in self.terms.stage_ends:
                rest = self._counting(more)
            else:
                # Looking only further along the list finds each set of figures once, not in every order.
                shapes = self._wanted_after(self.terms, more).shapes
                later, newest = candidates[index + 1 :], more[-1:]
                rest = [p for p in later if p.shape in shapes and self._may_join(p.bits, newest)]
                self.work += len(later)
            self.work += 10
            yield from self._extend(more, rest)

    def _counting(self, figures: Crowning) -> list[Placement]:
        standing = self._standing_in(self._wanted_after(self.terms, figures))
        self.work += len(standing)
        return [placement for placement in standing if self._may_join(placement.bits, figures)]

    def _standing_in(self, table: PlacementTable) -> list[Placement]:
        if table not in self._standing:
            self._standing[table] = [p for p in table.placements if bits.covers(self.holding.pawns, p.bits)]
        return self._standing[table]

    def _cannot_be_beaten(self, crowning: Crowning) -> bool:
        """Has the stage that this crowning ends in as many figures as there are standing placements?"""
        reached = len(self.holding.figures) + len(crowning)
        for shapes, count in self.terms.stages:
            if reached < count:
                return reached >= len(self._standing_in(placement_table(self.terms.layout, shapes)))
            reached -= count
        return True
