"""What a move did."""

from __future__ import annotations

from typing import NamedTuple

from .moves import Move
from .sides import Side
from .tables.placements import Figure


class Outcome(NamedTuple):
    """What a move did: the side that lost a pawn to it, the new figures, or that the call was forgotten."""

    move: Move
    seat: int
    side: Side
    captured: Side | None = None
    figures: tuple[Figure, ...] = ()
    forgotten_call: bool = False

    def __repr__(self) -> str:
        events = [f"{self.side} played {self.move}"]
        if self.forgotten_call:
            events.append("forgot to call Touché!")
        if self.captured is not None:
            events.append(f"captured a {self.captured} pawn")
        events += [f"crowned the {figure.shape} {' '.join(figure.squares)}" for figure in self.figures]
        return f"<{', '.join(events)}>"
