"""What one run of the grader found out about one student."""

from __future__ import annotations

from collections.abc import Mapping
from difflib import get_close_matches
from typing import NamedTuple

from ..course.result import Number
from ..hand_ins.owners import Origin
from .outcome import ExerciseOutcome


class Student(NamedTuple):
    """`id`, `late` and `time` come from the school's `system`. There are no `outcomes` if nothing could be graded.

    faults: which lines failed.
    digest: of the bytes of `file`, to tell a new hand-in from one that is graded again.
    on_roster_as: their name on the roster, if their `origin` settled that. `doubt` says why it did not.
    caution: any other reason for the teacher to look at the files.
    is_nameless: the name is only that of a file, such as `02-loops (1)`, which the next student's may have too.
    origin: what the download says of whose it is, until the roster or the teacher has settled that.
    """

    name: str
    id: str = ""
    late: bool | None = None
    time: str = ""
    typed_name: str = ""
    file: str = ""
    note: str = ""
    outcomes: Mapping[Number, ExerciseOutcome] | None = None
    discussed: tuple[tuple[str, str], ...] = ()
    faults: tuple[str, ...] = ()
    system: str = ""
    digest: str = ""
    on_roster_as: str = ""
    doubt: str = ""
    caution: str = ""
    is_nameless: bool = False
    origin: Origin | None = None

    def answer_to(self, question: str) -> str:
        """The lesson may have worded the question a little differently when this student was graded."""
        answers = dict(self.discussed)
        if question in answers:
            return answers[question]
        return next((answers[asked] for asked in get_close_matches(question, answers, 1, 0.8)), "")
