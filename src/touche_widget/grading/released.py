"""Taking over a folder that version 0.1 wrote.

It has no record. Its pages say what the grader gave, so what differs from them in `grades.csv` is the teacher's.
"""

from __future__ import annotations

import re
from collections.abc import Mapping
from pathlib import Path
from urllib.parse import unquote

from ..course.result import Number, title_of
from ..hand_ins.spreadsheet import read_spreadsheet
from .book import Book
from .entry import TOTAL
from .outcome import ExerciseOutcome
from .outline import LessonOutline
from .released_html import found_in, parts_of_feedback, text_of
from .sheet import FILE, NAME, NOTE, cells_of, note_row
from .student import Student

UNKNOWN_LESSON = "earlier-marks"
_FOLDERS = [
    "01-play-and-arrays",
    "02-loops",
    "03-shapes-as-data",
    "04-correlation",
    "05-bitboards",
    "06-near-misses",
    "07-learning",
    "08-bots",
    "09-noise-and-thresholds",
]
_SWITCH = '<input type="checkbox" id="project">'


def released_name(title: str) -> str:
    """The name of the lesson with this title. An own lesson had its file's name as its title."""
    ours = re.match(r"Lesson ([1-9]): ", title)
    return _FOLDERS[int(ours[1]) - 1] if ours else title


def read_released(folder: Path) -> Book:
    """The marks as the grader gave them. `corrections` then reads the teacher's from the table, as from any other."""
    page, rows = _page(folder / "class.html"), []
    if (folder / FILE).exists():
        rows = [record.cells for record in read_spreadsheet(folder / FILE).records(NAME, TOTAL)]
    if _SWITCH not in page:  # Then every row counts as one that the teacher has typed.
        numbers = filter(None, map(_number, rows[0] if rows else ()))
        return Book(LessonOutline(UNKNOWN_LESSON, "Earlier marks", dict.fromkeys(numbers, "")))
    title = text_of(found_in(page, "<h1>(.*?)</h1>")[0])
    heads = found_in(page, '<th scope="col">([^<]*)<small>(.*?)</small>')
    exercises = {number: text_of(its_title) for head, its_title in heads if (number := _number(head))}
    discussion = "".join(found_in(page, "<h2>Discuss</h2>(.*?)</section>"))
    questions = tuple(map(text_of, found_in(discussion, "<h3>(.*?)</h3>")))
    book = Book(LessonOutline(released_name(title), title, exercises, questions))
    book.skipped = {text_of(a): text_of(b) for a, b in found_in(page, "<tr><td>([^<]*)</td><td>([^<]*)</td></tr>")}
    lines = found_in(page, '<tr><th scope="row">(?:<a href="([^"]*)">)?([^<]*)(?:</a>)?<small>(.*?)</small>(.*?)</tr>')
    names = [text_of(name) for _, name, _, _ in lines]
    by_name = {row[NAME]: row for row in rows}
    for place, (name, (link, _, remarks, cells)) in enumerate(zip(names, lines, strict=True)):
        is_renamed = name not in by_name and len(rows) == len(names) and rows[place][NAME] not in names
        row = rows[place] if is_renamed else by_name.get(name, {})
        feedback = _page(folder / "feedback" / Path(unquote(link)).name) if link else ""
        student = _student(name, row, cells, feedback, list(exercises))
        typed = [part for part in text_of(remarks).split(" · ") if part != "late" and not student.note.startswith(part)]
        answers = _answers(discussion, name)
        entry = book.new_entry(student._replace(typed_name=" ".join(typed), discussed=answers))
        unchecked = [f"{title_of(n)} cannot be checked." for n in exercises if link and entry.own_credit(n) is None]
        note = " ".join([student.note, *unchecked]).strip()
        note_row(book, entry, cells_of(book.lesson, name, entry, "") | {NOTE: note})
    return book


def _student(name: str, row: Mapping[str, str], cells: str, feedback: str, numbers: list[Number]) -> Student:
    articles = found_in(feedback, "<article(.*?)</article>") or [""] * len(numbers)
    marks = found_in(cells, '<td class="([a-z-]+)" title="([^"]*)">. ?([0-9.]*)</td>')
    outcomes = {}
    for number, (state, reason, credit), article in zip(numbers, marks, articles, strict=False):
        given = 1.0 if state == "solved" else float(credit or 0)
        outcomes[number] = ExerciseOutcome(
            state.replace("-", " "), given, text_of(reason), None, "", *parts_of_feedback(article)
        )
    notes = found_in(cells, 'class="note">(.*?)</td>') or found_in(feedback, r"checked again\.</p><p>(.*?)</p>")
    return Student(
        name,
        row.get("id", ""),
        {"yes": True, "no": False}.get(row.get("late", "")),
        # Only our own spelling of a time can be compared with a later one.
        "".join(re.findall(r"^\d{4}-\d\d-\d\d.*", row.get("handed in", ""))),
        file=row.get("file") or name,
        note=text_of("".join(notes)),
        outcomes=outcomes or None,
        faults=tuple(map(text_of, found_in(feedback, "<li>(.*?)</li>"))),
    )


def _answers(discussion: str, name: str) -> tuple[tuple[str, str], ...]:
    return tuple(
        (text_of(question), text_of(answer))
        for question, cards in found_in(discussion, "<h3>(.*?)</h3>(.*?)</div>")
        for answer, author in found_in(cards, '<p class="answer">([^<]*)</p><p class="named quiet">([^<]*)</p>')
        if text_of(author) == name
    )


def _number(column: str) -> Number | None:
    if found := re.fullmatch(r"exercise (\d+)", column.lower()):
        return int(found[1])
    return "extra" if column.lower() == "extension" else None


def _page(path: Path) -> str:
    return path.read_text(encoding="utf-8", errors="replace") if path.is_file() else ""
