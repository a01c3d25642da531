"""A move, with a reason that a beginner can follow: the expert's move, or any other."""

from __future__ import annotations

from typing import NamedTuple

from ..drawing.scene.move_list import pawn_move_text
from ..engine.cards import JOKER
from ..engine.moves import PASS, Move
from ..engine.outcome import Outcome
from ..engine.position import Position
from ..engine.rulebook import accept, carry_out
from ..engine.squares import Square
from ..engine.state import State
from ..engine.view import View
from ..support.messages import Message
from .analysis import as_view
from .certainties import Foresight
from .expert import expert
from .purposes import purpose_of
from .threats import what_it_allows


class Hint(NamedTuple):
    """A `move`, its `reason`, and the `squares` of the placement that the reason is about."""

    move: Move
    reason: Message
    squares: tuple[Square, ...]

    def __repr__(self) -> str:
        return f"{self.move}: {self.reason}"


def hint(view: View | State, move: Move | str | None = None) -> Hint:
    """Suggest a move, from what the mover knows, and say why. Given a `move`, say what that one does and allows.

    >>> state = State.setup(pawns={"red": "d1 e1 d2"}, hands=["JS", ""])
    >>> hint(state)
    JS@e2: A pawn on e2 finishes your square. It gets crowned, so nobody can capture it.
    >>> hint(state, move="JS@e5")
    JS@e5: A pawn on e5 ... It passes up J♠@e2, which finishes a figure.
    """
    view = as_view(view)
    best = expert(view)
    return explain(view, best if move is None else accept(view.position, view.hand, move), best)


def explain(view: View, move: Move, best: Move | None = None) -> Hint:
    """What a move does, what it passes up if it is not the `best`, and what it allows. A lost round comes first."""
    after, outcome = carry_out(view.position, move)
    sentences, squares = purpose_of(view, after, outcome)
    if move.kind != "swap" and best not in (None, move):
        sentences += _passed_up(view, after, outcome)
    warning = _claim_that_wins(view, move)
    if after.over and not after.winner:
        sentences.append(Message("hint_draw", "The round then ends in a draw."))
    elif move.kind != "swap" and not (warning and Foresight(view).sure_win(after)):  # That is warned of already.
        sentences += what_it_allows(view, after)
    sentences = [*warning, *sentences]
    reason = sentences[0] if len(sentences) == 1 else Message("hint_parts", "{parts:spaced}", parts=sentences)
    return Hint(move, reason, squares)


def _claim_that_wins(view: View, move: Move) -> list[Message]:
    """If a rival is about to win by a claim: that, and whether the move stops it."""
    foresight, after = Foresight(view), carry_out(view.position, PASS if move.kind == "swap" else move)[0]
    remains = foresight.sure_win(after)
    threat = remains or foresight.sure_win(carry_out(view.position, PASS)[0])
    if after.over or threat is None or threat.kind != "claim":
        return []
    danger = Message(
        "hint_danger", "Watch out: {side} can claim {square} and win.", side=after.mover.side, square=threat.square
    )
    if move.kind == "swap":
        return [danger]
    if remains:
        return [danger, Message("hint_not_stopped", "This move does not stop that.")]
    return [danger, Message("hint_stopped", "This move stops that.")]


def _passed_up(view: View, after: Position, outcome: Outcome) -> list[Message]:
    """A win or more figures, with a joker only if this move spends one too."""
    position, card = view.position, outcome.move.card
    if after.winner:
        return []
    others = [carry_out(position, move) for move in sorted(view.legal_moves(), key=lambda move: move.card == JOKER)]
    for then, other in others:
        if then.winner:
            return [
                Message("hint_missed_win", "It passes up {move}, which wins.", move=pawn_move_text(other.move, view))
            ]
    fair = [other for _, other in others if other.move.card != JOKER or card == JOKER]
    richest = max(fair, key=lambda other: len(other.figures), default=outcome)
    text, count = pawn_move_text(richest.move, view), len(richest.figures)
    if count > max(len(outcome.figures), 1):
        return [
            Message("hint_missed_more", "It passes up {move}, which finishes {count} figures.", move=text, count=count)
        ]
    if count > len(outcome.figures):
        return [Message("hint_missed", "It passes up {move}, which finishes a figure.", move=text)]
    if card == JOKER and not view.rules.free_play:
        return [Message("hint_joker_spent", "It spends a joker.")]
    return []
