"""The uploads, read as Moodle and Canvas read them."""

import pytest

from tests.hand_ins.exports import (
    MOODLE,
    SAVED_AS,
    canvas_imports,
    gradebook,
    moodle_imports,
    moodle_imports_feedback,
    rows_of,
    worksheet,
)
from touche_widget.errors import BadInput
from touche_widget.hand_ins.uploads import Mark, uploads

CLASS = {101: "Ada Li", 102: "Zoë de_Wit/2", 103: "Bo Vos", 104: "Cy Ng"}
TITLE = "Lesson 2: Finding a square with loops"
MARKS = [Mark(2, "=1<2 &\nmore", "<p>Ada</p>"), Mark(0, page="<p>Zoë</p>"), Mark(None, "Come and see me")]


def made(roster, marks=MARKS, title=TITLE, **options):
    return uploads(roster, dict(zip(roster.students, marks, strict=False)), title, 3, **options)


@pytest.mark.parametrize("form", SAVED_AS)
@pytest.mark.parametrize("language", MOODLE)
def test_moodle_gets_each_mark_comment_and_page(roster_of, language, form):
    files, notes = made(roster_of(worksheet(CLASS, language, blind=form == "sep"), form))
    assert moodle_imports(files["upload.csv"], language) == {
        101: (6.67, "<p>=1&lt;2 &amp;<br>more</p>"),
        102: (0, ""),
        103: (None, "<p>Come and see me</p>"),
        104: (None, ""),
    }
    assert moodle_imports_feedback(files["feedback.zip"]) == {101: "<p>Ada</p>", 102: "<p>Zoë</p>"}
    assert notes == []


def test_every_other_cell_of_the_worksheet_stays(roster_of):
    rows = worksheet(CLASS, maximum="100.00")
    for row, text in zip(rows, ["Online text", " 'a',\n\"b\" " * 20_000, "007", "=x", ""], strict=True):
        row.insert(8, text)
    rows[1][4], rows[1][-1], rows[3][4] = "50.00", "<p>From Moodle</p>", "70.00"
    files, notes = made(roster_of(rows), [Mark(4, "Ours"), Mark(1.5), Mark(None)])
    rows[1][4], rows[1][-1], rows[2][4] = "100.00", "<p>From Moodle</p><p>Ours</p>", "50.00"
    assert rows_of(files["upload.csv"]) == rows
    assert notes == [
        "Ada Li has 4 of 3. Moodle gets that as 3.",
        "Ada Li had 50.00 in the gradebook. The upload makes that 100.00.",
    ]
    again = made(roster_of(rows), [Mark(3, "Ours"), Mark(1.5)])
    assert (rows_of(again.files["upload.csv"]), again.notes) == (rows, [])


def test_the_worksheet_of_another_assignment_gives_no_upload(read, roster_of):
    roster = roster_of(worksheet(CLASS))
    [hand_in] = read({"Ada Li_201_assignsubmission_file/a.ipynb": "x"}, roster=roster).hand_ins
    files, [note] = uploads(roster, {hand_in.student: Mark(2, page="page", moodle_id=hand_in.id)}, TITLE, 3)
    assert "another assignment. Ada Li is 101 on the worksheet, and 201 in the download" in note
    assert list(files) == ["feedback.zip"]
    assert moodle_imports_feedback(files["feedback.zip"]) == {201: "page"}


@pytest.mark.parametrize(("its_id", "is_uploaded"), [("555", True), ("103", False)])
def test_one_hand_in_from_another_assignment_holds_up_nobody(roster_of, its_id, is_uploaded):
    files, [note] = made(roster_of(worksheet(CLASS)), [Mark(3, moodle_id="101"), Mark(0, "", "page", its_id)])
    assert ("upload.csv" in files, f"102 on the worksheet, and {its_id} in" in note) == (is_uploaded, True)
    assert list(moodle_imports_feedback(files["feedback.zip"])) == [102 if is_uploaded else 103]


@pytest.mark.parametrize("language", MOODLE)
def test_a_number_that_all_typed_online_is_not_the_maximum(roster_of, language):
    rows = worksheet(CLASS, language)
    for row in rows:
        row.insert(8, "Text" if row is rows[0] else "121")
    assert moodle_imports(made(roster_of(rows)).files["upload.csv"], language)[101][0] == 6.67


def test_a_worksheet_that_cannot_take_marks_says_why(roster_of):
    for rows, cause in [
        (worksheet(CLASS, "nl", maximum="goed\nmatig"), "no maximum grade"),
        ([row[:6] for row in worksheet(CLASS)], "lacks columns"),
    ]:
        files, [note] = made(roster_of(rows))
        assert "upload.csv" not in files
        assert cause in note


@pytest.mark.parametrize("form", SAVED_AS)
@pytest.mark.parametrize("split", [False, True])
def test_canvas_gets_this_lessons_marks_and_no_other_assignments(roster_of, split, form):
    roster = roster_of(gradebook(CLASS, split=split), form)
    assert canvas_imports(made(roster).files["upload.csv"]) == {
        502: (20, {101: "13.33", 102: "0.00", 103: "", 104: "", 99999: ""})
    }
    assert list(canvas_imports(made(roster, title="Lesson 1: Play").files["upload.csv"])) == [501]


@pytest.mark.parametrize(
    ("column", "title", "filled"),
    [
        (None, TITLE, 1),
        (None, "Lesson 3: Shapes", 4),
        (None, "Flood fill (2)", "Flood fill 2"),
        (None, "Lesson 1: Play", "Lesson 1: Play"),
        ("week 1", TITLE, 3),
        ("Quiz (6)", TITLE, 6),
    ],
)
def test_the_column_in_canvas_is_named_like_the_lesson_or_chosen_or_new(roster_of, column, title, filled):
    titles = ["Les 02", "Lesson 21", "Week 1", "Shapes", "Quiz", "Quiz"]
    roster = roster_of(gradebook(CLASS, {f"{name} ({n})": "3.00" for n, name in enumerate(titles, 1)}))
    [(assignment, (points, grades))] = canvas_imports(
        made(roster, title=title, column=column).files["upload.csv"]
    ).items()
    assert (assignment, points, grades[101]) == (filled, 3, "2.00")
    for wrong, says in [("Quiz", r"2 assignments .* Quiz \(5\); Quiz \(6\)"), ("Test", "no assignments called")]:
        with pytest.raises(BadInput, match=says):
            made(roster, column=wrong)


def test_canvas_keeps_who_is_excused_and_the_marks_that_we_do_not_give(roster_of):
    rows = gradebook(CLASS)
    rows[3][6], rows[5][6] = "EX", "17.00"
    files, notes = made(roster_of(rows))
    assert canvas_imports(files["upload.csv"])[502][1] == {101: "EX", 102: "0.00", 103: "17.00", 104: "", 99999: ""}
    assert "Li, Ada is excused in Canvas, and stays so." in notes


def test_a_plain_list_gives_a_plain_table(roster_of):
    files, _ = made(roster_of([["id", "name"], ["7", "Ada"], ["8", "Bo"]]), [Mark(2.5, "=good")])
    assert rows_of(files["upload.csv"])[1:] == [["7", "Ada", "2.5", "3", "'=good"], ["8", "Bo", "", "3", ""]]
