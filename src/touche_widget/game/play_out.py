"""Play it out, in the Analysis panel. The board asks for one slice of games after another, until Stop."""

from __future__ import annotations

import math
from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..bots.baselines import greedy
from ..drawing.outline import outline
from ..drawing.protocol import ComparisonScene, SceneParts
from ..engine.moves import Move
from ..simulation.comparing import GAMES, Playouts, compare
from ..simulation.comparison import MoveComparison
from ..simulation.dice import game_seeds
from ..simulation.lineup import Lineup
from .game import Game

FIGURES_IN_A_SLICE = 20_000
"""Games × the figures of the goal. That many take at most about half a second."""


class PlayOut:
    """The comparison of the moves in the position on show, as far as it has come."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self._result: MoveComparison | None = None
        self._winners: list[NDArray[np.int8]] = []
        game.preparers.append(lambda *_: self.forget())

    def forget(self) -> None:
        self._result, self._winners = None, []

    def compare(
        self,
        /,
        moves: Iterable[Move | str] | None = None,
        games: int = GAMES,
        bot: Any = greedy,
        seed: int | None = 0,
        **options: Any,
    ) -> MoveComparison:
        """Play each move out, as `touche_widget.compare` does, from the mover's view. The Analysis panel shows it too.

        >>> from touche_widget import Touche
        >>> Touche.setup(pawns={"red": "d1 e1 d2"}, hands=["JS", ""]).compare(["JS@e2", "JS@e5"]).contenders
        (Move('JS@e2'),)
        """
        state = self.game.state
        result = compare(state.view(), moves, games, bot, seed, **options)

        def show() -> None:
            if self.game.state is state and result.games:
                self._result, self._winners = result, []

        self.game.changes.show(show)
        return result

    def play_more(self) -> None:
        """The next slice of the games that `compare()` would play."""
        view = self.game.state.view()
        playouts = Playouts(view, None, Lineup([greedy] * view.players), seed=0)
        done = sum(part.shape[1] for part in self._winners)
        deals = math.ceil(FIGURES_IN_A_SLICE / view.position.terms.goal / len(playouts.moves))
        if count := min(deals, playouts.deals_at_once(GAMES), GAMES - done):
            winners = [*self._winners, playouts.play(game_seeds(playouts.seed_of_deals, done, count))]
            self._result, self._winners = playouts.comparison(winners, GAMES), winners

    def scene(self) -> SceneParts:
        if self._result is None:
            return {}
        result, words = self._result, self.game.words
        contenders = result.contenders
        comparison: ComparisonScene = {
            "rows": [
                {
                    "move": move,
                    "text": result.name_of(move, words),
                    "outline": outline([move.square] if move.square else []),
                    "chance": share,
                    "low": low,
                    "high": high,
                    "mayBeBest": move in contenders,
                }
                for move, (share, low, high) in result.shares.items()
            ],
            "games": result.games,
            "planned": result.planned,
            "canGoOn": bool(self._winners) and not result.complete,
            "bots": ", ".join(words.screen.get(f"bot_{name}", name) for name in result.bots),
            "conclusion": result.conclusion(words),
        }
        return {"comparison": comparison}
