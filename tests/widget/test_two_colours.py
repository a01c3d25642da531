"""A PatternBoard with blocked squares."""

import copy
import pickle

import numpy as np
import pytest

from tests.widget.front_end import ask
from touche_widget import PatternBoard, Shape, Touche, ToucheError, patterns

OPEN_THREE = Shape.from_text("oXXXo", rotate=False)


def test_painting_one_colour_takes_the_other_away_and_tells_the_observers():
    pad, heard = PatternBoard("XXO."), []
    pad.observe(lambda change: heard.append(change.name), ["mask", "blocked"])
    ask(pad, "paint", side="blue", squares=["b1", "d1"])
    assert (repr(pad), heard, pad._scene["pawns"]) == ("X O O O", ["mask", "blocked"], "1222")
    ask(pad, "paint", side="red", squares=["c1"])
    ask(pad, "paint", side=None, squares=["d1"])
    assert repr(pad) == "X O X ."
    ask(pad, "clear")
    assert repr(pad) == ". . . ."


def test_what_is_assigned_last_lies_on_top():
    pad = PatternBoard([[1, 0, 0]], blocked=[[0, 1, 1]])
    pad.mask, pad.blocked = pad.blocked, pad.mask
    assert repr(pad) == "O X X"
    pad.blocked = [[0, 0, 1]]
    assert repr(pad) == repr(copy.copy(pad)) == repr(pickle.loads(pickle.dumps(pad))) == ". X O"
    with pytest.raises(ToucheError, match="same shape"):
        pad.blocked = [[1]]
    pad.mask = np.eye(2)
    assert pad.blocked.tolist() == [[False, False], [False, False]]
    with pytest.raises(ToucheError, match="a1 has a pawn"):
        PatternBoard([[1]], blocked=[[1]])


def test_the_detectors_and_a_watch_follow_the_blocked_squares():
    pad = PatternBoard(".XXX.")
    pad.watch(lambda mask: patterns.count(mask, OPEN_THREE, blocked=pad.blocked))
    assert pad._scene["watch"]["text"] == "1"
    pad.blocked = [[1, 0, 0, 0, 0]]
    assert pad._scene["watch"]["text"] == "0"
    assert patterns.find(pad, OPEN_THREE) == patterns.near(pad, OPEN_THREE) == []
    assert patterns.count(pad, OPEN_THREE) == 0


@pytest.mark.parametrize("side", ["red", "blue"])
def test_the_scanner_detects_what_find_finds(side):
    shape, board = Shape.from_text("oXXo"), np.random.default_rng(0).choice(3, (12, 12), p=[0.5, 0.25, 0.25])
    game = Touche(seed=1)
    on_board = game.board >= 0
    game.edit(pawns={"red": (board == 1) & on_board, "blue": (board == 2) & on_board})
    for shown, numbers in ((PatternBoard(board == 1, blocked=board == 2), board), (game, game.board)):
        mine = numbers == (1 if side == "red" else 2)
        shown.scan(shape, side, truth=mine)
        scan = shown._scene["scan"]
        detected = [np.array(scores) >= scan["threshold"] for scores in scan["responses"]]
        found = patterns.find(mine, shape, blocked=(numbers != 0) & ~mine)
        corners = [(n, tuple(corner)) for n, each in enumerate(detected) for corner in np.argwhere(each).tolist()]
        assert corners == sorted((match.orientation, match.corner) for match in found) != []
        assert all(map(np.array_equal, detected, scan["truths"]))
