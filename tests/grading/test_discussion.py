"""Answers to the Discuss questions are found wherever students type them, and the lesson's own text is none."""

import pytest

from tests.grading.notebooks import Work
from touche_widget.grading.discussion import discussed_in, questions_in

SAID = "Row by row, and left to right."
PLACEHOLDER = "*(double-click here, type, and press Shift+Enter)*"


def text_of(work):
    return "\n\n".join(cell["source"] for cell in work.cells)


def new(kind, source):
    return {"cell_type": kind, "metadata": {}, "source": source}


def rewritten(cell, source):
    return cell | {"source": source}


# Each takes the question's cell and the cell for the answer, and gives the cells that the student leaves there.
HABITS = {
    "in its place": lambda q, a: [q, rewritten(a, a["source"].replace(PLACEHOLDER, SAID))],
    "in the brackets": lambda q, a: [q, rewritten(a, a["source"].replace(PLACEHOLDER, f"*({SAID})*"))],
    "below the placeholder": lambda q, a: [q, rewritten(a, f"{a['source']}\n\n{SAID}")],
    "over the label": lambda q, a: [q, rewritten(a, SAID)],
    "with a plain label": lambda q, a: [q, rewritten(a, f"your answer: {SAID}")],
    "in its cell, made code": lambda q, a: [q, rewritten(a, f"**Your answer:** {SAID}") | {"cell_type": "code"}],
    "behind the question": lambda q, a: [rewritten(q, f"{q['source']} {SAID}"), a],
    "on the next line": lambda q, a: [rewritten(q, f"{q['source']}\n{SAID}"), a],
    "under the question": lambda q, a: [rewritten(q, f"{q['source']}\n\n{SAID}"), a],
    "in a cell between": lambda q, a: [q, new("markdown", SAID), a],
    "in a cell below": lambda q, a: [q, a, new("code", ""), new("markdown", SAID)],
    "in a raw cell": lambda q, a: [q, new("raw", SAID)],
    "as a comment": lambda q, a: [q, a, new("code", f"# {SAID}")],
    "as a string": lambda q, a: [q, a, new("code", f'"""{SAID}"""')],
    "as words in a code cell": lambda q, a: [q, a, new("code", SAID)],
    "below a name": lambda q, a: [q, new("markdown", "**Your name:** Ada"), rewritten(a, SAID)],
    "twice": lambda q, a: [q, rewritten(a, SAID), rewritten(a, SAID)],
    "without the question": lambda q, a: [rewritten(a, SAID)],
}


@pytest.mark.parametrize("lesson", range(1, 11))
def test_an_answer_is_found_wherever_it_is_typed(lesson):
    work = Work(lesson, "lessons")
    text = text_of(work)
    questions = questions_in(text)
    places = [index for index, cell in enumerate(work.cells) if "**Discuss:**" in cell["source"]]
    assert len(questions) == len(places) >= 2
    assert discussed_in(work.notebook, text) == [(question, "") for question in questions]
    for turn, (name, habit) in enumerate(HABITS.items(), lesson):
        which = turn % len(places)
        at = places[which]
        end = next(n for n in range(at, len(work.cells)) if PLACEHOLDER in work.cells[n]["source"])
        first, *others = habit(work.cells[at], work.cells[end])
        cells = [*work.cells[:at], first, *work.cells[at + 1 : end], *others, *work.cells[end + 1 :]]
        expected = [(question, SAID if n == which else "") for n, question in enumerate(questions)]
        assert discussed_in({"cells": cells}, text) == expected, name
        if name != "without the question":
            assert discussed_in({"cells": [cell | {"metadata": {}} for cell in cells]}, text) == expected, name


def test_the_parts_of_an_answer_are_joined_and_an_older_wording_is_the_lessons():
    text = "**Discuss:** why is it so?\n\nNow we turn the shape a quarter to the left.\n\n## Next"
    sources = [
        "**Discuss:** why is that so?",
        "# My idea",
        "One.",
        "Now we turn a shape a quarter to the left.",
        "Two.",
    ]
    cells = [new("markdown", source) for source in (*sources, "## Next", "A note to myself.")]
    assert discussed_in({"cells": cells}, text) == [("why is it so?", "# My idea\n\nOne.\n\nTwo.")]
