"""What a teacher types in grades.csv counts, whatever saved it, and survives every later run."""

import random
import re

import openpyxl
import pytest

from tests.grading.made_up import UNCHECKED, Page, column, correct, grades, in_moodle, rows, save, student, worksheet
from touche_widget import cli
from touche_widget.errors import BadFile


def again(folder):
    cli.main(["gradebook", str(folder)])
    return rows(folder / "grades.csv")


@pytest.mark.parametrize(
    ("typed", "total", "out_of"),
    [
        ({}, "1.5", "2"),
        ({"exercise 1": "0.75"}, "1.75", "2"),
        ({"exercise 1": "0,75"}, "1.75", "2"),
        ({"exercise 1": " 75% "}, "1.75", "2"),
        ({"exercise 1": "Skip"}, "1.0", "1"),
        ({"exercise 1": ""}, "1.5", "2"),
        ({"extension": "0"}, "1.5", "2"),
        ({"total": "0"}, "0.0", "2"),
        ({"total": "3", "out of": "4"}, "3.0", "4.0"),
        ({"discuss 2": "0.25"}, "1.75", "3"),
        ({"discuss 1": "1", "total": "2.5", "out of": "3"}, "2.5", "3"),
    ],
)
def test_a_correction_gives_the_total_and_reaches_the_feedback(tmp_path, typed, total, out_of):
    run = grades(student("Ada", 0.5), student("Bo"))
    run.write(tmp_path)
    correct(tmp_path, {"Ada": typed})
    for _ in range(2):
        run.write(tmp_path)
        table = rows(tmp_path / "grades.csv")
        assert [(row["total"].replace(",", "."), row["out of"]) for row in table.values()] == [
            (total, out_of),
            ("2.0", "2"),
        ]
        assert f"{float(total):g} of {float(out_of):g} points" in Page(tmp_path / "feedback" / "Ada.html").text


@pytest.mark.parametrize(
    ("separator", "sign", "encoding"), [(";", ",", "cp1252"), ("\t", ".", "utf-16"), (",", ",", "utf-8-sig")]
)
def test_any_spreadsheet_may_save_it_and_gets_it_back_its_way(tmp_path, separator, sign, encoding):
    names = ["Zoë de Wit", "Łukasz", "李明", "=1+1"]
    grades(*(student(name, 0.25, id="007", time="2026-03-04 09:15") for name in names)).write(tmp_path)
    table = rows(tmp_path / "grades.csv")
    table["Zoë de Wit"] |= {"exercise 1": "0.5", "comment": 'Mooi, "Zoë";\n-1 voor stijl', "Seen": "7.5"}
    for row in table.values():
        row |= {
            name: f"{float(text):g}".replace(".", sign) for name, text in row.items() if re.fullmatch(r"\d\.\d+", text)
        }
        row |= {"id": "7", "handed in": "4-3-2026 9:15"}
    upside_down = [dict(reversed(row.items())) for row in reversed(table.values())]
    save(tmp_path / "grades.csv", upside_down, separator, encoding)
    for _ in range(2):
        table = again(tmp_path)
        totals = {name: row["total"] for name, row in table.items()}
        assert totals == dict.fromkeys(names, f"1{sign}25") | {"Zoë de Wit": f"1{sign}5"}
        assert [row["note"] for row in table.values() if row["note"]] == ["Set by you: exercise 1."]
        assert table["Zoë de Wit"]["seen"] == f"7{sign}5"
    assert (tmp_path / "grades.csv").read_text(encoding="utf-8-sig").replace('"', "").startswith(f"id{separator}name")
    assert 'Mooi, "Zoë"; -1 voor stijl' in Page(tmp_path / "feedback" / "Zoë de Wit.html").text


def test_three_decimals_that_a_spreadsheet_takes_for_thousands_are_no_correction(tmp_path):
    grades(student("Ada"), student("Bo")).write(tmp_path)
    correct(tmp_path, {"Ada": {"exercise 1": "0.125"}, "Bo": {"total": "1.375"}})
    again(tmp_path)
    correct(tmp_path, {"Ada": {"exercise 1": "125"}, "Bo": {"total": "1375"}})
    table = again(tmp_path)
    assert (table["Ada"]["exercise 1"], table["Bo"]["total"]) == ("0.125", "1.375")


def test_a_workbook_beside_it_is_read_and_does_not_undo_later_corrections(tmp_path):
    grades(student("Ada", 0.5), student("Bo", 0.5)).write(tmp_path)
    table = rows(tmp_path / "grades.csv")
    book = openpyxl.Workbook()
    for row in (table["Ada"], (table["Ada"] | {"exercise 1": 0.9}).values(), table["Bo"].values()):
        book.active.append(list(row))
    book.save(tmp_path / "grades.xlsx")
    assert again(tmp_path)["Ada"]["total"] == "1.9"
    correct(tmp_path, {"Ada": {"exercise 1": "0.8"}, "Bo": {"exercise 1": "0"}})
    again(tmp_path)
    assert [row["total"] for row in again(tmp_path).values()] == ["1.8", "1.0"]


def test_a_new_hand_in_keeps_the_correction_and_says_so(tmp_path):
    grades(student("Ada", 0.2, 0.2)).write(tmp_path)
    correct(tmp_path, {"Ada": {"exercise 1": "0.5"}})
    grades(student("Ada", 0.2, 0.2)).write(tmp_path)
    assert "new hand-in" not in rows(tmp_path / "grades.csv")["Ada"]["note"]
    grades(student("ada", 1, 1)).write(tmp_path)
    [ada] = rows(tmp_path / "grades.csv").values()
    assert (ada["exercise 1"], ada["exercise 2"]) == ("0.5", "1.0")
    assert "new hand-in since you filled in exercise 1" in ada["note"]
    assert "new hand-in" in Page(tmp_path / "class.html").text
    assert "handed in again" in Page(tmp_path / "feedback" / "Ada.html").text
    correct(tmp_path, {"Ada": {"exercise 1": ""}})
    assert again(tmp_path)["Ada"]["total"] == "2.0"
    assert "new hand-in" not in Page(tmp_path / "class.html").text


def test_a_table_that_stayed_open_during_a_run_undoes_nothing(tmp_path):
    grades(student("Ada", 0.2), student("Bo", 0.2)).write(tmp_path)
    on_screen = rows(tmp_path / "grades.csv")
    grades(student("Ada", 0.9), student("Cy")).write(tmp_path)
    for typed, total in (("0.6", "1.6"), ("0.2", "1.2")):
        save(tmp_path / "grades.csv", [on_screen["Ada"], on_screen["Bo"] | {"exercise 1": typed}])
        assert [row["total"] for row in again(tmp_path).values()] == ["1.9", total, "2.0"]


def test_a_total_that_was_set_stays_and_the_teacher_is_told(tmp_path):
    grades(student("Ada", 0.2)).write(tmp_path)
    correct(tmp_path, {"Ada": {"exercise 1": "0.5", "total": "1.5"}})
    assert again(tmp_path)["Ada"]["note"] == "Set by you: exercise 1."
    correct(tmp_path, {"Ada": {"total": "1"}})
    again(tmp_path)
    correct(tmp_path, {"Ada": {"exercise 1": "1"}})
    ada = again(tmp_path)["Ada"]
    assert (ada["total"], "That total still counts" in ada["note"]) == ("1.0", True)


@pytest.mark.parametrize(
    ("typed", "uploaded"),
    [
        ({}, ""),
        ({"comment": "Later."}, ""),
        ({"exercise 1": "0.5"}, "7.50"),
        ({"exercise 1": "skip"}, "10.00"),
        ({"total": "1.2"}, "6.00"),
        ({"total": "12"}, ""),
        ({"total": "skip"}, ""),
    ],
)
def test_what_cannot_be_checked_has_no_mark_in_the_upload_until_the_teacher_decides(tmp_path, typed, uploaded):
    run = grades(
        in_moodle("Ada Li", 1, 1, 1, UNCHECKED),
        in_moodle("Bo Wu", 2, UNCHECKED),
        roster=worksheet({1: "Ada Li", 2: "Bo Wu", 3: "Cy Oz"}),
    )
    assert (run.missing, list(run.to_look_at)) == (["Cy Oz"], ["Bo Wu"])
    run.write(tmp_path)
    text = Page(tmp_path / "class.html").text
    assert text.index("Cannot be checked") < text.index("Bo Wu") < text.index("numba") < text.index("Ada Li")
    correct(tmp_path, {"Bo Wu": typed})
    again(tmp_path)
    assert list(column(tmp_path / "upload.csv", "Grade", "Full name").values()) == ["10.00", uploaded, ""]


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ({"exercise 1": "55"}, "Exercise 1 is '55'. Type a number from 0 to 1"),
        ({"discuss 1": "good"}, "Discuss 1 is 'good'"),
        ({"total": "04. Mai"}, "Total is '04. Mai'"),
        ({"out of": "0"}, "Out of is '0'"),
        ({"projector": "3"}, "Projector is '3'"),
        ({"row code": "r123"}, "not one of this lesson"),
    ],
)
def test_a_slip_is_named_and_loses_neither_the_table_nor_the_run(tmp_path, typed, cause):
    grades(student("Ada", 0.5), student("Bo")).write(tmp_path)
    before = rows(tmp_path / "grades.csv")
    correct(tmp_path, {"Ada": {"exercise 1": "0.6"}, "Bo": typed})
    saved = (tmp_path / "grades.csv").read_bytes()
    with pytest.raises(BadFile, match=rf"Line 3 \(Bo\).*{cause}.*The marks are kept"):
        grades(student("Cy")).write(tmp_path)
    assert (tmp_path / "grades.csv").read_bytes() == saved
    correct(tmp_path, {"Bo": before["Bo"]})
    assert [row["total"] for row in again(tmp_path).values()] == ["1.6", "2.0", "2.0"]


@pytest.mark.parametrize(
    ("typed", "expected"),
    [("Lukasz Zoe", "Łukasz Zoë"), ("Łukasz Zoë".encode().decode("mac-roman"), "Łukasz Zoë"), ("Luke Zee", "Luke Zee")],
)
def test_a_name_is_changed_by_the_teacher_and_not_by_the_spreadsheet(tmp_path, typed, expected):
    grades(student("Łukasz Zoë")).write(tmp_path)
    correct(tmp_path, {"Łukasz Zoë": {"name": typed}})
    assert list(again(tmp_path)) == [expected]


def test_names_that_were_sorted_without_their_rows_are_refused(tmp_path):
    grades(student("Ada", 0.5), student("Bo")).write(tmp_path)
    correct(tmp_path, {"Ada": {"name": "Bo"}, "Bo": {"name": "Ada"}})
    with pytest.raises(SystemExit, match="Sort all columns"):
        again(tmp_path)


def test_rows_and_notes_of_the_teachers_own_are_kept(tmp_path):
    grades(student("Ada", 0.5), student("Bo")).write(tmp_path)
    table = rows(tmp_path / "grades.csv")
    own = [
        {"name": "Cy", "total": "1.5"},
        table["Bo"] | {"name": "Di", "total": "1"},
        {"name": "Average", "total": "1.5"},
    ]
    save(tmp_path / "grades.csv", [table["Ada"] | {"note": "was ill"}, table["Bo"] | {"": "ask"}, *own])
    for _ in range(2):
        table = again(tmp_path)
        assert {name: row["total"] for name, row in table.items()} == {
            "Ada": "1.5",
            "Bo": "2.0",
            "Cy": "1.5",
            "Di": "1.0",
        }
        assert [row["your note"] for row in table.values()] == ["was ill", "ask", "", ""]
    assert "was ill" not in Page(tmp_path / "feedback" / "Ada.html").text


def test_a_near_match_is_made_by_typing_the_name_and_holds_for_later_runs(tmp_path):
    run = grades(student("Ada Lovelase", 0.5), roster="name\nAda Lovelace\nBo Wu")
    assert (run.missing, "Is it Ada Lovelace?" in run.to_look_at["Ada Lovelase"]) == (["Ada Lovelace", "Bo Wu"], True)
    run.write(tmp_path)
    assert column(tmp_path / "upload.csv", "total") == {"Ada Lovelace": "", "Bo Wu": ""}
    correct(tmp_path, {"Ada Lovelase": {"name": "ada lovelace"}})
    for later, total in ((run, "1.5"), (grades(student("Ada Lovelase", 0.75)), "1.75")):
        later.write(tmp_path)
        assert column(tmp_path / "upload.csv", "total") == {"Ada Lovelace": total, "Bo Wu": ""}
        assert list(rows(tmp_path / "grades.csv")) == ["Ada Lovelace", "Bo Wu"]


@pytest.mark.parametrize("seed", range(4))
def test_runs_and_corrections_in_any_order_give_the_marks_of_a_plain_model(tmp_path, seed):
    dice, names = random.Random(seed), {1: "Ada Li", 2: "Bo Wu", 3: "Zoë Oz"}
    given, typed, runs = {}, {}, []
    grades(roster=worksheet(names)).write(tmp_path)
    for step in range(15):
        its_id, action = dice.choice(list(names)), dice.choice(["hand in", "correct", "undo", "grade again"])
        name, credit = names[its_id], round(0.01 + step / 20, 2)
        if action == "hand in" or name not in given:
            runs.append(grades(dice.choice([in_moodle(name, its_id, credit), student(name.upper(), credit)])))
            runs[-1].write(tmp_path)
            given[name] = credit
        elif action == "grade again":
            dice.choice(runs).write(tmp_path)
        else:
            typed[name] = credit if action == "correct" else None
            correct(tmp_path, {name: {"exercise 1": typed[name] or ""}}, separator=dice.choice(",;"))
            again(tmp_path)
        expected = {n: f"{5 * ((typed.get(n) or given[n]) + 1):.2f}" if n in given else "" for n in names.values()}
        assert column(tmp_path / "upload.csv", "Grade", "Full name") == expected
