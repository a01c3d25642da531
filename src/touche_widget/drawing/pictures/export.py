"""A picture as a file, for a slide or for paper: SVG, PNG, or a page of HTML."""

from __future__ import annotations

import re
from collections.abc import Callable

from ...support.errors import BadInput
from ...support.extras import require
from ...support.files import FileName, file_path, write_atomically
from ...support.pages import render
from .grids import PAPER
from .styles import colors_of

SUFFIXES = (".svg", ".png", ".html")
PNG_PIXELS = 3
"""For each pixel of the picture in a notebook. A board then fills a slide sharply."""

_FONTS = 'font-family="Helvetica, Arial, Liberation Sans, DejaVu Sans, Noto Sans, sans-serif"'


def export(path: FileName, style: str, draw: Callable[[str], str]) -> None:
    """Write the SVG that `draw(style)` gives, as the kind of file that the name ends in."""
    colors_of(style)
    file = file_path(path)
    suffix = file.suffix.lower()
    if suffix not in SUFFIXES:
        raise BadInput(
            "export_suffix",
            "The name must end in {suffixes:or}, and {name!r} does not. For a PDF, print the .html from a browser.",
            suffixes=SUFFIXES,
            name=file.name,
        )
    svg = on_white(draw(style)) if style == "print" else draw(style)
    if suffix == ".png":
        write_atomically(file, _png(svg))
    elif suffix == ".html":
        write_atomically(
            file, render("drawing/pictures/templates/picture.html", title=file.stem, language="en", svg=svg)
        )
    else:
        write_atomically(file, svg)


def on_white(svg: str) -> str:
    """A picture of a mask, without the tint of its card."""
    return svg.replace(f'fill="{PAPER}"', 'fill="#fff"')


def _png(svg: str) -> bytes:
    resvg = require("resvg_py", "export")
    return bytes(resvg.svg_to_bytes(svg_string=re.sub('font-family="[^"]*"', _FONTS, svg), zoom=PNG_PIXELS))
