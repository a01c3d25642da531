"""Taking the names of a class out of what its students wrote."""

from __future__ import annotations

import re
import unicodedata

from ..hand_ins.names import PARTICLES, words_of
from .book import Book

HIDDEN = "…"
# Capitals and digits end a word, so that `countAda` and `ada99` are found. Accents may stand apart from their letter.
_WORD = re.compile(r"\d+|(?:[^\W\d_][\u0300-\u036f]*)+")
_SMALL_WORDS = PARTICLES | {"and", "en", "und"}
_BEFORE_A_CAPITAL = re.compile(r"(?<=[a-z])(?=[A-Z])")


class NameFilter:
    """Knows each word of each name and id: the system's, the roster's, and the one typed in the notebook."""

    def __init__(self, book: Book) -> None:
        names, ids = [], []
        for entry in book.entries:
            student = entry.student
            names += [student.typed_name, "" if student.is_nameless else student.name]
            names += [name for name in entry.known_as if not name.startswith(book.lesson.name)]
            ids.append(student.id)
        for enrolled in book.kept.roster.students if book.kept else ():
            names.append(enrolled.name)
            ids += [its_id.partition("@")[0] for its_id in enrolled.other_ids]
        words = {part for text in (*names, *ids) for word in words_of(text) for part in (word, *_WORD.findall(word))}
        # "Van" is a first name too, and then it has a capital.
        capitalised = {word for name in names for part in name.split() if part.istitle() for word in words_of(part)}
        self._particles = (words & _SMALL_WORDS) - capitalised
        words = (words - self._particles) | {joined for name in names for joined in _run_together(name)}
        # A single letter or a small number is more likely part of the answer.
        self._words = {word for word in words if len(word) > (3 if word.isdecimal() else 1) or _has_no_spaces(word)}
        self._long = tuple(word for word in self._words if len(word) > 4)
        self._logins = {words_of(name)[0] for name in names if len(words_of(name)) == 1 and name.islower()}
        self._unspaced = sorted(filter(_has_no_spaces, self._words), key=len, reverse=True)

    def cleaned(self, text: str) -> str:
        for name in self._unspaced:
            text = text.replace(unicodedata.normalize("NFC", name), HIDDEN)
        text = _WORD.sub(self._cleaned_word, text)
        # The "van de" before a surname goes with it. All of a name becomes one gap, so its length tells nothing.
        before = "|".join([HIDDEN, *(rf"'?\b{particle}" for particle in self._particles & PARTICLES)])
        return re.sub(rf"(?:(?:{before})[ -]){{1,6}}{HIDDEN}", HIDDEN, text, flags=re.IGNORECASE)

    def _cleaned_word(self, found: re.Match[str]) -> str:
        if self._is_name(found[0]):
            return HIDDEN
        return "".join(HIDDEN if self._is_name(part) else part for part in _BEFORE_A_CAPITAL.split(found[0]))

    def _is_name(self, word: str) -> bool:
        plain = "".join(words_of(word))
        if plain in self._words or (len(plain) > 3 and plain.removesuffix("s") in self._words):
            return True
        if plain.startswith(self._long) or plain.endswith(self._long):
            return True
        if any(plain[:cut] in self._words and plain[cut:] in self._words for cut in range(2, len(plain) - 1)):
            return True
        # Canvas knows Ada Li only as "liada".
        is_capitalised = len(plain) > 1 and word[0].isupper()
        return is_capitalised and any(login.startswith(plain) or login.endswith(plain) for login in self._logins)


def _run_together(name: str) -> set[str]:
    """Each stretch of a name as one word, such as "oneill" and "vanderberg"."""
    words = words_of(name)[:8]
    stretches = (words[start:end] for start in range(len(words)) for end in range(start + 2, len(words) + 1))
    return {"".join(stretch) for stretch in stretches if not _SMALL_WORDS.issuperset(stretch)}


def _has_no_spaces(word: str) -> bool:
    """Whether it is in a script, such as Chinese, that does not set a name apart from the words around it."""
    return unicodedata.east_asian_width(word[0]) == "W"
