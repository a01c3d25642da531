"""The marks of one lesson, over all runs: who is who, and whom a person should look at."""

from __future__ import annotations

import tempfile
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from ..hand_ins.canvas import assignment_column
from ..hand_ins.clues import different_people
from ..hand_ins.matching import RosterMatch, are_of_one_class, match
from ..hand_ins.names import is_near_name, unique_names
from ..hand_ins.roster import Enrolled, Roster, read_roster
from ..hand_ins.spreadsheet import LARGEST_FILE
from ..support.errors import BadInput
from ..support.files import FileName, read_bytes
from .concerns import HOW_TO_NAME, concerns_about
from .entry import BookEntry, plain_key, plain_name
from .outline import LessonOutline
from .placing import placed, set_apart
from .student import Student

NOT_REACHED = "Grading was stopped before this file was done."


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

    def write_tables_like(self, others: Iterable[Book]) -> None:
        """The teacher's spreadsheet is the one with which the table of some lesson was saved."""
        for other in others:
            if (other.separator, other.decimal_sign) != (",", "."):
                self.separator, self.decimal_sign = other.separator, other.decimal_sign

    def add(self, students: Sequence[Student], skipped: Mapping[str, str], strays: Iterable[str] = ()) -> None:
        """Add a run. Two students of one run never come to share an entry."""
        students = list(map(self._unless_namesake, self._placed(students)))
        free, unsure = list(self.entries), []
        counted = {entry: entry.hand_in for entry in self.entries}
        for student in students:
            if entry := self._surely_of(student, free):
                free.remove(entry)
                entry.take(student)
            else:
                unsure.append(student)
        times = Counter(plain_key(student.name) for student in unsure)
        for student in unsure:
            namesakes = _namesakes(student, free)
            possible = [entry for entry in namesakes if not _seem_two(entry, student)]
            if len(possible) == times[plain_key(student.name)] == 1:
                free.remove(possible[0])
                possible[0].take(student)
            elif any(entry.student.file for entry in namesakes) and self.kept is None:
                self.new_entry(student).remark = f"An earlier hand-in has this name too. {HOW_TO_NAME}"
            else:
                self.new_entry(student)
        run = max((entry.run for entry in self.entries), default=0) + 1
        for entry in self.entries:
            if entry.hand_in != counted.get(entry):
                entry.run = run
        self._join_renamed_files(students, free)
        graded = {entry.student.file for entry in self.entries if entry.student.outcomes}
        self.skipped = {file: why for file, why in sorted({**self.skipped, **skipped}.items()) if file not in graded}
        self.strays = sorted({*self.strays, *strays} & set(self.skipped))
        self.match_roster()

    def _placed(self, students: Sequence[Student]) -> Sequence[Student]:
        return students if self.kept is None else [s for group in placed(students, self.kept.roster) for s in group]

    def _unless_namesake(self, student: Student) -> Student:
        """Work that came under another id is not replaced, even if the roster has only one student of this name."""
        holder = self._holder_of(student, self.entries)
        if holder is not None and holder.student.outcomes and holder.has_other_id_than(student):
            return set_apart(student, holder.student)
        return student

    def _join_renamed_files(self, students: Sequence[Student], unclaimed: Sequence[BookEntry]) -> None:
        """A teacher may say whose a notebook is by renaming its file, and grading it again."""
        digests = {student.digest for student in students if student.digest}
        for old in unclaimed:
            if (old.doubt or old.student.is_nameless) and old.student.digest in digests:
                twins = [e for e in self.entries if e.student.digest == old.student.digest and e not in unclaimed]
                if len(twins) == 1 and _may_be_renamed(old, twins[0].student):
                    self.skipped.pop(old.student.file, None)
                    old.student = old.student._replace(file="", digest="")
                    self.join(old, twins[0])

    def new_entry(self, student: Student) -> BookEntry:
        numbers = [entry.number for entry in self.entries] + [row.entry for row in self.written.values()]
        self.entries.append(BookEntry(max(numbers, default=0) + 1, student))
        return self.entries[-1]

    def join(self, entry: BookEntry, into: BookEntry) -> None:
        """Make one entry of two. Where both have a hand-in, that of `entry` counts, unless it came earlier."""
        if entry.student.file and (entry.run >= into.run or not into.student.outcomes):
            into.take(entry.student)
            into.run = max(entry.run, into.run)
        elif entry.student.digest:
            into.replaced.append(entry.student.digest)
        into.known_as += [entry.student.name, *entry.known_as]
        into.joined_ids += filter(None, [entry.student.id, *entry.joined_ids])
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
        is_new = self.kept is None or self.kept.data != kept.data
        self.kept = kept._replace(column=kept.column or (self.kept.column if self.kept else None))
        if is_new:
            self.entries = [entry for entry in self.entries if entry.student.file or entry.has_teachers_work]
            for entry in self.entries:
                entry.student = entry.student._replace(on_roster_as="", doubt="")
            self._place_the_unsettled(kept.roster)
        self.match_roster()

    def _place_the_unsettled(self, roster: Roster) -> None:
        """Look on a new roster for those whom neither an earlier one nor the teacher has named."""
        unsettled = [entry for entry in self.entries if entry.student.origin]
        settled = [entry.student for entry in self.entries if entry.student.file and not entry.student.origin]
        holders = {enrolled.name: each for each in settled if (enrolled := self._look_up(each).student)}
        for entry, group in zip(unsettled, placed([entry.student for entry in unsettled], roster), strict=True):
            entry.student, *partners = (
                set_apart(each, holders[each.on_roster_as]) if each.on_roster_as in holders else each for each in group
            )
            for partner in partners:
                twin = self.new_entry(partner)
                twin.corrections, twin.comment = dict(entry.corrections), entry.comment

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

    def students_known_of(self, run: Book) -> int:
        """How many of those who handed in for a run have an entry here."""
        students = self._placed([entry.student for entry in run.entries if entry.student.file])
        return sum(bool(self._surely_of(each, self.entries) or _namesakes(each, self.entries)) for each in students)

    def is_of_another_class(self, other: Book) -> bool:
        """Whether both have a roster, and most of the shorter one is not on the other."""
        if self.kept is None or other.kept is None:
            return False
        # A roster that fits none of the hand-ins was given by mistake.
        both_fit = all(any(entry.enrolled and entry.student.file for entry in book.entries) for book in (self, other))
        return both_fit and not are_of_one_class(self.kept.roster, other.kept.roster)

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
        students = {name: " ".join(why) for name, e in entries if (why := concerns_about(e, self.lesson, marked))}
        return students | {file: self.skipped[file] for file in self.strays if file not in students}

    @property
    def graded(self) -> int:
        return sum(bool(entry.student.outcomes) for entry in self.entries)

    def summary(self) -> str:
        counts = f"{self.graded} of {len(self.entries)} students graded. Files not graded: {len(self.skipped)}."
        return f"Grading was stopped, and is unfinished. {counts}" if NOT_REACHED in self.skipped.values() else counts

    def _look_up(self, student: Student) -> RosterMatch:
        if self.kept is None or student.doubt:
            return RosterMatch(None, student.doubt)
        settled = next((each for each in self.kept.roster.students if each.name == student.on_roster_as), None)
        return RosterMatch(settled) if settled else match(self.kept.roster, student.name, student.id, student.system)

    def _surely_of(self, student: Student, entries: Sequence[BookEntry]) -> BookEntry | None:
        """The entry that has this very file, or else this student's place on the roster, or else their id."""
        holder = self._holder_of(student, entries)
        same_file = next((entry for entry in entries if _has_file_of(entry, student)), None)
        if same_file is not None or (holder is not None and holder.student.file):
            return same_file or holder
        if holder is not None:  # Their earlier work may have come under a name that was not quite right.
            entries = [e for e in entries if e.enrolled is None and is_near_name(e.student.name, student.name)]
        # A username with a _ in it can be cut in more ways than one.
        for its_id in filter(None, (*(student.origin.other_ids if student.origin else ()), student.id)):
            for entry in entries:
                is_one_system = student.system == entry.student.system != ""
                if its_id in (entry.student.id, *entry.joined_ids) and (is_one_system or entry.goes_by(student.name)):
                    return entry
        return holder

    def _holder_of(self, student: Student, entries: Sequence[BookEntry]) -> BookEntry | None:
        """The entry that has this student's place on the roster."""
        enrolled = self._look_up(student).student
        return next((entry for entry in entries if enrolled is not None and entry.enrolled == enrolled), None)


def _namesakes(student: Student, entries: Sequence[BookEntry]) -> list[BookEntry]:
    """Whom the roster did not confirm gets no student of the roster by name, unless the teacher once said so."""
    if student.is_nameless:
        return []
    alike = [e for e in entries if e.goes_by(student.name) and (e.enrolled is None or student.name in e.known_as)]
    return [entry for entry in alike if plain_name(entry.student.name) == student.name] or alike


def _seem_two(entry: BookEntry, student: Student) -> bool:
    """Whether namesakes have other ids, or other names in their notebooks: one folder may serve for all late work."""
    typed = different_people([entry.student.typed_name, student.typed_name])
    is_shared = not student.system and len(typed) > 1 and not any(is_near_name(name, student.name) for name in typed)
    return is_shared or entry.has_other_id_than(student)


def _has_file_of(entry: BookEntry, student: Student) -> bool:
    """Two students may hand in the same bytes, so the name must fit too."""
    known = entry.student
    if known.digest and student.digest:
        is_same = student.digest in (known.digest, *entry.replaced)
    else:
        is_same = known.file == student.file != ""
    return is_same and entry.goes_by(student.name) and not entry.has_other_id_than(student)


def _may_be_renamed(old: BookEntry, twin: Student) -> bool:
    """Or else the same bytes are a classmate's copy, and the student who is named in the download keeps their row."""
    is_loose = old.student.is_nameless or (old.student.origin is not None and old.student.origin.is_loose)
    return not twin.is_nameless and (is_loose or twin.name in old.doubt)
