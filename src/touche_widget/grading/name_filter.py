"""Taking the names of a class out of what its students wrote."""

from __future__ import annotations

import re
import unicodedata

from ..hand_ins.names import words_of
from .book import Book

HIDDEN = "…"
# Capitals and digits end a word, so that `countAda` and `ada99` are found. Accents may stand apart from their letter.
_WORD = re.compile(r"\d+|(?:[^\W\d_][\u0300-\u036f]*)+")
_BEFORE_A_CAPITAL = re.compile(r"(?<=[a-z])(?=[A-Z])")


class NameFilter:
    """Knows each word of each name and id: the system's, the roster's, and the one typed in the notebook."""

    def __init__(self, book: Book) -> None:
        names, ids = [], []
        for entry in book.entries:
            student = entry.student
            names += [student.typed_name, "" if student.is_nameless else student.name]
            names += [name for name in entry.known_as if not name.startswith(book.lesson.name)]
            names.append(entry.enrolled.name if entry.enrolled else "")
            ids += [student.id, entry.enrolled.lasting_id.partition("@")[0] if entry.enrolled else ""]
        words = {part for text in (*names, *ids) for word in words_of(text) for part in (word, *_WORD.findall(word))}
        # A single letter or a small number is more likely part of the answer.
        self._words = {word for word in words if len(word) > (3 if word.isdecimal() else 1) or _has_no_spaces(word)}
        self._logins = {words_of(name)[0] for name in names if len(words_of(name)) == 1 and name.islower()}
        self._unspaced = sorted(filter(_has_no_spaces, self._words), key=len, reverse=True)

    def cleaned(self, text: str) -> str:
        for name in self._unspaced:
            text = text.replace(unicodedata.normalize("NFC", name), HIDDEN)
        return _WORD.sub(self._cleaned_word, text)

    def _cleaned_word(self, found: re.Match[str]) -> str:
        if self._is_name(found[0]):
            return HIDDEN
        return "".join(HIDDEN if self._is_name(part) else part for part in _BEFORE_A_CAPITAL.split(found[0]))

    def _is_name(self, word: str) -> bool:
        plain = "".join(words_of(word))
        if plain in self._words or (len(plain) > 3 and plain.removesuffix("s") in self._words):
            return True
        if any(plain[:cut] in self._words and plain[cut:] in self._words for cut in range(2, len(plain) - 1)):
            return True
        # Canvas knows Ada Li only as "liada".
        is_capitalised = len(plain) > 1 and word[0].isupper()
        return is_capitalised and any(login.startswith(plain) or login.endswith(plain) for login in self._logins)


def _has_no_spaces(word: str) -> bool:
    """Whether it is in a script, such as Chinese, that does not set a name apart from the words around it."""
    return unicodedata.east_asian_width(word[0]) == "W"
