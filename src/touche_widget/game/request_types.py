"""All that the front end can ask of Python. As with `drawing/protocol.py`, both languages are held to these types."""

from collections.abc import Sequence
from typing import Literal, NotRequired, TypeAlias, TypedDict


class Button(TypedDict):
    type: Literal[
        "undo",
        "redo",
        "hint",
        "play_out",
        "forget_play_out",
        "hand_out",
        "bots",
        "save",
        "export",
        "list_earlier",
        "clear",
        "clear_drawings",
        "close_scan",
        "close_trace",
    ]


class PlayMove(TypedDict):
    type: Literal["move"]
    move: NotRequired[str]  # a whole move, or else a click:
    square: NotRequired[str]
    card: NotRequired[str | None]
    call: NotRequired[bool]


class Choose(TypedDict):
    type: Literal["choose"]
    option: int


class PlayOn(TypedDict):
    type: Literal["play_on"]


class SetCurtain(TypedDict):
    type: Literal["curtain"]
    closed: bool


class NextRound(TypedDict):
    type: Literal["next_round"]
    level: NotRequired[int | str | None]


class Go(TypedDict):
    type: Literal["go"]
    to: int | str  # a node, or "first", "back", "forward" or "last"


class ChangeLine(TypedDict):
    type: Literal["promote", "delete"]
    node: int


class Comment(TypedDict):
    type: Literal["comment"]
    node: int
    text: str


class Paint(TypedDict):
    type: Literal["paint", "crown"]
    side: str | None
    squares: Sequence[str]


class SetHand(TypedDict):
    type: Literal["set_hand"]
    seat: NotRequired[int]  # by default the seat to move
    cards: Sequence[str]


class ChooseSeat(TypedDict):
    type: Literal["set_turn", "edit_hand"]
    seat: int


class NewSeat(TypedDict):
    name: str
    bot: str


class NewGame(TypedDict):
    type: Literal["new_game"]
    seats: list[NewSeat]
    level: str | None
    showHands: str
    autoCall: bool
    freePlay: bool


class Open(TypedDict):
    type: Literal["open"]
    name: str  # the file itself comes as a buffer


class OpenEarlier(TypedDict):
    type: Literal["open_earlier"]
    file: str


class Select(TypedDict):
    type: Literal["select"]
    square: str


class Draw(TypedDict):
    type: Literal["draw"]
    squares: Sequence[str]


class SteerScan(TypedDict):
    type: Literal["scan_threshold", "scan_orientation"]
    value: float


class SetWeight(TypedDict):
    type: Literal["scan_weight"]
    cell: tuple[int, int]
    value: float
    add: bool  # add the value to the weight, so that quick clicks all count


class SetOption(TypedDict):
    type: Literal["option"]
    name: str
    value: object


class TryBetter(TypedDict):
    type: Literal["try_better"]
    node: int


class Explain(TypedDict):
    type: Literal["explain"]
    move: str


class MakePuzzle(TypedDict):
    type: Literal["make_puzzle"]
    kind: str
    prompt: str
    solutions: list[str]  # only for the kind "own"
    file: Literal["puzzle", "worksheet"]


class ReviewSeat(TypedDict):
    type: Literal["review_seat"]
    seat: int


class SlideRequest(TypedDict):
    type: Literal["slide"]
    action: Literal["add", "show", "next", "previous", "move", "delete"]
    title: NotRequired[str]
    index: NotRequired[int]
    to: NotRequired[int]


class RoomRequest(TypedDict):
    type: Literal["room"]
    action: Literal[
        "invite", "close", "lock", "remove", "seat", "vote", "close_vote", "chances", "play_vote", "show_taps", "clear"
    ]
    guest: NotRequired[str | None]
    seat: NotRequired[int]


class GoToPuzzle(TypedDict):
    type: Literal["puzzle"]
    index: int


Request: TypeAlias = (
    Button
    | PlayMove
    | Choose
    | PlayOn
    | SetCurtain
    | NextRound
    | Go
    | ChangeLine
    | Comment
    | Paint
    | SetHand
    | ChooseSeat
    | NewGame
    | Open
    | OpenEarlier
    | Select
    | Draw
    | SteerScan
    | SetWeight
    | SetOption
    | TryBetter
    | Explain
    | MakePuzzle
    | ReviewSeat
    | GoToPuzzle
    | SlideRequest
    | RoomRequest
)


class Envelope(TypedDict):
    """What every request carries besides its own fields."""

    revision: int  # of the scene that it was made on
    view: str
    id: NotRequired[str]
    confirm: NotRequired[bool]


REFUSED_IF_STALE = {
    "move",
    "choose",
    "play_on",
    "next_round",
    "bots",
    "delete",
    "crown",
    "set_hand",
    "draw",
    "explain",
    "make_puzzle",
    "hand_out",
}
"""On a board that has changed since they were made, these would do something else than was meant."""


def is_refused_if_stale(request: Request) -> bool:
    """To hide a hand is never too late."""
    return not request["closed"] if request["type"] == "curtain" else request["type"] in REFUSED_IF_STALE
