"""`Touche`: the game as a widget. A click and a call take the same path into the same history."""

from __future__ import annotations

import os
from collections.abc import Mapping, Sequence
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from .. import bots
from ..drawing.replay import replay_html
from ..engine.arguments import true_or_false
from ..engine.errors import BadInput, RoundOver, UnreadableMove
from ..engine.files import write_atomically
from ..engine.moves import Move
from ..engine.rules import Rules
from ..engine.sides import Side
from ..engine.state import State
from ..engine.terms import Level, agree
from ..records import saved_game
from ..records.history import History, Node
from ..records.record import Record
from .live_game import LiveGame
from .requests import Requests
from .seats import Players, Seats
from .traits import ReadOnly, changed_by_playing
from .wire import Handler


class Touche(LiveGame):
    """A game of Touché: a clickable board that cells can script.

    `players` is a count, or a list of names and bots. The options are traits as well: `show_hands`
    ("turn", "all", "private"), `language` ("en", "nl"), `projector`, `threats`, `selected` and
    `panel` ("moves", "editor", "analysis").

    >>> game = Touche(players=2, level=1, seed=7)
    >>> game.play("9D@b6")
    >>> game.last, game.turn
    (<red played 9D@b6>, 1)
    """

    def __init__(
        self,
        players: Players = 2,
        level: Level = 1,
        seed: int | None = None,
        *,
        rules: Rules | None = None,
        **options: Any,
    ) -> None:
        seats = Seats.of(players)
        self._start(History(State.new(len(seats.players), level, seed, rules=rules)), seats, options)
        self._change_and_reply()

    @classmethod
    def setup(
        cls,
        pawns: Mapping[Any, Any] | None = None,
        crowned: Mapping[Any, Any] | None = None,
        hands: Sequence[Any] | None = None,
        turn: int = 0,
        players: Players = 2,
        level: Level = 1,
        seed: int | None = 0,
        *,
        rules: Rules | None = None,
        **options: Any,
    ) -> Self:
        """Start from a position of your own. Short hands are filled, and whatever counts is crowned.

        >>> Touche.setup(pawns={"red": "d1 e1 d2"}, hands=["JS 2C", ""]).hand[:2]
        ('JS', '2C')
        """
        state = State.setup(pawns, crowned, hands, turn, len(Seats.of(players).players), level, seed, rules=rules)
        return cls.from_state(state, players, **options)

    @classmethod
    def from_state(cls, state: State, players: Players | None = None, **options: Any) -> Self:
        """Put a `State` on a board.

        >>> Touche.from_state(State.new(seed=7), players=["Ada", "Bo"]).players[0].name
        'Ada'
        """
        game = cls._showing(History(state), state.players if players is None else players, options)
        game._change_and_reply()
        return game

    @classmethod
    def from_diagram(
        cls,
        text: Any,
        players: Players | None = None,
        level: Level = None,
        seed: int | None = 0,
        *,
        rules: Rules | None = None,
        **options: Any,
    ) -> Self:
        """Start from a text board, as `diagram` writes it or as typed by hand.

        >>> Touche.from_diagram(Touche(players=3).diagram()).state.players
        3
        """
        count = None if players is None else len(Seats.of(players).players)
        return cls.from_state(
            State.from_diagram(text, seed, rules=rules, players=count, level=level), players, **options
        )

    @classmethod
    def load(cls, source: Any, players: Players | None = None, **options: Any) -> Self:
        """Open a saved file, or a game of a tournament. `players` seats other people or bots."""
        record = getattr(source, "record", source)
        if isinstance(record, Record):
            return cls._showing(record.history.copy(), record.players if players is None else players, options)
        record = saved_game.load(source)
        game = cls._showing(record.history, record.players if players is None else players, options)
        if players is None:
            game._mention_lost_bots(record.players)
        return game

    @classmethod
    def _showing(cls, history: History, players: object, options: dict[str, Any]) -> Self:
        seats, state = Seats.of(players), history.state
        fixed = {"players": state.players, "level": state.level, "seed": state.seed, "rules": state.rules}
        wished = {name: options.pop(name) for name in fixed if options.get(name) is not None}
        for name, wish in (wished | {"players": len(seats.players)}).items():
            if (agree(state.rules, state.players, wish).level if name == "level" else wish) != fixed[name]:
                raise BadInput(
                    "fixed_option",
                    "This position was made with another value of {name}, so {wish!r} cannot apply.",
                    name=name,
                    wish=wish,
                )
        game = cls.__new__(cls)
        game._start(history, seats, {name: value for name, value in options.items() if name not in fixed})
        return game

    def _handlers(self) -> dict[str, Handler]:
        return super()._handlers() | Requests(self).handlers()

    # Playing

    def play(self, move: Move | str, square: str | None = None, touche: bool = False) -> None:
        """Play a move: `"7S@g4"`, a bare square, or a card and a square. Bots reply before this returns.

        >>> game = Touche.setup(pawns={"blue": "g4"}, hands=["7S", ""])
        >>> game.play("7S", "g4", touche=True)
        >>> game.last
        <red played 7S@g4!, captured a blue pawn>
        """
        if square is not None:
            if not isinstance(square, str):
                raise UnreadableMove(
                    "square_not_text", 'Name the square, as in play("7S", "g4"), not {square!r}.', square=square
                )
            move = f"{move}@{square}"
        if true_or_false("touche", touche) and isinstance(move, str) and "!" not in move:
            pawn, equals, figures = move.partition("=")
            move = f"{pawn.strip()}!{equals}{figures}"
        with self._lock:
            if self._busy and all(waiting == self._reply for waiting in self._waiting):
                self._history.state.play(move)  # An observer's move has to wait, but its refusal need not.
            self._change_and_reply(lambda: self._history.play(move))

    def legal_moves(self) -> tuple[Move, ...]:
        """What the seat to move may do."""
        return self.state.legal_moves()

    def mask(self, side: Side | str) -> NDArray[np.bool_]:
        """True where a side has a pawn."""
        return self.state.mask(side)

    @property
    def moves(self) -> list[Move]:
        """The moves of this round that led here."""
        return self._history.moves

    @property
    def rules(self) -> Rules:
        return self.state.rules

    @property
    def level(self) -> Level:
        return self.state.level

    @property
    def seed(self) -> int:
        """The seed of the deal, also if it was random: `Touche(seed=game.seed)` deals the same cards."""
        return self.state.seed

    def __setattr__(self, name: str, value: object) -> None:
        if name == "level":
            raise ReadOnly("level_read_only", "A round keeps its level. Deal another with game.new_round(level=...).")
        if name in self._positional:
            raise ReadOnly("game_read_only", "A game keeps its {name}. Make another: Touche({name}=...).", name=name)
        if name in ("moves", "history"):
            raise changed_by_playing(name)
        super().__setattr__(name, value)

    def undo(self) -> None:
        """Take back a move or an edit; against bots, back to the last decision of a person."""
        self._change(lambda: self._history.goto(self._seats.undo_target(self._history.current)))

    def redo(self) -> None:
        """Play again what `undo` took back."""
        self._change(lambda: self._history.goto(self._seats.redo_target(self._history.current)))

    def new_round(self, level: Level = None) -> None:
        """Deal the next round, at the same level or another. `score` counts the rounds won.

        >>> game = Touche()
        >>> game.new_round(level=2)
        >>> game.level, game.turn, game.score
        (2, 1, {'red': 0, 'blue': 0})
        """
        self._change_and_reply(lambda: self._history.add("deal", self._history.state.next_round(level)))

    # Exploring

    def edit(
        self,
        pawns: Mapping[Any, Any] | None = None,
        empty: Any = None,
        crowned: Mapping[Any, Any] | None = None,
        hands: Sequence[Any] | None = None,
        turn: int | None = None,
    ) -> None:
        """Change the position, as a step that `undo` takes back.

        >>> game = Touche()
        >>> game.edit(pawns={"red": "e5 f5"}, hands=["7S JK", None])
        >>> int(game.mask("red").sum()), game.hand[:2]
        (2, ('7S', 'JK'))
        """

        def edit() -> None:
            before = self._history.state
            if (after := before.edit(pawns, empty, crowned, hands, turn)) != before:
                self._history.add("edit", after)

        self._change(edit)

    def goto(self, node: Node | int) -> None:
        """Go to a node of `history`."""
        self._change(lambda: self._history.goto(node))

    def promote(self, node: Node | int | None = None) -> None:
        """Make the line through a node (by default the current one) the main line."""
        self._change(lambda: self._history.promote(node))

    def delete(self, node: Node | int | None = None) -> None:
        """Remove a node (by default the current one) and all that follows it."""
        self._change(lambda: self._history.delete(node))

    def comment(self, text: str, node: Node | int | None = None) -> None:
        """Set the comment on a node (by default the current one)."""
        self._change(lambda: self._history.comment(text, node))

    @property
    def record(self) -> Record:
        """The history and the players, which is all that `save` writes."""
        return Record(self._history, self.players)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the whole game to a file, such as `"x.touche.json"`. The file discloses all cards."""
        with self._lock:
            saved_game.save(self.record, path)

    def export_html(self, path: str | os.PathLike[str]) -> None:
        """Write one HTML file that replays the game offline, with its variations, comments and hands."""
        with self._lock:
            write_atomically(path, replay_html(self.record, self._words))

    def diagram(self) -> str:
        """The position as text that `from_diagram` reads. It shows no hands."""
        return self.state.diagram()

    __repr__ = diagram

    def copy(self) -> Self:
        """An independent game with the same history, players and options."""
        with self._lock:
            return self._showing(self._history.copy(), self._seats.entries(), self._option_values())

    __copy__ = copy

    def __deepcopy__(self, memo: object) -> Self:
        return self.copy()

    def __reduce__(self) -> tuple[Any, ...]:
        return _unpickled, (self.record, self._seats.entries(picklable=True), self._option_values())

    # Bots

    def step(self) -> None:
        """Let the bot whose turn it is make one move."""
        self._check_bots_turn()
        self._change(self._bot_turn)

    def run(self) -> None:
        """Let the bots move until the round is over or it is a person's turn.

        >>> game = Touche([bots.greedy, bots.random], seed=1)
        >>> game.run()
        >>> game.over
        True
        """
        if not self.over:
            self._check_bots_turn()
        self._change(self._run_bots)

    def _check_bots_turn(self) -> None:
        self._check_not_over()
        if not self._seats.bot_to_move(self.state):
            raise BadInput(
                "persons_turn", "It is the turn of {name}, who is no bot. Use play.", name=self._screen.names[self.turn]
            )

    def _check_not_over(self) -> None:
        if self.over:
            raise RoundOver("round_over", "The round is over. Undo a move, or start a new round.")

    def hint(self) -> bots.Hint:
        """A good move with its reason, also marked on the board.

        >>> Touche.setup(pawns={"red": "d1 e1 d2"}, hands=["JS", ""]).hint().move
        Move('JS@e2')
        """
        with self._lock:
            self._check_not_over()
            self._screen.hint = hint = bots.hint(self.state.view())
            self._notice = None
            self._redraw()
            return hint

    def analyse(self) -> bots.Analysis:
        """Each legal move with its chance to win, best first, from what the mover can see."""
        return bots.analyse(self.state.view())


def _unpickled(record: Record, players: list[Any], options: dict[str, Any]) -> Touche:
    game = Touche._showing(record.history, players, options)
    game._mention_lost_bots(record.players)
    return game
