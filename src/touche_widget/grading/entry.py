"""One student's line in the marks of a lesson: the hand-in that counts, and what the teacher has made of it."""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from ..course.result import Number
from ..hand_ins.names import name_key
from ..hand_ins.roster import Enrolled
from .outcome import ExerciseOutcome
from .outline import LessonOutline
from .student import Student

TOTAL, OUT_OF = "total", "out of"
EARLIER_CAME_AGAIN = "An earlier hand-in was graded again. The later one still counts."
MAY_BE_NEW = (
    "Its credits are not those that version 0.1 gave, so this may be a new hand-in since your correction. "
    "What you typed still counts."
)
NOT_IN_THAT_RUN = ExerciseOutcome(
    "cannot be checked", reason="The lesson did not have it when this notebook was graded. Grade the notebook again."
)


class Correction(NamedTuple):
    """A number that the teacher typed, or `None` for `skip`. `hand_in` is the one that they saw."""

    value: float | None
    hand_in: str


class LessonScore(NamedTuple):
    """`points` has each column that has a mark. `undecided` are the exercises that wait for the teacher."""

    points: dict[str, float]
    total: float | None
    out_of: float | None
    undecided: list[Number]

    @property
    def share(self) -> float | None:
        """From 0 to 1, or `None` as long as the mark is not fit for a gradebook."""
        if self.total is None or not self.out_of or self.undecided or self.total > self.out_of:
            return None
        return self.total / self.out_of


@dataclass(eq=False)
class BookEntry:
    """`student` is the hand-in that counts; it has no `file` if there is none. `number` never changes.

    run: which run brought that hand-in.
    known_as: the other names under which their work has come.
    joined_ids: the ids of the rows that the teacher has joined with this one.
    replaced: the hand-ins that counted before.
    remark: what a person should know about the last one that came.
    projected: the answers that the teacher chose for the projector, by their column.
    own_cells: what stands in the columns that the teacher has added.
    """

    number: int
    student: Student
    run: int = 0
    known_as: list[str] = field(default_factory=list)
    joined_ids: list[str] = field(default_factory=list)
    replaced: list[str] = field(default_factory=list)
    remark: str = ""
    corrections: dict[str, Correction] = field(default_factory=dict)
    comment: str = ""
    projected: dict[str, str] = field(default_factory=dict)
    own_cells: dict[str, str] = field(default_factory=dict)
    enrolled: Enrolled | None = None
    doubt: str = ""

    @property
    def hand_in(self) -> str:
        return self.student.digest or self.student.file

    @property
    def id(self) -> str:
        return self.student.id or (self.enrolled.id if self.enrolled else "")

    @property
    def has_teachers_work(self) -> bool:
        return bool(self.corrections or self.comment or self.own_cells)

    @property
    def is_left_out(self) -> bool:
        """The teacher has typed `skip` as the total."""
        return TOTAL in self.corrections and self.corrections[TOTAL].value is None

    def has_other_id_than(self, student: Student) -> bool:
        known = self.student
        are_comparable = known.system == student.system or not (known.system and student.system)
        return bool(known.id and student.id) and are_comparable and student.id not in (known.id, *self.joined_ids)

    def goes_by(self, name: str) -> bool:
        return plain_key(name) in map(plain_key, (self.student.name, *self.known_as))

    def take(self, new: Student) -> None:
        """Let a hand-in count, unless it is an earlier one or cannot be graded. The entry keeps its name."""
        old, hand_in = self.student, new.digest or new.file
        if new.name != old.name and new.name not in self.known_as:
            self.known_as.append(new.name)
        is_another = bool(old.outcomes) and hand_in != self.hand_in
        if old.outcomes and not new.outcomes:
            if is_another:
                self.remark = f"{new.file} came too. {new.note} {old.file} still counts."
            return
        are_dated = bool(old.time and new.time) and old.time != new.time
        if is_another and (new.time < old.time if are_dated else hand_in in self.replaced):
            self.remark = EARLIER_CAME_AGAIN
            return
        if is_another and old.digest:
            self.replaced.append(old.digest)
        if hand_in != self.hand_in or self.remark == EARLIER_CAME_AGAIN:
            self.remark = ""
        if is_another and sum(_credits(new).values()) < sum(_credits(old).values()):
            self.remark = f"This hand-in has fewer credits than {old.file}, which it replaced."
        if old.outcomes and old.file == new.file and not old.digest:  # Version 0.1 kept no digest.
            self.corrections = {name: each._replace(hand_in=hand_in) for name, each in self.corrections.items()}
            if self.corrections and _credits(old) != _credits(new):
                self.remark = MAY_BE_NEW
        self.student = self._renamed(new)

    def _renamed(self, new: Student) -> Student:
        """A hand-in with the name, the id and the place on the roster that this entry has."""
        old, place = self.student, self.enrolled.name if self.enrolled else new.on_roster_as
        is_a_classmates = new.on_roster_as not in ("", place)  # The teacher has given it to this student.
        has_better_id = old.id and ((old.system and old.outcomes) or not new.system)
        source = old if is_a_classmates or has_better_id else new
        # After blind marking, Moodle gives the real name with the same number.
        is_revealed = old.origin and new.origin and old.system and old.id == new.id
        return new._replace(
            name=new.name if is_revealed else old.name,
            id=source.id,
            system=source.system,
            on_roster_as=place,
            doubt=old.doubt and new.doubt,
            is_nameless=old.is_nameless and not place,
            origin=old.origin and new.origin,
        )

    def outcome(self, number: Number) -> ExerciseOutcome | None:
        return self.student.outcomes.get(number, NOT_IN_THAT_RUN) if self.student.outcomes else None

    def own_credit(self, number: Number) -> float | None:
        """What the grader gave."""
        outcome = self.outcome(number)
        return None if outcome is None or outcome.state == "cannot be checked" else outcome.credit

    def score(self, lesson: LessonOutline) -> LessonScore:
        typed = {column: correction.value for column, correction in self.corrections.items()}
        exercises = lesson.exercise_columns
        given = {column: self.own_credit(number) for column, number in exercises.items()} | typed
        points = {c: value for c in (*exercises, *lesson.discuss_columns) if (value := given.get(c)) is not None}
        unmarked: list[Number] = [
            n for c, n in exercises.items() if n != "extra" and c not in points and c not in typed
        ]
        counted = [value for column, value in points.items() if exercises.get(column) != "extra"]
        total, out_of = typed.get(TOTAL), typed.get(OUT_OF)
        if self.is_left_out:
            return LessonScore(points, None, None, [])
        if total is not None:  # It is the teacher's mark for the whole lesson.
            return LessonScore(points, total, out_of or len(counted) + len(unmarked), [])
        if not counted and not self.student.outcomes:
            return LessonScore(points, None, out_of, [])
        return LessonScore(points, round(float(sum(counted)), 2), out_of or len(counted), unmarked)

    def on_projector(self, lesson: LessonOutline) -> dict[str, str]:
        """The chosen answers by their column. One that was handed in since then is not chosen."""
        answers = {column: self.student.answer_to(question) for column, question in lesson.discuss_columns.items()}
        return {column: answer for column, answer in answers.items() if answer and self.projected.get(column) == answer}

    def overtaken(self) -> list[str]:
        """The columns that the teacher filled in for another hand-in than the one that counts now."""
        return [column for column, correction in self.corrections.items() if correction.hand_in != self.hand_in]


def plain_name(name: str) -> str:
    """A name without the id that keeps it apart from a namesake's."""
    return re.sub(r" \([^()]*\)$", "", name)


def plain_key(name: str) -> str:
    """What a name has in common with its other spellings."""
    return name_key(plain_name(name)) or name


def _credits(student: Student) -> dict[Number, float]:
    return {number: outcome.credit for number, outcome in (student.outcomes or {}).items()}
