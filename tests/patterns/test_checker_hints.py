from functools import cache
from pathlib import Path

import numpy as np
import pytest

from tests.patterns.learner_detectors import LEARNERS
from tests.patterns.right_detectors import RIGHT, loops
from tests.patterns.unusable_detectors import WRONG
from tests.patterns.wrong_detectors import corners, seven_of_eight
from tests.transcripts import assert_transcript
from touche_widget import SHAPES, Shape, patterns

AMPLE = 60
KNOWN = {wrong.detector: (wrong.shape, {"sizes": wrong.sizes}) for wrong in WRONG}
KNOWN |= {learner.detector: (learner.shape, learner.options) for learner in LEARNERS}

pytestmark = pytest.mark.usefixtures("ample_time")


@cache
def report_on(detector):
    shape, options = KNOWN[detector]
    return patterns.check(detector, shape, time_limit=AMPLE, **options)


def is_right(detector, shape, mask):
    """A judge of its own, so that the checker's claim to a minimal board is not taken on trust."""
    truth, given = loops(mask, Shape.of(shape).orientations), mask.copy()
    try:
        answer = detector(given)
    except Exception:
        return False
    if not np.array_equal(given, mask) or isinstance(answer, str):
        return False
    if answer is None or isinstance(answer, bool | np.bool_):
        return bool(answer) == bool(truth)
    if np.isscalar(answer):
        return answer == len(truth)
    listed = sorted(np.array(answer, ndmin=2).tolist()) if len(answer) else []
    as_corners = shape == "square" and listed == sorted(list(match[0]) for match in truth)
    return as_corners or listed == sorted(np.array(truth).tolist())


@pytest.mark.filterwarnings("ignore:overflow")
@pytest.mark.parametrize("wrong", WRONG, ids=lambda wrong: wrong.detector.__name__)
def test_each_mistake_gets_its_hint_and_a_minimal_board(wrong):
    report = report_on(wrong.detector)
    assert (report.ok, report.mistake, report.mask.sum(), report.minimal) == (False, wrong.mistake, wrong.pawns, True)
    assert not is_right(wrong.detector, wrong.shape, report.mask)
    for cell in np.argwhere(report.mask):
        smaller = report.mask.copy()
        smaller[tuple(cell)] = False
        assert is_right(wrong.detector, wrong.shape, smaller)
    assert report.hint.startswith(report.finding)
    assert report.proven == (wrong.detector.__name__ != "returns_after_the_first_row")
    assert 0 <= report.credit <= 0.9
    assert report.hint.split()[-1] in repr(report)
    assert "<img" in report._repr_html_()


@pytest.mark.filterwarnings("ignore:overflow")
@pytest.mark.parametrize("learner", LEARNERS, ids=lambda learner: learner.detector.__name__)
def test_a_learners_mistake_is_proven(learner):
    report = report_on(learner.detector)
    assert (report.mistake, report.proven) == (learner.mistake, True), report.hint
    assert learner.words in report.hint


@pytest.mark.filterwarnings("ignore:overflow")
def test_the_words_for_the_known_wrong_detectors_are_those_that_are_stored():
    def words(report):
        hint = report.hint
        if report.error:  # Python and numpy word their errors differently in each version.
            hint = hint.replace(str(report.error).rstrip(". "), f"[{report.error.fields['kind']}]")
        state = "proven" if report.proven else "not proven"
        return f"{report.mistake}, {state}, credit {report.credit:.2f}\n{report.heading}\n{hint}"

    names = {f"{detector.__module__.rpartition('.')[2]}.{detector.__name__}": detector for detector in KNOWN}
    messages = {name: words(report_on(detector)) for name, detector in sorted(names.items())}
    assert_transcript(Path(__file__).with_name("checker-transcript.txt"), messages)


@pytest.mark.parametrize(("detector", "shape", "form"), RIGHT, ids=[detector.__name__ for detector, _, _ in RIGHT])
def test_right_detectors_pass_in_any_style(detector, shape, form):
    report = patterns.check(detector, shape, sizes=[(6, 7)], time_limit=AMPLE)
    assert (report.ok, report.returns, report.hint, report.mask) == (True, form, "", None)
    report.require()


@pytest.mark.parametrize("left_out", range(8))
def test_no_orientation_of_the_t_can_be_left_out(left_out):
    known = [cells for number, cells in enumerate(SHAPES["T"].orientations) if number != left_out]
    report = patterns.check(lambda mask: bool(loops(mask, known)), "T", sizes=[(4, 4)])
    assert [match.orientation for match in report.missed] == [left_out]
    assert "finds 7 of the 8 orientations, but never the one on this board" in report.finding


def test_seven_of_eight_is_caught_on_the_standard_board():
    report = patterns.check(seven_of_eight, "T", time_limit=AMPLE)
    assert (report.groups["alone"].passed, report.groups["alone"].total) == (724 - 81, 724)


def test_a_single_blind_spot_is_found():
    report = patterns.check(
        lambda m: [p for p in corners(m) if p != (4, 9) and m[p[0] :, p[1] :][:2, :2].all()], "square"
    )
    assert ([match.corner for match in report.missed], report.mistake) == ([(4, 9)], "extra_condition")
    assert "in only 120 of its 121 places" in report.finding


@pytest.mark.parametrize(
    ("rows", "columns", "edges"),
    [
        (slice(1, None), slice(None), "top"),
        (slice(None), slice(-1), "right"),
        (slice(-1), slice(1, None), "bottom and left"),
    ],
)
def test_an_off_by_one_names_its_edges(rows, columns, edges):
    report = patterns.check(
        lambda m: len(loops(m[rows, columns], SHAPES["square"].orientations)), "square", sizes=[(6, 6)]
    )
    assert f"at the {edges} edge" in report.hint


def test_height_as_width_needs_sizes_that_are_not_square():
    detector = next(wrong.detector for wrong in WRONG if wrong.mistake == "height_as_width")
    assert patterns.check(detector, "square", sizes=[(5, 5)]).ok


def test_a_fault_that_only_crowded_boards_show_is_shrunk():
    report = patterns.check(
        lambda m: m.sum() < 23 and len(loops(m, SHAPES["square"].orientations)), "square", sizes=(7, 7)
    )
    assert (report.mask.sum(), report.minimal) == (23, True)
