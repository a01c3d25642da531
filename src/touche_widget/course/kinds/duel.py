"""An exercise in which a student's bot plays games against another."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Any

from ...bots import baselines
from ...bots.baselines import Bot
from ...bots.built_in import BUILT_IN
from ...bots.matches import BotFailed, play_out
from ...engine.state import State
from ...engine.view import View
from ...patterns.callee import Callee, LocalFunction
from ...patterns.checker.credit import MOST_FOR_A_MISS
from ...patterns.values import plain, same
from ...support.errors import ToucheError
from ...support.progress import Progress
from ...user_code.guard import guarded
from ...user_code.lines import too_slow
from ..result import Result, solved, wrong
from ..showing import shown
from ..student_code import Signature

SECONDS_PER_GAME = 10.0
MOVES_TO_COMPARE = 30


@dataclass(frozen=True)
class Duel:
    """Solved by a bot that wins enough games, and that is `original` if that is asked.

    The deals do not follow the seed. On other deals, luck would fail a bot that the student has seen pass.
    """

    against: Bot
    games: int
    wins: int
    original: bool = False

    def mark(self, callee: Callee, signature: Signature, seed: int) -> Result:
        def play(game: _Game) -> bool:
            return game.is_won_by(_AskedBot(callee))

        return self._result(callee, play, Progress(False))

    def explain(
        self, function: Callable[..., object], signature: Signature, seed: int, given: frozenset[str]
    ) -> Result:
        def play(game: _Game) -> bool:
            # One guard for a whole game takes half the time of one for each move.
            call = guarded(game.is_won_by, lambda view: _as_move(function(view)), time_limit=SECONDS_PER_GAME)
            if call.error is not None:
                raise call.exception if isinstance(call.exception, BotFailed) else _NoMove(call.error)
            return bool(call.value)

        return self._result(LocalFunction(function), play, Progress())

    def _result(self, callee: Callee, play: Callable[[_Game], bool], progress: Progress) -> Result:
        example = [State.new(seed=0).view()]
        if self.original and (twin := _twin_of(callee)):
            finding = (
                f"Your bot chose the same move as bots.{twin} in all {MOVES_TO_COMPARE} positions that were compared."
            )
            reason, heading = f"{finding} This exercise asks for a bot of your own.", f"It plays as bots.{twin} does."
            return wrong(reason, example=example, finding=finding, heading=heading)
        won = 0
        with progress:
            for number in range(self.games):
                progress.show("games", number, self.games)
                game = _Game(self.against, deal=number // 2, seat=number % 2)
                try:
                    won += play(game)
                except _NoMove as stop:
                    return _unfinished(str(stop.error), game, str(stop.error.fields.get("kind", "")))
                except BotFailed as refusal:
                    return _unfinished(_refused(refusal), game)
        if won >= self.wins:
            return solved(f"Your bot won {won} of {self.games} games.", example)
        # Any legal moves win about half of the games against chance.
        free = self.games / 2 if self.against is baselines.random and self.wins > self.games / 2 else 0
        credit = MOST_FOR_A_MISS * max(0, won - free) / (self.wins - free)
        finding = "The bot wins too few games."
        reason = f"Your bot won {won} of {self.games} games, and needs {self.wins}."
        return wrong(reason, credit, example, finding=finding, heading=finding)


@dataclass
class _Game:
    """`last` is the last state in which the student's bot had to move."""

    against: Bot
    deal: int
    seat: int
    last: State | None = None

    def is_won_by(self, bot: Callable[[View], Any]) -> bool:
        state = self.last = State.new(seed=self.deal)
        seats: list[Bot] = [self.against, bot] if self.seat else [bot, self.against]
        for after in play_out(state, seats):
            state = after
            if state.turn == self.seat and not state.over:
                self.last = state
        return state.winner == state.sides[self.seat]


class _NoMove(Exception):
    def __init__(self, error: ToucheError) -> None:
        self.error = error


class _AskedBot:
    """The student's bot for one game, asked move by move."""

    def __init__(self, callee: Callee) -> None:
        self._callee = callee
        self._seconds = 0.0

    def __call__(self, view: View) -> object:
        [call] = self._callee.calls([(view,)], SECONDS_PER_GAME, _as_move)
        self._seconds += call.seconds
        if call.error is not None or self._seconds > SECONDS_PER_GAME:
            raise _NoMove(call.error or too_slow(SECONDS_PER_GAME, None))
        return call.value


def _as_move(answer: object) -> object:
    """A hint, which is a move with its reason and its squares, counts as that move."""
    match answer:
        case (str(move), _, tuple()):
            return plain(move)
    return plain(answer)


def _unfinished(cause: str, game: _Game, error: str = "") -> Result:
    finding = "Your bot did not finish a game."
    heading = f"It fails with {error}." if error else "The bot does not finish a game."
    example = None if game.last is None else [game.last.view()]
    return wrong(f"{finding} {cause}", example=example, finding=finding, heading=heading, error=error)


def _refused(refusal: BotFailed) -> str:
    if refusal.answer is None:
        return "It returned None. Is a return missing?"
    if isinstance(refusal.answer, str) and refusal.answer in refusal.state.rules.board.squares:
        return f"It returned the square {refusal.answer}. Return the whole move, and not move.square."
    return f"It returned {shown(refusal.answer)}: {refusal.reason}"


def _twin_of(callee: Callee) -> str:
    """The name of the built-in bot that plays just as this one does, or ""."""
    twins = dict(BUILT_IN)
    for state in _positions():
        [call] = callee.calls([(state.view(),)], SECONDS_PER_GAME, _as_move)
        twins = {name: bot for name, bot in twins.items() if same(call.value, bot(state.view()))}
        if not twins:
            return ""
    return next(iter(twins))


@cache
def _positions() -> list[State]:
    states = [State.new(seed=0)]
    while len(states) < MOVES_TO_COMPARE:
        states.append(states[-1].play(baselines.random(states[-1].view())))
    return states
