"""The `touche` command: copy the course, play in JupyterLab, or show the board alone."""

from __future__ import annotations

import argparse
import json
import os
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path

from .drawing.words import LANGUAGES
from .engine.errors import ToucheError
from .engine.extras import require
from .engine.terms import LEVELS, PLAYER_COUNTS

__all__ = ["main"]

PACKAGE = Path(__file__).resolve().parent
# A wheel has the notebooks inside the package; a checkout has them beside src/.
NOTEBOOKS = PACKAGE / "notebooks" if (PACKAGE / "notebooks").is_dir() else PACKAGE.parents[1] / "notebooks"
LOCALHOST = "127.0.0.1"


def main(arguments: Sequence[str] | None = None) -> None:
    """Run the `touche` command, by default with the arguments of the command line.

    >>> main([])
    usage: touche ...
    """
    parser = _parser()
    options, further = parser.parse_known_args(arguments)
    if further and options.command not in ("play", "demo"):
        parser.error(f"unrecognized arguments: {' '.join(further)}")
    try:
        if options.command == "lessons":
            _lessons(options.folder, options.solutions)
        elif options.command == "play":
            _play(options.folder, further)
        elif options.command == "demo":
            _demo(options, further)
        else:
            parser.print_help()
    except (ToucheError, OSError) as error:
        cause = f"{error.filename}: {error.strerror}" if isinstance(error, OSError) and error.filename else error
        sys.exit(f"touche: {cause}")


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="touche", description="Touché, the card-and-pawn game, in a notebook.")
    commands = parser.add_subparsers(dest="command", title="commands")

    def command(name: str, purpose: str, epilog: str | None = None) -> argparse.ArgumentParser:
        # Abbreviations would swallow arguments that are meant for JupyterLab or Voilà.
        return commands.add_parser(name, help=purpose, description=purpose, epilog=epilog, allow_abbrev=False)

    lessons = command("lessons", "Copy the course into a folder. Files that are there already are kept.")
    lessons.add_argument("folder", metavar="DIR", type=_folder, help="where the course goes")
    lessons.add_argument("--solutions", action="store_true", help="add the solutions")

    play = command("play", "Open your own copy of play.ipynb in JupyterLab.", "Further arguments go to JupyterLab.")
    play.add_argument("--folder", metavar="DIR", type=_folder, default=".", help="where the copy is (default: here)")

    demo = command("demo", "Show the board alone, for a projector, on localhost.", "Further arguments go to Voilà.")
    demo.add_argument("--players", type=int, choices=PLAYER_COUNTS, default=2, help="default: 2")
    demo.add_argument("--level", choices=list(map(str, LEVELS)), default="1", help="default: 1")
    demo.add_argument("--language", choices=LANGUAGES, default="en", help="default: en")
    demo.add_argument("--seed", type=int, help="the same seed deals the same cards (default: a random deal)")
    demo.add_argument("--port", type=_port, default=8866, help="default: 8866, or a free one near it")
    demo.add_argument("--no-browser", action="store_true", help="only print the address")
    return parser


def _folder(text: str) -> Path:
    folder = Path(os.path.expanduser(text))  # noqa: PTH111 (Path.expanduser raises for a name such as "~draft")
    if not text or (folder.exists() and not folder.is_dir()):
        raise argparse.ArgumentTypeError(f"{text!r} is not a folder. Name a folder, new or existing.")
    return folder


def _port(text: str) -> int:
    if not (text.isdecimal() and 0 < int(text) < 65536):
        raise argparse.ArgumentTypeError(f"a port is a number from 1 to 65535, not {text!r}")
    return int(text)


def _lessons(folder: Path, solutions: bool) -> None:
    names = _course_files(solutions)
    copied = 0
    for name in names:
        is_new = _copy_if_new(NOTEBOOKS / name, folder / name)
        copied += is_new
        print("copied" if is_new else "kept  ", name)
    print(f"\nThe course is in {folder.resolve()}: {copied} copied, {len(names) - copied} kept as they were.")
    print(f'To start, run: jupyter lab "{folder}"')


def _course_files(solutions: bool) -> list[Path]:
    left_out = {"source", "__pycache__"} | (set() if solutions else {"solutions"})
    names = (file.relative_to(NOTEBOOKS) for file in sorted(NOTEBOOKS.rglob("*")) if file.is_file())
    return [name for name in names if not any(part in left_out or part.startswith(".") for part in name.parts)]


def _copy_if_new(original: Path, copy: Path) -> bool:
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


def _play(folder: Path, further: list[str]) -> None:
    jupyterlab = require("jupyterlab.labapp", "lab")
    original = NOTEBOOKS / "play.ipynb"
    copy = folder.resolve() / original.name
    if copy.exists() and copy.samefile(original):
        copy = copy.with_name("my-play.ipynb")
    print(f"Opening {'a new' if _copy_if_new(original, copy) else 'your'} copy: {copy}", flush=True)
    # The address that JupyterLab prints should lead to the board too, unless the user has moved its root.
    moved = any("dir" in argument or "url" in argument for argument in further if argument.startswith("-"))
    address = [] if moved else [f"--LabApp.default_url=/lab/tree/{copy.name}"]
    jupyterlab.LabApp.launch_instance([str(copy), *address, *further])


def _demo(options: argparse.Namespace, further: list[str]) -> None:
    if any(argument.lstrip("-").partition("=")[0] in ("ip", "Voila.ip") for argument in further):
        sys.exit("touche: the demo has no password, so it is served on localhost only. Leave out the address.")
    voila = require("voila.app", "lab")
    level = int(options.level) if options.level.isdecimal() else options.level
    choices = f"players={options.players}, level={level!r}, seed={options.seed}, language={options.language!r}"
    with tempfile.TemporaryDirectory(prefix="touche-demo-", ignore_cleanup_errors=True) as folder:
        notebook = Path(folder, "Touche.ipynb")
        _write_notebook(notebook, f"from touche_widget import Touche\n\nTouche({choices}, projector=True)")
        settings = [f"--Voila.ip={LOCALHOST}", f"--port={options.port}"] + ["--no-browser"] * options.no_browser
        voila.Voila.launch_instance([str(notebook), *settings, *further])


def _write_notebook(file: Path, code: str) -> None:
    unrun: dict[str, object] = {"execution_count": None, "outputs": []}
    cell = {"cell_type": "code", "id": "board", "source": code, "metadata": {}, **unrun}
    metadata = {"title": "Touché", "kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"}}
    notebook = {"cells": [cell], "metadata": metadata, "nbformat": 4, "nbformat_minor": 5}
    file.write_text(json.dumps(notebook), encoding="utf-8")
