"""The lines of a diagram that are not its grid: level, players, turn, rules and figures."""

from __future__ import annotations

import dataclasses
import re
from collections import defaultdict
from typing import Any

from ...support.errors import BadFile
from ..house_rules import Rules
from ..layout import BoardLayout
from ..position import Position
from ..shapes import SHAPES, Shape
from ..sides import Side
from ..terms import Terms, checked_terms
from .fact_phrases import facts_in, figures_in, hinted_facts, names_cards, stages_in, words_of
from .shape_drawings import drawings_of, shape_from
from .typed_text import TypedLine, without_typography

_OWN_STAGE = re.compile(r"goal\W+([0-9]{1,9})\s*+[x×]?\s*+\((.+)\)([x./\s]+)", re.IGNORECASE)
_CELL = re.compile(r"[^\s,;:=|\"']+")


def fact_lines(position: Position) -> list[str]:
    """The lines that `Facts` reads back."""
    terms, rules = position.terms, position.terms.rules
    first = [] if terms.level is None else [f"level {terms.level}"]
    first += [f"{terms.players} players", f"turn {position.turn} ({position.mover.side})"]
    first += [] if rules.reduced is None else ["reduced goal" if rules.reduced else "full goal"]
    if rules.auto_call:
        first.append("auto call")
    if rules.free_play:
        first.append("free play")
    lines = [", ".join(first)]
    if position.over:
        lines.append("# the round is drawn" if position.winner is None else f"# {position.winner} has won")
    lines += [f"goal: {count} x {_shape(Shape.of(shape))}" for shape, count in rules.goal or ()]
    if terms.layout != BoardLayout.standard():
        lines += [f"layout: {row}" for row in repr(terms.layout).split("\n")]
    for holding in position.holdings:
        lines += [f"{holding.side} figure: {' '.join(figure.squares)}" for figure in holding.figures]
    return lines


def _shape(shape: Shape) -> str:
    return shape.name if SHAPES.get(shape.name) == shape else f"({shape.name}) {' '.join(drawings_of(shape))}"


class Facts:
    """What the lines around a grid say. A line that says none of these things is a title."""

    def __init__(self) -> None:
        self.figures: dict[Side, list[str]] = defaultdict(list)
        self._values: dict[str, str] = {}
        self._goal: list[tuple[Shape, int]] = []
        self._layout: list[list[str]] = []

    def take(self, text: str) -> bool:
        """Note what a line says. False if it is not one of these lines."""
        words = words_of(text)
        if stage := _OWN_STAGE.fullmatch(_unquoted(text)):
            self._goal.append((shape_from(stage[2], stage[3].split()), int(stage[1])))
        elif (
            words[:1] == ["layout"]
            and len(cells := _CELL.findall(without_typography(text))[1:]) > 3
            and max(map(len, cells)) <= 3
        ):
            self._layout.append(cells)
        elif stages := stages_in(words):
            self._goal += [(Shape.of(shape), count) for shape, count in stages]
        elif figures := figures_in(words):
            self.figures[Side.of(words[0])] += figures
        elif found := facts_in(words):
            for name, value in found:
                self._values[name] = _agreed(name, self._values.get(name), value)
        else:
            return False
        return True

    def check_title(self, line: TypedLine) -> None:
        """Refuse a title that may be meant as a fact, such as "levl 2", unless another line settles that fact."""
        words = words_of(line.text)
        if names_cards(words):
            raise BadFile(
                "diagram_hand",
                "Line {line} names cards, but a diagram holds none. Delete it, and use game.edit(hands=...).",
                line=line.number,
            )
        settled = set(self._values)
        if "turn" in settled:
            settled.add("side")
        if hinted_facts(words) - settled:
            raise BadFile(
                "diagram_line",
                'Line {line} is not understood: {text!r}. Write facts as in "level 2, 3 players, blue to move", '
                '"goal: 2 x row" or "red figure: d1 e1 d2 e2". If it is a title, put # before it.',
                line=line.number,
                text=line.text.strip(),
            )

    def rules(self, given: Rules | None) -> Rules:
        """The given rules, with what the text adds to them."""
        rules = checked_terms(given, 2, 1).rules
        said: dict[str, Any] = {}
        for name in self._values.keys() & {"auto_call", "free_play"}:
            # In a `Rules`, False is also what stands there when nothing was asked.
            said[name] = _agreed(name, self._values[name] == "on", getattr(rules, name) or None)
        if "reduced" in self._values:
            said["reduced"] = _agreed("reduced", self._values["reduced"] == "on", rules.reduced)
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
            level = checked_terms(rules, 2, level).level
        level = _agreed("level", self._values.get("level"), None if level is None else str(level))
        if level is not None and rules.goal is not None:
            raise BadFile(
                "diagram_level_and_goal", "The diagram is for level {level}, so a goal cannot apply.", level=level
            )
        players = _agreed("players", said_players, players)
        return checked_terms(rules, usual_players if players is None else players, 1 if level is None else level)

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


def _unquoted(text: str) -> str:
    line = text.strip().strip(",;\t ")
    return line[1:-1].replace('""', '"').strip() if line.startswith('"') and line.endswith('"') else line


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
