"""Where the cards are: hands, piles and discard piles."""

from __future__ import annotations

import hashlib
import struct
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import chain
from typing import NamedTuple, TypeAlias

from ..support.errors import ImpossiblePosition
from .cards import Card

HAND_SIZE = 5

PerSeat: TypeAlias = tuple[tuple[Card, ...], ...]


def shuffled(cards: Iterable[Card], seed: int, round: int, reshuffle: int) -> list[Card]:
    """A Fisher–Yates shuffle of the sorted cards.

    Lessons and saved games depend on this order, so it must never change. That is why the random
    numbers come from a standard hash and not from `random`, whose methods may differ between releases.
    """
    order = sorted(cards, key=str)
    stream = hashlib.shake_256(f"touche/{seed}/{round}/{reshuffle}".encode()).digest(8 * len(order))
    numbers = struct.unpack(f">{len(order)}Q", stream)
    for last in range(len(order) - 1, 0, -1):
        pick = numbers[last] % (last + 1)
        order[last], order[pick] = order[pick], order[last]
    return order


def opening_seat(round: int, players: int) -> int:
    """Seat 0 opens the first round. In each further round, the deal and the opening move on one seat."""
    return (round - 1) % players


def _dealt(cards: Sequence[Card], players: int, first: int) -> PerSeat:
    """Deal one card at a time, starting with the seat `first`."""
    return tuple(tuple(cards[(seat - first) % players :: players]) for seat in range(players))


class Deal(NamedTuple):
    """All 108 cards. A pile has its top card first, a discard pile has it last."""

    hands: PerSeat
    piles: PerSeat
    discards: PerSeat
    seed: int
    round: int
    reshuffles: int

    @staticmethod
    def new(pack: Sequence[Card], players: int, seed: int, round: int) -> Deal:
        shares = _dealt(shuffled(pack, seed, round, 0), players, first=opening_seat(round, players))
        hands = tuple(share[:HAND_SIZE] for share in shares)
        piles = tuple(share[HAND_SIZE:] for share in shares)
        return Deal(hands, piles, ((),) * players, seed, round, 0)

    def spend(self, seat: int, card: Card) -> Deal:
        """Discard a card, and draw another into its place. For an empty pile, all discards are first dealt again."""
        hands, piles, discards, reshuffles = [*self.hands], [*self.piles], [*self.discards], self.reshuffles
        discards[seat] += (card,)
        if not piles[seat]:
            reshuffles += 1
            cards = shuffled(chain(*discards), self.seed, self.round, reshuffles)
            for other, share in enumerate(_dealt(cards, len(hands), first=seat)):
                piles[other] += share
                discards[other] = ()
        hand = [*hands[seat]]
        hand[hand.index(card)] = piles[seat][0]
        hands[seat], piles[seat] = tuple(hand), piles[seat][1:]
        # This is Deal(...) in half the time, and it runs on every turn.
        return tuple.__new__(Deal, (tuple(hands), tuple(piles), tuple(discards), self.seed, self.round, reshuffles))

    def with_hands(self, wishes: Sequence[Sequence[Card]]) -> Deal:
        """Put the wished cards at the front of each hand. Cards only trade places, so none is lost."""
        self._check_wishes(wishes)
        hands, piles, discards = ([list(cards) for cards in group] for group in self[:3])
        settled: set[tuple[int, int]] = set()

        def fetch(seat: int, place: int, sources: list[list[Card]]) -> None:
            hand = hands[seat]
            for source in sources:
                for index, card in enumerate(source):
                    if card == wishes[seat][place] and (id(source), index) not in settled:
                        hand[place], source[index] = card, hand[place]
                        settled.add((id(hand), place))
                        return

        places = [(seat, place) for seat, wish in enumerate(wishes) for place in range(len(wish))]
        for seat, place in places:
            fetch(seat, place, [hands[seat]])
        for seat, place in places:
            if (id(hands[seat]), place) not in settled:
                fetch(seat, place, piles + discards + hands)
        return self._replace(hands=_frozen(hands), piles=_frozen(piles), discards=_frozen(discards))

    def _check_wishes(self, wishes: Sequence[Sequence[Card]]) -> None:
        for seat, wish in enumerate(wishes):
            if len(wish) > HAND_SIZE:
                raise ImpossiblePosition(
                    "long_hand",
                    "A hand has five cards, but seat {seat} is given {count}.",
                    seat=seat,
                    count=len(wish),
                )
        in_game = Counter(card for group in self[:3] for cards in group for card in cards)
        for card, count in Counter(card for wish in wishes for card in wish).items():
            if count > in_game[card]:
                raise ImpossiblePosition(
                    "too_many_copies",
                    "The hands hold {card} {count} times, but the game has only {most}.",
                    card=card,
                    count=count,
                    most=in_game[card],
                )


def _frozen(group: list[list[Card]]) -> PerSeat:
    return tuple(map(tuple, group))
