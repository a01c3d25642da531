"""What people change in the editor. From opening it to closing it, that is one step of the history."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from ..engine.state import State
from ..records.history import Node
from ..support.errors import ImpossiblePosition
from ..support.interrupts import run_to_the_end
from .game import Game


class Editor:
    """One board's editor. `seat` is whose hand it shows; with `None`, that of the seat to move."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self.seat: int | None = None
        self._step: Node | None = None  # what this sitting has added so far

    def close(self) -> None:
        self.seat = self._step = None

    def edit(self, **changes: Any) -> None:
        """As `Game.edit`, but in the place of this sitting's last edit."""
        if self.game.options.panel != "editor":
            self.game.edit(**changes)
        else:
            self.game.changes.make(lambda: self._go_on_with(self.game.history.state.edit(**changes)))

    def _go_on_with(self, state: State) -> None:
        history, start = self.game.history, self.game.history.current
        if state == start.state:
            return
        outdated = start if start is self._step and not (start.children or start.has_notes) else None
        if outdated and outdated.parent:
            start = outdated.parent
        known = start.children

        def replace() -> None:
            history.goto(start)
            node = start if state == start.state else history.add("edit", state)
            self._step = None if node is start or node in known else node
            if outdated and outdated in start.children:
                history.delete(outdated)

        run_to_the_end(replace)

    def set_hand(self, seat: int, cards: Sequence[str]) -> None:
        """Give a seat these cards, from the piles and discards. No other hand changes."""
        state = self.game.state
        hands = [cards if other == seat else None for other in range(state.players)]
        for other, (old, new) in enumerate(zip(state.hands, state.edit(hands=hands).hands, strict=True)):
            if other != seat and old != new:
                raise ImpossiblePosition(
                    "card_in_other_hand",
                    "There is no {card} left in the piles. {name} has one: change that hand first.",
                    card=next(card for card, now in zip(old, new, strict=True) if card != now),
                    name=self.game.names[other],
                )
        self.edit(hands=hands)
