"""A still picture of the board, drawn from the same frame and scene as the live one.

It uses attributes only, with no style sheet or ids, so that any number of them can share a page.
"""

from __future__ import annotations

import cmath
import math
from collections.abc import Iterator

from ...engine.layout import BoardLayout
from ...engine.sides import Side
from ...engine.squares import Square
from ...engine.tabletop import Tabletop
from ...languages.words import words_in
from ...records.record import Player
from ..art import RIM, SPOTS, SQUARE
from ..protocol import Frame, Squares, Still
from ..scene.frame import frame
from ..scene.status import caption, seat_names
from ..scene.table import board_scene
from .elements import escaped, label, line_with_edge, symbol
from .scanner import scanner_size, scanner_svg
from .styles import Colors, colors_of

CAPTION = 44
PIXELS_PER_UNIT = 0.62
LINE_OF_DIGITS = 100  # font size × characters that fit on a square
PRINTED_RIM_FONT, PRINTED_RIM_EXTRA = 38, 22  # On a worksheet, that prints at about 10 pt.


def state_svg(state: Tabletop) -> str:
    """The board of a state or a view, with its level and whose turn it is."""
    words = words_in("en")
    names = seat_names(state, [Player()] * state.players, words)
    pawns = board_scene(state, getattr(state, "last", None))
    return scene_svg(frame(state.rules.board, words), {**pawns, "caption": caption(state, names, words)})


def layout_svg(layout: BoardLayout) -> str:
    return scene_svg(frame(layout, words_in("en")), {"pawns": "0" * len(layout.squares), "figures": [], "last": None})


def scene_svg(board: Frame, scene: Still, style: str = "screen") -> str:
    """Draw the squares, pawns, figures, marks, overlay, rings and arrows, and scanner of a scene."""
    colors, overlay, scan, title = colors_of(style), scene.get("overlay"), scene.get("scan"), scene.get("caption", "")
    captions = [title] if title else []
    captions += [f"{overlay['label']} {overlay['low']} … {overlay['high']}"] if overlay else []
    right = len(board["columns"]) * SQUARE + RIM
    beside, below = scanner_size(scan) if scan else (0, 0)
    width, bottom = RIM + right + beside, max(board["rows"] * SQUARE, below) + RIM
    # In grey, a key has to say which pawn is which.
    sides = [str(side) for side in Side if str(int(side)) in scene["pawns"]] if style == "print" else []
    key = sides if board["squares"][0]["card"] else []
    height = bottom + RIM + CAPTION * (len(captions) + bool(key))
    extra = PRINTED_RIM_EXTRA if style == "print" else 0
    corner, across, down = -RIM - extra, width + extra, height + extra
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{corner} {corner} {across} {down}" role="img" '
        f'width="{across * PIXELS_PER_UNIT:.0f}" height="{down * PIXELS_PER_UNIT:.0f}" '
        'font-family="Helvetica, Arial, sans-serif" font-weight="700" text-anchor="middle">',
        f"<title>{escaped(title or 'Touché')}</title>",
        f'<rect x="{corner}" y="{corner}" width="{across}" height="{down}" rx="22" fill="{colors["felt"]}"/>',
        *_rim(board, style),
        *_squares(board, scene, colors),
        *_lines(scene, colors),
        *(scanner_svg(scan, board["words"], right + RIM // 2, colors) if scan else ()),
        *(_drawing(ends, colors["drawing"]) for ends in scene.get("drawings", ())),
    ]
    for index, text in enumerate(captions):
        size = min(24, round(1.7 * width / len(text)))
        parts.append(label(text, width / 2 - RIM, bottom + 26 + CAPTION * index, size, colors["caption"]))
    for index, side in enumerate(key):
        x, y = width / 2 - RIM + 150 * (index - len(key) / 2) + 30, bottom + 22 + CAPTION * len(captions)
        parts.append(_pawn(side, colors, False, x, y, 38))
        parts.append(label(board["words"][side], x + 28, y + 9, 28, colors["caption"], ' text-anchor="start"'))
    return "".join(parts) + "</svg>"


def _rim(board: Frame, style: str) -> Iterator[str]:
    """The coordinates. On paper a board is small, so they are large there, and stand only above it and to its left."""
    colors = colors_of(style)
    for text, x, y, color in board["rimLabels"]:
        if style != "print" or color == "index":
            yield label(text, x, y, 19, colors[color])
        elif y < 0:
            yield label(text, x, y - 4, PRINTED_RIM_FONT, colors[color])
        elif x < 0:
            yield label(text, x - PRINTED_RIM_EXTRA / 2, y + 6, PRINTED_RIM_FONT, colors[color])


def _squares(board: Frame, scene: Still, colors: Colors) -> Iterator[str]:
    crowned = {square for figure in scene["figures"] for square in figure["squares"]}
    numbers = overlay["cells"] if (overlay := scene.get("overlay")) else {}
    last = scene["last"] and scene["last"]["square"]
    for square, digit in zip(board["squares"], scene["pawns"], strict=True):
        name, card = square["name"], square["card"]
        side = str(Side(int(digit))) if digit != "0" else ""
        tile = colors[f"{side}-tint" if side else "joker-tile" if card == "JK" else "tile"]
        fill, number = numbers.get(name, (tile, ""))
        fill = colors[f"{side}-crowned"] if name in crowned else fill
        edge = (
            f' stroke="{colors["ink"]}" stroke-width="3" stroke-dasharray="7 4"'
            if name == last
            else f' stroke="{colors["tile-edge"]}"'
        )
        edge += f' fill-opacity="{colors["overlay-opacity"]}"' if number else ""
        yield f'<g transform="translate({square["column"] * SQUARE} {square["row"] * SQUARE})">'
        box = 'width="60" height="60" rx="3"' if name in crowned else 'x="1.5" y="1.5" width="57" height="57" rx="7"'
        yield f'<rect {box} fill="{fill}"{edge}/>'
        if card:
            yield _face(
                card, colors, small=bool(side or number), ink=colors["crowned-ink"] if name in crowned else None
            )
        if side:
            yield _pawn(side, colors, name in crowned, *SPOTS["pawn" if card else "pawn_without_card"])
        if number:
            halo = ' stroke="#fff" stroke-width="4" paint-order="stroke"' if side else ""
            x, y, size = SPOTS["number_on_pawn" if side else "number" if card else "number_without_card"]
            yield label(number, x, y, min(size, LINE_OF_DIGITS // len(number)), colors["ink"], halo)
        yield "</g>"


def _face(card: str, colors: Colors, small: bool, ink: str | None) -> str:
    if card == "JK":
        return symbol("joker", *SPOTS["small_suit" if small else "joker"], ink or colors["joker-ink"])
    rank, suit = card[:-1], card[-1]
    ink = ink or colors["red-ink" if suit in "HD" else "ink" if small else "black-ink"]
    if small:
        return label(rank, *SPOTS["small_rank"], ink, ' text-anchor="start"') + symbol(suit, *SPOTS["small_suit"], ink)
    return label(rank, *SPOTS["rank"], ink) + symbol(suit, *SPOTS["suit"], ink)


def _pawn(side: str, colors: Colors, crowned: bool, x: float, y: float, size: float) -> str:
    fill, edge, emblem_ink = colors[side], colors[f"{side}-edge"], colors[f"{side}-emblem"]
    crown = ""
    if crowned:
        fill, crown_ink, emblem_ink = (colors[f"{side}-{part}"] for part in ("under-crown", "crown", "on-crown"))
        crown = symbol("crown", *SPOTS["crown"], crown_ink)
    emblem = symbol(side, *SPOTS["emblem_on_crown" if crowned else "emblem"], emblem_ink)
    disc = f'<circle r="48" fill="{fill}" stroke="{edge}" stroke-width="5"/>'
    return f'<g transform="translate({x:g} {y:g}) scale({size / 100:g})">{disc}{crown}{emblem}</g>'


def _lines(scene: Still, colors: Colors) -> Iterator[str]:
    for figure in scene["figures"]:
        yield f'<path d="{figure["bridges"]}" fill="{colors[figure["side"] + "-crowned"]}"/>'
        yield line_with_edge(figure["outline"], colors["figure"], colors[f"{figure['side']}-edge"], width=3)
    for mark in scene.get("marks", ()):
        yield line_with_edge(mark["outline"], mark["color"], colors["ink"], width=5)
    for mark in scene.get("marks", ()):
        if mark["label"]:
            row, column = Square(mark["squares"][-1]).cell
            halo = f' stroke="{colors["ink"]}" stroke-width="7" stroke-linejoin="round" paint-order="stroke"'
            yield label(mark["label"], (column + 0.5) * SQUARE, (row + 1) * SQUARE - 2, 21, "#fff", halo)


def _drawing(ends: Squares, color: str) -> str:
    """A ring on one square, or an arrow between two, as the live board draws them."""
    tail, head = (
        complex(square.column + 0.5, square.row + 0.5) * SQUARE for square in map(Square, (ends[0], ends[-1]))
    )
    if tail == head:
        return f'<circle cx="{tail.real:g}" cy="{tail.imag:g}" r="26" fill="none" stroke="{color}" stroke-width="6"/>'
    length, angle = cmath.polar(head - tail)
    return (
        f'<path transform="translate({tail.real:g} {tail.imag:g}) rotate({math.degrees(angle):g})" fill="{color}" '
        f'opacity="0.8" d="M8-6H{length - 28:g}V-17L{length:g} 0L{length - 28:g} 17V6H8Z"/>'
    )
