"""What a check found, for a student to read and for a teacher to count."""

from __future__ import annotations

import base64
from dataclasses import dataclass, field, replace
from html import escape
from typing import Any, Literal, NamedTuple, TypeAlias

from ..patterns import Report
from ..patterns.callee import Arguments
from ..patterns.checker.credit import MOST_FOR_A_MISS
from ..patterns.checker.report import with_code

Number: TypeAlias = int | Literal["extra"]
Labelled: TypeAlias = tuple[tuple[str, str], ...]
Unsolved: TypeAlias = Literal["wrong", "not attempted", "cannot be checked"]

BLANK = "Replace each ... with your own code, then run this cell again."
EVIDENCE = "application/vnd.touche.evidence+json"
"""The MIME type under which a notebook's output keeps what was clicked."""


class Miss(NamedTuple):
    """What the `fault` of `check.value` may return in place of a sentence: with some credit, or a name for the mistake.

    >>> Miss("That is in centimetres. The question asks for metres.", credit=0.5, mistake="unit").credit
    0.5
    """

    reason: str
    credit: float = 0.0
    mistake: str | None = None


@dataclass(frozen=True, repr=False)
class Result:
    """What a check found. It shows itself, and is true if the exercise is solved.

    >>> from touche_widget.exercises import Checks
    >>> result = Checks(1).that(1, False, "Play a move.")
    >>> result.ok, result.state, result.reason
    (False, 'wrong', 'Play a move.')
    """

    ok: bool
    headline: str = ""
    reason: str = ""
    report: Report | None = None
    listing: Labelled = ()
    finding: str = ""  # in words that are the same for all students who have this fault
    mistake: str | None = None  # only one that is proven
    through: Number | None = None  # the earlier exercise that has to be solved first
    unsolved: Unsolved = "wrong"
    share: float = 0.0  # the credit while it is not solved
    footer: str = ""
    evidence: Any = None
    heading: str = ""  # true of every student with this fault, and with nothing in it that a student wrote
    pictures: Labelled = ()  # a caption and an SVG
    error: str = ""  # the class of the exception that the answer raised
    example: Arguments | None = field(default=None, compare=False)  # to trace: those that went wrong, if any did

    @property
    def state(self) -> Literal["solved"] | Unsolved:
        """One of "solved", "wrong", "not attempted" and "cannot be checked"."""
        return "solved" if self.ok else self.unsolved

    @property
    def credit(self) -> float:
        """1 if it is solved. Otherwise at most 0.9, and 0 for a constant or borrowed answer."""
        return 1.0 if self.ok else min(self.share, MOST_FOR_A_MISS)

    def require(self) -> None:
        """Raise an `AssertionError` with the reason, unless it is solved.

        >>> from touche_widget.exercises import Checks
        >>> Checks(1).equal(1, 144, 121).require()
        Traceback (most recent call last):
        AssertionError: ○ Exercise 1: not yet. 144 is not the answer.
        """
        __tracebackhide__ = True  # pytest then points at the caller's line
        if not self.ok:
            raise AssertionError(repr(self))

    def __bool__(self) -> bool:
        return self.ok

    def __getstate__(self) -> dict[str, object]:
        # An input may be of a class that a notebook has defined, which cannot be pickled.
        return vars(self) | {"example": None}

    @property
    def _unsaid(self) -> Labelled:
        """The listing, unless its values are so short that the reason has them all."""
        values = [text for label, text in self.listing if label != "it printed"]
        if any(text not in self.reason for text in values):
            return self.listing
        return tuple(item for item in self.listing if item[0] == "it printed")

    def __repr__(self) -> str:
        parts = [f"{self.headline} {self.reason}".strip(), *(f"{label}:\n{text}" for label, text in self._unsaid)]
        return "\n".join(filter(None, [*parts, "" if self.report is None else str(self.report), self.footer]))

    def _repr_html_(self) -> str:
        color = "#00875a" if self.ok else "#808080" if self.state == "not attempted" else "#c77700"
        columns = "".join(
            f'<div><i>{escape(label)}</i><pre style="margin:.3em 0;background:none">{escape(text)}</pre></div>'
            for label, text in self._unsaid
            if label not in dict(self.pictures)
        )
        columns += "".join(_image(caption, picture) for caption, picture in self.pictures)
        footer = f'<p style="margin:.4em 0 0">{escape(self.footer)}</p>' if self.footer else ""
        return (
            f'<div class="tex2jax_ignore" style="border-left:5px solid {color};padding:.5em .9em">'
            f'<p style="font-size:1.1em;margin:0"><b>{escape(self.headline)}</b> {with_code(self.reason)}</p>'
            f'<div style="display:flex;flex-wrap:wrap;gap:0 2.5em">{columns}</div>{footer}</div>'
        ) + ("" if self.report is None else self.report._repr_html_())

    def _repr_mimebundle_(self, **_: object) -> dict[str, object]:
        return {EVIDENCE: self.evidence} if self.evidence else {}


def _image(caption: str, picture: str) -> str:
    # An image survives the sanitising of a notebook that is not trusted; inline SVG does not.
    source = f"data:image/svg+xml;base64,{base64.b64encode(picture.encode()).decode()}"
    return f'<div><i>{escape(caption)}</i><br><img src="{source}" alt="{escape(caption)}" style="margin:.3em 0"></div>'


def solved(reason: str = "", example: Arguments | None = None) -> Result:
    return Result(True, reason=reason, example=example)


def wrong(reason: str, credit: float = 0.0, example: Arguments | None = None, **details: Any) -> Result:
    details.setdefault("finding", reason.strip())
    return Result(False, reason=reason.strip(), share=credit, example=example, **details)


def not_attempted(reason: str = BLANK, example: Arguments | None = None) -> Result:
    return Result(False, reason=reason, unsolved="not attempted", example=example)


def without_credit(result: Result, state: Unsolved, reason: str) -> Result:
    """A failure that says nothing of the student's work, and so earns nothing."""
    return replace(result, reason=reason, finding="", heading="", mistake=None, unsolved=state, share=0.0)


def title_of(number: Number) -> str:
    return "Extension" if number == "extra" else f"Exercise {number}"


def numbered(result: Result, number: Number) -> Result:
    """The result with the headline of an exercise."""
    state = "not yet" if result.state == "wrong" else result.state
    return replace(result, headline=f"{'✓' if result else '○'} {title_of(number)}: {state}.")
