"""Finding a student on the roster: by id, and then by name. A near match is offered, and never made."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from difflib import get_close_matches
from functools import cached_property, lru_cache
from typing import NamedTuple

from .names import (
    NEAR,
    has_all_words_of_either,
    is_near_name,
    is_same_name,
    name_key,
    names_within,
    run_together,
    words_of,
)
from .roster import Enrolled, Roster

MOST_OFFERS = 3

_OWN_NUMBERS = ("Moodle", "Canvas", "Brightspace")
"""These number their users themselves, so the same number on another list may be someone else's."""


class RosterMatch(NamedTuple):
    """The `student`, if that is certain. `doubt` says why a person should look."""

    student: Enrolled | None
    doubt: str = ""


def match(roster: Roster, name: str, id: str = "", system: str = "") -> RosterMatch:
    """Who on the roster has this name, and this id in that system."""
    index = _index_of(roster)
    found = index.in_system(system, name, [id])
    return RosterMatch(found[0]) if len(found) == 1 else RosterMatch(None, index.doubt([name], found))


def are_of_one_class(one: Roster, other: Roster) -> bool:
    """Whether at least half of the shorter roster is on the longer one."""
    shorter, longer = map(_index_of, sorted((one, other), key=lambda roster: len(roster.students)))
    students = shorter.roster.students
    return 2 * sum(longer.has(student, shorter) for student in students) >= len(students)


class RosterIndex:
    """Each way to look gives all the students that fit."""

    def __init__(self, roster: Roster) -> None:
        self.roster = roster
        self._ids: defaultdict[str, list[Enrolled]] = defaultdict(list)
        self._mailboxes: defaultdict[str, list[Enrolled]] = defaultdict(list)
        self._names: defaultdict[str, list[Enrolled]] = defaultdict(list)
        for student in roster.students:
            for its_id in set(map(plain_id, student.other_ids)):
                self._ids[its_id].append(student)
                self._mailboxes[its_id.partition("@")[0]].append(student)
            for form in {name_key(student.written), *run_together(student.written)}:
                self._names[form].append(student)

    @cached_property
    def has_names(self) -> bool:
        """Under blind marking, each student is known only by a number."""
        return not all(student.id and student.written.endswith(student.id) for student in self.roster.students)

    def in_system(self, system: str, name: str, ids: Iterable[str]) -> list[Enrolled]:
        """The students whom a system may mean: by the first of its ids that fits, and else by the name."""
        if found := next(filter(None, (self.by_id(its_id, name, system) for its_id in ids)), None):
            return found
        # A user's id in Canvas never changes, so one that Canvas's own gradebook lacks is at most a namesake's.
        return [] if system == self.roster.system == "Canvas" else self.by_name(name)

    def has(self, student: Enrolled, other: RosterIndex) -> bool:
        """Is a student of the `other` roster on this one too? The numbers decide only where the names are hidden."""
        if self.has_names and other.has_names:
            return bool(self.by_name(student.written))
        return bool(self.by_id(student.id, system=other.roster.system))

    def by_id(self, its_id: str, name: str = "", system: str = "") -> list[Enrolled]:
        if system and system == self.roster.system:
            found = [student for student in self.roster.students if student.id == its_id]
            if any(is_same_name(name, student.written) for student in found):
                return found
            # On the worksheet of another assignment, the number may be a classmate's.
            return [] if self.by_name(name) else found
        found = self._ids.get(plain_id(its_id), [])
        # A username is often the start of an e-mail address. But the file "ada" may be any Ada's.
        if not found and (system or re.search(r"\d", its_id)):
            found = _each_once(self._mailboxes.get(plain_id(its_id), []))
        if system in _OWN_NUMBERS:
            return [student for student in found if is_near_name(name, student.written)]
        return found

    def by_name(self, name: str) -> list[Enrolled]:
        """Where "Li Wei" and "Wei Li" are both in the class, the one who is written just so is meant."""
        forms = [name_key(name), *sorted(run_together(name))]
        found = _each_once(student for form in forms for student in self._names.get(form, []))
        found = [student for student in found if is_same_name(name, student.written)]
        return (
            [student for student in found if student.written.casefold() == name.casefold()]
            or found
            or [student for student in self.roster.students if student.name == name]
        )

    def by_whole(self, text: str) -> list[Enrolled]:
        """The students whose id or name this is. A short number may be a row's on the roster, and a lesson's here."""
        return (self.by_id(text) if len(text) > 2 else []) or self.by_name(text)

    def within(self, text: str) -> list[Enrolled]:
        """The students whose id, or else whose whole name, stands in the name of a file or a folder."""
        # A short number is more likely a lesson's or a year's, and a word without a digit a part of a name.
        words = [word for word in re.split(r"[\s_()\[\],-]+", text) if len(word) > 4 and re.search(r"[\d@]", word)]
        by_id = _each_once(student for word in words for student in self.by_id(word))
        named = _each_once(student for name in names_within(text) for student in self.by_name(name))
        # "Ada Li" is a part of "Ada Li Wong", who is then meant.
        named = [
            student
            for student in named
            if not any(set(words_of(student.written)) < set(words_of(other.written)) for other in named)
        ]
        return by_id if by_id and set(by_id) <= set(named) else _each_once([*by_id, *named])

    def in_group(self, name: str) -> list[Enrolled]:
        return [student for student in self.roster.students if words_of(name) in map(words_of, student.groups)]

    def near(self, name: str) -> list[Enrolled]:
        """Those whose name is a slip of the pen away, or has a word more or less."""
        close = get_close_matches(name_key(name), self._names, MOST_OFFERS, NEAR)
        partly = [student for student in self.roster.students if has_all_words_of_either(name, student.written)]
        return _each_once([*(student for form in close for student in self._names[form]), *partly])

    def doubt(self, names: Sequence[str], fitting: Sequence[Enrolled] = ()) -> str:
        """What to tell the teacher of a hand-in with these names, which is not certain to be anyone's."""
        offers = fitting or _each_once(student for name in names for student in self.near(name))[:MOST_OFFERS]
        if not offers:
            return "This student is not on the roster."
        cause = "The names do not settle whose this is" if fitting else "This student is not on the roster"
        return f"{cause}. Is it {' or '.join(student.name for student in offers)}?"


@lru_cache(maxsize=4)
def _index_of(roster: Roster) -> RosterIndex:
    return RosterIndex(roster)


def plain_id(its_id: str) -> str:
    """A spreadsheet drops the zeros before a number, and Brightspace puts a # there."""
    return its_id.strip().casefold().lstrip("#0") or its_id


def _each_once(students: Iterable[Enrolled]) -> list[Enrolled]:
    return list(dict.fromkeys(students))
