"""`Touche`: a `Game` as a widget."""

from __future__ import annotations

import copy
import os
from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any, ClassVar, Self

import numpy as np
import traitlets
from numpy.typing import NDArray

from .. import bots
from ..drawing.pictures.export import SUFFIXES
from ..drawing.pictures.replay import replay_html
from ..drawing.protocol import Drawn
from ..drawing.scene.frame import Grid
from ..engine.cards import Card
from ..engine.house_rules import Rules
from ..engine.moves import Move
from ..engine.notation.diagram import titles_notice
from ..engine.outcome import Outcome
from ..engine.sides import Side
from ..engine.state import State
from ..engine.tables.placements import Figure
from ..engine.terms import Level, checked_terms
from ..game.annotations import Annotations
from ..game.autosave import Autosave
from ..game.game import Game, Shown
from ..game.play_out import PlayOut
from ..game.puzzle_maker import PuzzleMaker
from ..game.request_types import Request
from ..game.requests import BrowserFile, Requests
from ..game.review_panel import ReviewPanel
from ..game.saved_options import saved_options
from ..game.scanner import Scanner
from ..game.screen import Screen
from ..game.seats import Players, Seats
from ..game.slide_show import SlideShow
from ..puzzles import Puzzle
from ..records import saved_game
from ..records.drawings import Drawings
from ..records.history import History
from ..records.record import WAYS_TO_SHOW_HANDS, Player, Record
from ..records.score import Score
from ..records.slides import Slide
from ..room.memory import RoomFile
from ..room.sharing import is_shared
from ..room.stages.game_stage import GameStage
from ..support.errors import BadInput
from ..support.files import file_path, write_atomically
from ..support.messages import Message
from .base import forwarded
from .shared_board import SharedBoard
from .traits import Delegated, Reading, ReadOnly, changed_by_playing, one_of, selection


class Touche(SharedBoard):
    """A game of Touché: a clickable board that cells can script.

    `players` is a count, or a list of names and bots. The options are traits as well: `show_hands`
    ("turn", "all", "private"), `language` ("en", "nl"), `projector`, `threats`, `aids`, `selected` and
    `panel` ("moves", "editor", "analysis", "review", "make_puzzle").
    With `autosave="ada.touche.json"` the game is kept in that
    file, and the same call goes on with it.

    >>> game = Touche(players=2, level=1, seed=7)
    >>> game.play("9D@b6")
    >>> game.last, game.turn
    (<red played 9D@b6>, 1)
    """

    state = Reading[State]("_game.shown")
    board = Reading[NDArray[np.int8]]("_game.shown")
    crowns = Reading[NDArray[np.bool_]]("_game.shown")
    hand = Reading[tuple[Card, ...]]("_game.shown")
    turn = Reading[int]("_game.shown")
    over = Reading[bool]("_game.shown")
    winner = Reading[Side | None]("_game.shown")
    figures = Reading[tuple[Figure, ...]]("_game.shown")
    last = Reading[Outcome | None]("_game.shown")
    score = Reading[Score]("_game.shown")

    show_hands = one_of("show_hands", *WAYS_TO_SHOW_HANDS)
    panel = one_of("panel", None, "moves", "editor", "analysis", "review", "make_puzzle")
    threats = one_of("threats", False, True)
    aids = one_of("aids", True, False)

    selected = selection("_grid")
    kernel = Delegated[NDArray[Any] | None]("_scanner.setting", "_scanner.set_kernel")
    threshold = Delegated[float | None]("_scanner.setting", "_scanner.set_threshold")

    _positional: ClassVar[tuple[str, ...]] = ("players", "level", "seed", "rules", "autosave")

    play = forwarded("_game", Game.play)
    undo = forwarded("_game", Game.undo)
    redo = forwarded("_game", Game.redo)
    new_round = forwarded("_game", Game.new_round)
    edit = forwarded("_game", Game.edit)
    goto = forwarded("_game", Game.goto)
    promote = forwarded("_game", Game.promote)
    delete = forwarded("_game", Game.delete)
    comment = forwarded("_game", Game.comment)
    step = forwarded("_game", Game.step)
    run = forwarded("_game", Game.run)
    hint = forwarded("_screen", Screen.hint)
    compare = forwarded("_play_out", PlayOut.compare)
    hand_out = forwarded("_puzzle_maker", PuzzleMaker.hand_out)
    review = forwarded("_review_panel", ReviewPanel.review)
    mark = forwarded("_annotations", Annotations.mark)
    overlay = forwarded("_annotations", Annotations.overlay)
    clear_marks = forwarded("_annotations", Annotations.clear_marks)
    arrow = forwarded("_annotations", Annotations.arrow)
    watch = forwarded("_annotations", Annotations.watch)
    slide = forwarded("_slide_show", SlideShow.slide)
    show_slide = forwarded("_slide_show", SlideShow.show_slide)
    scan = forwarded("_scanner", Scanner.scan)

    def __init__(
        self,
        players: Players = 2,
        level: Level = 1,
        seed: int | None = None,
        *,
        rules: Rules | None = None,
        **options: Any,
    ) -> None:
        seats = Seats.of(players)
        self._start(History(State.new(len(seats.players), level, seed, rules=rules)), seats, options, bots_open=True)

    def _start(self, history: History, seats: Seats, options: dict[str, Any], bots_open: bool) -> None:
        self._check_names(options)
        path = options.pop("autosave", None)
        self._autosave = autosave = None if path is None else Autosave(path, seats, options)
        if autosave and (saved := autosave.found):
            history, seats = saved.history, autosave.seats(saved)
            options |= autosave.options(saved)
        self._game = game = Game(history, seats, self)
        self._screen = Screen(game)
        self._annotations = Annotations(
            game.changes,
            lambda: self._grid,
            self.mask,
            self,
            lambda: game.history.current,
            blocked=lambda side: (self.state.board != 0) & ~self.mask(side),
        )
        self._scanner = self._annotations.scanner
        self._scanner.listeners += [partial(self._notify, name) for name in ("kernel", "threshold")]
        self._requests = Requests(game, self._screen, self._annotations, autosave)
        self._slide_show = self._requests.slide_show
        self._game_file = autosave.file if autosave else None
        game.hand_hidden = bool(autosave and autosave.found and autosave.found.hand_hidden)
        if autosave and (kept := RoomFile(autosave.file).read()) and kept[0].seats:
            game.hand_hidden = True  # Until the room is open again, no guest's hand may come on the projector.
        game.preparers.append(lambda _, after: self._annotations.leave(after.state.sides))
        game.listeners.append(lambda *_: self._annotations.follow())
        game.listeners += [partial(self._notify, name) for name in Shown._fields if name != "node"]
        super().__init__(game.changes, options)
        if autosave:
            autosave.write(game)
            game.changes.keep = partial(autosave.keep, game)
        if autosave and autosave.found:
            game.saved_version = None  # Another game on this board would replace the only copy.
            autosave.resume(game, autosave.found)
        elif bots_open:
            game.change_and_reply()
        if autosave and is_shared(autosave.file):  # The cell was run again, and its room comes to the new board.
            self.share()

    def _new_stage(self) -> GameStage:
        return GameStage(self._requests)

    @classmethod
    def setup(
        cls,
        pawns: Mapping[Any, Any] | None = None,
        crowned: Mapping[Any, Any] | None = None,
        hands: Sequence[Any] | None = None,
        turn: int = 0,
        players: Players = 2,
        level: Level = 1,
        seed: int | None = 0,
        *,
        rules: Rules | None = None,
        **options: Any,
    ) -> Self:
        """Start from a position of your own. Short hands are filled, and whatever counts is crowned.

        >>> Touche.setup(pawns={"red": "d1 e1 d2"}, hands=["JS 2C", ""]).hand[:2]
        ('JS', '2C')
        """
        state = State.setup(pawns, crowned, hands, turn, len(Seats.of(players).players), level, seed, rules=rules)
        return cls.from_state(state, players, **options)

    @classmethod
    def from_state(cls, state: State, players: Players | None = None, **options: Any) -> Self:
        """Put a `State` on a board.

        >>> Touche.from_state(State.new(seed=7), players=["Ada", "Bo"]).players[0].name
        'Ada'
        """
        return cls._showing(History(state), state.players if players is None else players, options, bots_open=True)

    @classmethod
    def from_diagram(
        cls,
        text: Any,
        players: Players | None = None,
        level: Level = None,
        seed: int | None = 0,
        *,
        rules: Rules | None = None,
        **options: Any,
    ) -> Self:
        """Start from a text board, as `diagram` writes it or as typed by hand.

        >>> Touche.from_diagram(Touche(players=3).diagram()).state.players
        3
        """
        count = None if players is None else len(Seats.of(players).players)
        state = State.from_diagram(text, seed, rules=rules, players=count, level=level)
        board: Self = cls.from_state(state, players, **options)
        if board._changes.notice is None and (titles := titles_notice(text)):
            board._changes.tell(titles, "plain")
        return board

    @classmethod
    def load(cls, source: Any, players: Players | None = None, **options: Any) -> Self:
        """Open a saved file, or a game of a tournament. `players` seats other people or bots."""
        given = getattr(source, "record", source)
        record = given if isinstance(given, Record) else saved_game.load(source)
        history = record.history.copy() if record is given else record.history
        options = saved_options(record) | options
        board: Self = cls._showing(history, record.players if players is None else players, options)
        if players is None and record is not given and board.history is history:
            board._game.mention_lost_bots(record.players)
        return board

    @classmethod
    def _showing(cls, history: History, players: object, options: dict[str, Any], bots_open: bool = False) -> Self:
        seats, state = Seats.of(players), history.state
        fixed = {"players": state.players, "level": state.level, "seed": state.seed, "rules": state.rules}
        wished = {name: options.pop(name) for name in fixed if options.get(name) is not None}
        for name, wish in (wished | {"players": len(seats.players)}).items():
            if (checked_terms(state.rules, state.players, wish).level if name == "level" else wish) != fixed[name]:
                raise BadInput(
                    "fixed_option",
                    "This position was made with another value of {name}, so {wish!r} cannot apply.",
                    name=name,
                    wish=wish,
                )
        board: Self = cls.__new__(cls)
        board._start(history, seats, {name: value for name, value in options.items() if name not in fixed}, bots_open)
        return board

    @traitlets.observe("panel")
    def _close_panels(self, _change: object) -> None:
        self._screen.close_panels()

    @property
    def _review_panel(self) -> ReviewPanel:
        return self._screen.review_panel

    @property
    def _play_out(self) -> PlayOut:
        return self._screen.play_out

    @property
    def _puzzle_maker(self) -> PuzzleMaker:
        return self._screen.puzzle_maker

    @property
    def puzzles(self) -> tuple[Puzzle, ...]:
        """Those that were made with Make a puzzle in the menu, for a `PuzzleBoard` or a worksheet."""
        return tuple(self._puzzle_maker.made)

    @property
    def _grid(self) -> Grid:
        return self.state.rules.board

    def _draw(self) -> Drawn:
        drawn: Drawn = {**self._screen.scene(), **self._annotations.scene(), "kept": False}
        drawn = {**drawn, **self._slide_show.scene(with_comment=self._screen.panel != "moves")}
        if self._autosave:
            drawn |= {"kept": self._autosave.is_kept, "earlierGames": self._autosave.earlier_games()}
        return drawn

    def _answer(self, request: Request, buffers: Sequence[bytes]) -> BrowserFile | None:
        return self._requests.answer(request, buffers)

    @property
    def history(self) -> History:
        """The tree of all that was played, variations included."""
        return self._game.history

    @property
    def players(self) -> tuple[Player, ...]:
        """For each seat its `name` and, for a bot, its kind."""
        return self._game.seats.players

    def legal_moves(self) -> tuple[Move, ...]:
        """What the seat to move may do."""
        return self.state.legal_moves()

    def mask(self, side: Side | str) -> NDArray[np.bool_]:
        """True where a side has a pawn."""
        return self.state.mask(side)

    @property
    def moves(self) -> list[Move]:
        """The moves of this round that led here."""
        return self.history.moves

    @property
    def rules(self) -> Rules:
        return self.state.rules

    @property
    def level(self) -> Level:
        return self.state.level

    @property
    def seed(self) -> int:
        """The seed of the deal, also if it was random: `Touche(seed=game.seed)` deals the same cards."""
        return self.state.seed

    def __setattr__(self, name: str, value: object) -> None:
        if name == "level":
            raise ReadOnly("level_read_only", "A round keeps its level. Deal another with game.new_round(level=...).")
        if name in self._positional:
            raise ReadOnly("game_read_only", "A game keeps its {name}. Make another: Touche({name}=...).", name=name)
        if name in ("moves", "history"):
            raise changed_by_playing(name)
        super().__setattr__(name, value)

    @property
    def drawings(self) -> Drawings:
        """The rings (one square) and arrows (two) of this move. Assign a list to replace them."""
        return self._annotations.drawings

    @drawings.setter
    def drawings(self, drawings: object) -> None:
        self._annotations.drawings = drawings

    @property
    def slides(self) -> tuple[Slide, ...]:
        """The slides, each with its `title` and `node`. Assign a list of them to reorder or delete some."""
        return self.history.slides

    @slides.setter
    def slides(self, slides: object) -> None:
        self._slide_show.arrange(slides)

    def analyse(self) -> bots.Analysis:
        """Each legal move with its chance to win, best first, from what the mover can see."""
        return bots.analyse(self.state.view())

    @property
    def record(self) -> Record:
        """The history, the players, `show_hands`, `language` and `aids`, which is all that `save` writes."""
        return self._game.record

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the whole game to a file, such as `"x.touche.json"`. The file discloses all cards."""
        if self._autosave and self._autosave.file.resolve() == file_path(path).resolve():
            self._changes.locked(partial(self._autosave.write_over, self._game))
        else:
            self._changes.show(lambda: self._game.saving(lambda record: saved_game.save(record, path)))
        if (file := file_path(path)).suffix.lower() in (*SUFFIXES, ".jpg", ".jpeg", ".gif", ".pdf"):
            self._game.warn(
                Message(
                    "saved_no_picture",
                    '{name} now holds a saved game, which is no picture. For one, use game.export("board.png").',
                    name=file.name,
                )
            )

    def export_html(self, path: str | os.PathLike[str]) -> None:
        """Write one HTML file that replays the game offline, with its variations, comments and hands."""
        write_atomically(path, self._changes.locked(lambda: replay_html(self.record, self._game.words)))

    def diagram(self) -> str:
        """The position as text that `from_diagram` reads. It shows no hands."""
        return self.state.diagram()

    __repr__ = diagram

    def copy(self) -> Self:
        """An independent game with the same history, players and options."""
        return self.__deepcopy__({})

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        history = self._changes.locked(lambda: copy.deepcopy(self.history, memo))
        return self._showing(history, self._game.seats.entries(), self._option_values())

    def _option_values(self) -> dict[str, Any]:
        # The scanner stays behind, as the marks do: its kernel alone would not say which side it reads.
        return {name: value for name, value in super()._option_values().items() if name not in ("kernel", "threshold")}

    def __reduce__(self) -> tuple[Any, ...]:
        return _unpickled, (self.record, self._game.seats.entries(picklable=True), self._option_values())


def _unpickled(record: Record, players: list[Any], options: dict[str, Any]) -> Touche:
    board = Touche._showing(record.history, players, options)  # noqa: SLF001
    board._game.mention_lost_bots(record.players)  # noqa: SLF001
    return board
