"""A cause is named only when it is proven, and looking for it leaves the student's code alone."""

import linecache
import pickle
import re
from functools import partial
from pathlib import Path

import numpy as np
import pytest

from tests.patterns import learner_detectors as learners
from tests.patterns import wrong_detectors as wrong
from tests.patterns.independent_detectors import CASES
from tests.patterns.right_detectors import numpy_count
from touche_widget import ToucheError, patterns
from touche_widget.patterns.checker.repairs import search
from touche_widget.patterns.checker.report import in_a_lesson

SHORT = """
def squares(mask):
    '''Count the squares.'''
    height, width = mask.shape
    return sum(mask[r : r + 2, c : c + 2].all() for r in range(height - 2) for c in range(width - 1))
"""
FENCED = """
FENCE = sum(1 << (row * 12 + column) for row in range(12) for column in range(11))
def rows(mask):
    board, count = patterns.to_bitboard(mask), 0
    for step, fence in [(1, FENCE), (12, board), (13, FENCE), (11, FENCE)]:
        starts = board
        for _ in range(4):
            starts &= (starts >> step) & fence
        count += starts.bit_count()
    return count
"""


def check(detector, shape="square", **options):
    return patterns.check(detector, shape, **{"sizes": [(6, 7)], "time_limit": 60} | options)


@pytest.fixture
def cell(monkeypatch):
    """Run code as a notebook does, and return its last function. `text` is what is kept as its source."""

    def run(source, text=None):
        lines = (source if text is None else text).splitlines(keepends=True)
        monkeypatch.setitem(linecache.cache, "<cell>", (len(source), None, lines, "<cell>"))
        names = {"patterns": patterns}
        exec(compile(source, "<cell>", "exec"), names)
        return list(names.values())[-1]

    return run


@pytest.mark.slow
@pytest.mark.parametrize("case", CASES, ids=lambda case: case[0].__name__)
def test_detectors_that_were_written_without_a_look_at_the_hints(case):
    detector, mistake, proven, shape, options = case
    report = patterns.check(detector, shape, time_limit=60, **options)
    assert (report.mistake, report.proven) == (mistake, proven), report.hint


def test_the_line_in_a_cell_is_quoted(cell):
    report = check(cell(SHORT))
    assert report.finding.startswith("On boards with just one match, it misses every match that starts in row 4.")
    assert re.search(r"line 5 \(`return sum.*`height - 2`, is 1 too low", report.hint)
    assert "On 6 rows, a match that is 2 high can start in row 0 to 4." in report.hint


@pytest.mark.parametrize("text", ["", SHORT.replace("- 2", "- 1"), "def squares(:"], ids=["none", "newer", "broken"])
def test_without_the_right_source_it_asks(cell, text):
    report = check(cell(SHORT, text))
    assert (report.mistake, report.proven) == ("off_by_one", False)
    assert report.hint.startswith(report.finding)
    assert re.search(r"\? To follow it .* report\.trace\(\)\.$", report.hint)
    assert not re.search("line|range", report.hint)


def test_a_search_that_runs_out_of_time_proves_nothing(cell, monkeypatch):
    monkeypatch.setattr(search, "CPU_SECONDS", -1)
    assert not check(cell(SHORT)).proven
    assert not check(learners.last_direction_decides, learners.FOUR).proven


def test_a_repair_that_spoils_only_a_few_boards_proves_nothing(cell):
    assert "is not needed" not in check(cell(FENCED), "row", sizes=[(12, 12)]).hint


def test_one_or_none_is_yes_or_no():
    report = check(lambda mask: 1 if numpy_count(mask) else None)
    assert (report.ok, report.returns) == (True, "bool")


class Game:
    def __init__(self, board):
        self.board = board

    def squares(self):
        return sum(wrong.block(self.board, r, c) for r in range(4) for c in range(6))


def made_by_a_function(rows):
    return lambda mask: sum(wrong.block(mask, r, c) for r in range(rows) for c in range(6))


def with_an_argument(mask, rows):
    return made_by_a_function(rows)(mask)


@pytest.mark.parametrize(
    "detector", [lambda mask: Game(mask).squares(), made_by_a_function(4), partial(with_an_argument, rows=4)]
)
def test_methods_closures_and_partials_are_looked_into(detector):
    report = check(detector)
    assert (report.mistake, report.proven) == ("off_by_one", True)


def test_the_students_own_functions_and_variables_stay_as_they_were(cell):
    detector = cell("LESS = 2\n" + SHORT.replace("height - 2", "height - LESS"))
    code, names = detector.__code__, dict(detector.__globals__)
    assert check(detector).proven
    assert (detector.__code__, detector.__globals__) == (code, names)
    assert detector(np.ones((6, 7), dtype=bool)) == 24


@pytest.mark.parametrize(
    ("detector", "shape", "absent"),
    [
        (learners.no_fence, "square", "counter|range"),
        (learners.wrong_shift, "square", "onvol|kernel"),
        (learners.adds_up_neighbours, learners.STRAIGHT, "counter|reset"),
        (learners.fence_where_none_is_needed, learners.DOWN, "range|window"),
    ],
)
def test_it_does_not_advise_on_what_the_code_does_not_have(detector, shape, absent):
    assert not re.search(absent, check(detector, shape).hint)


def test_a_report_opens_the_trace_of_its_board():
    report = check(learners.looks_back_from_row_zero)
    assert np.array_equal(report.trace().mask, report.mask)
    assert any(step.wrapped for step in report.trace().steps)
    assert "report.trace()" in repr(report)


@pytest.mark.parametrize(
    ("detector", "code"), [(numpy_count, "no_failing_board"), (lambda mask: 0, "detector_not_saved")]
)
def test_a_trace_that_cannot_be_made_says_why(detector, code):
    with pytest.raises(ToucheError) as caught:
        pickle.loads(pickle.dumps(check(detector))).trace()
    assert caught.value.code == code


def test_a_lesson_offers_only_what_its_student_can_reach():
    report = check(learners.size_in_constants, sizes=[(9, 9)])
    assert "sizes=" in report.hint
    shown = in_a_lesson(report, "check.trace(3)")
    assert "run check.trace(3)." in repr(shown)
    assert not re.search(r"sizes=|report\b", repr(shown))
    assert shown.trace().error is None


def test_a_report_of_the_first_release_has_the_new_fields():
    report = pickle.loads((Path(__file__).parents[1] / "released/files/8d3e9a7/report.pickle").read_bytes())
    assert (report.mistake, report.proven, report.complete) == ("too_few_pawns", False, True)
    assert 0 <= report.credit < 1
    assert report.hint.startswith(report.finding)
    assert "It is content with 1 of the 4 pawns" in report._repr_html_()
