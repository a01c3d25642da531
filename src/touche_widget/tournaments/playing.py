"""Playing one game. This runs in a referee, which is the only process that sees the cards."""

from __future__ import annotations

import hashlib
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from ..bots.baselines import Bot
from ..bots.built_in import BUILT_IN
from ..bots.matches import BotFailed, play_out
from ..engine.terms import Terms
from ..engine.view import View
from ..support.messages import Message
from ..user_code.confinement.choosing import confinement
from ..user_code.confinement.way import UNCONFINED, Confinement
from ..user_code.workers.scratch import has_processes
from ..user_code.workers.worker import Worker, WorkerEnded
from . import bot_workers
from .bot_program import LONGEST_TEXT, BotInProcess
from .entrants import Entrant
from .own_files import OwnFiles
from .played_game import Forfeit, PlayedGame

GRACE = 0.25
"""Seconds for a view to reach a bot and its move to come back. They do not count as thinking time."""

_MAY_BE_THE_CONFINEMENT = ("PermissionError", "FileNotFoundError", "ModuleNotFoundError", "OSError")


class Conditions(NamedTuple):
    """What holds for all games: a token for this tournament, and the seconds for a move and for loading a bot.

    `confine` is for bots from files: the way, or else the user's choice, from which each referee has to pick one.
    """

    tournament: str
    time_limit: float
    load_limit: float
    confine: Confinement | str
    started_in: str

    def with_way_for(self, entrants: Sequence[Entrant]) -> Conditions:
        """With the way picked for this computer, if any bot needs one. It raises if there is none."""
        if isinstance(self.confine, str) and has_processes() and any(entrant.file for entrant in entrants):
            return self._replace(confine=confinement(self.confine))
        return self


def current_folder() -> str:
    try:
        return str(Path.cwd())
    except FileNotFoundError:  # It was deleted.
        return ""


class Forfeited(Exception):
    """Raised by a seated bot that gives its game away."""

    def __init__(self, entrant: Entrant, reason: Message, details: str = "") -> None:
        self.forfeit = Forfeit(entrant.name, reason, details)


def derived_seed(*parts: object) -> int:
    """A seed of 48 bits, from which its parts cannot be worked out."""
    return int.from_bytes(hashlib.sha256(repr(parts).encode()).digest()[:6], "big")


def try_out(entrant: Entrant, terms: Terms, conditions: Conditions) -> Forfeit | None:
    """Why a bot cannot even be loaded; `None` if it can."""
    try:
        with seated([entrant], terms, conditions, seed=0):
            return None
    except Forfeited as failure:
        return failure.forfeit


def play(game: PlayedGame, entrants: tuple[Entrant, Entrant], conditions: Conditions) -> PlayedGame:
    """Play a game that has no moves yet to its end."""
    opening = state = game.opening
    moves = []
    try:
        with seated(entrants, opening.position.terms, conditions, game.seed) as bots:
            for state in play_out(opening, bots):
                assert state.last is not None
                moves.append(state.last.move)
    except Forfeited as failure:
        return forfeited(replace(game, moves=tuple(moves)), failure.forfeit)
    except BotFailed as failure:
        reason = Message("forfeit_illegal", "It played {move!r}. {error}", **failure.fields)
        return forfeited(replace(game, moves=tuple(moves)), Forfeit(entrants[failure.seat].name, reason))
    return replace(game, moves=tuple(moves), winner=game.players[state.winner - 1] if state.winner else None)


def forfeited(game: PlayedGame, forfeit: Forfeit) -> PlayedGame:
    """The game, won by the other bot."""
    first, second = game.players
    return replace(game, winner=second if first == forfeit.bot else first, forfeit=forfeit)


@contextmanager
def seated(entrants: Sequence[Entrant], terms: Terms, conditions: Conditions, seed: int) -> Iterator[list[Bot]]:
    """For one game, each entrant as a function that gives a move in time or forfeits."""
    with ExitStack() as stack:
        bots: list[Bot] = []
        for number, entrant in enumerate(entrants):
            if entrant.built_in:
                bots.append(BUILT_IN[entrant.built_in])
            else:
                seat = _SeatedEntrant(entrant, conditions)
                stack.enter_context(seat.loaded(terms, luck=derived_seed(seed, number)))
                bots.append(seat.move)
        yield bots


class _SeatedEntrant:
    """A bot that is not ours. Nothing in the replies of its worker is taken on trust."""

    def __init__(self, entrant: Entrant, conditions: Conditions) -> None:
        self._entrant, self._conditions = entrant, conditions
        way = conditions.with_way_for([entrant]).confine
        self._way = way if entrant.file and isinstance(way, Confinement) else UNCONFINED
        self._worker: Worker | BotInProcess

    @contextmanager
    def loaded(self, terms: Terms, luck: int) -> Iterator[None]:
        entrant = self._entrant
        if entrant.problem is not None:
            raise Forfeited(entrant, _not_loaded(entrant.problem))
        if not has_processes():
            self._load(BotInProcess(), terms, luck)
            yield
            return
        with bot_workers.in_use(self._conditions.tournament) as workers:
            worker = workers.take_idle(entrant)
            try:
                if worker is None or not self._loads_again(worker, terms, luck):
                    worker = workers.start(entrant, self._way)
                    self._load(worker, terms, luck)
                yield
            finally:
                if worker is not None:
                    workers.put_back(worker, entrant)

    def move(self, view: View) -> str:
        limit = self._conditions.time_limit
        match self._ask("move", view, seconds=limit, grace=GRACE):
            case {"seconds": float(seconds)} if seconds > limit:
                raise Forfeited(self._entrant, _late(limit))
            case {"move": str(move)}:
                return move[:LONGEST_TEXT]
            case reply:
                raise self._failure(reply)

    def _loads_again(self, worker: Worker, terms: Terms, luck: int) -> bool:
        try:
            self._load(worker, terms, luck)
        except Forfeited:  # What an earlier game did to the worker must not cost this one.
            worker.close()
            return False
        return True

    def _load(self, worker: Worker | BotInProcess, terms: Terms, luck: int) -> None:
        self._worker, entrant, folder = worker, self._entrant, self._conditions.started_in
        if self._way.name != "none":
            entrant, folder = entrant._replace(file=entrant.own_files.place, own_files=OwnFiles()), ""
        try:
            if (reply := self._ask("load", entrant, terms, luck, folder, seconds=self._conditions.load_limit)) != {}:
                raise self._failure(reply)
        except Forfeited as failure:
            raise Forfeited(entrant, _not_loaded(failure.forfeit.reason), failure.forfeit.details) from None

    def _ask(self, *request: object, seconds: float, grace: float = 0.0) -> object:
        try:
            return self._worker.ask(*request, seconds=seconds + grace)
        except WorkerEnded as ended:
            match ended.cause:
                case "stopped":
                    raise
                case "late":
                    raise Forfeited(self._entrant, _late(seconds)) from None
                case "memory" | "disk":
                    raise Forfeited(self._entrant, Message("forfeit_greedy", "{reason}", reason=str(ended))) from None
                case cause:
                    raise self._failure({"fault": cause}) from None

    def _failure(self, reply: object) -> Forfeited:
        parts = reply.items() if isinstance(reply, dict) else ()
        texts = {name: part[:LONGEST_TEXT] for name, part in parts if isinstance(part, str)}
        reason = _reason(texts)
        if self._way.name != "none" and texts.get("kind") in _MAY_BE_THE_CONFINEMENT:
            reason = Message(
                "forfeit_confined",
                "{reason} (It runs confined by {way!r}, with only its own files and the libraries that are there.)",
                reason=reason,
                way=self._way.name,
            )
        return Forfeited(self._entrant, reason, texts.get("details", ""))


def _not_loaded(reason: object) -> Message:
    return Message("forfeit_not_loaded", "It could not be loaded. {reason}", reason=reason)


def _late(seconds: float) -> Message:
    return Message("forfeit_late", "It went over the time limit of {seconds:g} s.", seconds=seconds)


def _reason(reply: dict[str, str]) -> Message:
    match reply:
        case {"fault": "exit"}:
            return Message("forfeit_exit", "It ended its process.")
        case {"fault": "input"}:
            return Message("forfeit_input", "It tried to read input, but nobody is there to type.")
        case {"fault": "no move", "text": text}:
            return Message("forfeit_no_move", "It returned {value}, which is not a move.", value=text)
        case {"fault": "no bot"}:
            return Message("forfeit_no_bot", "The file needs a function bot(view).")
        case {"fault": "raised", "kind": kind, "text": text}:
            return Message("forfeit_raised", "It raised {kind}: {text}", kind=kind, text=text or "–")
        case _:
            return Message("forfeit_nonsense", "It broke the program that runs it.")
