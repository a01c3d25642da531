import hashlib
import pickle
import random
from xml.etree import ElementTree

import numpy as np
import pytest

from touche_widget import Move, Side, puzzles
from touche_widget.errors import BadInput

MOVE_KINDS = ["finish", "stop", "double"]
DIFFICULTIES = [1, 2, 3, 4, 5]


def is_right(kind, state, move):
    """The engine's judgement, by playing every reply."""
    after = state.play(move)
    if kind == "stop":
        return after.turn == 1 and not any(after.play(reply).last.figures for reply in after.legal_moves())
    return len(after.last.figures) >= {"finish": 1, "double": 2}[kind]


def standing(mask, shape):
    pawns = {(row, column) for row, column in np.argwhere(mask).tolist()}
    placed = (
        frozenset((top + row, left + column) for row, column in orientation)
        for orientation in shape.orientations
        for top, left in np.ndindex(mask.shape)
    )
    return {cells for cells in placed if cells <= pawns}


def verdicts(puzzle):
    return {move: puzzle.check(move) for move in puzzle.state.legal_moves()}


@pytest.mark.parametrize("difficulty", DIFFICULTIES)
@pytest.mark.parametrize("kind", MOVE_KINDS)
def test_exactly_the_moves_that_the_engine_judges_right_are_accepted(kind, difficulty):
    for seed in range(8):
        puzzle = puzzles.make(kind, seed, difficulty)
        state, judged = puzzle.state, verdicts(puzzle)
        right = [move for move in judged if is_right(kind, state, move)]
        assert [move for move in judged if judged[move]] == right == list(puzzle.solutions)
        assert 1 <= len(right) <= 2 < len(judged) - len(right)
        assert (state.side, puzzle.kind, puzzle.difficulty, puzzle.mask) == (Side.RED, kind, difficulty, None)
        for verdict in judged.values():
            assert verdict.squares
            assert set(verdict.squares) <= set(state.rules.board.squares)


@pytest.mark.parametrize("difficulty", DIFFICULTIES)
def test_stop_does_not_depend_on_the_cards_that_blue_hides(difficulty):
    puzzle = puzzles.make("stop", 3, difficulty)
    for move, verdict in verdicts(puzzle).items():
        after = puzzle.state.play(move)
        with_cards = (after.edit(hands=[None, [card]]) for card in {*after.piles[0], *after.piles[1], "JK"})
        replies = ((state, reply) for state in with_cards for reply in state.legal_moves())
        assert verdict.ok != any(state.play(reply).last.figures for state, reply in replies)


def test_a_move_is_taken_in_any_form():
    puzzle = puzzles.make("finish", 1)
    (move,) = puzzle.solutions
    named = move.naming(puzzle.state.play(move).figures)
    for answer in (move, str(move).lower(), move.square, f"{move.card.symbol} @ {move.square}!", named):
        assert puzzle.check(answer).ok


@pytest.mark.parametrize(
    ("answer", "says", "squares"),
    [
        ("3D@e5", "3♦ goes on c6 or a7, not on e5.", ("e5",)),
        ("JK@e5", "JK is not in the hand", ()),
        ("a1", "a1 is off the board", ()),
        (None, "None is not a move", ()),
        (["g4"], "is not a move", ()),
        ("3D@a7", "A pawn on a7 finishes nothing. The nearest square through it still lacks", ("a6", "b6", "b7")),
    ],
)
def test_a_wrong_move_is_explained(answer, says, squares):
    verdict = puzzles.make("finish", 1).check(answer)
    assert (verdict.ok, bool(verdict), verdict.squares) == (False, False, squares)
    assert says in str(verdict.reason)


def test_a_forgotten_call_is_explained():
    puzzle = puzzles.make("stop", 1)
    capture = puzzle.solutions[0]
    verdict = puzzle.check(Move(capture.rstrip("!")))
    assert (verdict.ok, verdict.squares) == (False, (capture.square,))
    assert f'"Touché!" you lose the turn. To capture, write "{capture}" with' in str(verdict.reason)


@pytest.mark.parametrize(
    ("kind", "difficulty", "code"),
    [
        ("finish", 4, "puzzle_overlap"),
        ("finish", 5, "puzzle_not_wanted"),
        ("double", 2, "puzzle_only_one"),
        ("stop", 2, "puzzle_only_a_block"),
        ("stop", 4, "puzzle_threat_left"),
    ],
)
def test_each_trap_has_its_own_explanation(kind, difficulty, code):
    made = [puzzles.make(kind, seed, difficulty) for seed in range(3)]
    assert code in {verdict.reason.code for puzzle in made for verdict in verdicts(puzzle).values()}


def test_harder_puzzles_bring_captures_and_claims():
    def ways(difficulty):
        moves = [puzzles.make("finish", seed, difficulty).solutions[0] for seed in range(15)]
        return {(move.kind, move.touche) for move in moves}

    assert ways(1) == {("place", False)}
    assert ways(4) == {("place", False), ("place", True), ("claim", False)}


@pytest.mark.parametrize("difficulty", DIFFICULTIES)
def test_spot_asks_for_every_standing_placement(difficulty):
    for seed in range(8):
        puzzle = puzzles.make("spot", seed, difficulty)
        expected = standing(puzzle.mask, puzzle.shape)
        assert {frozenset(match.cells) for match in puzzle.solutions} == expected
        assert (len(expected) >= 2, puzzle.mask.mean() > 0.4, puzzle.state) == (True, True, None)
        assert puzzle.check(expected)
        assert all(map(puzzle.check_one, expected))
        assert not any(puzzle.check(expected - {figure}) for figure in expected)


def test_figures_are_taken_in_any_form():
    puzzle = puzzles.make("spot", 1)
    for answer in (
        puzzle.solutions,
        ["C2 D2 C3 D3", "e5, d5, e4, d4"],
        "c2 d2 c3 d3 + d4 e4 d5 e5",
        [match.squares for match in puzzle.solutions] * 2,
        (list(match.cells) for match in puzzle.solutions),
        np.array([match.cells for match in puzzle.solutions]),
    ):
        assert puzzle.check(answer).ok


@pytest.mark.parametrize(
    ("answer", "says", "squares"),
    [
        ([], "You found 0 of the 2. Look again around c2.", ("c2",)),
        (["c2", "d2", "c3", "d3"], "You found 1 of the 2. Look again around d4.", ("d4",)),
        (["c2 d2 c3 d3", "d4 e4 d5 e5", "d2 e2 d3 e3"], "there is no pawn on e3", ("e3",)),
        (["c2 d2 e2 f2"], "do not form a square", ("c2", "d2", "e2", "f2")),
        ([(1, 2), (3, 3)], "has 4 pawns, not 2", ("c2", "d4")),
        (["f6 g6 f7 g7"], "g6 is off this board, which ends at f6", ()),
        (["c2 d2 c3 what"], "'what' is not a square", ()),
        (2, "Give a list of figures", ()),
        (None, "Give a list of figures", ()),
    ],
)
def test_a_wrong_list_is_explained(answer, says, squares):
    verdict = puzzles.make("spot", 1).check(answer)
    assert (verdict.ok, verdict.squares) == (False, squares)
    assert says in str(verdict.reason)


def test_a_series_rises_and_takes_the_kinds_in_turn():
    series = puzzles.series(seed=3, n=20)
    assert [(p.difficulty, p.kind) for p in series] == [(d, kind) for d in DIFFICULTIES for kind in puzzles.KINDS]
    assert [puzzle.difficulty for puzzle in puzzles.series(n=2)] == [1, 2]
    assert repr(puzzles.series(seed=4, n=1)) != repr(puzzles.series(seed=3, n=1))


def test_seeds_are_a_promise():
    """If this fails, teachers' seeds give other puzzles than before. Undo the change; do not update the number."""
    before = random.getstate()
    made = [puzzles.make(kind, seed, d) for kind in puzzles.KINDS for d in DIFFICULTIES for seed in (0, 7)]
    facts = [
        (p.mask.tolist(), str(p.shape)) if p.state is None else (p.state.board.tolist(), p.state.hands, p.state.level)
        for p in [*made, *puzzles.series(seed=7)]
    ]
    assert hashlib.sha256(repr(facts).encode()).hexdigest()[:16] == "02facbea42fcd44f"
    assert random.getstate() == before


@pytest.mark.parametrize("kind", puzzles.KINDS)
def test_a_puzzle_shows_its_task_and_hand_but_no_answer(kind):
    puzzle = puzzles.make(kind, 2, 3)
    texts = [text.text for text in ElementTree.fromstring(puzzle._repr_svg_()).iterfind("{*}text")]
    assert " ".join(texts) == str(puzzle.prompt) == repr(puzzle).split("\n")[0]
    if puzzle.state:
        assert " ".join(puzzle.state.hand) in repr(puzzle)
        assert " ".join(card.symbol for card in puzzle.state.hand) in puzzle.svg()
    shown = repr(puzzle), puzzle.svg()
    puzzle.solutions = ()
    assert (repr(puzzle), puzzle.svg()) == shown


@pytest.mark.parametrize("kind", puzzles.KINDS)
def test_a_puzzle_survives_pickling(kind):
    puzzle = puzzles.make(kind)
    assert pickle.loads(pickle.dumps(puzzle)).check(puzzle.solutions if kind == "spot" else puzzle.solutions[0])


@pytest.mark.parametrize(
    ("call", "says"),
    [
        (lambda: puzzles.make("mate"), "Use finish, stop, double or spot"),
        (lambda: puzzles.make("spot", difficulty=6), "from 1 to 5"),
        (lambda: puzzles.make("spot", seed="7"), "The seed is a whole number"),
        (lambda: puzzles.series(n=0), "from 1 to 200"),
        (lambda: puzzles.make("finish").check_one("a1"), "Give your move to check"),
    ],
)
def test_bad_arguments_are_named(call, says):
    with pytest.raises(BadInput, match=says):
        call()
