"""Reading the lines of a diagram that are not its grid: level, players, turn, rules and figures."""

from __future__ import annotations

import dataclasses
import difflib
import re
from collections import defaultdict
from typing import Any

from .diagram import shape_from
from .diagram_grid import Line
from .errors import BadFile
from .files import plain
from .layout import BoardLayout
from .rules import Rules
from .shapes import Shape
from .sides import Side
from .terms import Terms, agree

_SIDE = "(?:red|blue|green)"
_FACTS = [
    r"level (?P<level>[0-9]{1,9}|advanced)",
    r"(?P<level>advanced)(?: level| game)?",
    r"players (?P<players>[0-9]{1,9})",
    r"(?P<players>[0-9]{1,9}) players",
    rf"(?:turn|seat) (?P<turn>[0-9]{{1,9}})(?: (?P<side>{_SIDE}))?(?: to move)?",
    rf"(?:turn|to move) (?P<side>{_SIDE})",
    rf"(?P<side>{_SIDE}) (?:is )?to (?:move|play)(?: and wins?)?",
    r"(?P<reduced>reduced|full) goal",
    r"(?P<auto_call>auto call)",
    r"(?P<free_play>free play)",
]
_FIGURE = re.compile(rf"({_SIDE}) (?:figures?|square|row|cross|t)((?: [a-z][0-9]{{1,2}}| \+)+) ")
_STAGE = re.compile(r"goal\W+([0-9]{1,9})\s*[x×]?\s*(?:\((.+)\)([x./\s]+)|(square|row|cross|t)(?:e?s)?)", re.IGNORECASE)
_VALUE = re.compile(rf"[0-9]+|advanced|{_SIDE}|[a-z][0-9]+|goal")
_KEYWORDS = {
    "level": "level",
    "players": "players",
    "turn": "side",
    "move": "side",
    "play": "side",
    "moves": "side",
    "reduced": "reduced",
}
_LISTS = ("goal", "figure")
_FROM_DUTCH = {
    "niveau": "level",
    "spelers": "players",
    "gevorderden": "advanced",
    "rood": "red",
    "blauw": "blue",
    "groen": "green",
    "aan": "to",
    "zet": "move",
    "beurt": "turn",
    "figuur": "figure",
}
_CARD = re.compile(r"(?:10|[2-9atjqk])[shdc♠♥♦♣]|jk")


class Facts:
    """What the lines around a grid say. A line that says none of these things is a title."""

    def __init__(self) -> None:
        self.figures: dict[Side, list[str]] = defaultdict(list)
        self._values: dict[str, str] = {}
        self._goal: list[tuple[Shape, int]] = []
        self._layout: list[list[str]] = []

    def take(self, text: str) -> bool:
        """Note what a line says. False if it is not one of these lines."""
        words = _words(text)
        sentence = "".join(f"{word} " for word in words)
        if stage := _STAGE.fullmatch(_unquoted(text)):
            count, name, drawings, known = stage.groups()
            self._goal.append((Shape.of(known) if known else shape_from(name, drawings.split()), int(count)))
        elif words[:1] == ["layout"] and len(words) > 4 and sum(len(word) > 3 for word in words) == 1:
            self._layout.append(words[1:])
        elif figure := _FIGURE.fullmatch(sentence):
            self.figures[Side.of(figure[1])] += figure[2].split("+")
        elif found := _short_facts(sentence):
            for name, value in found:
                self._values[name] = _agreed(name, self._values.get(name), value)
        else:
            return False
        return True

    def check_title(self, line: Line) -> None:
        """Refuse a title that may be meant as a fact, such as "levl 2", unless another line settles that fact."""
        words = _words(line.text)[:50]
        if {"hand", "hands"} & set(words[:3]) and any(map(_CARD.fullmatch, words)):
            raise BadFile(
                "diagram_hand",
                "Line {line} names cards, but a diagram holds none. Delete it, and use game.edit(hands=...).",
                line=line.number,
            )
        open_facts = [word for word, fact in _KEYWORDS.items() if fact not in self._values]
        if "turn" in self._values:
            open_facts = [word for word in open_facts if _KEYWORDS[word] != "side"]
        for index, word in enumerate(words):
            near = words[max(index - 2, 0) : index] + words[index + 1 : index + 2]
            keywords = [*open_facts, *_LISTS] if index < 2 and not word[0].isdecimal() else open_facts
            is_numbered = index == 0 and word == "figure"
            if (
                difflib.get_close_matches(word, keywords, cutoff=0.75)
                and any(map(_VALUE.fullmatch, near))
                and not is_numbered
            ):
                raise BadFile(
                    "diagram_line",
                    'Line {line} is not understood: {text!r}. Write facts as in "level 2, 3 players, blue to move" '
                    'or "red figure: d1 e1 d2 e2". If it is a title, put # before it.',
                    line=line.number,
                    text=line.text.strip(),
                )

    def rules(self, given: Rules | None) -> Rules:
        """The given rules, with what the text adds to them."""
        rules = agree(given, 2, 1).rules
        said: dict[str, Any] = {name: True for name in ("auto_call", "free_play") if name in self._values}
        if "reduced" in self._values:
            said["reduced"] = _agreed("reduced", self._values["reduced"] == "reduced", rules.reduced)
        if self._layout:
            said["board"] = BoardLayout(self._layout)
        if self._goal:
            said["goal"] = tuple(self._goal)
        usual = Rules()
        for name in said.keys() & {"board", "goal"}:
            if getattr(rules, name) not in (said[name], getattr(usual, name)):
                raise BadFile("diagram_other_rules", "The diagram and rules= each have another {name}.", name=name)
        return dataclasses.replace(rules, **said)

    def terms(self, rules: Rules, players: object, level: object, usual_players: int) -> Terms:
        """The terms of the round. The options fill in what the text leaves out."""
        said_players = int(self._values["players"]) if "players" in self._values else None
        if level is not None:
            level = agree(rules, 2, level).level
        level = _agreed("level", self._values.get("level"), None if level is None else str(level))
        if level is not None and rules.goal is not None:
            raise BadFile(
                "diagram_level_and_goal", "The diagram is for level {level}, so a goal cannot apply.", level=level
            )
        players = _agreed("players", said_players, players)
        return agree(rules, usual_players if players is None else players, 1 if level is None else level)

    def turn(self, terms: Terms) -> int:
        side = terms.side(self._values["side"]) if "side" in self._values else None
        if "turn" not in self._values:
            return 0 if side is None else terms.sides.index(side)
        seat = terms.seat("turn", int(self._values["turn"]))
        if side not in (None, terms.side_of_seat[seat]):
            raise BadFile(
                "diagram_turn",
                "The diagram gives the turn to seat {seat} and to {side}, but that seat plays {its_side}. "
                "Seats count from 0.",
                seat=seat,
                side=side,
                its_side=terms.side_of_seat[seat],
            )
        return seat

    @property
    def names_green(self) -> bool:
        return self._values.get("side") == "green"


def _words(text: str) -> list[str]:
    words = re.findall(r"\+|[^\s,;:=|()\"'“”‘’+_]+", plain(text).lower().replace("aan de beurt", "aan zet"))
    return [_FROM_DUTCH.get(word, word) for word in words]


def _unquoted(text: str) -> str:
    line = text.strip().strip(",;\t ")
    return line[1:-1].replace('""', '"').strip() if line.startswith('"') and line.endswith('"') else line


def _short_facts(sentence: str) -> list[tuple[str, str]]:
    """The facts in a line that consists of nothing else."""
    found = []
    rest = sentence.replace(". ", " ")[:400]
    while rest:
        match = next(filter(None, (re.match(f"{fact} ", rest) for fact in _FACTS)), None)
        if match is None:
            return []
        found += [(name, value) for name, value in match.groupdict().items() if value]
        rest = rest[match.end() :]
    return found


def _agreed(name: str, first: Any, second: Any) -> Any:
    if first is not None and second is not None and first != second:
        raise BadFile(
            "diagram_conflict",
            "The diagram has {name} = {first}, so that cannot also be {second}.",
            name=name,
            first=first,
            second=second,
        )
    return second if first is None else first
