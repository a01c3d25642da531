"""`marks.json`, from which all else in a lesson's folder is written. Every later release must open each version."""

from __future__ import annotations

import base64
import json
from dataclasses import asdict
from pathlib import Path
from typing import Any

from ..hand_ins.owners import Origin
from ..support.errors import BadFile
from .book import Book, KeptRoster, WrittenRow
from .entry import BookEntry, Correction
from .outcome import ExerciseOutcome
from .outline import LessonOutline
from .student import Student

RECORD = "marks.json"
VERSION = 1
_PLAIN_IN_BOOK = ("skipped", "strays", "seen", "separator", "decimal_sign")
_PLAIN_IN_ENTRY = ("number", "run", "known_as", "joined_ids", "replaced", "remark", "comment", "projected", "own_cells")


def write_record(book: Book) -> bytes:
    kept = book.kept
    record = {
        "touche_marks": VERSION,
        "lesson": book.lesson._asdict() | {"exercises": list(book.lesson.exercises.items())},
        "entries": [_write_entry(entry) for entry in book.entries],
        "roster": kept and {"file": base64.b64encode(kept.data).decode(), "column": kept.column},
        "written": book.written,
    }
    return json.dumps(record | {name: getattr(book, name) for name in _PLAIN_IN_BOOK}).encode()


def read_record(path: Path) -> Book:
    try:
        record = json.loads(path.read_bytes())
        version = record["touche_marks"]
        if version <= VERSION:
            return _read_book(record)
    except (ValueError, TypeError, KeyError) as error:
        raise BadFile(
            "damaged_marks",
            "{path} is damaged ({error}). The zips in the folder earlier, beside it, have the ones before it.",
            path=str(path),
            error=repr(error),
        ) from None
    raise BadFile("newer_marks", "{path} was written by a newer touche-widget. Upgrade to open it.", path=str(path))


def _write_entry(entry: BookEntry) -> dict[str, object]:
    outcomes = [(number, asdict(outcome)) for number, outcome in (entry.student.outcomes or {}).items()]
    parts = {"student": entry.student._asdict() | {"outcomes": outcomes}, "corrections": entry.corrections}
    return {name: getattr(entry, name) for name in _PLAIN_IN_ENTRY} | parts


def _read_book(record: dict[str, Any]) -> Book:
    lesson, roster = record["lesson"], record["roster"]
    book = Book(
        LessonOutline(
            lesson["name"],
            lesson["title"],
            dict(lesson["exercises"]),
            tuple(lesson["questions"]),
            tuple(lesson["parameters"]),
        ),
        [_read_entry(entry) for entry in record["entries"]],
        kept=roster and KeptRoster.from_bytes(base64.b64decode(roster["file"]), roster["column"]),
        written={code: WrittenRow(*row) for code, row in record["written"].items()},
        **{name: record[name] for name in _PLAIN_IN_BOOK},
    )
    book.match_roster()
    return book


def _read_entry(entry: dict[str, Any]) -> BookEntry:
    student = Student(**entry["student"])
    student = student._replace(
        outcomes={number: ExerciseOutcome(**outcome) for number, outcome in entry["student"]["outcomes"]} or None,
        discussed=tuple((question, answer) for question, answer in student.discussed),
        faults=tuple(student.faults),
        origin=student.origin and Origin(*student.origin),
    )
    corrections = {column: Correction(*correction) for column, correction in entry["corrections"].items()}
    return BookEntry(student=student, corrections=corrections, **{name: entry[name] for name in _PLAIN_IN_ENTRY})
