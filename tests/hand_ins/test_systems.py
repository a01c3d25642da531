"""Whose the files of a download are."""

import random

import pytest

from tests.hand_ins.classes import FORMS, Pupil, download_of, gradescope_list, random_class, signed
from tests.hand_ins.exports import worksheet
from touche_widget.errors import BadFile
from touche_widget.hand_ins.dates import moment_in
from touche_widget.hand_ins.download import lay_out


def names(download):
    return [hand_in.name for hand_in in download.hand_ins]


def contents(hand_in):
    return {file.name: file.path.read_text() for file in hand_in.files}


@pytest.mark.parametrize("form", FORMS)
def test_a_random_class_comes_back_as_the_same_students_with_the_same_files(read, roster_of, form):
    for seed in range(5):
        dice = random.Random(f"{form} {seed}")
        pupils = random_class(dice, dice.randint(4, 9))
        present = pupils[1:]
        files = download_of(form, present)
        found = [contents(hand_in) for hand_in in read(files).hand_ins]
        assert len(found) == len(present), list(files)
        assert all(pupil.files in found for pupil in present), list(files)

        # The quiz drops letters from a name, so only Canvas's own gradebook is sure to match it.
        if form != "Canvas, quiz":
            roster = roster_of([["username", "name"], *([pupil.user, pupil.name] for pupil in pupils)])
            hand_ins = read(files, roster=roster).hand_ins
            assert [hand_in.doubt for hand_in in hand_ins] == [""] * len(present), list(files)
            assert {each.student.name: contents(each) for each in hand_ins} == {p.name: p.files for p in present}


@pytest.mark.parametrize(
    "own",
    [
        "lab_2_{number}_{who}.ipynb",
        "lab_{number}_2_{who}.ipynb",
        "lab_{number}_{n}_{who}.ipynb",
        "{who}_2_{number}_loops.ipynb",
        "{who}_{number}_2_loops.ipynb",
        "lab2_question_1_{number}_{who}.ipynb",
        "bot_8_{number}_{who}.py",
        "lesson_2_{who}_2026-03-04-09-15-00_final.ipynb",
        "my_work_backup_2026-03-04-09-15-00_{who}.ipynb",
        "{who}/loops_2_1_final.ipynb",
        "{who}/loops_2_{number}_final.ipynb",
        "{who}/my_work_backup_2026-03-04-09-15-00_a.ipynb",
    ],
)
@pytest.mark.parametrize("size", [2, 5])
def test_students_own_names_are_not_taken_for_a_systems(read, own, size):
    people = enumerate(["ada", "bo", "cy", "di", "ed"][:size], 1)
    download = read({own.format(n=n, number=20261000 + n, who=who): signed(work=who) for n, who in people})
    assert [hand_in.system for hand_in in download.hand_ins] == [""] * size


def test_what_may_be_of_one_student_or_of_a_class_is_settled_or_refused(read, roster_of):
    def files(*typed):
        return {
            f"kim_2_100{n}_{who}.ipynb": signed(name, who)
            for n, (who, name) in enumerate(zip("ab", typed, strict=True))
        }

    with pytest.raises(BadFile, match=r"whose these 2 files are: kim_2_1000_a.ipynb, .* one student, kim"):
        read(files("", ""))
    assert names(read(files("Ada", "Bo"))) == ["Ada", "Bo"]
    assert names(read(files("Kim", ""))) == ["kim"]
    assert names(read(files("", ""), roster=roster_of(["Kim", "Bo"]))) == ["Kim"]
    by_number = {f"kim_2_{number}_a.ipynb": signed() for number in (20261, 20262)}
    assert names(read(by_number, roster=roster_of([["20261", "Ada Li"], ["20262", "Bo Vos"]]))) == ["Ada Li", "Bo Vos"]


def test_one_late_file_is_its_students(read):
    assert names(read({"lab_2_20261003_di.ipynb": signed()})) == ["lab_2_20261003_di"]
    assert names(read({"loops_2_20261003_di.ipynb": signed("Di Vos")})) == ["Di Vos"]
    assert names(read({"vosdi_12_345_loops.ipynb": signed("Di Vos")})) == ["vosdi"]


def test_a_download_may_have_stragglers_and_two_systems(read):
    files = {f"{name}_{n}_assignsubmission_file/a.ipynb": signed() for n, name in enumerate(["Ada", "Bo"], 1)}
    files |= {"L2_cy_attempt_2026-03-04-09-15-00_a.ipynb": signed(), "by mail.ipynb": signed("Di"), "Ed/a.py": ""}
    assert names(read(files)) == ["Ada", "Bo", "Di", "Ed", "cy"]


def test_own_names_among_those_of_canvas_stay_apart(read):
    files = download_of("Canvas", [Pupil(name, n, {"a.ipynb": signed()}) for n, name in [(7, "A Li"), (8, "B Ng")]])
    files |= {f"lab_2_100{n}_a.ipynb": signed(name) for n, name in enumerate(["Cy", "Di"])}
    files |= {f"loops_3_200{n}_a.ipynb": signed(name) for n, name in enumerate(["Ed", "Flo"])}
    assert names(read(files)) == ["Cy", "Di", "Ed", "Flo", "lia", "ngb"]


def test_the_folder_of_a_class_is_opened_and_that_of_a_student_is_not(read, roster_of):
    def folder(name, typed):
        return {f"{name}/v{n}.ipynb": signed(who, str(n)) for n, who in enumerate(typed)} | {"Zed/a.ipynb": signed()}

    assert names(read(folder("4b", ["Ada Li", "Bo Vos"]))) == ["Ada Li", "Bo Vos", "Zed"]
    assert names(read(folder("s123", ["Ada Li", "Ada", "ada li", "", "Ada"]))) == ["Zed", "s123"]
    assert names(read(folder("Ada", ["Ada Li", "Bo Vos"]))) == ["Ada", "Zed"]
    with pytest.raises(BadFile, match='"4b" may be the folder of a student or of a class'):
        read(folder("4b", [""] * 4))
    assert names(read(folder("Ada Li", [""] * 4), roster=roster_of(["Ada Li", "Zed"]))) == ["Ada Li", "Zed"]
    nested = {
        f"{group}/{who}/a.ipynb": signed() for group, who in [("4a", "Ada"), ("4a", "Bo"), ("4b", "Cy"), ("4b", "Di")]
    }
    assert names(read(nested, roster=roster_of(["Ada", "Bo", "Cy", "Di"]))) == ["Ada", "Bo", "Cy", "Di"]
    assert names(read({"Ada Li/a.ipynb": signed("ada li"), "Ada Li/data.csv": ""})) == ["Ada Li"]
    late = {"late/Ada Li/a.ipynb": signed(), "late/Ada Li/data.csv": ""}
    assert names(read(late, roster=roster_of(["Ada Li", "Bo"]))) == ["Ada Li"]


@pytest.mark.parametrize(
    ("text", "moment"),
    [
        ("Mar 4, 2026 1205 AM", (2026, 3, 4, 0, 5)),
        ("04 May, 2026 915\u202fp.m.", (2026, 5, 4, 21, 15)),
        ("4 juil. 2026 09 h 15", (2026, 7, 4, 9, 15)),
        ("4 mrt 2026 2115", (2026, 3, 4, 21, 15)),
        ("4. Dez. 2026 09_15 Uhr", (2026, 12, 4, 9, 15)),
        ("4 de ago. de 2026 9.15", (2026, 8, 4, 9, 15)),
        ("2026年3月4日 下午915", (2026, 3, 4, 21, 15)),
        ("24-03-2026 0915", (2026, 3, 24, 9, 15)),
        ("04-03-2026 0915", ()),
        ("4 lipca 2026 0915", ()),
    ],
)
def test_a_date_is_read_or_left_open(text, moment):
    assert moment_in(text) == moment


def test_attempts_whose_order_is_unknown_are_pointed_out(read):
    [hand_in] = read({f"5-7 - Ada - {day}-2026 0915 - a.ipynb": "x" for day in ("04-03", "03-04")}).hand_ins
    assert "which attempt is the last: 03-04-2026 0915; 04-03-2026 0915" in hand_in.doubt


def test_only_canvas_renames_a_file(read, tmp_path):
    for form, expected in [("Moodle", "first"), ("Canvas", "second")]:
        pupil = Pupil("Ada Li", 5, {"data.csv": "first", "data-1.csv": "second"})
        [hand_in] = read(download_of(form, [pupil])).hand_ins
        lay_out(hand_in.files, tmp_path / form)
        assert (tmp_path / form / "data.csv").read_text() == expected


def test_teams_working_files_are_left_in_any_language(read):
    download = read({"Ingeleverd/Ada/Les 2/Versie 1/a.ipynb": "x", "Werkbestanden/Ada/Les 2/a.ipynb": "x"})
    assert (names(download), list(download.skipped)) == (["Ada"], ["Werkbestanden/Ada/Les 2/a.ipynb"])
    assert names(read({"Ada/work/loops/Version 1/a.ipynb": "x", "Bo/a.ipynb": "x"})) == ["Ada", "Bo"]


def test_each_member_of_a_group_gets_its_work(read, roster_of):
    ada, bo = Pupil("Ada Li", 7, {}), Pupil("Bo Vos", 8, {})
    export = {"submission_1/a.ipynb": "x", "submission_metadata.yml": gradescope_list({1: [ada, bo]})}
    assert [(each.name, each.id, contents(each)) for each in read(export).hand_ins] == [
        ("Ada Li", "7", {"a.ipynb": "x"}),
        ("Bo Vos", "8", {"a.ipynb": "x"}),
    ]
    rows = worksheet({7: "Ada Li", 8: "Bo Vos", 9: "Cy Ng"})
    for row, group in zip(rows, ["Group", "Team_A", "Team_A", "Team B"], strict=True):
        row.insert(4, group)
    hand_ins = read({"Team A_9_assignsubmission_file/a.ipynb": "x"}, roster=roster_of(rows)).hand_ins
    assert [(each.name, each.id) for each in hand_ins] == [("Ada Li", "7"), ("Bo Vos", "8")]


def test_only_gradescopes_own_list_counts(read):
    with pytest.raises(BadFile, match=r"submission_metadata\.yml cannot be read"):
        read({"submission_1/a.ipynb": "x", "submission_metadata.yml": "submission_1: [cut"})
    handed_in = {"Ada/submission_1/a.ipynb": "x", "Ada/submission_metadata.yml": "[cut", "Bo/a.ipynb": "x"}
    assert names(read(handed_in)) == ["Ada", "Bo"]
