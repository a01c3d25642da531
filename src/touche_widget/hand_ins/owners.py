"""Giving each hand-in its student on the roster. Nobody gets work that may be another's, or two hand-ins."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from enum import IntEnum
from typing import NamedTuple

from .matching import RosterIndex
from .names import one_line, words_of
from .roster import Enrolled, Roster

_REAL_NAMES = ("Moodle", "Brightspace", "Teams", "Gradescope", "Canvas")
"""These give a student's name as the school has it. No name that is typed in a notebook outweighs that."""


class Origin(NamedTuple):
    """All that a download says of whose a hand-in is. It is plain data, so the roster may come later.

    `name` and `id` are from the `system`, or else from the folder or the file. A loose file is in no student's folder,
    but it may lie in some `folders`, of which the download itself is the first.
    """

    system: str
    name: str
    id: str
    other_ids: Sequence[str] = ()
    typed_names: Sequence[str] = ()
    is_loose: bool = False
    folders: Sequence[str] = ()

    @property
    def shown_name(self) -> str:
        """Google Classroom gives a file as its student named it, which is often not after themselves."""
        return one_line(self.typed_names[0], 100) if self.is_loose and self.typed_names else self.name


class Owner(NamedTuple):
    """`student` is who that is on the roster, and `doubt` says why a person should look."""

    name: str
    id: str
    student: Enrolled | None = None
    doubt: str = ""


class _Proof(IntEnum):
    """Of two hand-ins that seem to be one student's, the one with the greater proof is."""

    HINT = 1  # the typed name, or a part of the file's name
    WHOLE_NAME = 2
    SYSTEM = 3


class _Claim(NamedTuple):
    """The `students` whose a hand-in is: none, one, or a group."""

    students: Sequence[Enrolled]
    proof: int = 0
    doubt: str = ""


def owners(origins: Sequence[Origin], roster: Roster) -> list[list[Owner]]:
    """For each hand-in its owner, or all the members of its group."""
    index = RosterIndex(roster)
    claims = [_claim(origin, index) for origin in origins]
    rivals = defaultdict(list)
    for origin, claim in zip(origins, claims, strict=True):
        for student in claim.students:
            rivals[student].append((origin, claim))
    taken = {student.name for student in roster.students}
    found = []
    for origin, claim in zip(origins, claims, strict=True):
        its_owners = [_owner(origin, claim, student, rivals[student]) for student in claim.students]
        name = origin.shown_name
        if name in taken:  # The roster's student of that name has a row of their own.
            name = f"{name} ({origin.id or '?'})"
        stranger = Owner(name, origin.id, None, its_owners[0].doubt if its_owners else claim.doubt)
        found.append([owner for owner in its_owners if owner.student] or [stranger])
    return found


def _owner(origin: Origin, claim: _Claim, student: Enrolled, rivals: list[tuple[Origin, _Claim]]) -> Owner:
    doubt = claim.doubt
    if len(rivals) > 1:
        named = ", ".join(f"{each.id or each.name} in {each.system}" if each.system else each.id for each, _ in rivals)
        doubt = f"{len(rivals)} hand-ins seem to be {student.name}'s: {named}."
    if any(other is not claim and other.proof >= claim.proof for _, other in rivals):
        return Owner(origin.name, origin.id, None, doubt)
    is_group = origin.system == "Moodle" and words_of(origin.name) in map(words_of, student.groups)
    return Owner(student.name, origin.id if origin.system and not is_group else student.id, student, doubt)


def _claim(origin: Origin, roster: RosterIndex) -> _Claim:
    # A group's number in Moodle may be some student's number too.
    if origin.system == "Moodle" and not roster.by_name(origin.name) and (members := roster.in_group(origin.name)):
        return _Claim(members, _Proof.SYSTEM)
    if origin.system:
        fitting, proof = roster.in_system(origin.system, origin.name, (*origin.other_ids, origin.id)), _Proof.SYSTEM
    elif fitting := roster.by_whole(origin.name):
        proof = _Proof.WHOLE_NAME
    else:
        fitting, proof = roster.within(origin.name), _Proof.HINT
    if len(fitting) == 1 and origin.system:
        return _Claim(fitting, proof, _doubt_about_name(origin, fitting[0], roster))
    if not fitting and origin.system == roster.roster.system == "Moodle" and not roster.has_names:
        return _Claim([], doubt=f"The worksheet has no number {origin.id}. Is it the worksheet of another assignment?")
    return _claim_with_typed_names(origin, fitting, proof, roster)


def _claim_with_typed_names(origin: Origin, fitting: list[Enrolled], proof: int, roster: RosterIndex) -> _Claim:
    """`fitting` are the students whom the system, the folder or the file's name allows."""
    typed = origin.typed_names
    typed_in = list(
        dict.fromkeys(student for name in typed for student in roster.by_whole(name) or roster.within(name))
    )
    if not fitting and not typed_in:
        fitting = next(filter(None, map(roster.by_name, reversed(origin.folders))), [])
    if len(fitting) == 1 and (not typed_in or fitting[0] in typed_in):
        return _Claim(fitting, proof)
    if len(fitting) == 1 and proof == _Proof.WHOLE_NAME:
        return _Claim(fitting, proof, f"The name that is typed in the notebook is {typed_in[0].name}'s.")
    if len(typed) == len(typed_in) == 1 and (
        typed_in[0] in fitting or (not fitting and _may_be(origin, typed_in[0], roster))
    ):
        return _Claim(typed_in, _Proof.HINT)
    return _Claim([], doubt=roster.doubt([origin.name, *typed], list(dict.fromkeys([*fitting, *typed_in]))))


def _doubt_about_name(origin: Origin, student: Enrolled, roster: RosterIndex) -> str:
    """A single word is a username, or "Participant" under blind marking."""
    words = set(words_of(origin.name))
    is_comparable = origin.system == "Moodle" and len(words) > 1 and roster.has_names
    if is_comparable and words.isdisjoint(words_of(student.written)):
        return f"In the download, number {origin.id} is called {origin.name}. Is the worksheet of this class?"
    return ""


def _may_be(origin: Origin, student: Enrolled, roster: RosterIndex) -> bool:
    """A username or `lesson2.ipynb` may be anyone's. A folder with a stranger's name is not, whatever is typed."""
    if origin.system in _REAL_NAMES:
        return False
    if origin.is_loose or student in roster.near(origin.name):
        return True
    return len([word for word in words_of(origin.name) if word.isalpha()]) < 2
