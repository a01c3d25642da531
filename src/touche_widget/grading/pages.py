"""The pages for the teacher, the projector and each student. They need no network, and have no script."""

from __future__ import annotations

import base64
import html
import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ..course.result import title_of
from ..support.pages import render
from .book import Book
from .entry import TOTAL, BookEntry
from .mistakes import CommonMistake, mistakes_in
from .name_filter import NameFilter
from .outcome import SIGNS, ExerciseOutcome
from .outline import LessonOutline

POLICY = "default-src 'none'; img-src data:; style-src 'unsafe-inline'"
SHOWN_MISTAKES = 8
SHOWN_FAULTS = 10
LONGEST_ANSWER = 3000

# Under any other label of an example stands what a student's code made.
_OUR_VALUES = ("when ", "it should return", "it fails with")
# A board, a move, a yes or no, or small numbers. Nothing can be spelled with these, not even a student's number.
_WORDLESS = re.compile(
    r"(?:True|False|None|array|(?:10|[2-9AJQK])[CDHS]@|\b[a-l](?=\d)|\d{1,3}(?!\d)|(?<=\.)\d++|[X\s.,()\[\]{}:…'!-])*+"
)


class MistakeSlide(NamedTuple):
    """All that the projector is told of a mistake."""

    exercise: str
    students: int
    example: ExerciseOutcome


def class_page(book: Book, links: Mapping[str, str], notes: Sequence[str]) -> str:
    """`links` lead to the students' pages, and `notes` are about the uploads."""
    entries, concerns = book.by_name(), book.to_look_at()
    scores = {name: entry.score(book.lesson) for name, entry in entries.items()}
    common, others = mistakes_in(book)
    return _page(
        "class.html",
        book.lesson.title,
        book.lesson,
        book=book,
        entries=entries,
        scores=scores,
        undecided={name: why for name, why in concerns.items() if name in scores and scores[name].undecided},
        concerns=concerns,
        links=links,
        notes=notes,
        common=common,
        others=others,
        most_mistakes=SHOWN_MISTAKES,
    )


def projector_page(book: Book) -> str:
    """The template gets no name and no mark, and of the students' words only those that the teacher has chosen."""
    names, (common, others) = NameFilter(book), mistakes_in(book)
    shown = [entry.on_projector(book.lesson) for entry in book.entries]
    # In the order of the names, the first answer would be known to be Ada's.
    chosen = {
        question: sorted(names.cleaned(answers[column]) for answers in shown if column in answers)
        for column, question in book.lesson.discuss_columns.items()
    }
    return _page(
        "projector.html",
        book.lesson.title,
        book.lesson,
        slides=[_slide(mistake, book.lesson, names) for mistake in common[:SHOWN_MISTAKES]],
        more=sum(len(mistake.names) for mistake in (*common[SHOWN_MISTAKES:], *others)),
        chosen={question: answers for question, answers in chosen.items() if answers},
    )


def feedback_page(lesson: LessonOutline, name: str, entry: BookEntry) -> str:
    return _page(
        "feedback.html",
        f"{name}: {lesson.title}",
        lesson,
        name=name,
        entry=entry,
        score=entry.score(lesson),
        is_total_set=TOTAL in entry.corrections and not entry.is_left_out,
        most_faults=SHOWN_FAULTS,
    )


def _slide(mistake: CommonMistake, lesson: LessonOutline, names: NameFilter) -> MistakeSlide:
    shown = mistake.shown
    inputs = [label for label in dict(shown.listing) | dict(shown.pictures) if label.startswith("when ")]
    # A student may have given an argument any name.
    labels = {
        label: f"when argument {place} is"
        for place, label in enumerate(inputs, 1)
        if label.removeprefix("when ").removesuffix(" is") not in lesson.parameters
    }
    listing = tuple(
        (labels.get(label, label), text)
        for label, text in shown.listing
        if label.startswith(_OUR_VALUES) or _WORDLESS.fullmatch(text)
    )
    pictures = tuple((labels.get(caption, caption), svg) for caption, svg in shown.pictures if not _quotes_text(svg))
    if "the squares that differ" in dict(pictures):
        listing = tuple(item for item in listing if item[0].startswith("when "))  # The picture has both answers.
    # A heading is in our words, but it may quote the number that was answered.
    heading = re.sub(r"\d+", lambda number: names.cleaned(number[0]), shown.heading)
    example = ExerciseOutcome("wrong", heading=heading, listing=listing, pictures=pictures)
    return MistakeSlide(lesson.heading(mistake.number), len(mistake.names), example)


def _quotes_text(svg: str) -> bool:
    """A picture of a table that a student returned has each text in it between quotes."""
    texts = map(html.unescape, re.findall(r">([^<]+)</text>", svg))
    return any(text[0] in "'\"" and not _WORDLESS.fullmatch(text.strip("'\"")) for text in texts)


def _page(template: str, title: str, lesson: LessonOutline, **values: object) -> str:
    tools = {
        "image_source": _image_source,
        "marked_up": _marked_up,
        "line_counts": _line_counts,
        "inputs_first": _inputs_first,
        "title_of": title_of,
    }
    constants = {"language": "en", "policy": POLICY, "signs": SIGNS, "longest_answer": LONGEST_ANSWER}
    return render(f"grading/templates/{template}", title=title, lesson=lesson, **tools, **constants, **values)


def _inputs_first(listing: Sequence[tuple[str, str]]) -> list[tuple[str, str]]:
    return sorted(listing, key=lambda item: not item[0].startswith("when "))


def _line_counts(listing: Sequence[tuple[str, str]]) -> list[int]:
    return [text.count("\n") + 1 for _, text in listing]


def _image_source(svg: str) -> str:
    """As an image, an SVG can run no script."""
    return "data:image/svg+xml;base64," + base64.b64encode(svg.encode("utf-8", "replace")).decode()


def _marked_up(text: str) -> list[tuple[str, str]]:
    """The tag and the text of each part of a sentence.

    >>> _marked_up("Is `a * b` *even*?")
    [('', 'Is '), ('code', 'a * b'), ('', ' '), ('em', 'even'), ('', '?')]
    """
    parts = re.split(r"`([^`]+)`|(?<![\w*)\]])\*\*?(\w(?:[^*`]*\w)?)\*\*?(?![\w*])", text)
    return [(("", "code", "em")[place % 3], part) for place, part in enumerate(parts) if part]
