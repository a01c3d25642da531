"""Cards, squares, moves and shapes: written, read, and written again."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.engine.helpers import drawn
from touche_widget import SHAPES, BoardLayout, Move, Shape
from touche_widget.engine.cards import PACK, Card
from touche_widget.engine.squares import Square

SQUARES = BoardLayout.standard().squares
seeded = settings(derandomize=True, deadline=None, database=None)


def test_every_card_is_read_from_its_name_and_its_symbol():
    assert all(Card(card.lower()) == Card(card.symbol) == card for card in PACK)


@pytest.mark.parametrize(("text", "card"), [("TH", "10H"), ("♥10", "10H"), ("7♠\ufe0f", "7S"), (" joker ", "JK")])
def test_other_spellings_of_cards(text, card):
    assert Card(text) == card


@seeded
@given(st.integers(0, 999), st.integers(0, 999))
def test_a_square_knows_its_cell(row, column):
    assert Square(Square.at(row, column).upper()).cell == (row, column)


def test_columns_run_from_the_left_and_rows_from_the_top():
    assert [Square(name).cell for name in ("a1", "g4", "l12")] == [(0, 0), (3, 6), (11, 11)]


@seeded
@given(
    st.sampled_from([None, *PACK]),
    st.sampled_from(SQUARES),
    st.booleans(),
    st.lists(st.sets(st.sampled_from(SQUARES), min_size=2, max_size=5), max_size=3),
)
def test_a_move_is_read_as_it_is_written(card, square, call, figures):
    figures = tuple(tuple(s for s in SQUARES if s in figure) for figure in figures)
    text = f"{card or '*'}@{square}{'!' * call}{'=' * bool(figures)}{'+'.join(map(','.join, figures))}"
    move = Move(text)
    assert (str(move), move.card, move.square, move.touche, move.figures) == (text, card, square, call, figures)
    assert move.kind == ("place" if card else "claim")
    assert move.naming([]).naming(figures) == move


@pytest.mark.parametrize(
    ("text", "move"),
    [
        (" th @ I4 ! ", "10H@i4!"),
        ("SWAP 7♠", "swap 7S"),
        ("Pass\n", "pass"),
        ("* @f6", "*@f6"),
        ("JS@e2 = e2 d2, e1 d1", "JS@e2=d1,e1,d2,e2"),
    ],
)
def test_loose_notation_becomes_standard(text, move):
    assert str(Move(text)) == move


def test_one_figure_can_be_named_without_a_list():
    figure = drawn("RR RR").figures[0]
    assert Move("JK@d4").naming(figure) == Move("JK@d4").naming("d4 e4 d5 e5") == "JK@d4=d4,e4,d5,e5"


@pytest.mark.parametrize("shape", SHAPES.values(), ids=str)
def test_a_shape_is_read_back_from_its_kernels(shape):
    text = "\n\n".join("\n".join("".join(".X"[x] for x in row) for row in kernel) for kernel in shape.kernels)
    assert Shape.from_text(text, shape.name, rotate=False) == shape


@pytest.mark.parametrize(
    ("rotate", "mirror", "count"), [(False, False, 1), (False, True, 2), (True, False, 4), (True, True, 8)]
)
def test_a_shape_is_turned_and_mirrored_on_request(rotate, mirror, count):
    assert len(Shape.from_text("X.\nX.\nXX", rotate=rotate, mirror=mirror).kernels) == count


@pytest.mark.parametrize(
    "text", ["X\nX\nXX", "\n  X.\n  X.\n  XX\n", "X.\n    X.\n    XX", "# .\r\n# .\r\n# #", "010\n010\n011"]
)
def test_a_drawing_may_be_indented_spaced_or_padded(text):
    assert Shape.from_text(text, rotate=False).kernels[0].tolist() == [[1, 0], [1, 0], [1, 1]]
