"""The hands, piles and discards of many games: `engine/deal.py`, with the game as the last axis."""

from __future__ import annotations

import hashlib
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from ..engine.cards import PACK
from ..engine.deal import HAND_SIZE
from .arrays import Bytes, Numbers, blocks, get, in_each_game, put
from .opening import Opening
from .tables import card_numbers

NO_CARD = 255
RING = 256
"""A pile is a ring with as many places as a byte has values, so that its two ends go round by themselves."""


def shuffled(cards: Bytes, seeds: list[int], round: int, reshuffles: list[int]) -> Bytes:
    """`deal.shuffled` for each column of cards. `NO_CARD` fills up a short column, and ends at the bottom."""
    cards = np.ascontiguousarray(np.sort(cards, axis=0, kind="stable"))
    most, games = cards.shape
    names = [f"touche/{seed}/{round}/{reshuffle}" for seed, reshuffle in zip(seeds, reshuffles, strict=True)]
    counts, picks = np.arange(1, most + 1, dtype=np.uint64)[:, None], np.empty(cards.shape, np.uint8)
    for some in blocks(games, 2 * most):
        stream = b"".join([hashlib.shake_256(name.encode()).digest(8 * most) for name in names[some]])
        numbers = np.frombuffer(stream, ">u8").reshape(len(names[some]), most).T.astype(np.uint64, order="C")
        picks[:, some] = numbers - numbers // counts * counts  # numpy's `//` is far quicker than its `%`.
    np.copyto(picks, counts - 1, casting="unsafe", where=cards == NO_CARD)
    places = picks.astype(np.intp) * games + np.arange(games)
    flat = cards.reshape(-1)
    for last, picked in zip(cards[:0:-1], places[:0:-1], strict=True):
        taken = flat[picked]
        flat[picked] = last
        last[:] = taken
    return cards


class Cards:
    """`hands` has the axes seat, place in the hand, and game."""

    def __init__(self, opening: Opening, seeds: NDArray[np.int64]) -> None:
        deal, games, players = opening.model.deal, len(seeds), opening.terms.players

        hidden = shuffled(in_each_game(card_numbers(opening.hidden), games), seeds.tolist(), deal.round, [0] * games)
        cards = np.concatenate([in_each_game(card_numbers(opening.known), games), hidden])
        self.hands = cards[np.array([places[:HAND_SIZE] for places in opening.places])]
        self._piles = np.zeros((players, RING, games), np.uint8)
        for pile, places in zip(self._piles, opening.places, strict=True):
            pile[: len(places) - HAND_SIZE] = cards[list(places[HAND_SIZE:])]
        self._tops = np.zeros((players, games), np.uint8)
        self._ends = in_each_game(np.array([len(places) - HAND_SIZE for places in opening.places], np.uint8), games)

        # The discards are sorted before they are shuffled, so one heap will do for all seats.
        discards = card_numbers(list(chain(*deal.discards)))
        self._discards = in_each_game(np.pad(discards, (0, len(PACK) - len(discards)), constant_values=NO_CARD), games)
        self._discarded = np.full(games, len(discards), np.uint8)
        self._seeds = np.array([opening.deal_seed(seed) for seed in seeds.tolist()], object)  # up to 256 bits
        self._reshuffles = np.full(games, deal.reshuffles)
        self._round = deal.round

    def spend(self, seat: int, games: Numbers, places: Numbers) -> Bytes:
        """In each of the games, discard the card at a place in the seat's hand and draw anew. Returns the discards."""
        cards, discarded = get(self.hands[seat], places, games), self._discarded[games]
        put(self._discards, discarded, games, cards)
        self._discarded[games] = discarded + 1
        tops = self._tops[seat][games]
        if len(out_of_cards := games[tops == self._ends[seat][games]]):
            self._deal_again(seat, out_of_cards)
        put(self.hands[seat], places, games, get(self._piles[seat], tops, games))
        self._tops[seat][games] = tops + 1
        return cards

    def _deal_again(self, seat: int, games: Numbers) -> None:
        players, counts = len(self.hands), self._discarded[games]
        self._reshuffles[games] += 1
        discards = self._discards[: counts.max(), games]
        cards = shuffled(discards, self._seeds[games].tolist(), self._round, self._reshuffles[games].tolist())
        for later in range(players):
            share, other = cards[later::players], (seat + later) % players
            ends = self._ends[other][games]
            self._piles[other][ends + np.arange(len(share), dtype=np.uint8)[:, None], games] = share
            self._ends[other][games] = ends + (share != NO_CARD).sum(axis=0, dtype=np.uint8)
        self._discards[:, games] = NO_CARD
        self._discarded[games] = 0

    def repeat(self, times: int) -> None:
        """Put copies of all the games after them."""
        self.hands, self._piles = np.tile(self.hands, times), np.tile(self._piles, times)
        self._tops, self._ends = np.tile(self._tops, times), np.tile(self._ends, times)
        self._discards, self._discarded = np.tile(self._discards, times), np.tile(self._discarded, times)
        self._seeds, self._reshuffles = np.tile(self._seeds, times), np.tile(self._reshuffles, times)
