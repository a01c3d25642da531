"""What `check` found, for a student to read and for a grader to count."""

from __future__ import annotations

import base64
import copy
import re
import reprlib
import textwrap
from collections.abc import Callable
from dataclasses import dataclass
from html import escape
from typing import Any

import numpy as np

from ...drawing.pictures import grids
from ...drawing.pictures.export import export
from ...drawing.pictures.poster import poster
from ...engine.shapes import Shape
from ...support.errors import BadInput
from ...support.files import FileName
from ...support.messages import Message
from ...support.table import Table, to_html
from ..differences import difference_in_words, difference_svg
from ..masks import Mask
from ..matches import Match, match_on
from ..tracer.trace import Trace, trace
from ..trial_boards import Pawns
from .comparing import Comparison, as_returned
from .diagnosis import Diagnosis, borrowing
from .evidence import pawns_of
from .findings.finding import counted
from .old_reports import brought_up_to_date
from .right_answers import Form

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
        detector: Callable[[Any], object] | None,
        shape: Shape | None,
        returns: Form,
        groups: dict[str, Group],
        borrowed: list[str],
        complete: bool,
        credit: float,
        hint: Diagnosis | None = None,
        failure: Comparison | None = None,
        minimal: bool = False,
    ) -> None:
        self._detector: Callable[[Any], object] | None = detector
        self.shape = shape
        self.returns = returns
        self.groups = groups
        self.borrowed = tuple(borrowed)
        self.ok = hint is None
        self.complete = complete
        self.credit = credit
        self._hint = hint or (borrowing(self.borrowed) if borrowed else None)
        self._offer = "" if detector is None else "report.trace()"
        self.finding = self._hint.finding if self._hint else ""
        self.mistake = self._hint.mistake if self._hint else None
        self.proven = self._hint.proven if self._hint else False
        self.minimal = minimal
        self.mask: Mask | None = failure and failure.mask.copy()
        self.error = failure and failure.trial.call.error
        self.printed = failure.trial.call.printed if failure else ""
        answers: tuple[Any, Any] = _shown_answers(failure, returns, shape or ANY_SHAPE) if failure else (None, None)
        self.expected, self.got = answers
        self._standing = _matches_of(failure) if failure else ()
        missed, extra = _differences(failure, self._standing) if failure else ((), ())
        self.missed = [match_on(shape or ANY_SHAPE, cells) for cells in missed]
        self.extra = [match_on(shape or ANY_SHAPE, cells) for cells in extra]

    @property
    def hint(self) -> str:
        """The finding, and then the cause if it is proven, or else questions to ask."""
        if self._hint is None:
            return ""
        offer = "" if self.proven else self._how_to_trace()
        return " ".join(filter(None, (self.finding, self._hint.rest, self._hint.option, offer)))

    @property
    def heading(self) -> str:
        """A few words by which to group the reports of a class. They hold nothing that a student wrote."""
        return self._hint.heading if self._hint else ""

    @property
    def message(self) -> Message | None:
        """The hint, as the package's other sentences come."""
        return Message("checker_hint", "{text}", text=self.hint) if self._hint else None

    def trace(self) -> Trace:
        """Follow the detector line by line over the board on which it fails.

        >>> from touche_widget import patterns
        >>> patterns.check(lambda mask: mask[0, 0], "square", sizes=[(2, 2)]).trace().reads.tolist()
        [[1, 0], [0, 0]]
        """
        if self.mask is None:
            raise BadInput("no_failing_board", "It failed on no board. Choose one yourself: patterns.trace(f, mask).")
        if self._detector is None:
            raise BadInput(
                "detector_not_saved", "A saved report does not hold the detector. Use patterns.trace(f, report.mask)."
            )
        return trace(self._detector, self.mask)

    def require(self, allow_borrowed: bool = False) -> None:
        """Raise an `AssertionError` with the hint and the board, unless the detector is right and its own work.

        >>> from touche_widget import patterns
        >>> patterns.check(lambda mask: None, "square", sizes=[(2, 2)]).require()
        Traceback (most recent call last):
        AssertionError: The square detector ... returns None on every board ...
        """
        __tracebackhide__ = True  # pytest then points at the caller's line
        if not self.ok or (self.borrowed and not allow_borrowed):
            raise AssertionError(str(self))

    def export(self, path: FileName, style: str = "screen") -> None:
        """Write the verdict, the hint and the failing board as `.svg`, `.png` or `.html`."""
        hint = self.hint.removesuffix(self._how_to_trace())  # On paper there is nothing to open.
        text = f"{self._headline()} {hint}".replace("`", "")
        pictures = self._repr_svg_(), difference_svg(self.got, self.expected)
        export(path, style, lambda _: poster(text, list(filter(None, pictures))))

    def __bool__(self) -> bool:
        return self.ok

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "_detector": None}  # A student's function can seldom be pickled.

    def __setstate__(self, state: dict[str, Any]) -> None:
        if "_hint" not in state:
            state = brought_up_to_date(state)
        vars(self).update(state)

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
        caption = f"outlined: {counted(len(found), 'true match')}" if found else ""
        return grids.mask_svg(self.mask, found=found, missed=missed, extra=extra, caption=caption, indices=True)

    def _repr_html_(self) -> str:
        color = "#d9480f" if self.mask is not None else "#c77700" if self._hint else "#00875a"
        text = f'<p style="font-size:1.2em"><b>{escape(self._headline())}</b></p>'
        notes = filter(None, (self.finding, *(note.removeprefix(self.finding) for note in self._notes())))
        text += "".join(f'<p style="font-size:1.1em">{with_code(note)}</p>' for note in notes)
        rows = [(f"{'✓' if g else '✗'} {name}", f"{g.passed:,} of {g.total:,}") for name, g in self.groups.items()]
        groups = f"<details><summary>Boards by group</summary>{to_html(Table('', ('group', 'right'), rows))}</details>"
        if picture := self._repr_svg_():
            details = escape("\n".join(self._details()))
            text += (
                '<div style="display:flex;flex-wrap:wrap;gap:1.2em;align-items:flex-start">'
                f"{_image(picture, self._board_caption())}"
                f'<div style="flex:1 1 20em;min-width:0"><p>{escape(self._board_caption())}</p>'
                '<pre style="white-space:pre-wrap;word-break:normal;margin:0 0 1em;background:none">'
                f"{details}</pre>{groups}</div></div>"
            )
            if tables := difference_svg(self.got, self.expected):
                picture = _image(tables, "The expected array, and the one that it returns")
                text += f'<p style="margin-top:1em">{picture}</p>'
        else:
            text += groups
        style = f"border-left:5px solid {color};padding:.2em 1em;max-width:62em"
        return f'<div class="tex2jax_ignore" style="{style}">{text}</div>'

    def _headline(self) -> str:
        subject = f"The {self.shape} detector" if self.shape else "The detector"
        total = sum(group.total for group in self.groups.values())
        if self.ok:
            but = ", but borrows its answers" if self.borrowed else ""
            return f"{subject} is right on all {total:,} boards{but}."
        if self.mask is None:
            return f"{subject} is too slow to be checked in time."
        passed = sum(group.passed for group in self.groups.values())
        if not self.complete:
            return f"{subject} is not right yet. The check stopped before it had tried all {total:,} boards."
        return f"{subject} is not right yet: it passed {passed:,} of {total:,} boards."

    def _notes(self) -> list[str]:
        also = " ".join(borrowing(self.borrowed)[:2]) if self.borrowed and not self.ok else ""
        return list(filter(None, (self.hint, also, self._how_to_trace() if self.proven else "")))

    def _how_to_trace(self) -> str:
        if self.mask is None or not self._offer:
            return ""
        first = "write report = patterns.check(...), and " if self._offer == "report.trace()" else ""
        return f"To follow it step by step on this board, {first}run {self._offer}."

    def _board_caption(self) -> str:
        if self.mask is not None and not self.mask.any():
            return "It fails on the empty board:"
        if self.minimal:
            return "It fails on this board, and is right if any one pawn is taken away:"
        return "It fails on this board:"

    def _details(self) -> list[str]:
        lines = [f"expected: {_brief(self.expected)}"]
        if difference := difference_in_words(self.got, self.expected):
            lines = [difference]
        elif self.error is None:
            lines.append(f"got:      {_brief(self.got)}")
        elif str(self.error).rstrip(". ") not in self.hint:
            lines.append(f"error:    {self.error}")
        for name, matches in (("missed:", self.missed), ("extra:", self.extra)):
            lines += [f"{name:<10}{_cells_in_words(match)}" for match in matches[:MOST_LISTED]]
            if len(matches) > MOST_LISTED:
                lines.append(f"{name:<10}… and {len(matches) - MOST_LISTED} more")
        printed = self.printed.splitlines()
        lines += [f"printed:  {line[:100]}" for line in printed[:MOST_PRINTED_LINES]]
        return [*lines, "printed:  …"] if len(printed) > MOST_PRINTED_LINES else lines


def in_a_lesson(report: Report, offer: str) -> Report:
    """A copy for someone who did not call `check` themselves. `offer` is the call that opens their trace, or ""."""
    twin, state = Report.__new__(Report), vars(report)
    vars(twin).update(state, _offer=offer, _hint=state["_hint"] and state["_hint"]._replace(option=""))
    return twin


def with_code(note: str) -> str:
    """A sentence as HTML, in which what stands between backticks is code."""
    return re.sub("`([^`]+)`", r"<code>\1</code>", escape(note))


def _image(svg: str, description: str) -> str:
    """An image survives the sanitising of a notebook that is not trusted; inline SVG does not."""
    source = "data:image/svg+xml;base64," + base64.b64encode(svg.encode()).decode()
    return f'<img src="{source}" alt="{escape(description)}">'


def _matches_of(failure: Comparison) -> tuple[Pawns, ...]:
    truth = failure.trial.truth
    return tuple(as_returned(truth)) if truth.kind == "matches" else ()


def _differences(failure: Comparison, standing: tuple[Pawns, ...]) -> tuple[tuple[Pawns, ...], tuple[Pawns, ...]]:
    """The missed and the extra matches. A count or a yes names no cells, but a minimal board often tells which."""
    if failure.missed or failure.extra or failure.trial.truth.kind != "matches":
        return failure.missed, failure.extra
    if failure.too_few and not failure.got:
        return standing, ()
    pawns = pawns_of(failure.mask)
    return (), (pawns,) if failure.too_many and pawns and standing in ((), (pawns,)) else ()


def _shown_answers(failure: Comparison, returns: Form, shape: Shape) -> tuple[Any, Any]:
    """The right answer and the given one, as the detector would write them."""
    expected, answer = copy.deepcopy(failure.expected), failure.trial.answer  # Other checks share the right answer.
    if returns in ("corners", "matches"):
        expected = [match_on(shape, match).corner if returns == "corners" else list(match) for match in expected]
    if answer is None:
        return expected, None
    if answer.kind in ("matches", "cells", "empty"):
        return expected, [list(part) if answer.kind == "matches" else part for part in answer.value]
    if answer.kind == "nonzero":
        return expected, tuple(np.array(answer.value, dtype=int).reshape(-1, 2).T)
    if answer.kind == "nonsense" and returns == "value":
        return expected, answer.raw
    return expected, answer.value[0] if answer.kind == "cell" else answer.value


def _brief(value: Any) -> str:
    if isinstance(value, np.ndarray) and value.size > 16:
        return f"an array of {' × '.join(map(str, value.shape))} ({value.dtype})"
    try:
        return " ".join(_short.repr(value).split())[:400]
    except ValueError:  # Python refuses to write an integer of thousands of digits.
        return "a huge number"


def _cells_in_words(match: Match) -> str:
    return " ".join(f"({row}, {column})" for row, column in match.cells[:12]) + (" …" if len(match) > 12 else "")


def _diagram(mask: Mask) -> str:
    lines = ["  " + "".join(f"{column:>3}" for column in range(mask.shape[1]))]
    lines += [f"{n:>2}" + "".join(f"{'.X'[pawn]:>3}" for pawn in row) for n, row in enumerate(mask.tolist())]
    return "\n".join(lines)
