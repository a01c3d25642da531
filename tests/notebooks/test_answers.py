"""A wrong answer is never solved, and a right one always is, however it is written."""

import re
from pathlib import Path

import pytest

from tests.notebooks import course
from tests.transcripts import assert_transcript
from touche_widget.course import lessons
from touche_widget.course.building.proofing import proofs
from touche_widget.course.building.reading import check_the_text
from touche_widget.course.kinds import Detector, Examples
from touche_widget.support.progress import Progress

METHODS = {(n, call.number): call.method for n in course.NAMES for call in lessons.file_of(n).checks}


def cases(exercises):
    """Matches between bots take seconds each."""
    return [pytest.param(*each, marks=[pytest.mark.slow] if METHODS[each] == "bot" else []) for each in exercises]


def wrong_cells(lesson, number):
    cell = course.cell_of(lesson, number)
    for right, wrong in course.answers(lesson).WRONG[number]:
        assert right in cell
        yield f"{right!r} -> {wrong!r}", cell.replace(right, wrong)


def test_each_function_has_two_other_right_answers():
    functions = [each for each, method in METHODS.items() if method in ("function", "detector")]
    assert [each for each in functions if len(course.answers(each[0]).RIGHT.get(each[1], ())) < 2] == []


@pytest.mark.parametrize(
    ("lesson", "number"), cases([each for each in course.EXERCISES if each[1] in course.answers(each[0]).RIGHT])
)
def test_answers_that_are_written_differently_pass(lesson, number):
    for seed, source in enumerate(course.answers(lesson).RIGHT[number]):
        course.judged(lesson, number, source, seed).require()


@pytest.mark.slow
def test_each_known_wrong_answer_is_refused_in_the_stored_words():
    said = {}
    for lesson, number in (each for each, method in METHODS.items() if method != "clicks"):
        for change, cell in wrong_cells(lesson, number):
            result = course.judged(lesson, number, cell)
            assert (result.state, result.credit < 1) == ("wrong", True), change
            text = f"{result.reason} {result.report.hint if result.report is not None else ''}".strip()
            # Python and numpy word their own errors differently from one release to the next.
            text = re.sub(r"(Error at line \d+ \(`.*?`\)(?: of \w+)?): .*?\.(?= [A-Z]|$)", r"\1.", text)
            facts = f"credit {result.credit:.2f}; cause: {result.mistake}; heading: {result.heading}"
            said[f"Lesson {lesson}, exercise {number}: {change}"] = f"{text}\n[{facts}]"
    assert_transcript(Path(__file__).with_name("transcript.txt"), said)


@pytest.mark.parametrize("lesson", course.NAMES)
def test_the_builder_finds_nothing_wrong_in_the_text_of_a_lesson(lesson):
    assert check_the_text(lessons.file_of(lesson)) is None


@pytest.mark.slow
@pytest.mark.parametrize("lesson", course.NAMES)
def test_a_lesson_passes_the_builders_tests_and_a_mutant_only_if_it_still_does_what_is_asked(lesson):
    found = {proof.number: proof for proof in proofs(lessons.file_of(lesson), True, Progress(False))}
    passing = {number: {mutant.label for _, mutant in proof.passing} for number, proof in found.items()}
    assert passing == {number: set(course.answers(lesson).HARMLESS.get(number, ())) for number in found}
    for number, proof in found.items():
        assert not proof.has_fixed_inputs
        assert proof.mutants or not isinstance(course.exercise(lesson, number).kind, Examples | Detector)
