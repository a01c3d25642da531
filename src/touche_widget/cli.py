"""The `touche` command: its arguments, and which part of the package carries each out."""

from __future__ import annotations

import argparse
import sys
from collections.abc import Sequence
from pathlib import Path

from . import launching
from .course import handouts
from .course.building.build import build
from .engine.terms import LEVELS, PLAYER_COUNTS
from .grading.commands import check_first, gradebook, write_and_tell
from .grading.grader import grade
from .languages.words import LANGUAGES
from .support.errors import ToucheError
from .support.files import expanded
from .support.version import __version__
from .user_code.confinement.choosing import CHOICES
from .website.commands import site

__all__ = ["main"]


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
            site(options)
        elif options.command == "grade":
            _grade(options)
        elif options.command == "gradebook":
            gradebook(options.folder, options.roster, options.column)
        elif options.command == "play":
            launching.play(options.folder, further)
        elif options.command == "demo":
            launching.demo(options, further)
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
    website = command("site", "Make the course into a web site, whose Python runs in the student's browser.", remembers)
    website.add_argument("folder", metavar="DIR", type=_folder, help="a new folder, or the site that you made before")
    chosen = "only these, in this order: numbers, ranges such as 1-3, your own notebooks, questions, or all"
    website.add_argument("--lessons", metavar="LESSON", nargs="+", action="extend", default=[], help=chosen)
    own = "add your own notebooks, other files or folders"
    website.add_argument("--add", metavar="FILE", type=expanded, nargs="+", action="extend", default=[], help=own)
    gone = "take a lesson or one of your files off the site"
    website.add_argument("--remove", metavar="NAME", nargs="+", action="extend", default=[], help=gone)
    switch = argparse.BooleanOptionalAction
    website.add_argument("--solutions", action=switch, help="add the solutions of the lessons that the site has now")
    website.add_argument("--guide", action=switch, help="add the teacher's guide")
    website.add_argument("--offline", action=switch, help="put Python in the site, for a room with no network")
    website.add_argument(
        "--pyodide", metavar="DIR", type=_folder, help="as --offline, but with the Pyodide in this folder"
    )
    serve = "show it on localhost; with no option from above, a site that exists is shown as it is"
    website.add_argument("--serve", action="store_true", help=serve)
    website.add_argument("--port", type=_port, default=8000, help="for --serve (default: 8000)")
    website.add_argument("--no-browser", action="store_true", help="for --serve: only print the address")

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


def _grade(options: argparse.Namespace) -> None:
    check_first(options.hand_ins, options.lesson, options.out, options.roster, options.column)
    grades = grade(
        options.hand_ins, options.lesson, roster=options.roster, confine=options.confine, time_limit=options.time_limit
    )
    write_and_tell(grades, options.out, options.column)
    if not grades.complete:
        sys.exit("touche: stopped. The marks so far are kept.")
