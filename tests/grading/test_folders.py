"""Runs add up, each lesson has its folder, and nothing is lost on the way."""

import errno
import os
import pickle
import shutil
import zipfile
from pathlib import Path

import pytest

from tests.grading.made_up import LOOPS, SHAPES, Page, column, correct, grades, in_moodle, rows, student, worksheet
from touche_widget import cli
from touche_widget.errors import BadFile
from touche_widget.grading.answer_key import answer_key
from touche_widget.grading.book import NOT_REACHED
from touche_widget.grading.folder import update
from touche_widget.grading.outline import outline_of
from touche_widget.grading.student import Student

RELEASED = Path(__file__).parents[1] / "released" / "files" / "86a694a"
KEY = answer_key(2)
RELEASED_LESSON = outline_of(KEY.name, KEY.title, KEY.titles, KEY.text)


def totals(folder):
    return column(folder / "grades.csv", "total")


def files(folder):
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def in_term(root, run):
    run.run.write(root, directly=False)


def test_a_second_run_adds_and_what_it_replaces_is_kept(tmp_path):
    first = grades(student("Ada", 0.5), student("Bo"))
    first.write(tmp_path)
    before = files(tmp_path)
    first.write(tmp_path)
    assert files(tmp_path) == before
    grades(student("Ada", 0.75), student("Cy", 0)).write(tmp_path)
    assert totals(tmp_path) == {"Ada": "1.75", "Bo": "2.0", "Cy": "1.0"}
    assert [path.read_bytes() for path in tmp_path.glob("earlier/*.csv")] == [before["grades.csv"]]
    with zipfile.ZipFile(next(tmp_path.glob("earlier/*.zip"))) as archive:
        assert archive.read("feedback/Ada.html") == before["feedback/Ada.html"]
    first.write(tmp_path)
    assert totals(tmp_path)["Ada"] == "1.75"
    assert "The later one still counts" in Page(tmp_path / "class.html").text
    grades(student("Ada", 0)).write(tmp_path)
    assert "fewer credits than Ada.ipynb" in Page(tmp_path / "class.html").text


@pytest.mark.parametrize(
    ("first", "second", "expected"),
    [
        (in_moodle("Ada Li", 1, 0), in_moodle("Ada Wu", 1), {"Ada Li": "2.0"}),
        (in_moodle("Ada Li", 1, 0), student("LI, ada"), {"Ada Li": "2.0"}),
        (in_moodle("Ada Li", 1, 0), in_moodle("Ada Li", 2), {"Ada Li (1)": "1.0", "Ada Li (2)": "2.0"}),
        (in_moodle("Ada Li", 1, 0), student("Bo", id="1", system="Canvas"), {"Ada Li": "1.0", "Bo": "2.0"}),
        (student("Ada", 0), student("Bo", 0, digest="Ada(0,)"), {"Ada": "1.0", "Bo": "1.0"}),
        (student("Ada", 0, time="2026-03-05"), student("Ada", time="2026-03-04"), {"Ada": "1.0"}),
        (student("Ada", 0), Student("Ada", file="new.ipynb", note="Not graded."), {"Ada": "1.0"}),
        (Student("Ada", file="old.ipynb", note="Not graded."), student("Ada"), {"Ada": "2.0"}),
        (
            student("loops", 0, is_nameless=True),
            student("loops", is_nameless=True),
            {"loops (loops.ipynb)": "1.0", "loops (loops.ipynb) (2)": "2.0"},
        ),
        (student("loops", 0, is_nameless=True), student("Ada", 0, digest="loops(0,)"), {"Ada": "1.0"}),
    ],
)
def test_who_is_who_in_a_later_run(tmp_path, first, second, expected):
    for each in (first, second, second):
        grades(each).write(tmp_path)
    assert totals(tmp_path) == expected
    assert len(list(tmp_path.glob("feedback/*"))) == len(expected)


def test_a_stopped_run_takes_nothing_away_and_a_later_one_finishes_it(tmp_path):
    stopped = grades(Student("Ada", file="Ada.ipynb", note="Not graded."), skipped={"Ada.ipynb": NOT_REACHED})
    for run, total in ((stopped, ""), (grades(student("Ada")), "2.0"), (stopped, "2.0")):
        run.write(tmp_path)
        assert (totals(tmp_path), "unfinished" in Page(tmp_path / "class.html").text) == ({"Ada": total}, not total)


def test_no_stale_page_is_left_and_the_teachers_own_stay(tmp_path):
    grades(student("Ada")).write(tmp_path)
    (tmp_path / "feedback" / "all.html").write_text("<p>Well done</p>")
    correct(tmp_path, {"Ada": {"name": "Ada Li"}})
    cli.main(["gradebook", str(tmp_path)])
    assert sorted(path.name for path in tmp_path.glob("feedback/*")) == ["Ada Li.html", "all.html"]


def test_a_folder_that_is_named_shows_the_last_lesson_and_keeps_the_others(tmp_path):
    loops, shapes = grades(student("Ada", 0.5)), grades(student("Bo", lesson=SHAPES), lesson=SHAPES)
    loops.write(tmp_path)
    correct(tmp_path, {"Ada": {"exercise 1": "0.75"}})
    shapes.write(tmp_path)
    assert (totals(tmp_path), totals(tmp_path / "02-loops")) == ({"Bo": "3.0"}, {"Ada": "1.75"})
    assert [path.name for path in tmp_path.glob("feedback/*")] == ["Bo.html"]
    loops.write(tmp_path)
    assert (totals(tmp_path), totals(tmp_path / "03-shapes")) == ({"Ada": "1.75"}, {"Bo": "3.0"})
    assert not (tmp_path / "02-loops").exists()


def test_each_lesson_has_its_folder_also_if_two_have_one_name(tmp_path):
    first, second = (lesson._replace(name="lesson", title="lesson") for lesson in (LOOPS, SHAPES))
    longer = first._replace(exercises={1: "one", 2: "two", 3: "three"})
    in_term(tmp_path, grades(student("Ada", lesson=first), lesson=first))
    grades(student("Bo", lesson=second), lesson=second).write(tmp_path)
    in_term(tmp_path, grades(student("Cy", lesson=longer), lesson=longer))
    assert {path.name: totals(path) for path in tmp_path.iterdir()} == {
        "lesson": {"Ada": "2.0", "Cy": "3.0"},
        "lesson-2": {"Bo": "3.0"},
    }
    assert "Exercise 3 cannot be checked" in rows(tmp_path / "lesson" / "grades.csv")["Ada"]["note"]


@pytest.mark.parametrize(
    ("title", "exercises", "is_same"),
    [
        ("Flood fill", ["", ""], True),
        ("Sorting", ["", ""], False),
        ("lesson", ["", ""], True),
        ("Flood fill", ["count", "largest group"], True),
        ("Flood fill!", ["count", "fill", "more"], True),
        ("Sorting", ["count", "swap"], False),
        ("Flood fill", ["sort", "swap"], False),
    ],
)
def test_an_edited_lesson_is_the_same_and_another_with_its_file_name_is_not(title, exercises, is_same):
    first = LOOPS._replace(name="lesson", title="Flood fill", exercises={1: "count", 2: "fill"})
    assert first._replace(title=title, exercises=dict(enumerate(exercises, 1))).is_version_of(first) == is_same


class Killed(BaseException):
    pass


@pytest.mark.parametrize(
    ("blow", "moves"),
    [(OSError(errno.ENOSPC, "No space left on device"), False), pytest.param(Killed(), True, marks=pytest.mark.slow)],
)
def test_nothing_is_lost_wherever_the_writing_ends(tmp_path, monkeypatch, blow, moves):
    start = tmp_path / "start"
    grades(student("Ada", 0.5), roster="name\nAda\nBo").write(start)
    correct(start, {"Ada": {"exercise 1": "0.75", "comment": "Good."}})
    late, steps_left = grades(student("Bo")), None

    def failing(function):
        def step(*arguments, **options):
            nonlocal steps_left
            if steps_left is not None:
                steps_left -= 1
                if steps_left < 0:
                    raise blow
            return function(*arguments, **options)

        return step

    monkeypatch.setattr(os, "fsync", lambda _: None)
    for name in ("replace", "rename", "unlink"):
        monkeypatch.setattr(Path, name, failing(getattr(Path, name)))
    for steps in range(200):
        root, steps_left = shutil.copytree(start, tmp_path / str(steps)), steps
        try:
            late.run.write(root, directly=not moves)
            break
        except (Killed, OSError):
            steps_left = None
        folder = late.run.write(root, directly=not moves).path
        assert [(row["total"], row["comment"]) for row in rows(folder / "upload.csv").values()] == [
            ("1.75", "Good."),
            ("2.0", ""),
        ]
        assert list(root.rglob("grades.csv")) == [folder / "grades.csv"]
    assert 10 < steps < 199


def test_two_runs_that_end_at_once_both_count(tmp_path):
    others = [grades(student("Bo"))]

    def change(book):
        while others:
            others.pop().write(tmp_path)
        book.add([student("Ada")], {})

    update(tmp_path, change, LOOPS)
    assert list(totals(tmp_path)) == ["Ada", "Bo"]


def test_a_table_that_is_open_elsewhere_holds_up_nothing_else(tmp_path, monkeypatch):
    grades(student("Ada", 0.5)).write(tmp_path)
    correct(tmp_path, {"Ada": {"exercise 1": "0.6"}})
    replace = Path.replace

    def as_on_windows(draft, target):
        if target.name == "grades.csv":
            raise PermissionError(errno.EACCES, "Permission denied")
        return replace(draft, target)

    with monkeypatch.context() as patch:
        patch.setattr(Path, "replace", as_on_windows)
        with pytest.raises(BadFile, match=r"grades\.csv cannot be written.*marks are kept.*touche gradebook"):
            grades(student("Bo")).write(tmp_path)
    assert (tmp_path / "feedback" / "Bo.html").exists()
    correct(tmp_path, {"Ada": {"exercise 2": "0"}})
    cli.main(["gradebook", str(tmp_path)])
    assert totals(tmp_path) == {"Ada": "0.6", "Bo": "2.0"}


def test_what_would_stop_the_writing_is_refused_before_the_grading(tmp_path, monkeypatch):
    monkeypatch.setattr(cli, "grade", lambda *_, **__: pytest.fail("The grading has started."))
    monkeypatch.chdir(tmp_path)
    Path("file").touch()
    with pytest.raises(SystemExit, match="marks cannot be made or written"):
        cli.main(["grade", "week2.zip", "--lesson", "2", "--out", "file/marks"])
    in_term(Path("grades"), grades(student("Ada")))
    correct(Path("grades/02-loops"), {"Ada": {"total": "lots"}})
    with pytest.raises(SystemExit, match="Total is 'lots'"):
        cli.main(["grade", "week2.zip", "--lesson", "2"])


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("marks.json", "{", "is damaged"),
        ("marks.json", '{"touche_marks": 99}', "newer"),
        ("grades.csv", "mine", "move it"),
    ],
)
def test_a_file_that_cannot_be_read_is_never_written_over(tmp_path, name, text, cause):
    (tmp_path / name).write_text(text)
    with pytest.raises(BadFile, match=cause):
        grades(student("Ada")).write(tmp_path)
    assert files(tmp_path) == {name: text.encode()}


@pytest.mark.parametrize("directly", [True, False])
def test_a_released_folder_is_taken_over_with_its_corrections(tmp_path, directly):
    root = shutil.copytree(RELEASED / "marks", tmp_path / "grades")
    shutil.copy(root / "feedback" / "Bo Li.html", root / "feedback" / "Of an earlier run.html")
    typed = {"Ada Lovelace": {"exercise 3": "0,9"}, "Bo Li": {"name": "Bob Li"}, "Cy Young": {"total": "3"}}
    correct(root, typed | {"Zoë de Wit": {"note": "ask her"}}, separator=";", encoding="cp1252")
    before = files(root)
    late = in_moodle("Di Oz", 105, 1, 1, 1, 0, lesson=RELEASED_LESSON)
    folder = grades(late, lesson=RELEASED_LESSON).run.write(root, directly).path
    assert folder == (root if directly else root / "02-loops")
    assert totals(folder) == {
        "Ada Lovelace": "4,9",
        "Bob Li": "0,0",
        "Cy Young": "3,0",
        "Di Oz": "4,0",
        "Zoë de Wit": "4,61",
    }
    assert list(column(folder / "grades.csv", "id").values()) == ["101", "103", "104", "105", "102"]
    assert rows(folder / "grades.csv")["Zoë de Wit"]["your note"] == "ask her"
    assert "Set by you" not in rows(folder / "grades.csv")["Zoë de Wit"]["note"]
    assert len(list(root.rglob("feedback/*"))) == 5
    ada, zoe = Page(folder / "feedback" / "Ada Lovelace.html"), Page(folder / "feedback" / "Zoë de Wit.html")
    assert ("misses every match" in ada.text, len(ada.all("img"))) == (True, 1)
    assert ("it should returnFalse" in zoe.text, "NameError" in zoe.text) == (True, True)
    assert "Row by row, says" in ada.text
    assert "It is damaged" in Page(folder / "class.html").text
    kept = {path.read_bytes() for path in folder.glob("earlier/*.csv")}
    for path in folder.glob("earlier/*.zip"):
        with zipfile.ZipFile(path) as archive:
            kept |= set(map(archive.read, archive.namelist()))
    assert kept >= set(before.values())


def test_a_released_folder_keeps_its_discuss_answers_and_takes_a_roster(tmp_path):
    root = shutil.copytree(RELEASED / "marks", tmp_path / "grades")
    (tmp_path / "sheet.csv").write_text(worksheet({101: "Ada Lovelace", 103: "Bo Li"}, 100), encoding="utf-8")
    cli.main(["gradebook", str(root), "--roster", str(tmp_path / "sheet.csv")])
    assert column(root / "upload.csv", "Grade", "Full name") == {"Ada Lovelace": "94.80", "Bo Li": "0.00"}
    assert "Row by row, says <Ada> & Bo." in Page(root / "feedback" / "Ada Lovelace.html").text


def test_a_released_file_that_now_gets_other_credits_is_not_said_to_be_new(tmp_path):
    root = shutil.copytree(RELEASED / "marks", tmp_path / "grades")
    file = rows(root / "grades.csv")["Ada Lovelace"]["file"]
    correct(root, {"Ada Lovelace": {"total": "4"}})
    again = in_moodle("Ada Lovelace", 101, 1, 1, 0.75, 1, lesson=RELEASED_LESSON, file=file)
    grades(again, lesson=RELEASED_LESSON).write(root)
    ada = rows(root / "grades.csv")["Ada Lovelace"]
    assert (ada["total"], "may be a new hand-in" in ada["note"]) == ("4.0", True)
    assert "You have handed in" not in Page(root / "feedback" / "Ada Lovelace.html").text


def test_a_released_table_without_its_pages_is_kept_apart(tmp_path):
    shutil.copy(RELEASED / "marks" / "grades.csv", tmp_path)
    grades(student("Ada")).write(tmp_path)
    assert totals(tmp_path / "earlier-marks") == totals(RELEASED / "marks")


def test_grades_can_be_pickled_and_the_released_ones_open(tmp_path):
    new = grades(student("Ada"), roster="name\nAda\nBo")
    assert repr(pickle.loads(pickle.dumps(new))) == repr(new)
    old = pickle.loads((RELEASED / "grades.pickle").read_bytes())
    outcome = old.outcomes["Ada Lovelace"][3]
    assert (outcome.credit, outcome.mistake, len(outcome.pictures), old.confinement) == (0.74, "off_by_one", 1, "none")
    old.write(tmp_path)
    assert totals(tmp_path) == totals(RELEASED / "marks")
