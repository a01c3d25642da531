"""The folder of one lesson. Its record is written first and in one step, and all else follows from the record."""

from __future__ import annotations

import copy
import io
import os
import re
import tempfile
import time
import zipfile
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import NamedTuple

from ..hand_ins.names import distinct
from ..hand_ins.uploads import FEEDBACK_FILE, MARKS_FILE
from ..support.errors import BadFile
from ..support.files import FileProblem, write_atomically
from .book import Book
from .corrections import read_corrections
from .outline import LessonOutline
from .pages import POLICY, class_page, feedback_page, projector_page
from .record import RECORD, read_record, write_record
from .released import read_released
from .sheet import FILE, write_sheet
from .upload_marks import uploads_of

EARLIER, FEEDBACK = "earlier", "feedback"
WORKBOOK = "grades.xlsx"
"""What Excel offers to save `grades.csv` as. It is read too, and never written."""
_WRITTEN = (FILE, MARKS_FILE, FEEDBACK_FILE, "class.html", "projector.html")
_UNREAD = ("grades.ods", "grades.numbers", "grades.xls")
_WINDOWS_DEVICES = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)", re.IGNORECASE)


class WrittenFolder(NamedTuple):
    """The marks as they were written, the `files` but for the students' pages, and `notes` for the teacher."""

    path: Path
    book: Book
    files: list[str]
    notes: list[str]


def holds_marks(folder: Path) -> bool:
    return holds_our_marks(folder) or (folder / FILE).is_file()


def holds_our_marks(folder: Path) -> bool:
    return (folder / RECORD).is_file() or _is_our_page(folder / "class.html")


def book_in(folder: Path) -> Book:
    """The marks as they were last written."""
    if (folder / RECORD).exists():
        return read_record(folder / RECORD)
    try:
        return read_released(folder)
    except BadFile as error:
        raise _unreadable(folder / FILE, error, "Mend it, or move it away. Nothing was changed.") from None


def check_folder(folder: Path) -> None:
    """Raise now for what would stop the marks from being written, after minutes of grading."""
    existing = next(path for path in (folder.absolute(), *folder.absolute().parents) if path.exists())
    try:
        with tempfile.TemporaryFile(dir=existing, buffering=0) as trial:
            trial.write(bytes(4096))
    except OSError as error:
        raise _cannot_make(folder, error) from None
    for path in filter(Path.exists, (folder / name for name in (RECORD, *_WRITTEN))):
        try:
            path.open("r+b").close()
        except OSError as error:
            raise FileProblem(
                "marks_in_use",
                "{path} cannot be written: {reason}. If it is open in a spreadsheet, save and close it first.",
                path=str(path),
                reason=error.strerror,
            ) from None
    if holds_marks(folder):
        _corrected(book_in(folder), folder)


def update(
    folder: Path, change: Callable[[Book], None] | None = None, new: LessonOutline | None = None
) -> WrittenFolder:
    """Read the teacher's corrections, make a change, and write all again. `new` is the lesson of an empty folder."""
    earlier = _bytes_of(folder / RECORD)
    book = Book(new) if new is not None and not holds_marks(folder) else book_in(folder)
    table, problem = _bytes_of(folder / FILE), None
    try:
        book = _corrected(book, folder)
    except BadFile as error:
        if change is None:
            raise
        problem = error
    if change is not None:
        change(book)
    files, notes = ({}, []) if problem else _files_of(book)
    stale = [] if problem else [name for name in _written_in(folder) if name not in files]
    record = write_record(book)
    keep_earlier(folder, {RECORD: record, **files} | dict.fromkeys(stale))
    if _bytes_of(folder / RECORD) != earlier:  # Another run has ended in the meantime.
        return update(folder, change, new)
    write_atomically(made_folder(folder) / RECORD, record)
    try:
        if problem is not None:
            raise problem
        if _bytes_of(folder / FILE) != table:
            raise BadFile(
                "saved_meanwhile", "{path} was saved just now, and is left as it is.", path=str(folder / FILE)
            )
        _write_files(folder, files, stale)
    except (BadFile, OSError) as error:
        raise FileProblem(
            "marks_half_written",
            '{cause} The marks are kept. To write their tables and pages, run: touche gradebook "{folder}"',
            cause=str(error),
            folder=str(folder),
        ) from None
    unread = [name for name in _UNREAD if (folder / name).exists()]
    notes += [f"{name} is not read. If it has your corrections, save it as {FILE} or {WORKBOOK}." for name in unread]
    return WrittenFolder(folder, book, [name for name in _WRITTEN if name in files], notes)


def move_marks(source: Path, target: Path) -> None:
    """Move a lesson to a folder that has none. Wherever this stops, one of the two has its whole record."""
    check_folder(source)
    update(source)
    made_folder(target)
    for name in _written_in(source):
        (source / name).unlink()
    for path in (*source.glob(f"{EARLIER}/*"), *source.glob(WORKBOOK), source / RECORD):
        place = target / path.relative_to(source)
        path.rename(_free_path(made_folder(place.parent), place.stem, place.suffix))
    for folder in (source / EARLIER, source / FEEDBACK, source):
        if folder.is_dir() and not os.listdir(folder):  # noqa: PTH208
            folder.rmdir()
    update(target)


def keep_earlier(folder: Path, files: Mapping[str, bytes | None]) -> None:
    """Keep each of these files that is about to change. A table stays a file of its own, and the rest go in a zip."""
    replaced = {
        name: old for name, new in files.items() if (old := _bytes_of(folder / name)) not in (None, new) and old
    }
    moment = time.strftime("%Y-%m-%d %H.%M.%S")
    for name in [name for name in replaced if name.endswith(".csv")]:
        copy_of_table = _free_path(made_folder(folder / EARLIER), f"{moment} {Path(name).stem}", ".csv")
        write_atomically(copy_of_table, replaced.pop(name))
    if replaced:
        data = io.BytesIO()
        with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
            for name, old in replaced.items():
                archive.writestr(name, old)
        write_atomically(_free_path(made_folder(folder / EARLIER), moment, ".zip"), data.getvalue())


def made_folder(path: Path) -> Path:
    try:
        path.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise _cannot_make(path, error) from None
    return path


def file_names(names: Iterable[str]) -> list[str]:
    """A name for each that every system allows, also one that takes "Ada" and "ada" for the same."""
    safe = [re.sub(r"[^\w ()'-]", "_", name)[:60].strip() or "_" for name in names]
    safe = [f"{name}_" if _WINDOWS_DEVICES.fullmatch(name) else name for name in safe]
    numbered = distinct([name.casefold() for name in safe])
    return [name + it.removeprefix(name.casefold()) for name, it in zip(safe, numbered, strict=True)]


def _corrected(book: Book, folder: Path) -> Book:
    """A copy with the teacher's corrections. Where the two tables differ, the one that was saved last is right."""
    book = copy.deepcopy(book)
    for path in sorted(filter(Path.exists, (folder / FILE, folder / WORKBOOK)), key=lambda path: path.stat().st_mtime):
        try:
            read_corrections(book, path)
        except BadFile as error:
            raise _unreadable(path, error, "The file is left as it is.") from None
    return book


def _files_of(book: Book) -> tuple[dict[str, bytes], list[str]]:
    entries = {name: e for name, e in book.by_name().items() if e.student.outcomes or e.corrections or e.comment}
    links = {name: f"{FEEDBACK}/{file}.html" for name, file in zip(entries, file_names(entries), strict=True)}
    feedback = {name: feedback_page(book.lesson, name, entry) for name, entry in entries.items()}
    uploads = uploads_of(book, feedback)
    pages = {links[name]: page for name, page in feedback.items()}
    pages |= {"class.html": class_page(book, links, uploads.notes), "projector.html": projector_page(book)}
    files = {name: page.encode("utf-8", "backslashreplace") for name, page in pages.items()}
    return {FILE: write_sheet(book), **uploads.files, **files}, list(uploads.notes)


def _write_files(folder: Path, files: Mapping[str, bytes], stale: Iterable[str]) -> None:
    """One file that is open elsewhere does not hold up the others."""
    made_folder(folder / FEEDBACK)
    errors = []
    for name, data in {**dict.fromkeys(stale), **files}.items():
        try:
            if data is None:
                (folder / name).unlink()
            elif _bytes_of(folder / name) != data:
                write_atomically(folder / name, data)
        except OSError as error:
            errors.append(error)
    if errors:
        raise errors[0]


def _written_in(folder: Path) -> list[str]:
    """The files that were made from the record. A teacher's own pages are not among them."""
    pages = [f"{FEEDBACK}/{path.name}" for path in sorted(folder.glob(f"{FEEDBACK}/*.html")) if _is_our_page(path)]
    return [name for name in _WRITTEN if (folder / name).is_file()] + pages


def _is_our_page(path: Path) -> bool:
    head = (_bytes_of(path) or b"")[:1000]
    return POLICY.encode() in head.replace(b"&#39;", b"'")


def _bytes_of(path: Path) -> bytes | None:
    return path.read_bytes() if path.is_file() else None


def _free_path(folder: Path, stem: str, suffix: str) -> Path:
    path, number = folder / f"{stem}{suffix}", 1
    while path.exists():
        number += 1
        path = folder / f"{stem} ({number}){suffix}"
    return path


def _cannot_make(path: Path, error: OSError) -> FileProblem:
    return FileProblem(
        "cannot_make_folder",
        "The folder {path} cannot be made or written: {reason}.",
        path=str(path),
        reason=error.strerror,
    )


def _unreadable(path: Path, error: BadFile, more: str) -> BadFile:
    return BadFile(
        "bad_corrections", "{path} cannot be used. {cause} {more}", path=str(path), cause=str(error), more=more
    )
