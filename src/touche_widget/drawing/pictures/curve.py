"""A precision–recall curve."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..scene.scores import threshold_text
from .grids import GRID, MISSED, SQUARE, card, label

LEFT, TOP, SIDE = 66, 44, 300
ROOM_FOR_A_LABEL = 46


def curve_svg(thresholds: NDArray[Any], precision: NDArray[np.float64], recall: NDArray[np.float64]) -> str:
    """The curve, with the threshold written beside as many of its points as there is room for."""
    parts = [f'<rect x="{LEFT}" y="{TOP}" width="{SIDE}" height="{SIDE}" fill="{SQUARE}"/>']
    for share in (0, 0.25, 0.5, 0.75, 1):
        x, y = LEFT + share * SIDE, TOP + (1 - share) * SIDE
        parts.append(f'<path d="M{x:g} {TOP}v{SIDE}M{LEFT} {y:g}h{SIDE}" stroke="{GRID}"/>')
        parts += [
            label(x, TOP + SIDE + 20, f"{share:g}", 14, "middle"),
            label(LEFT - 8, y + 5, f"{share:g}", 14, "end"),
        ]
    parts.append(label(LEFT + SIDE / 2, TOP + SIDE + 42, "recall (more means fewer misses)", 15, "middle"))
    upright = label(-TOP - SIDE / 2, 20, "precision (more means fewer false alarms)", 15, "middle")
    parts.append(f'<g transform="rotate(-90)">{upright}</g>')

    # From the highest threshold down. Of the many that can fall on one pixel, the first is kept.
    points = np.column_stack([LEFT + recall * SIDE, TOP + (1 - precision) * SIDE])[::-1].round()
    moved = np.flatnonzero(np.diff(points, axis=0, prepend=-1).any(axis=1))
    line = " ".join(f"{x:g},{y:g}" for x, y in points[moved])
    parts.append(
        f'<polyline points="{line}" fill="none" stroke="{MISSED}" stroke-width="2.5" stroke-linejoin="round"/>'
    )
    last = None
    for (x, y), threshold in zip(points[moved], thresholds[::-1][moved], strict=True):
        if last is None or abs(x - last[0]) > ROOM_FOR_A_LABEL or abs(y - last[1]) > ROOM_FOR_A_LABEL / 2:
            parts.append(f'<circle cx="{x:g}" cy="{y:g}" r="4.5" fill="{MISSED}"/>')
            parts.append(label(x + 7, y - 6, threshold_text(threshold, thresholds, 3), 14, color=MISSED))
            last = x, y
    parts.append(label(LEFT, 20, "The number at a dot is its threshold.", 14, color=MISSED))
    return card(LEFT + SIDE + 56, TOP + SIDE + 54, "".join(parts), "Precision and recall for each threshold")
