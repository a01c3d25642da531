"""Errors that name their cause, and carry a code and fields so that they can be translated."""

from __future__ import annotations

from typing import Any, Self

from .messages import fill
from .tracebacks import short_traceback


class ToucheError(Exception):
    """The base of every error in this package; `code` and `fields` say what went wrong.

    >>> error = ToucheError("no_luck", "No luck on {square}.", square="g4")
    >>> error.code, error.fields, str(error)
    ('no_luck', {'square': 'g4'}, 'No luck on g4.')
    """

    def __init__(self, code: str, template: str, /, **fields: object) -> None:
        super().__init__(fill(template, fields))
        self.code = code
        self.template = template
        self.fields = fields

    def as_a(self, kind: type[ToucheError]) -> ToucheError:
        """The same complaint as another class of error."""
        return kind(self.code, self.template, **self.fields)

    def _render_traceback_(self) -> list[str]:
        return short_traceback(self)

    @classmethod
    def _restore(cls, code: str, template: str, fields: dict[str, object]) -> Self:
        return cls(code, template, **fields)

    def __reduce__(self) -> tuple[Any, ...]:
        return self._restore, (self.code, self.template, self.fields)


class BadInput(ToucheError, ValueError):
    """A value that means nothing in this game, such as an unknown card or level."""


class ImpossiblePosition(BadInput):
    """A setup or edit that the material or the rules do not allow."""


class BadFile(BadInput):
    """A layout, diagram or saved game that cannot be read or written."""


class UnknownOption(ToucheError, TypeError):
    """A keyword that is misspelt or does not exist."""


class MissingExtra(ToucheError, ImportError):
    """An optional dependency that is not installed, or that fails to import."""


class IllegalMove(ToucheError, ValueError):
    """A move that was refused. It changed nothing."""


class UnreadableMove(IllegalMove):
    """Text that is not the notation of any move."""


class RoundOver(IllegalMove):
    """A move after the round was won or drawn."""


class CardNotInHand(IllegalMove):
    """A move with a card that the mover does not hold."""


class WrongSquare(IllegalMove):
    """A card on a square that is not one of its own."""


class SquareTaken(IllegalMove):
    """A pawn onto a pawn of its own side, or onto a crown."""


class IllegalClaim(IllegalMove):
    """A claim of anything but an empty joker square that finishes a figure."""


class IllegalSwap(IllegalMove):
    """A swap of a live card, or a second swap in one turn."""


class IllegalPass(IllegalMove):
    """A pass while there is something else to do."""


class IllegalCrowning(IllegalMove):
    """A named figure that does not count."""
