"""The term's table: each student's marks for all lessons, side by side."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from ..hand_ins.names import distinct, is_same_name, run_together
from ..hand_ins.uploads import as_id
from .book import Book
from .entry import BookEntry, plain_key, plain_name
from .sheet import csv_bytes


@dataclass(eq=False)
class _Person:
    """`ids` has each id that lasts beyond one assignment, by where it comes from."""

    name: str
    ids: dict[str, str] = field(default_factory=dict)
    entries: dict[str, tuple[Book, BookEntry]] = field(default_factory=dict)


def term_table(books: Sequence[Book]) -> bytes:
    """A lesson that is in two folders, as for two classes, has one column."""
    lessons: defaultdict[str, list[Book]] = defaultdict(list)
    for book in sorted(books, key=lambda book: _in_number_order(book.lesson.name)):
        same = (column for column, others in lessons.items() if book.lesson.is_version_of(others[0].lesson))
        lessons[next(same, None) or distinct([*lessons, book.lesson.name])[-1]].append(book)
    people = _people(lessons)
    times = Counter(plain_key(person.name) for person in people)
    out_of = {column: its_books[0].usual_out_of() for column, its_books in lessons.items()}
    with_strangers = {
        column
        for column, its_books in lessons.items()
        if any(entry.doubt and entry.student.file for book in its_books for entry in book.entries)
    }
    head = [title for column in lessons for title in (f"lesson {column}", f"out of ({column})")]
    rows = [
        _row(person, out_of, with_strangers, times[plain_key(person.name)] > 1)
        for person in sorted(people, key=lambda person: person.name.casefold())
    ]
    # The teacher's spreadsheet is the one with which a lesson's table was saved.
    style = next((book for book in books if (book.separator, book.decimal_sign) != (",", ".")), books[0])
    return csv_bytes([["id", "name", *head, "total", "out of", "percent", "note"], *rows], style)


def is_term_table(path: Path) -> bool:
    """A teacher may have a file of their own under the same name."""
    return path.is_file() and bool(re.match(rb"\W*id\W+name\W+lesson .*out of \(", path.read_bytes()))


def _people(lessons: dict[str, list[Book]]) -> list[_Person]:
    people: list[_Person] = []
    by_id: dict[tuple[str, str], _Person] = {}
    by_name: defaultdict[str, list[_Person]] = defaultdict(list)
    for column, books in lessons.items():
        rows = [(name, book, entry) for book in books for name, entry in book.by_name().items()]
        times = Counter(plain_key(name) for name, _, _ in rows)
        # Those with a known id go first, so that a namesake cannot take their place.
        for name, book, entry in sorted(rows, key=lambda row: by_id.keys().isdisjoint(_ids_of(row[2]).items())):
            ids, plain = _ids_of(entry), plain_name(name)
            forms = [] if entry.student.is_nameless else [plain_key(name), *run_together(plain)]
            fitting = {by_id[each] for each in ids.items() if each in by_id}
            if not fitting and times[plain_key(name)] == 1:
                fitting = {p for form in forms for p in by_name[form] if is_same_name(plain, plain_name(p.name))}
                fitting = {p for p in fitting if all(p.ids.get(source, its) == its for source, its in ids.items())}
            person = fitting.pop() if len(fitting) == 1 else None
            if person is None or column in person.entries:
                people.append(person := _Person(name))
            person.name = name if entry.enrolled else person.name
            person.ids |= ids
            person.entries[column] = book, entry
            by_id |= dict.fromkeys(ids.items(), person)
            for form in forms:
                by_name[form].append(person)
    return people


def _ids_of(entry: BookEntry) -> dict[str, str]:
    lasting = entry.enrolled.lasting_id.casefold() if entry.enrolled else ""
    ids = {"e-mail" if "@" in lasting else "roster": lasting}
    # Moodle and Gradescope give a student another number in each assignment.
    if entry.student.system not in ("", "Moodle", "Gradescope"):
        ids[entry.student.system] = entry.student.id
    return {source: its_id for source, its_id in ids.items() if its_id}


def _row(
    person: _Person, usual_out_of: dict[str, float], with_strangers: set[str], has_namesake: bool
) -> list[str | float | None]:
    marks: dict[str, tuple[float | None, float]] = {}
    lacking, waiting = [], []
    for column, usual in usual_out_of.items():
        marks[column] = None, usual
        if column not in person.entries:
            lacking.append(column)
            continue
        book, entry = person.entries[column]
        score = entry.score(book.lesson)
        if score.share is not None:
            marks[column] = score.total, score.out_of or usual
        elif entry.student.file or score.total is not None:
            waiting.append(column)
        else:
            lacking.append(column)
    total = round(sum(points or 0.0 for points, _ in marks.values()), 2)
    out_of = sum(most for _, most in marks.values())
    notes = []
    if waiting:
        notes.append(f"No total until you have decided on {', '.join(waiting)}: see its class page.")
    if lacking:
        notes.append(f"No hand-in under this name for {', '.join(lacking)}. That counts as 0.")
    if unsure := [column for column in lacking if column in with_strangers]:
        notes.append(f"In {', '.join(unsure)} there is a hand-in that fits nobody on the roster. It may be theirs.")
    if has_namesake and lacking:
        notes.append("Another row has this name too. A roster with e-mail addresses or numbers tells them apart.")
    totals = [None, None, None] if waiting or not out_of else [total, out_of, round(100 * total / out_of, 1)]
    cells = [cell for pair in marks.values() for cell in pair]
    return [as_id(next(iter(person.ids.values()), "")), person.name, *cells, *totals, " ".join(notes)]


def _in_number_order(name: str) -> str:
    """week2 comes before week10."""
    return re.sub(r"\d+", lambda digits: digits[0].zfill(9), name.casefold())
