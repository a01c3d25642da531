"""The uploads of a lesson, and the term's table."""

import zipfile

import pytest

from tests.grading.made_up import SHAPES, UNCHECKED, Page, column, correct, grades, in_moodle, rows, student, worksheet
from touche_widget import cli

CANVAS = """Student,ID,SIS User ID,SIS Login ID,Section,Week 2 (55),Quiz (56)
    Points Possible,,,,,20,5
"Li, Ada",12,s1,ali,4b,,3
"Wu, Bo",13,s2,bwu,4b,,4
"""


def term(root, *runs):
    for run in runs:
        run.run.write(root, directly=False)
    cli.main(["gradebook", str(root)])
    return {name: list(row.values())[2:] for name, row in rows(root / "term.csv").items()}


def test_the_term_joins_students_whose_moodle_numbers_differ(tmp_path):
    names = ["Ada Li", "Bo Wu", "Cy Oz"]
    loops = [in_moodle("Ada Li", 1, 0.5), in_moodle("Bo Wu", 2), in_moodle("Cy Oz", 3)]
    shapes = [in_moodle("Li Ada", 3, lesson=SHAPES), in_moodle("Cy Oz", 1, UNCHECKED, lesson=SHAPES)]
    table = term(tmp_path, grades(*loops, roster=worksheet(dict(enumerate(names, 1)))), grades(*shapes, lesson=SHAPES))
    assert {name: cells[:-1] for name, cells in table.items()} == {
        "Ada Li": ["1.5", "2", "3.0", "3", "4.5", "5", "90.0"],
        "Bo Wu": ["2.0", "2", "", "3", "2.0", "5", "40.0"],
        "Cy Oz": ["2.0", "2", "", "3", "", "", ""],
    }
    assert ("counts as 0" in table["Bo Wu"][-1], "decided on 03-shapes" in table["Cy Oz"][-1]) == (True, True)
    grades(student("Bo Wu", lesson=SHAPES), lesson=SHAPES).run.write(tmp_path, directly=False)
    assert column(tmp_path / "term.csv", "total")["Bo Wu"] == "5.0"


@pytest.mark.parametrize(("system", "expected"), [("Canvas", ["4.0", "5.0"]), ("Moodle", ["1.0", "2.0", "3.0", "3.0"])])
def test_namesakes_are_joined_only_by_an_id_that_lasts(tmp_path, system, expected):
    loops = grades(student("Sam", 0, id="1", system=system), student("Sam", id="2", system=system))
    shapes = grades(*(student("Sam", id=its_id, system=system, lesson=SHAPES) for its_id in "21"), lesson=SHAPES)
    term(tmp_path, loops, shapes)
    lines = (tmp_path / "term.csv").read_text(encoding="utf-8").splitlines()[1:]
    assert sorted(line.split(",")[6] for line in lines) == expected


def test_two_classes_share_a_lessons_column(tmp_path):
    grades(student("Ada")).write(tmp_path / "4a")
    grades(student("Bo", 0)).write(tmp_path / "4b")
    assert term(tmp_path) == {"Ada": ["2.0", "2", "2.0", "2", "100.0", ""], "Bo": ["1.0", "2", "1.0", "2", "50.0", ""]}


def test_a_slip_in_one_lesson_holds_back_the_term_but_not_the_other_lessons(tmp_path):
    term(tmp_path, grades(student("Ada")), grades(student("Ada", lesson=SHAPES), lesson=SHAPES))
    correct(tmp_path / "02-loops", {"Ada": {"total": "?"}})
    correct(tmp_path / "03-shapes", {"Ada": {"exercise 1": "0"}})
    with pytest.raises(SystemExit, match=r"(?s)02-loops.*Total is '\?'.*term.csv is not written"):
        term(tmp_path)
    assert column(tmp_path / "03-shapes" / "grades.csv", "total") == {"Ada": "2.0"}
    with pytest.raises(SystemExit, match="There are no marks in"):
        term(tmp_path / "nothing")


def test_canvas_gets_the_column_that_was_chosen_once(tmp_path):
    grades(student("liada", 0.5, id="12", system="Canvas"), roster=CANVAS).write(tmp_path, column="Week 2")
    grades(student("wubo", id="13", system="Canvas")).write(tmp_path)
    assert column(tmp_path / "upload.csv", "Week 2 (55)", "ID") == {"": "20", "12": "15.00", "13": "20.00"}
    assert not (tmp_path / "feedback.zip").exists()


def test_the_right_worksheet_replaces_one_of_another_assignment(tmp_path, capsys):
    grades(in_moodle("Ada Li", 1, 0.5), roster=worksheet({7: "Ada Li", 8: "Bo Wu"})).write(tmp_path / "out")
    assert ("another assignment" in capsys.readouterr().out, (tmp_path / "out" / "upload.csv").exists()) == (
        True,
        False,
    )
    correct(tmp_path / "out", {"Bo Wu": {"total": "1", "comment": "By <mouth>."}})
    (tmp_path / "sheet.csv").write_text(worksheet({1: "Ada Li", 2: "Bo Wu"}), encoding="utf-8")
    cli.main(["gradebook", str(tmp_path / "out"), "--roster", str(tmp_path / "sheet.csv")])
    uploaded = rows(tmp_path / "out" / "upload.csv", "Identifier")
    assert [(row["Grade"], row["Feedback comments"]) for row in uploaded.values()] == [
        ("7.50", ""),
        ("5.00", "<p>By &lt;mouth&gt;.</p>"),
    ]
    with zipfile.ZipFile(tmp_path / "out" / "feedback.zip") as archive:
        page = archive.read("Ada Li_1_assignsubmission_file/feedback.html")
    assert page == (tmp_path / "out" / "feedback" / "Ada Li.html").read_bytes()


def test_the_teachers_own_tables_nearby_are_left_alone(tmp_path):
    own = [tmp_path / "term.csv", tmp_path / "out" / "school" / "grades.csv"]
    for path in own:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text("mine")
    grades(student("Ada")).write(tmp_path / "out")
    assert (list(term(tmp_path / "out")), [path.read_text() for path in own]) == (["Ada"], ["mine", "mine"])


def test_a_zero_in_the_term_says_if_a_hand_in_still_has_no_owner(tmp_path):
    table = term(tmp_path, grades(student("Ada Lovelase"), roster="name\nAda Lovelace"))
    assert "It may be theirs" in table["Ada Lovelace"][-1]


def test_a_second_class_gets_its_own_folder_and_its_own_late_work(tmp_path):
    first = grades(in_moodle("Ada Li", 1), roster=worksheet({1: "Ada Li", 2: "Bo Wu"}))
    second = grades(in_moodle("Cy Oz", 3, 0), roster=worksheet({3: "Cy Oz", 4: "Di Park"}))
    table = term(tmp_path, first, second, grades(student("Di Park", 0.5)), first)
    uploads = {path.parent.name: column(path, "Grade", "Full name") for path in tmp_path.glob("*/upload.csv")}
    assert uploads == {"02-loops": {"Ada Li": "10.00", "Bo Wu": ""}, "02-loops-2": {"Cy Oz": "5.00", "Di Park": "7.50"}}
    assert [cells[0] for cells in table.values()] == ["2.0", "", "1.0", "1.5"]


def test_a_second_class_moves_the_first_out_of_a_named_folder_and_its_late_work_brings_it_back(tmp_path, capsys):
    grades(in_moodle("Ada Li", 1), roster=worksheet({1: "Ada Li", 2: "Bo Wu"})).write(tmp_path)
    grades(in_moodle("Cy Oz", 1, 0), roster=worksheet({1: "Cy Oz", 2: "Di Park"})).write(tmp_path)
    assert f"are now in {tmp_path / '02-loops'}" in capsys.readouterr().out
    grades(student("Bo Wu", 0.5)).write(tmp_path)
    uploads = [column(path, "Grade", "Full name") for path in (tmp_path / "upload.csv", *tmp_path.glob("*/upload.csv"))]
    assert uploads == [{"Ada Li": "10.00", "Bo Wu": "7.50"}, {"Cy Oz": "5.00", "Di Park": ""}]


def test_the_numbers_of_two_lists_join_nobody_and_a_lesson_counts_only_for_its_class(tmp_path):
    first, second = "id,name\n1,Ada Li", "id,name\n1,Cy Oz"
    loops = grades(student("Ada Li"), roster=first), grades(student("Cy Oz", 0), roster=second)
    table = term(tmp_path, *loops, grades(student("Ada Li", 0, lesson=SHAPES), lesson=SHAPES, roster=first))
    assert {name: cells[:-1] for name, cells in table.items()} == {
        "Ada Li": ["2.0", "2", "2.0", "3", "4.0", "5", "80.0"],
        "Cy Oz": ["1.0", "2", "", "", "1.0", "2", "50.0"],
    }


def test_skip_as_a_total_excuses_a_student_and_takes_a_stranger_off_the_lists(tmp_path):
    roster = "name\nAda Li\nBo Wu"
    loops = grades(in_moodle("Ada Li", 1), student("Ada Li (copy)", doubt="Whose?"), roster=roster)
    shapes = grades(*(student(name, lesson=SHAPES) for name in ("Ada Li", "Bo Wu")), lesson=SHAPES, roster=roster)
    assert term(tmp_path, loops, shapes)["Ada Li"][4:7] == ["5.0", "5", "100.0"]
    correct(tmp_path / "02-loops", {"Bo Wu": {"total": "skip"}, "Ada Li (copy)": {"total": "Skip"}})
    table = term(tmp_path, loops)
    assert {name: cells[4:7] for name, cells in table.items()} == {
        "Ada Li": ["5.0", "5", "100.0"],
        "Bo Wu": ["3.0", "3", "100.0"],
    }
    assert "Whose?" not in Page(tmp_path / "02-loops" / "class.html").text


def test_the_next_lesson_is_written_for_the_teachers_spreadsheet(tmp_path):
    term(tmp_path, grades(student("Ada", 0.5)))
    correct(tmp_path / "02-loops", {"Ada": {"exercise 1": "0,75"}}, separator=";")
    term(tmp_path)
    term(tmp_path, grades(student("Ada", 0.5, lesson=SHAPES), lesson=SHAPES))
    assert ";0,5;" in (tmp_path / "03-shapes" / "grades.csv").read_text(encoding="utf-8")
