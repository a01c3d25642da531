"""The fields of a saved game that come before its nodes: format, rules, players and score."""

from __future__ import annotations

import json
import zlib
from typing import Any

from ..engine.house_rules import Rules
from ..engine.layout import BoardLayout
from ..engine.notation.shape_drawings import drawings_of, shape_from
from ..engine.shapes import Shape
from ..engine.terms import PLAYER_COUNTS
from ..support.errors import BadFile, ToucheError
from .fields import Fields, mismatch, wrong_value
from .history import Node
from .record import LONGEST_NAME, Player

FORMAT = "touche-game"
PUZZLES_FORMAT = "touche-puzzles"
VERSION = 3
LARGEST_FILE = 10  # megabytes

NAMES = (
    "format version board rules layout players show_hands language aids asked hand_hidden "
    "score current line_end looking_from slides slide checksum nodes"
)


def rules_checksum(rules: Rules) -> int:
    return zlib.crc32(compact(write_rules(rules)))


def compact(value: object) -> bytes:
    return json.dumps(value, sort_keys=True, separators=(",", ":")).encode()


def write_score(node: Node) -> dict[str, int]:
    return {str(side): wins for side, wins in node.score.items()}


def write_rules(rules: Rules) -> dict[str, Any]:
    stages = [(Shape.of(shape), count) for shape, count in rules.goal or ()]
    goal = [{"shape": shape.name, "count": count, "orientations": drawings_of(shape)} for shape, count in stages]
    return {
        "rules": {
            "auto_call": rules.auto_call,
            "reduced": rules.reduced,
            "free_play": rules.free_play,
            "goal": goal or None,
        },
        "layout": [" ".join(row) for row in rules.board.rows],
    }


def read_rules(document: Fields) -> Rules:
    rules = document.part("rules", "auto_call reduced free_play goal")
    stages = [] if rules.optional("goal", list) is None else rules.parts("goal", "shape count orientations")
    try:
        return Rules(
            auto_call=rules.get("auto_call", bool),
            reduced=rules.optional("reduced", bool),
            free_play=rules.get("free_play", bool),
            board=BoardLayout(row.split() for row in document.texts("layout")),
            goal=[_read_stage(stage) for stage in stages] or None,
        )
    except BadFile:
        raise
    except ToucheError as error:
        raise BadFile("saved_bad_rules", "The saved game has damaged rules. {cause}", cause=error) from None


def _read_stage(stage: Fields) -> tuple[Shape, int]:
    return shape_from(stage.get("shape", str), stage.texts("orientations")), stage.get("count", int)


def read_players(document: Fields) -> tuple[Player, ...]:
    if len(document.get("players", list)) not in PLAYER_COUNTS:
        raise mismatch("players")
    seats = document.parts("players", "name bot")
    for seat in seats:
        for name in ("name", "bot"):
            if len(seat.get(name, str, "")) > LONGEST_NAME:
                raise wrong_value(seat.path(name), seat.get(name, str))
    return tuple(Player(seat.get("name", str, ""), seat.get("bot", str, "").strip().lower()) for seat in seats)
