"""Who sits at the table: people, and bots that are asked for their moves."""

from __future__ import annotations

import pickle
from collections.abc import Sequence
from typing import Any, NamedTuple, TypeAlias

from ..bots import BUILT_IN, Bot
from ..bots.matches import BotFailed
from ..engine.state import State
from ..engine.terms import checked_terms
from ..records.history import Node
from ..records.record import LONGEST_NAME, Player
from ..support.errors import BadInput, IllegalMove
from ..user_code.guard import guarded

Players: TypeAlias = int | Sequence[str | Bot | tuple[str, Bot] | Player | None]

SECONDS_FOR_A_BOT = 10.0


class Seats(NamedTuple):
    """For each seat its player, and its bot or `None`."""

    players: tuple[Player, ...]
    bots: tuple[Bot | None, ...]

    @staticmethod
    def of(players: object) -> Seats:
        """Read a number of players, or a list of names and bots."""
        entries = players if isinstance(players, list | tuple) else [None] * checked_terms(None, players, 1).players
        checked_terms(None, len(entries), 1)
        return Seats(*zip(*map(_seat, entries), strict=True))

    @property
    def people(self) -> list[int]:
        return [seat for seat, bot in enumerate(self.bots) if bot is None]

    def bot_to_move(self, state: State) -> bool:
        return not state.over and self.bots[state.turn] is not None

    def bot_move(self, state: State, name: str) -> State:
        """The state after the move of the bot whose turn it is."""
        bot = self.bots[state.turn]
        assert bot is not None
        if bot in BUILT_IN.values():
            return state.play(bot(state.view()))
        result = guarded(bot, state.view(), time_limit=SECONDS_FOR_A_BOT)
        try:
            if result.error is None:
                return state.play(result.value)
            reason = result.error
        except IllegalMove as error:
            reason = error
        raise BotFailed("bot_stopped", "The bot {name} did not move. {reason}", name=name, reason=reason)

    def undo_target(self, node: Node) -> Node:
        """The last decision of a person before this node; among bots alone, one step back."""
        step = node
        while step.parent and step.step == "move" and self.people and self.bot_to_move(step.parent.state):
            if step.parent.step == "edit":
                break
            step = step.parent
        return step.parent or node

    def redo_target(self, node: Node) -> Node:
        """The next decision of a person, as far as the history goes."""
        node = node.next or node
        while node.next and node.next.step == "move" and self.people and self.bot_to_move(node.state):
            node = node.next
        return node

    def entries(self, picklable: bool = False) -> list[Any]:
        """The seats as `of` reads them; if need be without the bots that cannot be pickled, such as lambdas."""
        return [
            (player.name, bot) if bot and (not picklable or _can_pickle(bot)) else player
            for player, bot in zip(self.players, self.bots, strict=True)
        ]


def _seat(entry: object) -> tuple[Player, Bot | None]:
    if isinstance(entry, Player):
        bot = BUILT_IN.get(entry.bot)
        return Player(_checked_name(entry.name), entry.bot if bot else ""), bot
    if entry is None or isinstance(entry, str):
        return Player(_checked_name(entry or "")), None
    name, function = entry if isinstance(entry, tuple) and len(entry) == 2 else (None, entry)
    if not callable(function):
        raise BadInput(
            "bad_seat", 'A seat takes a name or a bot, as in ["Ada", bots.expert], not {entry!r}.', entry=entry
        )
    kind = next((kind for kind, bot in BUILT_IN.items() if bot is function), "custom")
    if name is None:
        name = getattr(function, "__name__", "").strip("<>")[:LONGEST_NAME] if kind == "custom" else ""
    return Player(_checked_name(name), kind), function


def _checked_name(name: object) -> str:
    if not isinstance(name, str) or len(name) > LONGEST_NAME:
        raise BadInput(
            "bad_name", "A name is a text of at most {most} characters, not {name!r}.", most=LONGEST_NAME, name=name
        )
    return str(name)


def _can_pickle(bot: Bot) -> bool:
    try:
        pickle.dumps(bot)
    except (pickle.PicklingError, AttributeError, TypeError):
        return False
    return True
