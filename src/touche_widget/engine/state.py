"""`State`: one moment of a round. It never changes; playing a move gives a new one."""

from __future__ import annotations

import os
import secrets
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from ..support.arguments import as_whole
from ..support.errors import BadInput
from . import editing, rulebook
from .cards import Card
from .deal import Deal, PerSeat, opening_seat
from .house_rules import Rules
from .moves import Move
from .notation.diagram import diagram, read_diagram
from .outcome import Outcome
from .position import Position
from .shapes import Shape
from .sides import Side
from .tables.placements import Crowning
from .tabletop import Tabletop
from .terms import Level, Terms, checked_terms
from .view import View

SEED_LIMIT = 2**256


class State(Tabletop):
    """An immutable position, with all of its cards.

    >>> state = State.setup(pawns={"red": "d1 e1 d2"}, hands=["JS", ""])
    >>> state.play("JS@e2").figures
    (<red square: d1 e1 d2 e2>,)
    """

    __slots__ = ("_deal", "_last")

    def __init__(self, position: Position, deal: Deal, last: Outcome | None = None) -> None:
        self._position = position
        self._deal = deal
        self._last = last

    @staticmethod
    def new(players: int = 2, level: Level = 1, seed: int | None = None, *, rules: Rules | None = None) -> State:
        """Deal a first round. The same seed gives the same cards, everywhere and in every release.

        >>> State.new(players=2, level=1, seed=7).hand
        ('3C', '9D', '4D', '6D', '2D')
        """
        return start_of_round(checked_terms(rules, players, level), seed, round=1)

    @staticmethod
    def setup(
        pawns: Mapping[Any, Any] | None = None,
        crowned: Mapping[Any, Any] | None = None,
        hands: Sequence[Any] | None = None,
        turn: int = 0,
        players: int = 2,
        level: Level = 1,
        seed: int | None = 0,
        *,
        rules: Rules | None = None,
    ) -> State:
        """Lay out a position. Short hands are filled from the pack, and whatever counts is crowned.

        >>> State.setup(pawns={"blue": "h1 i1 h2 i2"}).figures
        (<blue square: h1 i1 h2 i2>,)
        """
        return State.new(players, level, seed, rules=rules).edit(pawns=pawns, crowned=crowned, hands=hands, turn=turn)

    @staticmethod
    def from_diagram(
        text: str | bytes | os.PathLike[str],
        seed: int | None = 0,
        *,
        rules: Rules | None = None,
        players: int | None = None,
        level: Level = None,
    ) -> State:
        """Read a diagram from a text or a `Path`, and deal the cards. The options fill in what it leaves out.

        >>> state = State.setup(pawns={"red": "d1 e1 d2 e2"}, turn=1)
        >>> State.from_diagram(state.diagram()) == state
        True
        """
        position = read_diagram(text, rules, players, level)
        return State(position, start_of_round(position.terms, seed, round=1).deal)

    def edit(
        self,
        pawns: Mapping[Any, Any] | None = None,
        empty: Any = None,
        crowned: Mapping[Any, Any] | None = None,
        hands: Sequence[Any] | None = None,
        turn: int | None = None,
    ) -> State:
        """This state with pawns added, squares emptied, figures named, cards dealt or the turn set.

        >>> State.new(seed=7).edit(hands=["JK JK", None]).hand[:2]
        ('JK', 'JK')
        """
        position = editing.edit_position(self._position, pawns, empty, crowned, turn)
        return State(position, editing.edit_hands(position.terms, self._deal, hands))

    def next_round(self, level: Level = None) -> State:
        """Deal the next round, which the next seat opens.

        >>> State.new(seed=7).next_round(level=2).turn
        1
        """
        terms = checked_terms(self.rules, self.players, self.level if level is None else level)
        return start_of_round(terms, self.seed, self.round + 1)

    def legal_moves(self) -> tuple[Move, ...]:
        """What the seat to move may do. A forgotten call is accepted by `play`, but is not listed.

        >>> State.setup(hands=["7S", ""]).legal_moves()[:2]
        (Move('7S@i2'), Move('7S@g4'))
        """
        return rulebook.legal_moves(self._position, self._deal.hands[self._position.turn])

    def play(self, move: Move | str) -> State:
        """The state after a move, which may be a `Move`, its notation or a bare square.

        >>> State.setup(hands=["7S", ""]).play("g4").last
        <red played 7S@g4>
        """
        position, deal, outcome = rulebook.play_turn(self._position, self._deal, move)
        return State(position, deal, outcome)

    def crownings(self, move: Move | str) -> Iterator[Crowning]:
        """Lazily, each crowning with the most figures, as a tuple of them. `play` takes the first.

        >>> state = State.setup(pawns={"red": "d1 e1 g1 h1 i1"}, hands=["3S", ""], level=2)
        >>> list(state.crownings("3S@f1"))
        [(<red row: d1 e1 f1 g1 h1>,), (<red row: e1 f1 g1 h1 i1>,)]
        """
        return rulebook.crownings(self._position, rulebook.accept(self._position, self.hand, move))

    def view(self, seat: int | None = None) -> View:
        """Only what one seat may know; by default the seat to move.

        >>> State.new(seed=7).view(1).side
        Side.BLUE
        """
        seat = self.turn if seat is None else self._position.terms.seat("seat", seat)
        return View(self._position, self._deal, seat, self._last)

    @property
    def hand(self) -> tuple[Card, ...]:
        """The five cards of the seat to move."""
        return self._deal.hands[self._position.turn]

    @property
    def side(self) -> Side:
        """The side to move."""
        return self._position.mover.side

    @property
    def wanted(self) -> tuple[Shape, ...]:
        """The shapes that the side to move may crown now."""
        return self._position.mover.wanted.shapes

    @property
    def hands(self) -> PerSeat:
        return self._deal.hands

    @property
    def piles(self) -> PerSeat:
        """Each seat's face-down pile, top card first."""
        return self._deal.piles

    @property
    def discards(self) -> PerSeat:
        """Each seat's discard pile, top card last."""
        return self._deal.discards

    @property
    def last(self) -> Outcome | None:
        """What the move that led here did; `None` after a deal or an edit."""
        return self._last

    @property
    def seed(self) -> int:
        return self._deal.seed

    @property
    def round(self) -> int:
        """The number of this round, from 1."""
        return self._deal.round

    @property
    def deal(self) -> Deal:
        """The engine's own form of the cards. Its fields are not part of the promised API."""
        return self._deal

    def diagram(self) -> str:
        """The position as text, without the hands. `from_diagram` reads it back.

        >>> print(State.setup(pawns={"red": "d1 e1 d2 e2", "blue": "g2"}).diagram())
        level 1, 2 players, turn 0 (red)
        red figure: d1 e1 d2 e2
            a  b  c  d  e  f  g  h  i  j  k  l
         1          [R][R] .  .  .  .
         2          [R][R] .  B  .  .
         3        *  .  .  .  .  .  .  *
        ...
        """
        return diagram(self._position)

    __repr__ = diagram

    def svg(self) -> str:
        """A picture of the board, without the hands."""
        from ..drawing.pictures.board import state_svg

        return state_svg(self)

    _repr_svg_ = svg

    def __eq__(self, other: object) -> bool:
        return isinstance(other, State) and self._deal == other._deal and self._position.key == other._position.key

    def __hash__(self) -> int:
        return hash((self._position.key, self._deal))

    def __reduce__(self) -> tuple[Any, ...]:
        return State, (self._position, self._deal, self._last)


def start_of_round(terms: Terms, seed: object, round: int) -> State:
    """The start of a round."""
    position = rulebook.empty_board(terms, turn=opening_seat(round, terms.players))
    return State(position, Deal.new(terms.pack, terms.players, checked_seed(seed), round))


def checked_seed(seed: object) -> int:
    number = secrets.randbits(53) if seed is None else as_whole(seed)
    if number is None or abs(number) >= SEED_LIMIT:
        raise BadInput(
            "bad_seed",
            "The seed is a whole number of at most 77 digits, or None for a random deal, not {seed!r}.",
            seed=seed if number is None else "…",
        )
    return number
