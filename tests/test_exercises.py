"""A check accepts what is right, explains what is wrong, and survives a student's function."""

import sys

import numpy as np
import pytest

from touche_widget import State, ToucheError, bots, patterns, puzzles
from touche_widget.course.result import BLANK
from touche_widget.exercises import Checks


@pytest.fixture
def check():
    return Checks(exercises=3)


@pytest.mark.parametrize(
    ("answer", "expected", "ok"),
    [
        (np.int64(3), 3, True),
        ([3, 6], (3, 6), True),
        (np.array([[1, 0]]), [[True, False]], True),
        (0.1 + 0.2, 0.3, True),
        (np.array([np.nan]), np.array([np.nan]), True),
        ({(0, 1)}, {(0, 1)}, True),
        ((6, 3), (3, 6), False),
        ([1, 2, 3], [1, 2], False),
        (np.ones((2, 2)), 1, False),
        (np.ones((1, 2)), np.ones((2, 2)), False),
        (None, False, False),
        ("ab", ["a", "b"], False),
        (0.31, 0.3, False),
        (np.nan, 0.0, False),
    ],
)
def test_values_compare_by_content(check, answer, expected, ok):
    assert check.equal(1, answer, expected).ok is ok


def test_a_wrong_value_gets_the_hint_and_not_the_answer(check):
    assert check.equal(1, 144, 121, "Edges!").reason == "144 is not the answer. Edges!"


def test_a_blank_is_not_attempted_in_every_check(check):
    def unfinished(argument):
        return ...

    results = [
        check.equal(1, ..., 3),
        check.examples(1, unfinished, [(1, 2)]),
        check.detector(1, unfinished, "square", sizes=[(2, 2)]),
        check.puzzle(1, puzzles.make("finish", seed=1), ...),
        check.bot(1, unfinished, bots.random, games=2, wins=0),
    ]
    assert {(result.state, result.reason) for result in results} == {("not attempted", BLANK)}
    assert not check.that(1, ..., "Fill it in.")


def test_numpys_ellipsis_is_no_blank(check):
    def first_column(table):
        return table[..., 1]

    assert "returns [2], but should return [1]" in check.examples(1, first_column, [(np.array([[1, 2]]), [1])]).reason


def test_an_exception_names_the_students_line_and_keeps_what_was_printed(check):
    def last(items):
        print("looking")
        return items[len(items)]

    text = repr(check.examples(1, last, [([7], 7)]))
    for part in ("last([7]) fails: IndexError", "items[len(items)]", "It should return 7.", "looking"):
        assert part in text


def test_an_endless_loop_is_stopped(check, monkeypatch):
    def endless(_):
        while True:
            pass

    monkeypatch.setattr("touche_widget.course.kinds.function.SECONDS_PER_EXAMPLE", 0.1)
    monkeypatch.setattr("touche_widget.course.kinds.duel.SECONDS_PER_GAME", 0.1)
    assert "No answer after" in check.examples(1, endless, [(1, 1)]).reason
    assert "No answer after" in check.bot(1, endless, bots.random, games=2, wins=1).reason


def test_a_missing_return_is_named(check):
    assert "Is a return missing?" in check.examples(1, lambda x: None, [(1, 1)]).reason
    assert "Is a return missing?" in check.bot(1, lambda view: None, bots.random, games=2, wins=1).reason


def test_a_function_cannot_spoil_the_examples(check):
    mask = np.ones((2, 2), dtype=bool)
    check.examples(1, lambda given: given.fill(False), [(mask, 4)])
    assert mask.all()


def test_sets_are_written_in_order(check):
    assert check.equal(1, [{(2, 1), (0, 2), (0, 0)}], []).reason == "[{(0, 0), (0, 2), (2, 1)}] is not the answer."


def test_a_list_that_is_kept_between_calls_is_shown_as_it_was_returned(check):
    kept = []
    result = check.examples(1, lambda item: kept.append(item) or kept, [(1, [1]), (2, [2]), (3, [3])])
    assert "(2) returns [1, 2], but" in result.reason


def test_masks_are_drawn(check):
    def flipped(mask):
        return ~mask

    mask = patterns.from_text("X.\n..")
    assert check.examples(1, flipped, [(mask, mask)]).listing == (
        ("it returns", ".X\nXX"),
        ("it should return", "X.\n.."),
        ("when mask is", "X.\n.."),
    )


def test_an_exception_is_not_buried_under_the_boards(check):
    def negated(mask):
        return not mask

    assert "is ambiguous" in check.examples(1, negated, [(np.ones((2, 2), dtype=bool), False)]).reason


def test_a_wrong_detector_comes_with_its_report(check):
    result = check.detector(1, lambda mask: mask.sum() >= 4, "square", sizes=[(3, 3)])
    assert (result.ok, result.report.mask.sum()) == (False, 4)
    assert result.report._repr_html_() in result._repr_html_()


def test_a_borrowed_detector_is_not_yet(check):
    result = check.detector(1, lambda mask: patterns.count(mask, "square"), "square", sizes=[(3, 3)])
    assert (result.ok, result.report.borrowed) == (False, ("count",))


def test_a_wrong_move_in_a_puzzle_is_explained(check):
    result = check.puzzle(1, puzzles.make("finish", seed=1), "3D@a7")
    assert not result
    assert "finishes nothing" in result.reason


def test_a_bot_plays_each_deal_from_both_seats(check):
    assert check.bot(1, bots.greedy, bots.greedy, games=6, wins=3).reason == "Your bot won 3 of 6 games."
    assert check.bot(1, bots.greedy, bots.greedy, games=6, wins=4).reason == "Your bot won 3 of 6 games, and needs 4."


@pytest.mark.parametrize("move", ["7S@a1", 42, ["7S@g4"]])
def test_a_bot_with_an_illegal_move_is_not_yet(check, move):
    result = check.bot(1, lambda view: move, bots.random, games=2, wins=0)
    assert not result
    assert f"It returned {move!r}" in result.reason


def test_the_summary_follows_the_last_attempt(check):
    for number, ok in [(1, True), (2, True), (2, False), ("extra", True)]:
        check.that(number, ok, "")
    assert repr(check.summary()) == "Solved 1 of 3, and the extension. Still open: 2, 3."
    assert not check.summary()
    check.that(2, True, "")
    check.that(3, True, "")
    assert check.summary()


@pytest.mark.parametrize("number", [0, 4, "1", None])
def test_an_exercise_that_the_lesson_lacks_is_refused(check, number):
    with pytest.raises(ToucheError, match="from 1 to 3"):
        check.that(number, True, "")


def test_a_students_text_stays_text(check):
    html = check.examples(1, lambda: print("<script>") or "<img>", [(1,)])._repr_html_()
    assert "&lt;script&gt;" in html
    assert "<script>" not in html
    assert "<img>" not in html


def unfinished_helper(mask):
    return ...


def finished_helper(mask):
    return unfinished_helper(mask)


def test_a_blank_in_an_earlier_exercise_is_named(check):
    def detector(mask):
        return any(finished_helper(row) for row in mask)

    assert "It uses unfinished_helper, which" in check.detector(1, detector, "square", sizes=[(2, 2)]).reason


def test_slips_of_form_are_named(check):
    assert "Leave them out" in check.equal(1, "121", 121, "Edges!").reason
    assert check.puzzle(1, puzzles.make("finish", seed=1), "...").reason == BLANK
    joker_square = State.new().rules.board.joker_squares[0]
    assert "not move.square" in check.bot(1, lambda view: joker_square, bots.random, games=2, wins=0).reason


def test_require_raises_with_the_reason_unless_it_is_solved(check):
    check.equal(1, 121, 121).require()
    with pytest.raises(AssertionError, match="144 is not the answer"):
        check.equal(1, 144, 121).require()
    with pytest.raises(AssertionError, match="package's own count"):
        check.detector(1, lambda mask: patterns.count(mask, "square"), "square", sizes=[(3, 3)]).require()


def double(number):
    return number + 2


def test_a_teachers_exercise_is_sent_to_the_earlier_one_that_it_uses(check):
    check.examples(1, double, [(3, 6)])
    assert check.examples(2, lambda number: double(double(number)), [(3, 12)]).through == 1


def test_a_bot_is_traced_on_the_view_where_it_failed(check):
    def first_capture(view):
        return [move for move in view.legal_moves() if move.touche][0]  # noqa: RUF015

    assert "check.trace(1)" in repr(check.bot(1, first_capture, bots.random, games=2, wins=1))
    assert check.trace(1).error.fields["kind"] == "IndexError"


@pytest.mark.skipif(sys.version_info < (3, 14), reason="Earlier Pythons refuse the def itself.")
def test_annotations_are_never_evaluated(check):
    def flipped(mask: NotImported):  # noqa: F821
        return ~mask

    mask = patterns.from_text("X.\n..")
    assert check.examples(1, flipped, [(mask, mask)]).listing[-1][0] == "when mask is"
