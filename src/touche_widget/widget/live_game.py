"""The inner workings of `Touche`: its traits follow the history, and its bots take their turns."""

from __future__ import annotations

import warnings
from collections.abc import Callable, Sequence
from typing import Any, ClassVar, NamedTuple

import numpy as np
import traitlets
from numpy.typing import NDArray

from ..drawing.frame import Data
from ..engine.cards import Card
from ..engine.layout import BoardLayout
from ..engine.messages import Message
from ..engine.placements import Figure
from ..engine.sides import Side
from ..engine.state import State
from ..engine.turns import Outcome
from ..records.history import History, Node
from ..records.record import Player
from ..records.score import Score
from .annotated import AnnotatedBoard
from .screen import Screen
from .seats import BotFailed, Seats
from .traits import Reading, one_of, same


class Shown(NamedTuple):
    """The values of the read-only traits at one node. `state` is last, so that its observers are too."""

    node: Node
    board: NDArray[np.int8]
    crowns: NDArray[np.bool_]
    hand: tuple[Card, ...]
    turn: int
    over: bool
    winner: Side | None
    figures: tuple[Figure, ...]
    last: Outcome | None
    score: Score
    state: State

    @staticmethod
    def at(node: Node) -> Shown:
        s = node.state
        return Shown(node, s.board, s.crowns, s.hand, s.turn, s.over, s.winner, s.figures, s.last, node.score, s)


class LiveGame(AnnotatedBoard):
    """A history and its seats, on a board."""

    state = Reading[State]()
    board = Reading[NDArray[np.int8]]()
    crowns = Reading[NDArray[np.bool_]]()
    hand = Reading[tuple[Card, ...]]()
    turn = Reading[int]()
    over = Reading[bool]()
    winner = Reading[Side | None]()
    figures = Reading[tuple[Figure, ...]]()
    last = Reading[Outcome | None]()
    score = Reading[Score]()

    show_hands = one_of("show_hands", "turn", "all", "private")
    panel = one_of("panel", None, "moves", "editor", "analysis")
    threats = one_of("threats", False, True)

    _options: ClassVar[tuple[str, ...]] = (*AnnotatedBoard._options, "show_hands", "panel", "threats")
    _positional: ClassVar[tuple[str, ...]] = ("players", "level", "seed", "rules")

    def _start(self, history: History, seats: Seats, options: dict[str, Any]) -> None:
        self._history, self._seats = history, seats
        self._shown = Shown.at(history.current)
        self._screen = Screen(self)
        self._replying = False
        self._replied: Node | None = None  # the last reply of a bot, which the board shows after a pause
        super().__init__(**options)
        history.changing = self._changing

    @property
    def history(self) -> History:
        """The tree of all that was played, variations included."""
        return self._history

    @property
    def players(self) -> tuple[Player, ...]:
        """For each seat its `name` and, for a bot, its kind."""
        return self._seats.players

    @property
    def _grid(self) -> BoardLayout:
        return self.state.rules.board

    def _mask_of(self, side: Side | str) -> NDArray[np.bool_]:
        return self.state.mask(side)

    def _draw(self) -> Data:
        return self._screen.scene() | self._annotations()

    def _announce(self) -> bool:
        before, node = self._shown, self._history.current
        if before.node is node:
            return False
        after = Shown.at(node)
        self._revision += 1
        self._screen.leave(node.state)
        self._shown = after
        if node is not self._replied:
            self._replied = None
        if before.state.position.terms is not self.state.position.terms:
            self._drop_absent_sides()
        self._after_change()
        for name, old, new in zip(Shown._fields, before, after, strict=True):
            if name != "node" and not same(old, new):
                self.notify_change(traitlets.Bunch(name=name, old=old, new=new, owner=self, type="change"))
        return True

    def _drop_absent_sides(self) -> None:
        if self._watch and Side.of(self._watch.side) not in self.state.sides:
            self._watch = None
        if self._scan and Side.of(self._scan.side) not in self.state.sides:
            self._scan = None

    def _replace(self, history: History, seats: Seats) -> None:
        """Put another game on this board."""

        def replace() -> None:
            self._history, self._seats, self._screen.revealed = history, seats, None
            history.changing = self._changing
            self._forget_annotations()

        self._change(replace)

    def _mention_lost_bots(self, players: Sequence[Player]) -> None:
        lost = [
            name
            for name, saved, now in zip(self._screen.names, players, self.players, strict=True)
            if saved.bot != now.bot
        ]
        if lost:
            self._warn(
                Message("lost_bots", "A person now plays for {names:and}: only built-in bots are saved.", names=lost)
            )

    def _warn(self, problem: Message | BotFailed) -> None:
        """Say it at the board and, since that may not be on the screen, to the cell that is running."""
        self._tell(problem, "error" if isinstance(problem, BotFailed) else "warning")
        if not self._answering:
            warnings.warn(str(problem), stacklevel=3)

    def _bot_turn(self, is_reply: bool = False) -> bool:
        """Let the bot whose turn it is make one move, and say if it did."""
        state = self._history.state
        if not self._seats.bot_to_move(state):
            return False
        try:
            with self._lending_lock():
                after = self._seats.bot_move(state, self._screen.names[state.turn])
        except BotFailed as failure:
            self._warn(failure)
            return False
        node = self._history.add("move", after)
        self._replied = node if is_reply else None
        return True

    def _run_bots(self) -> None:
        if self._bot_turn():
            self._waiting.append(self._run_bots)

    def _change_and_reply(self, action: Callable[[], object] = lambda: None) -> None:
        """Make a change, and then let the bots move until it is a person's turn."""

        def change() -> None:
            action()
            self._screen.answered = self._history.state.last
            if self._seats.people and self._reply not in self._waiting:
                self._waiting.append(self._reply)

        self._change(change)

    def _reply(self) -> None:
        if self._waiting:  # What observers have asked for comes first.
            self._waiting.append(self._reply)
        elif self._seats.bot_to_move(self._history.state):
            if self._answering:  # A click is shown at once, before the bot thinks.
                self._replying = True
                self._scenes.now()
                self._replying = False
            if self._bot_turn(is_reply=True):
                self._waiting.append(self._reply)
