"""Marks that are made up, so that no notebook has to run, and a teacher who edits them."""

import csv
import io
from html.parser import HTMLParser

from touche_widget.grading.book import KeptRoster
from touche_widget.grading.grades import Grades, GradingRun
from touche_widget.grading.outcome import ExerciseOutcome
from touche_widget.grading.outline import LessonOutline
from touche_widget.grading.student import Student

LOOPS = LessonOutline("02-loops", "Lesson 2: Loops", {1: "one", 2: "two", "extra": "more"}, ("why?", "how?"), ("mask",))
SHAPES = LessonOutline("03-shapes", "Lesson 3: Shapes", {1: "turn", 2: "flip", 3: "find"})
UNCHECKED = ExerciseOutcome("cannot be checked", reason="It needs numba, which this computer lacks.")


def outcome(credit):
    if isinstance(credit, ExerciseOutcome):
        return credit
    return ExerciseOutcome("solved", 1.0) if credit == 1 else ExerciseOutcome("wrong", float(credit), "It is off.")


def student(name, *credits, lesson=LOOPS, **fields):
    """The exercises without a credit are solved. Other credits make another hand-in."""
    outcomes = dict(zip(lesson.exercises, map(outcome, (*credits, 1, 1, 1)), strict=False))
    return Student(name, **{"file": f"{name}.ipynb", "digest": f"{name}{credits}", "outcomes": outcomes} | fields)


def in_moodle(name, its_id, *credits, **fields):
    return student(name, *credits, id=str(its_id), system="Moodle", **fields)


def grades(*students, lesson=LOOPS, roster=None, skipped=(), strays=()):
    kept = roster and KeptRoster.from_bytes(roster.encode(), None)
    return Grades(GradingRun(lesson, students, dict(skipped), strays, kept))


def worksheet(names, maximum=10):
    """Moodle's grading worksheet, from {id: name}."""
    head = "Identifier,Full name,Email address,Status,Grade,Maximum Grade,Grade can be changed,"
    head += "Last modified (submission),Last modified (grade),Feedback comments\n"
    return head + "".join(
        f"Participant {its_id},{name},{'.'.join(name.lower().split())}@example.org,Submitted,,{maximum:.2f},Yes,-,-,\n"
        for its_id, name in names.items()
    )


def rows(path, by="name"):
    text = path.read_text(encoding="utf-8-sig")
    separator = max(",;\t", key=text.partition("\n")[0].count)
    return {row[by].removeprefix("'"): row for row in csv.DictReader(io.StringIO(text), delimiter=separator)}


def column(path, name, by="name"):
    return {key: row[name] for key, row in rows(path, by).items()}


def save(path, table, separator=",", encoding="utf-8"):
    columns = dict.fromkeys(name for row in table for name in row)
    with path.open("w", encoding=encoding, errors="replace", newline="") as file:
        writer = csv.DictWriter(file, columns, delimiter=separator)
        writer.writeheader()
        writer.writerows(table)


def correct(folder, changes, **how):
    """Type {name: {column: text}} in grades.csv."""
    table = rows(folder / "grades.csv")
    save(folder / "grades.csv", [row | changes.get(name, {}) for name, row in table.items()], **how)


class Page(HTMLParser):
    """The `tags` of a page with their attributes, and its `text` on one line."""

    def __init__(self, path):
        super().__init__()
        self.tags, self._parts = [], []
        self.feed("<body" + path.read_text(encoding="utf-8").partition("<body")[2])
        self.text = " ".join("".join(self._parts).split())

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, dict(attributes)))

    def handle_data(self, data):
        self._parts.append(data)

    def all(self, name):
        return [attributes for tag, attributes in self.tags if tag == name]
