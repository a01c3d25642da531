"""Puzzles from a seed or a position: finish a figure, stop the opponent, make two at once, or spot them all.

>>> from touche_widget import puzzles
>>> puzzle = puzzles.make("finish", seed=7)
>>> puzzle.prompt
Red to move: finish a square.
>>> bool(puzzle.check(puzzle.solutions[0])), bool(puzzle.check("pass"))
(True, False)
"""

from ..engine.state import checked_seed
from ..support.arguments import whole_number
from ..support.errors import BadInput
from .composing import compose
from .dice import Dice
from .own import from_position
from .puzzle import HARDEST, Puzzle, Verdict
from .saved import load, save
from .sheet import worksheet
from .spot import crowded_puzzle

__all__ = ["KINDS", "Puzzle", "Verdict", "from_position", "load", "make", "save", "series", "worksheet"]

KINDS = ("finish", "stop", "double", "spot")
LONGEST_SERIES = 200


def make(kind: str, seed: int | None = 0, difficulty: int = 1) -> Puzzle:
    """One puzzle of difficulty 1–5. The same arguments give the same puzzle, everywhere and in every release.

    >>> make("spot", seed=7, difficulty=2).kind
    'spot'
    """
    name = kind.strip().lower() if isinstance(kind, str) else None
    if name not in KINDS:
        raise BadInput("unknown_puzzle", "{kind!r} is not a kind of puzzle. Use {kinds:or}.", kind=kind, kinds=KINDS)
    difficulty = whole_number("difficulty", difficulty, 1, HARDEST)
    dice = Dice(f"{name}/{checked_seed(seed)}/{difficulty}")
    return crowded_puzzle(dice, difficulty) if name == "spot" else compose(str(name), dice, difficulty)


def series(seed: int | None = 0, n: int = 12) -> tuple[Puzzle, ...]:
    """`n` puzzles that take the kinds in turn, from easy to hard.

    >>> [puzzle.difficulty for puzzle in series(seed=7)]
    [1, 1, 1, 2, 2, 3, 3, 3, 4, 4, 5, 5]
    """
    n = whole_number("n", n, 1, LONGEST_SERIES)
    dice = Dice(f"series/{checked_seed(seed)}")
    return tuple(
        make(KINDS[place % len(KINDS)], dice.below(2**48), 1 + place * HARDEST // max(n, HARDEST)) for place in range(n)
    )
