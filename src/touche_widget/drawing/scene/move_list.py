"""The history tree as a list to show: the line through the current node, with the ways that branch off."""

from __future__ import annotations

import re

from ...engine.moves import Move
from ...engine.tabletop import Tabletop
from ...languages.words import Words
from ...records.history import History, Node
from ..protocol import Entry, MoveList

REACH = 40
"""How many steps are listed before and after the current one, so that a long game costs no more."""

MOST_BRANCHES = 12
LONGEST_NOTE = 80


def move_list(history: History, words: Words) -> MoveList:
    current = history.current
    line = [current]
    while len(line) <= REACH and line[0].parent:
        line.insert(0, line[0].parent)
    for _ in range(REACH):
        if following := line[-1].next:
            line.append(following)
    return {
        "rows": [{**entry(node, words), "others": [entry(n, words) for n in _branches(node)]} for node in line],
        "current": current.id,
        "comment": current.comment,
        "earlier": line[0].parent is not None,
        "later": line[-1].next is not None,
    }


def entry(node: Node, words: Words) -> Entry:
    """One step, as it stands in the list."""
    move, last = node.move, node.state.last
    if move is None or last is None:
        text = words.screen["edit_step"] if node.step == "edit" else words.screen["round_n"].format(n=node.state.round)
    else:
        text = move_text(move, node.state, words)
        if last.forgotten_call:
            text += "?"
    return {
        "id": node.id,
        "number": node.depth,
        "text": text,
        "side": str(last.side) if move and last else None,
        "crowns": bool(move and last and last.figures),
        "note": _opening_words(node.comment),
        "variation": node.parent is not None and node.parent.children[0] is not node,
    }


def _opening_words(comment: str) -> str:
    if len(comment) <= LONGEST_NOTE:
        return comment
    return re.sub(r"\s+\S*\Z", "", comment[: LONGEST_NOTE + 1]) + "…"


def move_text(move: Move, state: Tabletop, words: Words) -> str:
    """A move's notation, with a suit symbol and without the figures that it names. Free play has no cards."""
    if move.square is None:
        return f"{words.screen['swap']} {move.card.symbol}" if move.card else words.screen["pass"]
    return pawn_move_text(move, state)


def whole_move_text(move: Move, state: Tabletop, words: Words) -> str:
    """The same, with the figures that it names."""
    _, equals, figures = move.partition("=")
    return move_text(move, state, words) + equals + figures


def pawn_move_text(move: Move, state: Tabletop) -> str:
    """`move_text` for a move that has a square, which reads alike in every language."""
    call = "!" if move.touche else ""
    if state.rules.free_play:
        return f"{move.square}{call}"
    return f"{move.card.symbol if move.card else '*'}@{move.square}{call}"


def _branches(node: Node) -> list[Node]:
    """The nearest other steps from the same position. Going to one brings further ones into the list."""
    siblings = node.parent.children if node.parent else (node,)
    first = max(0, min(siblings.index(node) - MOST_BRANCHES // 2, len(siblings) - MOST_BRANCHES - 1))
    return [sibling for sibling in siblings[first : first + MOST_BRANCHES + 1] if sibling is not node]
