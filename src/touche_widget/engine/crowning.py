"""Which figures get crowned, when more than one placement counts."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TypeAlias

from . import bits
from .bits import Bits
from .errors import IllegalCrowning
from .holding import Holding, may_join
from .placements import Figure, Placement, PlacementTable, placement_table
from .squares import Square
from .terms import Terms

Crowning: TypeAlias = tuple[Figure, ...]

BUDGET = 400_000
"""How many placements a search may look at. A count, not a time, so that every machine decides alike."""


def named_figure(terms: Terms, holding: Holding, squares: Sequence[Square]) -> Figure:
    """The figure on these squares, or the reason why it does not count."""
    placement = None
    if all(square in terms.layout.bit for square in squares):
        placement = holding.wanted.by_bits.get(terms.layout.bits_of(squares))
    if not holding.wanted.shapes:
        raise IllegalCrowning(
            "past_the_goal",
            "{squares:spaced} is not crowned: the goal is reached without it.",
            squares=squares,
        )
    if placement is None:
        raise IllegalCrowning(
            "unwanted_shape",
            "{squares:spaced} does not count: {side} needs a {shapes:or}.",
            squares=squares,
            side=holding.side,
            shapes=holding.wanted.shapes,
        )
    if missing := terms.layout.squares_in(placement.bits & ~holding.pawns):
        raise IllegalCrowning(
            "not_standing",
            "{squares:spaced} does not count: {side} has no pawn on {missing:and}.",
            squares=squares,
            side=holding.side,
            missing=missing,
        )
    for figure in holding.figures:
        if not may_join(placement.bits, [figure]):
            raise IllegalCrowning(
                "overlap",
                "{squares:spaced} does not count: it shares more than one square with {figure:spaced}.",
                squares=squares,
                figure=figure.squares,
            )
    return Figure(holding.side, *placement)


def crowned(terms: Terms, holding: Holding, figures: Crowning) -> Holding:
    """The holding with these figures added."""
    return holding.with_figures(terms, figures) if figures else holding


class Search:
    """A depth-first search of the ways to crown, which meets them in reading order."""

    def __init__(self, terms: Terms, holding: Holding, counting: Sequence[Bits] | None = None) -> None:
        """`counting` saves a look at the whole board, if the caller knows what counts now."""
        self.terms = terms
        self.holding = holding
        self.work = 0
        self.gave_up = False
        self._standing: dict[PlacementTable, list[Placement]] = {}
        if counting is None:
            self._first = self._counting(holding.figures)
        else:
            self._first = [holding.wanted.by_bits[placement] for placement in sorted(counting, key=bits.reading_order)]

    def best(self) -> Crowning:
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

    def all_best(self) -> Iterator[Crowning]:
        """Each crowning with the most figures. It ends early if the next takes more than the budget."""
        most = len(self.best())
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
                shapes = self.terms.wanted(more).shapes
                later = candidates[index + 1 :]
                rest = [p for p in later if p.shape in shapes and bits.share_at_most_one(p.bits, placement.bits)]
                self.work += len(later)
            self.work += 10
            yield from self._extend(more, rest)

    def _counting(self, figures: Crowning) -> list[Placement]:
        standing = self._standing_in(self.terms.wanted(figures))
        self.work += len(standing)
        return [placement for placement in standing if may_join(placement.bits, figures)]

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
