"""The pages of marks, with every state of every exercise, on a phone and on a projector."""

import shutil

import pytest
from axe_playwright_python.sync_playwright import Axe

from tests.grading.made_up import UNCHECKED, correct, grades
from tests.notebooks import course
from touche_widget.course.kinds import Detector, Examples
from touche_widget.exercises import grade
from touche_widget.grading.answer_key import answer_key
from touche_widget.grading.feedback import outcome_of
from touche_widget.grading.outcome import ExerciseOutcome
from touche_widget.grading.outline import outline_of
from touche_widget.grading.student import Student

PHONE, PROJECTOR = {"width": 360, "height": 740}, {"width": 1280, "height": 720}
SOLVED = ExerciseOutcome("solved", 1.0, "It is right on all 1,517 boards.")
STICKS_OUT = "document.documentElement.scrollWidth > innerWidth"


def with_a_slip(lesson, number, right, wrong):
    try:
        return outcome_of(course.judged(lesson, number, course.cell_of(lesson, number).replace(right, wrong)))
    except course.CellFailed:
        return ExerciseOutcome("wrong", reason="Its code cannot run.")


def as_given(lesson, folder):
    folder.mkdir(parents=True)
    shutil.copy(course.NOTEBOOKS / "lessons" / f"{course.NAMES[lesson]}.ipynb", folder / "Ada.ipynb")
    return grade(folder, lesson, workers=1, progress=False).outcomes["Ada"]


def written(lesson, folder):
    """A class with a student for each state."""
    key, slips = answer_key(lesson), course.answers(lesson).WRONG
    outline = outline_of(key.name, key.title, key.titles, key.text)
    untouched = as_given(lesson, folder / "handed in")
    wrong = {
        number: with_a_slip(lesson, number, *slips[number][0]) if is_replaced(slips.get(number)) else outcome
        for number, outcome in untouched.items()
    }
    states = {
        "Solved": dict.fromkeys(key.titles, SOLVED),
        "Unchecked": dict.fromkeys(key.titles, UNCHECKED),
        "Untouched": untouched,
        "Wrong": wrong,
        "Corrected": wrong,
    }
    said = tuple((question, "Because " + "long" * 40) for question in outline.questions)
    run = grades(
        *(Student(name, file=name, outcomes=each, discussed=said) for name, each in states.items()), lesson=outline
    )
    run.write(folder)
    typed = {"exercise 1": "1", "exercise 2": "skip", "discuss 1": "0.5", "comment": "Nearly!", "projector": "1"}
    correct(folder, {"Corrected": typed})
    run.write(folder)
    return states


def is_replaced(slips):
    """A weak bot is a function, and not a piece of code with its replacement."""
    return bool(slips) and isinstance(slips[0], tuple)


@pytest.mark.slow
@pytest.mark.parametrize("lesson", course.NAMES)
def test_each_state_fits_a_phone_and_each_board_fills_the_projector(browser, tmp_path, lesson):
    states = written(lesson, tmp_path)
    for number, outcome in states["Untouched"].items():
        exercise = course.exercise(lesson, number)
        assert outcome.state in ("not attempted", "cannot be checked")
        if exercise.is_a_repair and isinstance(exercise.kind, Detector | Examples):
            assert outcome.pictures or outcome.listing, "An untouched repair shows where it fails."
    for outcome in (outcome for each in states.values() for outcome in each.values()):
        assert outcome.pictures or "board below" not in outcome.reason
        assert not [words for words in ("this cell", "check.trace", "report.trace") if words in outcome.reason]
    with browser.new_page(viewport=PHONE) as page:
        for path in tmp_path.rglob("*.html"):
            page.goto(path.as_uri())
            assert not page.evaluate(STICKS_OUT), path.name
            assert page.evaluate("[...document.images].every(image => image.naturalWidth)"), path.name
            if lesson == 2 and path.stem in ("class", "projector", "Corrected"):
                assert Axe().run(page).generate_snapshot() == "", path.name
        page.set_viewport_size(PROJECTOR)
        page.goto((tmp_path / "projector.html").as_uri())
        for slide in page.locator(".mistake").all():
            assert slide.bounding_box()["height"] == PROJECTOR["height"], slide.inner_text()
            assert all(image.bounding_box()["height"] > PROJECTOR["height"] / 2 for image in slide.locator("img").all())
