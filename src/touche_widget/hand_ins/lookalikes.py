"""Telling Canvas's `liada_12_345_loops.ipynb` from a student's own `lab_2_20261001_ada.ipynb`."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from .clues import MANY_VERSIONS, Clues, different_people
from .names import COURSE_WORD, is_same_name, words_of
from .systems import NameReading, Readings, is_work, unnumbered
from .unpacking import Found


class _CanvasUser(NamedTuple):
    """Whose some files would be, if Canvas named them."""

    name: str
    id: str
    uploads: list[tuple[NameReading, Found]]


def from_canvas(readings: Readings, files: Sequence[Found], others: int, clues: Clues) -> Readings:
    """Those readings that hold. `others` is how many more students the download seems to have."""
    uploads = defaultdict(list)
    for index, reading in readings.items():
        uploads[reading.sender.name, reading.sender.id].append((reading, files[index]))
    users = [_CanvasUser(*who, its_uploads) for who, its_uploads in uploads.items()]
    possible = [user for user in _with_numbers_of_their_own(users) if not _is_about_the_course(user, clues)]
    is_proven = any(_is_proven(user, clues) for user in possible)
    if not is_proven and len(possible) < max(others, len(users) / 2):
        return {}
    names = len({user.name for user in possible})
    kept = {(user.name, user.id) for user in possible if _is_proven(user, clues) or _is_one_student(user, names, clues)}
    return {index: reading for index, reading in readings.items() if (reading.sender.name, reading.sender.id) in kept}


def _with_numbers_of_their_own(users: list[_CanvasUser]) -> list[_CanvasUser]:
    """In Canvas, a user's number has one name, and an upload's number has one file."""
    ids = Counter(user.id for user in users)
    files = {(each.sign, user.id, each.sender.own[0]) for user in users for each, _ in user.uploads if each.sign}
    numbers = Counter(number for number, _, _ in files)
    return [user for user in users if ids[user.id] == 1 and all(numbers[each.sign] <= 1 for each, _ in user.uploads)]


def _is_about_the_course(user: _CanvasUser, clues: Clues) -> bool:
    if clues.roster and clues.roster.by_name(user.name):
        return False
    words = words_of(user.name)
    # Only a quiz keeps the words of a name apart, and Bot is a surname too.
    is_from_quiz = user.uploads[0][0].sender.late is None
    return bool(words) and all(map(COURSE_WORD.fullmatch, words if is_from_quiz else words[:1]))


def _is_proven(user: _CanvasUser, clues: Clues) -> bool:
    if any(reading.is_sure for reading, _ in user.uploads):
        return True
    if clues.roster is None:
        return False
    return bool(clues.roster.by_name(user.name) or clues.roster.by_id(user.id, user.name, "Canvas"))


def _is_one_student(user: _CanvasUser, names: int, clues: Clues) -> bool:
    """`names` is how many different students there would be in all. The more there are, the surer it is Canvas."""
    work = [
        (each.sender.own[0], file) for each, file in user.uploads if len(each.sender.own) == 1 and is_work(file.parts)
    ]
    # Canvas numbers a name that comes again, so `a` and `a-1` are one piece of work, and `a` and `a` are two.
    owns = [own for own, _ in work]
    pieces = [own for own in owns if unnumbered(own, "Canvas") == own or unnumbered(own, "Canvas") not in owns]
    most_alike = max(Counter(own.rpartition(".")[2] for own in pieces).values(), default=0)
    if most_alike < 2 and names > 1:
        return True
    authors = [clues.author(file.parts[-1], file.path) for _, file in work]
    people = different_people(authors)
    if any(_is_part_of(person, user.name) for person in people):
        return True
    if len(people) > 1:
        return False
    if names == 1 and any(
        set(words_of(author)) & set(words_of(own)) for own, author in zip(owns, authors, strict=True)
    ):
        return False
    if most_alike > names and (names == 1 or most_alike >= MANY_VERSIONS) and not all(authors):
        raise clues.two_readings(
            [file.parts for _, file in work],
            f"Canvas would give these names to the files of one student, {user.name}, but they may be students' own",
            "Put each student's files in a folder with the student's name",
        )
    return True


def _is_part_of(person: str, name: str) -> bool:
    return is_same_name(person, name) or any(
        word in "".join(words_of(name)) for word in words_of(person) if len(word) > 2
    )
