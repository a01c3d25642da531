"""What one side has on the board."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from . import bits
from .bits import Bits
from .placements import Figure, Placement, PlacementTable
from .sides import Side
from .terms import Terms


def may_join(placement: Bits, figures: Iterable[Figure]) -> bool:
    """The overlap rule: at most one square in common with each figure, taken one at a time."""
    for figure in figures:  # noqa: SIM110 (a plain loop takes half the time of all())
        if not bits.share_at_most_one(placement, figure.bits):
            return False
    return True


class Holding(NamedTuple):
    """A side's pawns and figures. The last three fields follow from those, and are kept for speed."""

    side: Side
    pawns: Bits
    figures: tuple[Figure, ...]
    crowns: Bits
    wanted: PlacementTable
    claims: Bits  # the joker squares, empty or not, where a pawn would finish a figure

    @staticmethod
    def of(terms: Terms, side: Side, pawns: Bits = 0, figures: tuple[Figure, ...] = ()) -> Holding:
        crowns = bits.union(figure.bits for figure in figures)
        wanted = terms.wanted(figures)
        return Holding(side, pawns, figures, crowns, wanted, _claims(wanted, pawns, figures))

    def with_pawn(self, square: Bits) -> tuple[Holding, list[Bits]]:
        """Add a pawn, and list the placements that now count.

        Only placements through the new pawn have changed, so no others are looked at.
        """
        side, pawns, figures, crowns, wanted, claims = self
        pawns |= square
        counting = []
        for placement in wanted.nearly_standing(square, pawns):
            if may_join(placement, figures):
                if gap := placement & ~pawns:
                    claims |= gap
                else:
                    counting.append(placement)
        return Holding(side, pawns, figures, crowns, wanted, claims), counting

    def without_pawn(self, square: Bits) -> Holding:
        side, pawns, figures, crowns, wanted, claims = self
        pawns &= ~square
        # Losing a pawn gives no new claim, or a figure would have been left uncrowned.
        return Holding(side, pawns, figures, crowns, wanted, claims and _claims(wanted, pawns, figures, claims))

    def with_figures(self, terms: Terms, added: tuple[Figure, ...]) -> Holding:
        figures = self.figures + added
        crowns = self.crowns | bits.union([figure.bits for figure in added])
        wanted = terms.wanted(figures)
        # Only a next stage can bring new claims: within one, fewer and fewer placements count.
        among = self.claims if len(terms.stages) == 1 else terms.layout.joker_bits
        return Holding(self.side, self.pawns, figures, crowns, wanted, _claims(wanted, self.pawns, figures, among))

    def live_placements(self, all_crowns: Bits) -> Iterator[Placement]:
        """The placements of wanted shapes that could still come to count."""
        blocked = all_crowns & ~self.crowns
        for placement in self.wanted.placements:
            if not placement.bits & blocked and may_join(placement.bits, self.figures):
                yield placement


def _claims(wanted: PlacementTable, pawns: Bits, figures: tuple[Figure, ...], among: Bits = -1) -> Bits:
    claims = 0
    for square in bits.singles(wanted.layout.joker_bits & among & ~pawns) if pawns else ():
        for placement in wanted.nearly_standing(square, pawns | square):
            if bits.covers(pawns | square, placement) and may_join(placement, figures):
                claims |= square
    return claims
