"""People's names: telling whether two are the same, and keeping namesakes apart."""

from __future__ import annotations

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from difflib import SequenceMatcher
from functools import lru_cache

NEAR = 0.8  # the share of two names' letters that must agree
PARTICLES = frozenset(
    {"van", "de", "der", "den", "het", "t", "te", "ten", "ter", "op", "in", "aan", "uit", "von", "zu", "la", "le", "du"}
)
"""The small words before a surname. They are everyday words too."""

COURSE_WORD = re.compile(
    r"(lab|les|lesson|week|hw|homework|huiswerk|assignment|opdracht|opgave|exercise|ex|oefening|practicum|task|project"
    r"|notebook|bot|helper|touche|unit|chapter|module|session|sheet|tp|aufgabe|blatt)\d*"
)

# What Jupyter, Colab, students and teachers put in the name of a file or a folder. A long number may be a student's.
_FILING_WORD = re.compile(
    r"(untitled|copy|of|kopie|van|final|new|my|version|v|ipynb|json|late|te|laat|work|werk|submissions?|downloads?"
    r"|hand|ins?|inzending(en)?)\d{0,4}|\d{1,4}"
)
_ACCENTS = re.compile("[\u0300-\u036f]")
# Unicode does not take these apart into a letter and an accent.
_PLAIN_LETTERS = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ð": "d", "ı": "i", "æ": "ae", "œ": "oe", "þ": "th"})


@lru_cache(maxsize=50_000)
def words_of(name: str) -> tuple[str, ...]:
    """The words of a name, without capitals, accents and punctuation."""
    plain = _ACCENTS.sub("", unicodedata.normalize("NFKD", name[:300]).casefold()).translate(_PLAIN_LETTERS)
    return tuple("".join(sign if unicodedata.category(sign)[0] in "LMN" else " " for sign in plain).split())


def name_key(name: str) -> str:
    """The same for each way to write a name, whatever its case, its accents and its order.

    >>> name_key("de Wit, Zoë"), name_key("ZOE DE WIT")
    ('de wit zoe', 'de wit zoe')
    """
    return " ".join(sorted(words_of(name)))


def run_together(name: str) -> set[str]:
    """The name as one word, from each of its words on. Canvas writes a name like this, and so do file names.

    >>> sorted(run_together("Ada Li"))
    ['adali', 'liada']
    """
    words = words_of(name)
    return {"".join(words[start:] + words[:start]) for start in range(len(words))}


def is_same_name(one: str, other: str) -> bool:
    """
    >>> is_same_name("liada", "Ada Li"), is_same_name("Ann Ali", "Anna Li")
    (True, False)
    """
    if len(words_of(one)) == len(words_of(other)):
        return name_key(one) == name_key(other) != ""
    return not run_together(one).isdisjoint(run_together(other))


def has_all_words_of_either(one: str, other: str) -> bool:
    """As "Ada Li" and "Ada Mary Li" do."""
    fewer, more = sorted((set(words_of(one)), set(words_of(other))), key=len)
    return bool(fewer) and fewer <= more


def is_near_name(one: str, other: str) -> bool:
    """Whether two names are the same, or differ by a slip of the pen or by a word more."""
    return (
        is_same_name(one, other)
        or has_all_words_of_either(one, other)
        or any(SequenceMatcher(None, "".join(words_of(one)), form).ratio() >= NEAR for form in run_together(other))
    )


def is_nobodys(name: str, title: str = "") -> bool:
    """Whether the name of a file or a folder says nothing of whose it is. `title` is the lesson's.

    >>> is_nobodys("Copy of opdracht2 (1)"), is_nobodys("02-loops", "Loops"), is_nobodys("lab_2_20261001")
    (True, True, False)
    """
    own = [word for word in words_of(name) if word.rstrip("0123456789") not in words_of(title)]
    return all(_FILING_WORD.fullmatch(word) or COURSE_WORD.fullmatch(word) for word in own)


def names_within(file_name: str) -> list[str]:
    """Each stretch of a file's name that could be a whole name. Only beside a word such as "lesson" does it start or
    end at a plain space.

    >>> names_within("02-loops - Ada Li")
    ['loops', 'loops Ada Li', 'Ada Li']
    >>> names_within("Ada Li les 2")
    ['Ada Li les', 'Ada Li']
    """
    between = r"[_\d()\[\]]+| - " if " " in file_name else r"[_\d()\[\].-]+"
    pieces = [piece.strip(" -") for piece in re.split(between, file_name) if piece.strip(" -")][:20]
    whole = [" ".join(pieces[start:end]) for start in range(len(pieces)) for end in range(start + 1, len(pieces) + 1)]
    trimmed = (" ".join(word for word in text.split() if not COURSE_WORD.fullmatch(word.lower())) for text in whole)
    return list(dict.fromkeys(filter(None, [*whole, *trimmed])))


def unique_names(people: Sequence[tuple[str, str]], longest: int = 100) -> list[str]:
    """A name of one line for each (name, id). Those who share a name get their id after it.

    >>> unique_names([("Ada", "7"), ("Bo", "8"), ("Ada", "9")])
    ['Ada (7)', 'Bo', 'Ada (9)']
    """
    names = [one_line(name, longest) or "?" for name, _ in people]
    times = Counter(names)
    room = longest // 2 - 5
    return distinct(
        [
            f"{one_line(name, room)} ({one_line(its_id, room)})" if times[name] > 1 and its_id else name
            for name, (_, its_id) in zip(names, people, strict=True)
        ]
    )


def distinct(texts: Sequence[str]) -> list[str]:
    """The texts, with a number after each one that came before."""
    seen: Counter[str] = Counter()
    taken, result = set(texts), []
    for text in texts:
        seen[text] += 1
        while seen[text] > 1 and f"{text} ({seen[text]})" in taken:
            seen[text] += 1
        result.append(text if seen[text] == 1 else f"{text} ({seen[text]})")
    return result


def one_line(text: str, longest: int) -> str:
    line = " ".join("".join(letter if letter.isprintable() else " " for letter in text).split())
    return line if len(line) <= longest else line[: longest - 1] + "…"
