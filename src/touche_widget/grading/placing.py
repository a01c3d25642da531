"""Giving graded hand-ins their places on the roster, whether that came before them, with them or after them."""

from __future__ import annotations

from collections.abc import Sequence

from ..hand_ins.owners import Owner, owners
from ..hand_ins.roster import Roster
from .student import Student


def placed(students: Sequence[Student], roster: Roster) -> list[list[Student]]:
    """Each hand-in under the name of its owner, or once for each member of its group."""
    found = iter(owners([student.origin for student in students if student.origin], roster))
    return [[_as(owner, student) for owner in next(found)] if student.origin else [student] for student in students]


def set_apart(student: Student, holder: Student) -> Student:
    """A hand-in that may not have its place on the roster, because the `holder` has it."""
    return student._replace(
        name=f"{student.name} ({student.id or student.file.rpartition('/')[2]})",
        on_roster_as="",
        doubt=f"{student.name} has handed in {holder.file} already, so this may be somebody else's.",
    )


def _as(owner: Owner, student: Student) -> Student:
    if owner.student is None:
        return student._replace(name=owner.name, on_roster_as="", doubt=owner.doubt)
    return student._replace(
        name=owner.name,
        id=owner.id if student.system else "",
        on_roster_as=owner.name,
        doubt="",
        caution=f"{owner.doubt} {student.caution}".strip(),
        is_nameless=False,
        origin=None,
    )
