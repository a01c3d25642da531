"""`autosave=`: a game is written to a file after each change, and the same call goes on with it."""

from __future__ import annotations

import contextlib
from collections.abc import Mapping
from typing import Any

from ..drawing.protocol import EarlierGame
from ..drawing.scene.status import standing
from ..records import saved_game
from ..records.earlier_games import EarlierGames, GameSummary, has_work
from ..records.record import Player, Record
from ..records.saved_head import LARGEST_FILE
from ..records.saved_writer import Writer
from ..support.errors import BadFile, ToucheError
from ..support.files import FileName, MissingFile, file_path, read_bytes, write_atomically
from ..support.folder_lock import alone_in
from ..support.messages import Message
from .game import Game
from .saved_options import saved_options
from .seats import Seats


class Autosave:
    """One file, which holds the game that was played last.

    Any number of boards may share it. A game that is in the way, such as another board's, goes to the earlier games.
    """

    def __init__(self, path: FileName, seats: Seats, options: Mapping[str, Any]) -> None:
        """`seats` and `options` are those of the call."""
        self.file = file_path(path).absolute()
        self.earlier = EarlierGames(self.file)
        self.is_kept = True
        self._given = {name: options[name] for name in ("language", "aids") if name in options}
        self._asked = tuple(f"{name}={value}" for name, value in self._given.items())
        self._writer = Writer()
        self._replaceable: set[bytes] = set()  # what the file may hold, if no one else has written it
        self._last_text: bytes | None = None  # this game as it was last read or written
        self._last_seen: object = None
        self._offered = seats
        self._saved_seats: Seats | None = None
        self._saved_players: tuple[Player, ...] = ()
        self._listed: list[GameSummary] = []
        self.found = self._read(options.get("show_hands", "turn"))

    def _read(self, show_hands: str) -> Record | None:
        try:
            text = self._present_text()
            found = None if text is None else saved_game.loads(text, show_hands)
        except BadFile as error:
            raise BadFile(
                "autosave_damaged",
                "The game in {name} cannot go on. {cause} The file is left as it is: "
                "mend it, or give autosave= another name to start a new game.",
                name=self.file.name,
                cause=error,
            ) from None
        if text is not None:
            self._replaceable = {text}
        return found

    def options(self, record: Record) -> dict[str, Any]:
        """The file's options win, since they may be the menu's. But what is new in the call is a later wish."""
        new = {name: value for name, value in self._given.items() if f"{name}={value}" not in record.asked}
        return saved_options(record) | new

    def seats(self, record: Record) -> Seats:
        """The file's players. A file holds no code, so a bot of the user's own is taken from the call."""
        offered, self._saved_players = self._offered, record.players
        own = {seat: player for seat, player in enumerate(offered.players) if player.bot == "custom"}

        def entry(seat: int, saved: Player) -> object:
            named = [other for other, player in own.items() if player.name == saved.name]
            source = seat if seat in named or not named else named[0]
            return (saved.name, offered.bots[source]) if saved.bot == "custom" and source in own else saved

        self._saved_seats = Seats.of([entry(seat, saved) for seat, saved in enumerate(record.players)])
        return self._saved_seats

    def resume(self, game: Game, saved: Record) -> None:
        """Let the bots make a reply that they still owe, and say where the game comes from."""
        if game.history.current.next is None and game.history.current.step != "edit":
            game.change_and_reply()
        if game.changes.notice is None:
            going_on = Message(
                "autosave_resumed",
                "Going on with the game in {name}, with its own players and rules. {standing}",
                name=self.file.name,
                standing=standing(game.state, game.names, game.words),
            )
            game.changes.tell(going_on, "good")
        game.mention_lost_bots(saved.players)

    def write(self, game: Game, tidy: bool = True) -> None:
        """Write the game now, and raise if that fails. `tidy` is as in `write_atomically`."""
        text = self._text_of(game)

        def replace() -> None:
            self._put_other_game_aside()
            self._replaceable.add(text)  # Stop may come just before the file is replaced, or just after.
            write_atomically(self.file, text, tidy)

        # No other board may write between our look at the file and our own write.
        alone_in(self.file.resolve().parent, replace)
        self._replaceable = {text}
        self._outdate(text)
        self._mark_as_kept(game)

    def write_over(self, game: Game) -> None:
        """As `write`, but a file that is no game is replaced, as it is by any other `save`."""
        if (present := self._present_text()) is not None:
            try:
                saved_game.loads(present)
            except BadFile:
                self._replaceable.add(present)
        self.write(game)

    def keep(self, game: Game) -> None:
        """Write the game if it has changed. A failure costs no move, and is told again after each change."""
        if self._last_seen == _version(game):
            return
        try:
            self.write(game, tidy=False)
        except ToucheError as error:
            was_kept, self.is_kept, self._last_seen = self.is_kept, False, _version(game)
            problem = Message("autosave_failed", "This game is not being saved. {cause}", cause=error)
            with contextlib.suppress(ToucheError):
                self._write_beside(game)
                problem = Message(
                    "autosave_beside",
                    "This game is being saved with the earlier games, and not in {name}. {cause}",
                    name=self.file.name,
                    cause=error,
                )
            game.warn(problem) if was_kept else game.changes.tell(problem, "warning")

    def make_room(self, game: Game, next_text: bytes | None = None) -> None:
        """Put this game with the earlier ones, before another comes on the board, perhaps from among those."""
        try:
            if has_work(game.history):
                self._write_beside(game)
        except ToucheError as error:
            if game.unsaved:
                raise ToucheError(
                    "autosave_no_room",
                    "This game stays on the board, because it could not be kept. {cause} Choose Save first.",
                    cause=error,
                ) from None
        self._last_text = next_text

    def list_earlier(self) -> None:
        """Look in the folder. That is done when someone asks, so that no move has to wait for it."""
        self._listed = self.earlier.summaries()

    def earlier_games(self) -> list[EarlierGame]:
        return [
            {
                "file": game.file.name,
                "time": game.time,
                "names": [seat.name for seat in game.players],
                "moves": game.moves,
            }
            for game in self._listed
        ]

    def earlier_text(self, name: str) -> bytes:
        """The content of an earlier game. The name comes from the browser, so it is looked up, and is never a path."""
        for file in self.earlier.files():
            if file.name == name:
                return read_bytes(file, LARGEST_FILE)
        raise ToucheError("earlier_game_gone", "That game is no longer among the earlier games.")

    def _text_of(self, game: Game) -> bytes:
        players = game.seats.players
        if game.seats is self._saved_seats:  # A bot that is missing today keeps its seat in the file.
            players = self._saved_players
        return self._writer.write(
            game.record._replace(players=players, asked=self._asked, hand_hidden=game.hand_hidden)
        )

    def _put_other_game_aside(self) -> None:
        """What is no game raises an error here, and so it is never overwritten."""
        present = self._present_text()
        if present is not None and present not in self._replaceable and has_work(saved_game.loads(present).history):
            self.earlier.add(present)

    def _write_beside(self, game: Game) -> None:
        text = self._text_of(game)
        self.earlier.add(text)
        if text != self._last_text:
            self._outdate(text)

    def _outdate(self, text: bytes) -> None:
        """This game is safe in a new text, so its last one need not be among the earlier games."""
        if self._last_text is not None:
            self.earlier.remove(self._last_text)
        self._last_text = text

    def _mark_as_kept(self, game: Game) -> None:
        was_kept, self.is_kept, self._last_seen = self.is_kept, True, _version(game)
        if not was_kept:
            game.changes.redraw()

    def _present_text(self) -> bytes | None:
        try:
            return read_bytes(self.file, LARGEST_FILE)
        except MissingFile:
            return None


def _version(game: Game) -> object:
    history, options = game.history, game.options
    place = history.current, history.looking_from, history.slide_index
    return game.version, place, options.show_hands, options.language, options.aids, game.hand_hidden
