"""The files that a class gets: the course's notebooks, and a teacher's own."""

from __future__ import annotations

import filecmp
from collections.abc import Iterable
from pathlib import Path, PurePosixPath

from ..support.errors import BadInput

_PACKAGE = Path(__file__).resolve().parents[1]
# A wheel has the notebooks inside the package; a checkout has them beside src/.
NOTEBOOKS = _PACKAGE / "notebooks" if (_PACKAGE / "notebooks").is_dir() else _PACKAGE.parents[1] / "notebooks"
GUIDE = PurePosixPath("teachers-guide.md")

Files = dict[PurePosixPath, Path]
"""The name that each file gets in the hand-out, and where it is now."""


def course(solutions: bool, guide: bool) -> Files:
    """The course. In a checkout, what someone has left beside it by playing, such as a saved game, is no part of it."""
    patterns = ["demo.ipynb", "lessons/*.ipynb", "play.ipynb", "questions.ipynb"]
    if solutions:
        patterns.append("solutions/*.ipynb")
    if guide:
        patterns.append(str(GUIDE))
    files = [file for pattern in patterns for file in sorted(NOTEBOOKS.glob(pattern))]
    return {PurePosixPath(file.relative_to(NOTEBOOKS).as_posix()): file for file in files}


def with_own(files: Files, own: Iterable[Path], but_not: Path) -> Files:
    """Add a teacher's files and folders under their own names, without hidden files and what is in `but_not`."""
    files = dict(files)
    for path in own:
        for name, file in _files_at(path, but_not.resolve()).items():
            put(files, name, file)
    return files


def put(files: Files, name: PurePosixPath, file: Path) -> None:
    """Add a file, unless a different one has its name. Windows, macOS and some hosts do not tell capitals apart."""
    twin = next((other for other in files if str(other).casefold() == str(name).casefold()), None)
    if twin and not filecmp.cmp(files[twin], file, shallow=False):
        own = files[twin] if file.is_relative_to(NOTEBOOKS) else file
        raise BadInput(
            "handout_twice",
            "The site has a {name} already. Give {file} another name.",
            name=twin if own == file else name,
            file=own,
        )
    files[twin or name] = file


def check_exists(path: Path) -> None:
    if not path.exists():
        raise BadInput("handout_missing", "{path} does not exist.", path=path)


def check_is_outside(path: Path, site: Path) -> None:
    if path.resolve().is_relative_to(site.resolve()):
        raise BadInput("handout_inside", "{path} is inside the site. Keep your own files outside it.", path=path)


def _files_at(path: Path, but_not: Path) -> Files:
    check_exists(path)
    check_is_outside(path, but_not)
    if not path.is_dir():
        return {PurePosixPath(path.name): path}
    folder = path.resolve()
    names = [file.relative_to(folder) for file in sorted(folder.rglob("*")) if file.is_file()]
    files = {
        PurePosixPath(folder.name, *name.parts): folder / name
        for name in names
        if not any(part.startswith((".", "__pycache__")) for part in name.parts)
        and not (folder / name).is_relative_to(but_not)
    }
    if not files:
        raise BadInput("handout_empty", "There are no files in {path}.", path=path)
    return files


def copy_if_new(original: Path, copy: Path) -> bool:
    """Copy a file unless the copy exists, since that may hold someone's work. Tells whether it was copied."""
    content = original.read_bytes()
    copy.parent.mkdir(parents=True, exist_ok=True)
    try:
        stream = copy.open("xb")
    except FileExistsError:
        return False
    try:
        with stream:
            stream.write(content)
    except BaseException:
        # The next run would take half a file for a student's work, and keep it.
        copy.unlink()
        raise
    return True
