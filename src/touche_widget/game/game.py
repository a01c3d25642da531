"""`Game`: a history and its seats. A click and a call take the same path into the same history."""

from __future__ import annotations

import warnings
from collections import deque
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from ..bots.matches import BotFailed
from ..bots.review import line_through
from ..drawing.scene.status import seat_names
from ..engine import refusals
from ..engine.cards import Card
from ..engine.moves import Move
from ..engine.outcome import Outcome
from ..engine.sides import Side
from ..engine.state import State
from ..engine.tables.placements import Figure
from ..engine.terms import Level
from ..languages.words import Words, words_in
from ..records.history import History, Node
from ..records.record import Player, Record
from ..records.score import Score
from ..support.arguments import true_or_false
from ..support.errors import BadInput, UnreadableMove
from ..support.messages import Message
from .changes import Changes
from .seats import Seats

T = TypeVar("T")


@dataclass
class Options:
    """How a game is shown. A widget stands in for this, with a trait for each field."""

    language: str = "en"
    show_hands: str = "turn"
    panel: str | None = None
    threats: bool = False
    aids: bool = True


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


class Game:
    """The history, the seats, and the bots' replies. `shown` follows the history, one announced change at a time.

    >>> from touche_widget import bots
    >>> game = Game(History(State.new(seed=7)), Seats.of(["Ada", bots.greedy]))
    >>> game.play("9D@b6")
    >>> len(game.history.moves), game.state.turn
    (2, 0)
    """

    def __init__(self, history: History, seats: Seats, options: Any = None) -> None:
        self.changes = Changes()
        self.changes.announce = self._announce
        self.history, self.seats = history, seats
        self.options: Options = Options() if options is None else options
        self.shown = Shown.at(history.current)
        # Before each change is shown, and after it, these are called with the old and the new values.
        self.preparers: list[Callable[[Shown, Shown], object]] = []
        self.listeners: list[Callable[[Shown, Shown], object]] = []
        # Before those listeners, these clear away what was for the eyes of someone who has left the board.
        self.clearers: list[Callable[[], object]] = []
        self.saved_version: object = self.version
        self.hand_hidden = False  # by Hide the hand; private hands have a curtain anyway
        self.reply: Node | None = None  # the last reply of a bot, which the board shows after a pause
        self.guest_seats: Mapping[int, str] = {}  # A room says here which seats it has given to whom.
        self._unheard: deque[Callable[[], object]] = deque()
        history.guard = self.changes.make_now

    @property
    def state(self) -> State:
        return self.shown.state

    @property
    def record(self) -> Record:
        options = self.options
        return Record(self.history, self.seats.players, options.show_hands, options.language, options.aids)

    @property
    def words(self) -> Words:
        return words_in(self.options.language)

    @property
    def away(self) -> dict[int, str]:
        """The seats that guests play on their own phones, with their names."""
        return {seat: name for seat, name in self.guest_seats.items() if seat in self.seats.people}

    @property
    def players(self) -> list[Player]:
        """Who is in each seat now. A guest's name is not saved with the game."""
        away = self.away
        return [Player(away[seat]) if seat in away else player for seat, player in enumerate(self.seats.players)]

    @property
    def names(self) -> list[str]:
        return seat_names(self.state, self.players, self.words)

    @property
    def replying(self) -> bool:
        """A click is being shown, and the bots think next."""
        return self.changes.answering and self.changes.busy and self.seats.bot_to_move(self.state)

    @property
    def in_play(self) -> Node:
        """Where play stands. That is the node on show, unless someone is looking back."""
        return self.history.looking_from or self.shown.node

    @property
    def person_at_board(self) -> int:
        """The seat of the last person who had the turn, or else the first person's."""
        people, node = self.seats.people, self.in_play
        while len(people) > 1 and node.state.turn not in people and node.parent:
            node = node.parent
        return node.state.turn if node.state.turn in people else next(iter(people), 0)

    @property
    def has_secret_hands(self) -> bool:
        return (self.options.show_hands != "all" or bool(self.away)) and not self.state.rules.free_play

    def is_disclosed(self, end: Node) -> bool:
        """May all see the cards of the line that ends here? To win in a variation does not end the round in play."""
        start = self.history.looking_from
        if start is None or start.state.round > end.state.round:
            return end.state.over
        return end.state.over and line_through(start)[-1].state.over

    @property
    def version(self) -> object:
        """A value that differs after each change to the tree."""
        return self.history, len(self.history), self.history.rewrites

    @property
    def unsaved(self) -> bool:
        """Has the tree changed since it was made, opened or saved?"""
        return self.saved_version != self.version

    def saving(self, write: Callable[[Record], T]) -> T:
        written = write(self.record)
        self.saved_version = self.version
        return written

    def _announce(self) -> bool:
        before, node = self.shown, self.history.current
        if node is self.history.looking_from:
            self.history.looking_from = None
        if before.node is not node:
            after = Shown.at(node)
            for prepare in self.preparers:
                prepare(before, after)
            self.changes.revision += 1
            self.changes.notice = None
            self.reply = node if node is self.reply else None
            self.shown, self._unheard = after, deque([partial(call, before, after) for call in self.listeners])
        for clear in self.clearers:  # The board can also change hands while its position stays.
            clear()
        while self._unheard:
            self._unheard.popleft()()
        return before.node is not node

    def replace(self, history: History, seats: Seats) -> None:
        """Go on with another game."""

        def replace() -> None:
            history.guard = self.changes.make_now
            self.history, self.seats = history, seats
            self.saved_version = self.version

        self.changes.make(replace)

    # Playing

    def play(self, move: Move | str, square: str | None = None, touche: bool = False) -> None:
        """Play a move: `"7S@g4"`, a bare square, or a card and a square. Bots reply before this returns.

        >>> from touche_widget import Touche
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

        def play() -> None:
            if self.changes.busy and all(waiting == self._reply for waiting in self.changes.waiting):
                self.history.state.play(move)  # An observer's move has to wait, but its refusal need not.
            self.change_and_reply(lambda: self.history.play(move))

        self.changes.locked(play)

    def undo(self) -> None:
        """Take back a move or an edit; against bots, back to the last decision of a person."""
        self.changes.make(lambda: self.history.goto(self.seats.undo_target(self.history.current)))

    def redo(self) -> None:
        """Play again what `undo` took back."""
        self.changes.make(lambda: self.history.goto(self.seats.redo_target(self.history.current)))

    def new_round(self, level: Level = None) -> None:
        """Deal the next round, at the same level or another. `score` counts the rounds won.

        >>> from touche_widget import Touche
        >>> game = Touche()
        >>> game.new_round(level=2)
        >>> game.level, game.turn, game.score
        (2, 1, {'red': 0, 'blue': 0})
        """

        def deal() -> None:
            self.history.add("deal", self.history.state.next_round(level))
            self.history.looking_from = None

        self.change_and_reply(deal)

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

        >>> from touche_widget import Touche
        >>> game = Touche()
        >>> game.edit(pawns={"red": "e5 f5"}, hands=["7S JK", None])
        >>> int(game.mask("red").sum()), game.hand[:2]
        (2, ('7S', 'JK'))
        """

        def edit() -> None:
            before = self.history.state
            if (after := before.edit(pawns, empty, crowned, hands, turn)) != before:
                self.history.add("edit", after)

        self.changes.make(edit)

    def goto(self, node: Node | int) -> None:
        """Go to a node of `history`. The board goes on showing the same person's cards."""
        self.changes.make(lambda: self.history.look_at(node))

    def play_on(self) -> None:
        """Stop looking back, and give the board to whoever is to move here."""

        def stop_looking() -> None:
            self.changes.revision += 1
            self.history.looking_from = None

        self.changes.make(stop_looking)

    def promote(self, node: Node | int | None = None) -> None:
        """Make the line through a node (by default the current one) the main line."""
        self.changes.make(lambda: self.history.promote(node))

    def delete(self, node: Node | int | None = None) -> None:
        """Remove a node (by default the current one) and all that follows it."""
        self.changes.make(lambda: self.history.delete(node))

    def comment(self, text: str, node: Node | int | None = None) -> None:
        """Set the comment on a node (by default the current one)."""
        self.changes.make(lambda: self.history.comment(text, node))

    # Bots

    def step(self) -> None:
        """Let the bot whose turn it is make one move."""
        self._check_bots_turn()
        self.changes.make(self._bot_turn)

    def run(self) -> None:
        """Let the bots move until the round is over or it is a person's turn.

        >>> from touche_widget import Touche, bots
        >>> game = Touche([bots.greedy, bots.random], seed=1)
        >>> game.run()
        >>> game.over
        True
        """
        if not self.state.over:
            self._check_bots_turn()
        self.changes.make(self._run_bots)

    def _check_bots_turn(self) -> None:
        self.check_not_over()
        if not self.seats.bot_to_move(self.state):
            raise BadInput(
                "persons_turn", "It is the turn of {name}, who is no bot. Use play.", name=self.names[self.state.turn]
            )

    def check_not_over(self) -> None:
        if self.state.over:
            raise refusals.round_over()

    def change_and_reply(self, action: Callable[[], object] = lambda: None) -> None:
        """Make a change, and then let the bots move until it is a person's turn."""

        def change() -> None:
            action()
            if self.seats.people and self._reply not in self.changes.waiting:
                self.changes.waiting.append(self._reply)

        self.changes.make(change)

    def _reply(self) -> None:
        if self.changes.waiting:  # What observers have asked for comes first.
            self.changes.waiting.append(self._reply)
        elif self.seats.bot_to_move(self.history.state):
            if self.changes.answering:  # A click is shown at once, before the bot thinks.
                self.changes.redraw_now()
            if self._bot_turn():
                self.reply = self.history.current
                self.changes.waiting.append(self._reply)

    def _run_bots(self) -> None:
        if self._bot_turn():
            self.changes.waiting.append(self._run_bots)

    def _bot_turn(self) -> bool:
        """Let the bot whose turn it is make one move, and say if it did."""
        state = self.history.state
        if not self.seats.bot_to_move(state):
            return False
        try:
            after = self.changes.lending(lambda: self.seats.bot_move(state, self.names[state.turn]))
        except BotFailed as failure:
            self.warn(failure)
            return False
        self.history.add("move", after)
        return True

    def mention_lost_bots(self, saved: Sequence[Player]) -> None:
        lost = [
            name for name, was, now in zip(self.names, saved, self.seats.players, strict=True) if was.bot != now.bot
        ]
        if lost:
            self.warn(
                Message("lost_bots", "A person now plays for {names:and}: only built-in bots are saved.", names=lost)
            )

    def warn(self, problem: Message | BotFailed) -> None:
        """Say it at the board and, since that may not be on the screen, to the cell that is running."""
        self.changes.tell(problem, "error" if isinstance(problem, BotFailed) else "warning")
        if not self.changes.answering:
            warnings.warn(str(problem), stacklevel=3)
