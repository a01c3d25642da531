"""A hint says only what is true. `tests.benchmarks.words` runs the generated part in full."""

import re

import numpy as np
import pytest

from tests.patterns import wrong_detectors as wrong
from tests.patterns.planted_faults import SIZES, Fault, planted, samples, verdict_on
from tests.patterns.right_detectors import hits, numpy_count
from tests.sources import function_from
from touche_widget import Shape, patterns
from touche_widget.patterns.checker.checking import check_detector

pytestmark = pytest.mark.usefixtures("ample_time")


def check(detector, **options):
    return check_detector(detector, "square", **{"sizes": SIZES, "time_limit": 60} | options)


@pytest.mark.parametrize(
    ("faults_each", "count", "seed"),
    [
        (1, 12, 0),
        (2, 4, 0),
        pytest.param(1, 60, 2, marks=pytest.mark.slow),
        pytest.param(2, 20, 2, marks=pytest.mark.slow),
    ],
)
def test_hints_about_planted_faults_are_true(faults_each, count, seed):
    verdicts = [verdict_on(*sample) for sample in samples(count, faults_each, seed)]
    assert [(verdict.untruths, verdict.hint) for verdict in verdicts if verdict.untruths] == []
    if faults_each == 1:
        assert sum(verdict.proven for verdict in verdicts) >= 0.8 * count
        assert sum(verdict.followed for verdict in verdicts) >= 0.5 * count


@pytest.mark.parametrize(
    ("old", "new", "untruth"),
    [
        ("line 8 ", "line 9 ", "a right line blamed"),
        ("is 1 too low", "is 2 too low", "the edit does not do what it says"),
        ("on all ", "on all 1", "the edit does not do what it says"),
        ("the bottom edge", "the – edge", "a hole"),
    ],
)
def test_the_judge_of_the_words_notices_an_untruth(monkeypatch, old, new, untruth):
    true_hint = patterns.Report.hint.fget
    monkeypatch.setattr(patterns.Report, "hint", property(lambda report: true_hint(report).replace(old, new)))
    assert untruth in verdict_on("helper", [Fault(8, "    for row in range(height - 2):")]).untruths


@pytest.mark.parametrize(
    ("style", "fault", "words"),
    [
        ("helper", Fault(12, "        return count"), "ends the function too early"),
        (
            "inner count",
            Fault(5, "            if top == left == 0: pawns = 0", near=1),
            "is not reset before this loop",
        ),
        ("slices", Fault(7, "                corners.append((r, c)); break"), "leaves the loop too early"),
        ("turned board", Fault(6, "        total = hits.sum()"), "it overwrites `total`"),
        ("named limits", Fault(2, "    last_row = mask.shape[0] - 2"), "more than one way"),
        ("named limits", Fault(4, "    size = 1"), "more than one way"),
        ("guards", Fault(6, "            if c == 0 or c == 0 or r == h - 1 or c == w - 1:"), "more than one way"),
    ],
)
def test_hints_that_move_a_line_or_give_a_choice_can_be_followed(style, fault, words):
    verdict = verdict_on(style, [fault])
    assert words in verdict.hint
    assert (verdict.followed, verdict.untruths) == (True, [])


def test_a_repair_may_not_use_the_longer_side_for_both():
    def squares(mask):
        side = len(mask)
        return sum(mask[i : i + 2, j : j + 2].sum() == 4 for i in range(side) for j in range(side))

    assert "but the width is needed, at the second `side`." in check(squares, sizes=[(4, 6)]).hint


def test_a_negative_index_is_not_taken_for_an_empty_place_off_the_board():
    def lone_pawns(mask):
        return sum(mask[0, c] and not mask[0, c - 1] and not mask[0, c + 1] for c in range(5))

    report = patterns.check(lone_pawns, Shape.from_text("oXo"), sizes=[(1, 6)], time_limit=60)
    assert (report.mistake, report.proven) == ("wraps_round", True)


def test_pawns_that_stand_in_two_orientations_are_not_called_duplicates():
    def never_looks_for_room(mask):
        return [[cell] for cell in np.argwhere(mask).tolist()] * 4

    report = patterns.check(never_looks_for_room, Shape.from_text("Xo"), sizes=[(3, 3)], time_limit=60)
    assert report.mistake != "duplicates"
    assert "The same pawns count once for each orientation" in report.finding


def test_swapped_ranges_are_blamed_and_not_the_line_that_keeps_to_rows_first():
    faults = [Fault(8, "    for row in range(width - 1):"), Fault(9, "        for column in range(height - 1):")]
    verdict = verdict_on("helper", faults)
    assert (verdict.followed, verdict.untruths) == (True, [])
    assert "A copy with both changed" in verdict.hint


def test_a_line_that_was_given_is_not_blamed():
    faults = [Fault(3, "    bottom = mask[row, column] and mask[row + 1, column + 1]")]
    detector, top = function_from(planted("helper", faults)), "top = mask[row, column] and mask[row, column + 1]"
    assert re.findall(r"at line (\d)", check(detector).hint) == ["2", "3"]
    assert re.findall(r"at line (\d)", check(detector, given={top}).hint) == ["3"]


def test_an_amount_at_which_the_search_stopped_is_not_named():
    faults = [Fault(8, "    for row in range(2):"), Fault(9, "        for column in range(2):")]
    assert "too low" not in check(function_from(planted("helper", faults)), sizes=[(12, 12)]).hint


@pytest.mark.parametrize("off", [-1, -2, -0.5, 0.5])
def test_a_count_that_cannot_be_is_called_that(off):
    report = check(lambda mask: numpy_count(mask) * off)
    assert report.finding == f"It returns {off} on this board, but a count is a whole number, and never below 0."


def squares_the_count(mask):
    return int(numpy_count(mask) + 1) ** 2 - 1


def keeps_adding_the_list(mask):
    return [tuple(corner) for corner in np.argwhere(hits(mask)).tolist()[:1]] * 2


def likes_one_corner(mask):
    return numpy_count(mask) + int(mask[0, 0] and not mask[:2, :2].all())


def wants_twice_the_pawns(mask):
    sums = [mask[r : r + 2, c : c + 2].sum() for r, c in wrong.corners(mask)]
    return sum(total / 4 == 2 for total in sums)


def adds_bools_and_prints(mask):
    print(f"{mask.sum()} pawns")
    return (mask[:-1, :-1] + mask[:-1, 1:] + mask[1:, :-1] + mask[1:, 1:] == 4).sum()


def takes_a_lone_pawn(mask):
    return numpy_count(mask) + np.isin(mask.sum(), [mask.ndim // mask.ndim])


def has_a_stray_tilde(mask):
    return sum(mask[r : r + 2, c : c + 2].all() and bool(~mask[r, c]) for r, c in np.ndindex(2, 5))


def packs_too_few_rows(mask):
    stride = mask.shape[1] + 1
    bits = sum(1 << (r * stride + c) for r, c in np.argwhere(mask[: len(mask) // 2]).tolist())
    return (bits & bits >> 1 & bits >> stride & bits >> (stride + 1)).bit_count()


def test_a_loop_that_stops_at_bit_32_is_no_overflow():
    assert patterns.check(packs_too_few_rows, "square", sizes=[(8, 7)], time_limit=60).mistake != "overflow"


def looks_in_odd_places(mask):
    return any(mask[r : r + 2, c : c + 2].all() for r, c in [(0, 0), (0, 2), (2, 4)])


def keeps_one_for_each_diagonal(mask):
    return len({sum(corner) for corner in np.argwhere(hits(mask)).tolist()})


@pytest.mark.parametrize(
    ("detector", "not_the_cause"),
    [
        (squares_the_count, "duplicates"),
        (keeps_adding_the_list, "duplicates"),
        (likes_one_corner, "cut_off"),
        (wants_twice_the_pawns, "other_symbols"),
        (adds_bools_and_prints, "other_symbols"),
        (takes_a_lone_pawn, "too_few_pawns"),
        (has_a_stray_tilde, "adds_bools_and_more"),
        (looks_in_odd_places, "jumps"),
        (keeps_one_for_each_diagonal, "overlaps"),
    ],
)
def test_an_experiment_does_not_pass_by_accident(detector, not_the_cause):
    report = patterns.check(detector, "square", sizes=[(4, 6)], time_limit=60)
    assert not (report.proven and report.mistake == not_the_cause), report.hint
    assert ", so it" not in report.hint
