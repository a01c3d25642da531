"""What people ask for at a game's board. Each request ends in a method that a cell can call too."""

from __future__ import annotations

from itertools import islice
from typing import TYPE_CHECKING

from ..drawing.frame import Data
from ..drawing.replay import replay_html
from ..engine.crowning import Crowning
from ..engine.errors import IllegalMove
from ..engine.messages import Message
from ..engine.moves import Move
from ..engine.referee import accept
from ..engine.rules import Rules
from ..engine.state import State
from ..records import saved_game
from ..records.history import History
from ..records.record import Player
from .screen import MOST_CHOICES
from .seats import Seats
from .wire import Handler

if TYPE_CHECKING:
    from .game import Touche


def clicked_move(request: Data) -> str:
    """The notation of a click on a square, with the card that was picked and the call, or of a button."""
    if "move" in request:
        return str(request["move"])
    card = f"{request['card']}@" if request.get("card") else ""
    return f"{card}{request['square']}{'!' * bool(request.get('call'))}"


class Requests:
    """The answers of one game to its front end."""

    def __init__(self, game: Touche) -> None:
        self.game = game
        self.screen = game._screen

    def handlers(self) -> dict[str, Handler]:
        game = self.game
        return {
            "move": Handler(self.move, fresh=True),
            "choose": Handler(self.choose, fresh=True),
            "curtain": Handler(lambda request: self.screen.set_curtain(request["closed"]), fresh=True),
            "next_round": Handler(lambda request: game.new_round(request.get("level")), fresh=True),
            "bots": Handler(self.let_bots_move, fresh=True),
            "hint": Handler(self.hint),
            "undo": Handler(lambda _: self.cancel_choice() if self.screen.choice else game.undo()),
            "redo": Handler(lambda _: game.redo()),
            "go": Handler(self.go),
            "promote": Handler(lambda request: game.promote(request["node"])),
            "delete": Handler(lambda request: game.delete(request["node"]), fresh=True),
            "comment": Handler(lambda request: game.comment(request["text"], request["node"])),
            "paint": Handler(self.paint),
            "crown": Handler(lambda request: game.edit(crowned={request["side"]: [request["squares"]]}), fresh=True),
            "set_hand": Handler(self.set_hand, fresh=True),
            "set_turn": Handler(lambda request: game.edit(turn=request["seat"])),
            "new_game": Handler(self.new_game),
            "open": Handler(self.open),
            "save": Handler(lambda r: self.download(r, "game.touche.json", saved_game.dumps(game.record))),
            "export": Handler(lambda r: self.download(r, "touche-replay.html", replay_html(game.record, game._words))),
        }

    def move(self, request: Data) -> None:
        state = self.game.state
        self._check_may_play()
        move = accept(state.position, state.hand, clicked_move(request))
        crownings = list(islice(state.crownings(move), MOST_CHOICES + 1))
        if len(crownings) > 1:
            self._offer((move, crownings))
        else:
            self.game.play(move)

    def _check_may_play(self) -> None:
        """Even a refusal would tell something of a hidden hand, so no move is tried with one."""
        game = self.game
        if game.over:
            return
        if self.screen.seat != game.turn:
            raise IllegalMove("bots_turn", "It is a bot's turn. Let the bot move first.")
        if self.screen.curtain and game.show_hands == "private":
            raise IllegalMove("behind_curtain", "Show the hand first.")

    def _offer(self, choice: tuple[Move, list[Crowning]] | None) -> None:
        self.screen.choice = choice
        self.game._revision += 1

    def cancel_choice(self) -> None:
        self._offer(None)

    def choose(self, request: Data) -> None:
        if self.screen.choice is not None:
            move, crownings = self.screen.choice
            self.game.play(move.naming(crownings[request["option"]]))

    def hint(self, _request: Data) -> None:
        self._check_may_play()
        if self.screen.curtain:
            raise IllegalMove("behind_curtain", "Show the hand first.")
        self.game.hint()

    def let_bots_move(self, _request: Data) -> None:
        self.game._change_and_reply() if self.game._seats.people else self.game.step()

    def go(self, request: Data) -> None:
        history = self.game.history
        to, here = request["to"], history.current
        places = {"first": history.root, "back": here.parent or here, "forward": here.next or here}
        self.game.goto(history.end_of_line() if to == "last" else places.get(to) or history[to])

    def paint(self, request: Data) -> None:
        if request["side"] is None:
            self.game.edit(empty=request["squares"])
        else:
            self.game.edit(pawns={request["side"]: request["squares"]})

    def set_hand(self, request: Data) -> None:
        game = self.game
        game.edit(hands=[request["cards"] if seat == game.turn else None for seat in range(game.state.players)])

    def new_game(self, request: Data) -> None:
        game, old = self.game, self.game.rules
        level = request["level"]
        rules = Rules(
            auto_call=request["autoCall"],
            reduced=old.reduced,
            free_play=request["freePlay"],
            board=old.board,
            goal=old.goal if level is None else None,
        )
        # A bot of the user's own cannot travel through the browser, so it is found again by its seat.
        own_bots = dict(enumerate(game._seats.bots))
        seats = Seats.of(
            [
                (seat["name"], own_bots.get(index)) if seat["bot"] == "custom" else Player(seat["name"], seat["bot"])
                for index, seat in enumerate(request["seats"])
            ]
        )
        history = History(State.new(len(seats.players), level, rules=rules))
        game.show_hands = request["showHands"]
        game.panel = None if game.panel == "editor" else game.panel
        game._replace(history, seats)
        game._change_and_reply()

    def open(self, request: Data) -> None:
        record = saved_game.loads(bytes(request["buffers"][0]))
        self.game._replace(record.history, Seats.of(record.players))
        self.game._tell(Message("opened", "Opened {name}.", name=request["name"]), "good")
        self.game._mention_lost_bots(record.players)

    def download(self, request: Data, name: str, text: str) -> None:
        self.game.send({"type": "download", "view": request["view"], "name": name}, [text.encode()])
