"""What people ask for at a game's board. Each request ends in a method that a cell can call too."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple

from ..drawing.pictures.replay import replay_html
from ..engine.house_rules import Rules
from ..engine.rulebook import accept
from ..engine.state import State
from ..records import saved_game
from ..records.history import History, Node
from ..records.record import Player, Record
from ..support.errors import IllegalMove
from ..support.interrupts import run_to_the_end
from ..support.messages import Message
from .annotations import Annotations
from .autosave import Autosave
from .game import Game, Options
from .panels import Offer, offer_for
from .request_types import NewGame, PlayMove, Request
from .saved_options import saved_options
from .screen import Screen
from .seats import Seats
from .slide_show import SlideShow

AIDS = {
    *("hint", "undo", "redo", "go", "promote", "delete", "try_better", "review_seat", "slide"),
    *("explain", "play_out", "make_puzzle", "hand_out"),
    *("paint", "crown", "set_hand", "set_turn", "edit_hand"),
}


class BrowserFile(NamedTuple):
    """A file for the browser to save."""

    name: str
    content: bytes


def clicked_move(request: PlayMove) -> str:
    """The notation of a click on a square, with the card that was picked and the call, or of a button."""
    if "move" in request:
        return request["move"]
    card = f"{request['card']}@" if request.get("card") else ""
    call = "!" if request.get("call") else ""
    return f"{card}{request['square']}{call}"


class Requests:
    """The answers of one game to its front end."""

    def __init__(self, game: Game, screen: Screen, annotations: Annotations, autosave: Autosave | None = None) -> None:
        self.game, self.screen, self.annotations = game, screen, annotations
        self.autosave = autosave
        self.slide_show = SlideShow(game, annotations)

    def answer(self, request: Request, buffers: Sequence[bytes] = ()) -> BrowserFile | None:
        game, screen, editor = self.game, self.screen, self.screen.editor
        cancels_choice = request["type"] == "undo" and screen.choice
        if request["type"] in AIDS and not game.options.aids and not cancels_choice:
            raise IllegalMove("no_aids", "This is a match: hints, undo and the editor are switched off in the menu.")
        match request["type"]:
            case "move":
                self._move(request)
            case "choose":
                if screen.choice is not None:
                    move, crownings = screen.choice
                    game.play(move.naming(crownings[request["option"]]))
            case "curtain":
                screen.set_curtain(request["closed"])
            case "next_round":
                game.new_round(request.get("level"))
            case "bots":
                game.change_and_reply() if game.seats.people else game.step()
            case "hint":
                self._check_may_play(needs_hand=True)
                screen.hint()
            case "explain" | "play_out" | "forget_play_out" | "make_puzzle" | "hand_out":
                return self._ask_about_position(request)
            case "undo":
                self._offer(None) if screen.choice else game.undo()
            case "redo":
                game.redo()
            case "go":
                game.goto(self._node(request["to"]))
            case "promote":
                game.promote(request["node"])
            case "delete":
                game.delete(request["node"])
            case "comment":
                game.comment(request["text"], request["node"])
            case "paint":
                side, squares = request["side"], request["squares"]
                editor.edit(empty=squares) if side is None else editor.edit(pawns={side: squares})
            case "crown":
                editor.edit(crowned={request["side"]: [request["squares"]]})
            case "edit_hand":
                editor.seat = game.state.position.terms.seat("seat", request["seat"])
            case "set_hand":
                editor.set_hand(request.get("seat", game.state.turn), request["cards"])
            case "set_turn":
                editor.edit(turn=request["seat"])
                editor.seat = game.state.turn
            case "play_on":
                game.play_on()
            case "try_better":
                screen.review_panel.try_better(request["node"])
            case "review_seat":
                screen.review_panel.choose_seat(request["seat"])
            case "slide":
                self.slide_show.answer(request)
            case "new_game":
                self._new_game(request)
            case "open":
                self._open(request["name"], bytes(buffers[0]))
            case "list_earlier" if self.autosave:
                self.autosave.list_earlier()
            case "open_earlier" if self.autosave:
                self._open_earlier(self.autosave, request["file"])
            case "save":
                return BrowserFile("game.touche.json", game.saving(saved_game.dumps).encode())
            case "export":
                return BrowserFile("touche-replay.html", replay_html(game.record, game.words).encode())
            case _:
                self.annotations.answer(request)
        return None

    def _ask_about_position(self, request: Request) -> BrowserFile | None:
        """Each answer tells of the mover's cards."""
        screen, tell = self.screen, self.game.changes.tell
        if not screen.mover_on_show:
            raise IllegalMove("no_hand_on_show", "The hand of the seat to move is not on show.")
        match request["type"]:
            case "explain":
                screen.hint(request["move"])
            case "play_out":
                screen.play_out.play_more()
            case "forget_play_out":
                screen.play_out.forget()
            case "make_puzzle":
                name, text = screen.puzzle_maker.make(request)
                tell(Message("puzzle_made", "The puzzle is made. A cell finds it in game.puzzles too."), "good")
                return BrowserFile(name, text.encode())
            case "hand_out":
                notice = Message(
                    "handed_out", "This file has the position and this hand, and no moves, comments or hidden cards."
                )
                tell(notice, "good")
                return BrowserFile("position.touche.json", screen.puzzle_maker.handed_out_text().encode())
        return None

    def _move(self, request: PlayMove) -> None:
        state = self.game.state
        self._check_may_play(needs_hand=self.screen.show_hands == "private")
        move = accept(state.position, state.hand, clicked_move(request))
        if offer := offer_for(state, move):
            self._offer(offer)
        else:
            self.game.play(move)

    def _check_may_play(self, needs_hand: bool) -> None:
        """Even a refusal would tell something of a hidden hand, so no move is tried with one."""
        if self.screen.waits_for_another:
            raise IllegalMove(
                "looking_back",
                "You are looking back, and here it is the turn of {name}. To move, choose Play on as {name}.",
                name=self.game.names[self.game.state.turn],
            )
        if not self.game.state.over and (guest := self.game.away.get(self.game.state.turn)):
            raise IllegalMove("guests_turn", "It is the turn of {name}, who plays on a phone.", name=guest)
        if not self.game.state.over and self.screen.seat != self.game.state.turn:
            raise IllegalMove("bots_turn", "It is a bot's turn. Let the bot move first.")
        if not self.game.state.over and self.screen.curtain and needs_hand:
            raise IllegalMove("behind_curtain", "Show the hand first.")

    def _offer(self, choice: Offer | None) -> None:
        self.game.changes.revision += 1
        self.screen.choice = choice

    def _node(self, to: int | str) -> Node:
        history, here = self.game.history, self.game.history.current
        if isinstance(to, int):
            return history[to]
        places = {"first": history.root, "back": here.parent or here, "forward": here.next or here}
        return history.end_of_line() if to == "last" else places[to]

    def _new_game(self, request: NewGame) -> None:
        game, old = self.game, self.game.state.rules
        level = request["level"]
        rules = Rules(
            auto_call=request["autoCall"],
            reduced=old.reduced,
            free_play=request["freePlay"],
            board=old.board,
            goal=old.goal if level is None else None,
        )
        # A bot of the user's own cannot travel through the browser, so it is found again by its seat.
        own_bots = dict(enumerate(game.seats.bots))
        seats = Seats.of(
            [
                (seat["name"], own_bots.get(index)) if seat["bot"] == "custom" else Player(seat["name"], seat["bot"])
                for index, seat in enumerate(request["seats"])
            ]
        )
        history = History(State.new(len(seats.players), level, rules=rules))
        self._replace(history, seats, {"show_hands": request["showHands"]})
        game.options.panel = None if game.options.panel == "editor" else game.options.panel
        game.change_and_reply()

    def _open(self, name: str, content: bytes) -> None:
        record = saved_game.loads(content, self.game.options.show_hands)
        self._go_on_with(record, Seats.of(record.players), Message("opened", "Opened {name}.", name=name))

    def _open_earlier(self, autosave: Autosave, name: str) -> None:
        text = autosave.earlier_text(name)
        record = saved_game.loads(text, self.game.options.show_hands)
        self._go_on_with(
            record, autosave.seats(record), Message("opened_earlier", "Going on with an earlier game."), text
        )
        self.game.saved_version = None  # It moves back into the autosave file, which is then its only copy.

    def _go_on_with(self, record: Record, seats: Seats, notice: Message, earlier_text: bytes | None = None) -> None:
        options = saved_options(record)
        if record.language == Options.language:  # No one may have chosen that, and someone did choose this board's.
            del options["language"]
        self._replace(record.history, seats, options, earlier_text)
        self.game.changes.tell(notice, "good")
        self.game.mention_lost_bots(record.players)

    def _replace(
        self, history: History, seats: Seats, options: dict[str, Any], earlier_text: bytes | None = None
    ) -> None:
        if self.autosave:
            self.autosave.make_room(self.game, earlier_text)

        def replace() -> None:
            for name, value in options.items():
                setattr(self.game.options, name, value)
            self.screen.forget()
            self.annotations.forget()
            self.game.replace(history, seats)
            self.game.changes.make(self.slide_show.follow)

        run_to_the_end(replace)
