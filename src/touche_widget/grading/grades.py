"""The marks of a class, to look at and to write out."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from ..hand_ins.download import as_path
from ..support.errors import BadFile
from ..support.files import FileName
from ..support.table import Table, to_html, to_text
from .book import Book, KeptRoster
from .entry import BookEntry
from .folder import WrittenFolder, update
from .mistakes import mistakes_in
from .outcome import SIGNS
from .outline import LessonOutline
from .released import released_name
from .student import Student
from .term_folder import books_in, check_apart, folder_for, refresh_term

SHOWN_MISTAKES = 5


class GradingRun(NamedTuple):
    """What was found in one download, the `source`. The `strays` are the skipped files that are nobody's."""

    lesson: LessonOutline
    students: Sequence[Student]
    skipped: Mapping[str, str]
    strays: Sequence[str] = ()
    roster: KeptRoster | None = None
    source: Path | None = None

    def add_to(self, book: Book) -> None:
        book.lesson = self.lesson
        if self.roster is not None:
            book.use_roster(self.roster)
        book.add(self.students, self.skipped, self.strays)

    def as_book(self) -> Book:
        book = Book(self.lesson)
        self.add_to(book)
        return book

    def write(self, root: Path, directly: bool, column: str | None = None) -> WrittenFolder:
        """Add this run to its lesson's marks in `root`."""

        def change(book: Book) -> None:
            has_other_roster = self.roster and book.kept and self.roster.data != book.kept.data
            if has_other_roster and book.graded and not any(student.outcomes for student in self.students):
                raise BadFile(
                    "nothing_graded",
                    "No notebook was graded, so the marks and the roster of {lesson} stay as they are. "
                    "Is that the right lesson?",
                    lesson=book.lesson.name,
                )
            if not book.written:
                book.write_tables_like(books_in(root))
            self.add_to(book)
            book.use_column(column)

        if self.source is not None:
            check_apart(self.source, root)
        folder, notes = folder_for(self.as_book(), root, directly)
        written = update(folder, change, self.lesson)
        refresh_term(written.path)
        return written._replace(notes=[*notes, *written.notes])


class Grades:
    """What `grade` found. In a notebook it shows itself.

    outcomes: `outcomes[name][number]` has `.state`, `.credit`, `.reason` and `.mistake`.
    skipped: for each file that was not graded, why not.
    missing: the students on the roster who handed in nothing.
    to_look_at: for a student or a file, why a person should look.
    complete: false after an interrupt.
    confinement: how the notebooks were kept away from this computer: "system", "wasm" or "none".
    """

    def __init__(self, run: GradingRun, complete: bool = True, confinement: str = "none") -> None:
        self.run = run
        self._book = book = run.as_book()
        students = {name: entry.student for name, entry in book.by_name().items()}
        self.outcomes = {name: dict(student.outcomes) for name, student in students.items() if student.outcomes}
        self.skipped = dict(book.skipped)
        self.missing = book.missing()
        self.to_look_at = book.to_look_at()
        self.complete = complete
        self.confinement = confinement

    def write(self, folder: FileName, column: str | None = None) -> None:
        """Write `grades.csv`, the pages and, with a roster, the uploads. They add to the marks that are there.

        column: the assignment in Canvas's gradebook that the upload fills.
        """
        for note in self.run.write(as_path(folder), directly=True, column=column).notes:
            print(note)

    def __getstate__(self) -> dict[str, object]:
        return {"run": self.run, "complete": self.complete, "confinement": self.confinement}

    def __setstate__(self, state: dict[str, Any]) -> None:
        if "run" not in state:  # as version 0.1 pickled it
            title, students = state["_title"], state["_students"]
            questions = dict.fromkeys(question for student in students for question, _ in student.discussed)
            lesson = LessonOutline(released_name(title), title, state["_titles"], tuple(questions))
            run = GradingRun(lesson, students, state["skipped"], source=state["_source"])
            state = {"run": run, "complete": state["complete"]}
        vars(self).update(vars(Grades(**state)))

    def __repr__(self) -> str:
        return as_text(self._book)

    def _repr_html_(self) -> str:
        return "".join(map(to_html, _tables(self._book)))


def as_text(book: Book) -> str:
    return "\n\n".join(map(to_text, _tables(book)))


def _tables(book: Book) -> list[Table]:
    lesson, concerns = book.lesson, book.to_look_at()
    rows = [[name, *_marks(entry, lesson)] for name, entry in book.by_name().items() if entry.score(lesson).out_of]
    tables = [Table(f"{lesson.title}. {book.summary()}", ["student", *map(str, lesson.exercises), "total"], rows)]
    if common := mistakes_in(book)[0]:
        more = f" ({SHOWN_MISTAKES} of {len(common)})" if len(common) > SHOWN_MISTAKES else ""
        mistakes = [(str(m.number), len(m.names), m.shown.heading) for m in common[:SHOWN_MISTAKES]]
        tables.append(Table(f"Commonest mistakes{more}", ["exercise", "students", "mistake"], mistakes))
    if book.skipped:
        tables.append(Table("Files not graded", ["file", "reason"], list(book.skipped.items())))
    if missing := book.missing():
        tables.append(Table("Handed in nothing", ["student"], [[name] for name in missing]))
    if students := [(name, why) for name, why in concerns.items() if name not in book.strays]:
        tables.append(Table("To look at", ["student", "why"], students))
    return tables


def _marks(entry: BookEntry, lesson: LessonOutline) -> list[str]:
    score, cells = entry.score(lesson), []
    for column, number in lesson.exercise_columns.items():
        outcome = entry.outcome(number)
        if column in entry.corrections:
            cells.append(f"✎ {score.points[column]:g}" if column in score.points else "✎ skip")
        elif outcome is None or outcome.state not in ("solved", "wrong"):
            cells.append(outcome.state if outcome else "")
        else:
            cells.append(f"✗ {outcome.credit:g}" if 0 < outcome.credit < 1 else SIGNS[outcome.state])
    return [*cells, f"{score.total:g} of {score.out_of:g}"]
