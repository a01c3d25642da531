"""Shares with their intervals, as dots on lines. An axis that need not start at zero rules out bars."""

from __future__ import annotations

import math
import textwrap
from collections.abc import Sequence
from typing import NamedTuple

from .grids import FOUND, GRID, LETTER, MARGIN, PAWN, card, label

AXIS = 300
ROW = 30
SHARE_COLUMN, NOTE_COLUMN = 84, 210
MOST_STEPS = 6


class IntervalRow(NamedTuple):
    """A share from 0 to 1. One that `stands_out` gets a full dot, and the others a ring."""

    name: str
    share: float
    low: float
    high: float
    note: str
    stands_out: bool


def intervals_svg(title: str, heads: tuple[str, str], rows: Sequence[IntervalRow], below: Sequence[str]) -> str:
    """`heads` go above the lines and above the notes."""
    left = 3 * MARGIN + LETTER * max((len(row.name) + 1 for row in rows), default=0)
    right = left + AXIS + SHARE_COLUMN
    width, parts, y = right + NOTE_COLUMN + MARGIN, [], MARGIN

    def write(text: str) -> None:
        nonlocal y
        for line in textwrap.wrap(text, int(width / LETTER)):
            y += 24
            parts.append(label(1.5 * MARGIN, y - 4, line, size=17))

    write(title)
    if rows:
        ticks, top = _ticks(min(row.low for row in rows), max(row.high for row in rows)), y + ROW + 6
        y = top + ROW * len(rows)

        def x(share: float) -> float:
            return left + AXIS * (100 * share - ticks[0]) / (ticks[-1] - ticks[0])

        parts.append(label(left + AXIS / 2, top - 8, heads[0], size=14, anchor="middle"))
        if len(rows) > 1:
            parts.append(label(right + NOTE_COLUMN, top - 8, heads[1], size=14, anchor="end"))
        for tick in ticks:
            parts.append(f'<path d="M{x(tick / 100):.1f} {top}V{y}" stroke="{GRID}"/>')
            parts.append(label(x(tick / 100), y + 16, f"{tick}%", size=14, anchor="middle"))
        for number, row in enumerate(rows):
            middle = top + ROW * (number + 0.5)
            color, fill = (FOUND[0], FOUND[0]) if row.stands_out else (PAWN, "#fff")
            dot = f'r="6" fill="{fill}" stroke="{color}" stroke-width="2"'
            parts += [
                label(1.5 * MARGIN, middle + 5, row.name),
                f'<path d="M{x(row.low):.1f} {middle:g}H{x(row.high):.1f}" stroke="{color}" stroke-width="4"/>',
                f'<circle cx="{x(row.share):.1f}" cy="{middle:g}" {dot}/>',
                label(right, middle + 5, f"{row.share:.1%}", anchor="end"),
                label(right + NOTE_COLUMN, middle + 5, row.note, anchor="end"),
            ]
        y += ROW
    for text in below:
        write(text)
    return card(width, y + MARGIN, "".join(parts), title)


def _ticks(low: float, high: float) -> range:
    """Round percentages from below `low` to above `high`."""
    step = next(step for step in (1, 2, 5, 10, 20) if 100 * (high - low) <= step * (MOST_STEPS - 1))
    return range(math.floor(100 * low / step) * step, math.ceil(100 * high / step) * step + 1, step)
