"""The history of a game, as a tree of states.

Nothing here recurses, and no step costs more in a large tree than in a small one.
Each change is checked first, and then made by a step that Stop cannot leave half done.
"""
# Node and History are the two halves of one tree.
# ruff: noqa: SLF001

from __future__ import annotations

import functools
import operator
from collections.abc import Callable, Iterable, Iterator
from itertools import pairwise
from typing import Any, Concatenate, Literal, ParamSpec, TypeAlias, TypeVar

from ..engine.moves import Move
from ..engine.state import State
from ..support.arguments import as_whole, is_collection
from ..support.errors import BadInput
from ..support.interrupts import run_to_the_end
from .drawings import Drawings, read_drawings
from .score import Score
from .slides import LONGEST_TITLE, MOST_SLIDES, Slide

StepKind: TypeAlias = Literal["deal", "move", "edit"]

LONGEST_COMMENT = 10_000

P = ParamSpec("P")
T = TypeVar("T")


def _guarded(method: Callable[Concatenate[History, P], T]) -> Callable[Concatenate[History, P], T]:
    @functools.wraps(method)
    def guarded(history: History, /, *arguments: P.args, **keywords: P.kwargs) -> T:
        result: T = history.guard(lambda: method(history, *arguments, **keywords))
        return result

    return guarded


class Node:
    """A state in the tree, with the step that led to it. The first child continues the main line."""

    __slots__ = (
        "_children",
        "_comment",
        "_drawings",
        "_earlier",
        "_history",
        "_next",
        "depth",
        "id",
        "parent",
        "state",
        "step",
    )

    def __init__(self, history: History, id: int, parent: Node | None, step: StepKind, state: State) -> None:
        self._history = history
        self._children: list[Node] = []
        self._comment = ""
        self._drawings: Drawings = ()
        self._next: Node | None = None
        self.id = id
        self.parent = parent
        self.step = step
        self.state = state
        self.depth: int = 0 if parent is None else parent.depth + 1
        self._earlier: Score
        if parent is None:
            self._earlier = Score([0] * len(state.sides))
        else:
            self._earlier = parent.score if step == "deal" else parent._earlier

    @property
    def children(self) -> tuple[Node, ...]:
        return tuple(self._children)

    @property
    def next(self) -> Node | None:
        """Where `redo` goes from here: the child that was left last, or else the main line."""
        return self._next or (self._children[0] if self._children else None)

    @property
    def move(self) -> Move | None:
        """The move that led here; `None` for a deal or an edit."""
        return self.state.last.move if self.step == "move" and self.state.last else None

    @property
    def score(self) -> Score:
        """The rounds won on the way here."""
        return self._earlier.with_win(self.state.winner)

    @property
    def comment(self) -> str:
        return self._comment

    @comment.setter
    def comment(self, text: str) -> None:
        self._history.comment(text, self)

    @property
    def drawings(self) -> Drawings:
        """The rings and arrows on this position."""
        return getattr(self, "_drawings", ())  # A node from an old pickle has none.

    @drawings.setter
    def drawings(self, drawings: object) -> None:
        checked = read_drawings(drawings, self.state.rules.board.square)
        self._history.guard(lambda: self._history._rewrite(lambda: setattr(self, "_drawings", checked)))

    @property
    def has_notes(self) -> bool:
        """Has someone written or drawn on this position, or made a slide of it?"""
        return bool(self.comment or self.drawings) or any(slide.node == self.id for slide in self._history.slides)

    def __repr__(self) -> str:
        return f"<Node {self.id}: {self.move or self.step}>"

    def __reduce__(self) -> tuple[Any, ...]:
        history = self._history
        if history._nodes.get(self.id) is not self:  # It was deleted, so only the way to it is left.
            history = _rebuild(_rows(reversed(list(_way_up(self))), keep_next=False), self.id)
        return operator.getitem, (history, self.id)


class History:
    """Every state of a game. Playing another move after `undo` opens a variation and loses nothing.

    >>> history = History(State.setup(hands=["7S", ""]))
    >>> history.play("7S@g4"); history.undo(); history.play("7S@i2")
    >>> history.root.children, history.moves
    ((<Node 1: 7S@g4>, <Node 2: 7S@i2>), [Move('7S@i2')])
    """

    def __init__(self, state: State) -> None:
        if not isinstance(state, State):
            raise BadInput(
                "not_a_state", "A game starts from a State, such as State.new(), not {state!r}.", state=state
            )
        self.root = self._current = Node(self, 0, None, "deal", state)
        self._nodes = {0: self.root}
        self._last_id = 0
        self.rewrites = 0  # how often a node that was there already has been changed, moved or removed
        self.looking_from: Node | None = None  # where play stands, while another node is only being looked at
        self._slides: tuple[Slide, ...] = ()
        self.slide_index: int | None = None  # of the slide that was shown last
        # A game puts its own guard here, so that it also hears of changes that do not pass through it.
        self.guard: Callable[[Callable[[], Any]], Any] = operator.call

    @property
    def current(self) -> Node:
        return self._current

    @property
    def state(self) -> State:
        return self._current.state

    @property
    def moves(self) -> list[Move]:
        """The moves of this round that led to the current node."""
        moves = []
        node = self._current
        while node.parent is not None and node.step != "deal":
            if node.move:
                moves.append(node.move)
            node = node.parent
        return moves[::-1]

    @_guarded
    def play(self, move: Move | str) -> None:
        """Play a move. If it was played here before, follow that line."""
        self.add("move", self.state.play(move))
        self.looking_from = None

    @_guarded
    def add(self, step: StepKind, state: State) -> Node:
        """Go on from the current node to a state, and return its node."""
        parent = self._current
        known = [child for child in parent._children if child.step == step and _is_same(child.state, state)]
        node = known[0] if known else Node(self, self._last_id + 1, parent, step, state)

        def go() -> None:
            if not known:
                self._hang(node, parent)
            parent._next = self._current = node

        run_to_the_end(go)
        return node

    def attach(self, parent: Node, step: StepKind, state: State) -> Node:
        """Give a node one more child, without going there. This is how a tree is rebuilt."""
        node = Node(self, self._last_id + 1, parent, step, state)
        run_to_the_end(lambda: self._hang(node, parent))
        return node

    def _hang(self, node: Node, parent: Node) -> None:
        self._nodes[node.id], self._last_id = node, max(node.id, self._last_id)
        if parent._children[-1:] != [node]:
            parent._children.append(node)

    @_guarded
    def undo(self) -> None:
        """Go one step back, if there is one."""
        if (parent := self._current.parent) is not None:
            parent._next, self._current = self._current, parent

    @_guarded
    def redo(self) -> None:
        """Go one step forward, if there is one."""
        self._current = self._current.next or self._current

    @_guarded
    def goto(self, node: Node | int) -> None:
        """Go to a node, given as itself or by its `id`."""
        start, end = self._current, self[node]

        def go() -> None:
            here, there, self._current = start, end, end
            # Point the way from where the two lines meet, so that `redo` retraces both of them.
            while here is not there:
                if here.depth >= there.depth and here.parent is not None:
                    here.parent._next, here = here, here.parent
                elif there.parent is not None:
                    there.parent._next, there = there, there.parent

        run_to_the_end(go)

    @_guarded
    def look_at(self, node: Node | int) -> None:
        """As `goto`, but remember where play stands, until a move is played."""
        target = self[node]
        self.looking_from = self.looking_from or self._current
        self.goto(target)

    def end_of_line(self) -> Node:
        """The node that `redo` reaches in the end."""
        node = self._current
        while node.next is not None:
            node = node.next
        return node

    @_guarded
    def promote(self, node: Node | int | None = None) -> None:
        """Make the line through a node (by default the current one) the main line."""
        line = list(_way_up(self[node]))

        def reorder() -> None:
            for child, parent in pairwise(line):
                parent._children = [child, *(other for other in parent._children if other is not child)]

        self._rewrite(reorder)

    @_guarded
    def delete(self, node: Node | int | None = None) -> None:
        """Remove a node (by default the current one) and all that follows it."""
        top = self[node]
        if (parent := top.parent) is None:
            raise BadInput("delete_root", "The start of the game cannot be deleted.")
        doomed = {node.id for node in walk(top)} if self._slides else set()
        if numbers := [number for number, slide in enumerate(self._slides, 1) if slide.node in doomed]:
            raise BadInput(
                "delete_slide_first",
                "Slide {number} shows a position that would be deleted. Delete that slide first.",
                number=numbers[0],
            )

        # If the place where play stands goes too, an earlier turn of the same seat says who is at the board.
        in_play = self.looking_from
        same_seat = (node for node in _way_up(parent) if in_play and node.state.turn == in_play.state.turn)
        earlier_turn = next(same_seat, None)

        def remove() -> None:
            for gone in walk(top):
                self._nodes.pop(gone.id, None)
            parent._children = [child for child in parent._children if child is not top]
            if parent._next is top:
                parent._next = None
            if self._current.id not in self._nodes:
                self._current = parent
            if self.looking_from and self.looking_from.id not in self._nodes:
                self.looking_from = earlier_turn

        self._rewrite(remove)

    @_guarded
    def comment(self, text: str, node: Node | int | None = None) -> None:
        """Set the comment on a node (by default the current one)."""
        if not isinstance(text, str) or len(text) > LONGEST_COMMENT:
            raise BadInput(
                "bad_comment",
                "A comment is a text of at most {most:,} characters, not {text!r}.",
                most=LONGEST_COMMENT,
                text=text,
            )
        target = self[node]
        self._rewrite(lambda: setattr(target, "_comment", text))

    @property
    def slides(self) -> tuple[Slide, ...]:
        return self._slides

    @slides.setter
    def slides(self, slides: Any) -> None:
        listed = tuple(slides) if is_collection(slides) else (slides,)
        if len(listed) > MOST_SLIDES or not all(isinstance(slide, Slide) for slide in listed):
            raise BadInput(
                "bad_slides",
                "A game has a list of at most {most} slides, each made with game.slide, not {slides!r}.",
                most=MOST_SLIDES,
                slides=slides,
            )
        for slide in listed:
            if not isinstance(slide.title, str) or len(slide.title) > LONGEST_TITLE:
                raise BadInput(
                    "bad_slide_title",
                    "A slide's title is a text of at most {most} characters, not {title!r}.",
                    most=LONGEST_TITLE,
                    title=slide.title,
                )
        listed = tuple(slide._replace(node=self[slide.node].id) for slide in listed)
        shown = None if self.slide_index is None else self._slides[self.slide_index]
        index = listed.index(shown) if shown in listed else None
        self.guard(lambda: self._rewrite(lambda: vars(self).update(_slides=listed, slide_index=index)))

    def _rewrite(self, step: Callable[[], None]) -> None:
        self.rewrites += 1
        run_to_the_end(step)

    def added_after(self, id: int) -> list[Node]:
        """The nodes that are newer than the one with this id, oldest first."""
        return [self._nodes[newer] for newer in range(id + 1, self._last_id + 1) if newer in self._nodes]

    def copy(self) -> History:
        """An independent tree with the same states, ids, comments, drawings and slides."""
        return _rebuild(*self._as_plain_values())

    def __getitem__(self, node: Node | int | None) -> Node:
        if node is None:
            return self._current
        number = node.id if isinstance(node, Node) else as_whole(node)
        found = None if number is None else self._nodes.get(number)
        if found is None or (isinstance(node, Node) and found is not node):
            raise BadInput(
                "unknown_node",
                "{node!r} is not in this game's history. Use one of its nodes, or a node's id.",
                node=node,
            )
        return found

    def __iter__(self) -> Iterator[Node]:
        """Every node: a parent before its children, and the main line first."""
        return walk(self.root)

    def __len__(self) -> int:
        return len(self._nodes)

    def __repr__(self) -> str:
        return f"<History of {len(self)} nodes, at {self._current!r}>"

    def __deepcopy__(self, memo: object) -> History:
        return self.copy()

    def __reduce__(self) -> tuple[Any, ...]:
        return _rebuild, self._as_plain_values()

    def _as_plain_values(self) -> tuple[Any, ...]:
        looking_from = self.looking_from.id if self.looking_from else None
        return _rows(self), self._current.id, looking_from, self._slides, self.slide_index


def _is_same(a: State, b: State) -> bool:
    """Two forgotten calls with one card give equal states, but they are different moves."""
    return (a.last and a.last.move.square) == (b.last and b.last.move.square) and a == b


def walk(top: Node) -> Iterator[Node]:
    """A node and all that follow it."""
    waiting = [top]
    while waiting:
        node = waiting.pop()
        yield node
        waiting += reversed(node._children)


def _way_up(node: Node | None) -> Iterator[Node]:
    while node is not None:
        yield node
        node = node.parent


def _rows(nodes: Iterable[Node], keep_next: bool = True) -> list[tuple[Any, ...]]:
    return [
        (n.id, n.parent and n.parent.id, n.step, n.state, n.comment, keep_next and n._next and n._next.id, n.drawings)
        for n in nodes
    ]


def _rebuild(
    rows: list[tuple[Any, ...]],
    current: int,
    looking_from: int | None = None,
    slides: tuple[Slide, ...] = (),
    slide_index: int | None = None,
) -> History:
    history = History(rows[0][3])
    nodes = history._nodes
    for id, parent, step, state, *_ in rows[1:]:
        nodes[id] = Node(history, id, nodes[parent], step, state)
        nodes[parent]._children.append(nodes[id])
    for id, _, _, _, comment, next_id, *drawings in rows:  # The rows of an old pickle have no drawings.
        nodes[id]._drawings = drawings[0] if drawings else ()
        nodes[id]._comment = comment
        nodes[id]._next = nodes[next_id] if next_id else None
    history._current = nodes[current]
    history.looking_from = None if looking_from is None else nodes[looking_from]
    history._last_id = max(nodes)
    history._slides, history.slide_index = slides, slide_index
    return history
