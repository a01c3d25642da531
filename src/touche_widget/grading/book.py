"""The marks of one lesson, over all runs: who is who, and whom a person should look at."""

from __future__ import annotations

import tempfile
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from ..course.result import title_of
from ..hand_ins.canvas import assignment_column
from ..hand_ins.matching import RosterMatch, match
from ..hand_ins.names import unique_names
from ..hand_ins.roster import Enrolled, Roster, read_roster
from ..hand_ins.spreadsheet import LARGEST_FILE
from ..support.errors import BadInput
from ..support.files import FileName, read_bytes
from .entry import BookEntry, plain_key, plain_name
from .outline import LessonOutline
from .student import Student

NOT_REACHED = "Grading was stopped before this file was done."
HOW_TO_NAME = "To say whose it is, type that student's name over this one in grades.csv."


class KeptRoster(NamedTuple):
    """A roster with the bytes of its file, so that later runs can do without it. `column` is Canvas's assignment."""

    roster: Roster
    data: bytes
    column: str | None = None

    @classmethod
    def read(cls, path: FileName) -> KeptRoster:
        return cls(read_roster(path), read_bytes(path, LARGEST_FILE))

    @classmethod
    def from_bytes(cls, data: bytes, column: str | None) -> KeptRoster:
        with tempfile.TemporaryDirectory() as folder:
            Path(folder, "roster").write_bytes(data)
            return cls(read_roster(Path(folder, "roster")), data, column)


class WrittenRow(NamedTuple):
    """A row as it was put in `grades.csv`: the number of its entry, the hand-in that counted, and its cells."""

    entry: int
    hand_in: str
    cells: dict[str, str]


@dataclass
class Book:
    """`skipped` says why each file was not graded; the `strays` among them are nobody's.

    written: each row that was ever put in `grades.csv`, by its code, the latest last.
    seen: the cells of a row when it was last read, by the name of the file and the code.
    """

    lesson: LessonOutline
    entries: list[BookEntry] = field(default_factory=list)
    skipped: dict[str, str] = field(default_factory=dict)
    strays: list[str] = field(default_factory=list)
    kept: KeptRoster | None = None
    written: dict[str, WrittenRow] = field(default_factory=dict)
    seen: dict[str, dict[str, str]] = field(default_factory=dict)
    separator: str = ","
    decimal_sign: str = "."

    def add(self, students: Sequence[Student], skipped: Mapping[str, str], strays: Iterable[str] = ()) -> None:
        """Add a run. Two students of one run never come to share an entry."""
        free, unsure = list(self.entries), []
        for student in students:
            if entry := self._surely_of(student, free):
                free.remove(entry)
                entry.take(student)
            else:
                unsure.append(student)
        times = Counter(plain_key(student.name) for student in unsure)
        for student in unsure:
            namesakes = _namesakes(student, free)
            possible = [entry for entry in namesakes if not _have_other_ids(entry.student, student)]
            if len(possible) == times[plain_key(student.name)] == 1:
                free.remove(possible[0])
                possible[0].take(student)
            elif any(entry.student.file for entry in namesakes) and self.kept is None:
                self.new_entry(student).remark = f"An earlier hand-in has this name too. {HOW_TO_NAME}"
            else:
                self.new_entry(student)
        self._join_renamed_files(students, free)
        graded = {entry.student.file for entry in self.entries if entry.student.outcomes}
        self.skipped = {file: why for file, why in sorted({**self.skipped, **skipped}.items()) if file not in graded}
        self.strays = sorted({*self.strays, *strays} & set(self.skipped))
        self.match_roster()

    def _join_renamed_files(self, students: Sequence[Student], unclaimed: Sequence[BookEntry]) -> None:
        """A teacher may say whose a notebook is by renaming its file, and grading it again."""
        digests = {student.digest for student in students if student.digest}
        for old in unclaimed:
            if (old.doubt or old.student.is_nameless) and old.student.digest in digests:
                twins = [e for e in self.entries if e.student.digest == old.student.digest and e not in unclaimed]
                if len(twins) == 1 and not twins[0].student.is_nameless:
                    self.skipped.pop(old.student.file, None)
                    old.student = old.student._replace(file="", digest="")
                    self.join(old, twins[0])

    def new_entry(self, student: Student) -> BookEntry:
        numbers = [entry.number for entry in self.entries] + [row.entry for row in self.written.values()]
        self.entries.append(BookEntry(max(numbers, default=0) + 1, student))
        return self.entries[-1]

    def join(self, entry: BookEntry, into: BookEntry) -> None:
        """Make one entry of two. Where both have a hand-in, the one that came later counts."""
        if entry.student.file and (entry.number > into.number or not into.student.outcomes):
            into.take(entry.student)
        elif entry.student.digest:
            into.replaced.append(entry.student.digest)
        into.known_as += [entry.student.name, *entry.known_as]
        into.replaced += entry.replaced
        into.corrections |= entry.corrections
        into.comment = "\n".join(dict.fromkeys(filter(None, (into.comment, entry.comment))))
        into.projected |= entry.projected
        into.own_cells |= entry.own_cells
        self.entries.remove(entry)
        for code, row in self.written.items():
            if row.entry == entry.number:
                self.written[code] = row._replace(entry=into.number)

    def use_roster(self, kept: KeptRoster) -> None:
        if self.kept is None or self.kept.data != kept.data:
            self.entries = [entry for entry in self.entries if entry.student.file or entry.has_teachers_work]
            for entry in self.entries:
                entry.student = entry.student._replace(on_roster_as="", doubt="")
        self.kept = kept._replace(column=kept.column or (self.kept.column if self.kept else None))
        self.match_roster()

    def use_column(self, column: str | None) -> None:
        if column is None:
            return
        if self.kept is None:
            raise BadInput("column_without_roster", "To choose a column, give Canvas's gradebook as the roster.")
        assignment_column(self.kept.roster.sheet, self.lesson.title, column)
        self.kept = self.kept._replace(column=column)

    def match_roster(self) -> None:
        """Give each student of the roster one entry."""
        if self.kept is None:
            return
        roster = self.kept.roster
        claims: defaultdict[Enrolled, list[BookEntry]] = defaultdict(list)
        for entry in self.entries:
            found = self._look_up(entry.student)
            entry.enrolled, entry.doubt = None, found.doubt
            if found.student is not None:
                claims[found.student].append(entry)
        for enrolled in roster.students:
            handed_in = [entry for entry in claims[enrolled] if entry.student.file]
            if len(handed_in) > 1:
                for entry in handed_in:
                    entry.doubt = f"{len(handed_in)} hand-ins fit {enrolled.name} on the roster."
                continue
            blank = Student(enrolled.name, on_roster_as=enrolled.name)
            first, *others = handed_in + [e for e in claims[enrolled] if not e.student.file] or [self.new_entry(blank)]
            first.enrolled = enrolled
            for other in others:
                self.join(other, first)

    def knows(self, student: Student) -> bool:
        return bool(self._surely_of(student, self.entries) or _namesakes(student, self.entries))

    def is_of_another_class(self, other: Book) -> bool:
        """Whether both have a roster, and most of the shorter one is not on the other."""
        if self.kept is None or other.kept is None:
            return False
        shorter, longer = sorted((self.kept.roster, other.kept.roster), key=lambda roster: len(roster.students))
        on_both = sum(bool(match(longer, each.written, each.id, shorter.system).student) for each in shorter.students)
        return 2 * on_both < len(shorter.students)

    def by_name(self) -> dict[str, BookEntry]:
        """The entries in the order of their names, each under a name that is theirs alone."""
        entries = sorted(self.entries, key=lambda entry: entry.number)
        students = [(entry.enrolled or entry.student, entry.student.file.rpartition("/")[2]) for entry in entries]
        names = unique_names([(student.name, student.id or file) for student, file in students])
        return dict(sorted(zip(names, entries, strict=True), key=lambda item: item[0].casefold()))

    def usual_out_of(self) -> float:
        """What most totals are out of."""
        scores = (entry.score(self.lesson) for entry in self.entries)
        counts = Counter(score.out_of for score in scores if score.share is not None and score.out_of)
        return max(counts, key=lambda out_of: (counts[out_of], out_of), default=self.lesson.points)

    def missing(self) -> list[str]:
        return [name for name, entry in self.by_name().items() if entry.enrolled and not entry.student.file]

    def to_look_at(self) -> dict[str, str]:
        """For each student or file, why a person should look. What cannot be checked comes first."""
        entries = sorted(self.by_name().items(), key=lambda item: not item[1].score(self.lesson).undecided)
        marked = {column for entry in self.entries for column in entry.corrections}
        students = {name: " ".join(why) for name, entry in entries if (why := self._concerns(entry, marked))}
        return students | {file: self.skipped[file] for file in self.strays if file not in students}

    def summary(self) -> str:
        graded = sum(bool(entry.student.outcomes) for entry in self.entries)
        counts = f"{graded} of {len(self.entries)} students graded. Files not graded: {len(self.skipped)}."
        return f"Grading was stopped, and is unfinished. {counts}" if NOT_REACHED in self.skipped.values() else counts

    def _concerns(self, entry: BookEntry, marked: set[str]) -> list[str]:
        score, student = entry.score(self.lesson), entry.student
        unchecked: defaultdict[str, list[str]] = defaultdict(list)
        for number in score.undecided:
            outcome = entry.outcome(number)
            why = f"cannot be checked. {outcome.reason}".strip() if outcome else "cannot count without a credit."
            unchecked[why].append(title_of(number))
        found = [f"{', '.join(titles)} {why}" for why, titles in unchecked.items()]
        if student.note and (student.outcomes or score.total is None):
            found.append(student.note)
        if columns := entry.overtaken():
            found.append(
                f"There is a new hand-in since you filled in {', '.join(columns)}. What you typed still counts."
            )
        if score.total is not None and score.out_of is not None and score.total > score.out_of:
            found.append(f"The total, {score.total:g}, is more than the {score.out_of:g} that it is out of.")
        if score.out_of == 0 and not score.undecided:
            found.append("No exercise is left that counts.")
        forgotten = [c for c in self.lesson.discuss_columns if c in marked and c not in entry.corrections]
        if forgotten and student.outcomes:
            found.append(f"Others have a mark for {', '.join(forgotten)}. Without one, it is left out of this total.")
        if student.is_nameless and entry.enrolled is None:
            found.append(f"No name was found in the notebook, or in the name of its file. {HOW_TO_NAME}")
        elif entry.doubt:
            found.append(f"{entry.doubt} {HOW_TO_NAME}" if student.file else entry.doubt)
        return list(filter(None, (*found, student.caution, entry.remark)))

    def _look_up(self, student: Student) -> RosterMatch:
        if self.kept is None or student.doubt:
            return RosterMatch(None, student.doubt)
        settled = next((each for each in self.kept.roster.students if each.name == student.on_roster_as), None)
        return RosterMatch(settled) if settled else match(self.kept.roster, student.name, student.id, student.system)

    def _surely_of(self, student: Student, entries: Sequence[BookEntry]) -> BookEntry | None:
        """The entry that has this student's id, or this very file, or their place on the roster."""
        same_id = (
            entry
            for entry in entries
            if student.id
            and entry.student.id == student.id
            and (student.system == entry.student.system != "" or entry.goes_by(student.name))
        )
        same_file = (entry for entry in entries if _has_file_of(entry, student))
        if entry := next(same_id, None) or next(same_file, None):
            return entry
        enrolled = self._look_up(student).student
        return next((entry for entry in entries if enrolled is not None and entry.enrolled == enrolled), None)


def _namesakes(student: Student, entries: Sequence[BookEntry]) -> list[BookEntry]:
    """Whom the roster did not confirm gets no student of the roster by name, unless the teacher once said so."""
    if student.is_nameless:
        return []
    alike = [e for e in entries if e.goes_by(student.name) and (e.enrolled is None or student.name in e.known_as)]
    return [entry for entry in alike if plain_name(entry.student.name) == student.name] or alike


def _has_file_of(entry: BookEntry, student: Student) -> bool:
    """Two students may hand in the same bytes, so the name must fit too."""
    known = entry.student
    if known.digest and student.digest:
        is_same = student.digest in (known.digest, *entry.replaced)
    else:
        is_same = known.file == student.file != ""
    return is_same and entry.goes_by(student.name) and not _have_other_ids(known, student)


def _have_other_ids(one: Student, other: Student) -> bool:
    are_comparable = one.system == other.system or not (one.system and other.system)
    return bool(one.id and other.id) and one.id != other.id and are_comparable
