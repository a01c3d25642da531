"""A game as a JSON file. Every later release must read all the versions in `docs/reference/formats.md`."""

from __future__ import annotations

import json
import re
import zlib
from typing import Any

from ..support.errors import BadFile
from ..support.files import FileName, as_text, read_text, write_atomically
from .fields import LARGEST_NUMBER, Fields, mismatch, wrong_value
from .history import Node
from .record import WAYS_TO_SHOW_HANDS, Player, Record
from .saved_head import (
    FORMAT,
    LARGEST_FILE,
    NAMES,
    PUZZLES_FORMAT,
    VERSION,
    compact,
    read_players,
    read_rules,
    rules_checksum,
    write_score,
)
from .saved_nodes import linked, read_nodes, write_step
from .saved_slides import read_slides
from .saved_writer import Writer

__all__ = ["dumps", "load", "loads", "parsed_json", "players_and_moves", "save"]


def save(record: Record, path: FileName) -> None:
    """Write a game to a file. If that fails, the file is as it was."""
    write_atomically(path, dumps(record))


def load(path: FileName, show_hands: str = "turn") -> Record:
    """Read a game from a file. `show_hands` is for a file that does not say, such as one of version 1."""
    return loads(read_text(path, LARGEST_FILE), show_hands)


def dumps(record: Record) -> str:
    """The text of a saved game. A game that would not come back exactly is refused.

    >>> from touche_widget import History, State
    >>> history = History(State.setup(hands=["7S", ""]))
    >>> history.play("7S@g4")
    >>> from touche_widget.records.record import Player
    >>> loads(dumps(Record(history, (Player("Ada"), Player(bot="greedy"))))).history.moves
    [Move('7S@g4')]
    """
    return Writer().write(record).decode()


def loads(data: str | bytes, show_hands: str = "turn") -> Record:
    """Read a game from the text of a file, or from its bytes. Every move is checked by playing it."""
    document = parsed_json(as_text(data, LARGEST_FILE))
    version = _version_of(document)
    fields = Fields("", document, NAMES)
    players = read_players(fields)
    history, nodes = read_nodes(fields.get("nodes", list), read_rules(fields), len(players))
    current = fields.number("current", 0, len(nodes) - 1)
    history.goto(nodes[fields.number("line_end", 0, len(nodes) - 1, current)])
    history.goto(nodes[current])
    if "looking_from" in fields:
        history.looking_from = nodes[fields.number("looking_from", 0, len(nodes) - 1)]
    read_slides(fields, history, nodes)
    if fields.get("score", dict) != write_score(history.current):
        raise mismatch("score")
    if "checksum" in fields and fields.get("checksum", str).strip().lower() != _checksum_of(nodes, version):
        raise BadFile(
            "saved_checksum",
            "The saved game is damaged: its rules, moves or positions are not those that were saved. "
            'If you changed them on purpose, delete the line with "checksum".',
        )
    if "show_hands" in fields:
        show_hands = fields.get("show_hands", str).strip().lower()
        if show_hands not in WAYS_TO_SHOW_HANDS:
            raise wrong_value("show_hands", show_hands)
    language = (fields.optional("language", str) or "").strip().lower() or None
    asked, hand_hidden = tuple(fields.texts("asked", [])), fields.get("hand_hidden", bool, False)
    return Record(history, players, show_hands, language, fields.optional("aids", bool), asked, hand_hidden)


def players_and_moves(path: FileName) -> tuple[tuple[Player, ...], int]:
    """Who plays in a file, and how many moves it has. That is quick, because the moves are not checked."""
    fields = Fields("", parsed_json(read_text(path, LARGEST_FILE)), NAMES)
    moves = [node for node in fields.get("nodes", list) if not isinstance(node, dict) or "move" in node]
    return read_players(fields), len(moves)


def _checksum_of(nodes: list[Node], version: int) -> str:
    """Notices the damage that replaying cannot: one legal rule, move or position that turned into another."""
    places = {node: place for place, node in enumerate(nodes)}
    entries = [linked(write_step(node), places[node], places[node.parent] if node.parent else -1) for node in nodes]
    return f"{zlib.crc32(compact(entries), rules_checksum(nodes[0].state.rules) if version > 1 else 0):08x}"


def parsed_json(text: str) -> dict[str, Any]:
    """The object in a file, also if it was pasted from a message or written again by another program."""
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


def _version_of(document: dict[str, Any]) -> int:
    name, version = document.get("format"), document.get("version")
    if name == PUZZLES_FORMAT:
        raise BadFile("puzzles_not_game", "This is a file of puzzles, not a saved game. Open it with PuzzleBoard.")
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
    if type(version) is not int or version < 1:
        raise wrong_value("version", version)
    return version
