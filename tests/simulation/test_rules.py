"""The arrays are a second form of the rules. These tests hold them to the first."""

import random
from collections import Counter

import numpy as np
import pytest
from hypothesis import HealthCheck, assume, given, settings
from hypothesis import strategies as st
from scipy.stats import chisquare

from tests.simulation.replaying import best_for_greedy, check_replay, own_layout
from touche_widget import SHAPES, Rules, Shape, State, ToucheError, bots, simulate
from touche_widget.simulation.crowning import Crownings

LEVELS = [1, 2, 3, 4, 5, "advanced"]
PLAYERS = [2, 3, 4, 6]
OWN_SHAPES = [Shape.from_text(text) for text in ("XX", "XX\nX.", "X.X", "XX.\n.XX", "XXX\nXXX")]

seeds = st.integers(0, 2**64)
seats = st.sampled_from(PLAYERS).flatmap(
    lambda n: st.lists(st.sampled_from(["random", "greedy"]), min_size=n, max_size=n)
)


def examples(count):
    return settings(max_examples=count, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))


@pytest.mark.parametrize("players", PLAYERS)
@pytest.mark.parametrize("level", LEVELS)
@examples(2)
@given(seed=seeds, data=st.data())
def test_each_game_is_the_ordinary_deal_and_replays_to_the_same_end(level, players, seed, data):
    line_up = data.draw(st.permutations(["random", "greedy", "random"] * 2))[:players]
    runs = simulate(line_up, 3 if level == "advanced" else 9, level, seed)
    assert check_replay(runs, policy_every=20)


@examples(15)
@given(
    seats,
    seeds,
    st.sampled_from([(11, 11, 0), (11, 11, 17), (8, 14, 8), (5, 26, 20), (18, 18, 200)]),
    st.lists(st.tuples(st.sampled_from([*SHAPES.values(), *OWN_SHAPES]), st.integers(1, 3)), min_size=1, max_size=3),
    st.booleans(),
)
def test_own_layouts_and_goals_replay(line_up, seed, frame, goal, free_play):
    try:
        rules = Rules(board=own_layout(random.Random(seed), *frame), goal=goal, free_play=free_play)
    except ToucheError:
        assume(False)
    assert check_replay(simulate(line_up, 3, seed=seed, rules=rules), policy_every=25)


@pytest.mark.parametrize("rules", [Rules(reduced=True), Rules(reduced=False), Rules(auto_call=True, free_play=True)])
def test_house_rules_replay(rules):
    assert check_replay(simulate(["greedy", "random", "random"], 9, 5, rules=rules), policy_every=20)


def test_the_last_games_of_a_large_batch_replay():
    runs = simulate(["random", "greedy"], 2000, 5)
    assert check_replay(runs, only=np.argsort(runs.table["moves"])[-40:])


def test_the_rare_rules_come_up_and_replay():
    runs = simulate(["random"] * 3, 24, "advanced", rules=Rules(reduced=False))
    outcomes = check_replay(runs)
    assert {outcome.move.kind for outcome in outcomes} == {"place", "claim", "swap", "pass"}
    assert any(len({figure.shape for figure in outcome.figures}) > 1 for outcome in outcomes)
    drawn = [runs.games[n].state for n, winner in enumerate(runs.table["winner"]) if winner == "draw"]
    assert {state.position.quiet_turns for state in drawn} == {0, 300}


@examples(12)
@given(seats, seeds, st.sampled_from(LEVELS[:5]), st.integers(0, 70), st.booleans(), st.data())
def test_games_go_on_from_a_state_or_a_view(line_up, seed, level, moves, from_view, data):
    state = State.new(len(line_up), level, seed).next_round()
    for _ in range(moves):
        after = state.play(bots.greedy(state.view()))
        state = state if after.over else after
    view = state.view(data.draw(st.integers(0, len(line_up) - 1)))

    def opening(game):
        seen = game.opening.view(view.seat)
        assert (seen.hand, seen.discards, seen.pile_sizes) == (view.hand, view.discards, view.pile_sizes)
        assert sorted(sum(game.opening.hands + game.opening.piles, ())) == sorted(view.hand + view.unseen)
        assert seen.position == view.position
        return game.opening if from_view else state

    runs = simulate(line_up, 5, seed=seed, start=view if from_view else state)
    check_replay(runs, opening, policy_every=20)
    assert len({game.opening for game in runs.games}) == (5 if from_view else 1)


BUSY = {"red": "e5 f5 e6 i2 g4 d1 e1 d2", "blue": "e2 h1"}
POSITIONS = {
    "twins, a claim and a dead card": State.setup(hands=["7S 7S JS 5S 5S", ""], pawns=BUSY),
    "two jokers": State.setup(hands=["JK 7S JK JS 2H", ""], pawns=BUSY),
    "after a swap": State.setup(hands=["7S 7S JS JK 2H", ""], pawns=BUSY).play("swap 7S"),
    "an empty board": State.new(seed=7),
}


@pytest.mark.parametrize("name", POSITIONS)
@pytest.mark.parametrize("bot", ["random", "greedy"])
def test_a_bot_picks_evenly_among_the_moves_that_its_policy_allows(name, bot):
    # One more quiet turn draws the round, which keeps these games short.
    state = State(POSITIONS[name].position._replace(quiet_turns=299), POSITIONS[name].deal)
    allowed = state.legal_moves() if bot == "random" else best_for_greedy(state.view())
    counts = Counter(game.moves[0] for game in simulate([bot, "greedy"], 15 * len(allowed), start=state).games)
    assert set(counts) == set(allowed)
    assert len(allowed) == 1 or chisquare(list(counts.values())).pvalue > 0.001


@pytest.mark.parametrize("level", [4, 5, "advanced"])
def test_the_quick_search_crowns_what_the_rulebook_does(level, monkeypatch):
    quick = simulate(["greedy", "greedy"], 150, level)
    monkeypatch.setattr("touche_widget.simulation.crowning.BUDGET", 0)
    monkeypatch.setattr("touche_widget.simulation.boards.crownings_for", Crownings)
    slow = simulate(["greedy", "greedy"], 150, level)
    assert np.array_equal(quick.figure_map(), slow.figure_map())
    assert np.array_equal(quick.table["moves"], slow.table["moves"])


@pytest.mark.parametrize("level", [5, "advanced"])
def test_the_games_do_not_depend_on_how_the_work_is_cut_up(level, monkeypatch):
    def table():
        runs = simulate(["greedy", "random", "greedy"], 40, level)
        return {name: column.tolist() for name, column in runs.table.items()}

    usual = table()
    monkeypatch.setattr("touche_widget.simulation.arrays.BLOCK", 1500)
    monkeypatch.setattr("touche_widget.simulation.boards.FEW", 0.5)
    monkeypatch.setattr("touche_widget.simulation.array_games.SMALL_BATCH", 0)
    assert table() == usual
