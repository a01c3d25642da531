"""A game as a JSON file. `docs/formats.md` describes version 1, which every later release must still read."""

from __future__ import annotations

import json
import re
from typing import Any

from ..engine.diagram import drawings_of, shape_from
from ..engine.errors import BadFile, ToucheError
from ..engine.files import FileName, as_text, read_text, write_atomically
from ..engine.layout import BoardLayout
from ..engine.rules import Rules
from ..engine.shapes import Shape
from ..engine.terms import PLAYER_COUNTS
from .fields import LARGEST_NUMBER, Fields, mismatch, wrong_value
from .history import Node
from .record import LONGEST_NAME, Player, Record
from .saved_nodes import check_counts, checksum, read_nodes, write_nodes

__all__ = ["dumps", "load", "loads", "save"]

FORMAT = "touche-game"
VERSION = 1
LARGEST_FILE = 10  # megabytes

_NAMES = "format version rules layout players score current line_end checksum nodes"


def save(record: Record, path: FileName) -> None:
    """Write a game to a file. If that fails, the file is as it was."""
    write_atomically(path, dumps(record))


def load(path: FileName) -> Record:
    """Read a game from a file."""
    return loads(read_text(path, LARGEST_FILE))


def dumps(record: Record) -> str:
    """The text of a saved game. A game that would not come back exactly is refused.

    >>> from touche_widget import History, State
    >>> history = History(State.setup(hands=["7S", ""]))
    >>> history.play("7S@g4")
    >>> loads(dumps(Record(history, (Player("Ada"), Player(bot="greedy"))))).history.moves
    [Move('7S@g4')]
    """
    nodes = list(record.history)
    check_counts(sum(node.step == "move" for node in nodes), len(nodes))
    # Half an emoji, as a browser can send it, has no UTF-8; its backslash form is valid JSON.
    data = _laid_out(_document(record, nodes)).encode("utf-8", "backslashreplace")
    try:
        for node, copy in zip(nodes, loads(data).history, strict=True):
            if (node.step, node.state, node.state.last) != (copy.step, copy.state, copy.state.last):
                raise BadFile(
                    "saved_stray_node",
                    "Node {id} has other rules or players than the game, or does not follow from its parent.",
                    id=node.id,
                )
    except BadFile as error:
        raise BadFile(
            "cannot_save", "The game is not saved, because it could not be opened again. {cause}", cause=error
        ) from None
    return data.decode()


def loads(data: str | bytes) -> Record:
    """Read a game from the text of a file, or from its bytes. Every move is checked by playing it."""
    document = _parsed(as_text(data, LARGEST_FILE))
    _check_version(document)
    fields = Fields("", document, _NAMES)
    players = _read_players(fields)
    history, nodes = read_nodes(fields.get("nodes", list), _read_rules(fields), len(players))
    current = fields.number("current", 0, len(nodes) - 1)
    history.goto(nodes[fields.number("line_end", 0, len(nodes) - 1, current)])
    history.goto(nodes[current])
    if fields.get("score", dict) != _write_score(history.current):
        raise mismatch("score")
    if "checksum" in fields and fields.get("checksum", str).strip().lower() != checksum(write_nodes(nodes)):
        raise BadFile(
            "saved_checksum",
            "The saved game is damaged: its moves or positions are not those that were saved. "
            'If you changed them on purpose, delete the line with "checksum".',
        )
    return Record(history, players)


def _document(record: Record, nodes: list[Node]) -> dict[str, Any]:
    history, rules = record.history, record.history.root.state.rules
    entries = write_nodes(nodes)
    return {
        "format": FORMAT,
        "version": VERSION,
        "rules": _write_rules(rules),
        "layout": [" ".join(row) for row in rules.board.rows],
        "players": [{"name": name, "bot": bot} for name, bot in record.players],
        "score": _write_score(history.current),
        "current": nodes.index(history.current),
        "line_end": nodes.index(history.end_of_line()),
        "checksum": checksum(entries),
        "nodes": [_with_comment(entry, node.comment) for entry, node in zip(entries, nodes, strict=True)],
    }


def _with_comment(entry: dict[str, Any], comment: str) -> object:
    if comment:
        return entry | {"comment": comment}
    return entry["move"] if entry.keys() == {"move"} else entry


def _laid_out(document: dict[str, Any]) -> str:
    """JSON with a line for each field and each item of a list, which reads well and compares well."""
    write = json.JSONEncoder(ensure_ascii=False).encode
    lines = []
    for name, value in document.items():
        text = "[\n    " + ",\n    ".join(map(write, value)) + "\n  ]" if isinstance(value, list) else write(value)
        lines.append(f'  "{name}": {text}')
    return "{\n" + ",\n".join(lines) + "\n}\n"


def _parsed(text: str) -> dict[str, Any]:
    start = re.search(r"^[^\S\n]*\{", text, re.MULTILINE)
    if start is None:
        raise _not_a_game()
    decoder = json.JSONDecoder(object_pairs_hook=_tidy_object, parse_float=_whole_if_exact)
    try:
        document, end = decoder.raw_decode(text.rstrip(), start.end() - 1)
    except json.JSONDecodeError as error:
        if _is_cut_short(text, error):
            raise BadFile(
                "saved_cut_short", "The saved game is cut short: its end is missing. Copy or download it again."
            ) from None
        raise _not_json(text, error.pos) from None
    except BadFile:
        raise
    except (RecursionError, ValueError):
        raise _not_a_game() from None
    if text[end:].strip().strip("`"):
        raise _not_json(text, len(text) - len(text[end:].lstrip()))
    return dict(document)


def _tidy_object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    tidy = {}
    for name, value in pairs:
        if (key := name.strip().lower()) in tidy:
            raise BadFile("saved_field_twice", "The saved game is damaged: {field!r} is given twice.", field=key)
        tidy[key] = value
    return tidy


def _whole_if_exact(text: str) -> float:
    """Some programs write every number with a point."""
    number = float(text)
    return int(number) if number.is_integer() and abs(number) < LARGEST_NUMBER else number


def _is_cut_short(text: str, error: json.JSONDecodeError) -> bool:
    """Did the parser stumble at the very end, over nothing or over half a word?"""
    rest = text[error.pos :].strip()
    return error.msg.startswith("Unterminated") or re.fullmatch(r"[\w\\-]*", rest) is not None


def _not_json(text: str, place: int) -> BadFile:
    if FORMAT not in text.lower():
        return _not_a_game()
    line = text.count("\n", 0, place) + 1
    return BadFile(
        "saved_not_json",
        "The saved game is damaged: line {line} is not valid JSON, near {near!r}.",
        line=line,
        near=text[place : place + 30].partition("\n")[0],
    )


def _not_a_game() -> BadFile:
    return BadFile("not_a_saved_game", 'This is not a saved game, which is JSON with "format": "touche-game".')


def _check_version(document: dict[str, Any]) -> None:
    name, version = document.get("format"), document.get("version")
    if not isinstance(name, str) or name.strip().lower() != FORMAT:
        raise _not_a_game()
    if isinstance(version, int | float) and version > VERSION:
        raise BadFile(
            "saved_newer_version",
            "This game was saved by a newer release (file version {version!r}; this release reads {known}). "
            "Update touche-widget to open it.",
            version=version,
            known=VERSION,
        )
    if version != VERSION or version is True:
        raise wrong_value("version", version)


def _write_score(node: Node) -> dict[str, int]:
    return {str(side): wins for side, wins in node.score.items()}


def _write_rules(rules: Rules) -> dict[str, Any]:
    stages = [(Shape.of(shape), count) for shape, count in rules.goal or ()]
    goal = [{"shape": shape.name, "count": count, "orientations": drawings_of(shape)} for shape, count in stages]
    return {"auto_call": rules.auto_call, "reduced": rules.reduced, "free_play": rules.free_play, "goal": goal or None}


def _read_rules(document: Fields) -> Rules:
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


def _read_players(document: Fields) -> tuple[Player, ...]:
    if len(document.get("players", list)) not in PLAYER_COUNTS:
        raise mismatch("players")
    seats = document.parts("players", "name bot")
    for seat in seats:
        for name in ("name", "bot"):
            if len(seat.get(name, str, "")) > LONGEST_NAME:
                raise wrong_value(seat.path(name), seat.get(name, str))
    return tuple(Player(seat.get("name", str, ""), seat.get("bot", str, "").strip().lower()) for seat in seats)
