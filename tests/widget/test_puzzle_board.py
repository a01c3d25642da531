"""Puzzles solved by click."""

import pytest

from tests.widget.front_end import ask, click, scene
from touche_widget import PuzzleBoard, ToucheError, bots, puzzles


@pytest.mark.parametrize("kind", ["finish", "stop", "double"])
def test_every_solution_can_be_clicked(kind):
    puzzle = puzzles.make(kind, seed=3, difficulty=4)
    for move in puzzle.solutions:
        board = PuzzleBoard(puzzle)
        assert click(board, move.square, move.card, move.touche)["status"]["tone"] == "good"
        assert board.solved == (True,)


def test_a_wrong_move_is_explained_and_not_played():
    puzzle = puzzles.make("finish", seed=3)
    board = PuzzleBoard(puzzle)
    before = scene(board)["pawns"]
    wrong = next(move for move in puzzle.state.legal_moves() if move not in puzzle.solutions)
    after = click(board, wrong.square, wrong.card, wrong.touche)
    assert (after["pawns"], after["status"]["text"]) == (before, str(puzzle.check(wrong).reason))


def test_figures_are_spotted_one_at_a_time_and_none_counts_twice():
    puzzle = puzzles.make("spot", seed=3)
    board, seen = PuzzleBoard(puzzle), []
    board.observe(seen.append, "solved")
    for count, match in [(1, puzzle.solutions[0]), *enumerate(puzzle.solutions, 1)]:
        assert not seen
        for square in match.squares:
            click(board, square)
        assert scene(board)["puzzle"]["found"] == [count, len(puzzle.solutions)]
    assert [change.new for change in seen] == [(True,)]


def test_going_to_another_puzzle_starts_afresh():
    board = PuzzleBoard(puzzles.series(seed=1, n=4))
    board.answer("pass")
    assert ask(board, "puzzle", index=3)["status"]["tone"] == "plain"
    assert board.puzzle.kind == "spot"
    with pytest.raises(ToucheError, match="0 to 3"):
        board.index = 4


def test_only_puzzles_are_taken():
    with pytest.raises(ToucheError, match=r"puzzles\.make"):
        PuzzleBoard("finish")


def test_a_hint_is_an_answer_as_it_is_a_move():
    puzzle = puzzles.make("finish", seed=1)
    board = PuzzleBoard(puzzle)
    assert board.answer(bots.hint(puzzle.state)).ok
    assert scene(board)["last"]["square"] == "d6"
