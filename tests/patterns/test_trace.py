import ast
import copy
import itertools
import random
import warnings
from collections import namedtuple
from dataclasses import dataclass

import numpy as np
import pytest
from numpy.lib.stride_tricks import sliding_window_view
from scipy import signal

from tests.patterns.detector_styles import STYLES
from tests.sources import function_from
from tests.user_code.unruly import catches_everything_thrice
from touche_widget import SHAPES, ToucheError, patterns
from touche_widget.patterns.tracer.trace import trace_call
from touche_widget.user_code.guard import guarded

MASK = patterns.from_text("XX..\nXX.X\n..XX")
ALL = "1111 1111 1111"


def trace(function, mask=MASK, *more):
    return patterns.trace(function, mask, *more, time_limit=60)


def drawn(reads):
    return " ".join("".join(str(count or ".") for count in row) for row in reads)


def is_square(mask, r, c):
    return mask[r, c] and mask[r][c + 1] and mask[r + 1, c : c + 2].all()


def squares(mask):
    found = []
    for r in range(2):
        for c in range(2):
            if is_square(mask, r, c):
                found.append((r, c))
    return found


def test_each_line_is_a_step_with_its_variables_and_squares():
    run = trace(squares)
    first = squares.__code__.co_firstlineno
    assert [(step.number - first, step.function, step.depth) for step in run.steps[:6]] == [
        *[(line, "squares", 0) for line in (1, 2, 3, 4)],
        (-3, "is_square", 1),
        (5, "squares", 0),
    ]
    assert run.steps[4].cells == ((0, 0), (0, 1), (1, 0), (1, 1))
    assert run.steps[5].source == "found.append((r, c))"
    assert run.steps[5].variables == {"mask": "array 3 × 4", "found": "[(0, 0)]", "r": "0", "c": "0"}
    assert (run.result, run.error, run.complete, run.lost_sight) == ([(0, 0)], None, True, None)
    assert drawn(run.reads) == "121. 231. 11.."


@pytest.mark.parametrize(
    ("function", "reads"),
    [
        (lambda m: m[1, 2], ".... ..1. ...."),
        (lambda m: m[1][2], ".... ..1. ...."),
        (lambda m: m[np.int64(1), np.int8(2)], ".... ..1. ...."),
        (lambda m: m.item(1, 2) + m.item(6), ".... ..2. ...."),
        (lambda m: m[1:, 2:][0, 0], ".... ..1. ...."),
        (lambda m: m[:2, :2].all(), "11.. 11.. ...."),
        (lambda m: np.sum(m[:, 1]), ".1.. .1.. .1.."),
        (lambda m: m[:-1] & m[1:], "1111 2222 1111"),
        (lambda m: np.array_equal(m[:1, :2], [[1, 1]]), "11.. .... ...."),
        (lambda m: np.eye(2) * m[:2, :2], "11.. 11.. ...."),
        (lambda m: m[:2, :2][np.eye(2, dtype=bool)].all(), "1... .1.. ...."),
        (lambda m: m[[0, 2], [1, 3]].any(), ".1.. .... ...1"),
        (lambda m: m[..., None, 0].any(), "1... 1... 1..."),
        (lambda m: all(m[0]), "111. .... ...."),
        (lambda m: [pawn for row in m for pawn in row], ALL),
        (lambda m: next(reversed(m[0])), "...1 .... ...."),
        (lambda m: True in m[2], ".... .... 1111"),
        (lambda m: m.T[3][0], "...1 .... ...."),
        (lambda m: np.fliplr(m).diagonal().sum(), "...1 ..1. .1.."),
        (lambda m: np.diag(m, k=2).sum(), "..1. ...1 ...."),
        (lambda m: m.astype(int).copy().ravel()[5], ".... .1.. ...."),
        (lambda m: copy.deepcopy(m)[0, 0], "1... .... ...."),
        (lambda m: np.pad(m, 1)[:2, :3].sum(), "11.. .... ...."),
        (lambda m: sliding_window_view(m, (2, 2)).all(axis=(2, 3)), "1221 2442 1221"),
        (lambda m: np.argwhere(m), ALL),
        (lambda m: m == "X", ALL),
        (lambda m: m[0], "1111 .... ...."),
        (lambda m: (len(m), m.shape, np.zeros_like(m).size, isinstance(m, np.ndarray)), ".... .... ...."),
        (lambda m: MASK.sum(), ".... .... ...."),
    ],
)
def test_reads_are_counted_and_the_result_is_as_without_the_tracer(function, reads):
    run, expected = trace(function), function(MASK)
    assert (run.error, drawn(run.reads), run.lost_sight) == (None, reads, None)
    assert type(run.result) is type(expected)
    np.testing.assert_equal(run.result, expected)
    assert {cell for step in run.steps for cell in step.cells} == set(map(tuple, np.argwhere(run.reads)))


@pytest.mark.parametrize(
    ("function", "wrapped"),
    [
        (lambda m: m[0, 0] and m[0, -1], ((0, 3),)),
        (lambda m: m[-1][0], ((2, 0),)),
        (lambda m: m[0, -2:].all(), ((0, 2), (0, 3))),
        (lambda m: m[[0, 1, -1], [0, -1, 1]].all(), ((1, 3), (2, 1))),
        (lambda m: m[..., -1].all(), ((0, 3), (1, 3), (2, 3))),
        (lambda m: m[:-1, ::-1].all(), ()),
    ],
)
def test_a_negative_index_wraps(function, wrapped):
    (step,) = trace(function).steps
    assert step.wrapped == wrapped
    assert set(wrapped) <= set(step.cells)


@pytest.mark.parametrize(
    ("function", "asked"),
    [
        (lambda m: m[-1, 2], (-1, 2)),
        (lambda m: m[1][-2], (1, -2)),
        (lambda m: m.T[-1][-3], (-3, -1)),
        (lambda m: m[:2, :2][-1, -1], (1, 1)),
        (lambda m: m[::-1][-1, 0], (0, 0)),
    ],
)
def test_only_an_index_into_a_whole_row_or_column_goes_round_the_board(function, asked):
    assert trace(function).steps[0].wrapped_from == (asked,)


def test_a_slice_over_the_edge_is_noted():
    functions = [lambda m: m[0, 2:4].all(), lambda m: m[0, 3:5].all(), lambda m: m[0, -1:2].all()]
    assert [trace(function).steps[0].clipped for function in functions] == [False, True, True]


@pytest.mark.parametrize(
    "function",
    [
        lambda m: m.tolist()[0][0],
        lambda m: np.asarray(m)[0, 0],
        lambda m: np.array(m, dtype=int)[0, 0],
        lambda m: signal.convolve2d(m, np.ones((2, 2))).max(),
        lambda m: memoryview(m)[0, 0],
        lambda m: patterns.count(m, "square"),
    ],
)
def test_it_says_when_it_loses_sight_and_calls_no_square_unread(function):
    run = trace(function)
    assert (run.result, run.lost_sight) == (function(MASK), run.steps[0])
    assert run.reads.all()
    assert "loses sight" in repr(run)


def test_compiled_code_has_no_steps():
    run = trace(len)
    assert (run.steps, run.result) == ((), 3)
    assert "no lines to follow" in repr(run)


def test_reads_after_a_helper_belong_to_the_line_that_called_it():
    run = trace(lambda m: is_square(m, 0, 0) and m[2, 3])
    assert [(step.depth, len(step.cells)) for step in run.steps] == [(0, 1), (1, 4)]


def test_a_comprehension_shows_its_own_variables_beside_the_functions():
    def row(mask):
        r = 2
        return sum(1 for c in range(4) if mask[r, c])

    steps = [step for step in trace(row).steps if step.cells]
    assert [(step.function, step.variables["r"], step.variables["c"], step.cells) for step in steps] == [
        ("row", "2", str(c), ((2, c),)) for c in range(4)
    ]


def test_a_loop_on_one_line_takes_a_step_for_each_lap():
    def laps(mask):
        for c in range(2): mask[0, c]  # fmt: skip # noqa: E701
        return [mask[1, c] for c in range(2)]

    assert [step.cells for step in trace(laps).steps if step.cells] == [((r, c),) for r in (0, 1) for c in (0, 1)]


def test_variables_follow_changes_inside_a_list_and_run_none_of_the_users_code():
    @dataclass
    class Rude:
        size: int

        def __repr__(self):
            raise AssertionError

    pair = namedtuple("Pair", "row column")

    def changes(mask):
        lists, window, rude = [[pair(0, 1)]], mask[:1, :2], Rude(1)
        lists[0].append({"a": {np.True_}})
        window[0, 0] = rude.size - 1

    run = trace(changes)
    assert [(step.variables["lists"], step.variables["window"], step.variables["rude"]) for step in run.steps] == [
        ("[[(0, 1)]]", "[[True, True]]", "<Rude>"),
        ("[[(0, 1), {'a': {…}}]]", "[[True, True]]", "<Rude>"),
        ("[[(0, 1), {'a': {…}}]]", "[[False, True]]", "<Rude>"),
    ]
    assert not run.reads.any()
    assert MASK[0, 0]
    assert run.mask[0, 0]


def test_an_exception_ends_in_the_trace_so_far():
    def too_far(mask):
        for c in range(5):
            mask[0, c]

    run = trace(too_far)
    assert (run.result, run.steps[-1].variables["c"], drawn(run.reads)) == (None, "4", "1111 .... ....")
    assert "IndexError at line" in str(run.error)


@pytest.mark.parametrize("function", [lambda m: m(0), lambda m: {m[0]}, lambda m: m.rows, lambda m: bool(m[0])])
def test_errors_are_those_of_a_real_array(function):
    with pytest.raises((TypeError, AttributeError, ValueError)) as real:
        function(MASK)
    run = trace(function)
    assert str(run.error).endswith(str(real.value))
    assert run.lost_sight is None


def test_an_endless_loop_ends_in_the_trace_so_far():
    run = patterns.trace(catches_everything_thrice, MASK, time_limit=0.3)
    assert (run.error.code, run.steps[0].source) == ("guard_timed_out", "while True:")


def test_past_the_last_step_the_function_still_runs_and_its_reads_count():
    def long(mask):
        for _ in range(11_000):
            mask[0, 0]
        return mask[2, 3]

    run = trace(long)
    assert (len(run.steps), run.complete, run.result) == (20_000, False, True)
    assert (run.reads[0, 0], run.reads[2, 3]) == (11_000, 1)
    assert "first 20000 steps" in repr(run)


def yields(mask):
    for r, c in itertools.product(range(3), range(4)):
        if mask[r, c]:
            yield r, c


def sorts_a_set(mask):
    seen = set()
    for cell in yields(mask):
        scrap = []
        scrap.append((0, 0))
        seen.add(cell)
    return sorted(seen)


def breaks_off(mask):
    found = []
    for cell in yields(mask):
        found += [[cell]]
    return found[99]


@pytest.mark.parametrize(
    ("function", "source"), [(yields, "yield"), (sorts_a_set, "seen.add"), (breaks_off, "found +")]
)
def test_each_match_is_dated_at_the_line_that_kept_it(function, source):
    run = trace(function)
    assert [match.cells for match in run.found] == [(cell,) for cell in yields(MASK)]
    assert all(run.steps[match.step].source.startswith(source) for match in run.found)


def test_a_detector_of_the_library_can_be_traced():
    mask = np.random.default_rng(0).random((6, 6)) < 0.7
    run = trace(patterns.classic.nested_loops, mask, SHAPES["square"])
    assert run.result == patterns.classic.nested_loops(mask, "square")
    assert run.steps[0].function == "nested_loops"


def test_a_list_of_numbers_stays_numbers():
    assert trace(lambda mask: mask[0][0] + mask[0][1], [[1, 1]]).result == 2


def test_the_mask_may_be_any_argument_or_none():
    assert drawn(trace_call(lambda row, board: board[row, 0], [2, MASK * 2]).reads) == ".... .... 1..."
    run = trace_call(lambda bits: bits >> 1, [6])
    assert (run.result, run.steps[0].variables, run.reads.shape) == (3, {"bits": "6"}, (0, 0))


@pytest.mark.parametrize(
    ("function", "mask", "code"),
    [([], MASK, "not_a_detector"), (len, "XX", "text_as_mask"), (len, np.ones((2, 2, 2)), "mask_stack")],
)
def test_bad_arguments_are_refused(function, mask, code):
    with pytest.raises(ToucheError) as refusal:
        trace(function, mask)
    assert refusal.value.code == code


@pytest.mark.parametrize(
    ("read", "outside"),
    [
        (lambda mask: mask[2, 1], (2, 1)),
        (lambda mask: mask[1][3], (1, 3)),
        (lambda mask: mask[2][0], (2, None)),
        (lambda mask: mask[:, 1][-3], (-3, 1)),
        (lambda mask: mask[:, 3], (None, 3)),
        (lambda mask: mask[:, :2][0, 2], None),
        (lambda mask: mask[0, 0, 0], None),
        (lambda mask: [0][1], None),
    ],
)
def test_a_read_past_the_edge_of_the_board_is_noted(read, outside):
    run = patterns.trace(read, np.ones((2, 3), dtype=bool), time_limit=60)
    assert (run.error.fields["kind"], run.steps[-1].outside) == ("IndexError", outside)


@pytest.mark.parametrize("style", STYLES)
def test_a_half_filled_function_is_traced_as_far_as_it_gets(style):
    source, mask = STYLES[style][1], np.ones((3, 4), dtype=bool)
    parts = [node for node in ast.walk(ast.parse(source)) if isinstance(getattr(node, "ctx", None), ast.Load)]
    for part in random.Random(0).sample(parts, 6):
        lines = source.splitlines()
        line = lines[part.lineno - 1]
        lines[part.lineno - 1] = f"{line[: part.col_offset]}(...){line[part.end_col_offset :]}"
        with warnings.catch_warnings(action="ignore"):
            function = function_from("\n".join(lines), np=np)
        run, alone = patterns.trace(function, mask, time_limit=60), guarded(function, mask, time_limit=60)
        assert run.steps
        assert type(run.call.exception) is type(alone.exception)
        assert run._repr_mimebundle_()
