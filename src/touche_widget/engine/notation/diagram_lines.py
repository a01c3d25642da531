"""Sorting the lines of a diagram into facts, rows of the grid, and titles."""

from __future__ import annotations

from ...support.errors import BadFile
from ..layout import LARGEST
from .diagram_facts import Facts
from .diagram_grid import GridRow, is_grid_row, is_header, is_marks, plain_row
from .typed_text import (
    LONGEST_ROW,
    MOST_LINES,
    SEPARATORS,
    TypedLine,
    cells_of,
    check_column_order,
    is_blank,
    named_columns,
    row_number,
    split_lead,
    without_typography,
)


class SortedLines:
    """The lines of a diagram. Below a header of column letters in cells of their own, the grid is read as a table."""

    def __init__(self, text: str) -> None:
        self.facts = Facts()
        self._rows: list[GridRow] = []
        self._titles: list[TypedLine] = []
        self._separator, self._columns = "", range(0)
        self._misses_header = False
        lines = text.removesuffix("\n").split("\n")
        if sum(not is_blank(line) for line in lines) > MOST_LINES:
            raise BadFile("diagram_too_long", "A diagram has at most {most} lines.", most=MOST_LINES)
        for number, line in enumerate(lines, 1):
            if not is_blank(line) or len(self._rows) < MOST_LINES:
                self._sort(TypedLine(number, line))
        if self._misses_header:  # Then the letters tell no row's columns, and the marks can only be counted.
            self._rows = [row._replace(cells=["".join(row.cells)], under_header=False) for row in self._rows]
        if not self._columns and not any(map(_is_filled, self._rows)):
            raise BadFile(
                "diagram_no_grid",
                "{text!r} holds no grid of squares. Print game.diagram() for an example. To read a file, pass a Path.",
                text=text.strip(),
            )
        for title in self._titles:
            check_column_order(*title)
            self.facts.check_title(title)

    @property
    def titles(self) -> list[str]:
        """The lines of words that changed nothing."""
        texts = (line.text.strip(SEPARATORS + ' "') for line in self._titles)
        return [text for text in texts if any(map(str.isalnum, text)) and not text.startswith(("```", "sep="))]

    def rows(self, height: int) -> list[GridRow]:
        """One row for each row of the board. A blank line is one of them only where the grid needs it to be."""
        filled = [row for row in self._rows if _is_filled(row)]
        if len(filled) != height:
            with_cells = [row for row in self._rows if _is_filled(row) or len(row.cells) > 1]
            # Blank rows at the end are spare, unless the first is blank too: then any of them could be.
            if self._columns and filled and with_cells[0] is filled[0] and filled[-1] in with_cells[:height]:
                with_cells = with_cells[:height]
            for rows in (with_cells, self._rows if self._columns else []):
                if len(rows) == height and _leaves_squares_blank(filled):
                    return rows
        # A row that is too garbled to be known for one keeps its place, and is then refused for what is wrong in it.
        inside = [line for line in self._titles if filled and filled[0].line < line.number < filled[-1].line]
        taken = {row.line for row in self._rows}
        filled += [plain_row(line) for line in inside if line.number not in taken and line.text.strip(" \t-+=|_")]
        if len(filled) != height:
            raise BadFile(
                "diagram_height",
                "The diagram has {count} rows of squares, but the board has {height}. Is it cut short? "
                "Write . for an empty square and R, B or G for a pawn, and give an empty row its number. "
                "For a board of your own, pass rules=.",
                count=len(filled),
                height=height,
            )
        return sorted(filled, key=lambda row: row.line)

    def _sort(self, line: TypedLine) -> None:
        if is_blank(line.text):
            cells = cells_of(line.text[:LONGEST_ROW], self._separator) if self._separator else None
            self._rows.append(
                plain_row(line) if cells is None else GridRow(line.number, None, cells, under_header=True)
            )
        elif self._take_header(line) or is_header(line.text) or self.facts.take(line.text) or self._take_cells(line):
            return
        elif is_grid_row(line.text):
            self._rows.append(plain_row(line))
        elif not _is_comment(line.text):
            self._titles.append(line)

    def _take_header(self, line: TypedLine) -> bool:
        for separator in SEPARATORS:
            cells = cells_of(without_typography(line.text)[:LONGEST_ROW], separator)
            if columns := named_columns(cells):
                if not any(map(_is_filled, self._rows)):
                    self._separator, self._columns, self._rows = separator, columns, []
                for beside in (cells[: columns.start], cells[columns.stop :]):
                    self._take_note(line, beside, is_label=True)
                return True
        return False

    def _take_cells(self, line: TypedLine) -> bool:
        """Take a line as a row of the table, if it is one."""
        if not self._separator or len(line.text) > LONGEST_ROW:
            return False
        cells = cells_of(without_typography(line.text), self._separator)
        if self._separator == "|" and not self._rows and not line.text.strip(" |-:+"):
            return True  # the line under the header of a Markdown table
        lead, number, cells = split_lead(cells, self._columns.start)
        own, beside = cells[: len(self._columns)], cells[len(self._columns) :]
        if number is None and any(map(is_marks, lead)):  # It starts left of column a.
            self._misses_header = True
            self._rows.append(GridRow(line.number, None, lead + cells, under_header=True))
            return True
        is_numbered = number is not None and number <= LARGEST
        has_marks = len(own) > 1 and max(map(len, own)) <= len("[R]") and not _is_comment(line.text)
        if not (is_numbered or has_marks or is_grid_row(",".join(own))):
            return False
        if all(is_marks(cell) for cell in beside if cell):
            self._misses_header |= any(beside)
            own, beside = cells, []
        self._rows.append(GridRow(line.number, number, own, under_header=True))
        self._take_note(line, lead, is_label=any(own))
        self._take_note(line, beside, is_label=False)
        return True

    def _take_note(self, line: TypedLine, cells: list[str], is_label: bool) -> None:
        """Text beside the table may be a fact too. One word that leads a row or a header is only its label."""
        text = " ".join(cell for cell in cells if cell)
        if text and row_number(text) is None and not self.facts.take(text) and not (is_label and text.isalnum()):
            self._titles += [] if _is_comment(text) else [TypedLine(line.number, text)]


def _is_filled(row: GridRow) -> bool:
    return row.number is not None or any(cell.strip() for cell in row.cells)


def _leaves_squares_blank(rows: list[GridRow]) -> bool:
    """Someone who writes a dot for each empty square does not mean a row by a blank line."""
    texts = [",".join(cell.strip() for cell in row.cells).strip(",") for row in rows]
    return not any("." in text for text in texts) or any(",," in text for text in texts)


def _is_comment(text: str) -> bool:
    return text.lstrip(' \t"').startswith("#")
