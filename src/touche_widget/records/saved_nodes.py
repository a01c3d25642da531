"""The history tree as a flat list, so that no depth of tree can meet a limit on recursion."""

from __future__ import annotations

from typing import Any

from ..engine.house_rules import Rules
from ..engine.moves import Move
from ..engine.state import State
from ..support.errors import BadFile, ToucheError
from .fields import Fields, mismatch
from .history import History, Node, StepKind
from .saved_states import (
    CHANGES,
    DEAL,
    read_changes,
    read_deal,
    tidy_figures,
    write_changes,
    write_deal,
    write_figures,
)

MOST_MOVES = 100_000
MOST_OTHER_STEPS = 20_000

_NAMES: dict[StepKind, str] = {
    "move": "after move crowned comment drawings",
    "edit": "after deal edit comment drawings",
    "deal": "after deal setup comment drawings",
}


def check_counts(moves: int, nodes: int) -> None:
    if moves > MOST_MOVES or nodes - moves > MOST_OTHER_STEPS:
        raise BadFile(
            "saved_too_long",
            "A saved game holds at most {most_moves:,} moves and {most_others:,} deals and edits. "
            "This one has {moves:,} and {others:,}.",
            most_moves=MOST_MOVES,
            most_others=MOST_OTHER_STEPS,
            moves=moves,
            others=nodes - moves,
        )


def write_step(node: Node) -> dict[str, Any]:
    """The entry for the step that led to a node."""
    state = node.state
    if node.step == "move" and state.last:
        crowned = write_figures(state.last.figures)
        return {"move": str(state.last.move)} | ({"crowned": crowned} if crowned else {})
    if node.step == "edit" and node.parent and _deal_of(node.parent.state) == _deal_of(state):
        return {"edit": write_changes(node.parent.state, state)}
    deal, start = write_deal(state)
    changes = write_changes(start, state)
    if node.step == "edit":
        return {"deal": deal, "edit": changes}
    return {"deal": deal} | ({"setup": changes} if changes else {})


def check_step(node: Node, entry: dict[str, Any], rules: Rules, players: int) -> None:
    """Refuse an entry that would not be read back as its node."""
    fields = Fields(f"node {node.id}", entry, _NAMES[_step_of(entry)])
    state = (
        _read_step(fields, node.step, node.parent.state)
        if node.parent
        else _read_start(fields, "setup", rules, players)
    )
    if (state, state.last) != (node.state, node.state.last):
        raise BadFile(
            "saved_stray_node",
            "Node {id} has other rules or players than the game, or does not follow from its parent.",
            id=node.id,
        )


def linked(entry: dict[str, Any], place: int, parent: int) -> dict[str, Any]:
    """An entry with the place of its parent, which is left out if that is the entry before."""
    return entry if parent == place - 1 else {"after": parent} | entry


def read_nodes(entries: list[Any], rules: Rules, players: int) -> tuple[History, list[Node]]:
    """Replay the entries. Gives the tree, and its nodes in the order of the file."""
    steps = list(map(_step_of, entries))
    check_counts(steps.count("move"), len(steps))
    if steps[:1] != ["deal"]:
        raise mismatch("nodes[0]")
    nodes: list[Node] = []
    for place, (step, entry) in enumerate(zip(steps, entries, strict=True)):
        fields = Fields(f"nodes[{place}]", {"move": entry} if isinstance(entry, str) else entry, _NAMES[step])
        try:
            if place == 0:
                history = History(_read_start(fields, "setup", rules, players))
                nodes.append(history.root)
            else:
                parent = nodes[fields.number("after", 0, place - 1, place - 1)]
                nodes.append(history.attach(parent, step, _read_step(fields, step, parent.state)))
            if comment := fields.optional("comment", str):
                nodes[-1].comment = comment
            if drawings := fields.texts("drawings", []):
                nodes[-1].drawings = drawings
        except BadFile:
            raise
        except ToucheError as error:
            raise BadFile(
                "saved_bad_node", "The saved game is damaged at nodes[{place}]. {cause}", place=place, cause=error
            ) from None
    return history, nodes


def _deal_of(state: State) -> tuple[object, ...]:
    return state.seed, state.round, state.level


def _step_of(entry: object) -> StepKind:
    if not isinstance(entry, dict) or "move" in entry:
        return "move"
    return "edit" if "edit" in entry else "deal"


def _read_step(fields: Fields, step: StepKind, before: State) -> State:
    if step == "move":
        state = before.play(Move(fields.get("move", str)))
        if tidy_figures(fields.texts("crowned", [])) != write_figures(state.last.figures if state.last else ()):
            raise mismatch(fields.path("crowned"))
        return state
    if step == "edit" and "deal" not in fields:
        return read_changes(fields.part("edit", CHANGES), before)
    return _read_start(fields, "edit" if step == "edit" else "setup", before.rules, before.players)


def _read_start(fields: Fields, changes: str, rules: Rules, players: int) -> State:
    start = read_deal(fields.part("deal", DEAL), rules, players)
    return read_changes(fields.part(changes, CHANGES), start) if changes in fields else start
