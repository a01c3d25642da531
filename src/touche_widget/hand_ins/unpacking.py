"""Listing every file of a folder or zip, also those in the zips inside it."""

from __future__ import annotations

import re
import shutil
import stat
import tempfile
import unicodedata
import zipfile
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from ..support.errors import BadFile
from ..support.files import MEGABYTE, decoded

MOST_FILES = 20_000
MOST_MEGABYTES = 2_000
LARGEST_FILE = 50  # megabytes
DEEPEST_ZIP = 3
DEEPEST_FOLDER = 30

_JUNK = re.compile(r"\.[^.].*|__MACOSX|__pycache__|Thumbs\.db|desktop\.ini", re.IGNORECASE)
_LEAVES = re.compile(r"^(/|[A-Za-z]:/)|(^|/)\.\.(/|$)")
_UTF8_FLAG, _PASSWORD_FLAG = 0x800, 0x1


class Found(NamedTuple):
    """A file: the `parts` of its place in the download, and the `path` to read it from, or else its `problem`."""

    parts: tuple[str, ...]
    path: Path | None
    problem: str = ""


def unpack(source: Path, scratch: Path) -> list[Found]:
    """The files of a folder or a zip. What is in a zip goes to `scratch`, never under a name that the zip chose."""
    unpacker = _Unpacker(scratch)
    return unpacker.folder(source) if source.is_dir() else unpacker.zip(source, (), source.name, depth=1)


class _Unpacker:
    def __init__(self, scratch: Path) -> None:
        self._scratch = scratch
        self._files = self._bytes = 0

    def folder(self, root: Path) -> list[Found]:
        found = []
        for file, size in _walk(root, root):
            self._count(root.name, 1, size)
            found.append(file)
        return self._with_zips_opened(found, depth=1)

    def zip(self, path: Path, parts: tuple[str, ...], name: str, depth: int) -> list[Found]:
        if depth > DEEPEST_ZIP:
            raise BadFile("zip_too_deep", "{name} is over the limit of {most} zips deep.", name=name, most=DEEPEST_ZIP)
        try:
            archive = zipfile.ZipFile(path)
        except (OSError, ValueError, NotImplementedError, zipfile.BadZipFile):
            raise BadFile("bad_zip", "{name} is damaged, or it is not a zip file.", name=name) from None
        with archive:
            named = [(info, _name_of(info)) for info in archive.infolist()]
            members = [(info, text) for info, text in named if not text.endswith("/") and not _is_junk(text)]
            # Python reads no more of a member than the size that is listed for it.
            self._count(name, len(members), sum(info.file_size for info, _ in members))
            found = [self._member(archive, info, text, parts) for info, text in members]
        empty = _without_files([text for _, text in named], [text for _, text in members])
        found += [Found((*parts, *folder), None, "There is no work in this folder.") for folder in empty]
        if parts and not found:
            return [Found(parts, None, "There is no work in this zip.")]
        return self._with_zips_opened(found, depth + 1)

    def _count(self, name: str, files: int, size: int) -> None:
        if self._files + files > MOST_FILES:
            raise BadFile("too_many_files", "{name} goes over the limit of {most:,} files.", name=name, most=MOST_FILES)
        if self._bytes + size > MOST_MEGABYTES * MEGABYTE:
            raise BadFile(
                "download_too_large",
                "{name} goes over the limit of {most:,} MB, unpacked.",
                name=name,
                most=MOST_MEGABYTES,
            )
        self._files, self._bytes = self._files + files, self._bytes + size

    def _member(self, archive: zipfile.ZipFile, info: zipfile.ZipInfo, name: str, outer: tuple[str, ...]) -> Found:
        if _LEAVES.search(name):
            return Found((*outer, name), None, "Its path leads out of the zip, so it was not unpacked.")
        parts = (*outer, *(_parts(name) or ["?"]))
        if stat.S_ISLNK(info.external_attr >> 16):
            return Found(parts, None, "It is a link, and not a file.")
        if info.flag_bits & _PASSWORD_FLAG:
            return Found(parts, None, "It needs a password.")
        if problem := _over_a_limit(parts, info.file_size):
            return Found(parts, None, problem)
        with tempfile.NamedTemporaryFile(dir=self._scratch, delete=False) as copy:
            try:
                with archive.open(info) as stream:
                    shutil.copyfileobj(stream, copy)
            except Exception as error:  # Each way of compressing has errors of its own.
                return Found(parts, None, f"It is damaged, or cannot be unpacked: {error}")
        return Found(parts, Path(copy.name))

    def _with_zips_opened(self, found: list[Found], depth: int) -> list[Found]:
        opened = []
        for file in found:
            try:
                if file.path is not None and _is_zip(file.parts[-1]):
                    opened += self.zip(file.path, file.parts, file.parts[-1], depth)
                else:
                    opened.append(file)
            except BadFile as error:
                opened.append(Found(file.parts, None, str(error)))
        return opened


def _walk(folder: Path, root: Path) -> Iterator[tuple[Found, int]]:
    """Each file with its size."""
    place = tuple(map(_readable, folder.relative_to(root).parts))
    try:
        paths = sorted(path for path in folder.iterdir() if not _is_junk(path.name) and not _is_marks(path))
    except OSError as error:
        yield Found(place or (root.name,), None, f"It cannot be read: {error.strerror}."), 0
        return
    if place and not paths:
        yield Found(place, None, "There is no work in this folder."), 0
    for path in paths:
        parts = (*place, _readable(path.name))
        if path.is_dir():
            if problem := _over_a_limit(parts, 0):
                yield Found(parts, None, problem), 0
            elif path.is_symlink():
                yield Found(parts, None, "It is a link to a folder, which is not followed."), 0
            else:
                yield from _walk(path, root)
        elif not path.is_file():
            yield Found(parts, None, "It is not an ordinary file."), 0
        elif not path.resolve().is_relative_to(folder.resolve()):  # The student's code would get a copy of that file.
            yield Found(parts, None, "It is a link to a file in another folder, which is not followed."), 0
        elif problem := _over_a_limit(parts, size := path.stat().st_size):
            yield Found(parts, None, problem), 0
        else:
            yield Found(parts, path), 0 if _is_zip(path.name) else size


def _over_a_limit(parts: Sequence[str], size: int) -> str:
    if len(parts) > DEEPEST_FOLDER:
        return f"It is over the limit of {DEEPEST_FOLDER} folders deep."
    if size > LARGEST_FILE * MEGABYTE and not _is_zip(parts[-1]):
        return f"It is larger than the limit of {LARGEST_FILE} MB."
    return ""


def _without_files(names: list[str], kept: list[str]) -> list[tuple[str, ...]]:
    """The folders of a zip that hold nothing, or only junk. A student may be behind each."""
    folders = set()
    for name in set(names) - set(kept):
        parts = _parts(name)[:DEEPEST_FOLDER]
        end = next((index for index, part in enumerate(parts) if _JUNK.fullmatch(part)), len(parts))
        if end and not _LEAVES.search(name):
            folders.add(parts[:end])
    places = [*folders, *(_parts(name)[: DEEPEST_FOLDER + 1] for name in kept)]
    return sorted(folders - {parts[:end] for parts in places for end in range(len(parts))})


def _parts(name: str) -> tuple[str, ...]:
    return tuple(part for part in name.split("/") if part not in ("", "."))


def _is_marks(path: Path) -> bool:
    """A teacher may have had the marks written among the hand-ins. The next run must not take them for a student."""
    try:
        lessons = [inside for inside in path.iterdir() if _has_marks_of_a_lesson(inside)]
        others = [
            inside
            for inside in path.iterdir()
            if inside not in lessons and not _is_junk(inside.name) and "term" not in inside.name
        ]
        return _has_marks_of_a_lesson(path) or (bool(lessons) and not others)
    except OSError:
        return False


def _has_marks_of_a_lesson(path: Path) -> bool:
    def has(*names: str) -> bool:
        return all((path / name).exists() for name in names)

    return has("grades.csv", "marks.json") or has("grades.csv", "class.html", "feedback")


def _is_zip(name: str) -> bool:
    return name.lower().endswith(".zip")


def _is_junk(name: str) -> bool:
    return not _LEAVES.search(name) and any(map(_JUNK.fullmatch, _parts(name)))


def _name_of(info: zipfile.ZipInfo) -> str:
    name = info.filename
    if not info.flag_bits & _UTF8_FLAG and not name.isascii():
        # Python takes such a name for the American code page. A Mac means UTF-8, and Windows the western code page.
        name = decoded(name.encode("cp437", "replace"), ("utf-8", "cp850")) or name
    return _readable(name.replace("\\", "/"))


def _readable(name: str) -> str:
    # A Mac stores é as two characters, and on Linux a name need not be text at all.
    return unicodedata.normalize("NFC", name.encode("utf-8", "replace").decode())
