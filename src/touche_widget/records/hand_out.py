"""A position to give to others, with nothing in it that the seat to move does not know."""

from ..engine import refusals
from ..engine.state import State
from .history import History
from .record import Player, Record


def handed_out(state: State) -> Record:
    """A game that starts here. It is made from the mover's view alone, so the other cards and the seed are new.

    >>> state = State.new(seed=7)
    >>> start = handed_out(state).history.state
    >>> start.hand == state.hand, start.piles == state.piles
    (True, False)
    """
    if state.over:
        raise refusals.round_over()
    return Record(History(state.view().sample()), (Player(),) * state.players)
