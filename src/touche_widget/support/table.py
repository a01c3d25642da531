"""Tables as plain text, HTML and CSV. In all three, a name stays the text that it is."""

from __future__ import annotations

import csv
import html
import io
import re
from collections.abc import Sequence
from typing import Final, NamedTuple, TypeAlias

from .files import FileName, write_atomically

Value: TypeAlias = str | int | float | tuple[float, float] | None
"""A `float` is a share from 0 to 1, and a pair of them an interval."""

_MONTH = "jan|feb|ma[ar]|mrt|apr|may|mei|jun|jul|aug|sep|o[ck]t|nov|dec"
# What a spreadsheet would turn into a formula, a number, a date or a truth value.
_NOT_TAKEN_AS_TEXT = re.compile(rf"[\W\d]|(true|false|waar|onwaar)\s*$|({_MONTH})[a-z]*\W*\d", re.IGNORECASE)
# Where the list separator is a semicolon, a spreadsheet starts a new cell after each.
_FORMULA_AFTER_SEMICOLON = re.compile(r';(?=[\s"]*[=+\-@])')


class Table(NamedTuple):
    """`shaded` colours each share, from orange for a low one to blue for a high one. `bars` draws it as a bar."""

    title: str
    head: Sequence[str]
    rows: Sequence[Sequence[Value]]
    shaded: bool = False
    bars: bool = False


def _written(cell: Value) -> str:
    if isinstance(cell, tuple):
        return f"{100 * cell[0]:.1f}–{cell[1]:.1%}"
    return "" if cell is None else f"{cell:.1%}" if isinstance(cell, float) else str(cell)


def _is_text(table: Table) -> list[bool]:
    return [isinstance(cell, str) for cell in (table.rows or [table.head])[0]]


def to_text(table: Table) -> str:
    rows = [list(map(_written, row)) for row in (table.head, *table.rows)]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    formats = [f"{'<' if text else '>'}{width}" for text, width in zip(_is_text(table), widths, strict=True)]
    return "\n".join([table.title, *("  ".join(map(format, row, formats)).rstrip() for row in rows)])


def to_html(table: Table) -> str:
    def row(tag: str, cells: Sequence[Value]) -> str:
        parts = (_html_cell(tag, cell, text, table) for cell, text in zip(cells, _is_text(table), strict=True))
        return f"<tr>{''.join(parts)}</tr>"

    # The classes keep MathJax from reading a name between two dollar signs as a formula.
    return (
        f'<div class="tex2jax_ignore mathjax_ignore" style="overflow-x:auto;margin-bottom:1em">'
        f'<b>{html.escape(table.title)}</b><table style="margin:.3em 0;font-size:inherit;table-layout:auto">'
        f"<thead>{row('th', table.head)}</thead><tbody>{''.join(row('td', cells) for cells in table.rows)}</tbody>"
        "</table></div>"
    )


def _html_cell(tag: str, cell: Value, is_text: bool, table: Table) -> str:
    style = "padding:.25em .6em;text-align:" + ("left" if is_text else "right;white-space:nowrap")
    content = html.escape(_written(cell))
    if table.shaded and isinstance(cell, float):
        style += f";background:rgba({'43,131,214' if cell > 0.5 else '230,126,34'},{abs(cell - 0.5):.2f})"
    if table.bars and isinstance(cell, float):
        cell = 0.0, cell
    if isinstance(cell, tuple):
        content += (
            '<span style="display:inline-block;width:9em;height:.7em;margin-left:.7em;background:#8884">'
            f'<span style="display:block;height:100%;margin-left:{cell[0]:.1%};width:{cell[1] - cell[0]:.1%};'
            'min-width:2px;background:#2b83d6"></span></span>'
        )
    return f'<{tag} style="{style}">{content}</{tag}>'


def to_csv(rows: Sequence[Sequence[Value]], separator: str = ",", decimal_sign: str = ".") -> str:
    """CSV in which an apostrophe goes before each text that a spreadsheet would take for something else.

    >>> to_csv([["Ada", "=1+1", "007", 0.5]])
    '"Ada","\\'=1+1","\\'007",0.5\\r\\n'
    """
    text = io.StringIO()
    # With a decimal comma, a number is written as a text, and must not get the quotes that say so.
    quoting: Final = csv.QUOTE_NONNUMERIC if decimal_sign == "." else csv.QUOTE_MINIMAL
    writer = csv.writer(text, delimiter=separator, quoting=quoting)
    writer.writerows((_for_csv(cell, decimal_sign) for cell in row) for row in rows)
    return text.getvalue()


def write_csv(path: FileName, rows: Sequence[Sequence[Value]]) -> None:
    # Without the mark at the start, Excel misreads the é in a name.
    write_atomically(path, "\ufeff" + to_csv(rows))


def _for_csv(cell: Value, decimal_sign: str) -> Value:
    if isinstance(cell, str):
        text = _FORMULA_AFTER_SEMICOLON.sub(";'", cell)
        return f"'{text}" if _NOT_TAKEN_AS_TEXT.match(cell) else text
    if not isinstance(cell, float):
        return cell
    return round(cell, 4) if decimal_sign == "." else str(round(cell, 4)).replace(".", decimal_sign)
