"""Shapes with squares that must be empty, and blocked squares."""

import pickle

import numpy as np
import pytest
from scipy import ndimage

from touche_widget import SHAPES, Rules, Shape, State, ToucheError, patterns
from touche_widget.patterns import classic, counting
from touche_widget.patterns.trial_boards import boards_for, seeded

OPEN_THREE = Shape.from_text("oXXXo", "open three")
FLAT_THREE = Shape.from_text("oXXXo", "open three", rotate=False)


def random_cases(number):
    """A shape, and stacks of pawns and of blocked squares."""
    rng = np.random.default_rng(0)
    for _ in range(number):
        marks = rng.choice(list("Xo.."), rng.integers(1, 5, 2))
        marks.flat[rng.integers(marks.size)] = "X"
        shape = Shape.from_text("\n".join(map("".join, marks)), rotate=rng.random() < 0.7, mirror=rng.random() < 0.3)
        size = rng.integers(1, 14), rng.choice([1, 4, 7, 12, 15, 19, 70])
        board = rng.choice(3, (3, *size), p=[0.45, 0.45, 0.1])
        yield shape, board == 1, board == 2


def hit_or_miss(mask, blocked, kernel):
    """The corners, by scipy. It takes all outside the board for empty, so the board gets a wall."""
    hit, miss, wall = kernel == 1, kernel == -1, max(kernel.shape)
    pawns, taken = np.pad(mask, wall), np.pad(mask | blocked, wall, constant_values=True)
    found = ndimage.binary_hit_or_miss(pawns, hit, miss) & ndimage.binary_hit_or_miss(taken, hit, miss)
    return (np.argwhere(found) - wall - np.array(kernel.shape) // 2).tolist()


def test_every_detector_agrees_with_scipys_hit_or_miss():
    total = 0
    for shape, masks, blocked in random_cases(80):
        by_scipy = [
            [(n, tuple(corner)) for n, kernel in enumerate(shape.kernels) for corner in hit_or_miss(*board, kernel)]
            for board in zip(masks, blocked, strict=True)
        ]
        assert patterns.count(masks, shape, blocked=blocked).tolist() == list(map(len, by_scipy))
        found = patterns.find(masks[0], shape, blocked=blocked[0])
        assert sorted((match.orientation, match.corner) for match in found) == by_scipy[0]
        for name in classic.__all__:
            assert sorted(getattr(classic, name)(masks[0], shape, blocked=blocked[0])) == list(map(list, found))
        total += len(found)
    assert total > 500


def test_near_and_heatmap_agree_with_trying_each_square():
    for shape, masks, blocked in random_cases(25):
        mask, blocked = masks[0, :6, :7], blocked[0, :6, :7]
        finished = []
        for cell in map(tuple, np.argwhere(~mask & ~blocked).tolist()):
            after = mask.copy()
            after[cell] = True
            finished += [(m.cells, m.empty, cell) for m in patterns.find(after, shape, blocked=blocked) if cell in m]
        near = patterns.near(mask, shape, blocked=blocked)
        assert [(m.cells, m.empty, m.missing[0].cell) for m in near] == sorted(finished)
        heat = np.zeros(mask.shape)
        for missing in range(1, shape.size + 1):
            for match in patterns.near(mask, shape, missing, blocked=blocked):
                heat += patterns.from_squares(match.missing, mask.shape) * 0.25 ** (missing - 1)
        np.testing.assert_allclose(patterns.heatmap(mask, shape, blocked=blocked), heat)


def test_the_winners_and_the_winning_moves_of_connect_four_are_openspiels():
    import pyspiel

    four, rng, winners = Shape.from_text("XXXX\n\nX...\n.X..\n..X.\n...X"), np.random.default_rng(0), set()
    for _ in range(20):
        state = pyspiel.load_game("connect_four").new_initial_state()
        while not state.is_terminal():
            player = state.current_player()
            mine, theirs = patterns.from_text(str(state), ["XO", "OX"][player])
            assert patterns.count([mine, theirs], four).tolist() == [0, 0]
            gaps = {match.missing[0].cell for match in patterns.near(mine, four, blocked=theirs)}
            wins = {column for row, column in gaps if (mine | theirs)[row + 1 :, column].all()}
            assert wins == {move for move in state.legal_actions() if state.child(move).returns()[player] == 1}
            state.apply_action(rng.choice(state.legal_actions()))
        has_four = (patterns.count(patterns.from_text(str(state), "XO"), four) > 0).tolist()
        assert has_four == [result == 1 for result in state.returns()]
        winners.add(tuple(has_four))
    assert winners >= {(True, False), (False, True)}


def test_one_blocked_mask_serves_a_stack_of_any_form_in_many_chunks(monkeypatch):
    monkeypatch.setattr(counting, "CELLS_PER_CHUNK", 200)
    rng = np.random.default_rng(0)
    blocked = rng.random((6, 7)) < 0.2
    masks = (rng.random((3, 9, 6, 7)) < 0.6) & ~blocked
    one_by_one = [[len(patterns.find(mask, OPEN_THREE, blocked=blocked)) for mask in some] for some in masks]
    for given in (blocked, blocked.astype(int).tolist(), np.tile(blocked, (3, 9, 1, 1))):
        assert patterns.count(masks, OPEN_THREE, blocked=given).tolist() == one_by_one


def test_a_square_that_must_be_empty_is_on_the_board():
    assert patterns.find(patterns.from_text("XXX.."), OPEN_THREE) == []
    (match,) = patterns.find(patterns.from_text("..XXX."), OPEN_THREE)
    assert (match.squares, match.empty, match.corner) == (("c1", "d1", "e1"), ((0, 1), (0, 5)), (0, 1))
    assert pickle.loads(pickle.dumps(match)) == match


def test_in_a_game_no_pawn_of_any_side_and_no_place_off_the_board_is_empty():
    state = State.setup(pawns={"red": "d1 e1 e5 f5 e8 f8", "blue": "d5 g8"})
    near = [(" ".join(match.squares), *match.missing) for match in patterns.near(state, "red", shape=FLAT_THREE)]
    assert near == [("d5 e5 f5", "d5"), ("e8 f8 g8", "g8")]  # by a capture
    assert patterns.near(state, "red", shape=FLAT_THREE, blocked=state.mask("blue")) == []
    assert patterns.heatmap(state, "red", blocked=state.mask("blue"))[4, 3] == 0


def test_a_board_with_two_sides_is_read_and_written():
    mine, theirs = patterns.from_text("x O .\no X 0", "XO")
    assert patterns.to_text(mine, blocked=theirs) == "XO.\nOX."
    assert patterns.from_text("XO", "o").tolist() == [[False, True]]


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: Rules(goal=[(OPEN_THREE, 1)]), "cannot be a goal, because it has squares that must be empty"),
        (lambda: Shape.from_text("OXXXO"), "small o"),
        (lambda: Shape.from_text("ooo"), "at least one X"),
        (lambda: Shape.from_text(" o\noXo\n o"), "each gap as a dot"),
        (lambda: Shape.from_text("X" + "o" * 26), "at most 26"),
        (lambda: patterns.from_text("XO"), 'from_text.text, "XO"'),
        (lambda: patterns.from_text("XO", "red"), "not 'red'"),
        (lambda: patterns.find([[1, 0]], "T", blocked=[[0], [1]]), "same shape"),
        (lambda: patterns.near([[0, 1]], "T", np.array([[1, 0]])), "blocked squares by name"),
        (lambda: patterns.near([[0, 1]], "T", blocked=[[1, 1]]), "b1 has a pawn"),
        (lambda: patterns.count([[[0, 0]], [[0, 1]]], "T", blocked=[[1, 1]]), "b1 has a pawn"),
    ],
)
def test_bad_input_names_its_cause(call, words):
    with pytest.raises(ToucheError, match=words):
        call()


def test_a_shape_shows_its_empty_squares_and_a_zero_is_still_a_gap():
    assert repr(FLAT_THREE).endswith("\noXXXo")
    assert "must be empty" in OPEN_THREE._repr_svg_()
    assert "must be empty" not in SHAPES["T"]._repr_svg_()
    assert Shape.from_text("0X0X") == Shape.from_text("X.X") != Shape.from_text("XoX")
    assert len(Shape.from_text("XXo").kernels) == 4


@pytest.mark.parametrize("text", ["oXXXo", "ooo\noXo\nooo", "XXo\nX..\n\nXXX\n\noXXXo"])
def test_a_dataset_has_true_labels_and_equal_pawn_counts(text):
    shape = Shape.from_text(text)
    masks, labels = patterns.dataset(shape, n=100, size=(7, 8))
    assert [bool(classic.sliding_windows(mask, shape)) for mask in masks] == labels.tolist()
    pawns = masks.sum(axis=(1, 2))
    assert sorted(pawns[labels]) == sorted(pawns[~labels])


def test_the_near_misses_of_a_dataset_lack_a_pawn_or_fill_an_empty_square():
    masks, labels = patterns.dataset(FLAT_THREE, n=200, density=(0, 0), near_misses=1)
    filled = patterns.count(masks[~labels], Shape.from_text("XXXX", rotate=False)) > 0
    assert all(patterns.near(mask, FLAT_THREE) for mask in masks[~labels][~filled])
    assert 30 < filled.sum() < 70


def open_threes(mask):
    rows, columns = mask.shape
    return [(r, c) for r in range(rows) for c in range(columns - 4) if mask[r, c : c + 5].tolist() == [0, 1, 1, 1, 0]]


def forgets_the_right_end(mask):
    rows, columns = mask.shape
    return [(r, c) for r in range(rows) for c in range(columns - 4) if mask[r, c : c + 4].tolist() == [0, 1, 1, 1]]


def forgets_both_ends(mask):
    return patterns.to_text(mask[:, 1:-1]).count("XXX") > 0


def pads_the_board(mask):
    return len(open_threes(np.pad(mask, 1)))


def reports_the_first_pawn(mask):
    return [(row, column + 1) for row, column in open_threes(mask)]


def wants_the_row_to_itself(mask):
    return sum(mask[row].sum() == 3 for row, _ in open_threes(mask))


def test_the_checker_passes_right_detectors_and_fills_each_empty_square():
    report = patterns.check(open_threes, FLAT_THREE, sizes=[(4, 9)])
    assert report.ok
    assert {"one filled", "no room", "crowded"} <= set(report.groups)
    for shape, _, _ in random_cases(4):
        assert patterns.check(lambda mask, shape=shape: classic.bitboard_shifts(mask, shape), shape, sizes=[(5, 6)]).ok
    ring = Shape.from_text("ooooo\noXXXo\nooooo", rotate=False)
    filled = [board.mask for board in boards_for(ring, [(3, 5)], seeded(0)) if board.group == "one filled"]
    assert (sum(filled) == np.where(ring.kernels[0] == 1, 12, 1)).all()


@pytest.mark.parametrize(
    ("detector", "words"),
    [
        (forgets_the_right_end, "there is a pawn at (0, 5), which must be empty"),
        (forgets_both_ends, "It accepts a match with a pawn on any one of the squares that must be empty."),
        (pads_the_board, "It takes a place off the board for an empty square."),
        (reports_the_first_pawn, "It notices the match at (0, 0), but reports (0, 1)."),
        (lambda mask: len(open_threes(mask.T)), "wherever on the board those pawns stand"),
        (wants_the_row_to_itself, "when there is also a pawn at"),
    ],
)
def test_the_checker_says_what_is_wrong(detector, words):
    report = patterns.check(detector, FLAT_THREE, sizes=[(1, 9)])
    assert not report.ok
    assert words in report.hint
