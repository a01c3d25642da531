"""Seeds are a promise: the cards pinned here may never change."""

import random

import numpy as np
import pytest

from touche_widget import State
from touche_widget.engine.cards import PACK
from touche_widget.engine.deal import shuffled


def written(cards):
    return " ".join(cards)


def until_the_reshuffle(state):
    """The states just before and just after it."""
    while not (after := state.play(state.legal_moves()[-1])).deal.reshuffles:
        state = after
    return state, after


def test_the_shuffle_is_pinned():
    assert written(shuffled(PACK, 7, 1, 0)) == (
        "3C KH 9D 2C 4D 8D 6D JK 2D 10S 6H 3S JD AH 8H AS 9C 5D AS 4H 8D 6C AH 3S 2S 10D 2H 10H 7H 10C 8C AD "
        "QD 5H 9S QS 9S 4H 7D QH 7H 5H 2C 7D JS JK 5D 4C 4C 8S 3H 8S JK 4S JC 10D 5C QD 6D JH 3D KS 9D 7C 4D "
        "AC 9H JD KC KS 8H KD 3D KC 8C 4S QS QC 6C 5C AD 3C 10H 2H 10S JS 7S 6S JK 7S QH 2S 9H 5S 10C 7C 2D "
        "AC 3H KH JH 9C 6H 6S JC 5S KD QC"
    )


@pytest.mark.parametrize(
    ("key", "top"),
    [
        ((0, 1, 0), "JC 4D 10H QC KD 3D"),
        ((-7, 1, 0), "QD JS 7S 10S JK 8D"),
        ((7, 2, 0), "JD AC JC QS 7D 5S"),
        ((7, 1, 1), "6S 3C 5S 4C 3H AS"),
        ((12345678901234567890123, 1, 0), "KH AD KC 3H 2S 6C"),
    ],
)
def test_the_shuffle_is_keyed_by_seed_round_and_reshuffle(key, top):
    assert written(shuffled(PACK, *key)[:6]) == top


def test_the_order_of_the_cards_does_not_matter_to_the_shuffle():
    assert shuffled(reversed(PACK), 7, 1, 0) == shuffled(PACK, 7, 1, 0)


@pytest.mark.parametrize("players", [2, 3, 4, 6])
def test_cards_are_dealt_one_at_a_time_from_the_opener(players):
    state, cards = State.new(players, seed=7).next_round(), shuffled(PACK, 7, 2, 0)
    for seat in range(players):
        assert list(state.hands[seat] + state.piles[seat]) == cards[(seat - 1) % players :: players]


def test_the_reshuffle_deals_the_discards_under_the_piles_from_the_player_who_draws():
    before, after = until_the_reshuffle(State.new(3, "advanced", seed=32))
    seat, card = before.turn, after.last.move.card
    piles = [list(pile) for pile in before.piles]
    assert piles[seat] == []
    assert any(piles)
    for count, dealt in enumerate(shuffled([card, *sum(before.discards, ())], 32, 1, 1)):
        piles[(seat + count) % 3].append(dealt)
    assert after.hands[seat][before.hand.index(card)] == piles[seat].pop(0)
    assert [list(pile) for pile in after.piles] == piles


def test_the_reshuffle_is_pinned():
    _, after = until_the_reshuffle(State.new(3, "advanced", seed=7))
    assert [written(pile[:5]) for pile in after.piles] == ["4S QH KC QS KC", "3H 4C 10S KH 5H", "6H JK 5H AS 7C"]


def test_without_a_seed_each_deal_is_new_and_can_be_repeated():
    state = State.new()
    assert state != State.new()
    assert state == State.new(seed=state.seed)


def test_global_random_state_is_neither_read_nor_changed():
    def global_state():
        return random.getstate(), np.random.get_state()[1].tolist(), np.random.get_state()[2]  # noqa: NPY002

    before = global_state()
    seeds = {State.new().seed, State.new().seed}
    until_the_reshuffle(State.setup(pawns={"red": "e5"}, hands=["JK", "7S", None], players=3, level="advanced"))
    assert global_state() == before
    assert len(seeds) == 2
