"""A still picture of the board, drawn from the same frame and scene as the live one.

It uses attributes only, with no style sheet or ids, so that any number of them can share a page.
"""

from __future__ import annotations

import html
import re
from collections.abc import Iterator

from ..engine.layout import BoardLayout
from ..engine.sides import Side
from ..engine.squares import Square
from ..engine.tabletop import Tabletop
from ..records.record import Player
from .art import COLORS, PATHS, RIM, SQUARE
from .frame import Data, frame
from .scene import board_scene
from .status import goal_text, seat_names, standing
from .words import words_in

CAPTION = 44
PIXELS_PER_UNIT = 0.62

_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def state_svg(state: Tabletop) -> str:
    """The board of a state or a view, with its level and whose turn it is."""
    words = words_in("en")
    names = seat_names(state, [Player()] * state.players, words)
    caption = f"{goal_text(state, words)} · {words.say(standing(state, names, words))}"
    return scene_svg(frame(state.rules.board, words), board_scene(state, getattr(state, "last", None)), caption)


def layout_svg(layout: BoardLayout) -> str:
    return scene_svg(frame(layout, words_in("en")), {"pawns": "0" * len(layout.squares)})


def scene_svg(board: Data, scene: Data, caption: str = "") -> str:
    """Draw the squares, pawns, figures, marks and overlay of a scene."""
    overlay = scene.get("overlay")
    captions = [caption] if caption else []
    captions += [f"{overlay['label']} {overlay['low']} … {overlay['high']}"] if overlay else []
    width = len(board["columns"]) * SQUARE + 2 * RIM
    bottom = board["rows"] * SQUARE + RIM
    height = bottom + RIM + CAPTION * len(captions)
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{-RIM} {-RIM} {width} {height}" role="img" '
        f'width="{width * PIXELS_PER_UNIT:.0f}" height="{height * PIXELS_PER_UNIT:.0f}" '
        'font-family="Helvetica, Arial, sans-serif" font-weight="700" text-anchor="middle">',
        f"<title>{_escaped(caption or 'Touché')}</title>",
        f'<rect x="{-RIM}" y="{-RIM}" width="{width}" height="{height}" rx="22" fill="{COLORS["felt"]}"/>',
        *_rim(board),
        *_squares(board, scene),
        *_lines(scene),
    ]
    for index, text in enumerate(captions):
        size = min(24, round(1.7 * width / len(text)))
        parts.append(_text(text, width / 2 - RIM, bottom + 26 + CAPTION * index, size, "#fff"))
    return "".join(parts) + "</svg>"


def _escaped(text: str) -> str:
    return html.escape(_NOT_IN_XML.sub(" ", text))


def _text(text: str, x: float, y: float, size: float, color: str, extra: str = "") -> str:
    return f'<text x="{x:g}" y="{y:g}" font-size="{size:g}" fill="{color}"{extra}>{_escaped(text)}</text>'


def _path(name: str, x: float, y: float, size: float, color: str) -> str:
    return f'<path d="{PATHS[name]}" transform="translate({x:g} {y:g}) scale({size / 100:g})" fill="{color}"/>'


def _rim(board: Data) -> Iterator[str]:
    right, bottom = len(board["columns"]) * SQUARE, board["rows"] * SQUARE
    for column, letter in enumerate(board["columns"]):
        for y in (-8, bottom + 20):
            yield _text(letter, (column + 0.5) * SQUARE, y, 19, COLORS["gold"])
    for row in range(board["rows"]):
        for x in (-14, right + 14):
            yield _text(str(row + 1), x, (row + 0.5) * SQUARE + 6, 18, COLORS["gold"])


def _squares(board: Data, scene: Data) -> Iterator[str]:
    crowned = {square for figure in scene.get("figures", ()) for square in figure["squares"]}
    numbers = scene["overlay"]["cells"] if scene.get("overlay") else {}
    last = (scene.get("last") or {}).get("square")
    for square, digit in zip(board["squares"], scene["pawns"], strict=True):
        name, card = square["name"], square["card"]
        side = str(Side(int(digit))) if digit != "0" else ""
        tile = COLORS[f"{side}-tint" if side else "joker-tile" if card == "JK" else "tile"]
        fill, number = numbers.get(name, (tile, ""))
        fill = COLORS[side] if name in crowned else fill
        edge = f' stroke="{COLORS["ink"]}" stroke-width="3" stroke-dasharray="7 4"' if name == last else ""
        yield f'<g transform="translate({square["column"] * SQUARE} {square["row"] * SQUARE})">'
        box = 'width="60" height="60" rx="3"' if name in crowned else 'x="1.5" y="1.5" width="57" height="57" rx="7"'
        yield f'<rect {box} fill="{fill}"{edge}/>'
        if card:
            yield _face(card, small=bool(side or number), ink="#fff" if name in crowned else None)
        if side:
            yield _pawn(side, name in crowned, y=38.5 if card else 30, radius=18 if card else 23)
        if number:
            halo = ' stroke="#fff" stroke-width="4" paint-order="stroke"' if side else ""
            yield _text(number, 30, 56 if side else 47 if card else 38, 17 if side else 21, COLORS["ink"], halo)
        yield "</g>"


def _face(card: str, small: bool, ink: str | None) -> str:
    if card == "JK":
        return _path("joker", 47, 12, 15, ink or "#7d5a08") if small else _path("joker", 30, 31, 38, "#7d5a08")
    rank, suit = card[:-1], card[-1]
    ink = ink or COLORS["red-ink" if suit in "HD" else "ink"]
    if small:
        return _text(rank, 5, 18, 18, ink, ' text-anchor="start"') + _path(suit, 47, 11.5, 15, ink)
    return _text(rank, 30, 27, 27, ink) + _path(suit, 30, 43, 23, ink)


def _pawn(side: str, crowned: bool, y: float, radius: float) -> str:
    fill, edge = COLORS["gold" if crowned else side], COLORS[f"{side}-edge"]
    disc = f'<circle cx="30" cy="{y}" r="{radius}" fill="{fill}" stroke="{edge}" stroke-width="2"/>'
    if not crowned:
        return disc + _path(side, 30, y, radius * 1.05, "#fff")
    crown = _path("crown", 30, y - 1, radius * 1.55, "#000")
    return disc + crown + _path(side, 30, y + 3, radius * 0.5, "#fff")


def _cased(path: str, color: str, casing: str, width: int) -> str:
    line = f'<path d="{path}" fill="none" stroke-linejoin="round"'
    return f'{line} stroke="{casing}" stroke-width="{width + 4}"/>{line} stroke="{color}" stroke-width="{width}"/>'


def _lines(scene: Data) -> Iterator[str]:
    for figure in scene.get("figures", ()):
        yield f'<path d="{figure["bridges"]}" fill="{COLORS[figure["side"]]}"/>'
        yield _cased(figure["outline"], "#fff", COLORS[f"{figure['side']}-edge"], width=3)
    for mark in scene.get("marks", ()):
        yield _cased(mark["outline"], mark["color"], COLORS["ink"], width=5)
    for mark in scene.get("marks", ()):
        if mark["label"]:
            row, column = Square(mark["squares"][-1]).cell
            halo = f' stroke="{COLORS["ink"]}" stroke-width="7" stroke-linejoin="round" paint-order="stroke"'
            yield _text(mark["label"], (column + 0.5) * SQUARE, (row + 1) * SQUARE - 2, 21, "#fff", halo)
