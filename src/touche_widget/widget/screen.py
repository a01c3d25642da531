"""What a game's board shows, and above all what it does not: a card that is not on show stays in Python."""

from __future__ import annotations

from itertools import pairwise
from typing import TYPE_CHECKING

from .. import bots
from ..drawing.frame import Data
from ..drawing.move_list import move_list
from ..drawing.scene import board_scene, figure_outlines, hand_scene, table_scene
from ..drawing.status import goal_text, seat_names, standing, status
from ..engine.crowning import Crowning
from ..engine.messages import Message
from ..engine.moves import Move
from ..engine.state import State
from ..engine.terms import LEVELS
from ..engine.turns import Outcome
from . import panels

if TYPE_CHECKING:
    from .live_game import LiveGame

MOST_CHOICES = 8


class Screen:
    """The part of a game that is about its display: the curtain, a choice being made, a hint."""

    def __init__(self, game: LiveGame) -> None:
        self.game = game
        self.hidden = False
        self.revealed: tuple[int, int] | None = None  # the round and seat for which the curtain was opened
        self.choice: tuple[Move, list[Crowning]] | None = None
        self.hint: bots.Hint | None = None
        self.answered: Outcome | None = None  # the person's move that the bots are replying to
        self._analysis: bots.Analysis | None = None

    def leave(self, after: State) -> None:
        """Forget what belongs to the position on show. The curtain stays open only within one turn."""
        self.choice = self.hint = self._analysis = None
        if (after.round, after.turn) != (self.game.state.round, self.game.turn) and len(self.game._seats.people) > 1:
            self.revealed = None

    @property
    def names(self) -> list[str]:
        return seat_names(self.game.state, self.game.players, self.game._words)

    @property
    def seat(self) -> int | None:
        """Whose hand belongs beside the board. Someone who plays only bots keeps theirs in sight."""
        game = self.game
        people = game._seats.people
        if game.over and game.panel != "editor":
            return None
        if game.turn in people or game.show_hands == "all" or game.panel == "editor":
            return game.turn
        return people[0] if len(people) == 1 else None

    @property
    def _holder(self) -> tuple[int, int] | None:
        return None if self.seat is None else (self.game.state.round, self.seat)

    @property
    def curtain(self) -> bool:
        if self.seat is None or self.game.state.rules.free_play:
            return False
        return self.revealed != self._holder if self.game.show_hands == "private" else self.hidden

    def set_curtain(self, closed: bool) -> None:
        self.hidden = closed and self.game.show_hands != "private"
        self.revealed = None if closed else self._holder

    @property
    def mover_on_show(self) -> bool:
        return self.seat == self.game.turn and not self.curtain and not self.game.over

    def scene(self) -> Data:
        game, words, names = self.game, self.game._words, self.names
        state, node, seats = game.state, game.history.current, game._seats
        all_open = game.show_hands == "all" and not self.curtain and not state.rules.free_play
        scene = {
            "mode": "game",
            **board_scene(state, state.last),
            **table_scene(state, game.players, game.score, words, range(state.players) if all_open else ()),
            "hand": None if self.seat is None or self.curtain else hand_scene(state, self.seat, self.mover_on_show),
            "curtain": names[self.seat] if self.curtain and self.seat is not None else None,
            "showHands": game.show_hands,
            "botToMove": seats.bot_to_move(state) and not game._replying,
            "replying": game._replying,
            "bots": list(bots.BUILT_IN),
            "nextLevel": dict(pairwise(LEVELS)).get(state.level),
            "botsOnly": not seats.people,
            "pause": game._replied is node,
            "canUndo": seats.undo_target(node) is not node,
            "canRedo": node.next is not None,
            "status": status(state, names, words, self.answered if game._replied is node else None),
            "caption": f"{goal_text(state, words)} · {words.say(standing(state, names, words))}",
            "panel": game.panel,
            "comment": "" if game.panel == "moves" else node.comment,
            "threats": panels.threats(state) if game.threats else None,
        }
        return scene | self._panel() | self._choice() | self._hint()

    def _panel(self) -> Data:
        game = self.game
        if game.panel == "moves":
            return {"moves": move_list(game.history, game._words)}
        if game.panel == "editor":
            return {"standing": panels.standing_placements(game.state, game._words)}
        if game.panel == "analysis" and self.mover_on_show:
            self._analysis = self._analysis or bots.analyse(game.state.view())
            return {"analysis": panels.analysis(self._analysis, game._words)}
        return {}

    def _choice(self) -> Data:
        if self.choice is None:
            return {}
        move, crownings = self.choice
        prompt = Message(
            "choose", "{name}, this pawn can be crowned in more than one way. Choose.", name=self.names[self.game.turn]
        )
        return {
            "choice": {
                "square": move.square,
                "side": str(self.game.state.side),
                "options": [figure_outlines(crowning) for crowning in crownings[:MOST_CHOICES]],
                "more": len(crownings) > MOST_CHOICES,
            },
            "status": {"text": self.game._words.say(prompt), "tone": "good"},
        }

    def _hint(self) -> Data:
        if self.hint is None or not self.mover_on_show or self.choice:
            return {}
        return panels.hint(self.hint, self.game._words)
