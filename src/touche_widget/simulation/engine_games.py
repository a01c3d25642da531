"""Playing a batch of games through `State`, for the bots that have no array form."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..bots.built_in import BUILT_IN
from ..bots.expert_batch import expert_moves
from ..bots.matches import BotFailed, play_out
from ..engine.moves import Move
from ..engine.outcome import Outcome
from ..engine.state import State
from ..engine.view import View
from ..tournaments.entrants import Entrant
from ..tournaments.playing import Conditions, Forfeited, derived_seed, seated
from .batch import NO_SQUARE, Batch, Tally
from .opening import Opening


class TextLog(NamedTuple):
    """For each game its moves in notation, one on a line."""

    games: list[str]

    def moves(self, game: int, opening: State) -> tuple[Move, ...]:
        return tuple(map(Move, self.games[game].splitlines()))


def play(opening: Opening, bots: Sequence[Entrant], conditions: Conditions, seeds: NDArray[np.int64]) -> Batch:
    """Play a game for each seed. The bots are seated as in a tournament."""
    layout, sides = opening.terms.layout, opening.terms.sides
    number = {square: index for index, square in enumerate(layout.squares)}
    tally, crowns, log = Tally.blank(seeds, len(sides)), np.zeros((len(sides), len(number)), np.intp), TextLog([])
    starts = [(opening.state(seed), seed) for seed in seeds.tolist()]
    for game, (end, outcomes) in enumerate(_play_all(opening, starts, bots, conditions)):
        placed = (outcome.move.square for outcome in outcomes if not outcome.forgotten_call)
        tally.first_squares[game] = next((number[square] for square in placed if square), NO_SQUARE)
        tally.winners[game], tally.moves[game] = end.winner or 0, len(outcomes)
        for outcome in outcomes:
            tally.captures[outcome.side - 1, game] += outcome.captured is not None
            tally.claims[outcome.side - 1, game] += outcome.move.kind == "claim"
        for side, holding in enumerate(end.position.holdings):
            tally.figures[side, game] = len(holding.figures)
            crowns[side, [number[square] for square in layout.squares_in(holding.crowns)]] += 1
        log.games.append("\n".join(outcome.move for outcome in outcomes))
    return Batch(tally, crowns, log)


def winners_after(
    opening: Opening, moves: Sequence[Move], bots: Sequence[Entrant], conditions: Conditions, seeds: NDArray[np.int64]
) -> NDArray[np.int8]:
    """For each move (row) and seed (column), the side that wins if the game of that seed begins with that move."""
    starts = [(opening.state(seed).play(move), seed) for move in moves for seed in seeds.tolist()]
    ends = [end for end, _ in _play_all(opening, starts, bots, conditions)]
    return np.array([end.winner or 0 for end in ends], np.int8).reshape(len(moves), -1)


def _play_all(
    opening: Opening, starts: Sequence[tuple[State, int]], bots: Sequence[Entrant], conditions: Conditions
) -> list[tuple[State, list[Outcome]]]:
    """For each start and seed, the end and all that led to it. Built-in bots play all games side by side."""
    if not all(bot.built_in for bot in bots):
        return [_play_one(opening, start, bots, conditions, seed) for start, seed in starts]
    states, outcomes = [start for start, _ in starts], [list[Outcome]() for _ in starts]
    names = [bot.built_in for bot in bots]
    while playing := [game for game, state in enumerate(states) if not state.over]:
        experts = [game for game in playing if names[states[game].turn] == "expert"]
        moves: dict[int, Move | str] = dict(
            zip(experts, expert_moves([states[g].view() for g in experts]), strict=True)
        )
        for game in playing:
            state, seed = states[game], starts[game][1]
            move = moves.get(game) or BUILT_IN[names[state.turn]](_view(opening, state, seed, len(outcomes[game])))
            states[game] = state = state.play(move)
            assert state.last is not None
            outcomes[game].append(state.last)
    return list(zip(states, outcomes, strict=True))


def _view(opening: Opening, state: State, seed: int, moves_made: int) -> View:
    view = state.view()
    if opening.known:
        # A view's dice follow from what it shows, and that is the same at the start of all these games.
        view.rng.seed(derived_seed(seed, moves_made))
    return view


def _play_one(
    opening: Opening, start: State, bots: Sequence[Entrant], conditions: Conditions, seed: int
) -> tuple[State, list[Outcome]]:
    state = start
    outcomes: list[Outcome] = []

    try:
        with seated(bots, opening.terms, conditions, seed) as seats:
            for state in play_out(start, seats, lambda state: _view(opening, state, seed, len(outcomes))):
                assert state.last is not None
                outcomes.append(state.last)
    except BotFailed as failure:
        raise _failed(bots[failure.seat].name, seed, str(failure)) from None
    except Forfeited as failure:
        forfeit = failure.forfeit
        raise _failed(forfeit.bot, seed, f"{forfeit.reason}\n{forfeit.details}".strip()) from None
    return state, outcomes


def _failed(bot: str, seed: int, reason: str) -> BotFailed:
    """A simulation has no forfeits: its shares would say more about the fault than about the game."""
    return BotFailed(
        "simulated_bot_failed",
        "The bot {bot} failed in the game with seed {seed}. {reason}",
        bot=bot,
        seed=seed,
        reason=reason,
    )
