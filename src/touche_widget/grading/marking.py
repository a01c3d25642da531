"""Running and judging the hand-ins of a class, several at once."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path

from ..course.building.proofing import in_a_copy_of_its_folder
from ..course.result import title_of
from ..hand_ins.download import HandIn, lay_out, place_of
from ..support.errors import BadInput
from ..support.progress import Progress
from ..user_code.confinement.choosing import confinement
from ..user_code.workers.nursery import CAN_FORK, Nursery
from ..user_code.workers.pool import Pool
from .answer_key import AnswerKey
from .choosing import Work, choose, reading_of
from .judging import Judging
from .memory import AnswerMemory
from .naming import MarkedNotebook
from .rerun import PROGRAM, Rerun
from .versions import Marker

_MOST_NOTEBOOKS_USE = (
    "touche_widget.exercises",
    *(f"touche_widget.widget.{board}" for board in ("touche", "pattern_board", "puzzle_board")),
)


class ClassMarking:
    """`marked` has the notebooks that are done, by the index of their hand-in, and `skipped` the files that are not."""

    def __init__(self, key: AnswerKey, confine: str, seed: int, time_limit: float) -> None:
        self._key, self._marker = key, Marker(key.lesson, seed, time_limit)
        self.way = confinement(confine, ["anywidget", *key.libraries])
        self.marked: dict[int, MarkedNotebook] = {}
        self.skipped: dict[str, str] = {}

    def mark_all(self, hand_ins: Sequence[HandIn], workers: int, bar: Progress) -> bool:
        """It is false after an interrupt. Few notebooks are read ahead, so a large class takes no more memory."""
        finished: set[int] = set()

        def keep(index: int, marked: MarkedNotebook | None) -> None:
            finished.add(index)
            if marked is not None:
                self.marked[index] = marked
            bar.show("hand-ins", len(finished), len(hand_ins))

        try:
            # The lesson's own folder may hold hand-ins too, and this process must import none of those.
            with in_a_copy_of_its_folder(self._key.file), Nursery(self.way, PROGRAM, self._imports()) as nursery:
                bar.show("hand-ins", 0, len(hand_ins))
                self._try_the_lesson(nursery)
                with Pool(workers, stop=nursery.close) as pool:
                    pool.run(self._tasks(hand_ins, nursery), keep)
        except KeyboardInterrupt:
            return False
        return True

    def _imports(self) -> list[str]:
        """What most notebooks of this lesson import. It is worth importing beforehand only if that is done once."""
        if not CAN_FORK or self.way.name == "wasm":
            return []
        return [
            *_MOST_NOTEBOOKS_USE,
            *(name for name in self._key.file.modules if name.partition(".")[0] in self._key.libraries),
        ]

    def _try_the_lesson(self, nursery: Nursery) -> None:
        """A teacher's own answers must get full marks, here, or else the students' marks would mean nothing."""
        file = self._key.file
        for call, exercise in zip(file.checks, self._key.lesson.checks, strict=True):
            try:
                _ = exercise.kind
            except BadInput as error:
                raise file.error(call.statement, error) from None
        own = {call.number: call for call in file.checks if call.method != "exercise"}
        if self._key.is_ours or not own:
            return
        notebook = {"metadata": {}, "cells": [cell.content for cell in file.cells]}
        reading = reading_of(notebook, file.statements("solved"), self._key.lesson, self.way)
        with Rerun(nursery, self._lay_out_the_lesson) as rerun:
            outcomes = Judging(reading, rerun, self._marker, memory=None).outcomes()
        for number, outcome in outcomes.items():
            if number in own and outcome.state != "solved" and not self._key.lesson.exercises[number].on_a_board:
                problem = f"It must be solved, but it does not pass its own check of {title_of(number).lower()}."
                raise file.error(own[number].statement, f"{problem} {outcome.reason}")

    def _lay_out_the_lesson(self, folder: Path) -> tuple[str, ...]:
        self._key.lay_out(folder)
        return ()

    def _tasks(
        self, hand_ins: Sequence[HandIn], nursery: Nursery
    ) -> Iterator[tuple[int, Callable[[], MarkedNotebook | None]]]:
        memory = AnswerMemory(nursery, self._marker)
        for index, hand_in in enumerate(hand_ins):
            work, skipped = choose(hand_in, self._key, self.way)
            self.skipped.update(skipped)
            yield index, partial(self._mark, hand_in, work, nursery, memory)

    def _mark(
        self, hand_in: HandIn, work: Work | None, nursery: Nursery, memory: AnswerMemory
    ) -> MarkedNotebook | None:
        if work is None:
            return None

        def lay_out_files(folder: Path) -> Sequence[str]:
            lay_out(hand_in.files, folder)
            subfolder = place_of(work.file)[:-1]
            subfolder = subfolder if folder.joinpath(*subfolder).is_dir() else ()
            self._key.lay_out(folder.joinpath(*subfolder))
            return subfolder

        with Rerun(nursery, lay_out_files) as rerun:
            judging = Judging(work.reading, rerun, self._marker, memory)
            outcomes = judging.outcomes()
        return MarkedNotebook(work.file, work.name, outcomes, tuple(work.discussed), tuple(judging.faults))
