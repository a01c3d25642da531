"""Every refusal names its cause and what would work, and no odd input slips through."""

import contextlib

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.engine.helpers import FOUR_SQUARES, dead_hand, drawn
from touche_widget import SHAPES, Move, Rules, Shape, State, ToucheError, errors
from touche_widget.engine.squares import Square
from touche_widget.support.extras import require

PLAIN = drawn("RRB R..", "e5", hands="7S JK 2C 3C 4C", crowned={"blue": ["h1 i1 h2 i2"]})
CHOICE = drawn("RRR R.R RR.")
ALMOST_WON = CHOICE.edit(crowned={"red": FOUR_SQUARES[:2] + FOUR_SQUARES[3:]})

REFUSED_MOVES = [
    (PLAIN, "7S g4", "UnreadableMove", "unreadable_move", "Write 7S@g4 to place"),
    (PLAIN, "1S@g4", "UnreadableMove", "unknown_card", "'1S' is not a card. Write a rank"),
    (PLAIN, "7S@4g", "UnreadableMove", "unknown_square", "'4g' is not a square. Write a column letter"),
    (PLAIN, "8S@f4", "CardNotInHand", "not_in_hand", "8♠ is not in the hand"),
    (PLAIN, "f4", "CardNotInHand", "needs_card", "f4 takes 8♠"),
    (PLAIN, "7S@e5", "WrongSquare", "wrong_square", "7♠ goes on i2 or g4, not on e5"),
    (PLAIN, "JK@a1", "WrongSquare", "off_board", "a1 is off the board"),
    (PLAIN, "JK@e5!", "SquareTaken", "own_pawn", "already has a pawn on e5"),
    (PLAIN, "7S@i2", "SquareTaken", "crowned_pawn", "i2 is crowned"),
    (PLAIN, "*@g4", "IllegalClaim", "no_joker_square", "g4 takes 7♠"),
    (PLAIN, "*@g7", "IllegalClaim", "claim_no_figure", "only if that finishes a square that counts"),
    (drawn("RR RB", "e5"), "*@f6!", "IllegalClaim", "claim_taken", "f6 is not empty"),
    (PLAIN, "swap 7S", "IllegalSwap", "live_card", "7♠ can still go on g4."),
    (dead_hand().play("swap 7S"), "swap 8S", "IllegalSwap", "second_swap", "once a turn"),
    (PLAIN, "pass", "IllegalPass", "pass_with_move", "can be placed"),
    (dead_hand(), "pass", "IllegalPass", "pass_before_swap", "Swap a dead card first"),
    (CHOICE, "JK@e5=d5,e5,f5", "IllegalCrowning", "unwanted_shape", "red needs a square"),
    (CHOICE, "JK@e5=e5,f5,e6,f6", "IllegalCrowning", "not_standing", "no pawn on f6"),
    (CHOICE, "JK@e5=d4,e4,d5,e5+e4,f4,e5,f5", "IllegalCrowning", "overlap", "one square with d4 e4 d5 e5"),
    (ALMOST_WON, "JK@e5=e4,f4,e5,f5+d5,e5,d6,e6", "IllegalCrowning", "past_the_goal", "goal is reached"),
    (drawn("RR RB"), "JK@e5=d4,e4,d5,e5", "IllegalCrowning", "figure_without_call", 'Add the "!"'),
    (ALMOST_WON.play("JK@e5"), "pass", "RoundOver", "round_over", "start a new round"),
]


@pytest.mark.parametrize(("state", "move", "kind", "code", "words"), REFUSED_MOVES, ids=[r[3] for r in REFUSED_MOVES])
def test_a_refused_move_names_the_rule(state, move, kind, code, words):
    with pytest.raises(errors.IllegalMove) as caught:
        state.play(move)
    assert (type(caught.value), caught.value.code) == (getattr(errors, kind), code)
    assert words in str(caught.value)


BLUE_SQUARES = ["d11 e11 d12 e12", "h11 i11 h12 i12", "a8 b8 a9 b9", "k8 l8 k9 l9"]
BAD_SETUPS = [
    ({"players": 5}, "bad_players", "2, 3, 4 or 6 players, not 5"),
    ({"level": 6}, "bad_level", '1, 2, 3, 4, 5 or "advanced", not 6'),
    ({"level": 2, "rules": Rules(goal=[("T", 1)])}, "level_and_goal", "level 2 cannot apply"),
    ({"seed": "7"}, "bad_seed", "whole number"),
    ({"rules": {"auto_call": True}}, "bad_rules", "Rules(...)"),
    ({"turn": 2}, "bad_number", "turn must be a whole number from 0 to 1, not 2"),
    ({"pawns": "e5"}, "not_by_side", '{"red": "e5 f5"}'),
    ({"pawns": {"yellow": "e5"}}, "unknown_side", '"red", "blue" or "green"'),
    ({"pawns": {"green": "e5"}}, "absent_side", "only red and blue"),
    ({"pawns": {"red": "a1"}}, "off_board", "a1 is off the board"),
    ({"pawns": {"red": "e5f5"}}, "unknown_square", "as in g4"),
    ({"pawns": {"red": {4, 5}}}, "unknown_square", "as in g4"),
    ({"pawns": {"red": (-1, 4)}}, "negative_cell", "count from 0"),
    ({"pawns": {"red": (10**7, 4)}}, "bad_cell", "as in (3, 6)"),
    ({"pawns": {"red": PLAIN.board}}, "bad_mask", 'game.mask("red")'),
    ({"pawns": {"red": np.ones((8, 8), bool)}}, "bad_mask", "12 rows of 12"),
    ({"pawns": {"red": drawn("RR").mask("red").nonzero()}}, "index_arrays", "np.argwhere(mask)"),
    ({"pawns": {"red": "e5", "blue": "e5"}}, "square_twice", "e5"),
    ({"crowned": {"red": ["d1 e1 f1"]}}, "unwanted_shape", "needs a square"),
    ({"crowned": {"red": ["d1 e1 d2 e2", "e1 f1 e2 f2"]}}, "overlap", "more than one square"),
    ({"crowned": {"red": FOUR_SQUARES + BLUE_SQUARES}}, "past_the_goal", "goal is reached"),
    ({"crowned": {"red": FOUR_SQUARES, "blue": BLUE_SQUARES}}, "two_winners", "red and blue"),
    ({"hands": "7S"}, "hand_count", "each of the 2 seats"),
    ({"hands": ["7X", None]}, "unknown_card", "as in 7S or 10H"),
    ({"hands": ["2C 3C 4C 5C 6C 7C", None]}, "long_hand", "seat 0 is given 6"),
    ({"hands": ["7S 7S", "7S"]}, "too_many_copies", "7♠ 3 times, but the game has only 2"),
    ({"hands": ["JK JK JK", "JK JK"]}, "too_many_copies", "only 4"),
]
BAD_CALLS = [(State.setup, *row) for row in BAD_SETUPS] + [
    (PLAIN.edit, {"pawns": {"red": "d1"}, "empty": "d1"}, "square_twice", "d1"),
    (Rules, {"auto_call": "no"}, "bad_switch", "auto_call must be True or False"),
    (Rules, {"board": "mine.csv"}, "bad_board", "BoardLayout.read"),
    (Rules, {"goal": ("T", 2)}, "bad_goal", '[("T", 2), ("row", 1)]'),
    (Rules, {"goal": [("L", 2)]}, "unknown_shape", "Shape.from_text"),
    (Rules, {"goal": [("T", 0)]}, "bad_number", "from 1 to 20"),
    (Rules, {"goal": [(Shape.from_text("X"), 1)]}, "unplayable_shape", "two pawns or more"),
    (Rules, {"goal": [(Shape.from_text("X" * 13), 1)]}, "unplayable_shape", "fit on the board"),
    (Shape, {"name": "L", "orientations": "X.\nXX"}, "bad_orientations", "Shape.from_text"),
    (Shape, {"name": "L", "orientations": [[(0, 0), (0, 1.5)]]}, "bad_orientations", "pairs"),
    (Shape.from_text, {"text": "X?"}, "bad_shape_text", "X for a pawn and . for a gap"),
    (Shape.from_text, {"text": "XXX\n X\n X"}, "spaces_in_shape", "each gap as a dot"),
    (Shape.from_text, {"text": "XX\n XX"}, "spaces_in_shape", "each gap as a dot"),
    (Shape.from_text, {"text": "X\n X\n  X"}, "spaces_in_shape", "each gap as a dot"),
    (Shape.from_text, {"text": "..."}, "uneven_shape", "at least one X"),
    (Shape.from_text, {"text": "XX\n\nXXX"}, "uneven_shape", "as many in each"),
    (Shape.from_text, {"text": "X" * 27}, "huge_shape", "at most 26"),
    (Shape.from_text, {"text": "XX", "name": "a\nb"}, "bad_shape_name", "one line"),
]


@pytest.mark.parametrize(("function", "arguments", "code", "words"), BAD_CALLS, ids=[row[2] for row in BAD_CALLS])
def test_bad_input_names_the_cause_and_the_valid_forms(function, arguments, code, words):
    with pytest.raises(errors.BadInput) as caught:
        function(**arguments)
    assert caught.value.code == code
    assert words in str(caught.value)


def test_a_missing_extra_gives_the_install_line():
    with pytest.raises(ImportError, match=r'pip install "\.\[lab\]"'):
        require("no_such_module", "lab")


def looped():
    items = []
    items.append(items)
    return items


ODD_VALUES = [
    *(1.0, 2.0, float("nan"), 1j, 10**5000, -(10**5000), [10**5000, 1], object(), len, State, ..., slice(2)),
    *("?", "\0", "\ud800", "{x}", "７Ｓ", "e٥", "x" * 10**5, b"7S", b"\x04\x04", bytearray(b"\x04\x04")),
    *([None], [[None]], [1.5, 2], [True, False], (4, 4, 4), {4: 1, 5: 1}, [[4, 4], [4]], looped()),
    *(np.array(3), np.array("7S"), np.array([1.5, 2.5]), np.ones((2, 3, 4)), np.array([[None]]), np.float64(2)),
]
DOORS = {
    **{name: lambda v, name=name: State.setup(**{name: v}) for name in ("pawns", "crowned", "hands", "turn")},
    **{name: lambda v, name=name: State.new(**{name: v}) for name in ("players", "level", "seed", "rules")},
    **{name: lambda v, name=name: Rules(**{name: v}) for name in ("auto_call", "reduced", "board", "goal")},
    "squares": lambda v: State.setup(pawns={"red": v}),
    "figures": lambda v: State.setup(crowned={"red": v}),
    "empty": lambda v: PLAIN.edit(empty=v),
    "hand": lambda v: State.setup(hands=[v, None]),
    "goal shape": lambda v: Rules(goal=[(v, 1)]),
    "goal count": lambda v: Rules(goal=[("T", v)]),
    "naming": lambda v: PLAIN.play(Move("*@f6").naming(v)),
    "orientations": lambda v: Shape("odd", v),
    "cell": lambda v: Square.at(v, 1),
    **{f.__name__: f for f in (PLAIN.play, PLAIN.crownings, PLAIN.mask, PLAIN.view, PLAIN.next_round, Shape.from_text)},
}


@pytest.mark.parametrize("door", DOORS)
def test_odd_values_are_refused_in_a_short_sentence(door):
    for value in ODD_VALUES:
        with pytest.raises(ToucheError) as caught:
            DOORS[door](value)
        assert len(str(caught.value)) < 400


@pytest.mark.parametrize("door", ["turn", "players", "level", "seed", "goal count", "mask", "view", "cell"])
def test_true_is_not_the_number_one(door):
    with pytest.raises(ToucheError):
        DOORS[door](True)


@settings(max_examples=400, derandomize=True, deadline=None, database=None)
@given(st.lists(st.sampled_from(["7S", "JK", "*", "@", "g4", "f6", "e5", "!", "=", "+", ",", " ", "\n", "swap", "0"])))
def test_jumbled_notation_is_a_legal_move_or_an_illegal_one(parts):
    with contextlib.suppress(errors.IllegalMove):
        assert PLAIN.play("".join(parts)).last.move.naming([]) in PLAIN.legal_moves()


def test_a_value_that_draws_itself_stays_on_the_line_of_the_message():
    with pytest.raises(ToucheError, match=r"not \[Shape 'T': 5 pawns, 8 orientations …\]\.$"):
        Rules(goal=[SHAPES["T"]])
