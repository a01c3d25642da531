"""A vote on the next move."""

from __future__ import annotations

import itertools
from collections import Counter

import numpy as np

from .. import bots
from ..drawing.protocol import SceneParts, VoteRow
from ..drawing.scene import layers
from ..drawing.scene.move_list import move_text
from ..engine.moves import Move
from ..game.game import Game
from ..support.arguments import true_or_false
from ..support.errors import BadInput

MOST_ROWS = 5

_numbers = itertools.count()


class Vote:
    """Each guest picks a move in one position. `choices` has the move of each name."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self.number = next(_numbers)  # A later vote has a higher one, also on another board.
        self.node = game.history.current
        self.choices: dict[str, Move] = {}  # It is replaced as a whole, so that a cell can read it while votes come in.
        self.is_open = True
        self.chances: dict[Move, float] = {}  # the expert's, best first, while they are on show

    @property
    def tally(self) -> Counter[Move]:
        """The votes for each move, the most chosen first. In a tie, the move of the earliest voter comes first."""
        return Counter(dict(Counter(self.choices.values()).most_common()))

    def close(self, chances: bool = False) -> None:
        """Take no more votes, and show the result; with `chances`, beside the expert's chances to win."""
        wants_chances = true_or_false("chances", chances)

        def close() -> None:
            self.is_open = False
            rows = bots.analyse(self.node.state.view()) if wants_chances else ()
            self.chances = {row.move.naming([]): float(row.chance) for row in rows}

        self._game.changes.show(close)

    def play(self) -> None:
        """Close the vote, and play the first move of the tally."""

        def play() -> None:
            if self._game.history.current is not self.node:
                raise BadInput("vote_elsewhere", "This vote is about another position. Go back to it, or vote again.")
            if not self.choices:
                raise BadInput("no_votes", "No one has voted, so there is no move to play.")
            self.is_open = False
            self._game.play(next(iter(self.tally)))

        self._game.changes.locked(play)

    def scene(self, voters: int) -> SceneParts:
        """While the vote is open, this tells only how many have voted."""
        parts: SceneParts = {
            "vote": {"open": self.is_open, "voted": len(self.choices), "voters": voters, "rows": self._rows()}
        }
        if self.choices and not self.is_open:
            board = self.node.state.rules.board
            votes = np.zeros(board.size)
            for move in self.choices.values():
                if move.square:
                    votes[move.square.cell] += 1
            parts["overlay"] = layers.overlay(board, np.where(votes, votes, np.nan), self._game.words.screen["votes"])
        return parts

    def _rows(self) -> list[VoteRow]:
        if self.is_open:
            return []
        tally, chances = self.tally, self.chances
        # The expert's own move is listed too, even if no one chose it.
        moves = dict.fromkeys([*list(tally)[:MOST_ROWS], *list(chances)[:1]])
        state, words = self.node.state, self._game.words
        return [
            {"text": move_text(move, state, words), "count": tally[move], "chance": chances.get(move)} for move in moves
        ]

    def __repr__(self) -> str:
        counts = {str(move): count for move, count in self.tally.items()}
        return f"<{'Open' if self.is_open else 'Closed'} vote: {counts}>"
