"""The expert's arrays, against the same sums done square by square."""

import math

import numpy as np
import pytest

from tests.benchmarks import tuning
from tests.bots.helpers import KINDS_OF_GAME, states_of_a_game
from touche_widget import State
from touche_widget.bots.expert import cards_kept, shortlist
from touche_widget.bots.features import JOKER_SQUARE, KINDS, chart_for, features_of
from touche_widget.bots.network import Weights, evaluate, tuned_weights


def late_in_a_game(**options):
    """A view, the state after its first move, and the features of that."""
    state = list(states_of_a_game(**options))[-4]
    view, move = state.view(), state.legal_moves()[0]
    after, hand = state.play(move), cards_kept(state.hand, move)
    return view, after, hand, features_of(view, [after.position], [hand])


def naive_kind(view, after, hand, side, square):
    owner, card = after.board[square.cell], view.rules.board.card_at(square)
    standing = 0 if owner == 0 else 1 if owner != side else 3 if after.crowns[square.cell] else 2
    step = sum(sum(view.pile_sizes) >= limit for limit in (12, 30, 60))
    whereabouts = 3 * hand.count(card) + view.unseen.count(card)
    if view.rules.free_play:
        step, whereabouts = 3, 2
    return np.ravel_multi_index((step, side != view.side, standing, whereabouts if card else JOKER_SQUARE), KINDS)


@pytest.mark.parametrize("kind", KINDS_OF_GAME)
def test_heat_is_the_promise_of_the_live_placements_through_a_square(kind):
    view, after, hand, features = late_in_a_game(**KINDS_OF_GAME[kind])
    weights, layout = tuned_weights(), view.rules.board
    heat = evaluate(weights, chart_for(view.position.terms), features).heat
    for step in range(len(view.sides)):
        side = view.sides[(view.side - 1 + step) % len(view.sides)]
        factor = {s: weights.factors[1, naive_kind(view, after, hand, side, s)] for s in layout.squares}
        empty_jokers = {square for square in layout.joker_squares if after.board[square.cell] == 0}
        expected = dict.fromkeys(layout.squares, 0.0)
        for placement in after.live_placements(side):
            extra = max(len(empty_jokers.intersection(placement.squares)) - 1, 0)
            logarithm = weights.scale[1] + extra * weights.second_joker[1] + sum(map(factor.get, placement.squares))
            for square in placement.squares:
                expected[square] += math.exp(logarithm)
        assert heat[1, 0, step] == pytest.approx(list(expected.values()), rel=1e-4)


@pytest.mark.parametrize("players", [2, 3])
def test_the_gradient_of_the_tuning_matches_finite_differences(players):
    view, _, _, features = late_in_a_game(players=players, level=2)
    chart, rng = chart_for(view.position.terms), np.random.default_rng(0)
    weights = Weights(*(array.astype(float) for array in tuned_weights()))
    slopes = tuning.gradient(weights, chart, features, np.array([0.3]))

    def loss(**changed):
        odds = evaluate(weights._replace(**changed), chart, features).log_odds[0]
        return np.logaddexp(0, odds) - 0.3 * odds

    for name, array, slope in zip(Weights._fields, weights, slopes, strict=True):
        nudge = 1e-6 * rng.normal(size=array.shape)
        difference = (loss(**{name: array + nudge}) - loss(**{name: array - nudge})) / 2
        assert difference == pytest.approx((slope * nudge).sum(), rel=1e-4, abs=1e-14)


def test_tuning_writes_weights_of_the_shipped_form(tmp_path):
    *_, (_, weights) = tuning.tune(games=2)
    tuning.save(weights, tmp_path / "weights.json")
    assert [array.shape for array in weights] == [array.shape for array in tuned_weights()]


def test_a_short_list_keeps_the_jokers_that_finish_or_break_a_figure():
    view = State.setup(pawns={"red": "d1 e1 d2", "blue": "k4 l4 k5"}, hands=["JK", ""]).view()
    chosen = shortlist(view, list(view.legal_moves()), room=0)
    assert {move for move in chosen if move.card == "JK"} == {"JK@e2", "JK@k4!", "JK@l4!", "JK@k5!"}
    assert {move for move in view.legal_moves() if move.card != "JK"} < set(chosen)
