"""`grade`: from a download to the marks of a class."""

from __future__ import annotations

from ..course.cells import name_in
from ..course.exercise import MARKING_SEED
from ..hand_ins.download import as_path, read_download
from ..hand_ins.notebook import may_be_notebook
from ..support import host
from ..support.arguments import true_or_false, whole_number
from ..support.errors import BadFile, ToucheError
from ..support.extras import require
from ..support.files import FileName
from ..support.progress import Progress
from ..user_code.confinement.choosing import checked_confine
from ..user_code.guard import checked_time_limit
from ..user_code.workers.pool import checked_workers
from ..user_code.workers.scratch import Scratch
from .answer_key import answer_key
from .book import KeptRoster
from .grades import Grades
from .marking import ClassMarking
from .naming import run_of
from .outline import outline_of


def grade(
    hand_ins: FileName,
    lesson: int | FileName,
    *,
    roster: FileName | None = None,
    confine: str = "auto",
    seed: int = MARKING_SEED,
    time_limit: float | None = 5.0,
    workers: int | None = None,
    progress: bool = True,
) -> Grades:
    """Run and judge a class's notebooks. Their code runs confined: it cannot reach your files or the network.

    hand_ins: a folder or a zip, as your school's system gives it.
    lesson: the number of a lesson of the course, or the path of your own lesson's file.
    roster: Moodle's grading worksheet, Canvas's gradebook or a list of names, as CSV or xlsx.
    confine: "system" or "wasm" asks for one way to confine the code. With "none" it runs with all your rights.
    seed: decides the inputs that the answers are tried on. The students' own checks use other ones.
    time_limit: seconds for each statement of a notebook, or `None`.
    workers: how many notebooks run at once; by default one for each core.

    >>> import pathlib, tempfile
    >>> folder = tempfile.TemporaryDirectory()
    >>> notebook = '{"cells": [{"cell_type": "code", "source": "stops = 121"}]}'
    >>> _ = pathlib.Path(folder.name, "Ada.ipynb").write_text(notebook)
    >>> grade(folder.name, lesson=2, progress=False).outcomes["Ada"][2].state
    'solved'
    >>> folder.cleanup()
    """
    if host.IN_BROWSER:
        raise ToucheError(
            "grading_in_browser", "Grading needs processes, which a browser lacks. Use a computer's Python."
        )
    source, seed = as_path(hand_ins), whole_number("seed", seed, 0, 2**32 - 1)
    count = checked_workers(workers)
    require("psutil", "grading")
    kept = None if roster is None else KeptRoster.read(roster)
    bar = Progress(true_or_false("progress", progress), stays=True)
    seconds, confine = checked_time_limit(time_limit), checked_confine(confine)
    key = answer_key(lesson)
    if source.is_file() and may_be_notebook(source.name):
        raise BadFile("one_notebook", "{name} is one notebook. Give the folder that it is in.", name=source.name)
    with Scratch() as scratch:
        download = read_download(source.absolute(), scratch.path, kept.roster if kept else None, name_in)
        if not download.hand_ins and not download.skipped:
            raise BadFile("no_hand_ins", "There are no files in {path}.", path=str(source.absolute()))
        marking = ClassMarking(key, confine, seed, seconds)
        with bar:
            complete = marking.mark_all(download.hand_ins, count, bar)
        outline = outline_of(key.name, key.title, key.titles, key.text)
        run = run_of(outline, download.hand_ins, marking.marked, download.skipped | marking.skipped, kept)
    return Grades(run._replace(source=source.resolve()), complete, marking.way.name)
