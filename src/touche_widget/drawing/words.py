"""The board's words in each language. A language is one file in `languages/`."""

from __future__ import annotations

import tomllib
from functools import cache
from importlib import resources
from typing import Any

from ..engine.errors import BadInput, ToucheError
from ..engine.messages import Message, fill, in_english
from ..engine.shapes import SHAPES, Shape
from ..engine.sides import Side

_FOLDER = resources.files(__package__) / "languages"
LANGUAGES = tuple(sorted(file.name.removesuffix(".toml") for file in _FOLDER.iterdir() if file.name.endswith(".toml")))


class Words:
    """One language. English messages stand in the code that raises them, so its file has none.

    >>> from touche_widget import Side
    >>> words_in("nl").name(Side.RED)
    'rood'
    """

    def __init__(self, language: str) -> None:
        table = tomllib.loads((_FOLDER / f"{language}.toml").read_text(encoding="utf-8"))
        self.language = language
        self.own_name: str = table["name"]
        self.screen: dict[str, str] = table["screen"]
        self.rules: list[dict[str, Any]] = table["rules"]
        self._joiners = {word: self.screen[word] for word in ("and", "or")}
        self.messages: dict[str, str] = table.get("messages", {})

    def say(self, message: Message | ToucheError) -> str:
        """A message or an error in this language."""
        return fill(self.messages.get(message.code, message.template), message.fields, self.name, self._joiners)

    def name(self, value: object) -> str:
        """A field of a message in this language."""
        if isinstance(value, Message | ToucheError):
            return self.say(value)
        if isinstance(value, Side):
            return self.screen[str(value)]
        if isinstance(value, Shape) and SHAPES.get(value.name) == value:
            return self.screen[f"shape_{value.name}"]
        return in_english(value)


_loaded = cache(Words)


def words_in(language: object) -> Words:
    """The words of a language, by its code."""
    if not isinstance(language, str) or language not in LANGUAGES:
        raise BadInput(
            "unknown_language", "The language is {known:or}, not {language!r}.", known=LANGUAGES, language=language
        )
    return _loaded(language)
