"""Letting bots play a round against each other."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence

from ..engine.state import State
from ..engine.view import View
from ..support.errors import IllegalMove, ToucheError
from .baselines import Bot


class BotFailed(ToucheError):
    """A bot raised, took too long or made an illegal move.

    From `play_out` it has the `state` in which the bot had to move, its `seat`, its `answer`, and the `reason` why
    that was refused.
    """

    state: State
    seat: int
    answer: object
    reason: IllegalMove


def play_out(state: State, seats: Sequence[Bot], view_of: Callable[[State], View] = State.view) -> Iterator[State]:
    """The state after each move, until the round is over. What a bot raises is passed on.

    >>> from touche_widget import bots
    >>> *_, end = play_out(State.new(seed=1), [bots.greedy, bots.random])
    >>> end.over
    True
    """
    while not state.over:
        answer = seats[state.turn](view_of(state))
        try:
            state = state.play(answer)
        except IllegalMove as reason:
            failure = BotFailed("forfeit_illegal", "It played {move!r}. {error}", move=str(answer), error=reason)
            failure.state, failure.seat, failure.answer, failure.reason = state, state.turn, answer, reason
            raise failure from None
        yield state
