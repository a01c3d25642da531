"""A detector that is known by its answers alone gets the marks that `check` gives."""

import itertools
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from tests.patterns import wrong_detectors as wrong
from tests.patterns.right_detectors import RIGHT, numpy_count
from tests.patterns.unusable_detectors import WRONG
from touche_widget import patterns
from touche_widget.patterns.callee import LocalFunction
from touche_widget.patterns.checker import checking
from touche_widget.patterns.checker.checking import is_right_detector, mark_detector
from touche_widget.patterns.checker.diagnosis import Diagnosis

OPTIONS = {"sizes": [(3, 5)], "time_limit": 60}


class Elsewhere:
    """Hands back only plain data, at most so many answers at a time, each of which takes so many seconds."""

    def __init__(self, function, most=50, seconds=0.0):
        local = LocalFunction(function)
        self.borrowed = local.borrowed

        def calls(inputs, _time_limit, read):
            made = local.calls(inputs[:most], 60)
            return [call._replace(value=None if call.error else read(call.value), seconds=seconds) for call in made]

        self.calls = calls


def marks_of(report):
    board = None if report.mask is None else report.mask.tolist()
    return report.ok, report.credit, report.borrowed, report.complete, board, str(report.error), report.groups


DETECTORS = [
    *((detector, shape) for detector, shape, _ in RIGHT),
    *((each.detector, each.shape) for each in WRONG[::3]),
    (lambda mask: patterns.find(mask, "square"), "square"),
    (lambda mask: object(), "square"),
]


@pytest.mark.filterwarnings("ignore:overflow")
@pytest.mark.parametrize(("detector", "shape"), DETECTORS, ids=lambda part: getattr(part, "__name__", ""))
def test_the_marks_are_the_same(detector, shape, monkeypatch):
    monkeypatch.setattr(checking, "diagnosis_of", lambda _: Diagnosis("", "", "unknown", False))
    outside = mark_detector(Elsewhere(detector), shape, **OPTIONS)
    assert marks_of(outside) == marks_of(patterns.check(detector, shape, **OPTIONS))
    assert is_right_detector(detector, shape, **OPTIONS) == (outside.credit == 1)


def test_there_is_a_finding_but_no_cause():
    report = mark_detector(Elsewhere(wrong.stops_one_short), "square", **OPTIONS)
    assert report.finding == patterns.check(wrong.stops_one_short, "square", **OPTIONS).finding
    assert (report.proven, report.heading) == (False, "It finds too few matches.")
    assert "trace" not in report.hint


def test_a_heading_holds_nothing_that_the_student_wrote():
    class SamsError(Exception):
        pass

    def detector(mask):
        raise SamsError("Sam")

    assert patterns.check(detector, "square", **OPTIONS).heading == "It stops with an error."
    assert patterns.check(lambda mask: mask.sam, "square", **OPTIONS).heading == "It stops with AttributeError."


def test_the_credit_of_a_wrong_answer_does_not_depend_on_its_pace():
    def credit(seconds, most):
        return mark_detector(Elsewhere(wrong.negative_indices, most, seconds), "square", budget=200, **OPTIONS).credit

    assert 0 < credit(1.0, 50) == credit(0.9, 7) < credit(0.01, 50) == credit(0.02, 7)


def test_an_unsteady_detector_earns_nothing():
    calls = itertools.count()
    report = mark_detector(Elsewhere(lambda mask: numpy_count(mask) + (next(calls) > 99)), "square", **OPTIONS)
    assert (report.mistake, report.credit) == ("unsteady", 0)


def test_a_class_shares_the_boards_and_nobody_can_spoil_them():
    asked = []

    def reference(mask):
        asked.append(mask)
        return mask.cumsum(axis=1)

    def mark(_=None):
        report = mark_detector(Elsewhere(lambda mask: mask.cumsum(axis=0)), reference=reference, **OPTIONS)
        text = repr(report)
        report.mask[:], report.expected[:] = True, 9
        return text

    first, before = mark(), len(asked)
    with ThreadPoolExecutor(3) as pool:
        assert set(pool.map(mark, range(3))) == {first}
    assert len(asked) - before < before / 10


def test_a_wrong_array_names_and_draws_the_squares_that_differ():
    def shifted(mask):
        return np.pad(mask, ((0, 0), (1, 0)))[:, :-1]

    report = patterns.check(lambda mask: np.roll(mask, 1, axis=1), reference=shifted, **OPTIONS)
    assert f"1 square differs: ({np.argwhere(report.mask)[0, 0]}, 0) is True but should be False." in repr(report)
    assert report._repr_html_().count("<img") == 2
