"""The term's table: each student's marks for all lessons, side by side."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from ..hand_ins.matching import plain_id
from ..hand_ins.names import distinct, is_near_name, is_same_name, run_together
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

    def may_have(self, ids: dict[str, str]) -> bool:
        known = {source: plain_id(its_id) for source, its_id in self.ids.items()}
        return all(known[source] == plain_id(its_id) for source, its_id in ids.items() if source in known)


class _LessonColumn(NamedTuple):
    """`has_strangers` says that some hand-in fits nobody on the roster."""

    name: str
    usual_out_of: float
    has_rosters: bool
    has_strangers: bool


def term_table(books: Sequence[Book]) -> bytes:
    """A lesson that is in two folders, as for two classes, has one column."""
    lessons: defaultdict[str, list[Book]] = defaultdict(list)
    for book in sorted(books, key=lambda book: _in_number_order(book.lesson.name)):
        same = (column for column, others in lessons.items() if book.lesson.is_version_of(others[0].lesson))
        lessons[next(same, None) or distinct([*lessons, book.lesson.name])[-1]].append(book)
    people = _people(lessons)
    people = [
        each for each in people if not all(entry.is_left_out and entry.doubt for _, entry in each.entries.values())
    ]
    times = Counter(plain_key(person.name) for person in people)
    columns = [_column(name, its_books) for name, its_books in lessons.items()]
    head = [title for column in lessons for title in (f"lesson {column}", f"out of ({column})")]
    rows = [
        _row(person, columns, times[plain_key(person.name)] > 1)
        for person in sorted(people, key=lambda person: person.name.casefold())
    ]
    style = Book(books[0].lesson)
    style.write_tables_like(books)
    return csv_bytes([["id", "name", *head, "total", "out of", "percent", "note"], *rows], style)


def is_term_table(path: Path) -> bool:
    """A teacher may have a file of their own under the same name."""
    return path.is_file() and bool(re.match(rb"\W*id\W+name\W+lesson .*out of \(", path.read_bytes()))


def _column(name: str, books: Sequence[Book]) -> _LessonColumn:
    entries = [entry for book in books for entry in book.entries if entry.student.file and not entry.is_left_out]
    has_rosters = all(book.kept is not None for book in books)
    return _LessonColumn(name, books[0].usual_out_of(), has_rosters, any(entry.doubt for entry in entries))


def _people(lessons: dict[str, list[Book]]) -> list[_Person]:
    people: list[_Person] = []
    by_id: defaultdict[tuple[str, str], set[_Person]] = defaultdict(set)
    by_name: defaultdict[str, set[_Person]] = defaultdict(set)

    def with_id_of(name: str, entry: BookEntry) -> set[_Person]:
        """A short id may be the number of a row, which the list of another class has too."""
        return {
            person
            for source, its_id in _ids_of(entry).items()
            for person in by_id[source, its_id]
            if source != "roster" or len(its_id) > 4 or is_near_name(plain_name(name), plain_name(person.name))
        }

    for column, books in lessons.items():
        rows = [(name, book, entry) for book in books for name, entry in book.by_name().items()]
        on_roster = {plain_key(name) for name, _, entry in rows if entry.enrolled}
        # Such a row stands beside that of the roster's student, and does not make their name less sure.
        doubles = {entry for name, _, entry in rows if not entry.enrolled and plain_key(name) in on_roster}
        times = Counter(plain_key(name) for name, _, entry in rows if entry not in doubles)
        # Those with a known id go first, so that a namesake cannot take their place.
        for name, book, entry in sorted(rows, key=lambda row: not with_id_of(row[0], row[2])):
            ids, plain = _ids_of(entry), plain_name(name)
            forms = [] if entry.student.is_nameless or entry in doubles else [plain_key(name), *run_together(plain)]
            fitting = with_id_of(name, entry)
            if not fitting and times[plain_key(name)] == 1:
                fitting = {p for form in forms for p in by_name[form] if is_same_name(plain, plain_name(p.name))}
                fitting = {p for p in fitting if p.may_have(ids)}
            person = fitting.pop() if len(fitting) == 1 else None
            if person is None or column in person.entries:
                people.append(person := _Person(name))
            person.name = name if entry.enrolled else person.name
            person.ids |= ids
            person.entries[column] = book, entry
            for each in ids.items():
                by_id[each].add(person)
            for form in forms:
                by_name[form].add(person)
    return people


def _ids_of(entry: BookEntry) -> dict[str, str]:
    lasting = entry.enrolled.lasting_id.casefold() if entry.enrolled else ""
    ids = {"e-mail" if "@" in lasting else "roster": lasting}
    # Moodle and Gradescope give a student another number in each assignment.
    if entry.student.system not in ("", "Moodle", "Gradescope"):
        ids[entry.student.system] = entry.student.id
    return {source: its_id for source, its_id in ids.items() if its_id}


def _row(person: _Person, columns: Sequence[_LessonColumn], has_namesake: bool) -> list[str | float | None]:
    marks: dict[str, tuple[float | None, float | None]] = {}
    lacking, waiting, left_out, elsewhere = [], [], [], []
    for column in columns:
        book, entry = person.entries.get(column.name, (None, None))
        score = entry.score(book.lesson) if book and entry else None
        marks[column.name] = None, column.usual_out_of
        if score is not None and score.share is not None:
            marks[column.name] = score.total, score.out_of
        elif entry is None and column.has_rosters:
            marks[column.name] = None, None
            elsewhere.append(column.name)
        elif entry is not None and entry.is_left_out:
            marks[column.name] = None, None
            left_out.append(column.name)
        elif entry is not None and score is not None and (entry.student.file or score.total is not None):
            waiting.append(column.name)
        else:
            lacking.append(column.name)
    total = round(sum(points or 0.0 for points, _ in marks.values()), 2)
    out_of = sum(most or 0 for _, most in marks.values())
    notes = []
    if waiting:
        notes.append(f"No total until you have decided on {', '.join(waiting)}: see its class page.")
    if lacking:
        notes.append(f"No hand-in under this name for {', '.join(lacking)}. That counts as 0.")
    if left_out:
        notes.append(f"You have left out {', '.join(left_out)}.")
    if elsewhere:
        notes.append(f"Not found on the roster of {', '.join(elsewhere)}. That is left out.")
    if unsure := [column.name for column in columns if column.name in lacking and column.has_strangers]:
        notes.append(f"In {', '.join(unsure)} there is a hand-in that fits nobody on the roster. It may be theirs.")
    if has_namesake and (lacking or elsewhere):
        notes.append("Another row has this name too. A roster with e-mail addresses or numbers tells them apart.")
    totals = [None, None, None] if waiting or not out_of else [total, out_of, round(100 * total / out_of, 1)]
    cells = [cell for pair in marks.values() for cell in pair]
    return [as_id(next(iter(person.ids.values()), "")), person.name, *cells, *totals, " ".join(notes)]


def _in_number_order(name: str) -> str:
    """week2 comes before week10."""
    return re.sub(r"\d+", lambda digits: digits[0].zfill(9), name.casefold())
