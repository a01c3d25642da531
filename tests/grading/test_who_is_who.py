"""Each mark reaches its own student, in whatever order the downloads and the roster come. No notebook runs here."""

import random
import re
import tempfile
from pathlib import Path

import pytest

from tests.grading.made_up import LOOPS, column, correct, outcome, rows, worksheet
from tests.hand_ins.classes import FORMS, download_of, random_class, signed, typed_name
from tests.hand_ins.files import as_zip
from touche_widget import cli
from touche_widget.errors import BadFile
from touche_widget.grading.book import Book, KeptRoster
from touche_widget.grading.naming import MarkedNotebook, run_of
from touche_widget.grading.record import read_record, write_record
from touche_widget.hand_ins.download import read_download

NUMBERS = "student number,name\n20261001,Ada Li\n20261002,Bo Vos\n"
CANVAS = 'Student,ID,Section,Lesson 2 (5)\nPoints Possible,,,2\n"Li, Ada",12,4b,\n"Vos, Bo",13,4b,\n'
GROUPS = (
    "Identifier,Full name,Group,Grade,Maximum Grade,Last modified (grade)\n"
    "Participant 7,Ada Li,Team A,,2,-\nParticipant 8,Bo Vos,Team A,,2,-\nParticipant 9,Cy Ng,Team B,,2,-\n"
)


def worth(hundredths, name=""):
    return signed(name, f"'{hundredths} hundredths'")


def moodle(name, its_id):
    return f"{name}_{its_id}_assignsubmission_file/a.ipynb"


def kept(roster):
    return roster and KeptRoster.from_bytes(roster.encode(), None)


def run(files, roster=None):
    """A notebook's total is the number in it, in hundredths. One without a number cannot be graded."""
    roster, marked = kept(roster), {}
    with tempfile.TemporaryDirectory() as folder:
        download = read_download(as_zip(Path(folder), files), Path(folder), roster and roster.roster, typed_name)
        for index, hand_in in enumerate(download.hand_ins):
            for file in hand_in.files:
                if found := re.search(r"'(\d+) hundredths'", file.path.read_text()):
                    outcomes = {1: outcome(int(found[1]) / 100), 2: outcome(0), "extra": outcome(0)}
                    marked[index] = MarkedNotebook(file, "".join(hand_in.origin.typed_names), outcomes, (), ())
        return run_of(LOOPS, download.hand_ins, marked, download.skipped, roster)


def book_after(folder, *steps):
    """A step is a run or a roster. The book is saved and opened again after each."""
    book = Book(LOOPS)
    for step in steps:
        if isinstance(step, str):
            book.use_roster(kept(step))
        else:
            step.add_to(book)
        (folder / "marks.json").write_bytes(write_record(book))
        book = read_record(folder / "marks.json")
    return book


def hundredths(book):
    totals = {name: entry.score(LOOPS).total for name, entry in book.by_name().items()}
    return {name: total and round(100 * total) for name, total in totals.items()}


@pytest.mark.parametrize("form", [form for form in FORMS if form != "Canvas, quiz"])
def test_it_does_not_matter_when_the_roster_comes(tmp_path, form):
    pupils = random_class(random.Random(form), 7)
    pupils = [each._replace(files={next(iter(each.files)): worth(n)}) for n, each in enumerate(pupils, 1)]
    roster = "username,name\n" + "".join(f"{pupil.user},{pupil.name}\n" for pupil in pupils)
    early, late = download_of(form, pupils[:4]), download_of(form, pupils[4:6])
    first, first_alone, second = run(early, roster), run(early), run(late)
    expected = {pupil.name: n for n, pupil in enumerate(pupils[:6], 1)} | {pupils[6].name: None}
    for steps in [
        (first, second, first_alone),
        (first_alone, second, roster, second),
        (first_alone, first, second, roster + "\n"),
        (second, "name\nOf Another Class", first),
    ]:
        book = book_after(tmp_path, *steps)
        assert (hundredths(book), book.to_look_at()) == (expected, {})


@pytest.mark.parametrize(
    ("roster", "early", "late", "expected", "to_look_at"),
    [
        (NUMBERS, {"Ada Li.ipynb": worth(1)}, {"lab_2_20261002_b.ipynb": worth(2)}, {"Ada Li": 1, "Bo Vos": 2}, []),
        (
            NUMBERS,
            {"a.ipynb": worth(1, "Ada Li")},
            {"Bo Vos.ipynb": worth(2, "Ada Li")},
            {"Ada Li": 1, "Bo Vos": 2},
            ["Bo Vos"],
        ),
        (
            NUMBERS,
            {"Ada Li.ipynb": worth(1)},
            {"Bo Vos/a.ipynb": worth(2), "Bo Vos/b.csv": ""},
            {"Ada Li": 1, "Bo Vos": 2},
            ["Bo Vos/b.csv"],
        ),
        (
            NUMBERS,
            {moodle("Ada Li", 1): worth(1), "Bo Vos.pdf": ""},
            {moodle("Ada Li", 9): worth(2)},
            {"Ada Li": 1, "Ada Li (9)": 2, "Bo Vos": None},
            ["Ada Li (9)", "Bo Vos.pdf"],
        ),
        (
            NUMBERS,
            {moodle("Cy Ng", 1): worth(1)},
            {moodle("Bo Vos", 2): worth(1)},
            {"Ada Li": None, "Bo Vos": 1, "Cy Ng": 1},
            ["Cy Ng"],
        ),
        (
            GROUPS,
            {moodle("Team B", 7): worth(3)},
            {moodle("Team A", 9): worth(1)},
            {"Ada Li": 1, "Bo Vos": 1, "Cy Ng": 3},
            [],
        ),
        (
            CANVAS,
            {"liada_12_50_a.ipynb": worth(1)},
            {"liada_LATE_99_60_a.ipynb": worth(2)},
            {"Li, Ada": 1, "liada": 2, "Vos, Bo": None},
            ["liada"],
        ),
        (
            worksheet({1: "Ada Li", 2: "Bo Vos"}),
            {moodle("Ada Li", 2): worth(1)},
            {moodle("Bo Vos", 1): worth(2)},
            {"Ada Li": 1, "Bo Vos": 2},
            [],
        ),
        (
            worksheet({1: "Ada Li", 2: "Bo Vos"}),
            {moodle("Ada Wu", 1): worth(1)},
            {moodle("Cy Ng", 2): worth(2)},
            {"Ada Li": 1, "Bo Vos": 2},
            ["Bo Vos"],
        ),
    ],
    ids=["number", "friend's name", "folder", "namesake", "copy", "groups", "Canvas", "other numbers", "other names"],
)
def test_late_work_goes_to_its_own_student(tmp_path, roster, early, late, expected, to_look_at):
    book = book_after(tmp_path, run(early, roster), run(late), run(late), run(early, roster))
    assert (hundredths(book), list(book.to_look_at())) == (expected, to_look_at)


@pytest.mark.parametrize(
    ("place", "typed"),
    [
        ("late/a.ipynb", ["Ada Li", "Bo Vos"]),
        ("by mail/a.ipynb", ["Ada Li", "Bo Vos"]),
        ("te laat/opdracht2.ipynb", ["", ""]),
        ("week 2.ipynb", ["", ""]),
    ],
)
def test_one_place_for_all_late_work_makes_nobody_replace_another(tmp_path, place, typed):
    runs = [run({place: worth(n, name)}) for n, name in enumerate(typed, 1)]
    assert sorted(hundredths(book_after(tmp_path, *runs, *runs)).values()) == [1, 2]


def test_a_worksheet_that_comes_afterwards_gives_each_member_the_groups_mark(tmp_path):
    groups = run({moodle("Team B", 7): worth(3), moodle("Team A", 9): worth(1)})
    assert hundredths(book_after(tmp_path, groups, GROUPS, groups)) == {"Ada Li": 1, "Bo Vos": 1, "Cy Ng": 3}


@pytest.mark.parametrize(
    ("early", "late", "expected"),
    [
        ([moodle("Participant", 1), moodle("Participant", 2)], moodle("Ada Li", 1), {"Ada Li": 9, "Participant": 2}),
        (
            [f"Week 2_{user}_attempt_2026-03-04-09-15-00_a.ipynb" for user in ("a_li", "b_vos")],
            "Week 2_a_li_attempt_2026-03-06-09-15-00_a.ipynb",
            {"a_li": 9, "b_vos": 2},
        ),
    ],
)
def test_without_a_roster_an_id_finds_its_student(tmp_path, early, late, expected):
    first = run({place: worth(n) for n, place in enumerate(early, 1)})
    assert hundredths(book_after(tmp_path, first, run({late: worth(9)}))) == expected


@pytest.mark.parametrize(
    ("place", "row"), [(moodle("Ada Li", 1), "Ada Li"), ("Ada Li.ipynb", "Ada Li"), (moodle("B. Fox", 5), "B. Fox")]
)
def test_work_that_the_teacher_gives_to_another_student_stays_theirs(tmp_path, place, row):
    roster = worksheet({1: "Ada Li", 2: "Bo Vos", 3: "Cy Ng"}, maximum=2)
    files = {place: worth(50), moodle("Cy Ng", 3): worth(3)}
    run(files, roster).write(tmp_path, directly=True)
    correct(tmp_path, {row: {"name": "Bo Vos"}})
    for later in (run(files), run(files, roster + "\n")):
        later.write(tmp_path, directly=True)
        assert column(tmp_path / "upload.csv", "Grade", "Full name") == {
            "Ada Li": "",
            "Bo Vos": "0.50",
            "Cy Ng": "0.03",
        }
        assert len(rows(tmp_path / "grades.csv")) == 3


def test_of_two_rows_that_are_joined_the_later_hand_in_counts(tmp_path):
    run({"Bo Fos.ipynb": worth(1)}, NUMBERS).write(tmp_path, directly=True)
    run({"Bo Vos.ipynb": worth(2)}).write(tmp_path, directly=True)
    correct(tmp_path, {"Bo Fos": {"name": "Bo Vos"}})
    cli.main(["gradebook", str(tmp_path)])
    assert column(tmp_path / "grades.csv", "total") == {"Ada Li": "", "Bo Vos": "0.02"}


def test_the_download_of_another_lesson_does_not_replace_the_worksheet(tmp_path):
    run({moodle("Ada Li", 1): worth(1)}, worksheet({1: "Ada Li"})).write(tmp_path, directly=True)
    before = (tmp_path / "marks.json").read_bytes()
    with pytest.raises(BadFile, match="Is that the right lesson"):
        run({moodle("Ada Li", 11): signed()}, worksheet({11: "Ada Li"})).write(tmp_path, directly=True)
    assert (tmp_path / "marks.json").read_bytes() == before
