"""A whole game as plain values: who plays, and what happened."""

from typing import NamedTuple

from .history import History

LONGEST_NAME = 100


class Player(NamedTuple):
    """Who sits in a seat. `name` is empty for a nameless seat, and `bot` is empty for a person.

    For a built-in bot, `bot` is its name ("greedy"); for any other bot it is "custom".
    """

    name: str = ""
    bot: str = ""


class Record(NamedTuple):
    """All that a saved game holds. There is one player for each seat."""

    history: History
    players: tuple[Player, ...]
