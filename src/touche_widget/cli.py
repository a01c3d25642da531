"""The `touche` command: hand out the course, grade a class, play in JupyterLab, or show the board alone."""

from __future__ import annotations

import argparse
import contextlib
import json
import os
import sys
import tempfile
import threading
import webbrowser
from collections.abc import Iterator, Sequence
from pathlib import Path

from .course import handouts
from .course.building.build import build
from .engine.terms import LEVELS, PLAYER_COUNTS
from .grading.commands import check_first, gradebook, write_and_tell
from .grading.grader import grade
from .languages.words import LANGUAGES
from .puzzles import saved as saved_puzzles
from .records import saved_game
from .room.network.addresses import Wish, check_host, listen
from .support.errors import ToucheError
from .support.extras import require
from .support.files import expanded
from .support.version import __version__
from .user_code.confinement.choosing import CHOICES
from .website import building, serving
from .website.choices import SiteChoices
from .website.folder import is_site, published
from .website.notebooks import in_words

__all__ = ["main"]

# Voilà's page looks for a widget every 100 ms, and gives up after 2 s without a last look. On a slow computer it can
# say "model not found" of a board that came during the last pause. This code, at the top of a cell, then reloads it.
RELOAD_IF_LOST = '''from IPython.display import Javascript, display

display(Javascript("""
const isLost = (widget) => widget.firstChild?.nodeValue?.endsWith("model not found");
const timer = setInterval(() => {
  if (![...document.querySelectorAll(".jupyter-widgets")].some(isLost)) return;
  clearInterval(timer);
  location.reload();
}, 500);
"""))
'''
# Voilà's page asks another host for icons that the board does not use, and would wait for them on a closed network.
OWN_STYLES_ONLY = {"Content-Security-Policy": "style-src 'self' 'unsafe-inline'; frame-ancestors 'self'"}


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
            _lessons(options)
        elif options.command == "build":
            for line in build(options.lessons, options.out, tries_mutants=not options.quick):
                print(line, flush=True)
        elif options.command == "site":
            _site(options)
        elif options.command == "grade":
            _grade(options)
        elif options.command == "gradebook":
            gradebook(options.folder, options.roster, options.column)
        elif options.command == "play":
            _play(options.folder, further)
        elif options.command == "demo":
            _demo(options, further)
        else:
            parser.print_help()
    except (ToucheError, OSError) as error:
        cause = f"{error.filename}: {error.strerror}" if isinstance(error, OSError) and error.filename else error
        sys.exit(f"touche: {cause}")
    except KeyboardInterrupt:
        sys.exit("touche: stopped.")


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="touche", description="Touché, the card-and-pawn game, in a notebook.")
    parser.add_argument("--version", action="version", version=f"touche-widget {__version__}")
    commands = parser.add_subparsers(dest="command", title="commands")

    def command(name: str, purpose: str, epilog: str | None = None) -> argparse.ArgumentParser:
        # Abbreviations would swallow arguments that are meant for JupyterLab or Voilà.
        return commands.add_parser(name, help=purpose, description=purpose, epilog=epilog, allow_abbrev=False)

    lessons = command("lessons", "Copy the course into a folder. Files that are there already are kept.")
    lessons.add_argument("folder", metavar="DIR", type=_folder, help="where the course goes")
    lessons.add_argument("--solutions", action="store_true", help="add the solutions")
    lessons.add_argument("--no-guide", action="store_true", help="leave out the teacher's guide, which has answers")

    builder = command("build", "Test your own lesson, and make the students' version and the solution from it.")
    builder.add_argument("lessons", metavar="FILE", type=expanded, nargs="+", help="a notebook, Markdown, or a folder")
    builder.add_argument("--out", metavar="DIR", type=_folder, default="course", help="default: course")
    builder.add_argument("--quick", action="store_true", help="do not try small changes to the model answers")

    remembers = "The site remembers what you chose. Next time, give only what changes."
    site = command("site", "Make the course into a web site, whose Python runs in the student's browser.", remembers)
    site.add_argument("folder", metavar="DIR", type=_folder, help="a new folder, or the site that you made before")
    chosen = "only these, in this order: numbers, ranges such as 1-3, your own notebooks, questions, or all"
    site.add_argument("--lessons", metavar="LESSON", nargs="+", action="extend", default=[], help=chosen)
    own = "add your own notebooks, other files or folders"
    site.add_argument("--add", metavar="FILE", type=expanded, nargs="+", action="extend", default=[], help=own)
    gone = "take a lesson or one of your files off the site"
    site.add_argument("--remove", metavar="NAME", nargs="+", action="extend", default=[], help=gone)
    switch = argparse.BooleanOptionalAction
    site.add_argument("--solutions", action=switch, help="add the solutions of the lessons that the site has now")
    site.add_argument("--guide", action=switch, help="add the teacher's guide")
    site.add_argument("--offline", action=switch, help="put Python in the site, for a room with no network")
    site.add_argument(
        "--pyodide", metavar="DIR", type=_folder, help="as --offline, but with the Pyodide in this folder"
    )
    serve = "show it on localhost; with no option from above, a site that exists is shown as it is"
    site.add_argument("--serve", action="store_true", help=serve)
    site.add_argument("--port", type=_port, default=8000, help="for --serve (default: 8000)")
    site.add_argument("--no-browser", action="store_true", help="for --serve: only print the address")

    marks = command("grade", "Run and mark a class's notebooks. Their code runs confined.")
    marks.add_argument("hand_ins", metavar="HAND-INS", help="a folder or zip, as your school's system gives it")
    marks.add_argument("--lesson", required=True, help="a lesson's number, or the path of your own lesson's file")
    marks.add_argument("--out", metavar="DIR", type=_folder, help="default: a folder for this lesson, in grades")
    confine = "how to keep the students' code from your files and the network; with none, it can do all that you can"
    marks.add_argument("--confine", choices=CHOICES, default="auto", help=confine)
    marks.add_argument("--time-limit", metavar="SECONDS", type=float, default=5, help="for each statement (default: 5)")

    book = command("gradebook", "After your corrections: write the uploads and pages again, and the term's table.")
    book.add_argument("folder", metavar="DIR", type=_folder, nargs="?", default="grades", help="default: grades")
    for each in (marks, book):
        roster = "Moodle's grading worksheet, Canvas's gradebook or a list of names; it is kept for this lesson"
        each.add_argument("--roster", metavar="FILE", type=expanded, help=roster)
        each.add_argument("--column", metavar="NAME", help="the assignment in Canvas's gradebook that the upload fills")

    play = command("play", "Open your own copy of play.ipynb in JupyterLab.", "Further arguments go to JupyterLab.")
    play.add_argument("--folder", metavar="DIR", type=_folder, default=".", help="where the copy is (default: here)")

    about_file = "FILE has puzzles, or a saved game and its slides. It is never changed. Further arguments go to Voilà."
    demo = command("demo", "Show the board alone, for a projector, on localhost.", about_file)
    # As an argument of its own, FILE would swallow the value of an option for Voilà.
    demo.usage = "touche demo [FILE] [options]"
    demo.add_argument("--players", type=int, choices=PLAYER_COUNTS, help="default: 2")
    demo.add_argument("--level", choices=list(map(str, LEVELS)), help="default: 1")
    demo.add_argument("--language", choices=LANGUAGES, help="default: en, or that of FILE")
    demo.add_argument("--seed", type=int, help="the same seed deals the same cards (default: a random deal)")
    demo.add_argument("--port", type=_port, default=8866, help="default: 8866, or a free one near it")
    demo.add_argument("--share", action="store_true", help="let guests join from their phones")
    demo.add_argument("--share-host", metavar="HOST", help="where the room listens (default: on every network)")
    demo.add_argument("--share-port", metavar="PORT", type=_port, help="default: 8642, or a free one near it")
    demo.add_argument("--share-url", metavar="URL", help="the address that guests use, behind a proxy or a tunnel")
    demo.add_argument("--no-browser", action="store_true", help="only print the address")
    return parser


def _folder(text: str) -> Path:
    folder = expanded(text)
    if not text or (folder.exists() and not folder.is_dir()):
        raise argparse.ArgumentTypeError(f"{text!r} is not a folder. Name a folder, new or existing.")
    return folder


def _port(text: str) -> int:
    if not (text.isdecimal() and 0 < int(text) < 65536):
        raise argparse.ArgumentTypeError(f"a port is a number from 1 to 65535, not {text!r}")
    return int(text)


def _lessons(options: argparse.Namespace) -> None:
    folder, files = options.folder, handouts.course(options.solutions, guide=not options.no_guide)
    copied = 0
    for name, file in files.items():
        is_new = handouts.copy_if_new(file, folder / name)
        copied += is_new
        print("copied" if is_new else "kept  ", Path(name))
    print(f"\nThe course is in {folder.resolve()}: {copied} copied, {len(files) - copied} kept as they were.")
    if options.no_guide and (folder / handouts.GUIDE).exists():
        print(f"{handouts.GUIDE} was there already. Remove it before you hand this folder out.")
    print(f'To start, run: jupyter lab "{folder}"')


def _site(options: argparse.Namespace) -> None:
    if not options.serve:
        _build_site(options)
        print(f'Put that folder on a web host. To try it here, run: touche site "{options.folder}" --serve')
        return
    with serving.server(options.folder, options.port) as server:
        # Building again needs the network.
        switches = [options.solutions, options.guide, options.offline, options.pyodide]
        has_wishes = options.lessons or options.add or options.remove or any(each is not None for each in switches)
        if has_wishes or not is_site(options.folder):
            _build_site(options)
        address = f"http://{serving.LOCALHOST}:{options.port}/"
        print(f"The site is at {address} until you press Ctrl+C.", flush=True)
        if not options.no_browser:
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
        with contextlib.suppress(KeyboardInterrupt):
            server.serve_forever()


def _site_choices(options: argparse.Namespace) -> SiteChoices:
    choices = SiteChoices.remembered_in(options.folder)
    for name in options.remove:
        choices.remove(name)
    if options.lessons:
        choices.choose_lessons(options.lessons)
    choices.add(options.add)
    if options.solutions is not None:
        choices.show_solutions(options.solutions)
    if options.guide is not None:
        choices.guide = options.guide
    if options.pyodide:
        choices.offline, choices.pyodide = True, options.pyodide.resolve()
    elif options.offline is not None:
        choices.offline, choices.pyodide = options.offline, None
    return choices


def _build_site(options: argparse.Namespace) -> None:
    choices, before = _site_choices(options), published(options.folder)
    lacking = building.build(options.folder, choices)
    print(f"\nThe {'offline site' if choices.offline else 'site'} is in {options.folder.resolve()}, with:")
    for name, file in choices.files(options.folder).items():
        yours = "  (yours)" if file in (choices.lessons or []) else ""
        lacks = f"  cannot run: it needs {in_words(lacking[name])}" if name in lacking else ""
        print(f"  {name}{yours}{lacks}")
    if gone := sorted(before - published(options.folder)):
        print(f"No longer on the site: {', '.join(gone)}. Students keep their own copies.")
    if lacking:
        print("Those that cannot run say so at their top. Pyodide's full distribution has more libraries, scipy and")
        print("scikit-learn among them: unpack it, and name its folder with --pyodide.")


def _grade(options: argparse.Namespace) -> None:
    check_first(options.hand_ins, options.lesson, options.out, options.roster, options.column)
    grades = grade(
        options.hand_ins, options.lesson, roster=options.roster, confine=options.confine, time_limit=options.time_limit
    )
    write_and_tell(grades, options.out, options.column)
    if not grades.complete:
        sys.exit("touche: stopped. The marks so far are kept.")


def _play(folder: Path, further: list[str]) -> None:
    jupyterlab = require("jupyterlab.labapp", "lab")
    original = handouts.NOTEBOOKS / "play.ipynb"
    copy = folder.resolve() / original.name
    if copy.exists() and copy.samefile(original):
        copy = copy.with_name("my-play.ipynb")
    print(f"Opening {'a new' if handouts.copy_if_new(original, copy) else 'your'} copy: {copy}", flush=True)
    # The address that JupyterLab prints should lead to the board too, unless the user has moved its root.
    moved = any("dir" in argument or "url" in argument for argument in further if argument.startswith("-"))
    address = [] if moved else [f"--LabApp.default_url=/lab/tree/{copy.name}"]
    with _without_news():
        jupyterlab.LabApp.launch_instance([str(copy), *address, *further])


@contextlib.contextmanager
def _without_news() -> Iterator[None]:
    """JupyterLab would ask about its news in a pop-up that covers Touché!. A user's own setting still wins."""
    defaults = {"@jupyterlab/apputils-extension:notification": {"fetchNews": "false"}}
    before = os.environ.get("JUPYTER_CONFIG_PATH", "")
    with tempfile.TemporaryDirectory(prefix="touche-play-", ignore_cleanup_errors=True) as folder:
        Path(folder, "labconfig").mkdir()
        Path(folder, "labconfig", "default_setting_overrides.json").write_text(json.dumps(defaults), encoding="utf-8")
        os.environ["JUPYTER_CONFIG_PATH"] = os.pathsep.join(filter(None, [before, folder]))
        try:
            yield
        finally:
            os.environ["JUPYTER_CONFIG_PATH"] = before


def _demo(options: argparse.Namespace, further: list[str]) -> None:
    if any(argument.lstrip("-").partition("=")[0] in ("ip", "Voila.ip") for argument in further):
        sys.exit("touche: the demo has no password, so it is served on localhost only. Leave out the address.")
    voila = require("voila.app", "lab")
    file = further.pop(0) if further and not further[0].startswith("-") else None
    if file is not None and (options.players, options.level, options.seed) != (None, None, None):
        sys.exit("touche: a file has its own players, level and seed. Leave those out, or leave out the file.")
    with tempfile.TemporaryDirectory(prefix="touche-demo-", ignore_cleanup_errors=True) as folder:
        notebook = Path(folder, "Touche.ipynb")
        # Each reload gets a new kernel, which goes on with the game in this file.
        kept = str(Path(folder, "demo.touche.json"))
        copy = Path(folder, "start.json")
        if file is not None and saved_puzzles.holds_puzzles(file):
            board = _puzzle_board(file, options, copy)
        else:
            start = _new_game(options) if file is None else _saved_game(file, options, copy)
            board = f"{start}, projector=True, autosave={kept!r})"
        wish = Wish.of(options.share_host, options.share_port, options.share_url)
        if options.share or any(wish):
            check_host(wish)
            listen(wish, None).close()  # A port that is taken is named here, and not in the browser.
            sharing = "from touche_widget.widget.shared_board import share_beside"
            board = f"{sharing}\n\nshare_beside({kept!r}, {board}, {tuple(wish)!r})"
        _write_notebook(notebook, f"{RELOAD_IF_LOST}\nfrom touche_widget import PuzzleBoard, Touche\n\n{board}")
        settings = [f"--Voila.ip={serving.LOCALHOST}", f"--port={options.port}"]
        settings.append(f"--Voila.tornado_settings={json.dumps({'headers': OWN_STYLES_ONLY})}")
        if options.no_browser:
            settings.append("--no-browser")
        voila.Voila.launch_instance([str(notebook), *settings, *further])


def _new_game(options: argparse.Namespace) -> str:
    """The start of the call that makes the demo's board."""
    level = int(options.level) if (options.level or "").isdecimal() else options.level or 1
    language = options.language or "en"
    return f"Touche(players={options.players or 2}, level={level!r}, seed={options.seed}, language={language!r}"


def _saved_game(file: str, options: argparse.Namespace, copy: Path) -> str:
    """As `_new_game`. The board opens a copy of the file, which stands at its first slide."""
    record = saved_game.load(file)
    if slides := record.history.slides:
        record.history.goto(slides[0].node)
        record.history.looking_from, record.history.slide_index, record.aids = None, 0, True
    record.language = options.language or record.language
    saved_game.save(record, copy)
    return f"Touche.load({str(copy)!r}"


def _puzzle_board(file: str, options: argparse.Namespace, copy: Path) -> str:
    """The call that shows a copy of a file of puzzles."""
    saved_puzzles.save(saved_puzzles.load(file), copy)
    return f"PuzzleBoard({str(copy)!r}, language={options.language or 'en'!r}, projector=True)"


def _write_notebook(file: Path, code: str) -> None:
    unrun: dict[str, object] = {"execution_count": None, "outputs": []}
    cell = {"cell_type": "code", "id": "board", "source": code, "metadata": {}, **unrun}
    metadata = {"title": "Touché", "kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"}}
    notebook = {"cells": [cell], "metadata": metadata, "nbformat": 4, "nbformat_minor": 5}
    file.write_text(json.dumps(notebook), encoding="utf-8")
