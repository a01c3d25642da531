import pickle
from collections import Counter

import pytest

from touche_widget import BoardLayout
from touche_widget.errors import BadInput

STANDARD = BoardLayout.standard()


def changed(**cells):
    rows = [list(row) for row in STANDARD.rows]
    for square, text in cells.items():
        rows[int(square[1:]) - 1][ord(square[0]) - ord("a")] = text
    return rows


def test_the_standard_board_has_each_card_twice_and_eight_joker_squares():
    cards = Counter(map(STANDARD.card_at, STANDARD.squares))
    assert STANDARD.joker_squares == ("c3", "j3", "f6", "g6", "f7", "g7", "c10", "j10")
    assert (cards.pop(None), len(cards), set(cards.values())) == (8, 52, {2})


def test_a_joker_goes_on_every_square():
    assert STANDARD.squares_of("JK") == STANDARD.squares


def test_a_square_off_the_board_is_refused():
    with pytest.raises(BadInput, match="a1 is off the board"):
        STANDARD.card_at("a1")


def test_layouts_compare_by_value_whatever_the_spelling():
    assert {BoardLayout(changed(g4="7♠", c3="joker", d4="ts"))} == {STANDARD}
    assert BoardLayout(changed(a1="*")) != STANDARD


def test_a_layout_survives_pickling():
    own = BoardLayout(changed(a1="*"))
    assert pickle.loads(pickle.dumps(own)) == own
    assert pickle.loads(pickle.dumps(STANDARD)) is STANDARD


def test_cards_that_are_not_there_twice_are_named_with_their_squares():
    with pytest.raises(BadInput, match=r"7♠ × 1 \(i2\) and 8♠ × 3 \(h2 f4 g4\)"):
        BoardLayout(changed(g4="8S"))


def test_cells_that_hold_no_card_are_named():
    with pytest.raises(BadInput, match=r"no card in g4 \('7X'\) and e5 \('11S'\)"):
        BoardLayout(changed(g4="7X", e5="11S"))


@pytest.mark.parametrize("rows", [[], [[]], [["."] * 27], [["."]] * 27, [[".", "."], ["."]]])
def test_a_frame_is_a_rectangle_of_at_most_26_by_26(rows):
    with pytest.raises(BadInput, match="at most 26 × 26"):
        BoardLayout(rows)
