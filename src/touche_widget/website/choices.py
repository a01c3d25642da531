"""What a teacher has chosen to put on a site. The site remembers it, so a new week takes only what has changed."""

from __future__ import annotations

import json
import os
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath

from ..course import handouts
from ..course.handouts import Files
from ..support.errors import BadFile, BadInput
from ..support.files import expanded, read_text
from . import own_lessons

FILE = "touche-site.json"
QUESTIONS = "questions"
ALL = "all"


@dataclass
class SiteChoices:
    lessons: list[str | Path] | None = None
    """In order: ours by their numbers or as "questions", and a teacher's own by their files. None is all of ours."""
    added: list[Path] = field(default_factory=list)
    solutions: list[str | Path] = field(default_factory=list)
    """The lessons whose solutions are out. A lesson that comes later does not bring its own."""
    guide: bool = False
    offline: bool = False
    pyodide: Path | None = None

    @classmethod
    def remembered_in(cls, site: Path) -> SiteChoices:
        if not (site / FILE).exists():
            return cls()

        def path(stored: dict[str, str]) -> Path:
            return Path(os.path.normpath(site.resolve() / stored["path"]))

        try:
            stored = json.loads(
                read_text(site / FILE, 1), object_hook=lambda each: path(each) if "path" in each else each
            )
            choices = cls(**stored)
            is_whole = (
                all(isinstance(each, Path) or each in _ours() for each in [*choices._lessons(), *choices.solutions])
                and all(isinstance(each, Path) for each in choices.added)
                and isinstance(choices.pyodide, Path | None)
            )
        except (ValueError, TypeError):
            is_whole = False
        if not is_whole:
            raise BadFile(
                "site_choices", "{file} is damaged. Delete it, and give all your options again.", file=site / FILE
            )
        return choices

    def as_text(self, site: Path) -> str:
        """Paths start at the site, so both can move together, and the host does not learn where they are."""

        def stored(path: Path) -> dict[str, str]:
            is_same_drive = path.drive == site.resolve().drive
            return {"path": Path(os.path.relpath(path, site.resolve()) if is_same_drive else path).as_posix()}

        return json.dumps(vars(self), default=stored, indent=1) + "\n"

    def choose_lessons(self, words: Sequence[str]) -> None:
        """Take the words after --lessons, such as `1-3 groups.ipynb 5`."""
        lessons = [lesson for word in words for lesson in _lessons_in(word)]
        own = {_place_of(lesson): lesson for lesson in lessons if isinstance(lesson, Path)}
        replaced = [lesson if isinstance(lesson, Path) else own.get(_place_of(lesson), lesson) for lesson in lessons]
        self._keep_only(list(dict.fromkeys(replaced)))

    def add(self, paths: Iterable[Path]) -> None:
        """A file takes the place of one with the same name from an earlier time."""
        new = [_absolute(path) for path in paths]
        names = {path.name.casefold() for path in new}
        self.added = [path for path in self.added if path.name.casefold() not in names] + list(dict.fromkeys(new))

    def remove(self, word: str) -> None:
        """Take off a file that was added, or a lesson."""
        name = Path(word).name.casefold()
        names = {each: each.name if isinstance(each, Path) else each for each in [*self._lessons(), *self.added]}
        gone = {each for each, its in names.items() if its.casefold() in (name, name.lstrip("0"))}
        if not gone:
            raise BadInput(
                "site_not_there",
                "The site has no {name} to remove. It has: {names}.",
                name=word,
                names=", ".join(names.values()) or "no lessons or files of yours",
            )
        self._keep_only([each for each in self._lessons() if each not in gone])
        self.added = [each for each in self.added if each not in gone]

    def show_solutions(self, show: bool) -> None:
        self.solutions = [each for each in self._lessons() if show and own_lessons.solution_of(_file_of(each))]

    def lesson_files(self) -> Files:
        files: Files = {}
        for lesson in self._lessons():
            handouts.put(files, _place_of(lesson), _file_of(lesson))
        return files

    def files(self, site: Path) -> Files:
        """All that students get."""
        for path in [*self._lessons(), *self.added]:
            if isinstance(path, Path) and not path.exists():
                raise BadInput(
                    "site_file_gone",
                    '{path} is not there any more. Name its new place, or take it off the site with --remove "{name}"',
                    path=path,
                    name=path.name,
                )
            if isinstance(path, Path):
                handouts.check_is_outside(path, site)
        files, ours = self.lesson_files(), _ours().values()
        for name, file in handouts.course(solutions=False, guide=self.guide).items():
            if name not in ours:
                handouts.put(files, name, file)
        for lesson in self.solutions:
            if solution := own_lessons.solution_of(_file_of(lesson)):
                handouts.put(files, PurePosixPath("solutions", _place_of(lesson).name), solution)
        files = own_lessons.completed(handouts.with_own(files, self.added, but_not=site))
        for name, file in files.items():
            if "%" in str(name):  # JupyterLite decodes each path as if it were a web address.
                raise BadInput("site_file_name", "A site cannot open a name with % in it. Rename {file}.", file=file)
        return files

    def _keep_only(self, lessons: list[str | Path]) -> None:
        self.lessons = None if lessons == list(_ours()) else lessons
        self.solutions = [lesson for lesson in lessons if lesson in self.solutions]

    def _lessons(self) -> list[str | Path]:
        return list(_ours()) if self.lessons is None else self.lessons


def _ours() -> dict[str, PurePosixPath]:
    """The lessons of the course, by the word that chooses each."""
    names = [name for name in handouts.course(solutions=False, guide=False) if name.parts[0] == "lessons"]
    return {str(int(name.name[:2])): name for name in names} | {QUESTIONS: PurePosixPath("questions.ipynb")}


def _file_of(lesson: str | Path) -> Path:
    return lesson if isinstance(lesson, Path) else handouts.NOTEBOOKS / _ours()[lesson]


def _place_of(lesson: str | Path) -> PurePosixPath:
    """A teacher's lesson with the file name of one of ours takes its place, so students' answers carry over."""
    name = _file_of(lesson).name
    return next((place for place in _ours().values() if place.name == name.casefold()), PurePosixPath(name))


def _lessons_in(word: str) -> list[str | Path]:
    ours = _ours()
    if word.casefold() in (ALL, QUESTIONS):
        return list(ours) if word.casefold() == ALL else [QUESTIONS]
    if word.casefold().endswith(".ipynb"):
        return [_absolute(expanded(word))]
    lessons: list[str | Path] = []
    for part in re.findall(r"[^\s,;]+", word):
        span = re.fullmatch(r"0?(\d\d?)(?:[-–]0?(\d\d?))?", part)
        numbers = [str(number) for number in range(int(span[1]), int(span[2] or span[1]) + 1)] if span else []
        if not numbers or not ours.keys() >= set(numbers):
            raise BadInput(
                "site_no_lesson",
                "{word} is no lesson. Give numbers from 1 to {last}, a range such as 1-3, "
                "the word questions or all, or a notebook (.ipynb) of your own.",
                word=part,
                last=len(ours) - 1,
            )
        lessons += numbers
    return lessons


def _absolute(path: Path) -> Path:
    """A link to a file keeps its own name."""
    handouts.check_exists(path)
    return path.resolve() if path.is_dir() else path.parent.resolve() / path.name
