"""The slides in a saved game."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from ..engine.layout import BoardLayout
from ..engine.squares import read_squares
from ..support.colors import checked_color
from ..support.errors import BadFile, ToucheError
from .drawings import read_drawings
from .fields import Fields, wrong_value
from .history import History, Node
from .slides import Slide, SlideMark, SlideOverlay

MOST_MARKS = 2000
SLIDE_NAMES = "title node comment drawings marks overlay"


def write_slide(slide: Slide, place: int) -> dict[str, Any]:
    """The entry of a slide, whose node has this place in the file."""
    extras = {
        "comment": slide.comment,
        "drawings": [" ".join(ends) for ends in slide.drawings],
        "marks": [mark._asdict() | {"squares": " ".join(mark.squares)} for mark in slide.marks],
        "overlay": slide.overlay and {"rows": list(slide.overlay.rows), "label": slide.overlay.label},
    }
    return {"title": slide.title, "node": place} | {name: extra for name, extra in extras.items() if extra}


def check_slide(slide: Slide, node: Node) -> None:
    """Refuse a slide that could not be read back."""
    read_slide(Fields("slide", write_slide(slide, 0), SLIDE_NAMES), [node])


def read_slides(document: Fields, history: History, nodes: Sequence[Node]) -> None:
    """Give a history the slides of its file. `nodes` are in the order of the file."""
    entries = document.parts("slides", SLIDE_NAMES) if "slides" in document else []
    try:
        history.slides = [read_slide(entry, nodes) for entry in entries]
    except BadFile:
        raise
    except ToucheError as error:
        raise BadFile("saved_bad_slide", "The saved game has a damaged slide. {cause}", cause=error) from None
    if "slide" in document:
        history.slide_index = document.number("slide", 0, len(entries) - 1)


def read_slide(entry: Fields, nodes: Sequence[Node]) -> Slide:
    node = nodes[entry.number("node", 0, len(nodes) - 1)]
    board, marks = node.state.rules.board, entry.get("marks", list, [])
    if len(marks) > MOST_MARKS:
        raise wrong_value(entry.path("marks"), marks)
    return Slide(
        entry.get("title", str),
        node.id,
        entry.get("comment", str, ""),
        read_drawings(entry.texts("drawings", []), board.square),
        tuple(_read_mark(Fields(entry.path("marks"), mark, "squares color label"), board) for mark in marks),
        _read_overlay(entry.part("overlay", "rows label"), board) if "overlay" in entry else None,
    )


def _read_mark(mark: Fields, board: BoardLayout) -> SlideMark:
    (rows, columns), text = board.size, mark.get("squares", str)
    squares = tuple(read_squares(text, board.size))
    if not squares or any(square.row >= rows or square.column >= columns for square in squares):
        raise wrong_value(mark.path("squares"), text)
    return SlideMark(squares, checked_color(mark.get("color", str)), mark.get("label", str, ""))


def _read_overlay(fields: Fields, board: BoardLayout) -> SlideOverlay:
    overlay = SlideOverlay(tuple(fields.texts("rows")), fields.get("label", str, ""))
    rows, columns = board.size
    try:
        if [len(row) for row in overlay.values] == [columns] * rows:
            return overlay
    except ValueError:
        pass
    raise wrong_value(fields.path("rows"), overlay.rows)
