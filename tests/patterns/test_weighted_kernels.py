"""`response` with any weights, `noisy`, and `evaluate`."""

import re
import tracemalloc
import xml.etree.ElementTree as ET

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays
from scipy import signal
from sklearn.metrics import precision_recall_curve

from tests.records.games import LAYOUTS
from touche_widget import Rules, State, patterns
from touche_widget.errors import BadInput

REAL, WHOLE = st.floats(-100, 100), st.integers(-300, 300)


@st.composite
def scans(draw, dtype, numbers):
    stack = draw(arrays(dtype, array_shapes(min_dims=3, max_dims=3, max_side=6), elements=numbers))
    size = [draw(st.integers(1, side)) for side in stack.shape[1:]]
    return stack, draw(arrays(dtype, size, elements=numbers)), draw(numbers)


@given(scans(float, REAL))
@settings(max_examples=60, derandomize=True, deadline=None)
def test_real_weights_agree_with_scipy(scan):
    stack, kernel, bias = scan
    expected = [signal.correlate2d(board, kernel, mode="valid") + bias for board in stack]
    np.testing.assert_allclose(patterns.response(stack, kernel, bias=bias), expected, atol=1e-8)
    np.testing.assert_allclose(patterns.response(mask=stack[0], kernel=kernel, bias=bias), expected[0], atol=1e-8)


@given(scans(int, WHOLE), st.sampled_from([np.int16, np.int64, float]))
@settings(max_examples=60, derandomize=True, deadline=None)
def test_whole_numbers_give_exact_whole_numbers(scan, dtype):
    stack, kernel, bias = scan
    scores = patterns.response(stack.astype(dtype), kernel.astype(dtype), bias)
    assert scores.dtype == np.int64
    assert scores.tolist() == [(signal.correlate2d(board, kernel, mode="valid") + bias).tolist() for board in stack]


def test_no_sum_overflows():
    assert patterns.response(np.full((1, 2), 255, dtype=np.uint8), np.full((1, 2), 255, dtype=np.uint8)) == 130_050
    assert patterns.response([[2**40, 2**40]], [[2**40, 2**40]]) == 2.0**81


def test_one_fraction_anywhere_in_a_long_stack_is_kept():
    stack = np.ones((1000, 12, 12))
    stack[-1, -1, -1] = 0.5
    assert patterns.response(stack, [[1, 1]])[-1, -1, -2:].tolist() == [2, 1.5]


@pytest.mark.parametrize(
    ("boards", "kernel", "scores"),
    [
        ((3, 4), (4, 2), (0, 3)),
        ((5, 3, 4), (9, 9), (5, 0, 0)),
        ((0, 3, 3), (2, 2), (0, 2, 2)),
        ((2, 3, 4, 4), (2, 2), (2, 3, 3, 3)),
    ],
)
def test_the_response_has_a_score_for_each_window_that_fits(boards, kernel, scores):
    assert patterns.response(np.full(boards, 2), np.full(kernel, 0.5)).shape == scores


def test_a_stack_needs_little_memory_beyond_its_scores():
    stack = np.zeros((10_000, 12, 12), dtype=bool)
    tracemalloc.start()
    scores = patterns.response(stack, np.full((3, 3), 0.5))
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak - scores.nbytes < 2_000_000


@pytest.mark.parametrize(
    ("mask", "kernel", "bias", "says"),
    [
        ([[1]], "T", 0, "A kernel is a 2-D array of numbers"),
        ([[1]], [1, 1], 0, "A kernel is a 2-D array of numbers"),
        ([[1]], [[]], 0, "kernel is empty"),
        ([[1]], [[1], [1, 1]], 0, "rows of a kernel must all have the same length"),
        ([[1]], [[1, np.nan]], 0, "kernel[0, 1] is NaN"),
        ([[1]], [[np.inf]], 0, "kernel[0, 0] is inf"),
        ([[1, 0], [np.nan, 0]], [[1]], 0, "mask[1, 0] is NaN"),
        ([[0.5, None]], [[1]], 0, "mask[0, 1] is None"),
        ([[1, 0], [1]], [[1]], 0, "same length"),
        ([[1]], [[1]], np.nan, "bias must be a number"),
        ([[1]], [[1]], "1", "bias must be a number"),
    ],
)
def test_response_names_what_is_wrong(mask, kernel, bias, says):
    with pytest.raises(BadInput, match=re.escape(says)):
        patterns.response(mask, kernel, bias)


def test_grey_values_may_be_objects_as_in_a_mixed_data_frame():
    assert patterns.response(np.array([[0.5, True]], dtype=object), [[1, 2]]).tolist() == [[2.5]]


BOARD = State.setup(pawns={"red": "e5", "blue": "f5"}).board
OWN_BOARD = State.setup(pawns={"blue": LAYOUTS[1].squares[0]}, rules=Rules(board=LAYOUTS[1])).board


@pytest.mark.parametrize(
    "board", [BOARD, BOARD[3:9, 3:9], BOARD.tolist(), BOARD.astype(float), np.stack([BOARD] * 2), OWN_BOARD.copy()]
)
def test_the_board_of_a_game_is_not_read_as_grey(board):
    with pytest.raises(BadInput, match=re.escape('game.mask("red")')):
        patterns.response(board, [[1]])


MASKS = np.random.default_rng(0).random((500, 12, 12)) < 0.3


def test_noise_flips_pawns_and_gaps_alike_and_leaves_the_truth_alone():
    before = MASKS.copy()
    flipped = patterns.noisy(MASKS, flip=0.1)
    assert flipped.dtype == bool
    assert [1 - flipped[MASKS].mean(), flipped[~MASKS].mean()] == pytest.approx([0.1, 0.1], abs=0.006)
    assert np.array_equal(MASKS, before)
    assert np.array_equal(patterns.noisy(MASKS, flip=0), MASKS)


def test_spread_alone_flips_nothing():
    errors = patterns.noisy(MASKS, spread=0.3) - MASKS
    assert (errors.mean(), errors.std()) == pytest.approx((0, 0.3), abs=0.004)


def test_a_seed_keeps_its_noise():
    empty = np.zeros((12, 12))
    assert (
        np.flatnonzero(patterns.noisy(empty)).tolist()
        == np.flatnonzero(np.random.RandomState(0).rand(144) < 0.05).tolist()
    )
    assert not np.array_equal(patterns.noisy(empty, seed=1), patterns.noisy(empty))


@pytest.mark.parametrize("options", [{"flip": 5}, {"flip": np.nan}, {"spread": -1}, {"spread": np.nan}, {"seed": 0.5}])
def test_noisy_names_the_bad_option(options):
    with pytest.raises(BadInput, match=f"^{next(iter(options))} must be"):
        patterns.noisy(MASKS[0], **options)


# To us, scores that differ by a rounding error are one threshold. To scikit-learn they are two.
SCORES = st.integers(-3, 3) | REAL.map(lambda score: round(score, 4))


@given(st.lists(st.tuples(SCORES, st.booleans()), min_size=1).filter(lambda pairs: any(truth for _, truth in pairs)))
@settings(max_examples=60, derandomize=True, deadline=None)
def test_the_curve_agrees_with_scikit_learn(pairs):
    scores, truth = zip(*pairs, strict=True)
    curve, (precision, recall, thresholds) = patterns.evaluate(scores, truth), precision_recall_curve(truth, scores)
    np.testing.assert_allclose(
        [curve.thresholds, curve.precision, curve.recall], [thresholds, precision[:-1], recall[:-1]]
    )


def test_a_curve_of_many_thresholds_is_a_small_picture_that_ends_at_full_recall():
    curve = patterns.evaluate(patterns.noisy(MASKS, spread=0.5), MASKS)
    assert len(curve.thresholds) == MASKS.size
    assert len(curve._repr_svg_()) < 20_000
    frame, line = (ET.fromstring(curve.svg()).findall(f"{{*}}{name}")[-1] for name in ("rect", "polyline"))
    x, y = map(float, line.get("points").split()[-1].split(","))
    left, top, side = (float(frame.get(name)) for name in ("x", "y", "width"))
    assert ((x - left) / side, 1 - (y - top) / side) == pytest.approx((1, MASKS.mean()), abs=0.005)
    assert repr(curve).endswith("(12 of 72,000 thresholds)")


@pytest.mark.parametrize(
    ("scores", "truth", "says"),
    [
        (np.ones((10, 10)), MASKS[0], "The scores have the shape (10, 10), but the truth has (12, 12)"),
        ([1, np.nan], [True, False], "scores[1] is NaN"),
        ([True, False], [4, 1], "swapped"),
        ([1, 2], [False, False], "no True in it"),
        ([[1, 2], [3]], [True], "rows of scores"),
        ("high", [True], "scores must be an array of numbers"),
    ],
)
def test_evaluate_names_what_is_wrong(scores, truth, says):
    with pytest.raises(BadInput, match=re.escape(says)):
        patterns.evaluate(scores, truth)
