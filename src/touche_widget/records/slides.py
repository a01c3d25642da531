"""A slide: a position of a game, with a title and with all that was pointed out on it."""

from __future__ import annotations

from typing import NamedTuple

from ..engine.squares import Square
from .drawings import Drawings

MOST_SLIDES = 250
LONGEST_TITLE = 200


class SlideMark(NamedTuple):
    squares: tuple[Square, ...]
    color: str
    label: str


class SlideOverlay(NamedTuple):
    """Each row is a text such as "0.5 nan 2", because JSON has no nan, and nan is not equal to itself."""

    rows: tuple[str, ...]
    label: str

    @property
    def values(self) -> list[list[float]]:
        return [[float(number) for number in row.split()] for row in self.rows]


class Slide(NamedTuple):
    """`node` is the id of a node in the game's history. The rest is as it was when the slide was made."""

    title: str
    node: int
    comment: str = ""
    drawings: Drawings = ()
    marks: tuple[SlideMark, ...] = ()
    overlay: SlideOverlay | None = None

    def __repr__(self) -> str:
        return f"<Slide {self.title!r} at node {self.node}>"
