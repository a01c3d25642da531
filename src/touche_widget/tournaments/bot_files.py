"""Finding each student's bot among the files of a class."""

from __future__ import annotations

import re
import tempfile
from pathlib import Path
from typing import NamedTuple

from ..hand_ins.download import HandedFile, HandIn, lay_out, place_of, read_download
from ..hand_ins.notebook import read_notebook
from ..hand_ins.systems import stem
from ..support.errors import BadFile
from ..support.files import read_text
from . import own_files
from .notebook_bot import bot_source
from .own_files import LARGEST_FILE, OwnFiles

SHOWN_REASONS = 10

_PYTHON = re.compile(r".*\.py(\.txt)?", re.IGNORECASE | re.DOTALL)
# By text, so that a bot with a syntax error enters too, and its author hears why it forfeits. The surest sign is last.
_SIGNS_OF_A_BOT = [
    re.compile(r"^[ \t].*\.legal_moves\(", re.MULTILINE),
    re.compile(r"^def \w+\(\s*view\b", re.MULTILINE),
    re.compile(r"^(def bot\b|bot *[=:]|from \S+ import (.*[ ,])?bot *(,|$))", re.MULTILINE),
]


class BotFile(NamedTuple):
    """The `source` of a student's bot, or the `problem` with reading it. It plays as if it were in `file`."""

    name: str
    id: str
    file: str
    source: str = ""
    problem: BadFile | None = None
    has_own_folder: bool = False
    own_files: OwnFiles = OwnFiles()


def may_hold_bot(name: str) -> bool:
    return bool(_PYTHON.fullmatch(name)) or ".ipynb" in name.lower()


def single_file(path: Path) -> BotFile:
    """A file that the user named. If it is damaged, it forfeits: that must not hold up the others."""
    bot = _with_source(BotFile(stem(path.name), path.name, str(path.absolute())), path, path.name)
    return _with_files_beside(bot, classmates=None)


def _with_files_beside(bot: BotFile, classmates: list[str] | None) -> BotFile:
    return bot._replace(own_files=own_files.beside(Path(bot.file), bot.source, classmates))


class BotFolders:
    """Reads the folders and zips of one tournament, and keeps why each file that does not enter is `skipped`."""

    def __init__(self, scratch: Path) -> None:
        self._scratch = scratch
        self.skipped: dict[str, str] = {}

    def read(self, source: Path) -> list[BotFile]:
        hand_ins, skipped = read_download(source, self._scratch)
        loose = [hand_in.files[0] for hand_in in hand_ins if hand_in.is_loose]
        shared = self._new_folder()
        lay_out([file for file in loose if file.path and file.path.is_relative_to(self._scratch)], shared)
        bots = [bot for hand_in in hand_ins if (bot := self._bot_of(hand_in, shared, skipped))]
        classmates = [Path(bot.file).name.partition(".")[0] for bot in bots if not bot.has_own_folder]
        classmates += [hand_in.name for hand_in in hand_ins if not hand_in.is_loose]
        bots = [bot if bot.has_own_folder else _with_files_beside(bot, classmates) for bot in bots]
        for label, reason in sorted(skipped.items()):
            self.skipped[str(source / label) if label in self.skipped else label] = reason
        if not bots:
            raise BadFile(
                "no_bot_files",
                "There is no .py file or notebook with a bot in {folder}.{skipped}",
                folder=str(source.absolute()),
                skipped=self.listed(),
            )
        return sorted(bots, key=lambda bot: (f"{bot.name}.py", bot.id))

    def listed(self) -> str:
        """The first few skipped files, as lines to end an error with."""
        return "".join(f"\n{label}: {reason}" for label, reason in list(self.skipped.items())[:SHOWN_REASONS])

    def _new_folder(self) -> Path:
        return Path(tempfile.mkdtemp(dir=self._scratch))

    def _bot_of(self, hand_in: HandIn, shared: Path, skipped: dict[str, str]) -> BotFile | None:
        if hand_in.is_loose:
            return self._loose_bot(hand_in, shared, skipped)
        sources = {file: source for file in hand_in.files if (source := _bot_in(file, skipped))}
        if not sources:
            return None
        best = max(
            sources,
            key=lambda file: (file.sender.attempt, _sureness(sources[file]), bool(_PYTHON.fullmatch(file.name))),
        )
        for file in hand_in.files:
            if file.path is not None and file is not best:
                is_earlier = file.sender.attempt < best.sender.attempt and file in sources
                skipped[file.label] = (
                    "A later attempt counts." if is_earlier else f"It lies beside the bot, which is {best.name}."
                )
        lay_out(hand_in.files, folder := self._new_folder())
        place = folder.joinpath(*place_of(best))
        files = own_files.whole_folder(folder, place)
        return BotFile(hand_in.name, hand_in.id, str(place), sources[best], has_own_folder=True, own_files=files)

    def _loose_bot(self, hand_in: HandIn, shared: Path, skipped: dict[str, str]) -> BotFile | None:
        [file] = hand_in.files
        if file.path is None:
            return None
        if file.name.startswith("_"):
            skipped[file.label] = "Its name starts with _, so it is there for the others to import."
            return None
        place = shared.joinpath(*place_of(file)) if file.path.is_relative_to(self._scratch) else file.path
        bot = BotFile(hand_in.name, hand_in.id, str(place))
        if file.name.lower().endswith(".py"):  # It was put there to play, so it enters whatever is in it.
            return _with_source(bot, file.path, file.name)
        return bot._replace(source=source) if (source := _bot_in(file, skipped)) else None


def _bot_in(file: HandedFile, skipped: dict[str, str]) -> str:
    """The source of the file's bot. If it has none, the reason goes to `skipped`."""
    if file.path is None:
        return ""
    try:
        if not may_hold_bot(file.name):
            skipped[file.label] = "It is not a .py file or a notebook."
        elif _sureness(source := _source(file.path, file.name)):
            return source
        else:
            skipped[file.label] = "It has no function bot(view)."
    except BadFile as error:
        skipped[file.label] = str(error)
    return ""


def _sureness(source: str) -> int:
    return max((rank for rank, sign in enumerate(_SIGNS_OF_A_BOT, 1) if sign.search(source)), default=0)


def _with_source(bot: BotFile, path: Path, name: str) -> BotFile:
    try:
        return bot._replace(source=_source(path, name))
    except BadFile as error:
        return bot._replace(problem=error)


def _source(path: Path, name: str) -> str:
    return read_text(path, LARGEST_FILE) if _PYTHON.fullmatch(name) else bot_source(read_notebook(path))
