"""Credit, the budget and the memory of a check."""

import itertools
import tracemalloc
import weakref
from functools import partial

import numpy as np
import pytest

from tests.patterns import wrong_detectors as wrong
from tests.patterns.right_detectors import CROSS, hits, loops, numpy_count
from touche_widget import patterns
from touche_widget.patterns.callee import LocalFunction
from touche_widget.patterns.checker import board_sets, budget, checking
from touche_widget.patterns.trial_boards import boards_for, seeded


def check(detector, shape="square", **options):
    return patterns.check(detector, shape, **{"sizes": [(7, 7)], "time_limit": 60} | options)


def test_a_right_detector_has_it_all():
    report = check(numpy_count)
    assert (report.credit, report.complete, report.proven, report.finding) == (1, True, False, "")


@pytest.mark.parametrize("answer", [0, 1, True, False, None, [], [(0, 0)], "yes"], ids=repr)
def test_a_constant_earns_nothing(answer):
    assert check(lambda mask: answer, sizes=[(3, 4), (1, 1)]).credit == 0


@pytest.mark.parametrize(
    "detector",
    [
        lambda mask: patterns.count(mask, "square"),
        lambda mask: patterns.count(mask[1:], "square"),
        lambda mask: len(mask) > 3,
        lambda mask: 1 / 0,
    ],
)
def test_borrowing_crashing_and_a_constant_for_each_size_earn_nothing(detector):
    assert check(detector, sizes=[(3, 4), (4, 4)]).credit == 0


def test_a_nearer_miss_earns_more():
    credits = [check(lambda mask, rows=rows: hits(mask)[:rows].sum()).credit for rows in (1, 3, 5)]
    assert 0 < credits[0] < credits[1] < credits[2] < 0.9


def test_counting_pawns_earns_less_than_a_slip():
    assert check(lambda mask: mask.sum() >= 4).credit < 0.1 < 0.5 < check(wrong.negative_indices).credit


def test_each_size_counts_equally():
    report = check(wrong.always_twelve, returns="count", sizes=[(12, 12), (5, 9)])
    assert report.credit == pytest.approx(0.45)


def test_a_references_values_earn_credit_too():
    def credit(detector):
        return check(detector, None, reference=np.mean, sizes=[(3, 3)]).credit

    assert credit(lambda mask: 0.5) == 0 < credit(lambda mask: mask.mean() * (mask.sum() < 4)) < 0.9


@pytest.fixture
def taking_a_second(monkeypatch):
    """Makes a function take one second by the checker's clock, and nothing else any time."""
    slow_ones, calls = set(), LocalFunction.calls

    def slowed(function):
        slow_ones.add(slow := partial(function))
        return slow

    def timed_calls(callee, inputs, time_limit, read):
        seconds = float(callee.function in slow_ones)
        return [call._replace(seconds=seconds) for call in calls(callee, inputs, 60, read)]

    monkeypatch.setattr(LocalFunction, "calls", timed_calls)
    return slowed


def test_a_check_that_is_cut_short_is_neither_right_nor_wrong(taking_a_second):
    report = check(taking_a_second(numpy_count), budget=40)
    assert (report.ok, report.complete, report.mistake, report.mask) == (False, False, "too_slow", None)
    assert all(group.passed for group in report.groups.values())
    assert 0 < report.credit < 0.9
    assert "too slow" in report.finding
    assert "not right" not in repr(report) + report._repr_html_()
    with pytest.raises(AssertionError, match="too slow"):
        report.require()


def test_a_wrong_answer_within_the_budget_is_still_wrong(taking_a_second):
    report = check(taking_a_second(wrong.negative_indices), budget=100)
    assert (report.complete, report.mistake) == (False, "wraps_round")
    assert "stopped before it had tried all" in repr(report)


@pytest.mark.parametrize("seconds", [0.5, 3, 9, 14, 20, 33])
@pytest.mark.parametrize("detector", [wrong.stops_one_short, wrong.steps_by_two, np.all])
def test_the_budget_may_end_at_any_moment(taking_a_second, detector, seconds):
    report = check(taking_a_second(detector), budget=seconds)
    assert (report.ok, report.complete, report.proven) == (False, False, False)
    assert "every match" not in report.hint


@pytest.mark.parametrize("seconds", [0.5, 30])
def test_a_slow_reference_counts_too(taking_a_second, seconds):
    report = check(numpy_count, None, reference=taking_a_second(numpy_count), budget=seconds)
    assert (report.complete, report.mistake) == (False, "too_slow")


def test_a_budget_below_the_time_limit_stops_an_endless_loop():
    def endless(mask):
        for _ in itertools.count():
            pass

    assert check(endless, time_limit=None, budget=0.3).mistake == "too_slow"


def test_ample_time_changes_nothing():
    assert repr(check(wrong.stops_one_short, budget=600)) == repr(check(wrong.stops_one_short))


def test_the_first_boards_are_of_every_group():
    boards = boards_for(CROSS, [(12, 12)], seeded(0))
    order, groups = board_sets.in_turns(boards), {board.group for board in boards}
    assert sorted(order) == list(range(len(boards)))
    assert {boards[number].group for number in order[: len(groups)]} == groups


def test_wrong_answers_are_not_kept(monkeypatch):
    monkeypatch.setattr(budget, "BATCH", 4)
    monkeypatch.setattr(checking, "diagnosis_of", lambda evidence: checking.too_slow(0, 0, 0))
    tracemalloc.start()
    try:
        check(lambda mask: loops(np.ones((7, 7)), CROSS.orientations), "cross", sizes=[(4, 4)])
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert peak < 3e6  # All its answers together take 8 MB.


def test_one_batch_of_answers_is_let_go_before_the_next():
    answers, alive = weakref.WeakValueDictionary(), []

    def answering(mask):
        alive.append(len(answers))
        answers[len(alive)] = answer = mask.copy()
        return answer

    inputs = [(np.zeros((2, 2), bool),)] * (3 * budget.BATCH)
    calls = budget.TimeBudget(time_limit=60).calls(LocalFunction(answering), inputs, lambda answer: answer)
    assert sum(1 for _ in calls) == len(inputs)
    assert max(alive) <= budget.BATCH + 1
