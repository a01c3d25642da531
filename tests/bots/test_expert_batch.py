"""The expert in batches is held to the expert."""

import numpy as np
import pytest

from tests.bots.helpers import KINDS_OF_GAME, states_of_a_game
from touche_widget import Rules, State, bots, simulate
from touche_widget.bots import expert_batch

SHORT_STAGES = {"rules": Rules(goal=[("square", 1), ("row", 1)])}


@pytest.mark.parametrize("options", [*KINDS_OF_GAME.values(), SHORT_STAGES], ids=[*KINDS_OF_GAME, "short stages"])
@pytest.mark.parametrize("seed", [5, pytest.param(6, marks=pytest.mark.slow)])
def test_it_picks_the_experts_moves(options, seed):
    states = list(states_of_a_game(seed, **options))
    states = [*states[:: len(states) // 12 + 1], *states[-6:]]
    views = [state.view() for state in states]
    views += [state.edit(hands=["JK"] + [None] * (state.players - 1), turn=0).view() for state in states[-9::2]]
    assert expert_batch.expert_moves(views) == [bots.expert(view) for view in views]


@pytest.mark.parametrize("kind", ["level 1", "level 5", "level advanced", "3 players", "own layout", "own shapes"])
def test_an_updated_estimate_is_the_networks_within_the_noise(kind):
    states = list(states_of_a_game(**KINDS_OF_GAME[kind]))
    states = states[:: len(states) // 8 + 1]
    with_jokers = [state.edit(hands=["JK"] + [None] * (state.players - 1), turn=0) for state in states[1::4]]
    batch = expert_batch._Turns([state.view() for state in states + with_jokers])
    guesses = batch._quiet_guesses(batch.places & ~batch._prospects()[0])
    rows = np.flatnonzero(~np.isnan(guesses))
    assert len(rows) > 150
    assert np.abs(batch._full_guesses(rows.tolist()) - guesses[rows]).max() < expert_batch.NOISE / 2


def test_simulated_games_are_those_of_a_plain_loop():
    seats = [bots.expert, bots.greedy]
    for game in simulate(seats, games=3, workers=1).games:
        state = State.new(seed=game.seed)
        for move in game.moves:
            assert move == seats[state.turn](state.view())
            state = state.play(move)
        assert state.over
