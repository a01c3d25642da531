"""The puzzles that are solved by one move. The engine plays the answer, and what it did decides."""

from __future__ import annotations

from functools import cached_property
from typing import Any

from ..bots.threats import rivals_of, threats
from ..engine.holding import Holding
from ..engine.moves import Move
from ..engine.outcome import Outcome
from ..engine.rulebook import may_join
from ..engine.shapes import SHAPES
from ..engine.sides import Side
from ..engine.squares import Square, in_reading_order
from ..engine.state import State
from ..engine.tables import bits
from ..engine.tables.placements import Placement, placement_table
from ..support.errors import ToucheError
from ..support.messages import Message
from .puzzle import Puzzle, Verdict

MOVE_KINDS = ("finish", "stop", "double")


class MovePuzzle(Puzzle):
    """A "finish", "stop" or "double" puzzle. A `question` takes the place of the kind's usual prompt."""

    state: State
    solutions: tuple[Move, ...]
    question = ""

    def __init__(self, kind: str, difficulty: int | None, state: State, question: str = "") -> None:
        self.kind = kind
        self.difficulty = difficulty
        self.state = state
        self.question = question
        self.solutions = tuple(move for move in state.legal_moves() if self.check(move))

    @property
    def prompt(self) -> Message:
        return Message("puzzle_question", "{text}", text=self.question) if self.question else self._usual_prompt()

    @property
    def caption(self) -> Message:
        if self.kind in MOVE_KINDS and not self.question:
            return self.prompt
        return Message(
            "puzzle_caption",
            "You play {side}, and need a {shapes:or}. {prompt}",
            side=self.state.side,
            shapes=self.state.wanted,
            prompt=self.prompt,
        )

    def check(self, answer: Any) -> Verdict:
        try:
            after = self.state.play(answer)
        except ToucheError as error:
            reason = Message("puzzle_illegal", "That move is not allowed. {cause}", cause=error)
            return Verdict(False, reason, self._squares_named_in(error))
        last = after.last
        assert last is not None
        if last.forgotten_call and (square := last.move.square):
            reason = Message(
                "puzzle_no_call",
                '{side:capital} has a pawn on {square}. Without the call "Touché!" you lose the turn. '
                'To capture, write "{move}" with the exclamation mark.',
                side=Side(int(after.board[square.cell])),
                square=square,
                move=f"{last.move}!",
            )
            return Verdict(False, reason, (square,))
        return self._judge(after, last)

    def _judge(self, after: State, last: Outcome) -> Verdict:
        square = last.move.square
        if square is None:
            return Verdict(False, Message("puzzle_no_pawn", "That puts no pawn on the board. Play a card instead."))
        if self.kind == "stop":
            return _judge_stop(after, last.side, self._rival, square)
        if not last.figures:
            return _no_figure(after, last.side, square)
        return _judge_finish(last, square) if self.kind == "finish" else _judge_double(last, square)

    @cached_property
    def _rival(self) -> Side:
        return rival_to_stop(self.state) or rivals_of(self.state.position, self.state.side)[0]

    def _usual_prompt(self) -> Message:
        state, side = self.state, self.state.side
        if self.kind == "stop":
            return Message(
                "puzzle_task_stop",
                "{side:capital} to move: {rival} is one pawn short of a {shapes:or}. "
                "See that no card lets {rival} finish one next turn.",
                side=side,
                rival=self._rival,
                shapes=state.position.holding(self._rival).wanted.shapes,
            )
        if self.kind == "finish":
            return Message(
                "puzzle_task_finish", "{side:capital} to move: finish a {shapes:or}.", side=side, shapes=state.wanted
            )
        is_last_of_its_stage = len(state.position.mover.figures) + 1 in state.position.terms.stage_ends
        if len(state.wanted) > 1:
            return Message(
                "puzzle_task_mixed",
                "{side:capital} to move: finish two figures of different shapes with one pawn.",
                side=side,
            )
        if is_last_of_its_stage:
            return Message("puzzle_task_two", "{side:capital} to move: get two figures with one pawn.", side=side)
        return Message(
            "puzzle_task_double",
            "{side:capital} to move: finish two figures with one pawn, each a {shape}.",
            side=side,
            shape=state.wanted[0],
        )

    def __repr__(self) -> str:
        return f"{self.caption}\nHand: {' '.join(self.state.hand)}\n{self.state.diagram()}"

    def _squares_named_in(self, error: ToucheError) -> tuple[Square, ...]:
        square = error.fields.get("square")
        return (Square(square),) if square in self.state.rules.board.squares else ()


def rival_to_stop(state: State) -> Side | None:
    """Of the other sides that are one pawn short of a figure, the first to get its turn."""
    return next((side for side in rivals_of(state.position, state.side) if threats(state.position, side)), None)


def _judge_finish(last: Outcome, square: Square) -> Verdict:
    figure = last.figures[0]
    reason = Message(
        "puzzle_finished",
        "Right: the pawn on {square} finishes the {shape} {squares:spaced}.",
        square=square,
        shape=figure.shape,
        squares=figure.squares,
    )
    return Verdict(True, reason, figure.squares)


def _judge_double(last: Outcome, square: Square) -> Verdict:
    if len(last.figures) == 1:
        figure = last.figures[0]
        reason = Message(
            "puzzle_only_one",
            "That crowns one figure only, the {shape} {squares:spaced}. "
            "Find two that lack the same square, and have no other square in common.",
            shape=figure.shape,
            squares=figure.squares,
        )
        return Verdict(False, reason, figure.squares)
    first, second = last.figures[:2]
    reason = Message(
        "puzzle_doubled",
        "Right: the pawn on {square} finishes both {first:spaced} and {second:spaced}.",
        square=square,
        first=first.squares,
        second=second.squares,
    )
    return Verdict(True, reason, in_reading_order(first.squares + second.squares))


def _judge_stop(after: State, side: Side, rival: Side, square: Square) -> Verdict:
    left = [] if after.over else threats(after.position, rival)
    if not left:
        reason = Message(
            "puzzle_rival_stopped",
            "Right: with {side} on {square}, no card lets {rival} finish a figure next turn.",
            side=side,
            square=square,
            rival=rival,
        )
        return Verdict(True, reason, (square,))
    threat = next((placement for placement in left if square not in placement.squares), left[0])
    (gap,) = _lacking(after, rival, threat)
    fields = {"rival": rival, "gap": gap, "shape": threat.shape, "squares": threat.squares}
    if gap == square:
        reason = Message(
            "puzzle_only_a_block",
            "A block does not hold: {rival} can capture your pawn on {gap}, and finish the {shape} {squares:spaced}. "
            "Take away a pawn that {rival} needs.",
            **fields,
        )
    else:
        reason = Message(
            "puzzle_threat_left",
            "{rival:capital} can still play on {gap}, and finish the {shape} {squares:spaced}.",
            **fields,
        )
    return Verdict(False, reason, threat.squares)


def _no_figure(after: State, side: Side, square: Square) -> Verdict:
    """Why the new pawn crowned nothing: what stands through it does not count, or nothing stands."""
    own = after.position.holding(side)
    for shapes in (own.wanted.shapes, tuple(SHAPES.values())):
        for placement in placement_table(after.rules.board, shapes).placements:
            if square in placement.squares and bits.covers(own.pawns, placement.bits):
                return _not_counting(own, placement)
    return _unfinished(after, side, square)


def _not_counting(own: Holding, placement: Placement) -> Verdict:
    fields = {"shape": placement.shape, "squares": placement.squares}
    if placement.shape in own.wanted.shapes:
        figure = next(figure for figure in own.figures if not may_join(placement.bits, [figure]))
        reason = Message(
            "puzzle_overlap",
            "The {shape} {squares:spaced} does not count: it shares more than one square with {figure:spaced}.",
            figure=figure.squares,
            **fields,
        )
    else:
        reason = Message(
            "puzzle_not_wanted",
            "That makes the {shape} {squares:spaced}, but {side} needs a {wanted:or}.",
            side=own.side,
            wanted=own.wanted.shapes,
            **fields,
        )
    return Verdict(False, reason, placement.squares)


def _unfinished(after: State, side: Side, square: Square) -> Verdict:
    through = [placement for placement in after.live_placements(side) if square in placement.squares]
    if not through:
        reason = Message("puzzle_no_room", "No figure that would count runs through {square}.", square=square)
        return Verdict(False, reason, (square,))
    nearest = min(through, key=lambda placement: len(_lacking(after, side, placement)))
    missing = _lacking(after, side, nearest)
    reason = Message(
        "puzzle_unfinished",
        "A pawn on {square} finishes nothing. The nearest {shape} through it still lacks {missing:and}.",
        square=square,
        shape=nearest.shape,
        missing=missing,
    )
    return Verdict(False, reason, missing)


def _lacking(state: State, side: Side, placement: Placement) -> tuple[Square, ...]:
    return state.rules.board.squares_in(placement.bits & ~state.position.holding(side).pawns)
