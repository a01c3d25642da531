"""Exercises that check themselves. A check never raises for a wrong answer: it says "not yet", and why.

>>> check = Checks(exercises=2)
>>> check.equal(1, 11 * 11, 121)
✓ Exercise 1: solved.
>>> check.summary()
Solved 1 of 2. Still open: 2.
"""

from __future__ import annotations

import ast
import copy
import inspect
import math
import numbers
import textwrap
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from html import escape
from itertools import chain, repeat
from typing import Any, Literal, TypeAlias

import numpy as np

from . import patterns
from .bots.baselines import Bot
from .engine.arguments import whole_number
from .engine.errors import IllegalMove
from .engine.shapes import Shape
from .engine.squares import Square
from .engine.state import State
from .patterns.guard import Guarded, guarded
from .puzzles import Puzzle

__all__ = ["Checks", "Result"]

Number: TypeAlias = int | Literal["extra"]
Listing: TypeAlias = tuple[tuple[str, str], ...]

BLANK = "Replace each ... with your own code, then run this cell again."
SECONDS_PER_EXAMPLE = 2.0
SECONDS_PER_GAME = 10.0
LONGEST_VALUE = 700


@dataclass(frozen=True, repr=False)
class Result:
    """What a check found. It shows itself, and is true if the exercise is solved.

    >>> result = Checks(1).that(1, False, "Play a move.")
    >>> result.ok, result.reason
    (False, 'Play a move.')
    """

    ok: bool
    headline: str
    reason: str = ""
    report: patterns.Report | None = None
    listing: Listing = ()

    def __bool__(self) -> bool:
        return self.ok

    def __repr__(self) -> str:
        parts = [f"{self.headline} {self.reason}".strip(), *(f"{label}:\n{text}" for label, text in self.listing)]
        return "\n".join(parts if self.report is None else [*parts, str(self.report)])

    def _repr_html_(self) -> str:
        color = "#00875a" if self.ok else "#c77700"
        columns = "".join(
            f'<div><i>{escape(label)}</i><pre style="margin:.3em 0;background:none">{escape(text)}</pre></div>'
            for label, text in self.listing
        )
        return (
            f'<div class="tex2jax_ignore" style="border-left:5px solid {color};padding:.5em .9em">'
            f'<p style="font-size:1.1em;margin:0"><b>{escape(self.headline)}</b> {escape(self.reason)}</p>'
            f'<div style="display:flex;flex-wrap:wrap;gap:0 2.5em">{columns}</div></div>'
        ) + ("" if self.report is None else self.report._repr_html_())


class Checks:
    """The checks of one lesson, whose exercises are numbered from 1. The extension is called `"extra"`.

    >>> check = Checks(exercises=1)
    >>> check.examples(1, abs, [(-2, 2), (3, 3)]).ok, check.solved(1)
    (True, True)
    """

    def __init__(self, exercises: int) -> None:
        self._exercises = whole_number("exercises", exercises, 1, 100)
        self._solved: set[Number] = set()

    def that(self, number: Number, condition: object, todo: str) -> Result:
        """Solved if a condition holds; if not, `todo` says what to do.

        >>> Checks(1).that(1, 2 > 3, "Place another pawn.")
        ○ Exercise 1: not yet. Place another pawn.
        """
        ok = condition is not ... and bool(condition)
        return self._result(number, ok, "" if ok else todo)

    def equal(self, number: Number, answer: object, expected: object, hint: str = "") -> Result:
        """Solved if the answer is the expected value, which the result does not give away.

        >>> Checks(1).equal(1, 144, 121, hint="Mind the edges.")
        ○ Exercise 1: not yet. 144 is not the answer. Mind the edges.
        """
        if _same(answer, expected):
            return self._result(number, True)
        if answer is ...:
            return self._result(number, False, BLANK)
        if isinstance(answer, str) and answer.strip() == _shown(expected):
            hint = "Quotes make it a text. Leave them out."
        return self._result(number, False, f"{' '.join(_shown(answer).split())} is not the answer. {hint}")

    def examples(
        self, number: Number, function: Callable[..., object], examples: Iterable[Sequence[object]], hint: str = ""
    ) -> Result:
        """Solved if a function is right on each example: its arguments, followed by what it should return.

        >>> Checks(1).examples(1, max, [(1, 2, 2), (5, 3, 3)])
        ○ Exercise 1: not yet. max(5, 3) returns 5, but should return 3.
        """
        for *arguments, expected in examples:
            call = guarded(function, *copy.deepcopy(arguments), time_limit=SECONDS_PER_EXAMPLE)
            if call.error is not None or not _same(call.value, expected):
                reason, listing = _mismatch(function, arguments, call, expected, hint)
                return self._failed(number, function, reason, listing=listing)
        return self._result(number, True)

    def detector(
        self, number: Number, detector: Callable[[Any], object], shape: Shape | str | None = None, **options: Any
    ) -> Result:
        """Solved if `patterns.check`, which gets the options, finds a detector right and its author's own work.

        >>> Checks(1).detector(1, lambda mask: mask.all(), "square", sizes=[(2, 2)])
        ✓ Exercise 1: solved. It is right on all ... boards.
        """
        report = patterns.check(detector, shape, **options)
        if report.ok and not report.borrowed:
            boards = sum(group.total for group in report.groups.values())
            return self._result(number, True, f"It is right on all {boards:,} boards.")
        return self._failed(number, detector, "", report=report)

    def puzzle(self, number: Number, puzzle: Puzzle, answer: object) -> Result:
        """Solved by any right answer to a puzzle.

        >>> from touche_widget import puzzles
        >>> Checks(1).puzzle(1, puzzles.make("finish", seed=1), "7D@d6").ok
        True
        """
        if answer is ... or (isinstance(answer, str) and answer == "..."):
            return self._result(number, False, BLANK)
        verdict = puzzle.check(answer)
        return self._result(number, verdict.ok, str(verdict.reason))

    def bot(self, number: Number, bot: Bot, against: Bot, games: int, wins: int) -> Result:
        """Solved if a bot wins enough games of level 1. The deals are fixed, and played from both seats.

        >>> from touche_widget import bots
        >>> Checks(1).bot(1, bots.greedy, against=bots.random, games=4, wins=2).ok
        True
        """
        games = whole_number("games", games, 1, 10_000)
        wins, won = whole_number("wins", wins, 0, games), 0
        for game in range(games):
            call = guarded(_duel, bot, against, game // 2, game % 2, time_limit=SECONDS_PER_GAME)
            if call.error is not None or isinstance(call.value, str):
                return self._failed(number, bot, f"Your bot did not finish a game. {call.error or call.value}")
            won += call.value
        if won < wins:
            return self._failed(number, bot, f"Your bot won {won} of {games} games, and needs {wins}.")
        return self._result(number, True, f"Your bot won {won} of {games} games.")

    def solved(self, number: Number) -> bool:
        """Did the last check of this exercise pass?

        >>> Checks(3).solved(2)
        False
        """
        return self._checked(number) in self._solved

    def summary(self) -> Result:
        """How many exercises are solved, and which are still open.

        >>> Checks(3).summary()
        Solved 0 of 3. Still open: 1, 2, 3.
        """
        still_open = [str(number) for number in range(1, self._exercises + 1) if not self.solved(number)]
        extra = ", and the extension" * self.solved("extra")
        headline = f"Solved {self._exercises - len(still_open)} of {self._exercises}{extra}."
        return Result(not still_open, headline, f"Still open: {', '.join(still_open)}." if still_open else "")

    def _checked(self, number: Number) -> Number:
        is_extra = isinstance(number, str) and number == "extra"
        return "extra" if is_extra else whole_number("number", number, 1, self._exercises)

    def _failed(self, number: Number, function: object, reason: str, **details: Any) -> Result:
        if _has_blank(function):
            return self._result(number, False, BLANK)
        if helper := next(filter(_has_blank, _helpers(function)), None):
            todo = f"It uses {helper.__name__}, which still has a ... in it. Finish that, and run its cell again."
            return self._result(number, False, todo)
        return self._result(number, False, reason, **details)

    def _result(self, number: Number, ok: bool, reason: str = "", **details: Any) -> Result:
        number = self._checked(number)
        self._solved = self._solved | {number} if ok else self._solved - {number}
        name = "Extension" if number == "extra" else f"Exercise {number}"
        return Result(ok, f"✓ {name}: solved." if ok else f"○ {name}: not yet.", reason.strip(), **details)


def _duel(bot: Bot, opponent: Bot, seed: int, seat: int) -> bool | str:
    """Whether the bot won, or else why its move was refused."""
    state = State.new(seed=seed)
    while not state.over:
        move = (bot if state.turn == seat else opponent)(state.view())
        try:
            state = state.play(move)
        except IllegalMove as refusal:
            if isinstance(move, Square):
                return f"It returned the square {move}. Return the whole move, and not move.square."
            return "It returned None. Is a return missing?" if move is None else f"It returned {move!r}: {refusal}"
    return state.winner == state.sides[seat]


def _syntax(function: Any) -> list[ast.AST]:
    """All the nodes in the source of a function; none if that cannot be found."""
    try:
        return list(ast.walk(ast.parse(textwrap.dedent(inspect.getsource(function)))))
    except (OSError, TypeError, SyntaxError):
        return []


def _has_blank(function: Any) -> bool:
    """Is there a `...` in the source of a function? Inside square brackets it is numpy's, and no blank."""
    nodes = _syntax(function)
    indices = {part for node in nodes if isinstance(node, ast.Subscript) for part in ast.walk(node.slice)}
    return any(isinstance(node, ast.Constant) and node.value is ... for node in set(nodes) - indices)


def _helpers(function: Any) -> list[Any]:
    """The functions of the same notebook that a function uses, directly or through each other."""
    names, found = getattr(function, "__globals__", {}), [function]
    for user in found:
        for used in (names.get(node.id) for node in _syntax(user) if isinstance(node, ast.Name)):
            if inspect.isfunction(used) and used.__globals__ is names and used not in found:
                found.append(used)
    return found[1:]


def _parameters(function: Any) -> Iterator[str]:
    """What to call the arguments of a function, in order."""
    return chain(inspect.getfullargspec(function).args if inspect.isfunction(function) else (), repeat("a value"))


def _same(answer: object, expected: object) -> bool:
    """Equality that does not mind whether a list, a tuple or an array holds the values, nor a rounding error."""
    answer, expected = (x.tolist() if isinstance(x, np.ndarray | np.generic) else x for x in (answer, expected))
    if isinstance(expected, list | tuple):
        return isinstance(answer, list | tuple) and len(answer) == len(expected) and all(map(_same, answer, expected))
    if isinstance(expected, float) and isinstance(answer, numbers.Real):
        return math.isclose(answer, expected, abs_tol=1e-9) or (math.isnan(answer) and math.isnan(expected))
    return (answer == expected) is True


def _shown(value: object) -> str:
    if isinstance(value, np.ndarray) and value.ndim == 2 and value.size:
        text = patterns.to_text(value) if value.dtype == bool else str(value)
    else:
        text = repr(value.tolist() if isinstance(value, np.ndarray | np.generic) else value)
    return text if len(text) <= LONGEST_VALUE else f"{text[:LONGEST_VALUE]} …"


def _mismatch(
    function: object, arguments: Sequence[object], call: Guarded, expected: object, hint: str
) -> tuple[str, Listing]:
    """A sentence about a failed example, and the values that are too large to fit in it."""
    name, given = getattr(function, "__name__", "It"), [_shown(argument) for argument in arguments]
    got, wanted = "" if call.error else _shown(call.value), _shown(expected)
    advice = "Is a return missing?" if call.error is None and call.value is None else hint
    printed = (("it printed", call.printed[:LONGEST_VALUE]),) if call.printed else ()
    failure = call.error and f"fails: {str(call.error).rstrip('.')}."
    if any("\n" in text for text in (*given, got, wanted)):
        returned = () if call.error else (("it returns", got),)
        labelled = [(f"when {label} is", text) for label, text in zip(_parameters(function), given, strict=False)]
        listing = (*returned, ("it should return", wanted), *labelled, *printed)
        return f"{name} {failure or 'is wrong on this example.'} {advice}", listing
    outcome = f"{failure} It" if failure else f"returns {got}, but"
    return f"{name}({', '.join(given)}) {outcome} should return {wanted}. {advice}", printed
