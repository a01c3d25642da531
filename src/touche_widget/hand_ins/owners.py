"""Giving each hand-in its student on the roster. Nobody gets work that may be another's, or two hand-ins."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from enum import IntEnum
from pathlib import Path
from typing import NamedTuple

from .clues import Clues, different_people
from .matching import RosterIndex
from .names import one_line, words_of
from .roster import Enrolled
from .systems import Sender

_REAL_NAMES = ("Moodle", "Brightspace", "Teams", "Gradescope", "Canvas")
"""These give a student's name as the school has it. No name that is typed in a notebook outweighs that."""


class Bundle(NamedTuple):
    """The files of one sender, each with its name."""

    sender: Sender
    files: Sequence[tuple[str, Path | None]]


class Owner(NamedTuple):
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
    """The `students` whose a bundle is: none, one, or a group."""

    students: Sequence[Enrolled]
    proof: int = 0
    doubt: str = ""


def owners(bundles: Sequence[Bundle], clues: Clues) -> list[list[Owner]]:
    """For each bundle its owner, or all the members of its group."""
    if clues.roster is None:
        return [[Owner(_shown_name(bundle, clues), bundle.sender.id)] for bundle in bundles]
    claims = [_claim(bundle, clues, clues.roster) for bundle in bundles]
    rivals = defaultdict(list)
    for bundle, claim in zip(bundles, claims, strict=True):
        for student in claim.students:
            rivals[student].append((bundle, claim))
    taken = {student.name for student in clues.roster.roster.students}
    found = []
    for bundle, claim in zip(bundles, claims, strict=True):
        its_owners = [_owner(bundle, claim, student, rivals[student]) for student in claim.students]
        if not any(owner.student for owner in its_owners):
            name = _shown_name(bundle, clues)
            # The roster's student of that name has a row of their own.
            name = f"{name} ({bundle.sender.id or '?'})" if name in taken else name
            its_owners = [Owner(name, bundle.sender.id, None, its_owners[0].doubt if its_owners else claim.doubt)]
        found.append([owner for owner in its_owners if owner.student] or its_owners)
    return found


def _owner(bundle: Bundle, claim: _Claim, student: Enrolled, rivals: list[tuple[Bundle, _Claim]]) -> Owner:
    sender, others = bundle.sender, [rival for rival in rivals if rival[0] is not bundle]
    doubt = claim.doubt
    if others:
        named = ", ".join(_label(its_bundle.sender) for its_bundle, _ in rivals)
        doubt = (
            f"{len(rivals)} hand-ins seem to be {student.name}'s: {named}. "
            "Remove what does not count, or give it the name of the right student, and grade again."
        )
    if any(other.proof >= claim.proof for _, other in others):
        return Owner(sender.name, sender.id, None, doubt)
    is_group = sender.system == "Moodle" and words_of(sender.name) in map(words_of, student.groups)
    return Owner(student.name, sender.id if sender.system and not is_group else student.id, student, doubt)


def _claim(bundle: Bundle, clues: Clues, roster: RosterIndex) -> _Claim:
    sender = bundle.sender
    # A group's number in Moodle may be some student's number too.
    if sender.system == "Moodle" and not roster.by_name(sender.name) and (members := roster.in_group(sender.name)):
        return _Claim(members, _Proof.SYSTEM)
    if sender.is_loose and not _is_work(bundle, clues):
        return _Claim([])
    if sender.system:
        by_ids = (roster.by_id(its_id, sender.name, sender.system) for its_id in (*sender.other_ids, sender.id))
        fitting, proof = next(filter(None, by_ids), None) or _by_name_in_system(sender, roster), _Proof.SYSTEM
    elif fitting := roster.by_whole(sender.name):
        proof = _Proof.WHOLE_NAME
    else:
        fitting, proof = roster.within(sender.name), _Proof.HINT
    if len(fitting) == 1 and sender.system:
        return _Claim(fitting, proof)
    if not fitting and sender.system == roster.roster.system == "Moodle" and not roster.has_names:
        return _Claim([], doubt=f"The worksheet has no number {sender.id}. Is it the worksheet of another assignment?")
    typed = different_people(clues.glance(*file).typed_name for file in bundle.files)
    typed_in = list(
        dict.fromkeys(student for name in typed for student in roster.by_whole(name) or roster.within(name))
    )
    if len(fitting) == 1 and (not typed_in or fitting[0] in typed_in):
        return _Claim(fitting, proof)
    if len(fitting) == 1 and proof == _Proof.WHOLE_NAME:
        return _Claim(fitting, proof, f"The name that is typed in the notebook is {typed_in[0].name}'s.")
    if len(typed) == len(typed_in) == 1 and (
        typed_in[0] in fitting or (not fitting and _may_be(sender, typed_in[0], roster))
    ):
        return _Claim(typed_in, _Proof.HINT)
    names = [sender.name, *typed]
    return _Claim([], doubt=roster.doubt(names, list(dict.fromkeys([*fitting, *typed_in]))))


def _by_name_in_system(sender: Sender, roster: RosterIndex) -> list[Enrolled]:
    """A user's id in Canvas never changes, so one that Canvas's own gradebook lacks is at most a namesake's."""
    return [] if sender.system == roster.roster.system == "Canvas" else roster.by_name(sender.name)


def _may_be(sender: Sender, student: Enrolled, roster: RosterIndex) -> bool:
    """A username or `lesson2.ipynb` may be anyone's. A folder with a stranger's name is not, whatever is typed."""
    if sender.system in _REAL_NAMES:
        return False
    if sender.is_loose or student in roster.near(sender.name):
        return True
    return len([word for word in words_of(sender.name) if word.isalpha()]) < 2


def _is_work(bundle: Bundle, clues: Clues) -> bool:
    """A stray file among the hand-ins, such as the roster itself, is nobody's."""
    [(name, path)] = bundle.files
    return ".ipynb" in name.lower() or bool(clues.glance(name, path).digest)


def _shown_name(bundle: Bundle, clues: Clues) -> str:
    """Google Classroom gives a file as its student named it, which is often not after themselves."""
    typed = clues.glance(*bundle.files[0]).typed_name if bundle.sender.is_loose else ""
    return one_line(typed, 100) or bundle.sender.name


def _label(sender: Sender) -> str:
    return f"{sender.name} in {sender.system}" if sender.system else sender.id
