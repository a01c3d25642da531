"""Moves and their notation."""

from __future__ import annotations

import re
from collections.abc import Iterable
from typing import Any, Literal, NoReturn, TypeAlias

from ..support.arguments import is_collection
from ..support.errors import BadInput, UnreadableMove
from .cards import Card
from .squares import Square, in_reading_order, read_squares

MoveKind: TypeAlias = Literal["place", "claim", "swap", "pass"]

_SWAP = re.compile(r"swap\s*(.+)", re.IGNORECASE)
_PAWN = re.compile(r"([^@]+)@([^!=]+)(!?)\s*(?:=(.+))?")
_BARE_SQUARE = re.compile(r"([a-zA-Z][0-9]{1,3})\s*([!=].*)?")
_LONGEST = 4000


class Move(str):
    """A move. It is a `str` in standard notation, so `"7S@g4" in game.legal_moves()` works.

    `7S@g4` places a pawn, `7S@g4!` calls "Touché!", `*@f6` claims a joker square, and
    `3S@f1=e1,f1,g1,h1,i1` names the figure to crown. The other two are `swap 7S` and `pass`.

    >>> move = Move("7♠ @ G4!")
    >>> move, move.kind, move.card, move.square, move.touche
    (Move('7S@g4!'), 'place', '7S', 'g4', True)
    """

    __slots__ = ("card", "figures", "kind", "square", "touche")

    kind: MoveKind
    card: Card | None
    square: Square | None
    touche: bool
    figures: tuple[tuple[Square, ...], ...]

    def __new__(cls, text: object) -> Move:
        if isinstance(text, Move):
            return text
        notation = text.strip() if isinstance(text, str) and len(text) <= _LONGEST else ""
        try:
            if notation.lower() == "pass":
                return PASS
            if match := _SWAP.fullmatch(notation):
                return make_move("swap", Card(match[1]))
            if match := _PAWN.fullmatch(notation):
                card, square, call, named = match.groups()
                figures = [_read_figure(part) for part in named.split("+")] if named else []
                if card.strip() == "*":
                    return make_move("claim", None, Square(square), bool(call), figures)
                return make_move("place", Card(card), Square(square), bool(call), figures)
        except BadInput as error:
            raise error.as_a(UnreadableMove) from None
        raise UnreadableMove(
            "unreadable_move",
            "{text!r} is not a move. Write 7S@g4 to place, 7S@g4! to capture, *@f6 to claim, swap 7S, or pass.",
            text=text,
        )

    def naming(self, figures: Iterable[Any]) -> Move:
        """This move with the figures to crown, such as one of `state.crownings(move)`.

        >>> Move("JS@e2").naming(["d1 e1 d2 e2"])
        Move('JS@e2=d1,e1,d2,e2')
        """
        listed = figures if is_collection(figures) else [figures]
        named = [",".join(read_squares(figure, (0, 0))) for figure in listed]
        plain = self.partition("=")[0]
        return Move(f"{plain}={'+'.join(named)}" if named else plain)

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError("A Move cannot be changed. Make another with Move(...).")

    def __delattr__(self, name: str) -> NoReturn:
        self.__setattr__(name, None)

    def __reduce__(self) -> tuple[Any, ...]:
        return Move, (str(self),)

    def __repr__(self) -> str:
        return f"Move({str(self)!r})"


def unwrapped(wish: object) -> object:
    """The move of a hint or of a row of an analysis, which count as moves everywhere; anything else as it is."""
    return getattr(wish, "move", wish)


def listed_wishes(wishes: object) -> list[object]:
    """Several moves, or one on its own."""
    wishes = unwrapped(wishes)
    return list(wishes) if is_collection(wishes) else [wishes]


def bare_square(text: object) -> tuple[str, str] | None:
    """The square and what follows it, if a move is written without its card, as in `g4` or `g4!`."""
    match = _BARE_SQUARE.fullmatch(text.strip()) if isinstance(text, str) else None
    return None if match is None else (match[1].lower(), match[2] or "")


def _read_figure(text: str) -> tuple[Square, ...]:
    return in_reading_order(map(Square, text.replace(",", " ").split() or [text]))


def make_move(
    kind: MoveKind,
    card: Card | None = None,
    square: Square | None = None,
    touche: bool = False,
    figures: Iterable[tuple[Square, ...]] = (),
) -> Move:
    """Put a move together from parts that have been checked."""
    figures = tuple(figures)
    text = {"place": f"{card}@{square}", "claim": f"*@{square}", "swap": f"swap {card}", "pass": "pass"}[kind]
    if touche:
        text += "!"
    if figures:
        text += "=" + "+".join(",".join(figure) for figure in figures)
    move = str.__new__(Move, text)
    parts = {"kind": kind, "card": card, "square": square, "touche": touche, "figures": figures}
    for name, value in parts.items():
        object.__setattr__(move, name, value)
    return move


PASS = make_move("pass")
