"""The site's first page: a link to each notebook, and what a student should know before opening one."""

from __future__ import annotations

from collections.abc import Collection
from pathlib import PurePosixPath
from typing import NamedTuple

from ..course.handouts import GUIDE
from ..engine.state import State
from ..support import pages
from .notebooks import Lacking, in_words

STARTERS = {"play.ipynb": "Play against the computer", "demo.ipynb": "See the demo"}
HEADINGS = {"questions.ipynb": "Going further", "solutions": "Solutions"}
PAWNS = {"red": "d4 e4 d5 e5 h8 i8 h9", "blue": "g4 h4 g5 c8 d8 d9"}


class NotebookLink(NamedTuple):
    path: str
    title: str
    lacks: str = ""


def first_page(
    titles: dict[PurePosixPath, str], lessons: Collection[PurePosixPath], lacking: Lacking, guide: bool, edition: str
) -> str:
    """Under each heading, the notebooks stand in the order of `titles`."""
    groups: dict[str, list[NotebookLink]] = {"Lessons": [], "Going further": [], "From your teacher": []}
    for name, title in titles.items():
        if str(name) not in STARTERS:
            heading = HEADINGS.get(name.parts[0], "Lessons" if name in lessons else "From your teacher")
            groups.setdefault(heading, []).append(NotebookLink(str(name), title, in_words(lacking.get(name, {}))))
    return pages.render(
        "website/templates/first-page.html",
        starters=[NotebookLink(name, title) for name, title in STARTERS.items() if PurePosixPath(name) in titles],
        groups=groups,
        guide=GUIDE if guide else None,
        edition=edition,
    )


def picture() -> str:
    return State.setup(pawns=PAWNS).svg()
