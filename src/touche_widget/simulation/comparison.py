"""What came out of `compare`: a share for each move, and the differences between them."""

from __future__ import annotations

import math
from collections.abc import Sequence
from statistics import NormalDist
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..drawing.pictures.export import export
from ..drawing.pictures.intervals import IntervalRow, intervals_svg
from ..drawing.scene.move_list import whole_move_text
from ..engine.moves import Move
from ..engine.rulebook import accept, carry_out
from ..engine.view import View
from ..languages.words import Words, words_in
from ..support.errors import BadInput, ToucheError
from ..support.files import FileName
from ..support.table import Table, Value, to_text
from ..tournaments.results import Z_95, wilson
from .runs import Share

SHOWN = 12
NAMED = 4


class Difference(NamedTuple):
    """One move's share of wins minus another's, from -1 to 1, and the 95% interval of that `difference`."""

    difference: float
    low: float
    high: float


def paired_difference(first: NDArray[np.bool_], second: NDArray[np.bool_], z: float = Z_95) -> Difference:
    """Only a deal that one move wins and the other does not tells them apart.

    The interval is Bonett and Price's: it adds one such deal for each move, so it holds for few games too.
    """
    games, gained, lost = len(first), int((first & ~second).sum()), int((second & ~first).sum())
    gain, loss = (gained + 1) / (games + 2), (lost + 1) / (games + 2)
    margin = z * math.sqrt((gain + loss - (gain - loss) ** 2) / (games + 2))
    return Difference((gained - lost) / max(games, 1), max(gain - loss - margin, -1.0), min(gain - loss + margin, 1.0))


class SharesByMove(dict[Move, Share]):
    """A move may be spelt in any way that `play` takes."""

    view: View

    def __missing__(self, wish: object) -> Share:
        return self[self.known(wish)]

    def __contains__(self, wish: object) -> bool:
        try:
            self.known(wish)
        except ToucheError:
            return False
        return True

    def get(self, wish: Any, default: Any = None) -> Any:
        return self[wish] if wish in self else default  # noqa: SIM401 (this is `get`)

    def known(self, wish: object) -> Move:
        move = accept(self.view.position, self.view.hand, wish)
        if not super().__contains__(move):
            raise BadInput("not_compared", "{move} was not compared. Use {moves:or}.", move=move, moves=[*self][:SHOWN])
        return move


class MoveComparison:
    """For each move the `shares` of the games that the mover's side won, highest first. A draw is no win.

    `games` is how many each move got, and `complete` is false after an interrupt.

    >>> from touche_widget import State, compare
    >>> result = compare(State.setup(pawns={"red": "d1 e1 d2"}, hands=["JS", ""]), ["JS@e5", "JS@e2"])
    >>> result.contenders
    (Move('JS@e2'),)
    """

    def __init__(
        self, view: View, moves: Sequence[Move], won: NDArray[np.bool_], bots: Sequence[str], planned: int, seed: int
    ) -> None:
        self._view, self.bots = view, tuple(dict.fromkeys(bots))
        self._won = dict(zip(moves, won, strict=True))
        self.games, self.planned, self.seed = won.shape[1], planned, seed
        self.complete = self.games == planned
        self.shares = SharesByMove()
        self.shares.view = view
        for move in sorted(moves, key=lambda move: -self._won[move].sum()):
            share = int(self._won[move].sum()) / max(self.games, 1)
            self.shares[move] = Share(share, *wilson(share, self.games))

    def difference(self, first: Move | str, second: Move | str) -> Difference:
        """How much more often the first move wins than the second, on the same deals."""
        first, second = self.shares.known(first), self.shares.known(second)
        return Difference(0.0, 0.0, 0.0) if first == second else paired_difference(self._won[first], self._won[second])

    @property
    def contenders(self) -> tuple[Move, ...]:
        """The moves that may be the best. The best is among them at least 95 times in 100.

        Of many moves one comes first by luck, so the more there are, the further behind a move must be to drop out.
        """
        first, *others = self.shares
        z = NormalDist().inv_cdf(1 - 0.025 / max(len(others), 1))
        return first, *(move for move in others if paired_difference(self._won[first], self._won[move], z).low <= 0)

    def conclusion(self, words: Words) -> str:
        """What these games do and do not show, in a sentence."""
        names = [self.name_of(move, words) for move in self.contenders]
        if len(self.shares) == 1 or not self.games:
            return ""
        if len(names) == 1:
            return words.screen["compared_best"].format(move=names[0])
        if len(names) > NAMED:
            return words.screen["compared_many"].format(n=len(names))
        moves = f"{', '.join(names[:-1])} {words.screen['and']} {names[-1]}"
        return words.screen["compared_close"].format(moves=moves)

    def name_of(self, move: Move, words: Words) -> str:
        """A move as it is shown. A forgotten call says so, or it would pass for the capture."""
        text = whole_move_text(move, self._view, words)
        is_forgotten = carry_out(self._view.position, move)[1].forgotten_call
        return words.screen["compared_no_call"].format(move=text) if is_forgotten else text

    @property
    def _title(self) -> str:
        planned = "1 game" if self.planned == 1 else f"{self.planned:,} games"
        games = planned if self.complete else f"{self.games:,} of {planned} (stopped)"
        return f"Wins for {self._view.side} in {games} after each move, played on by {' and '.join(self.bots)}"

    def _gap(self, move: Move) -> str:
        first = next(iter(self.shares))
        if move == first:
            return ""
        difference, low, high = (round(100 * part, 1) + 0.0 for part in self.difference(move, first))
        return f"{difference:+.1f} ({low:+.1f} to {high:+.1f})"

    def _notes(self) -> list[str]:
        notes = [self.conclusion(words_in("en"))]
        if len(self.shares) > SHOWN:
            notes.insert(0, f"The other {len(self.shares) - SHOWN} moves are in .shares.")
        return [note for note in notes if note]

    def _on_show(self) -> list[tuple[Move, Share]]:
        return list(self.shares.items())[:SHOWN] if self.games else []

    def __repr__(self) -> str:
        rows: list[list[Value]] = [
            [self.name_of(move, words_in("en")), share, (low, high), self._gap(move)]
            for move, (share, low, high) in self._on_show()
        ]
        table = Table(self._title, ["move", "wins", "95% interval", "points from the first"], rows)
        return "\n".join([to_text(table), *self._notes()])

    def svg(self) -> str:
        """A picture of the shares with their intervals, and of what follows from them."""
        contenders = self.contenders
        rows = [
            IntervalRow(self.name_of(move, words_in("en")), *share, self._gap(move), move in contenders)
            for move, share in self._on_show()
        ]
        return intervals_svg(self._title, ("wins, with 95% interval", "points from the first"), rows, self._notes())

    _repr_svg_ = svg

    def export(self, path: FileName, style: str = "screen") -> None:
        """Write the picture as `.svg`, `.png` or `.html`."""
        export(path, style, lambda _: self.svg())
