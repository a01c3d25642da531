"""Puzzles on paper, with an answer key."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

from ..drawing.pictures.export import on_white
from ..drawing.scene.move_list import whole_move_text
from ..languages.words import Words, words_in
from ..support.errors import BadInput
from ..support.files import FileName, file_path, write_atomically
from ..support.pages import render
from .picture import board_picture
from .puzzle import Puzzle, board_of, read_puzzles, task_picture


class SheetItem(NamedTuple):
    """One puzzle, as the sheet and the key show it."""

    number: int
    is_move: bool
    prompt: str
    task_svg: str
    answer: str
    answer_svg: str


def worksheet(puzzles: Puzzle | Iterable[Puzzle], path: FileName, title: str = "Touché", language: str = "en") -> None:
    """Write puzzles as a page to print, four to a sheet. The answers follow on a sheet of their own.

    >>> import tempfile
    >>> from touche_widget import puzzles
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     puzzles.worksheet(puzzles.series(seed=7, n=4), f"{folder}/sheet.html")
    """
    listed, words, file = read_puzzles(puzzles), words_in(language), file_path(path)
    if file.suffix.lower() not in (".html", ".htm"):
        raise BadInput(
            "worksheet_suffix",
            "A worksheet's name ends in .html, and {name!r} does not. For a PDF, print it from a browser.",
            name=file.name,
        )
    write_atomically(file, worksheet_page(listed, title, words))


def worksheet_page(puzzles: Iterable[Puzzle], title: str, words: Words) -> str:
    items = [_item(number, puzzle, words) for number, puzzle in enumerate(puzzles, 1)]
    return render(
        "puzzles/templates/worksheet.html", title=title, language=words.language, words=words.screen, items=items
    )


def _item(number: int, puzzle: Puzzle, words: Words) -> SheetItem:
    if puzzle.state is None:
        marked = [match.squares for match in puzzle.solutions]
        answer = f"{words.name(puzzle.shape)} × {len(marked)}: " + "; ".join(map(" ".join, marked))
    else:
        marked = [[square] for square in dict.fromkeys(move.square for move in puzzle.solutions) if square]
        answer = f" {words.screen['or']} ".join(whole_move_text(move, puzzle.state, words) for move in puzzle.solutions)
    return SheetItem(
        number,
        is_move=puzzle.state is not None,
        prompt=words.say(puzzle.caption),
        task_svg=on_white(task_picture(puzzle, words, "print", prompt=False)),
        answer=answer,
        answer_svg=on_white(board_picture(board_of(puzzle), words, "print", marked)),
    )
