import pickle

import numpy as np
import pytest

from touche_widget import PatternBoard, ToucheError, patterns
from touche_widget.game.tracer import PackedTrace
from touche_widget.languages.words import words_in
from touche_widget.widget.trace_board import TraceBoard


def pairs(mask):
    def pawn(row, column):
        return mask[row, column]

    found = []
    for row in range(len(mask)):
        found += [(row, column) for column in range(2) if pawn(row, column - 1) and pawn(row, column)]
    del row
    return found


def traced(function, mask):
    return patterns.trace(function, mask, time_limit=60)


def test_the_packed_steps_unpack_to_the_trace():
    run = traced(pairs, [[1, 1, 0], [1, 0, 1]])
    scene = PackedTrace(run).scene(words_in("en"))
    variables = [{} for _ in scene["functions"]]
    for step, (row, function, look, *changes) in zip(run.steps, scene["steps"], strict=True):
        variables[function] |= dict(scene["values"][change] for change in changes)
        assert {name: text for name, text in variables[function].items() if text is not None} == step.variables
        assert (scene["code"][row][0], scene["code"][row][1].strip()) == (step.number, step.source)
        assert [divmod(square, 3) for square in scene["looks"][look]["squares"]] == list(step.cells)
    assert [text for _, text, starts in scene["code"] if starts] == ["def pairs(mask):"]


def test_a_function_whose_source_is_gone_still_shows_its_line_numbers():
    names = {}
    exec("def first(mask):\n    pawn = mask[0, 0]\n    return pawn", names)
    scene = PackedTrace(traced(names["first"], [[1]])).scene(words_in("en"))
    assert [scene["code"][row][0] for row, *_ in scene["steps"]] == [2, 3]


def test_a_trace_shows_itself_as_a_board_and_keeps_a_picture_of_its_reads():
    run = traced(lambda mask: mask[0, 5], [[1, 0]])
    assert "application/vnd.jupyter.widget-view+json" in run._repr_mimebundle_()[0]
    board = TraceBoard(run, language="nl")
    assert board.status.startswith("IndexError op regel")
    assert "keer gelezen" in board.svg()
    assert board.copy()._scene["trace"]["failed"]


@pytest.mark.parametrize(("mask", "on_board"), [(np.arange(6).reshape(2, 3), True), (np.ones((2, 41)), False)])
def test_numbers_are_shown_as_numbers_and_a_huge_mask_not_at_all(mask, on_board):
    scene = TraceBoard(traced(lambda mask: mask[1, 2], mask))._scene
    assert (scene["trace"]["onBoard"], set(scene["pawns"])) == (on_board, {"0"})
    assert scene["trace"]["contents"] == list("012345") * on_board
    assert (scene["overlay"] and scene["overlay"]["cells"]["c2"][1]) == ("5" if on_board else None)


def test_a_pad_traces_its_own_mask_until_the_tracer_is_closed():
    pad = PatternBoard([[1, 0]])
    pad.trace(lambda mask: mask.sum(), time_limit=60)
    assert pad._scene["trace"]["outcome"]["text"] == "It returned 1."
    pad.mask = [[1, 1, 1]]
    assert (pad._scene["trace"]["outcome"]["text"], pad._scene["trace"]["reads"]) == ("It returned 3.", [1, 1, 1])
    with pytest.raises(ToucheError, match="without brackets"):
        pad.trace(3)
    assert pad._scene["trace"]
    pad.trace(None)
    assert pad._scene["trace"] is None


def test_a_trace_board_can_be_pickled():
    board = TraceBoard(traced(pairs, [[1, 1], [0, 1]]), language="nl")
    other = pickle.loads(pickle.dumps(board))
    assert other.model_id != board.model_id
    assert (other.language, other.status, other.svg()) == ("nl", board.status, board.svg())
