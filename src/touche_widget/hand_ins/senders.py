"""Deciding from the whole download which system named its files, and so whose each file is."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Sequence

from .clues import MANY_VERSIONS, Clues, different_people
from .folders import by_folders
from .lookalikes import from_canvas
from .names import is_nobodys, is_same_name, words_of
from .systems import (
    PathParts,
    Readings,
    Sender,
    blackboard_names,
    brightspace_names,
    canvas_names,
    is_work,
    moodle_names,
    stem,
    unnumbered,
)
from .unpacking import Found


def senders(files: Sequence[Found], source: str, clues: Clues) -> list[Sender]:
    """The sender of each file of the download that is called `source`."""
    wrappers = _wrappers([file.parts for file in files], stem(source))
    placed = by_folders(files, stem(source), wrappers)
    named = _by_names(files, placed, wrappers, clues)
    known = placed | named
    rest = [index for index in range(len(files)) if index not in known]
    # The folder around one late student's files is no wrapper.
    around = [depth for depth in range(wrappers) if _is_students(_folder_name(files[0].parts[depth]), files, clues)]
    plain = _plain([files[index] for index in rest], min(around, default=wrappers), clues)
    known |= zip(rest, plain, strict=True)
    return [known[index] for index in range(len(files))]


def _is_students(folder: str, files: Sequence[Found], clues: Clues) -> bool:
    typed = different_people(clues.typed_name(file.parts[-1], file.path) for file in files)
    return clues.is_student(folder) or (len(typed) == 1 and is_same_name(folder, typed[0]))


def _by_names(files: Sequence[Found], placed: dict[int, Sender], wrappers: int, clues: Clues) -> dict[int, Sender]:
    """The system that names the most files goes first: a student's own name for a file may look like another's."""
    # Inside a student's folder from Teams or the like, all names are the student's own.
    places = [
        _above_own_files(file.parts, placed[index]) if index in placed else file.parts
        for index, file in enumerate(files)
    ]
    options = [read(places) for read in (moodle_names, brightspace_names, blackboard_names, canvas_names)]
    options.sort(key=lambda readings: (-len(readings), sum(reading.depth for reading in readings.values())))
    known: dict[int, Sender] = {}
    for option in options:
        readings = {index: reading for index, reading in option.items() if index not in known}
        others = [file for index, file in enumerate(files) if index not in known and index not in readings]
        if readings:
            known |= {index: each.sender for index, each in _holding(readings, files, others, wrappers, clues).items()}
    return known


def _above_own_files(parts: PathParts, sender: Sender) -> PathParts:
    return parts[: -len(sender.own)]


def _holding(
    readings: Readings, files: Sequence[Found], others: Sequence[Found], wrappers: int, clues: Clues
) -> Readings:
    """Those of one system's readings that the whole download bears out. `others` are the files that it did not name."""
    other_entries = {file.parts[: wrappers + 1] for file in others if is_work(file.parts)}
    system = next(iter(readings.values())).sender.system
    in_folders = {index: reading for index, reading in readings.items() if reading.depth > wrappers}
    if in_folders and _are_in_students_folders(in_folders, files, others, wrappers):
        readings = {index: reading for index, reading in readings.items() if index not in in_folders}
    if system == "Canvas":
        return from_canvas(readings, files, len(other_entries), clues)
    if any(reading.is_sure for reading in readings.values()):
        return readings
    # Blackboard has one word for "attempt" in a download.
    is_one_word = len({reading.sign for reading in readings.values()}) == 1
    return readings if is_one_word and len(_people(readings)) > max(len(other_entries), 1) else {}


def _are_in_students_folders(
    readings: Readings, files: Sequence[Found], others: Sequence[Found], wrappers: int
) -> bool:
    """Or else the folders hold downloads, such as one for each class."""
    folders = {files[index].parts[: wrappers + 1] for index in readings}
    other_folders = {
        file.parts[: wrappers + 1] for file in others if len(file.parts) > wrappers + 1 and is_work(file.parts)
    }
    people = _people(readings)
    is_sure = all(reading.is_sure for reading in readings.values())
    if len(people) <= len(other_folders) or (len(people) < len(folders) and not is_sure):
        return True
    is_mixed = any(file.parts[: wrappers + 1] in folders for file in others)
    return is_mixed and not is_sure and len(people) < 2 * len(folders)


def _people(readings: Readings) -> set[tuple[str, str]]:
    return {(reading.sender.name, reading.sender.id) for reading in readings.values()}


def _plain(files: Sequence[Found], depth: int, clues: Clues) -> list[Sender]:
    """A folder or a zip is named after its student. A loose file stands alone, as Google Classroom gives it."""
    inside = defaultdict(list)
    for file in files:
        inside[file.parts[depth : depth + 1] if len(file.parts) > depth + 1 else ()].append(file)
    sender_of: dict[int, Sender] = {}
    for folder, its_files in inside.items():
        if not folder:
            found = [
                Sender("", stem(file.parts[-1]), file.parts[-1], file.parts[-1:], is_loose=True) for file in its_files
            ]
        elif _is_class(its_files, depth, clues):
            found = _plain(its_files, _wrappers([file.parts for file in its_files], ""), clues)
            # Another class may have a student or a file of the same name.
            found = [sender._replace(id=f"{folder[0]}/{sender.id}") for sender in found]
        else:
            found = [Sender("", _folder_name(folder[0]), folder[0], file.parts[depth + 1 :]) for file in its_files]
        sender_of |= zip(map(id, its_files), found, strict=True)
    return [sender_of[id(file)] for file in files]


def _is_class(files: Sequence[Found], depth: int, clues: Clues) -> bool:
    """Does the folder at this depth hold the work of several students?"""
    folder = _folder_name(files[0].parts[depth])
    notebooks = [file for file in files if ".ipynb" in file.parts[-1].lower()]
    if len(notebooks) < 2 or clues.is_student(folder):
        return False
    authors = [
        file.parts[depth + 1]
        if clues.is_student(file.parts[depth + 1]) and len(file.parts) > depth + 2
        else clues.author(file.parts[-1], file.path)
        for file in notebooks
    ]
    people = different_people(authors)
    if any(is_same_name(folder, person) or set(words_of(folder)) & set(words_of(person)) for person in people):
        return False
    if len(people) > 1:
        return True
    versions: defaultdict[str, dict[str, Found]] = defaultdict(dict)
    for file, author in zip(notebooks, authors, strict=True):
        glance = clues.glance(file.parts[-1], file.path)
        if glance.digest and not author:
            versions[glance.opening][glance.digest] = file
    most = max(versions.values(), key=len, default={})
    if len({(*file.parts[:-1], unnumbered(file.parts[-1], "")) for file in most.values()}) >= MANY_VERSIONS:
        raise clues.two_readings(
            [file.parts for file in most.values()],
            f'They are different notebooks of one lesson, so "{folder}" may be the folder of a student or of a class',
            "If it is a class's, grade it by itself. If it is a student's, leave only the notebook that counts",
        )
    return False


def _folder_name(part: str) -> str:
    return re.sub(r"(?i)\.zip$", "", part)


def _wrappers(places: Sequence[PathParts], source: str) -> int:
    """How many folders are wrapped around the whole download. That of a lone file is its student's, unlike "late"."""
    depth = 0
    while places and all(len(parts) > depth + 1 and parts[depth] == places[0][depth] for parts in places):
        folder, has_lone_file = places[0][depth], len(places) == 1 and len(places[0]) == depth + 2
        if has_lone_file and folder != source and (folder.isdecimal() or not is_nobodys(folder)):
            break
        depth += 1
    return depth
