"""Touché, the card-and-pawn game, as a Jupyter widget and a lab for pattern detection.

>>> from touche_widget import State
>>> State.setup(hands=["7S", ""]).play("7S@g4").turn
1
"""

import importlib
from typing import TYPE_CHECKING

from . import old_names  # noqa: F401
from .engine.house_rules import Rules
from .engine.layout import BoardLayout
from .engine.moves import Move
from .engine.shapes import SHAPES, Shape
from .engine.sides import Side
from .engine.state import State
from .records.history import History
from .support.errors import IllegalMove, ToucheError
from .support.version import __version__ as __version__

if TYPE_CHECKING:
    from . import bots, patterns, puzzles
    from .simulation.comparing import compare
    from .simulation.simulating import simulate
    from .tournaments.round_robin import tournament
    from .widget.pattern_board import PatternBoard
    from .widget.puzzle_board import PuzzleBoard
    from .widget.touche import Touche

__all__ = [
    "SHAPES",
    "BoardLayout",
    "History",
    "IllegalMove",
    "Move",
    "PatternBoard",
    "PuzzleBoard",
    "Rules",
    "Shape",
    "Side",
    "State",
    "Touche",
    "ToucheError",
    "bots",
    "compare",
    "patterns",
    "puzzles",
    "simulate",
    "tournament",
]

# These load on first use, so that a script or a tournament's worker never pays for the widgets.
_LAZY_MODULES = ("bots", "patterns", "puzzles")
_LAZY_NAMES = {
    "Touche": ".widget.touche",
    "PatternBoard": ".widget.pattern_board",
    "PuzzleBoard": ".widget.puzzle_board",
    "compare": ".simulation.comparing",
    "simulate": ".simulation.simulating",
    "tournament": ".tournaments.round_robin",
}


def __getattr__(name: str) -> object:
    if name in _LAZY_MODULES:
        return importlib.import_module(f".{name}", __name__)
    if name in _LAZY_NAMES:
        return getattr(importlib.import_module(_LAZY_NAMES[name], __name__), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
