"""What is agreed before a round: the rules, the number of players and the level."""

from __future__ import annotations

from functools import cache, lru_cache
from itertools import accumulate
from typing import Any, NamedTuple, TypeAlias

from ..support.arguments import as_whole, whole_number
from ..support.errors import BadInput
from .cards import JOKER, PACK
from .house_rules import Rules
from .shapes import SHAPES, Shape
from .sides import Side
from .tables.move_table import move_table

Level: TypeAlias = int | str | None
"""1–5 or "advanced"; `None` when the rules have a goal of their own."""

PLAYER_COUNTS = (2, 3, 4, 6)


class Stage(NamedTuple):
    """A part of the goal. Where it allows several shapes, each figure must have a different one."""

    shapes: tuple[Shape, ...]
    figures: int


def _stage(shapes: str, figures: int) -> Stage:
    return Stage(tuple(SHAPES[name] for name in shapes.split()), figures)


LEVELS: dict[Level, tuple[Stage, ...]] = {
    1: (_stage("square", 4),),
    2: (_stage("row", 3),),
    3: (_stage("cross", 3),),
    4: (_stage("T", 3),),
    5: (_stage("square row cross T", 3),),
    "advanced": (_stage("square", 4), _stage("row", 3), _stage("T", 3), _stage("cross", 3)),
}
_LEVEL_SPELLINGS = {spelling: level for level in LEVELS for spelling in (level, str(level))}


class Terms:
    """The rules, players and level of a round, with all that follows from them. Make one with `agree`."""

    def __init__(self, rules: Rules, players: int, level: Level) -> None:
        self.rules = rules
        self.players = players
        self.level = level
        self.layout = rules.board
        self.moves = move_table(rules.board)
        self.sides = tuple(Side)[: 3 if players in (3, 6) else 2]
        self.side_of_seat = tuple(self.sides[seat % len(self.sides)] for seat in range(players))
        self.pack = (JOKER,) * len(PACK) if rules.free_play else PACK
        if rules.goal is not None:
            self.stages = tuple(Stage((Shape.of(shape),), count) for shape, count in rules.goal)
        else:
            reduced = players == 3 if rules.reduced is None else rules.reduced
            self.stages = tuple(Stage(shapes, figures - reduced) for shapes, figures in LEVELS[level])
        self.goal = sum(stage.figures for stage in self.stages)
        self.stage_ends = frozenset(accumulate(stage.figures for stage in self.stages))

    def side(self, side: object) -> Side:
        """Read a side, and check that it takes part."""
        known = Side.of(side)
        if known not in self.sides:
            raise BadInput(
                "absent_side",
                "With {players} players there is no {side} side, only {sides:and}.",
                players=self.players,
                side=known,
                sides=self.sides,
            )
        return known

    def seat(self, name: str, seat: object) -> int:
        """Check an argument that is a seat number."""
        return whole_number(name, seat, 0, self.players - 1)

    @property
    def key(self) -> tuple[Rules, int, Level]:
        return self.rules, self.players, self.level

    def __reduce__(self) -> tuple[Any, ...]:
        return terms_for, self.key


@lru_cache(maxsize=128)
def terms_for(rules: Rules, players: int, level: Level) -> Terms:
    """The one `Terms` that all rounds with these (checked) options share."""
    return Terms(rules, players, level)


_usual_rules = cache(Rules)


def checked_terms(rules: Rules | None, players: object, level: object) -> Terms:
    """Check the options of a round."""
    rules = _usual_rules() if rules is None else rules
    if not isinstance(rules, Rules):
        raise BadInput("bad_rules", "rules must be made with Rules(...), not {rules!r}.", rules=rules)
    count = as_whole(players)
    if count not in PLAYER_COUNTS:
        raise BadInput("bad_players", "Touché is for 2, 3, 4 or 6 players, not {players!r}.", players=players)
    return terms_for(rules, count, _checked_level(level, rules))


def _checked_level(level: object, rules: Rules) -> Level:
    known = _LEVEL_SPELLINGS.get(level.strip().lower() if isinstance(level, str) else as_whole(level))
    if rules.goal is None and known is None:
        raise BadInput("bad_level", 'The level is 1, 2, 3, 4, 5 or "advanced", not {level!r}.', level=level)
    if rules.goal is None:
        return known
    # Level 1 is the default of every function that takes a level, so it cannot count as a second wish.
    if level is not None and known != 1:
        raise BadInput(
            "level_and_goal",
            "These rules have a goal of their own, so level {level!r} cannot apply.",
            level=level,
        )
    return None
