"""A teacher's two weeks, with real notebooks and the real command."""

import zipfile
from pathlib import Path

import pytest

from tests.grading.made_up import Page, column, correct, rows, worksheet
from tests.grading.notebooks import OFF_BY_ONE, Work
from tests.hand_ins.files import zipped
from touche_widget import cli

ADA, BO, ZOE = "Ada Lovelace", "Bo Li", "Zoë de Wit"


def download(name, works):
    files = {
        f"{student}_{its_id}_assignsubmission_file/work.ipynb": str(work) for (student, its_id), work in works.items()
    }
    Path(name).write_bytes(zipped(files))
    return name


def only_the_stops():
    return Work(kind="lessons").replace("stops = ...", "stops = 121")


@pytest.mark.slow
def test_every_mark_is_right_in_the_upload_and_the_terms_table(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    loops, shapes = Path("grades/02-loops"), Path("grades/03-shapes-as-data")
    Path("week2.csv").write_text(worksheet({11: ADA, 12: BO, 13: ZOE}, maximum=10), encoding="utf-8")
    ada = Work().replace(*OFF_BY_ONE).sign(ADA, "Row by row, as BO told me.")
    week2 = download("week2.zip", {(ADA, 11): ada, (BO, 12): only_the_stops()})
    cli.main(["grade", week2, "--lesson", "2", "--roster", "week2.csv"])
    credit = float(rows(loops / "grades.csv")[ADA]["exercise 3"])
    assert 0 < credit < 1
    assert column(loops / "upload.csv", "Grade", "Full name") == {ADA: f"{8 + 2 * credit:.2f}", BO: "2.00", ZOE: ""}

    typed = {"exercise 3": "0,5", "discuss 1": "1", "comment": "Mind the last row.", "projector": "1"}
    correct(loops, {ADA: typed}, separator=";", encoding="cp1252")
    cli.main(["grade", download("late.zip", {(ZOE, 13): only_the_stops()}), "--lesson", "2"])

    Path("week3.csv").write_text(worksheet({21: ZOE, 22: ADA, 23: BO}, maximum=100), encoding="utf-8")
    week3 = download("week3.zip", {(ZOE, 21): Work(3), (BO, 23): Work(3, "lessons")})
    cli.main(["grade", week3, "--lesson", "3", "--roster", "week3.csv"])
    correct(shapes, {BO: {"total": "1.5"}})
    cli.main(["gradebook", "grades"])

    assert column(loops / "upload.csv", "Grade", "Full name") == {ADA: "9.17", BO: "2.00", ZOE: "2.00"}
    assert column(shapes / "upload.csv", "Grade", "Full name") == {ADA: "", BO: "30.00", ZOE: "100.00"}
    assert {name: list(row.values())[2:9] for name, row in rows(Path("grades/term.csv")).items()} == {
        ADA: ["5,5", "6", "", "5", "5,5", "11", "50,0"],
        BO: ["1,0", "5", "1,5", "5", "2,5", "10", "25,0"],
        ZOE: ["1,0", "5", "5,0", "5", "6,0", "10", "60,0"],
    }
    with zipfile.ZipFile(loops / "feedback.zip") as archive:
        page = archive.read(f"{ADA}_11_assignsubmission_file/feedback.html").decode()
    assert ("5.5 of 6 points" in page, "Mind the last row." in page) == (True, True)
    projector = Page(loops / "projector.html")
    assert ("Row by row, as … told me." in projector.text, len(projector.all("img"))) == (True, 1)
