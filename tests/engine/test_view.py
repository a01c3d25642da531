import gc
import pickle
import random
from collections import Counter
from types import FunctionType, ModuleType

import pytest

from tests.bots.helpers import KINDS_OF_GAME, states_of_a_game, with_other_hidden_cards
from touche_widget import State
from touche_widget.engine.deal import Deal

SEED = 123_456_789_012


def reachable(root):
    """Every object that a value holds, short of classes, functions and modules."""
    found, waiting = {}, [root]
    while waiting:
        value = waiting.pop()
        if id(value) not in found and not isinstance(value, type | FunctionType | ModuleType):
            found[id(value)] = value
            waiting += gc.get_referents(value)
    return found.values()


def secrets_in(value, state):
    hidden = {SEED, *state.piles, *(hand for seat, hand in enumerate(state.hands) if seat != state.turn)}
    plain = (x for x in reachable(value) if type(x) is int or (type(x) is tuple and all(isinstance(c, str) for c in x)))
    return [x for x in plain if x in hidden] + [x for x in reachable(value) if isinstance(x, State | Deal)]


def test_no_other_hand_pile_or_seed_can_be_reached():
    state = list(states_of_a_game(SEED, players=3))[10]
    view = state.view()
    view.sample()
    assert secrets_in(view, state) == []
    assert SEED in secrets_in(state, state)


@pytest.mark.parametrize("kind", KINDS_OF_GAME)
def test_hidden_cards_change_nothing_in_a_view(kind):
    for state in list(states_of_a_game(**KINDS_OF_GAME[kind]))[::9]:
        one, other = state.view(), with_other_hidden_cards(state, 0).view()
        assert pickle.dumps(one) == pickle.dumps(other)
        assert one.rng.random() == other.rng.random()
        assert one.sample() == other.sample()


@pytest.mark.parametrize("kind", KINDS_OF_GAME)
def test_a_sample_fits_the_view_and_plays_on(kind):
    for state in list(states_of_a_game(**KINDS_OF_GAME[kind]))[::9]:
        for seat in range(state.players):
            sample = state.view(seat).sample()
            assert pickle.dumps(sample.view(seat)) == pickle.dumps(state.view(seat))
            cards = [Counter(c for cs in (*s.hands, *s.piles, *s.discards) for c in cs) for s in (sample, state)]
            assert cards[0] == cards[1]
            assert {len(hand) for hand in sample.hands} == {5}
            assert sample.play(sample.legal_moves()[0]).last.seat == state.turn


def test_samples_deal_each_unseen_card_about_equally_often():
    view = State.new(seed=7).view()
    dealt = Counter(card for _ in range(1000) for card in view.sample().hands[1])
    for card, copies in Counter(view.unseen).items():
        expected = 1000 * 5 * copies / 103
        assert abs(dealt[card] - expected) < 4 * expected**0.5


def test_only_the_seat_to_move_has_moves():
    state = State.new(seed=7)
    assert state.view(0).legal_moves() == state.legal_moves()
    assert state.view(1).legal_moves() == ()
    assert state.view(1).hand == state.hands[1]


def test_the_rng_differs_by_position_and_leaves_the_global_one_alone():
    before = random.getstate()
    firsts = [state.view().rng.random() for state in states_of_a_game()]
    assert len(set(firsts)) == len(firsts)
    assert random.getstate() == before


def test_a_view_survives_pickling():
    view = list(states_of_a_game())[20].view()
    copy = pickle.loads(pickle.dumps(view))
    assert (copy.legal_moves(), copy.unseen, copy.rng.random()) == (view.legal_moves(), view.unseen, view.rng.random())
