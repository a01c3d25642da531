"""Exercises that are no detectors, as teachers write them, with right and wrong answers."""

import json
import random
import re
import textwrap

import numpy as np
import pytest

from tests.course.groups import build, code_of, lesson_of, results, text
from tests.hand_ins.files import code
from touche_widget.course.kinds.inputs import arguments_from, smaller
from touche_widget.exercises import grade

BLANK = "    ...  # your code here"
SHAPES = """\
import dataclasses, enum
Colour = enum.Enum("Colour", "RED BLUE")
@dataclasses.dataclass
class Pawn:
    colour: object
"""
LISTS = "lambda rng: [list(rng.integers(0, 20, 9)) for _ in range(20)]"
# The signature, the model answer, the rest of the check, another right answer, and a wrong one.
EXERCISES = {
    "in place": ("f(xs)", "xs.sort()", LISTS, "xs[:] = sorted(xs); return xs", "return sorted(xs)"),
    "tiny": (
        "f(r)",
        "return 6e-11 / r**2",
        "lambda rng: 1 + rng.random(9)",
        "return 6e-11 / r / r",
        "return 6e-11 / r",
    ),
    "large": (
        "f(n)",
        "return 3 ** int(n)",
        "lambda rng: rng.integers(30, 60, 9)",
        "return 3 * f(n - 1) if n > 50 else 3**n",
        "return 3**n + 1",
    ),
    "any order": (
        "f(x)",
        "return [x / 3, -x / 3]",
        "lambda rng: rng.random(20), any_order=True",
        "return [-x * (1 / 3), x * (1 / 3)]",
        "return [x / 3, x / 3]",
    ),
    "classes": (
        "f(things)",
        "return [each for each in things if isinstance(each, Pawn) and each.colour is Colour.RED]",
        "lambda rng: [[0, *(Pawn(Colour(k)) for k in rng.integers(1, 3, 4))] for _ in range(9)]",
        "return [Pawn(Colour.RED)] * things.count(Pawn(Colour.RED))",
        "return things[1:]",
    ),
}


def exercise(signature="f(x)", model="return 2 * x", inputs="[1, 2, 3]", number=1):
    solution = textwrap.indent(f"### BEGIN SOLUTION\n{model}\n### END SOLUTION", "    ")
    return f"def {signature}:\n{solution}\n\ncheck.function({number}, f, {inputs})"


def answered(students, answer):
    return results(source.replace(BLANK, f"    {answer}") for source in code_of(students))


def shown_to_students(students):
    cells = json.loads(students.read_text(encoding="utf-8"))["cells"]
    return re.sub('key=".*"', "", "\n".join("".join(cell["source"]) for cell in cells))


@pytest.mark.parametrize("name", EXERCISES)
def test_another_right_answer_is_solved_and_a_wrong_one_is_not(tmp_path, name):
    *parts, right, wrong = EXERCISES[name]
    students = lesson_of(tmp_path, SHAPES, exercise(*parts))
    assert [answered(students, each)[1].state for each in (right, wrong, "...")] == ["solved", "wrong", "not attempted"]


def test_the_grader_agrees(tmp_path):
    cells = [exercise(*each[:3], number) for number, each in enumerate(EXERCISES.values(), 1)]
    students = lesson_of(tmp_path, SHAPES, *cells, exercises=len(cells))
    (tmp_path / "class").mkdir()
    for student, place in (("Right", 3), ("Wrong", 4)):
        notebook = students.read_text(encoding="utf-8")
        for each in EXERCISES.values():
            notebook = notebook.replace(BLANK, f"    {each[place]}", 1)
        (tmp_path / "class" / f"{student}.ipynb").write_text(notebook, encoding="utf-8")
    outcomes = grade(tmp_path / "class", lesson=tmp_path / "own.ipynb", workers=1, progress=False).outcomes
    states = {student: {outcome.state for outcome in each.values()} for student, each in outcomes.items()}
    assert states == {"Right": {"solved"}, "Wrong": {"wrong"}}


def test_a_function_that_should_change_its_argument_is_told_what_it_left(tmp_path):
    students = lesson_of(tmp_path, exercise(*EXERCISES["in place"][:3]))
    idle = answered(students, "return sorted(xs)")[1]
    assert (idle.credit, idle.heading, len(idle.example[0])) == (0, "It does not change its argument.", 3)
    assert f"leaves xs as {idle.example[0]}, but should leave xs as {sorted(idle.example[0])}" in idle.reason
    short = answered(students, "for i in range(len(xs) - 2): xs[i:] = [xs.pop(xs.index(min(xs[i:]), i)), *xs[i:]]")[1]
    assert "`len(xs) - 2`, is 1 too low" in short.reason


def test_the_trace_gets_objects_of_the_students_own_classes(tmp_path):
    students = lesson_of(tmp_path, SHAPES, exercise(*EXERCISES["classes"][:3]))
    said = answered(students, "return isinstance(things[-1], Pawn)")
    assert said["names"]["check"].trace(1).result is True


def test_inputs_follow_the_seed_whatever_dice_they_use_and_leave_those_as_they_were():
    def inputs(rng):
        row = []
        for _ in range(3):
            row.append(random.random() + np.random.random())  # noqa: NPY002
            yield row

    before = random.getstate()
    assert arguments_from(inputs, 1) == arguments_from(inputs, 1) != arguments_from(inputs, 2)
    assert [len(row) for (row,) in arguments_from(inputs, 1)] == [1, 2, 3]
    assert random.getstate() == before


def test_a_check_leaves_the_students_random_numbers_alone(tmp_path):
    given = "import random\nrandom.seed(1)\nfirst = random.random()"
    answer = "### BEGIN SOLUTION\ntwice = 2 * first\n### END SOLUTION\ncheck.equal(1, twice, 2 * first)"
    sources = code_of(lesson_of(tmp_path, given, answer))
    names = results([*sources[:2], "random.random()\nstate = random.getstate()", sources[2]])["names"]
    assert random.getstate() == names["state"]


def test_a_board_is_only_shrunk_to_an_empty_one_if_an_input_is_empty():
    board = np.eye(3, dtype=bool)
    assert all(each.any() for (each,) in smaller((board,), [(board,)]))
    assert not all(each.any() for (each,) in smaller((board,), [(board,), (board & False,)]))


@pytest.mark.parametrize(
    "cell",
    [
        code("def g(x):\n    return SECRET") | {"metadata": {"nbgrader": {"solution": True}}},
        code("### BEGIN SOLUTION\r\nSECRET = 1\r\n### END SOLUTION\r\n"),
        text("> **Answer**: SECRET"),
        text("> **Answer.** It runs on\nwith a SECRET."),
        text("### begin solution ###\nSECRET\n### end solution ###"),
        text("<!-- BEGIN HIDDEN -->\nSECRET\n<!-- END HIDDEN -->"),
        text("### BEGIN HIDDEN TESTS\nSECRET\n### END HIDDEN TESTS"),
        code("hand_in = 'own.ipynb'\n### BEGIN HIDDEN\nSECRET = 1\n### END HIDDEN"),
    ],
)
def test_an_answer_stays_out_of_sight_however_it_is_marked(tmp_path, cell):
    assert "SECRET" not in shown_to_students(lesson_of(tmp_path, exercise(), cell))


def test_a_check_among_hidden_tests_is_given_and_their_asserts_are_named(tmp_path, capsys):
    definition, _, check = exercise().rpartition("\n")
    students = lesson_of(
        tmp_path, definition, f"### BEGIN HIDDEN TESTS\nassert f(7) == 14\n{check}\n### END HIDDEN TESTS"
    )
    assert code_of(students)[-1] == "check.exercise(1, f)"
    assert "cell 3, line 2: this assert was run on your answer only" in capsys.readouterr().out


def test_what_the_given_code_needs_of_a_solution_keeps_its_name(tmp_path):
    solution = "### BEGIN SOLUTION\nimport math\nclass Disc:\n    area = math.pi\nSECRET = 1\n### END SOLUTION"
    given = "def f(x):\n    return math.floor(Disc.area * x)\n\ncheck.function(1, f, [1, 2])"
    assert code_of(lesson_of(tmp_path, solution, given))[1] == f"import math\nclass Disc:\n{BLANK}"


def test_inputs_that_a_constant_passes_are_named(tmp_path, capsys):
    lesson_of(tmp_path, exercise(model="return x > 9"))
    assert "Exercise 1 has the same answer for every input" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("cell", "words"),
    [
        (exercise(model="return [0][x]"), "IndexError at line 3 (`return [0][x]`)"),
        (exercise(inputs="lambda rng: rng.dice()"), "The inputs cannot be made. AttributeError"),
        (exercise(inputs="[(k for k in 'ab')]"), "The inputs cannot be made"),
        (exercise(inputs="20"), "not 20"),
        (exercise(model="return lambda: x"), "returns a function"),
        (exercise(model="print(x)"), "what it prints is not checked"),
        (exercise() + "\ncheck.sumary()", "sumary"),
        (exercise() + "\nx = 1  # BEGIN HIDDEN", "is no marker"),
    ],
)
def test_a_slip_of_the_author_is_named_with_its_cell(tmp_path, cell, words):
    with pytest.raises(SystemExit, match=rf"own\.ipynb, cell 2, line \d: .*{re.escape(words)}"):
        lesson_of(tmp_path, cell)


@pytest.mark.parametrize(
    ("fence", "model", "words"),
    [("~~~", "return x", "line 2: This code is only text"), ("```", "return f'${x} ${x}'", r"line 5: A \$ marks")],
)
def test_markdown_that_would_be_misread_is_refused(tmp_path, fence, model, words):
    (tmp_path / "own.md").write_text(f"{fence}python\ncheck = Checks(1)\n{exercise(model=model)}\n{fence}\n")
    with pytest.raises(SystemExit, match=words):
        build(tmp_path / "own.md")


def test_a_copy_of_a_data_file_follows_the_authors_unless_it_was_edited(tmp_path):
    cells, data = ("open('marks.csv').close()", exercise()), tmp_path / "marks.csv"
    for content in ("1", "2"):
        data.write_text(content)
        copy = lesson_of(tmp_path, *cells).with_name(data.name)
        assert copy.read_text() == content
    copy.write_text("3")
    with pytest.raises(SystemExit, match=r"would lose the changes in .*marks\.csv"):
        lesson_of(tmp_path, *cells)


def test_slides_that_were_set_by_hand_and_the_lessons_own_file_are_kept(tmp_path):
    students = lesson_of(tmp_path, exercise())
    notebook = json.loads(students.read_text(encoding="utf-8"))
    notebook["cells"][0]["metadata"]["slideshow"] = {"slide_type": "skip"}
    students.write_text(json.dumps(notebook), encoding="utf-8")
    with pytest.raises(SystemExit, match="would lose the changes"):
        lesson_of(tmp_path, exercise())
    (tmp_path / "own.ipynb").replace(students)
    with pytest.raises(SystemExit, match="would write over the lesson"):
        build(students, "--out", str(tmp_path / "course"))
