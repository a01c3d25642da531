"""What the wrong answers of a class have in common."""

from __future__ import annotations

from collections import defaultdict
from typing import NamedTuple

from ..course.result import Number
from .book import Book
from .outcome import ExerciseOutcome


class CommonMistake(NamedTuple):
    """What these students got wrong alike in one exercise. `shown` is the outcome with the smallest example."""

    number: Number
    names: list[str]
    shown: ExerciseOutcome


def mistakes_in(book: Book) -> tuple[list[CommonMistake], list[CommonMistake]]:
    """The wrong answers by their heading, the commonest first; and one by one, those that have no heading.

    An answer to which the teacher gave full credit is no mistake.
    """
    alike: defaultdict[tuple[Number, str], dict[str, ExerciseOutcome]] = defaultdict(dict)
    for name, entry in book.by_name().items():
        points = entry.score(book.lesson).points
        for column, number in book.lesson.exercise_columns.items():
            outcome = entry.outcome(number)
            if outcome is not None and outcome.state == "wrong" and points.get(column, 1) < 1:
                alike[number, outcome.heading][name] = outcome
    common, others = [], []
    for (number, heading), outcomes in alike.items():
        if heading:
            common.append(CommonMistake(number, list(outcomes), min(outcomes.values(), key=_size_of_example)))
        else:
            others += [CommonMistake(number, [name], outcome) for name, outcome in outcomes.items()]
    place = list(book.lesson.exercises).index
    return (
        sorted(
            common,
            key=lambda mistake: (
                -len(mistake.names),
                not mistake.shown.mistake,
                not _has_example(mistake),
                place(mistake.number),
            ),
        ),
        sorted(others, key=lambda mistake: place(mistake.number)),
    )


def _has_example(mistake: CommonMistake) -> bool:
    return bool(mistake.shown.pictures or mistake.shown.listing)


def _size_of_example(outcome: ExerciseOutcome) -> tuple[bool, bool, int]:
    texts = [text for _, text in (*outcome.listing, *outcome.pictures)]
    return not outcome.pictures, not outcome.listing, sum(map(len, texts))
