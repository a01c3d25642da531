"""A game in a room: guests watch, play a seat, or vote."""

from __future__ import annotations

from collections.abc import Callable
from itertools import pairwise
from typing import Any, NamedTuple

from ...drawing.protocol import Drawn, GuestTask, OwnParts, SceneParts
from ...drawing.scene.move_list import move_text
from ...drawing.scene.table import board_scene, hand_scene, table_scene
from ...engine.moves import Move
from ...engine.rulebook import accept
from ...engine.terms import LEVELS
from ...game import panels
from ...game.panels import Offer, offer_for
from ...game.request_types import PlayMove, RoomRequest
from ...game.requests import Requests, clicked_move
from ...records.history import Node
from ...support.errors import BadInput, IllegalMove
from ...support.messages import Message
from ..guests import GuestList
from ..vote import Vote
from .stage import BoardStage


class Viewpoint(NamedTuple):
    seat: int | None  # None for everyone who has no seat
    crowning: Move | None = None  # the move for which they are choosing what to crown


class GameStage(BoardStage):
    def __init__(self, requests: Requests) -> None:
        self.game = game = requests.game
        self.screen = requests.screen
        super().__init__(game.changes, game.options, lambda: game.state.rules.board)
        self._annotations, self._slide_show = requests.annotations, requests.slide_show
        self.votes: list[Vote] = []
        self._vote_at: dict[Node, Vote] = {}  # the latest of each position, unless it was put away
        self._offer: tuple[int, Offer] | None = None  # ways to crown, for the guest on turn in this position

    @property
    def seats(self) -> dict[int, str]:
        return self.game.away

    def enter(self, guests: GuestList) -> None:
        super().enter(guests)
        self.game.guest_seats, self.screen.revealed = guests.seats, None

    def leave(self, for_good: bool) -> None:
        if self.game.away and not for_good:  # The guests may come back to their hands.
            self._cover_hands()
        self.game.guest_seats = {}
        super().leave(for_good)

    def forget(self, name: str) -> None:
        if self._seat_of(name) is not None:  # Someone else may take over that hand.
            self._cover_hands()
            self.changes.revision += 1
        self._drop_votes_of(name)

    def _cover_hands(self) -> None:
        """Close the curtain, so that it stays closed when no guest has a seat any more."""
        self.game.hand_hidden, self.screen.revealed = True, None

    # The teacher

    def seat(self, seat: object, name: str | None) -> None:
        number, seats = self.game.state.position.terms.seat("seat", seat), self.guests.seats
        if name is not None and number not in self.game.seats.people:
            raise BadInput("seat_of_bot", "A bot plays seat {seat}. Choose the seat of a person.", seat=number)
        seats.pop(number, None)
        if name is not None:
            self.guests.free_seat_of(name)
            seats[number] = name
            self._drop_votes_of(name)
        self.screen.revealed = self.screen.choice = None
        self.changes.revision += 1

    def _drop_votes_of(self, name: str) -> None:
        for vote in self.votes:
            if vote.is_open:
                vote.choices = {voter: move for voter, move in vote.choices.items() if voter != name}

    def vote(self) -> Vote:
        game = self.game
        game.check_not_over()
        if game.state.turn in game.away:
            raise BadInput(
                "vote_on_guest",
                "It is the turn of {name}, and a vote would show that hand to everyone. Take the seat back first.",
                name=game.names[game.state.turn],
            )
        vote = self._vote_on_show
        if vote is None or not vote.is_open:
            vote = Vote(game)
            self._vote_at[vote.node] = vote
            self.votes.append(vote)
        return vote

    @property
    def _vote_on_show(self) -> Vote | None:
        game = self.game
        return None if game.state.turn in game.away else self._vote_at.get(game.shown.node)

    def steer(self, request: RoomRequest) -> None:
        vote = self._vote_on_show
        match request["action"]:
            case "vote":
                self.vote()
            case "close_vote" | "chances" if vote:
                vote.close(chances=request["action"] == "chances" and not vote.chances)
            case "play_vote" if vote:
                vote.play()
            case "clear" if vote:
                vote.close()
                del self._vote_at[vote.node]

    def teachers_parts(self) -> SceneParts:
        vote = self._vote_on_show
        return vote.scene(len(self.guests.everyone) - len(self.game.away)) if vote else {}

    # What guests see

    def _seat_of(self, name: str) -> int | None:
        return next((seat for seat, seated in self.game.away.items() if seated == name), None)

    def _may_move(self, seat: int | None) -> bool:
        state = self.game.state
        return seat == state.turn and not state.over and not self.screen.is_looking_back

    @property
    def _offer_here(self) -> Offer | None:
        return self._offer[1] if self._offer and self._offer[0] == self.position else None

    def viewpoint(self, name: str) -> Viewpoint:
        seat, offer = self._seat_of(name), self._offer_here
        return Viewpoint(seat, offer.move if offer and self._may_move(seat) else None)

    def scene(self, viewpoint: Viewpoint) -> Drawn:
        game, state, seat = self.game, self.game.state, viewpoint.seat
        offer = self._offer_here if viewpoint.crowning else None
        open_hands = range(state.players) if self.screen.shows_all_hands else ()
        has_threats = self.options.threats and self.options.aids
        scene: Drawn = {
            "mode": "game",
            **board_scene(state, state.last),
            **table_scene(state, game.seats.players, game.shown.node.score, self.words, open_hands, game.names),
            **self._annotations.layers(),
            **self._slide_parts(),
            "selected": self.options.selected,
            "threats": panels.threats(state) if has_threats else None,
            "status": self.screen.status(offer),
            "nextLevel": dict(pairwise(LEVELS)).get(state.level),
            "task": {"kind": "watch", "text": self.words.screen["you_watch"], "due": False},
        }
        if seat is not None:
            scene["task"] = self._players_task(seat)
            scene["hand"] = None if state.over else hand_scene(state, seat, self._may_move(seat))
            if offer:
                scene["choice"] = panels.choice(offer, state)
        elif vote := self._vote_on_show:
            scene = {**scene, **(self._ballot() if vote.is_open else self.teachers_parts())}
        return scene

    def _slide_parts(self) -> SceneParts:
        """A title is not sent before its slide has come."""
        parts: SceneParts = {"comment": self.game.shown.node.comment, **self._slide_show.scene(with_comment=True)}
        if (slides := parts.pop("slides", None)) and slides["current"] is not None:
            titles = [title if index == slides["current"] else "" for index, title in enumerate(slides["titles"])]
            parts["slides"] = {**slides, "titles": titles}
        return parts

    def _players_task(self, seat: int) -> GuestTask:
        side = self.words.name(self.game.state.position.terms.side_of_seat[seat])
        text = self.words.screen["your_turn" if self._may_move(seat) else "you_play"].format(side=side)
        return {"kind": "play", "text": text, "due": self._may_move(seat)}

    def _ballot(self) -> SceneParts:
        """A vote for a capture always has its call, so no square needs a warning."""
        state = self.game.state
        hand = hand_scene(state, state.turn, playable=True)
        hand["needCall"] = []
        for card in hand["cards"]:
            card["needCall"] = []
        text = self.words.screen["you_vote"].format(name=self.game.names[state.turn])
        return {"hand": hand, "task": {"kind": "vote", "text": text, "due": True}}

    def own_parts(self, name: str) -> OwnParts:
        vote = self._vote_on_show
        if vote is None or (move := vote.choices.get(name)) is None:
            return {}
        text = self.words.screen["your_vote"].format(move=move_text(move, self.game.state, self.words))
        parts: OwnParts = {
            "selected": [move.square] if move.square else [],
            "task": {"kind": "vote" if vote.is_open else "watch", "text": text, "due": False},
        }
        if vote.is_open:
            parts["status"] = {"text": self.words.screen["vote_may_change"], "tone": "plain"}
        return parts

    # What guests ask

    def answer(self, name: str, request: Any) -> Message | None:
        seat, offer = self._seat_of(name), self._offer_here
        match request["type"]:
            case "move" if seat is None:
                self._cast(name, request)
            case "move":
                self._move(seat, request)
            case "choose" if offer and self._may_move(seat) and request["option"] < len(offer.crownings):
                self._carry_out(lambda: self.game.play(offer.move.naming(offer.crownings[request["option"]])))
            case "cancel" if self._may_move(seat):
                self._offer = None
            case "next_round" if seat is not None and self.game.state.over and not self.game.history.looking_from:
                self._carry_out(lambda: self.game.new_round(request.get("level")))
        return None

    def _cast(self, name: str, request: PlayMove) -> None:
        vote, state = self._vote_on_show, self.game.state
        if vote is None or not vote.is_open:
            raise IllegalMove("no_open_vote", "No vote is open now.")
        move = accept(state.position, state.hand, clicked_move({**request, "call": True}))
        vote.choices = vote.choices | {name: move}
        self.changes.redraw()

    def _move(self, seat: int | None, request: PlayMove) -> None:
        """Even a refusal would tell something of a hand, so only the mover's move is tried, and only they hear why."""
        game, state = self.game, self.game.state
        game.check_not_over()
        if self.screen.is_looking_back:
            raise IllegalMove("teacher_looks_back", "The teacher is looking back. Wait until the game goes on.")
        if seat != state.turn:
            raise IllegalMove("not_your_turn", "It is the turn of {name}.", name=game.names[state.turn])
        move = accept(state.position, state.hand, clicked_move(request))
        if offer := offer_for(state, move):
            self._offer = self.position, offer
        else:
            self._carry_out(lambda: game.play(move))

    def _carry_out(self, action: Callable[[], None]) -> None:
        """As for a click of the teacher's: if an observer or a bot fails, the teacher's board says so."""
        self.changes.answer(action)
