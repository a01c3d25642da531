"""The pages say what is true, keep text as text, and show the projector nobody's name."""

import re
from urllib.parse import unquote

import pytest

from tests.grading.made_up import UNCHECKED, Page, correct, grades, rows, student
from touche_widget import cli
from touche_widget.grading.outcome import ExerciseOutcome
from touche_widget.grading.student import Student
from touche_widget.patterns.differences import difference_svg

NAMES = ["../../up", "<img src=x>", "=1+1", "CON", "Zoë", "zoë"]
BOARD = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><rect width="9" height="9"/></svg>'


def wrong(heading, reason="", **fields):
    return ExerciseOutcome("wrong", 0.37, reason, heading=heading, **fields)


def test_the_released_columns_keep_their_places_and_their_meaning(tmp_path):
    ungraded = Student("Bo", file="Bo.ipynb", note="Not graded.")
    grades(student("Ada", UNCHECKED, 0.5, id="4711", late=True), ungraded).write(tmp_path)
    ada, bo = rows(tmp_path / "grades.csv").values()
    assert list(ada.values())[:9] == ["4711", "Ada", "yes", "", "", "0.5", "1.0", "0.5", "1"]
    assert list(ada)[7:11] == ["total", "out of", "note", "file"]
    assert (bo["total"], bo["note"]) == ("", "Not graded.")
    assert "0.5 of 1 points so far" in Page(tmp_path / "feedback" / "Ada.html").text


def test_all_that_people_wrote_stays_text_and_each_student_has_a_page(tmp_path):
    bad = '"><script>'
    outcome = wrong(bad, f"`{bad}` *{bad}*", listing=((bad, bad),))
    fields = {"discussed": (("why?", bad),), "faults": (bad,), "typed_name": bad, "note": bad}
    run = grades(*(student(name, outcome, id=str(n), **fields) for n, name in enumerate(NAMES)), skipped={bad: bad})
    run.write(tmp_path)
    correct(tmp_path, {"CON": {"comment": bad, "projector": "all"}})
    run.write(tmp_path)
    assert list(rows(tmp_path / "grades.csv")) == NAMES
    assert rows(tmp_path / "grades.csv")["=1+1"]["name"] == "'=1+1"
    links = dict.fromkeys(tmp_path / unquote(link["href"]) for link in Page(tmp_path / "class.html").all("a")[1:])
    assert all(Page(path).text.startswith(name) for path, name in zip(links, NAMES, strict=True))
    assert len({path.name.casefold() for path in (tmp_path / "feedback").iterdir()}) == len(NAMES)
    for page in map(Page, tmp_path.rglob("*.html")):
        assert (page.all("script"), page.all("img"), bad in page.text) == ([], [], True)
    assert "<img" not in run._repr_html_()


def test_a_card_counts_only_those_of_whom_its_heading_is_true_and_the_page_says_if_there_are_more(tmp_path):
    large, small = (wrong("It misses the last row.", listing=(("when mask is", mask),)) for mask in ("XXX.XX", "X.X"))
    rare = [student(f"Rare {n}", 1, wrong(f"It fails with Error{n}.")) for n in range(9)]
    unlike = [student(f"Unlike {n}", wrong("")) for n in range(3)]
    run = grades(student("Ada", large), student("Bo", small), student("Cy", small), *rare, *unlike)
    run.write(tmp_path)
    correct(tmp_path, {"Cy": {"exercise 1": "1"}})
    run.write(tmp_path)
    page, projector = Page(tmp_path / "class.html").text, Page(tmp_path / "projector.html").text
    assert re.findall(r"(\d+) students? · ", page) == ["2", *"1" * 9]
    assert "Commonest mistakes It misses the last row. 2 students · Exercise 1: one when mask isX.X Ada · Bo" in page
    assert ("2 more mistakes" in page, "3 other wrong answers" in page) == (True, True)
    assert projector.startswith("Exercise 1: one · 2 students It misses the last row. when mask isX.X")
    assert projector.endswith("5 wrong answers are not shown here.")


@pytest.mark.parametrize(
    "typed",
    [
        "Zoë",
        "ZOE",
        "zoe\u0308",
        "Zoës",
        "de wit",
        "countZoe",
        "zoe99",
        "zoewit",
        "Kim",
        "Li",
        "liada",
        "20471",
        "李明",
        "kimoz",
    ],
)
def test_the_projector_shows_only_chosen_answers_and_no_name_in_any_spelling(tmp_path, typed):
    outcome = wrong(
        "It misses the last row.",
        f"f(1) returns 'secret {typed}'",
        listing=(("it returns", typed), ("it printed", "secret"), ("your answer", "secret"), (f"when {typed} is", "3")),
        pictures=((f"when {typed} is", BOARD), ("the squares that differ", difference_svg([[typed]], [[1]]))),
    )
    run = grades(
        student(
            "Zoë de Wit", outcome, id="20471", discussed=(("why?", f"Ask {typed}, row by row."), ("how?", "secret"))
        ),
        student("liada", outcome, discussed=(("why?", "secret"),)),
        student("李明"),
        roster="name\nKim Oz",
    )
    run.write(tmp_path)
    assert "Ask" not in Page(tmp_path / "projector.html").text
    correct(tmp_path, {"Zoë de Wit": {"projector": "1"}})
    cli.main(["gradebook", str(tmp_path)])
    page = Page(tmp_path / "projector.html")
    assert (typed in page.text, "secret" in page.text, "0.37" in page.text) == (False, False, False)
    assert re.search(r"Ask \S*…[ …]*\d*, row by row\.", page.text)
    assert (len(page.all("img")), page.all("a")) == (1, [])


def test_the_projector_loses_whole_names_and_keeps_everyday_words(tmp_path):
    said = "De rij van boven, zei Jan van der Berg (vanderberg), met ALOVELACE, oneill en 't Hart in s20471."
    run = grades(
        student("Jan van der Berg", wrong("20471 is not the answer."), discussed=(("why?", said),)),
        roster="name,e-mail,id\nJan van der Berg,j@a.example,20471\nAda Lovelace,,\nBo O'Neill,,\nPiet 't Hart,,",
    )
    run.write(tmp_path)
    correct(tmp_path, {"Jan van der Berg": {"projector": "1"}})
    run.write(tmp_path)
    text = Page(tmp_path / "projector.html").text
    assert "De rij van boven, zei … (…), met …, … en … in s…." in text
    assert "… is not the answer." in text


def test_a_new_answer_is_not_chosen_for_the_projector(tmp_path):
    grades(student("Ada", discussed=(("why?", "Because."), ("how?", "Because.")))).write(tmp_path)
    correct(tmp_path, {"Ada": {"projector": "2"}})
    grades(student("Bo")).write(tmp_path)
    assert Page(tmp_path / "projector.html").text.startswith("Discuss How? Because. Lesson 2")
    grades(student("Ada", 0, discussed=(("how?", "Something rude."),))).write(tmp_path)
    assert "rude" not in Page(tmp_path / "projector.html").text
