"""Where the games of a simulation start: which cards are fixed, and which each game's seed shuffles."""

from __future__ import annotations

from itertools import chain, islice
from typing import NamedTuple

from ..engine.cards import Card
from ..engine.deal import HAND_SIZE, Deal, shuffled
from ..engine.state import State, start_of_round
from ..engine.terms import Terms
from ..engine.view import View


class Opening(NamedTuple):
    """The table of `model`, with the `known` cards and then the `hidden` ones, shuffled, handed out by `places`."""

    model: State
    known: tuple[Card, ...]
    hidden: tuple[Card, ...]
    places: tuple[tuple[int, ...], ...]  # for each seat: which of those cards are its hand, and then its pile

    @staticmethod
    def fresh(terms: Terms) -> Opening:
        """The deal of `State.new`."""
        places = tuple(tuple(range(seat, len(terms.pack), terms.players)) for seat in range(terms.players))
        return Opening(start_of_round(terms, seed=0, round=1), (), terms.pack, places)

    @staticmethod
    def of_state(state: State) -> Opening:
        """The very same cards in each game."""
        shares = [hand + pile for hand, pile in zip(state.hands, state.piles, strict=True)]
        numbers = iter(range(sum(map(len, shares))))
        return Opening(state, tuple(chain(*shares)), (), tuple(tuple(islice(numbers, len(s))) for s in shares))

    @staticmethod
    def of_view(view: View) -> Opening:
        """The seat's own hand, with all that it cannot see dealt anew."""
        unseen = iter(range(HAND_SIZE, HAND_SIZE + len(view.unseen)))
        places = tuple(
            (*(range(HAND_SIZE) if seat == view.seat else islice(unseen, HAND_SIZE)), *islice(unseen, size))
            for seat, size in enumerate(view.pile_sizes)
        )
        no_cards = ((),) * view.players
        model = State(view.position, Deal(no_cards, no_cards, view.discards, 0, view.round, 0), view.last)
        return Opening(model, view.hand, view.unseen, places)

    @property
    def terms(self) -> Terms:
        return self.model.position.terms

    def deal_seed(self, seed: int) -> int:
        """The seed that shuffles the discards in the game with this seed. A `State` brings its own."""
        return seed if self.hidden else self.model.seed

    def state(self, seed: int) -> State:
        """The start of the game with this seed."""
        cards = [*self.known, *shuffled(self.hidden, seed, self.model.round, 0)]
        shares = [tuple(cards[place] for place in places) for places in self.places]
        hands, piles = tuple(s[:HAND_SIZE] for s in shares), tuple(s[HAND_SIZE:] for s in shares)
        deal = self.model.deal._replace(hands=hands, piles=piles, seed=self.deal_seed(seed))
        return State(self.model.position, deal, self.model.last)
