"""The pattern-detection lab: find shapes in masks, and learn exactly where your own detector is wrong.

>>> from touche_widget import patterns
>>> patterns.count([[1, 1, 1], [1, 1, 1]], "square")
2
"""

from . import classic
from .checker.checking import check
from .checker.report import Report
from .converters import from_bitboard, from_squares, from_text, to_bitboard, to_squares, to_text
from .counting import count
from .datasets import dataset
from .finding import find, heatmap, near
from .matches import Match
from .racing import race
from .scanning import response

__all__ = [
    "Match",
    "Report",
    "check",
    "classic",
    "count",
    "dataset",
    "find",
    "from_bitboard",
    "from_squares",
    "from_text",
    "heatmap",
    "near",
    "race",
    "response",
    "to_bitboard",
    "to_squares",
    "to_text",
]
