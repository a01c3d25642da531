"""What a lesson's check tells a student is true, and what it tells a teacher is fair."""

import pickle
import sys

import pytest

from tests.notebooks import course
from touche_widget import ToucheError, patterns
from touche_widget.course import lessons
from touche_widget.exercises import Checks


def notebook(lesson, *sources):
    """A namespace with a new `check`, in which these cells have run. `result` is what the last line gave."""
    namespace = course.solution(lesson) | {"check": Checks(lesson=lesson)}
    *cells, last = sources
    for source in (*cells, f"result = {last}"):
        course.run(source, namespace)
    return namespace


def changed(lesson, number, right, wrong):
    assert right in course.cell_of(lesson, number)
    return course.cell_of(lesson, number).replace(right, wrong)


THREE_PAWNS = changed(2, 1, " and mask[row + 1, column + 1]", "")


def test_a_right_answer_that_fails_through_an_earlier_one_is_sent_there():
    after = notebook(2, THREE_PAWNS, course.cell_of(2, 3), "check.exercise(3, count_squares)")
    assert (after["result"].state, after["result"].through, after["result"].report) == ("wrong", 1, None)
    assert "count_squares itself is right. It uses is_square_at from exercise 1" in after["result"].reason
    assert after["is_square_at"](patterns.from_text("XX\nX."), 0, 0), "the notebook keeps the student's own function"


def test_it_is_sent_past_a_right_exercise_to_the_one_beneath():
    cells = course.cell_of(3, 3, "lessons"), course.cell_of(3, 4), course.cell_of(3, "extra")
    assert notebook(3, *cells, "check.exercise('extra', count_with_mirrors)")["result"].through == 3


def test_an_answer_with_a_fault_of_its_own_is_not_called_right():
    short = changed(2, 3, "height - 1", "height - 2")
    result = notebook(2, THREE_PAWNS, short, "check.exercise(3, count_squares)")["result"]
    assert (result.through, "itself is right" in result.reason, result.report.ok) == (1, False, False)


def test_an_earlier_exercise_that_is_not_used_is_not_blamed():
    assert notebook(2, THREE_PAWNS, "check.exercise(3, lambda mask: int(mask.sum()) // 4)")["result"].through is None


def test_a_value_from_a_wrong_function_is_sent_to_that_function():
    swapped = changed(5, 1, "row * 12 + column", "column * 12 + row")
    assert notebook(5, swapped, course.cell_of(5, 3), "check.exercise(3, FENCE)")["result"].through == 1


def test_only_an_untouched_exercise_is_not_attempted():
    half = course.cell_of(1, 3, "lessons").replace("...", "int(name[1:]) - 1", 1)
    beside = changed(8, 2, "    top, left = max(row - 1, 0),", "    ...\n    top, left = row - 1,")
    assert course.judged(1, 3, half).state == course.judged(8, 2, beside).state == "wrong"
    assert "neighbours is wrong on this example" in course.judged(8, 2, beside).reason
    assert course.judged(5, 3, changed(5, 3, "|=", "&=")).reason.startswith("FENCE lacks a1")
    assert lessons.get(2).judge(3, {}).state == "not attempted"


def test_code_under_a_leftover_blank_is_an_attempt():
    loops = changed(2, 4, "    return corners", "    print(corners)").replace("= []\n", "= []\n    ...  # your code\n")
    result = course.judged(2, 4, loops)
    assert (result.state, "return" in result.report.hint) == ("wrong", True)


@pytest.mark.parametrize(("lesson", "number"), [(1, 3), (2, 1), (2, 3), (3, 2), (4, 2), (6, 1), (8, 1), (9, 2)])
def test_an_exercise_can_be_traced_however_much_of_it_is_filled_in(lesson, number):
    untouched, name = course.cell_of(lesson, number, "lessons"), course.exercise(lesson, number).answer
    for cell, state in [(untouched, "not attempted"), (untouched.replace("...", "1", 1), "wrong")]:
        after = notebook(lesson, cell, f"check.exercise({number}, {name})")
        assert after["result"].state == state
        assert after["check"].trace(number).steps


def test_a_function_that_says_no_is_not_told_that_it_always_gives_the_same_answer():
    result = course.judged(2, 1, changed(2, 1, "top and bottom", "top or bottom"))
    assert (result.state, "same answer" in result.reason) == ("wrong", False)


def test_a_function_to_repair_is_not_attempted_and_still_shows_its_board():
    after = notebook(2, course.cell_of(2, 5, "lessons"), "check.exercise(5, has_square)")
    assert (after["result"].state, after["result"].credit, after["result"].report.mask.sum()) == ("not attempted", 0, 4)
    assert repr(after["result"]).count("check.trace(5)") == 1
    assert not after["result"].report.proven
    assert "range(" not in repr(after["result"]), "the repair is for the student to find"
    assert any(step.wrapped for step in after["check"].trace(5).steps)


def test_the_trace_is_of_the_example_that_failed():
    after = notebook(2, THREE_PAWNS, "check.exercise(1, is_square_at)")
    trace = after["check"].trace(1)
    assert dict(after["result"].listing)["when mask is"] == patterns.to_text(trace.mask) == "XX\nX."
    assert trace.reads.tolist() == [[1, 1], [1, 0]]


def test_a_cell_that_traces_still_runs_once_the_exercise_is_solved():
    after = notebook(2, "check.exercise(1, is_square_at)")
    assert "trace" not in repr(after["result"])
    assert after["check"].trace(1).result
    with pytest.raises(ToucheError, match="Exercise 3 has not been checked yet"):
        after["check"].trace(3)


@pytest.mark.parametrize(
    ("lesson", "number", "right", "wrong", "finding"),
    [
        (1, 3, "row, column", "column, row", "Each wrong answer has the right two values, in the other order."),
        (1, "extra", " + 1", "", "Each wrong answer is 1 too low."),
        (1, 4, "== 0", "<= 0", "Each wrong answer is too high."),
        (4, 2, "[0] + 1", "[0]", "Each wrong answer is an array of the wrong size."),
        (3, 2, "pawns_of(mask)\n    height, width = mask", "set()\n    height, width = sample", "argument mask."),
        (5, 1, "return ", "", "It returns None."),
        (2, 1, "[row + 1, column]", "[row + 2, column]", "It fails with IndexError."),
        (7, 1, "(answers == labels).mean()", "answers.mean() * labels.sum() * 0", "same answer for every example."),
    ],
)
def test_a_finding_says_what_the_wrong_answers_have_in_common(lesson, number, right, wrong, finding):
    result = course.judged(lesson, number, changed(lesson, number, right, wrong))
    assert result.finding.endswith(finding)


def test_a_detectors_finding_quotes_no_line_and_its_proven_cause_has_a_name():
    result = course.judged(2, 3, changed(2, 3, "height - 1", "height"))
    assert (result.finding, result.mistake) == ("It fails with IndexError.", result.report.mistake)
    assert result.report.proven


def test_every_hint_is_a_question():
    hints = [getattr(course.exercise(*each).kind, "hint", "") for each in course.EXERCISES]
    assert [hint for hint in hints if hint and not hint.endswith("?")] == []


def test_credit_is_nothing_for_a_constant_or_borrowed_answer_and_more_for_a_nearer_miss():
    def credit(body):
        return course.judged(2, 1, f"def is_square_at(mask, r, c):\n    return {body}").credit

    assert credit("True") == credit("False") == credit("patterns.response(mask, [[1, 1], [1, 1]])[r, c] == 4") == 0
    assert 0 < credit("mask[r, c : c + 2].all()") < credit("mask[r, c : c + 2].all() and mask[r + 1, c]") <= 0.9


def test_training_on_the_test_set_is_a_proven_mistake():
    result = course.judged(7, 2, changed(7, 2, "(windows[:1500]), answers[:1500]", "(windows), answers"))
    assert result.mistake == "trained_on_the_test_set"


@pytest.mark.parametrize(
    ("lesson", "number", "evidence", "state"),
    [
        (1, 1, ["JS@e2!"], "solved"),
        (1, 1, ["JS@e2"], "wrong"),
        (1, 1, ["9D@a1"], "wrong"),
        (1, 1, {"solved": True}, "wrong"),
        (1, 1, None, "not attempted"),
        (7, 4, "XXX\nXXX\nXXX", "solved"),
        (7, 4, "XXX\n.X.\n.X.", "wrong"),
        (7, 4, "X.X\nXXX\nXXX", "wrong"),
        (7, 4, None, "not attempted"),
    ],
)
def test_the_record_of_clicks_is_checked_again(lesson, number, evidence, state):
    assert course.exercise(lesson, number).kind.mark(evidence).state == state


def test_a_result_can_go_to_another_process():
    result = course.judged(2, 1, THREE_PAWNS)
    assert pickle.loads(pickle.dumps(result)) == result


@pytest.mark.parametrize("answer", [None, 3, "text", print, lambda: 0, lambda *_: 1 << 20_000, lambda *_: sys.exit()])
def test_no_answer_makes_a_check_raise(answer):
    for number in (1, 2):
        assert Checks(lesson=2).exercise(number, answer).state == "wrong"


def test_a_lesson_that_does_not_exist_is_refused():
    with pytest.raises(ToucheError, match="no lesson 99"):
        Checks(lesson=99)
    with pytest.raises(ToucheError, match=r"Checks\(lesson=2\)"):
        Checks(exercises=5).exercise(1, 121)
