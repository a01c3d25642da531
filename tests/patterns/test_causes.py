"""Proven causes for functions that are no detectors."""

import numpy as np
import pytest

from tests.sources import function_from
from touche_widget.patterns.checker import causes
from touche_widget.patterns.values import same

NESTED = """
def count_groups(mask):
    height, width = mask.shape
    seen = set()
    def fill(r, c):
        if 0 <= r < height and 0 <= c < width and mask[r, c] and (r, c) not in seen:
            seen.add((r, c))
            for dr, dc in ((0, 1), (1, 0), (0, -1), (-1, 0)):
                fill(r + dr, c + dc)
    groups = 0
    for row in range(height):
        for column in range(width):
            if mask[row, column] and (row, column) not in seen:
                fill(row, column)
                groups += 1
    return groups
"""
STACK = """
def clear(mask, todo):
    while todo:
        r, c = todo.pop()
        if r < 0 or r >= len(mask) or c < 0 or c >= len(mask[0]):
            continue
        if mask[r][c]:
            mask[r][c] = False
            todo += [(r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1)]
def count_groups(mask):
    mask = mask.copy()
    groups = 0
    while mask.any():
        clear(mask, [tuple(np.argwhere(mask)[0])])
        groups += 1
    return groups
"""
ABOVE = """
def covered(mask):
    count = 0
    for r in range(len(mask)):
        for c in range(len(mask[0])):
            if r > 0 and mask[r - 1, c] and mask[r, c]:
                count += 1
    return count
"""
CACHED = """
from functools import cache
@cache
def total(n):
    return n + total(n - 1) if 1 <= n else 0
def triangle(n):
    return total(n)
"""
RNG = np.random.RandomState(0)
MASKS = [(RNG.random_sample(size) < 0.45,) for size in [(3, 4), (4, 3), (5, 5), (2, 6)] * 8]
NUMBERS = [(number,) for number in range(12)]


pytestmark = pytest.mark.usefixtures("ample_time")


def cause_of(right, slips, inputs=MASKS, given=()):
    source = right
    for old, new in slips.items():
        assert old in source
        source = source.replace(old, new)
    model, wrong = function_from(right, np=np), function_from(source, np=np)
    cases = [(arguments, model(*arguments)) for arguments in inputs]

    def fails(case):
        try:
            return wrong(*case[0]) != case[1]
        except Exception:
            return True

    shown = next(filter(fails, cases))
    return causes.proven_cause(wrong, cases, lambda answer, expected, _: same(answer, expected), shown, given)


@pytest.mark.parametrize(
    ("right", "slips", "mistake", "words"),
    [
        (NESTED, {"0 <= r": "r"}, "wraps_round", "nothing keeps `r` from going below 0"),
        (NESTED, {"0 <= r": "r", "0 <= c": "c"}, "wraps_round", "and nothing keeps `c`"),
        (STACK, {"r < 0 or ": "", "c < 0 or ": ""}, "wraps_round", "line 5 of clear"),
        (ABOVE, {"r > 0 and ": ""}, "wraps_round", "an index in `mask[r - 1, c]` goes below 0"),
        (NESTED, {"range(height)": "range(height - 1)"}, "range_too_short", "`height - 1`, is 1 too low"),
        (NESTED, {"range(width)": "range(width + 1)"}, "range_too_long", "`width + 1`, is 1 too high"),
        (NESTED, {"0 <= c": "0 < c"}, "comparison", "`0 < c` has `<` where `<=` is needed"),
        (STACK, {"r >= len": "r > len"}, "comparison", "`>` where `>=` is needed"),
        (ABOVE, {"] and mask": "] or mask"}, "and_or", "`or` where `and` is needed"),
        (NESTED, {"mask[r, c]": "mask[c, r]"}, "swapped", "`c` and `r` are the wrong way round"),
        (NESTED, {"fill(row, column)": "fill(column, row)"}, "swapped", "line 14"),
        (NESTED, {"height, width =": "width, height ="}, "swapped", "line 3"),
        (NESTED, {"    return groups": "        return groups"}, "returns_early", "line 16"),
        (CACHED, {"1 <= n": "1 < n"}, "comparison", "line 5 of total"),
    ],
)
def test_a_slip_is_proven_in_any_function(right, slips, mistake, words):
    cause = cause_of(right, slips, NUMBERS if right is CACHED else MASKS)
    assert cause.mistake == mistake, cause.text
    assert words in cause.text
    assert cause.text.endswith(f"is right on all {len(NUMBERS if right is CACHED else MASKS)} examples.")
    assert "`" not in cause.heading


def test_a_line_that_was_given_is_never_blamed():
    slip = {"range(height)": "range(height - 1)"}
    assert cause_of(NESTED, slip, given={"for row in range(height - 1):"}) is None


def test_a_few_examples_prove_nothing():
    assert cause_of(CACHED, {"1 <= n": "1 < n"}, NUMBERS[:4]) is None


def test_another_way_of_working_is_no_slip():
    assert cause_of(NESTED, {"return groups": "return int(mask.sum()) // 2"}) is None
