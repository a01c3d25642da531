"""Notebooks are really run here, so each test puts as much in one as it can."""

import csv
import json
import signal
import threading
from pathlib import Path

import psutil
import pytest

from tests.grading.notebooks import Work, with_every_habit
from tests.hand_ins.files import SYSTEMS, as_folder, as_zip, known_as, named_by, notebook_of, zipped
from touche_widget import Touche, cli
from touche_widget.course import lessons
from touche_widget.errors import BadFile, BadInput
from touche_widget.exercises import Checks, grade
from touche_widget.user_code.workers import worker

SOLVED, WRONG, BLANK, UNKNOWN = "solved", "wrong", "not attempted", "cannot be checked"


def states(outcomes):
    return [outcome.state for outcome in outcomes.values()]


@pytest.fixture
def graded(tmp_path):
    def graded(lesson=2, **works):
        files = {f"{name}.ipynb": str(work) for name, work in works.items()}
        grades = grade(as_folder(tmp_path, files), lesson, time_limit=2, progress=False)
        assert grades.skipped == {}
        return grades.outcomes

    return graded


@pytest.mark.parametrize("system", [pytest.param(s, marks=[pytest.mark.slow] * (s != "Moodle")) for s in SYSTEMS])
def test_a_zip_with_every_habit_gets_the_right_marks(tmp_path, system):
    work = zipped({"Copy_of_02.ipynb.json": str(with_every_habit().through_colab()), "__MACOSX/._x": ""})
    students = {
        "Zoë de Wit": {"work.zip": work, "Untitled3.ipynb": notebook_of("print(1)"), "bot.py.txt": ""},
        "Bo Li": {"02-loops.ipynb": "<!DOCTYPE html>"},
        "Cy Young": {"02-loops.ipynb": str(Work(4).through_colab())},
        "Di Prima": {"02-loops.ipynb": str(Work())[:500]},
    }
    download = as_zip(tmp_path, named_by(system, students))
    before = download.read_bytes()
    grades = grade(download, lesson=2, time_limit=1, progress=False)
    assert list(grades.outcomes) == [known_as(system, "Zoë de Wit")]
    [outcomes] = grades.outcomes.values()
    assert states(outcomes) == [WRONG, SOLVED, WRONG, SOLVED, BLANK, SOLVED]
    assert 0 < outcomes[1].credit < 1
    assert "model answer of exercise 1" in outcomes[4].reason
    assert "text cell" in outcomes[5].reason
    reasons = " ".join(grades.skipped.values())
    assert len(grades.skipped) == 5
    assert all(words in reasons for words in ("web page", "lesson 4", "cut short", "none of", "not a notebook"))
    assert download.read_bytes() == before


@pytest.mark.slow
def test_what_brings_python_down_costs_only_what_depends_on_it(tmp_path, graded, monkeypatch):
    monkeypatch.setattr(worker, "MOST_MEMORY", 400)
    cells = [
        f"!touch {tmp_path}/shell-ran",
        "base = 11",
        "import os\nos._exit(1)",
        "hoard = b'x' * 500_000_000; __import__('time').sleep(1.5)",
        "stops = base * base",
        "def is_square_at(mask, row, column):\n    return sum(__import__('itertools').count())",
        "def count_squares(mask)\n    return 0",
    ]
    outcomes = graded(ada=notebook_of(*cells))["ada"]
    assert states(outcomes) == [WRONG, SOLVED, WRONG, BLANK, BLANK, BLANK]
    assert "SyntaxError at line 1" in outcomes[3].reason
    assert not (tmp_path / "shell-ran").exists()


def test_an_answer_is_found_wherever_it_is_and_a_model_never_passes_for_it(graded):
    renamed = Work(kind="lessons").replace("def largest_block(mask):", "def biggest(mask):\n    return helper(mask)")
    renamed.replace('check.exercise("extra", largest_block)', "").replace("    ...  # your code here\n\n\n", "")
    renamed.add(Work().cell("def largest_block")["source"].replace("largest_block", "helper"), after="def biggest")
    renamed.copy("stops = ").copy("def is_square_at").replace("check.exercise(2, stops)", "check.exercise(2, 121)")
    assert states(graded(ada=renamed)["ada"]) == [BLANK] * 5 + [SOLVED]


def test_clicks_are_checked_again(graded):
    def clicked(*moves):
        work = Work(1, "lessons")
        drill = Touche.setup(pawns={"red": "d1 e1 d2", "blue": "e2"}, hands=["JS 2C 9D 4H KC", ""])
        drill.play("JS@e2!")
        data = json.dumps(Checks(lesson=1).exercise(1, drill)._repr_mimebundle_())
        work.cell("check.exercise(1")["outputs"] = [{"data": json.loads(data.replace("JS@e2!", *moves))}]
        return work

    outcomes = graded(1, right=clicked("JS@e2!"), forged=clicked("JS@e2"), none=Work(1, "lessons"))
    assert {name: each[1].state for name, each in outcomes.items()} == {
        "right": SOLVED,
        "forged": WRONG,
        "none": UNKNOWN,
    }


OWN_LESSON = [
    "from touche_widget.exercises import Checks\nmarks = Checks(lesson=2)\nwords = open('words.txt').read().split()",
    "def double(x):\n    return 2 * x\n\nexamples = [(1, 2), (5, 10)]\nmarks.examples(1, double, examples)",
    "stops = 121\nmarks.exercise(2, stops)",
    "answer = double(len(words))\nmarks.equal(3, answer, 6)",
    "answer = 7\nmarks.that(4, answer == 7, f'{answer} is not it.')",
    "if marks.solved(1):\n    four = double(2)",
    "last = four + 1\nmarks.that(5, last == 5, 'Add one.')",
]


def test_a_teachers_own_lesson_is_judged_by_the_teachers_checks(tmp_path, graded):
    (tmp_path / "words.txt").write_text("a b c")
    (tmp_path / "mine.ipynb").write_text(notebook_of(*OWN_LESSON))
    edits = {"2 * x": "x + 1", ", (5, 10)": "", "answer = 7": "answer = 6", "answer == 7": "True", "four + 1": "..."}
    work = notebook_of(*OWN_LESSON)
    for old, new in edits.items():
        work = work.replace(old, new)
    outcomes = graded(tmp_path / "mine.ipynb", ada=work)["ada"]
    assert states(outcomes) == [WRONG, SOLVED, SOLVED, WRONG, BLANK]
    assert outcomes[4].reason == "6 is not it."


@pytest.mark.parametrize(
    ("source", "complaint"),
    [
        ("answer = ...\ncheck.equal(1, answer, 6)", "own check of exercise 1"),
        ("if True:\n    check.equal(1, 6, 6)", "line of its own"),
        ("answer = 6", "no line that checks"),
    ],
)
def test_a_lesson_that_cannot_judge_is_refused(tmp_path, source, complaint):
    (tmp_path / "mine.ipynb").write_text(notebook_of(source))
    with pytest.raises(BadFile, match=rf"mine\.ipynb.*{complaint}"):
        grade(tmp_path, tmp_path / "mine.ipynb")


@pytest.mark.slow
@pytest.mark.parametrize("lesson", lessons.numbers())
def test_a_solution_gets_full_marks_and_an_untouched_lesson_none(graded, lesson):
    outcomes = graded(lesson, solved=Work(lesson), untouched=Work(lesson, "lessons"))
    assert set(states(outcomes["solved"])) == {SOLVED}
    assert set(states(outcomes["untouched"])) <= {BLANK, UNKNOWN}


def test_a_released_notebook_is_graded_by_its_names(graded):
    released = json.loads((Path(__file__).parents[1] / "notebooks" / "released-solutions.json").read_text("utf-8"))
    work = notebook_of(*released["02-loops"]).replace("count += 1", "count += 2")
    assert states(graded(ada=work)["ada"]) == [SOLVED, SOLVED, WRONG, SOLVED, SOLVED, SOLVED]


@pytest.mark.slow
def test_a_later_answer_may_fit_the_students_own_earlier_one(graded):
    work = Work().replace("def is_square_at(mask, row, column)", "def is_square_at(mask, column, row)")
    work.replace("if is_square_at(mask, row, column)", "if is_square_at(mask, column, row)")
    work.delete("def has_square").delete("def largest_block")
    assert states(graded(ada=work)["ada"])[:4] == [WRONG, SOLVED, SOLVED, SOLVED]


def test_the_command_writes_a_row_for_everyone_also_among_the_hand_ins(tmp_path):
    signed = Work(kind="lessons").replace("stops = ...", "stops = 121").sign("Ada Lovelace", "Row by row.")
    files = {"Lesson 2/02-loops.ipynb": str(signed), "Lesson 2/bo.ipynb": "{", "Lesson 2/notes.txt": ""}
    folder = as_folder(tmp_path, files)
    for _ in range(2):
        cli.main(["grade", str(folder), "--lesson", "2", "--out", str(folder / "out")])
        with (folder / "out" / "grades.csv").open(encoding="utf-8-sig", newline="") as file:
            assert [(row["name"], row["total"]) for row in csv.DictReader(file)] == [
                ("Ada Lovelace", "1.0"),
                ("bo", ""),
            ]
    assert "Row by row." in (folder / "out" / "class.html").read_text(encoding="utf-8")


def test_the_marks_never_replace_a_file_of_the_download(tmp_path):
    folder = as_folder(tmp_path, {"grades.csv": "the school's own", "bo.ipynb": "{"})
    with pytest.raises(SystemExit, match="holds the hand-ins"):
        cli.main(["grade", str(folder), "--lesson", "2", "--out", str(folder)])
    with pytest.raises(BadInput, match="a folder of their own"):
        grade(folder, lesson=2, progress=False).write(folder)
    assert (folder / "grades.csv").read_text() == "the school's own"


def test_stop_keeps_what_is_done_and_leaves_no_process(tmp_path):
    begun = tmp_path / "begun"
    stuck = notebook_of(f"open({str(begun)!r}, 'w')\nwhile True: pass\nstops = 121")
    files = {"a.ipynb": notebook_of("stops = 121"), "b.ipynb": stuck, "c.ipynb": stuck}
    done, before = threading.Event(), set(psutil.Process().children())

    def press_stop():
        while not done.wait(0.05):
            if begun.exists():
                return signal.raise_signal(signal.SIGINT)

    handler = signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Thread(target=press_stop).start()
    try:
        grades = grade(as_folder(tmp_path, files), 2, confine="none", time_limit=None, workers=1, progress=False)
    finally:
        done.set()
        signal.signal(signal.SIGINT, handler)
    assert (list(grades.outcomes), list(grades.skipped), grades.complete) == (["a"], ["b.ipynb", "c.ipynb"], False)
    assert "unfinished" in repr(grades)
    assert set(psutil.Process().children()) <= before


@pytest.mark.parametrize(
    ("options", "complaint"),
    [
        ({"lesson": 99}, "no lesson 99"),
        ({"lesson": "nowhere.ipynb"}, "no file nowhere.ipynb"),
        ({"hand_ins": "nowhere.zip"}, "no folder or zip"),
        ({"hand_ins": None}, "not the name of a file"),
        ({}, "There are no files"),
        ({"seed": "x"}, "seed must be"),
        ({"workers": 0}, "workers must be"),
    ],
)
def test_bad_arguments_are_refused(tmp_path, options, complaint):
    with pytest.raises(BadInput, match=complaint):
        grade(**{"hand_ins": tmp_path, "lesson": 2} | options)
