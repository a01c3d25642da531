"""What `check` found, for a student to read and for a grader to count."""

from __future__ import annotations

import base64
import reprlib
import textwrap
from dataclasses import dataclass
from html import escape
from typing import Any

import numpy as np

from ...drawing import grids
from ...engine.messages import Message
from ...engine.shapes import Shape
from ..masks import Mask
from ..matches import Match, corner_of
from ..practice import Pawns
from .evidence import pawns_of
from .exercise import Form
from .verdicts import Verdict, plain

MOST_LISTED = 5
MOST_PRINTED_LINES = 8
ANY_SHAPE = Shape.from_text("X", name="match")

_short = reprlib.Repr()
_short.maxother = _short.maxstring = 200
_short.maxlist = _short.maxtuple = 8


@dataclass(frozen=True, repr=False)
class Group:
    """How many boards of one kind were answered right. It is true if all were.

    >>> group = Group(passed=3, total=4)
    >>> group.ok, group.fraction
    (False, 0.75)
    """

    passed: int
    total: int

    @property
    def ok(self) -> bool:
        return self.passed == self.total

    @property
    def fraction(self) -> float:
        return self.passed / self.total

    def __bool__(self) -> bool:
        return self.ok

    def __repr__(self) -> str:
        return f"<{self.passed} of {self.total} boards>"


class Report:
    """The result of `check`. It shows itself, and is true if the detector was right on every board.

    >>> from touche_widget import patterns
    >>> report = patterns.check(lambda mask: mask.sum() >= 4, "square", sizes=[(4, 4)])
    >>> report.ok, int(report.mask.sum()), report.groups["alone"]
    (False, 4, <9 of 9 boards>)
    """

    def __init__(
        self,
        shape: Shape | None,
        returns: Form,
        groups: dict[str, Group],
        borrowed: list[str],
        failure: Verdict | None = None,
        message: Message | None = None,
        minimal: bool = False,
    ) -> None:
        if message is None and borrowed:
            message = _borrowing(borrowed)
        self.shape = shape
        self.returns = returns
        self.groups = groups
        self.borrowed = tuple(borrowed)
        self.ok = failure is None
        self.message = message  # the hint with its code and fields, for translation
        self.hint = str(message or "")
        self.mistake = message and message.code.removeprefix("hint_")
        self.minimal = minimal
        self.mask: Mask | None = failure and failure.mask
        self.error = failure and failure.trial.call.error
        self.printed = failure.trial.call.printed if failure else ""
        answers: tuple[Any, Any] = _shown_answers(failure, returns) if failure else (None, None)
        self.expected, self.got = answers
        self._standing = _matches_of(failure) if failure else ()
        missed, extra = _differences(failure, self._standing) if failure else ((), ())
        self.missed = [Match(shape or ANY_SHAPE, cells) for cells in missed]
        self.extra = [Match(shape or ANY_SHAPE, cells) for cells in extra]

    def require(self, allow_borrowed: bool = False) -> None:
        """Raise an `AssertionError` with the hint and the board, unless the detector is right and its own work.

        >>> from touche_widget import patterns
        >>> patterns.check(lambda mask: None, "square", sizes=[(2, 2)]).require()
        Traceback (most recent call last):
        AssertionError: The square detector ... no return statement...
        """
        __tracebackhide__ = True  # pytest then points at the caller's line
        if not self.ok or (self.borrowed and not allow_borrowed):
            raise AssertionError(str(self))

    def __bool__(self) -> bool:
        return self.ok

    def __repr__(self) -> str:
        parts = [self._headline(), *(textwrap.fill(note, 100) for note in self._notes())]
        if self.mask is not None:
            parts += [f"{self._board_caption()}\n{_diagram(self.mask)}", "\n".join(self._details())]
            parts.append("\n".join(f"{name:<15}{g.passed:>6} of {g.total}" for name, g in self.groups.items()))
        return "\n\n".join(parts)

    def _repr_svg_(self) -> str | None:
        if self.mask is None:
            return None
        missed, extra = [match.cells for match in self.missed], [match.cells for match in self.extra]
        found = [cells for cells in self._standing if cells not in missed and cells not in extra]
        caption = f"outlined: {len(found)} true match{'es' * (len(found) > 1)}" if found else ""
        return grids.mask_svg(self.mask, found=found, missed=missed, extra=extra, caption=caption, indices=True)

    def _repr_html_(self) -> str:
        color = "#d9480f" if not self.ok else "#c77700" if self.borrowed else "#00875a"
        text = f'<p style="font-size:1.2em"><b>{escape(self._headline())}</b></p>'
        text += "".join(f'<p style="font-size:1.1em">{escape(note)}</p>' for note in self._notes())
        rows = "".join(
            f'<tr><td style="text-align:left">{"✓" if group else "✗"} {escape(name)}</td>'
            f"<td>{group.passed:,} of {group.total:,}</td></tr>"
            for name, group in self.groups.items()
        )
        groups = f"<details><summary>Boards by group</summary><table>{rows}</table></details>"
        if picture := self._repr_svg_():
            # An image survives the sanitising of a notebook that is not trusted; inline SVG does not.
            source = "data:image/svg+xml;base64," + base64.b64encode(picture.encode()).decode()
            details = escape("\n".join(self._details()))
            text += (
                '<div style="display:flex;flex-wrap:wrap;gap:1.2em;align-items:flex-start">'
                f'<img src="{source}" alt="{escape(self._board_caption())}">'
                f'<div style="flex:1 1 20em;min-width:0"><p>{escape(self._board_caption())}</p>'
                f'<pre style="white-space:pre-wrap;margin:0 0 1em;background:none">{details}</pre>{groups}</div></div>'
            )
        else:
            text += groups
        return f'<div style="border-left:5px solid {color};padding:.2em 1em;max-width:62em">{text}</div>'

    def _headline(self) -> str:
        subject = f"The {self.shape} detector" if self.shape else "The detector"
        total = sum(group.total for group in self.groups.values())
        if self.ok:
            return f"{subject} is right on all {total:,} boards{', but borrows its answers' * bool(self.borrowed)}."
        passed = sum(group.passed for group in self.groups.values())
        return f"{subject} is not right yet: it passed {passed:,} of {total:,} boards."

    def _notes(self) -> list[str]:
        also = [str(_borrowing(list(self.borrowed)))] if self.borrowed and not self.ok else []
        return [self.hint, *also] if self.hint else []

    def _board_caption(self) -> str:
        if self.mask is not None and not self.mask.any():
            return "It fails on the empty board (the report's .mask):"
        if self.minimal:
            return "It fails on this board (the report's .mask), and is right if any one pawn is taken away:"
        return "It fails on this board (the report's .mask):"

    def _details(self) -> list[str]:
        lines = [f"expected: {_brief(self.expected)}"]
        if self.error is None:
            lines.append(f"got:      {_brief(self.got)}")
        elif str(self.error) not in self.hint:
            lines.append(f"error:    {self.error}")
        for name, matches in (("missed:", self.missed), ("extra:", self.extra)):
            lines += [f"{name:<10}{_cells_in_words(match)}" for match in matches[:MOST_LISTED]]
            if len(matches) > MOST_LISTED:
                lines.append(f"{name:<10}… and {len(matches) - MOST_LISTED} more")
        printed = self.printed.splitlines()
        lines += [f"printed:  {line[:100]}" for line in printed[:MOST_PRINTED_LINES]]
        return lines + ["printed:  …"] * (len(printed) > MOST_PRINTED_LINES)


def _borrowing(names: list[str]) -> Message:
    return Message(
        "hint_borrowed",
        "It hands the work to the package's own {names:and}. For an exercise, find the matches yourself.",
        names=names,
    )


def _matches_of(failure: Verdict) -> tuple[Pawns, ...]:
    truth = failure.trial.truth
    return tuple(plain(truth)) if truth.kind == "matches" else ()


def _differences(failure: Verdict, standing: tuple[Pawns, ...]) -> tuple[tuple[Pawns, ...], tuple[Pawns, ...]]:
    """The missed and the extra matches. A count or a yes names no cells, but a minimal board often tells which."""
    if failure.missed or failure.extra or failure.trial.truth.kind != "matches":
        return failure.missed, failure.extra
    if failure.too_few and not failure.got:
        return standing, ()
    pawns = pawns_of(failure.mask)
    return (), (pawns,) if failure.too_many and pawns and standing in ((), (pawns,)) else ()


def _shown_answers(failure: Verdict, returns: Form) -> tuple[Any, Any]:
    """The right answer and the given one, as the detector would write them."""
    expected, answer = failure.expected, failure.trial.answer
    if returns in ("corners", "matches"):
        expected = [corner_of(match) if returns == "corners" else list(match) for match in expected]
    if answer is None:
        return expected, None
    if answer.kind in ("matches", "cells", "empty"):
        return expected, [list(part) if answer.kind == "matches" else part for part in answer.value]
    if answer.kind == "nonzero":
        return expected, tuple(np.array(answer.value, dtype=int).reshape(-1, 2).T)
    # Any object may come back, also one that cannot be shown or pickled, so only its description is kept.
    return expected, answer.value[0] if answer.kind == "cell" else answer.value


def _brief(value: Any) -> str:
    if isinstance(value, np.ndarray) and value.size > 16:
        return f"an array of {' × '.join(map(str, value.shape))} ({value.dtype})"
    return " ".join(_short.repr(value).split())[:400]


def _cells_in_words(match: Match) -> str:
    return " ".join(f"({row}, {column})" for row, column in match.cells[:12]) + " …" * (len(match) > 12)


def _diagram(mask: Mask) -> str:
    lines = ["  " + "".join(f"{column:>3}" for column in range(mask.shape[1]))]
    lines += [f"{n:>2}" + "".join(f"{'.X'[pawn]:>3}" for pawn in row) for n, row in enumerate(mask.tolist())]
    return "\n".join(lines)
