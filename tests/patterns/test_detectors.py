import pickle
import tracemalloc

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import ndimage

from tests.patterns.right_detectors import loops
from touche_widget import SHAPES, Rules, Shape, State, ToucheError, patterns
from touche_widget.patterns import classic, counting, from_text

ELL = Shape.from_text("X.\nX.\nXX", name="L")
quick = settings(derandomize=True, deadline=None, max_examples=60)


@st.composite
def stacks(draw, most=20):
    size = draw(st.integers(1, 4)), draw(st.integers(0, most)), draw(st.integers(0, most))
    return np.random.default_rng(draw(st.integers(0, 2**32))).random(size) < draw(st.sampled_from([0.3, 0.6, 0.9, 1]))


own_shapes = st.sets(st.tuples(st.integers(0, 5), st.integers(0, 5)), min_size=1, max_size=6).map(
    lambda cells: Shape("own", (tuple(cells), tuple((c, r) for r, c in cells)))
)
shapes = st.sampled_from([*SHAPES.values(), ELL]) | own_shapes


@settings(derandomize=True, deadline=None, max_examples=200)
@given(stacks(), shapes)
def test_count_agrees_with_scipy_and_a_naive_loop(stack, shape):
    scores = [ndimage.correlate(stack.astype(int), kernel[None], mode="constant") for kernel in shape.kernels]
    counts = patterns.count(stack, shape).tolist()
    assert counts == sum((score == shape.size).sum(axis=(1, 2)) for score in scores).tolist()
    assert counts == [len(loops(mask, shape.orientations)) for mask in stack]


@quick
@given(stacks(most=10), shapes)
def test_find_and_the_classic_methods_agree(stack, shape):
    naive = loops(stack[0], shape.orientations)
    assert [list(match) for match in patterns.find(stack[0], shape)] == sorted(naive)
    for name in classic.__all__:
        assert getattr(classic, name)(stack[0], shape) == naive


@quick
@given(stacks(most=8), shapes, st.integers(0, 2))
def test_near_and_heatmap_agree_with_their_definitions(stack, shape, missing):
    mask = stack[0]
    gaps = {tuple(p): [cell for cell in p if not mask[cell]] for p in loops(np.ones_like(mask), shape.orientations)}
    found = patterns.near(mask, shape, missing)
    assert {m.cells: [s.cell for s in m.missing] for m in found} == {p: g for p, g in gaps.items() if len(g) == missing}
    heat = np.zeros(mask.shape)
    for gap in gaps.values():
        for cell in gap:
            heat[cell] += 4.0 ** (1 - len(gap))
    np.testing.assert_allclose(patterns.heatmap(mask, shape), heat)


def test_count_across_chunks_and_batch_axes(monkeypatch):
    monkeypatch.setattr(counting, "CELLS_PER_CHUNK", 500)
    stack = np.random.default_rng(0).random((3, 22, 9, 11)) < 0.7
    for view in (stack, stack[::-1, ::2, :, ::-1], stack.transpose(1, 0, 3, 2), np.asfortranarray(stack)):
        naive = [[len(loops(mask, SHAPES["cross"].orientations)) for mask in part] for part in view]
        assert patterns.count(view, "cross").tolist() == naive


@pytest.mark.parametrize("drawing", ["XXX\n.X.\n.X.", "X" + "." * 24 + "X\nX" + "." * 25])
def test_count_is_right_at_every_width_that_cuts_the_bands_differently(drawing):
    shape = Shape.from_text(drawing, rotate=False, mirror=True)
    for width in range(1, 132):
        stack = np.random.default_rng(width).random((2, 9, width)) < 0.8
        assert patterns.count(stack, shape).tolist() == [len(loops(mask, shape.orientations)) for mask in stack], width


def test_count_on_a_large_mask_does_not_overflow():
    assert patterns.count(np.ones((300, 401), dtype=bool), "square") == 299 * 400
    assert patterns.count(np.ones((1, 63), dtype=bool), Shape.from_text("X")) == 63


def test_counting_bits_without_numpy_2():
    words = np.append(np.random.default_rng(0).integers(0, 2**64, 99, dtype=np.uint64), np.uint64(2**64 - 1))
    assert counting._count_bits_by_halves(words).tolist() == [word.bit_count() for word in words.tolist()]


@pytest.mark.parametrize("dtype", [bool, float])
def test_working_memory_does_not_grow_with_the_batch(dtype):
    def extra_memory(number):
        stack = np.broadcast_to(np.ones((12, 12), dtype=dtype), (2, number, 12, 12))
        tracemalloc.start()
        counts = patterns.count(stack, "T")
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return peak - counts.nbytes

    assert extra_memory(250_000) < 1.2 * extra_memory(25_000)


@pytest.mark.parametrize("dtype", [bool, "uint8", "int8", ">i4", "uint64", "float16", float, complex, object])
def test_any_dtype(dtype):
    mask = from_text("XXX\nXX.").astype(dtype)
    assert patterns.count(mask, "square") == len(patterns.find(mask, "square")) == 1


def test_lists_empty_arrays_and_masked_arrays():
    assert type(patterns.count([[1, 1], [True, 1.0]], "square")) is int
    assert [patterns.count(empty, "T") for empty in ([], [[]], np.zeros((0, 5)))] == [0, 0, 0]
    assert patterns.count(np.zeros((0, 12, 12)), "T").shape == (0,)
    assert patterns.find([], "T") == []
    board = State.setup(pawns={"red": "d1 e1 d2 e2"}).board
    assert patterns.count(np.ma.masked_less(board, 0), "square") == 1


@pytest.mark.parametrize("detector", [patterns.find, patterns.count, patterns.near, classic.correlation])
@pytest.mark.parametrize(
    ("value", "advice"),
    [
        (State.new(seed=1).board, r'holds -1.*game\.mask\("red"\)'),
        ([[0, 2]], "holds 2"),
        ([[0.5]], "holds 0.5"),
        ([[np.nan]], "holds nan"),
        ([[None]], "holds None"),
        ([[1, 1], [1]], "same length"),
        ([1, 0], "rows and columns"),
        (None, "rows and columns"),
        ("XX\nXX", "from_text"),
    ],
)
def test_what_is_no_mask_is_told_the_fix(detector, value, advice):
    with pytest.raises(ToucheError, match=advice):
        detector(value, "T")


def test_a_game_or_a_stack_is_no_mask():
    with pytest.raises(ToucheError, match=r"game\.mask"):
        patterns.find(State.new(seed=1), "T")
    with pytest.raises(ToucheError, match=r"patterns\.count"):
        patterns.find(np.zeros((2, 3, 3)), "T")
    with pytest.raises(ToucheError, match="Name one shape"):
        patterns.heatmap([[1]])


def test_a_match_knows_its_place():
    matches = patterns.find(from_text("....\n..X.\n..X.\n.XXX"), "T")
    (match,) = pickle.loads(pickle.dumps(matches))
    assert (match.squares, match.corner, match.orientation) == (("c2", "c3", "b4", "c4", "d4"), (1, 1), 2)
    assert np.array(match).shape == (5, 2)
    assert repr(patterns.find(np.ones((6, 6)), "square")).endswith("… 5 more]")


def test_near_in_a_game_keeps_to_the_rules():
    state = State.setup(pawns={"red": "d1 e1 d2 e2 f1 g3 h3 g4", "blue": "h4 i4 h5 i5"})
    # f2 would overlap red's figure by two, and h4 is crowned by blue.
    assert patterns.near(state, "red") == []
    assert len(patterns.near(state.mask("red"), "square")) == 2
    state = State.setup(pawns={"red": "g3 h3 g4", "blue": "h4"})
    assert [match.missing for match in patterns.near(state.view(0))] == [("h4",)]
    assert {match.shape for match in patterns.near(state, "red", missing=2, shape="T")} == {SHAPES["T"]}


def test_a_goal_of_your_own_is_what_is_near():
    state = State.setup(pawns={"red": "d1 d2 d3"}, rules=Rules(goal=[(ELL, 1)]))
    assert [match.missing for match in patterns.near(state, "red")] == [("e3",)]


def test_heatmap_of_a_game():
    state = State.setup(pawns={"red": "d1 e1 d2"})
    heat = patterns.heatmap(state, "red")
    assert np.array_equal(np.isnan(heat), state.board < 0)
    assert np.nanargmax(heat) == np.ravel_multi_index((1, 4), heat.shape)
    assert heat[0, 3] == 0


@quick
@given(stacks(most=30))
def test_converters_go_there_and_back(stack):
    mask = stack[0]
    assert np.array_equal(patterns.from_squares(patterns.to_squares(mask), mask.shape), mask)
    assert np.array_equal(patterns.from_bitboard(patterns.to_bitboard(mask), mask.shape), mask)
    assert not mask.size or np.array_equal(from_text(patterns.to_text(mask)), mask)


def test_converters_share_the_orientation_of_the_game():
    mask = State.setup(pawns={"red": "g4"}).mask("red")
    assert (patterns.to_squares(mask), patterns.to_bitboard(mask)) == (["g4"], 1 << 3 * 12 + 6)
    assert patterns.to_text(mask).splitlines()[3] == "......X....."
    assert patterns.to_squares(patterns.from_squares([(0, 0), (0, 1)], size=(2, 2))) == ["a1", "b1"]


@pytest.mark.parametrize(
    "convert",
    [
        lambda: patterns.from_squares("m1"),
        lambda: patterns.from_squares("a1", size=12),
        lambda: patterns.from_bitboard(1 << 144),
        lambda: patterns.from_bitboard(-1),
        lambda: from_text("XX\nX"),
        lambda: from_text("XO"),
    ],
)
def test_converters_refuse_what_they_would_misread(convert):
    with pytest.raises(ToucheError):
        convert()
