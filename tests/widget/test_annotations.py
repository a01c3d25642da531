"""Marks, overlays, selection, watch and scan, on a game and on a `PatternBoard`."""

import copy
import json
import pickle

import numpy as np
import pytest

from tests.widget.front_end import ask, record_messages, scene
from touche_widget import PatternBoard, Rules, Shape, Touche, ToucheError, patterns


@pytest.fixture(params=["game", "pad"])
def board(request):
    game = Touche.setup(pawns={"red": "e5 f5 e6 f6"}, level=2)
    return game if request.param == "game" else PatternBoard(game.mask("red"))


def marked(board):
    return [" ".join(mark["squares"]) for mark in scene(board)["marks"]]


def two_squares():
    mask = np.zeros((12, 12), dtype=bool)
    mask[4, 4:6] = True
    return mask


@pytest.mark.parametrize("what", ["e5 f5", ["E5", "f5"], {(4, 4), (4, 5)}, two_squares(), np.argwhere(two_squares())])
def test_squares_are_marked_one_by_one(board, what):
    board.mark(what)
    assert marked(board) == ["e5", "f5"]


def test_a_match_is_marked_as_one_shape(board):
    matches = patterns.find(board.mask if isinstance(board, PatternBoard) else board.mask("red"), "square")
    for what in (matches, matches[0], iter(matches)):
        board.mark(what)
        assert marked(board) == ["e5 f5 e6 f6"]


@pytest.mark.parametrize(
    ("call", "says"),
    [
        (lambda board: board.mark("z9"), "outside the board"),
        (lambda board: board.mark([(12, 9)]), r"\(12, 9\): those count from 0, so the last is \(11, 11\)"),
        (lambda board: board.mark("e5", color="gould"), "not a colour"),
        (lambda board: board.mark("e5", color="red; background: url(x)"), "not a colour"),
        (lambda board: board.mark(np.ones((3, 3), dtype=bool)), "12 rows of 12"),
        (lambda board: board.overlay(np.ones((11, 11))), r"\(11, 11\)"),
        (lambda board: board.overlay([["a"] * 12] * 12), "array of numbers"),
        (lambda board: board.watch(3), "function itself"),
        (lambda board: board.watch(len, side="pink"), "not a side"),
        (lambda board: board.scan("circle"), "not a shape"),
        (lambda board: board.scan("cross", orientation=2), "0 to 1"),
        (lambda board: setattr(board, "selected", "e55"), "outside the board"),
    ],
)
def test_bad_input_is_named_and_changes_nothing(board, call, says):
    before = scene(board)
    with pytest.raises(ToucheError, match=says):
        call(board)
    assert scene(board) == before


@pytest.mark.parametrize(
    ("fill", "e5", "legend"),
    [
        (np.nan, 2, ("2", "2")),
        (-3, 1, ("-3", "3")),
        (-3, -1, ("-3", "-1")),
        (7, 7, ("7", "7")),
        (0, np.inf, ("0", "0")),
        (-1e308, 1e308, ("-1e308", "1e308")),
    ],
)
def test_an_overlay_takes_any_numbers(board, fill, e5, legend):
    values = np.full((12, 12), fill, dtype=float)
    values[4, 4] = e5
    board.overlay(values)
    overlay = json.loads(json.dumps(scene(board)["overlay"], allow_nan=False))
    assert (overlay["low"], overlay["high"]) == legend
    assert ("f5" in overlay["cells"]) != np.isnan(fill)


def test_peoples_drawings_outlast_clear_marks(board):
    board.mark("e5")
    board.overlay(np.ones((12, 12)))
    ask(board, "draw", squares=["h8", "e5"])
    board.clear_marks()
    assert (marked(board), scene(board)["overlay"], scene(board)["drawings"]) == ([], None, [["h8", "e5"]])
    assert ask(board, "draw", squares=["h8", "e5"])["drawings"] == []


def test_selected_flows_both_ways(board):
    seen = []
    board.observe(lambda change: seen.append(change.new), "selected")
    board.selected = "f5 e5"
    board.selected = ["e5", "f5"]
    assert ask(board, "select", square="e5")["selected"] == ["f5"]
    assert seen == [("e5", "f5"), ("f5",)]


def test_watch_draws_matches_masks_and_numbers(board):
    board.watch(lambda mask: patterns.find(mask, "square"))
    assert marked(board) == ["e5 f5 e6 f6"]
    board.watch(lambda mask: mask)
    assert marked(board) == ["e5", "f5", "e6", "f6"]
    board.watch(lambda mask: mask * 2.5)
    assert scene(board)["overlay"]["cells"]["e5"][1] == "2.5"
    board.watch(lambda mask: mask.sum())
    assert scene(board)["watch"]["text"] == "4"
    board.watch(None)
    assert scene(board)["watch"] is None


def test_play_goes_on_when_a_watched_function_fails():
    game = Touche.setup(hands=["7S", ""])
    game.watch(lambda mask: 1 // int(not mask.any()))
    game.play("g4")
    assert "ZeroDivisionError at line" in scene(game)["watch"]["text"]
    game.undo()
    assert not scene(game)["watch"]["failed"]


def test_the_scanner_gets_a_response_map_for_each_orientation(board):
    board.scan("square")
    (response,) = scene(board)["scan"]["responses"]
    assert np.array(response)[3:6, 3:6].tolist() == [[1, 2, 1], [2, 4, 2], [1, 2, 1]]


def test_a_pad_is_painted_from_both_sides():
    pad, seen = PatternBoard(size=(2, 3)), []
    pad.watch(lambda mask: mask.sum())
    pad.observe(lambda change: seen.append((change.new.tolist(), scene(pad)["watch"]["text"])), "mask")
    ask(pad, "paint", side="red", squares=["a1", "c2"])
    pad.mask = [[1, 0, 0], [0, 0, 1]]
    pad.mask = np.ones((1, 2))
    assert seen == [([[True, False, False], [False, False, True]], "2"), ([[True, True]], "2")]
    assert scene(pad)["pawns"] == "11"


def test_a_pad_keeps_its_own_copy_of_the_mask():
    mask = np.zeros((3, 3), dtype=bool)
    pad = PatternBoard(mask)
    other = copy.deepcopy(pad)
    mask[0, 0] = True
    other.mask = mask
    assert not pad.mask.any()


@pytest.mark.parametrize(
    ("options", "says"),
    [
        ({"size": (0, 3)}, "1 to 40"),
        ({"size": (10**9, 10**9)}, "1 to 40"),
        ({"mask": [[1]], "size": (2, 2)}, "cannot apply"),
    ],
)
def test_a_pad_of_an_impossible_size_is_refused(options, says):
    with pytest.raises(ToucheError, match=says):
        PatternBoard(**options)


def test_a_shape_of_your_own_is_pictured_claimed_crowned_and_saved(tmp_path):
    ell = Shape.from_text("X.\nX.\nXX", name="L")
    game = Touche.setup(pawns={"red": "e4 e5 e6"}, rules=Rules(goal=[(ell, 1), ("row", 1)]))
    assert [shape["name"] for shape in scene(game)["ownShapes"]] == ["L", "row"]
    assert "f6" in scene(game)["hand"]["claims"]
    game.play("*@f6")
    assert [(slot["name"], slot["stand"]) for slot in scene(game)["sides"][0]["slots"]] == [
        ("L", "done"),
        ("row", "wanted"),
    ]
    game.save(tmp_path / "l.json")
    assert Touche.load(tmp_path / "l.json").figures[0].shape == ell


def test_a_watched_function_may_draw_on_its_own_board(board):
    board.watch(lambda mask: board.mark(patterns.find(mask, "square")) or True)
    assert (marked(board), scene(board)["watch"]["failed"]) == (["e5 f5 e6 f6"], False)


def test_a_pad_takes_a_size_first_and_can_be_pickled():
    pad = PatternBoard((2, 3), language="nl")
    other = pickle.loads(pickle.dumps(pad))
    assert (other.mask.shape, other.language) == ((2, 3), "nl")


def test_a_long_label_is_written_once(board):
    board.mark("e5 f5", label="look here")
    assert [mark["label"] for mark in scene(board)["marks"]] == ["", "look here"]


@pytest.mark.parametrize("squares", [np.nonzero([[0, 0, 0, 1], [0, 0, 1, 0]]), {3, 6}], ids=["nonzero", "set"])
def test_marks_refuse_two_things_that_only_look_like_squares(squares):
    with pytest.raises(ToucheError):
        PatternBoard().mark(squares)


def test_an_index_in_a_corner_of_the_frame_is_marked_but_a_mask_leaves_the_corners_out():
    game = Touche()
    game.mark(game.board == -1)
    game.mark([(0, 0)])
    assert marked(game) == ["a1"]


def test_a_click_is_shown_before_a_watched_detector_runs_and_answered_after_it():
    game, sent_before = Touche(seed=7), []
    sent = record_messages(game)
    game.watch(lambda mask: sent_before.append(len(sent)) or 0)
    answer = ask(game, "move", square="b6", id="first")
    interim = sent[sent_before[-1] - 1]["state"]["_scene"]
    assert (interim["interim"], interim["answered"], interim["revision"]) == (True, "", answer["revision"])
    assert (answer["interim"], answer["answered"]) == (False, "first")
