"""All that Python sends to the front end: a frame and a scene. What comes back is in `game/request_types.py`.

mypy holds the Python to these types. `npm run types` translates them, and holds the JavaScript to them.
"""

from collections.abc import Mapping, Sequence
from typing import Literal, NotRequired, TypeAlias, TypedDict

Squares: TypeAlias = Sequence[str]
ShapeCells: TypeAlias = Sequence[tuple[int, int]]
Tone: TypeAlias = Literal["plain", "good", "warning", "error"]
Stand: TypeAlias = Literal["done", "wanted", "later"]


# The frame: what stays the same from one move to the next


class PrintedSquare(TypedDict):
    name: str
    row: int
    column: int
    card: str


class ShapePicture(TypedDict):
    name: str
    orientations: Sequence[ShapeCells]


class Rule(TypedDict):
    title: str
    text: str
    shapes: NotRequired[bool]


class Frame(TypedDict):
    rows: int
    columns: list[str]
    squares: list[PrintedSquare]
    cards: Sequence[str]
    shapes: list[ShapePicture]
    square: int  # the side of a square, in the units of the drawing
    rim: int
    rimLabels: Sequence[tuple[str, float, float, str]]
    spots: Mapping[str, tuple[float, float, float]]
    paths: Mapping[str, str]
    colors: Mapping[str, str]
    language: str
    languages: Mapping[str, str]
    words: Mapping[str, str]
    rules: list[Rule]
    largestFile: int
    levels: list[str]
    seating: Mapping[str, list[str]]  # the side of each seat, by the number of players


# The scene: what to show now


class Status(TypedDict):
    text: str
    tone: Tone


class FigureOutline(TypedDict):
    side: str
    squares: Squares
    outline: str
    bridges: str


class LastMove(TypedDict):
    square: str
    captured: str | None
    forgot: bool


class Slot(TypedDict):
    name: str
    shape: int  # a place in the scene's `ownShapes`, or without those in the frame's `shapes`
    stand: Stand
    times: int


class SideProgress(TypedDict):
    side: str
    score: int
    done: int
    goal: int
    slots: list[Slot]


class Seat(TypedDict):
    name: str
    given: str
    bot: str
    side: str
    pile: int
    discard: str | None
    cards: Sequence[str] | None


class RoundResult(TypedDict):
    winner: str | None
    text: str


class HandCard(TypedDict):
    card: str
    targets: Squares
    needCall: Squares  # the targets where a click without the call loses the turn
    dead: bool
    swap: bool


class Hand(TypedDict):
    seat: int
    playable: bool
    cards: list[HandCard]
    direct: Squares  # where a click plays with no card picked
    needCall: Squares
    captures: Squares
    claims: Squares
    forced: Sequence[str]


class SquareMark(TypedDict):
    squares: Squares
    outline: str
    color: str
    label: str


class Overlay(TypedDict):
    cells: Mapping[str, tuple[str, str]]  # a colour and a number, by square
    label: str
    scale: Sequence[str]
    low: str
    high: str


class Entry(TypedDict):
    id: int
    number: int
    text: str
    side: str | None
    crowns: bool
    note: str
    variation: bool


class MoveRow(Entry):
    others: list[Entry]


class MoveList(TypedDict):
    rows: list[MoveRow]
    current: int
    comment: str
    earlier: bool
    later: bool


class Choice(TypedDict):
    square: str | None
    side: str
    options: list[list[FigureOutline]]
    more: bool


class HintMark(TypedDict):
    square: str | None
    card: str | None
    outline: str


class Threat(TypedDict):
    side: str
    square: str
    outline: str


class NamedMove(TypedDict):
    move: str
    text: str
    outline: str


class AnalysisRow(NamedMove):
    chance: float


class ComparedMove(AnalysisRow):
    low: float
    high: float
    mayBeBest: bool


class ComparisonScene(TypedDict):
    rows: list[ComparedMove]
    games: int  # for each move
    planned: int
    canGoOn: bool
    bots: str
    conclusion: str


class PuzzleKindScene(TypedDict):
    kind: str
    prompt: str
    problem: str  # why the position has no such puzzle
    solutions: list[str]


class PuzzleMakerScene(TypedDict):
    kinds: list[PuzzleKindScene]
    moves: list[NamedMove]
    longestPrompt: int


class ReviewPoint(Entry):
    percent: int  # the reviewed seat's chance after this step
    label: str


class ReviewAdvice(TypedDict):
    loss: int  # in points
    better: str
    reason: str
    outline: str


class ReviewScene(TypedDict):
    seat: int
    over: bool
    points: list[ReviewPoint]  # the start, and each move; none while the seat's hand is hidden
    current: int
    end: int
    trying: bool  # the position on show is in the variation of a better move
    advice: ReviewAdvice | None


class StandingPlacement(TypedDict):
    side: str
    shape: str
    squares: Squares
    outline: str
    crowned: bool


class WatchLine(TypedDict):
    name: str
    text: str
    failed: bool


class Scan(TypedDict):
    id: int
    orientation: int
    play: bool
    name: str | None  # of the shape; None for weights of the user's own
    values: list[list[float]]
    blocked: list[list[bool]] | None  # for a shape with squares that must be empty: they count as 1 there
    kernels: list[list[list[float]]]  # this and the next two have an entry for each orientation
    responses: list[list[list[float]]]
    truths: list[list[list[bool]] | None]
    threshold: float
    slider: tuple[float, float, float]  # from, to and step


class Look(TypedDict):
    """What one step of a trace read. Squares are places in reading order."""

    squares: list[int]
    wraps: list[tuple[int, int, int]]  # a square, and the row and column that were asked for
    clipped: bool
    outside: tuple[int | None, int | None] | None  # asked for past the edge; None is a whole row or column


class TraceScene(TypedDict):
    """A trace has thousands of steps and few different parts, so a step is a row of places in the other lists."""

    id: int
    name: str
    live: bool  # it follows a pad, and can be closed
    onBoard: bool
    code: list[tuple[int, str, bool]]  # a line's number and text, and whether a function starts there
    functions: list[str]
    looks: list[Look]
    values: list[tuple[str, str | None]]  # a variable and its text, or None once it is gone
    steps: list[list[int]]  # in `code`, in `functions`, in `looks`, and in `values` for each variable that changed
    found: list[tuple[int, str]]  # a step, and the outline of the match that it found
    contents: list[str]  # what is on each square, in a word or a number
    reads: list[int]
    outcome: Status
    failed: bool  # the error is in the line of the last step
    remarks: list[str]


class PuzzleScene(TypedDict):
    number: int
    count: int
    difficulty: int | None
    prompt: str
    solved: Sequence[bool]
    found: tuple[int, int] | None
    shape: Sequence[ShapeCells] | None


class EarlierGame(TypedDict):
    file: str
    time: float  # when it was put aside, in seconds since 1970
    names: list[str]
    moves: int


class SlideList(TypedDict):
    titles: list[str]
    current: int | None  # the one that was shown last
    here: bool  # the board is still at its position


class SlideLayers(TypedDict):
    marks: list[SquareMark]
    overlay: Overlay | None
    drawings: Sequence[Squares]


class QrCode(TypedDict):
    size: int
    path: str


class RoomScene(TypedDict):
    """Only the teacher's board gets this."""

    address: str
    otherAddresses: list[str]
    code: str
    url: str
    qr: QrCode
    guests: list[str]
    absent: list[str]  # those whose phone has no connection now
    seats: Mapping[str, str]
    locked: bool
    warning: str


class VoteRow(TypedDict):
    text: str
    count: int
    chance: float | None


class VoteScene(TypedDict):
    open: bool
    voted: int
    voters: int
    rows: list[VoteRow]  # none while the vote is open


class AnswersScene(TypedDict):
    solved: list[str]
    wrong: list[VoteRow]


class TapsScene(TypedDict):
    guests: int
    shown: bool


class GuestTask(TypedDict):
    kind: Literal["watch", "play", "vote", "solve", "tap"]
    text: str
    due: bool  # Is the room waiting for this guest?


class OwnParts(TypedDict, total=False):
    """What one guest gets on top of a scene that others get too."""

    you: str
    revision: int
    answered: str
    task: GuestTask
    selected: Squares
    status: Status


class SceneParts(TypedDict, total=False):
    """What a scene may hold besides its pawns."""

    caption: str  # under a still picture
    title: str
    level: int | str | None
    nextLevel: int | str | None
    ownShapes: list[ShapePicture]  # the shapes of a goal that is no level
    round: int
    turn: int
    autoCall: bool
    freePlay: bool
    result: RoundResult | None
    sides: list[SideProgress]
    seats: list[Seat]
    hand: Hand | None
    curtain: str | None  # whose hand is behind the curtain
    playOnAs: str | None  # whose turn it is, in a position that someone else is looking back at
    showHands: str
    bots: list[str]  # the built-in ones
    botToMove: bool
    replying: bool  # the bots are about to reply, so a click would come too early
    botsOnly: bool
    pause: bool  # a bot's reply, to be shown after a moment
    kept: bool  # the game is being written to a file, and running its cell again goes on with it
    earlierGames: list[EarlierGame]  # the newest first
    aids: bool  # false in a match, which has no hint, analysis, threats, editor or undo
    tools: bool  # the editor, the analysis and the review may be opened
    unsaved: bool  # the game has changed since it was made, opened or saved
    canUndo: bool
    canRedo: bool
    panel: str | None
    choice: Choice
    hint: HintMark
    threats: list[Threat] | None
    analysis: list[AnalysisRow]
    comparison: ComparisonScene
    maker: PuzzleMakerScene
    review: ReviewScene
    standing: list[StandingPlacement]
    editedSeat: int | None  # whose hand the editor shows
    moves: MoveList
    comment: str  # on this position, where no field shows it
    marks: list[SquareMark]
    overlay: Overlay | None
    drawings: Sequence[Squares]  # a ring is one square, and an arrow is two
    selected: Squares
    watch: WatchLine | None
    interim: bool  # a watched detector is running, and a scene with its answer will follow
    scan: Scan | None
    trace: TraceScene | None
    puzzle: PuzzleScene
    slides: SlideList
    room: RoomScene
    vote: VoteScene
    answers: AnswersScene
    taps: TapsScene
    task: GuestTask  # Only a guest's scene has this and the next.
    you: str


class Still(SceneParts):
    """Enough for a still picture."""

    pawns: str  # a digit for each square of the frame: 0 for none, then red, blue and green
    figures: list[FigureOutline]
    last: LastMove | None


class Drawn(Still):
    mode: Literal["game", "pad", "replay", "puzzle", "trace"]
    status: Status


class Scene(Drawn):
    revision: int
    projector: bool
    picture: NotRequired[str]  # the class of the still picture that stands in for this board
    serial: NotRequired[int]
    answered: NotRequired[str]  # the `id` of the last request that has been dealt with
