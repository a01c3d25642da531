import numpy as np
import pettingzoo.test
import pytest

from tests.bots.helpers import KINDS_OF_GAME, with_other_hidden_cards
from touche_widget import IllegalMove, State, bots
from touche_widget.errors import BadInput
from touche_widget.rl import env


# PettingZoo gives this advice to every environment with action masks but its own.
@pytest.mark.filterwarnings("error", "ignore:Observation is not a NumPy array", "ignore:Observation space for each")
@pytest.mark.parametrize("players", [2, 3, 4, 6])
def test_pettingzoos_own_tests(players):
    pettingzoo.test.api_test(env(players), num_cycles=300)
    pettingzoo.test.seed_test(lambda: env(players), num_cycles=50)
    pettingzoo.test.render_test(lambda render_mode: env(players, render_mode=render_mode))


@pytest.mark.parametrize("kind", KINDS_OF_GAME)
def test_an_episode_is_the_engines_game(kind):
    game, state = env(**KINDS_OF_GAME[kind]), State.new(seed=5, **KINDS_OF_GAME[kind])
    game.reset(seed=5)
    rewards = {}
    for agent in game.agent_iter():
        observation, reward, over, truncated, _ = game.last()
        assert (over, truncated) == (state.over, False)
        assert game.observation_space(agent).contains(observation)
        assert sorted(map(game.move_of, np.flatnonzero(observation["action_mask"]))) == sorted(state.legal_moves())
        rewards[agent] = rewards.get(agent, 0) + reward
        if over:
            game.step(None)
        else:
            assert agent == f"player_{state.turn}"
            move = bots.greedy(game.view(agent))
            game.step(game.action_of(move))
            state = state.play(move)
    assert game.position == state
    assert sum(rewards.values()) == 0
    for seat in range(state.players):
        assert (rewards[f"player_{seat}"] == 1) == (state.view(seat).side == state.winner)


def test_an_observation_shows_the_own_hand_and_no_other():
    game = env(players=3)
    game.reset(seed=5)
    before = [game.observe(agent) for agent in game.agents]
    game.unwrapped.position = with_other_hidden_cards(game.position, 0)
    after = [game.observe(agent) for agent in game.agents]
    assert all(np.array_equal(before[0][key], after[0][key]) for key in before[0])
    assert not np.array_equal(before[1]["observation"], after[1]["observation"])
    assert not before[1]["action_mask"].any()


def test_the_planes_are_those_of_the_manual():
    game = env()
    game.reset(seed=0)
    state = State.setup(pawns={"red": "e5"}, crowned={"blue": ["h1 i1 h2 i2"]}, hands=["", "7S 7S JK 2C 3C"])
    game.unwrapped.position = state
    planes = game.observe("player_1")["observation"]
    assert planes.shape == (12, 12, 17)
    assert planes[3, 6].tolist() == pytest.approx([1, 0, 1, 0, 0.25, 0.75, 98 / 108, 0, 0, 0, 0, 0.25, 1, 0, 0, 0, 1])
    for plane, expected in {9: state.mask("blue"), 10: state.crowns, 13: state.mask("red")}.items():
        assert np.array_equal(planes[..., plane], expected)
    assert not planes[0, 0].any()


def test_a_masked_action_is_refused_and_changes_nothing():
    game = env()
    game.reset(seed=5)
    for action in np.flatnonzero(game.observe("player_0")["action_mask"] == 0):
        with pytest.raises(IllegalMove):
            game.step(action)
    for action in (-1, 10**6, None, 1.5):
        with pytest.raises(BadInput, match="action must be"):
            game.step(action)
    assert (game.position, game.agent_selection) == (State.new(seed=5), "player_0")


def test_resets_after_a_seeded_one_are_new_and_reproducible():
    def deals():
        game = env()
        return [game.reset(seed=seed) or game.position for seed in (5, None, None)]

    assert deals() == deals()
    assert len(set(deals())) == 3
