"""Laying out and changing a position by hand."""

from collections import Counter

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.engine.helpers import FOUR_SQUARES, drawn, names, played
from touche_widget import Side, State
from touche_widget.engine.cards import PACK

MASK = np.zeros((12, 12), dtype=bool)
MASK[4, 4] = MASK[5, 6] = True


@pytest.mark.parametrize(
    "squares",
    [
        "e5 g6",
        " E5,g6;",
        ["g6", "e5"],
        {"e5", "g6"},
        [(4, 4), (5, 6)],
        [[4, 4], "g6"],
        MASK,
        MASK.tolist(),
        MASK * 1,
        np.argwhere(MASK),
    ],
)
def test_squares_come_in_many_forms(squares):
    assert (State.setup(pawns={"red": squares}).mask("red") == MASK).all()


@pytest.mark.parametrize("side", ["blue", " Blue", Side.BLUE, 2, np.int8(2)])
def test_sides_come_in_many_forms(side):
    assert State.setup(pawns={side: "e5"}).board[4, 4] == Side.BLUE


FIGURE = drawn("RR RR").figures[0]


@pytest.mark.parametrize(
    "figures",
    [
        "d4 e4 d5 e5",
        ["e5 d5 e4 d4"],
        ["d4", "e4", "d5", "e5"],
        {"d4 e4 d5 e5"},
        FIGURE,
        [FIGURE],
        drawn("RR RR").crowns,
    ],
)
def test_a_named_figure_brings_its_pawns(figures):
    assert State.setup(crowned={"red": figures}).figures == (FIGURE,)


def test_two_spellings_of_a_side_add_up():
    assert (
        names(State.setup(crowned={"red": FOUR_SQUARES[:1], Side.RED: FOUR_SQUARES[1:2]}).figures) == FOUR_SQUARES[:2]
    )


def test_a_named_figure_decides_a_choice():
    assert names(drawn("RRR RRR", crowned={"red": ["e4 f4 e5 f5"]}).figures) == ["e4 f4 e5 f5"]


def test_figures_of_the_advanced_game_may_be_named_in_any_order():
    state = State.setup(crowned={"red": ["d9 e9 f9 g9 h9", *FOUR_SQUARES]}, level="advanced")
    assert names(state.figures) == [*FOUR_SQUARES, "d9 e9 f9 g9 h9"]


def test_an_edit_keeps_the_figures_that_were_chosen():
    state = drawn("RRR RRR", crowned={"red": ["e4 f4 e5 f5"]})
    assert state.edit(pawns={"blue": "d1"}).figures == state.figures


@pytest.mark.parametrize("change", [{"empty": "d4"}, {"pawns": {"blue": "d4"}}])
def test_a_figure_that_loses_a_pawn_makes_way_for_what_counts_then(change):
    assert names(drawn("RRR RRR").edit(**change).figures) == ["e4 f4 e5 f5"]


def test_an_edit_can_reopen_a_round():
    won = State.setup(crowned={"red": FOUR_SQUARES})
    assert (won.over, won.edit(empty="d1").over) == (True, False)


def test_an_edit_leaves_the_rest_alone():
    before = drawn("R").play("JK@e5")
    after = before.edit(pawns={"blue": "d1"})
    assert (after.turn, after.deal, after.last) == (1, before.deal, None)
    assert (after.mask("red") == before.mask("red")).all()


def test_an_edit_finds_new_claims():
    assert "*@f6" in State.new(seed=1).edit(pawns={"red": "e5 f5 e6"}).legal_moves()


def test_a_card_for_one_hand_comes_from_the_piles_before_another_hand():
    before = State.setup(hands=[None, "7S"])
    assert before.edit(hands=["7S", None]).hands[1] == before.hands[1]


@settings(max_examples=60, derandomize=True, deadline=None, database=None)
@given(st.permutations(["JK"] * 4 + ["7S", "8S", "2C", "KH"] * 2), st.lists(st.integers(0, 4), min_size=3, max_size=3))
def test_hands_get_their_wishes_and_no_card_is_lost(cards, sizes):
    before = played(State.setup(hands=["JK", "7S", "8S"], players=3), "JK@e5", "7S@g4", "8S@h2")
    wishes = [cards[4 * seat :][:size] for seat, size in enumerate(sizes)]
    after = before.edit(hands=wishes)
    assert [list(hand[:size]) for hand, size in zip(after.hands, sizes, strict=True)] == wishes
    groups = after.hands + after.piles + after.discards
    assert Counter(sum(groups, ())) == Counter(PACK)
    assert list(map(len, groups)) == list(map(len, before.hands + before.piles + before.discards))
