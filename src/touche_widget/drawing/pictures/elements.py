"""The bits of SVG that pictures of the board are made of."""

import html
import re

from ..art import PATHS

_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def escaped(text: str) -> str:
    return html.escape(_NOT_IN_XML.sub(" ", text))


def label(text: str, x: float, y: float, size: float, color: str, extra: str = "") -> str:
    return f'<text x="{x:g}" y="{y:g}" font-size="{size:g}" fill="{color}"{extra}>{escaped(text)}</text>'


def symbol(name: str, x: float, y: float, size: float, color: str) -> str:
    return f'<path d="{PATHS[name]}" transform="translate({x:g} {y:g}) scale({size / 100:g})" fill="{color}"/>'


def line_with_edge(path: str, color: str, casing: str, width: int) -> str:
    line = f'<path d="{path}" fill="none" stroke-linejoin="round"'
    return f'{line} stroke="{casing}" stroke-width="{width + 4}"/>{line} stroke="{color}" stroke-width="{width}"/>'
