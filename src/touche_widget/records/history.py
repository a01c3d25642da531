"""The history of a game, as a tree of states.

Nothing here recurses, and no step costs more in a large tree than in a small one.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, nullcontext
from typing import Any, Literal, TypeAlias

from ..engine.arguments import as_whole
from ..engine.errors import BadInput
from ..engine.moves import Move
from ..engine.state import State
from .score import Score

Step: TypeAlias = Literal["deal", "move", "edit"]

LONGEST_COMMENT = 10_000


class Node:
    """A state in the tree, with the step that led to it. The first child continues the main line."""

    __slots__ = (
        "_children",
        "_comment",
        "_earlier",
        "_history",
        "_next",
        "depth",
        "id",
        "parent",
        "state",
        "step",
    )

    def __init__(self, history: History, id: int, parent: Node | None, step: Step, state: State) -> None:
        self._history = history
        self._children: list[Node] = []
        self._comment = ""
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

    def __repr__(self) -> str:
        return f"<Node {self.id}: {self.move or self.step}>"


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
        # A widget puts its own guard here, so that it also hears of changes that do not pass through it.
        self.changing: Callable[[], AbstractContextManager[object]] = nullcontext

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
            moves += [node.move] if node.move else []
            node = node.parent
        return moves[::-1]

    def play(self, move: Move | str) -> None:
        """Play a move. If it was played here before, follow that line."""
        with self.changing():
            self.add("move", self.state.play(move))

    def add(self, step: Step, state: State) -> Node:
        """Go on from the current node to a state, and return its node."""
        with self.changing():
            parent = self._current
            known = (child for child in parent._children if child.step == step and _is_same(child.state, state))
            node = next(known, None) or self.attach(parent, step, state)
            parent._next = self._current = node
            return node

    def attach(self, parent: Node, step: Step, state: State) -> Node:
        """Give a node one more child, without going there. This is how a tree is rebuilt."""
        self._last_id += 1
        node = self._nodes[self._last_id] = Node(self, self._last_id, parent, step, state)
        parent._children.append(node)
        return node

    def undo(self) -> None:
        """Go one step back, if there is one."""
        with self.changing():
            if (parent := self._current.parent) is not None:
                parent._next, self._current = self._current, parent

    def redo(self) -> None:
        """Go one step forward, if there is one."""
        with self.changing():
            self._current = self._current.next or self._current

    def goto(self, node: Node | int) -> None:
        """Go to a node, given as itself or by its `id`."""
        with self.changing():
            there = self[node]
            here, self._current = self._current, there
            # Point the way from where the two lines meet, so that `redo` retraces both of them.
            while here is not there:
                if here.depth >= there.depth and here.parent is not None:
                    here.parent._next, here = here, here.parent
                elif there.parent is not None:
                    there.parent._next, there = there, there.parent

    def end_of_line(self) -> Node:
        """The node that `redo` reaches in the end."""
        node = self._current
        while node.next is not None:
            node = node.next
        return node

    def promote(self, node: Node | int | None = None) -> None:
        """Make the line through a node (by default the current one) the main line."""
        with self.changing():
            child = self[node]
            while child.parent is not None:
                child.parent._children.remove(child)
                child.parent._children.insert(0, child)
                child = child.parent

    def delete(self, node: Node | int | None = None) -> None:
        """Remove a node (by default the current one) and all that follows it."""
        with self.changing():
            top = self[node]
            if top.parent is None:
                raise BadInput("delete_root", "The start of the game cannot be deleted.")
            for gone in _walk(top):
                del self._nodes[gone.id]
            top.parent._children.remove(top)
            if top.parent._next is top:
                top.parent._next = None
            if self._current.id not in self._nodes:
                self._current = top.parent

    def comment(self, text: str, node: Node | int | None = None) -> None:
        """Set the comment on a node (by default the current one)."""
        if not isinstance(text, str) or len(text) > LONGEST_COMMENT:
            raise BadInput(
                "bad_comment",
                "A comment is a text of at most {most:,} characters, not {text!r}.",
                most=LONGEST_COMMENT,
                text=text,
            )
        with self.changing():
            self[node]._comment = text

    def copy(self) -> History:
        """An independent tree with the same states, ids and comments."""
        return _rebuild(*self._flattened())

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
        return _walk(self.root)

    def __len__(self) -> int:
        return len(self._nodes)

    def __repr__(self) -> str:
        return f"<History of {len(self)} nodes, at {self._current!r}>"

    def _flattened(self) -> tuple[list[tuple[Any, ...]], int]:
        rows = [
            (n.id, n.parent and n.parent.id, n.step, n.state, n.comment, n._next is not None and n._next.id)
            for n in self
        ]
        return rows, self._current.id

    def __reduce__(self) -> tuple[Any, ...]:
        return _rebuild, self._flattened()


def _is_same(a: State, b: State) -> bool:
    """Two forgotten calls with one card give equal states, but they are different moves."""
    return (a.last and a.last.move.square) == (b.last and b.last.move.square) and a == b


def _walk(top: Node) -> Iterator[Node]:
    waiting = [top]
    while waiting:
        node = waiting.pop()
        yield node
        waiting += reversed(node._children)


def _rebuild(rows: list[tuple[Any, ...]], current: int) -> History:
    history = History(rows[0][3])
    nodes = history._nodes
    for id, parent, step, state, _, _ in rows[1:]:
        nodes[id] = Node(history, id, nodes[parent], step, state)
        nodes[parent]._children.append(nodes[id])
    for id, _, _, _, comment, next_id in rows:
        nodes[id]._comment = comment
        nodes[id]._next = nodes[next_id] if next_id else None
    history._current = nodes[current]
    history._last_id = max(nodes)
    return history
