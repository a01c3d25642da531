"""What a game's board shows, and above all what it does not: a card that is not on show stays in Python."""

from __future__ import annotations

from itertools import pairwise

from .. import bots
from ..bots.review import line_through
from ..drawing.protocol import Drawn, SceneParts, Status
from ..drawing.scene.move_list import move_list
from ..drawing.scene.status import caption, status
from ..drawing.scene.table import board_scene, hand_scene, table_scene
from ..engine.moves import Move
from ..engine.outcome import Outcome
from ..engine.state import State
from ..engine.terms import LEVELS
from ..support.messages import Message
from . import panels
from .editor import Editor
from .game import Game, Shown
from .play_out import PlayOut
from .puzzle_maker import PuzzleMaker
from .review_panel import ReviewPanel

PANELS_OF_A_MATCH = (None, "moves")


class Screen:
    """The part of a game that is about its display: the curtain, a choice being made, a hint."""

    def __init__(self, game: Game) -> None:
        self.game, self.options = game, game.options
        self.editor = Editor(game)
        self.review_panel = ReviewPanel(game, self._hides)
        self.play_out, self.puzzle_maker = PlayOut(game), PuzzleMaker(game)
        self.revealed: tuple[int, int] | None = None  # the round and seat for which the curtain was opened
        self.choice: panels.Offer | None = None
        self._hint: bots.Hint | None = None
        self._is_advice = True
        self._analysis: bots.Analysis | None = None
        game.preparers.append(self._leave)
        game.clearers += [self._close_curtain_for_another, self.review_panel.delete_tries_of_others]

    def _leave(self, before: Shown, after: Shown) -> None:
        """Forget what belongs to the position on show."""
        self.choice = self._hint = self._analysis = None

    def _close_curtain_for_another(self) -> None:
        if self.revealed and self.revealed != self._holder and len(self.game.seats.people) > 1:
            self.revealed = None

    def hint(self, move: Move | str | None = None) -> bots.Hint:
        """A good move with its reason, also marked on the board. Given a `move`, what that one does and allows.

        >>> from touche_widget import Touche
        >>> Touche.setup(pawns={"red": "d1 e1 d2"}, hands=["JS", ""]).hint().move
        Move('JS@e2')
        """

        def give() -> bots.Hint:
            self.game.check_not_over()
            self._hint, self.game.changes.notice = bots.hint(self.game.state.view(), move), None
            self._is_advice = move is None
            return self._hint

        return self.game.changes.show(give)

    def forget(self) -> None:
        """For when another game comes on the board."""
        self.game.hand_hidden, self.revealed = False, None
        self.close_panels()

    def close_panels(self) -> None:
        self.editor.close()
        self.review_panel.close()
        self._close_curtain_for_another()  # The editor may have shown another hand.

    @property
    def panel(self) -> str | None:
        """The panel on show. A match has none that helps a player."""
        return self.options.panel if self.options.panel in PANELS_OF_A_MATCH or self._has_tools else None

    @property
    def _has_tools(self) -> bool:
        """While guests play a round, the editor, the analysis and the review would show their cards."""
        game = self.game
        return self.options.aids and (not game.away or game.is_disclosed(line_through(game.shown.node)[-1]))

    @property
    def show_hands(self) -> str:
        """While guests play, this screen is everyone's."""
        return "private" if self.game.away else self.options.show_hands

    @property
    def shows_all_hands(self) -> bool:
        return self.show_hands == "all" and not self.curtain and not self.game.state.rules.free_play

    @property
    def seat(self) -> int | None:
        """Whose hand belongs beside the board. Someone who plays only bots keeps theirs in sight."""
        state, away = self._deciding_state, self.game.away
        people = [seat for seat in self.game.seats.people if seat not in away]
        if self.panel == "editor":
            if self.editor.seat is not None:
                return self.editor.seat
        elif self.game.state.over:
            return None
        if state.turn in people or self.show_hands == "all":
            return state.turn
        if len(people) == 1:
            return people[0]
        if self.panel == "editor":
            return self.game.person_at_board if people else state.turn
        return None

    @property
    def _deciding_state(self) -> State:
        """The position whose turn says who is at the board. While cards are secret, looking back leaves that alone."""
        game = self.game
        if not (game.history.looking_from and game.has_secret_hands):
            return game.state
        return game.state if game.is_disclosed(line_through(game.shown.node)[-1]) else game.in_play.state

    @property
    def is_looking_back(self) -> bool:
        return self._deciding_state is not self.game.state

    @property
    def waits_for_another(self) -> bool:
        """Someone is looking back at a turn of another person."""
        state = self.game.state
        is_persons_turn = not state.over and state.turn in self.game.seats.people
        return is_persons_turn and self.is_looking_back and self.seat != state.turn

    @property
    def _holder(self) -> tuple[int, int] | None:
        return None if self.seat is None else (self._deciding_state.round, self.seat)

    @property
    def curtain(self) -> bool:
        if self.seat is None or self.game.state.rules.free_play:
            return False
        return self.revealed != self._holder if self.show_hands == "private" else self.game.hand_hidden

    def _hides(self, seat: int) -> bool:
        return self.curtain or (self.show_hands == "private" and self.seat != seat)

    def set_curtain(self, closed: bool) -> None:
        self.game.hand_hidden = closed and self.show_hands != "private"
        self.revealed = None if closed else self._holder

    @property
    def mover_on_show(self) -> bool:
        return self.seat == self.game.state.turn and not self.curtain and not self.game.state.over

    def scene(self) -> Drawn:
        game, options, words, names = self.game, self.options, self.game.words, self.game.names
        state, node, seats = game.state, game.shown.node, game.seats
        open_hands = range(state.players) if self.shows_all_hands else ()
        return {
            "mode": "game",
            **board_scene(state, state.last),
            **table_scene(state, seats.players, node.score, words, open_hands, names),
            "hand": None if self.seat is None or self.curtain else hand_scene(state, self.seat, self.mover_on_show),
            "curtain": names[self.seat] if self.curtain and self.seat is not None else None,
            "playOnAs": names[state.turn] if self.waits_for_another else None,
            "showHands": self.show_hands,
            "botToMove": seats.bot_to_move(state) and not game.replying,
            "replying": game.replying,
            "bots": list(bots.BUILT_IN),
            "nextLevel": dict(pairwise(LEVELS)).get(state.level),
            "botsOnly": not seats.people,
            "pause": game.reply is node,
            "aids": options.aids,
            "tools": self._has_tools,
            "unsaved": game.unsaved,
            "canUndo": options.aids and seats.undo_target(node) is not node,
            "canRedo": options.aids and node.next is not None,
            "status": self.status(self.choice, self._hint_on_show),
            "caption": caption(state, names, words),
            "panel": self.panel,
            "comment": "" if self.panel == "moves" else node.comment,
            "threats": panels.threats(state) if options.threats and options.aids else None,
            **self._panel(),
            **self._advice(),
        }

    def status(self, choice: panels.Offer | None, hint: bots.Hint | None = None) -> Status:
        game = self.game
        if choice:
            name = game.names[game.state.turn]
            prompt = Message("choose", "{name}, this pawn can be crowned in more than one way. Choose.", name=name)
            return {"text": game.words.say(prompt), "tone": "good"}
        if hint:
            return panels.hint_status(hint, game.state, game.words, self._is_advice)
        return status(game.state, game.names, game.words, self._missed())

    def _missed(self) -> list[Outcome]:
        """The captures, crowns and forgotten calls that bots' replies have pushed out of the status line."""
        node, people, missed = self.game.shown.node, self.game.seats.people, []
        while people and node.move and node.state.last and node.state.last.seat not in people and node.parent:
            node = node.parent
            if not node.move or not (outcome := node.state.last):
                break
            is_own = people == [outcome.seat]
            if outcome.forgotten_call or (not is_own and (outcome.captured or outcome.figures)):
                missed.append(outcome)
        return missed[::-1]

    @property
    def _hint_on_show(self) -> bots.Hint | None:
        return self._hint if self.mover_on_show and self.options.aids else None

    def _panel(self) -> SceneParts:
        game, panel = self.game, self.panel
        if panel == "moves":
            return {"moves": move_list(game.history, game.words)}
        if panel == "review":
            return {"review": self.review_panel.scene()}
        if panel == "editor":
            return {"standing": panels.standing_placements(game.state, game.words), "editedSeat": self.seat}
        if panel == "analysis" and self.mover_on_show:
            self._analysis = self._analysis or bots.analyse(game.state.view())
            return {"analysis": panels.analysis(self._analysis, game.state, game.words), **self.play_out.scene()}
        if panel == "make_puzzle" and self.mover_on_show:
            return {"maker": self.puzzle_maker.scene()}
        return {}

    def _advice(self) -> SceneParts:
        """The ways to crown that are on offer, or else the hint."""
        if self.choice is None:
            return {"hint": panels.hint(hint)} if (hint := self._hint_on_show) else {}
        return {"choice": panels.choice(self.choice, self.game.state)}
