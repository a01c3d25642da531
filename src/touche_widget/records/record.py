"""A whole game as plain values: who plays, and what happened."""

from typing import Any, NamedTuple, Self

from .history import History

LONGEST_NAME = 100
WAYS_TO_SHOW_HANDS = ("turn", "all", "private")


class Player(NamedTuple):
    """Who sits in a seat. `name` is empty for a nameless seat, and `bot` is empty for a person.

    For a built-in bot, `bot` is its name ("greedy"); for any other bot it is "custom".
    """

    name: str = ""
    bot: str = ""


class _Pair(NamedTuple):
    history: History
    players: tuple[Player, ...]


class Record(_Pair):
    """All that a saved game holds. It unpacks as the history and a player for each seat.

    `language` and `aids` are `None` where they are not known. `asked` has what the call with `autosave=` said of
    those two, such as "language=nl", and `hand_hidden` says that Hide the hand was pressed on that call's board.
    """

    show_hands = "turn"
    language: str | None = None
    aids: bool | None = None
    asked: tuple[str, ...] = ()
    hand_hidden = False

    def __new__(
        cls,
        history: History,
        players: tuple[Player, ...],
        show_hands: str = "turn",
        language: str | None = None,
        aids: bool | None = None,
        asked: tuple[str, ...] = (),
        hand_hidden: bool = False,
    ) -> Self:
        record = super().__new__(cls, history, players)
        record.show_hands, record.language, record.aids, record.asked = show_hands, language, aids, asked
        record.hand_hidden = hand_hidden
        return record

    def _replace(self, **changes: Any) -> Self:
        """As on any named tuple, but a private game stays private."""
        fields: dict[str, Any] = {**self._asdict(), **vars(self)}
        return type(self)(**fields | changes)

    __replace__ = _replace
