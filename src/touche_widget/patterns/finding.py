"""Where a shape stands, where it nearly stands, and which squares would help most."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..engine.rulebook import live_placements
from ..engine.shapes import LARGEST, Shape, ShapeWindow
from ..engine.squares import Square
from ..engine.tables.placements import placement_table
from ..engine.tabletop import Tabletop
from ..support.arguments import whole_number
from ..support.errors import BadInput
from .borrowing import ready_made
from .masks import Mask, as_two_masks
from .matches import Match, Matches, NearMatch
from .scanning import window_scores

WORTH_PER_EXTRA_PAWN = 1 / 4


@ready_made
def find(mask: object, shape: Shape | str, *, blocked: object = None) -> Matches[Match]:
    """Every placement of a shape that stands in a mask, in reading order, with no overlap rule.

    `blocked` is a second mask, such as the other side's pawns. Its squares are not empty, and cannot get a pawn.

    >>> find([[1, 1, 1], [0, 1, 0], [0, 1, 0]], "T")
    [<T: a1 b1 c1 b2 b3>]
    >>> find([[0, 1, 0, 1, 0]], Shape.from_text("oXo"), blocked=[[1, 0, 0, 0, 0]])
    [<shape: d1>]
    """
    pawns, others = as_two_masks(mask, blocked)
    return Matches(_lacking(pawns, others, Shape.of(shape), 0), pawns, others)


@ready_made
def near(
    game: object, side: Any = None, missing: int = 1, *, shape: Shape | str | None = None, blocked: object = None
) -> Matches[NearMatch]:
    """The placements that lack exactly `missing` pawns: `near(game, "red")`, or `near(mask, "T")`.

    In a game they are the placements that would count, of the wanted shapes or of `shape`.
    None of them needs a pawn on a `blocked` square, and the squares that must be empty are so already.

    >>> from touche_widget import State
    >>> near(State.setup(pawns={"red": "d1 e1 d2"}), "red")
    [<square: d1 e1 d2 e2, missing e2>]
    """
    if isinstance(missing, np.ndarray) and missing.ndim == 2:
        raise BadInput("blocked_as_missing", "Give the blocked squares by name: near(mask, shape, blocked=...).")
    missing = whole_number("missing", missing, 0, LARGEST * LARGEST)
    if table := _tabletop(game):
        pawns, others, placements = _in_play(table, side, shape, blocked)
    else:
        pawns, others = as_two_masks(game, blocked)
        placements = _lacking(pawns, others, _only_shape(side, shape), missing)
    gaps = ((match, tuple(Square.at(*cell) for cell in match if not pawns[cell])) for match in placements)
    found = (NearMatch(match.shape, match.cells, gap, empty=match.empty) for match, gap in gaps if len(gap) == missing)
    return Matches(found, pawns, others)


@ready_made
def heatmap(
    game: object, side: Any = None, *, shape: Shape | str | None = None, blocked: object = None
) -> NDArray[np.float64]:
    """What one more pawn is worth on each square: `heatmap(game, "red")`, or `heatmap(mask, "T")`.

    A placement that the pawn would finish adds 1, one that would then lack a pawn 1/4, two pawns 1/16, and so on.
    The side's own squares and `blocked` ones are 0, and places off the board NaN.

    >>> heatmap([[1, 1, 0], [1, 0, 0]], "square").tolist()
    [[0.0, 0.0, 0.0625], [0.0, 1.0625, 0.0625]]
    """
    if table := _tabletop(game):
        pawns, _, placements = _in_play(table, side, shape, blocked)
        heat = np.where(table.board < 0, np.nan, 0.0)
        for match in placements:
            gap = [cell for cell in match if not pawns[cell]]
            for cell in gap:
                heat[cell] += WORTH_PER_EXTRA_PAWN ** (len(gap) - 1)
        return heat
    (pawns, others), shape = as_two_masks(game, blocked), _only_shape(side, shape)
    heat = np.zeros(pawns.shape)
    for window in shape.windows:
        worth = WORTH_PER_EXTRA_PAWN ** (_gaps(pawns, others, window) - 1)
        for row, column in window.pawns:
            heat[row : row + worth.shape[0], column : column + worth.shape[1]] += worth
    heat[pawns] = 0
    return heat


def _gaps(pawns: Mask, blocked: Mask, window: ShapeWindow) -> NDArray[np.float64]:
    """For each corner, how many pawns the placement there lacks. It is infinite where more pawns cannot help."""
    kernel = window.kernel
    gaps: NDArray[np.float64] = len(window.pawns) - window_scores(pawns, kernel == 1).astype(float)
    if window.empty:
        gaps[window_scores(pawns, kernel == -1) > 0] = np.inf
    if blocked.any():
        gaps[window_scores(blocked, kernel != 0) > 0] = np.inf
    return gaps


def _lacking(pawns: Mask, blocked: Mask, shape: Shape, missing: int) -> list[Match]:
    """Each placement that lacks exactly so many pawns, in reading order."""
    placed = [
        window.moved(top, left)
        for window in shape.windows
        for top, left in np.argwhere(_gaps(pawns, blocked, window) == missing).tolist()
    ]
    return [Match(shape, cells, empty=empty) for cells, empty in sorted(placed)]


def _tabletop(game: object) -> Tabletop | None:
    table = getattr(game, "state", game)
    return table if isinstance(table, Tabletop) else None


def _in_play(table: Tabletop, side: Any, shape: Shape | str | None, blocked: object) -> tuple[Mask, Mask, list[Match]]:
    """A side's pawns, the blocked squares, and the placements that could still come to count for it."""
    position = table.position
    holding = position.holding(getattr(table, "side", None) if side is None else side)
    pawns, others = as_two_masks(table.mask(holding.side), blocked)
    asked = None if shape is None else Shape.of(shape)
    if asked is not None:
        holding = holding._replace(wanted=placement_table(position.terms.layout, (asked.without_empties(),)))
    live = [
        Match(p.shape, tuple(square.cell for square in p.squares)) for p in live_placements(holding, position.crowns)
    ]
    if others.any():
        live = [match for match in live if not any(others[cell] for cell in match)]
    if asked is not None and asked.empties:
        live = _with_empty_squares(live, asked, taken=(table.board != 0) | others)
    return pawns, others, live


def _with_empty_squares(placements: list[Match], shape: Shape, taken: Mask) -> list[Match]:
    """The placements of a shape that have the same pawns as one of these, and nothing where they must be empty."""
    allowed = {match.cells for match in placements}
    placed = [
        window.moved(top, left)
        for window in shape.windows
        for top, left in np.argwhere(window_scores(taken, window.kernel == -1) == 0).tolist()
    ]
    return [Match(shape, cells, empty=empty) for cells, empty in sorted(placed) if cells in allowed]


def _only_shape(second: object, shape: object) -> Shape:
    if (second is None) == (shape is None):
        raise BadInput("mask_needs_shape", 'A mask has no sides and no goal. Name one shape, as in near(mask, "T").')
    return Shape.of(second if shape is None else shape)
