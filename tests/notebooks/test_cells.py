"""A notebook says which lesson it is, and gives back what a student wrote in it."""

import pytest

from tests.notebooks import course
from touche_widget.course import cells


def cell_with(notebook, **ours):
    return next(cell for cell in notebook["cells"] if ours.items() <= cell["metadata"].get("touche", {}).items())


@pytest.mark.parametrize("lesson", course.NAMES)
def test_a_lesson_names_itself_and_its_exercises_and_has_room_for_each_answer(lesson):
    notebook = course.notebook(lesson, "lessons")
    assert (cells.lesson_of(notebook), cells.name_in(notebook)) == (lesson, "")
    for number, source in dict(course.code(lesson, "lessons")).items():
        if number is not None:
            call = f"check.exercise({number!r}, {course.exercise(lesson, number).answer})"
            assert source.splitlines()[-1] == call.replace("'", '"')
    assert {number for number, _ in course.code(lesson, "lessons")} == {None, 1, 2, 3, 4, 5, "extra"}


@pytest.mark.parametrize("stripped", [False, True])
def test_the_name_is_read_back(stripped):
    notebook = course.notebook(2, "lessons")
    cell_with(notebook, role="name")["source"] = "**Your\xa0name:** *(Ada  Lovelace)*"
    for cell in notebook["cells"] * stripped:
        cell["metadata"] = {}
    assert cells.name_in(notebook) == "Ada Lovelace"


@pytest.mark.parametrize("outputs", [3, [1], [{"data": 2}], [{"data": {"text/plain": 4, cells.EVIDENCE: []}}]])
def test_damaged_metadata_and_outputs_have_nothing_to_say(outputs):
    notebook = {"metadata": {"touche": []}, "cells": [{"metadata": {"touche": 1}, "source": "", "outputs": outputs}]}
    assert (cells.lesson_of(notebook), cells.name_in(notebook), cells.evidence_in(notebook)) == (None, "", {})
