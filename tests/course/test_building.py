"""`touche build` makes a teacher's one file into notebooks that work alone, and tests the lesson for its author."""

import json
import re

import nbformat
import pytest

from tests.course import groups
from tests.course.groups import FILL, build, code_of, results, written
from tests.notebooks.course import NOTEBOOKS
from touche_widget import ToucheError
from touche_widget.course.key import unsealed
from touche_widget.exercises import Checks

BLANK = "        ...  # your code here"


@pytest.fixture(scope="module")
def students(tmp_path_factory):
    return build(written(tmp_path_factory.mktemp("lesson")), "--quick")


def with_fill(students, fill):
    return results(source.replace(BLANK, fill) for source in code_of(students)[:2])


def test_the_students_get_a_name_cell_metadata_and_no_answer(students):
    text = students.read_text(encoding="utf-8")
    notebook = nbformat.reads(text, 4)
    nbformat.validate(notebook)
    assert notebook.metadata.touche.lesson == "groups"
    ours = [cell.metadata.get("touche", {}) for cell in notebook.cells]
    assert [each.get("role") or each["exercise"] for each in ours if each] == ["name", 1, "discuss", 2, 3]
    visible = re.sub(r'key=\\".*?\\"', "", text)
    assert [
        word
        for word in ("eight_ways", "boards", "seen.add", "range(1,", "has none", "13", "###")
        if word in visible.replace(notebook.metadata.touche.built, "")
    ] == []


def test_the_untouched_version_earns_nothing_and_has_no_model_under_any_name(students):
    said = results(code_of(students))
    names = said.pop("names")
    assert {(result.state, result.credit) for result in said.values()} == {("not attempted", 0)}
    assert {name for name in names if name[0] != "_"} == {"Checks", "check", "count_groups", "shifted", "np", "most"}


def test_the_solution_is_solved_wherever_it_is_copied(students):
    said = results(code_of(students.parent.parent / "solutions" / students.name))
    assert repr(said["names"]["check"].summary()) == "Solved 3 of 3."


def test_markdown_gives_the_same_notebook(students, tmp_path):
    assert code_of(build(written(tmp_path, name="groups.md"), "--quick")) == code_of(students)


def test_a_known_mistake_gets_its_message_on_the_smallest_board(students):
    corners = FILL.replace("[(1, 0),", "[(1, 1), (1, -1), (-1, 1), (-1, -1), (1, 0),")
    said = with_fill(students, corners)
    assert (said[1].mistake, said[1].reason.endswith("Do corners belong together?")) == ("eight_ways", True)
    assert int(said[1].example[0].sum()) == 2
    assert said["names"]["check"].trace(1).mask.tolist() == said[1].example[0].tolist()


def test_a_mistake_that_is_only_like_a_known_one_does_not_get_its_message(students):
    result = with_fill(students, FILL.replace("[(1, 0),", "[(1, 1), (-1, -1), (1, 0),"))[1]
    assert (result.state, "corners" in result.reason) == ("wrong", False)


@pytest.mark.parametrize(
    ("right", "wrong"), [("0 <= r < height", "-height <= r < height"), ("c < width", "c < width - 1")]
)
def test_a_cause_is_proven_at_its_line(students, right, wrong):
    result = with_fill(students, FILL.replace(right, wrong))[1]
    assert result.mistake
    assert wrong in result.reason
    assert 0 <= result.credit < 1


def test_a_wrong_array_has_its_differing_squares_named_and_drawn(students):
    sources = [source.replace("mask[r, c - 1]", "bool(mask[r, c - 1])") for source in code_of(students)[:3]]
    result = results(sources)[2]
    assert re.search(r"1 square differs: \(\d, 0\) is True but should be False", result.reason)
    assert result.mistake == "wraps_round"
    assert result._repr_html_().count("<img") == 2


def test_the_builder_lists_the_mutants_that_pass_until_an_input_is_added(tmp_path, capsys):
    source = tmp_path / "sign.md"
    lesson = (
        f"```python\n{groups.START.replace('3', '1')}\n\n\ndef is_large(number):\n    return $number > 10$\n\n\n"
        "check.function(1, is_large, inputs=lambda rng: [INPUTS, rng.integers(20, 99), -rng.integers(99)])\n```\n"
    )
    source.write_text(lesson.replace("INPUTS", "11"))
    build(source)
    assert re.findall(r"sign.md, line 8: (.*)", capsys.readouterr().out) == ["return number > 9", "return number >= 10"]
    source.write_text(lesson.replace("INPUTS", "10, 11"))
    build(source)
    assert "None passes." in capsys.readouterr().out


@pytest.mark.parametrize("name", ["groups.ipynb", "groups.md"])
@pytest.mark.parametrize(
    ("change", "cell", "words"),
    [
        (("### END HIDDEN", ""), "### BEGIN HIDDEN", "has no END HIDDEN"),
        (("### BEGIN HIDDEN", "### BEGIN HIDEN"), "### BEGIN HIDEN", "is no marker"),
        (("    groups = 0\n", "    groups = = 0\n"), "    groups = = 0", "SyntaxError"),
        (("import numpy as np", "import numpi as np"), "import numpi as np", "No module named 'numpi'"),
        (("most, 13", "most, 14"), "check.equal(3", "does not pass its own check"),
        (("# for c in range(mask", "# for c in range(1, 0 + mask"), "check.function(2", "earns 1 before"),
        (("function(2,", "function(1,"), "check.function(1, shifted", "number 1 already"),
        (("mask[r, c - 1]", "mask[r, c - 1] and bool(boards)"), "def shifted", "boards, which is hidden"),
        (
            ("(rng.random(size) < 0.45,)", "(rng.random(size) < 0.45, 1)"),
            "check.function(1",
            "fails on one of its inputs",
        ),
        (
            ("for i in (-1, 0, 1) for j in (-1, 0, 1)", "for i, j in [(1, 0), (-1, 0), (0, 1), (0, -1)]"),
            "check.function(1",
            "eight_ways passes",
        ),
        (("check.function(2, shifted)", "if True:\n    check.function(2, shifted)"), "if True:", "outside any block"),
    ],
)
def test_a_broken_source_is_refused_with_its_place(tmp_path, name, change, cell, words):
    source = written(tmp_path, change, name=name)
    with pytest.raises(SystemExit, match=re.escape(words)) as refusal:
        build(source, "--quick")
    number, line = re.search(rf"{name}(?:, cell (\d+))?, line (\d+): ", str(refusal.value)).groups()
    text = source.read_text("utf-8")
    text = json.loads(text)["cells"][int(number) - 1]["source"] if number else text
    assert text.split("\n")[int(line) - 1].startswith(cell)
    assert not (tmp_path / "course").exists()


def test_a_notebook_that_was_edited_is_kept_and_one_that_was_only_run_is_not(tmp_path):
    students = build(written(tmp_path), "--quick")
    notebook = nbformat.read(students, 4)
    notebook.cells[3].execution_count = 1
    notebook.cells.append(nbformat.v4.new_code_cell(""))
    nbformat.write(notebook, students)
    build(written(tmp_path, ("# Groups", "# Islands")), "--quick")
    edited = students.read_text(encoding="utf-8").replace("# Islands", "# My own words")
    students.write_text(edited, encoding="utf-8")
    with pytest.raises(SystemExit, match=r"would lose the changes in .*groups\.ipynb"):
        build(written(tmp_path), "--quick")
    assert students.read_text(encoding="utf-8") == edited
    assert "# Islands" in (tmp_path / "course/solutions/groups.ipynb").read_text(encoding="utf-8")


def test_pictures_travel_inside_and_data_beside_but_hidden_files_are_refused(tmp_path):
    (tmp_path / "board.png").write_bytes(b"a picture")
    (tmp_path / "size.txt").write_text("5")
    changes = (
        ("together.", "together. ![](board.png)"),
        ("import numpy as np", "import numpy as np\nopen('size.txt').close()"),
    )
    students = build(written(tmp_path, *changes), "--quick")
    assert (students.parent / "size.txt").read_text() == "5"
    assert "attachment:picture-1.png" in students.read_text(encoding="utf-8")
    with pytest.raises(SystemExit, match=r"checks need size\.txt"):
        build(written(tmp_path, ("def boards", "SIZE = open('size.txt').read()\ndef boards")), "--quick")


def test_an_exercise_can_be_added_to_one_of_our_lessons(tmp_path):
    notebook = json.loads((NOTEBOOKS / "lessons" / "05-bitboards.ipynb").read_text(encoding="utf-8"))
    own = "def twice(x):\n    ### BEGIN SOLUTION\n    return 2 * x\n    ### END SOLUTION\n\n"
    own += "check.function(6, twice, [1, 2])"
    listed = [cell for cell in notebook["cells"] if re.search("Checks|check.exercise", "".join(cell["source"]))]
    text = json.dumps(notebook | {"cells": [*listed, groups.code(own)]}).replace("Checks(lesson", "Checks(6, lesson")
    (tmp_path / "mine.ipynb").write_text(text, encoding="utf-8")
    sources = code_of(build(tmp_path / "mine.ipynb", "--quick"))
    solved = [
        sources[0],
        sources[1].replace("...", "1 << (row * 12 + column)"),
        sources[-1].replace("...", "return x + x"),
    ]
    assert repr(results(solved)["names"]["check"].summary()) == "Solved 2 of 6. Still open: 2, 3, 4, 5."


def test_a_key_that_students_were_given_goes_on_opening():
    key = "eNqrVipLLSrOzM9TslIw1FFQSk7NySkGsqOVikvyC4oVbBUMjQxj8pIzUpOz9VILSxNzNIDKwHI6IClNpVigrpLMkpxUJG1gweKSxKISVLP09PTAUjmZSUWJRZkQLbG1AMBaKOA="  # noqa: E501
    assert unsealed(key).titles == ("stops",)
    assert Checks(key=key).exercise(1, 121)
    with pytest.raises(ToucheError, match="has been changed"):
        Checks(key=key[:-9])
