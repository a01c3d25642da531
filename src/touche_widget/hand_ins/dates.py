"""The date and time in a name from Brightspace, which writes them in the teacher's language."""

from __future__ import annotations

import re

from .names import words_of

# How each month starts in English, Dutch, French, German, Spanish, Portuguese, Italian and the Nordic languages.
_MONTHS = (
    "jan|ene|gen",
    "fe[bv]",
    "ma[ra]|mrt|mrz",
    "a[pvb]r",
    "ma[yijg]|mei",
    "jun|juin|giu",
    "jul|juil|lug",
    "aug|aou|ago",
    "se[pt]",
    "o[ckut]t",
    "nov",
    "d[ei][czs]",
)
_CLOCK = re.compile(r"(?<!\d)(?P<hour>\d\d?) ?[:_.h]? ?(?P<minute>\d\d)(?!\d)(?P<after>\D*)$")


def moment_in(text: str) -> tuple[int, ...]:
    """Year, month, day, hour and minute; or nothing, if the text does not settle them.

    >>> moment_in("Mar 4, 2026 915 PM"), moment_in("4 mars 2026 09 h 15"), moment_in("04-03-2026 0915")
    ((2026, 3, 4, 21, 15), (2026, 3, 4, 9, 15), ())
    """
    text = " ".join(text.split())
    if not (clock := _CLOCK.search(text)):
        return ()
    day = _day_in(text[: clock.start()])
    hour, half = int(clock["hour"]), "".join(words_of(clock["after"]))
    if half == "pm" or re.search("下午|午後|오후", text):
        hour = hour % 12 + 12
    elif half == "am" or re.search("上午|午前|오전", text):
        hour %= 12
    return (*day, hour, int(clock["minute"])) if day else ()


def written(moment: tuple[int, ...]) -> str:
    return "{}-{:02}-{:02} {:02}:{:02}".format(*moment) if moment else ""


def _day_in(text: str) -> tuple[int, ...]:
    numbers = list(map(int, re.findall(r"\d{1,4}", text)))
    # The last one, because "mardi" and "maandag" start as March does.
    months = [n for word in words_of(text) for n, start in enumerate(_MONTHS, 1) if re.match(start, word)]
    if months and len(numbers) == 2:
        return max(numbers), months[-1], min(numbers)
    if len(numbers) != 3:
        return ()
    if numbers[0] > 31:
        return tuple(numbers)
    first, second, year = numbers
    return (year, min(first, second), max(first, second)) if first == second or max(first, second) > 12 else ()
