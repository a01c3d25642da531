"""Writing a saved game, at a cost that depends on what has changed since the last time."""

from __future__ import annotations

import json
import operator
import zlib
from collections.abc import Iterable
from typing import Any, NamedTuple

from ..support.errors import BadFile, ToucheError
from ..support.files import MEGABYTE, too_large
from .fields import Fields
from .history import History, Node
from .record import Record
from .saved_head import (
    FORMAT,
    LARGEST_FILE,
    NAMES,
    VERSION,
    compact,
    read_players,
    read_rules,
    rules_checksum,
    write_rules,
    write_score,
)
from .saved_nodes import check_counts, check_step, linked, write_step
from .saved_slides import check_slide, write_slide
from .slides import Slide


class _Encoded(NamedTuple):
    """The texts of a node, for the file and for the checksum. They hold for as long as `source` stays the same."""

    step: dict[str, Any]
    source: object
    line: bytes
    compact: bytes


class _Written(NamedTuple):
    """A node as it stands in the file, with the checksum and the number of moves up to there."""

    place: int
    line: bytes
    checksum: int
    moves: int


class Writer:
    """Writes a game again and again, and encodes only what has changed. A new node is read back before it is kept."""

    def __init__(self) -> None:
        self._tree: tuple[History, int] | None = None
        self._encoded: dict[Node, _Encoded] = {}
        self._written: dict[Node, _Written] = {}
        self._newest = -1
        self._checked_slides: set[Slide] = set()

    def write(self, record: Record) -> bytes:
        """The content of the file. A game that would not come back exactly is refused."""
        try:
            return self._write(record)
        except ToucheError as error:
            raise BadFile(
                "cannot_save", "The game is not saved, because it could not be opened again. {cause}", cause=error
            ) from None

    def _write(self, record: Record) -> bytes:
        history = record.history
        head = {"format": FORMAT, "version": VERSION, **write_rules(history.root.state.rules)}
        head |= {"players": [player._asdict() for player in record.players], "show_hands": record.show_hands}
        settings = {"language": record.language, "aids": record.aids, "asked": list(record.asked) or None}
        settings["hand_hidden"] = record.hand_hidden or None
        head |= {name: value for name, value in settings.items() if value is not None}
        self._follow(history, Fields("", head, NAMES))
        written = self._written
        if history.looking_from and history.looking_from is not history.current:
            head["looking_from"] = written[history.looking_from].place
        if history.slides:
            for slide in set(history.slides) - self._checked_slides:
                check_slide(slide, history[slide.node])
            self._checked_slides = set(history.slides)
            head["slides"] = [write_slide(slide, written[history[slide.node]].place) for slide in history.slides]
        if history.slide_index is not None:
            head["slide"] = history.slide_index
        head |= {
            "score": write_score(history.current),
            "current": written[history.current].place,
            "line_end": written[history.end_of_line()].place,
            "checksum": f"{zlib.crc32(b']', next(reversed(written.values())).checksum):08x}",
        }
        parts = {name: _laid_out(map(_line, v)) if isinstance(v, list) else _line(v) for name, v in head.items()}
        parts["nodes"] = _laid_out(map(operator.attrgetter("line"), written.values()))
        content = b"{\n" + b",\n".join(b'  "%b": %b' % (name.encode(), part) for name, part in parts.items()) + b"\n}\n"
        if len(content) > LARGEST_FILE * MEGABYTE:
            raise too_large(LARGEST_FILE)
        return content

    def _follow(self, history: History, head: Fields) -> None:
        """Add the new nodes at the end. If older ones have changed, lay all out again."""
        tree, self._tree = self._tree, None  # Until this has worked, the next call starts afresh.
        players = len(read_players(head))
        if tree == (history, history.rewrites):
            nodes = history.added_after(self._newest)
        else:
            nodes, self._written = list(history), {}
            self._encoded = {node: self._encoded[node] for node in nodes if node in self._encoded}
        last = next(reversed(self._written.values()), None)
        for node in nodes:
            if known := self._encoded.get(node):
                step = known.step
            else:
                step = write_step(node)
                check_step(node, step, node.state.rules if node.parent else read_rules(head), players)
            last = self._written[node] = self._after(last, node, step)
        assert last is not None
        check_counts(last.moves, len(history))
        self._newest = max([node.id for node in nodes], default=self._newest)
        self._tree = history, history.rewrites

    def _after(self, last: _Written | None, node: Node, step: dict[str, Any]) -> _Written:
        place, parent = len(self._written), self._written[node.parent].place if node.parent else -1
        entry, encoded = linked(step, place, parent), self._encoded.get(node)
        source = entry.get("after"), node.comment, node.drawings
        if encoded is None or encoded.source != source:
            notes = {"comment": node.comment, "drawings": [" ".join(ends) for ends in node.drawings]}
            full = entry | {name: note for name, note in notes.items() if note}
            line = _line(full["move"] if full.keys() == {"move"} else full)
            encoded = self._encoded[node] = _Encoded(step, source, line, compact(entry))
        before, mark = (last.checksum, b",") if last else (rules_checksum(node.state.rules), b"[")
        moves = (last.moves if last else 0) + (node.step == "move")
        return _Written(place, encoded.line, zlib.crc32(mark + encoded.compact, before), moves)


def _line(value: object) -> bytes:
    # Half an emoji, as a browser can send it, has no UTF-8; its backslash form is valid JSON.
    return json.dumps(value, ensure_ascii=False).encode("utf-8", "backslashreplace")


def _laid_out(lines: Iterable[bytes]) -> bytes:
    """A list with a line for each item, which reads well and compares well."""
    return b"[\n    " + b",\n    ".join(lines) + b"\n  ]"
