"""The Review panel: which line it shows, from whose seat, and what it may say about whose moves."""

from __future__ import annotations

from collections.abc import Callable

from ..bots.analysis import analyse
from ..bots.hints import explain
from ..bots.review import Review, Reviewer, Step, line_through
from ..drawing import protocol
from ..drawing.outline import outline
from ..drawing.scene.move_list import entry, move_text
from ..engine.moves import Move
from ..engine.state import State
from ..records.history import Node, walk
from ..support.errors import IllegalMove
from .game import Game


class ReviewPanel:
    """It stays with its line while a better move is being tried, so that there is a way back."""

    def __init__(self, game: Game, hides: Callable[[int], bool]) -> None:
        """`hides` says whether a curtain keeps a seat's cards out of sight."""
        self.game, self._hides = game, hides
        self._reviewer = Reviewer()
        self._end: Node | None = None
        self._tried: Node | None = None
        self._chosen_seat: int | None = None
        self._secret_tries: dict[Node, int] = {}  # better moves that only one seat has seen, with that seat

    def review(self, seat: int | None = None) -> Review:
        """Look back at this round: one seat's chance after each move, and what each move gave away.

        >>> from touche_widget import Touche
        >>> game = Touche.setup(pawns={"red": "d1 e1 d2", "blue": "e2"}, hands=["JS 2C 3C 4C 6C", ""])
        >>> game.play("JS@e2")
        >>> step = game.review().steps[0]
        >>> step.label, step.best
        ('blunder', Move('JS@e2!'))
        """

        def review() -> Review:
            terms = self.game.state.position.terms
            whose = self._first_person if seat is None else terms.seat("seat", seat)
            return self._reviewer.review(line_through(self.game.shown.node), whose)

        return self.game.changes.locked(review)

    def close(self) -> None:
        self._end = self._tried = self._chosen_seat = None

    def choose_seat(self, seat: int) -> None:
        self._chosen_seat = self.game.state.position.terms.seat("seat", seat)

    def try_better(self, node: int) -> None:
        """Play the better move instead of the one that led to a node, as a variation. Bots reply to it."""
        history, line = self.game.history, self._line()
        step = self._weak_steps(line, self._review(line)).get(history[node])
        if step is None or (before := step.node.parent) is None:
            raise IllegalMove("no_better_move", "The review has no better move to show for this one.")

        def play() -> None:
            is_secret, known = self.game.has_secret_hands and not self.game.is_disclosed(line[-1]), before.children
            history.look_at(before)
            self._tried = history.add("move", before.state.play(_better_move(step, before.state)))
            if is_secret and self._tried not in known and len(self.game.seats.people) > 1:
                self._secret_tries[self._tried] = step.seat

        self.game.change_and_reply(play)

    def delete_tries_of_others(self) -> None:
        """A better move names a card that may still be in a hand, so the next person must not find it in Moves.

        It stays if play has gone on from it, or if someone has made notes on it.
        """
        game, in_play = self.game, self.game.in_play
        for node, seat in list(self._secret_tries.items()):
            was_played = node.depth <= in_play.depth and node in line_through(in_play)
            if was_played or in_play.state.over or node not in game.history:
                del self._secret_tries[node]
            elif game.person_at_board != seat:
                if not any(step.has_notes for step in walk(node)):
                    game.history.delete(node)
                del self._secret_tries[node]

    def scene(self) -> protocol.ReviewScene:
        line, here = self._line(), self.game.shown.node
        review, end, words = self._review(line), line[-1], self.game.words
        is_open = self.game.is_disclosed(end)
        weak, is_covered = self._weak_steps(line, review), not is_open and self._hides(review.seat)
        nodes = [line[0], *(step.node for step in review.steps)]
        points: list[protocol.ReviewPoint] = [
            {**entry(node, words), "percent": _percent(chance), "label": weak[node].label if node in weak else ""}
            for node, chance in zip(nodes, review.chances, strict=True)
        ]
        return {
            "seat": review.seat,
            "over": is_open,
            "points": [] if is_covered else points,
            "current": here.id,
            "end": end.id,
            "trying": here not in line,
            "advice": self._advice(weak[here]) if here in weak else None,
        }

    def _advice(self, step: Step) -> protocol.ReviewAdvice:
        assert step.node.parent is not None
        before, words = step.node.parent.state, self.game.words
        better = explain(before.view(), _better_move(step, before))
        return {
            "loss": round(100 * step.loss),
            "better": move_text(better.move, before, words),
            "reason": words.say(better.reason),
            "outline": outline([better.move.square] if better.move.square else []),
        }

    @property
    def _first_person(self) -> int:
        return next(iter(self.game.seats.people), 0)

    def _line(self) -> list[Node]:
        here = self.game.shown.node
        line = line_through(self._end) if self._end is not None and self._end in self.game.history else []
        if not line or not (here in line or self._tried in line_through(here)):
            line, self._tried = line_through(here), None
        self._end = line[-1]
        return line

    def _review(self, line: list[Node]) -> Review:
        """After the round any seat may be chosen. Until then, it is that of the person at the board."""
        if self.game.is_disclosed(line[-1]):
            seat = self._first_person if self._chosen_seat is None else self._chosen_seat
        else:
            seat = self.game.person_at_board
        return self._reviewer.review(line, seat)

    def _weak_steps(self, line: list[Node], review: Review) -> dict[Node, Step]:
        """The weak moves that may be pointed out. Until the round ends, a label or a better move gives cards away."""
        game, seat = self.game, review.seat
        is_theirs = (seat in game.seats.people or game.options.show_hands == "all") and not self._hides(seat)
        is_over = game.is_disclosed(line[-1])
        return {
            step.node: step for step in review.steps if step.label and (is_over or (is_theirs and step.seat == seat))
        }


def _better_move(step: Step, before: State) -> Move:
    """A swap comes first in an analysis because it is free. Where a move is as good, that is what was missed."""
    rows = analyse(before)
    return next((row.move for row in rows if row.chance == rows[0].chance and row.move.kind != "swap"), step.best)


def _percent(chance: float) -> int:
    """Only a certainty is shown as 0 or 100."""
    return round(100 * chance) if chance in (0, 1) else min(max(round(100 * chance), 1), 99)
