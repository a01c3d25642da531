"""What the expert looks at: the positions after its moves, as arrays.

All of it comes from a `View`, so the expert cannot know a hidden card.
"""

from __future__ import annotations

import math
from bisect import bisect
from collections.abc import Sequence
from functools import lru_cache
from itertools import chain
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ..engine.cards import JOKER, ORDINARY_CARDS, Card
from ..engine.holding import Holding
from ..engine.position import Position
from ..engine.rulebook import QUIET_TURNS_FOR_A_DRAW
from ..engine.tables.bits import Bits
from ..engine.tables.placements import PlacementTable, placement_table
from ..engine.terms import Terms
from ..engine.view import View

Floats: TypeAlias = NDArray[np.float32]

PILE_STEPS = (12, 30, 60)
"""Cards left in the piles. The fewer there are, the sooner the cards that are gone come back."""

JOKER_SQUARE = 9
KINDS = (len(PILE_STEPS) + 1, 2, 4, JOKER_SQUARE + 1)
"""A square's kind, for one side, has four parts:

1. the step of the piles;
2. whether that side is the viewer's (0) or a rival (1);
3. what stands there: nothing (0), another side's pawn (1), that side's pawn (2) or its crown (3);
4. where its card is: 3 × the copies in the viewer's hand + the copies unseen, or `JOKER_SQUARE`.
"""

FACTS = 24
"""How many numbers describe a duel between the viewer's side and one rival, apart from the squares."""

UNSEEN_JOKERS, JOKERS, HAS_JOKER, DEAD_CARDS, QUIET_TURNS = 3, 5, 6, 7, 8
"""The places of some of them."""

CARD_NUMBER = {card: number for number, card in enumerate((*ORDINARY_CARDS, JOKER))}


class Chart:
    """The squares of a round's board against the placements of all the shapes in its goal."""

    def __init__(self, terms: Terms) -> None:
        layout = terms.layout
        shapes = tuple(dict.fromkeys(shape for stage in terms.stages for shape in stage.shapes))
        self.placements = placement_table(layout, shapes).placements
        self.number = {square: number for number, square in enumerate(layout.squares)}
        self.cards = np.array([CARD_NUMBER[layout.card_at(square) or JOKER] for square in layout.squares])
        self.joker_squares = np.flatnonzero(self.cards == CARD_NUMBER[JOKER])
        self._bit_numbers = np.array([layout.bit[square].bit_length() - 1 for square in layout.squares])
        self._bytes = layout.all_bits.bit_length() // 8 + 1
        self._shapes = {shape: np.array([p.shape == shape for p in self.placements]) for shape in shapes}
        self.cover: Floats = np.ascontiguousarray(self.masks([p.bits for p in self.placements]).T, np.float32)
        """1 where a square (row) is part of a placement (column)."""

    def masks(self, sets: Sequence[Bits]) -> NDArray[np.uint8]:
        """One row of 0 and 1 for each set of squares."""
        packed = np.frombuffer(b"".join([bits.to_bytes(self._bytes, "little") for bits in sets]), np.uint8)
        return np.unpackbits(packed.reshape(len(sets), self._bytes), axis=1, bitorder="little")[:, self._bit_numbers]

    def live(self, holding: Holding, all_crowns: Bits) -> NDArray[np.bool_]:
        """`rulebook.live_placements` as a mask over `placements`."""
        figures = tuple([figure.bits for figure in holding.figures])
        return _live(self, holding.wanted, figures, all_crowns & ~holding.crowns)

    def of_shapes(self, wanted: PlacementTable) -> NDArray[np.bool_]:
        mask = np.zeros(len(self.placements), bool)
        for shape in wanted.shapes:
            mask |= self._shapes[shape]
        return mask


chart_for = lru_cache(maxsize=64)(Chart)


@lru_cache(maxsize=2048)
def _live(chart: Chart, wanted: PlacementTable, figures: tuple[Bits, ...], blocked: Bits) -> NDArray[np.bool_]:
    shared = chart.masks([blocked, *figures]) @ chart.cover
    live: NDArray[np.bool_] = chart.of_shapes(wanted) & (shared[0] == 0) & (shared[1:] <= 1).all(axis=0)
    return live


class Features(NamedTuple):
    """A batch of positions. Sides are in order of play, starting with the viewer's."""

    kinds: NDArray[np.int16]  # position, side, square: an index into the flattened `KINDS`
    live: NDArray[np.bool_]  # position, side, placement
    claimable: NDArray[np.bool_]  # position, joker square: is it empty?
    facts: Floats  # position, rival, fact


class Outlook(NamedTuple):
    """Positions that a viewer can bring about, each with the cards that it then keeps."""

    view: View
    positions: Sequence[Position]
    hands: Sequence[Sequence[Card]]


def features_of(view: View, positions: Sequence[Position], hands: Sequence[Sequence[Card]]) -> Features:
    """The features of one `Outlook`."""
    return features_of_many([Outlook(view, positions, hands)])


def features_of_many(outlooks: Sequence[Outlook]) -> Features:
    """The features of all the positions of some outlooks, which have the same terms."""
    views = [outlook.view for outlook in outlooks]
    terms = views[0].position.terms
    chart, sides = chart_for(terms), len(terms.sides)
    owners = [number for number, outlook in enumerate(outlooks) for _ in outlook.positions]
    positions = [position for outlook in outlooks for position in outlook.positions]
    hands = [hand for outlook in outlooks for hand in outlook.hands]
    firsts = [view.seat % sides for view in views]
    holdings = [p.holdings[firsts[n] :] + p.holdings[: firsts[n]] for n, p in zip(owners, positions, strict=True)]

    sets = [bits for row in holdings for holding in row for bits in (holding.pawns, holding.crowns)]
    masks = chart.masks(sets).reshape(len(positions), sides, 2, -1)
    taken = masks[:, :, 0].sum(axis=1, dtype=np.int16)
    standing = taken[:, None] + masks[:, :, 0] + masks[:, :, 1]

    unseen = _IN_THE_PACK - _copies([[*view.hand, *chain(*view.discards)] for view in views])
    in_piles, quiet_share = [sum(view.pile_sizes) for view in views], 1 / QUIET_TURNS_FOR_A_DRAW
    if terms.rules.free_play:
        # Self-play learns nothing from free play, as it ends in draws. So it is judged as a fresh game with
        # cards, in which every square is as easy to get as any other.
        hands, unseen, in_piles, quiet_share = [()] * len(hands), np.full_like(unseen, 2), [80] * len(views), 0
    whereabouts = 3 * _copies(hands) + unseen[owners]
    whereabouts[:, -1] = JOKER_SQUARE
    steps = np.array([bisect(PILE_STEPS, cards) for cards in in_piles])[owners]
    table = 2 * steps[:, None] + np.minimum(np.arange(sides), 1)
    kinds = (table[:, :, None] * KINDS[2] + standing) * KINDS[3] + whereabouts[:, None, chart.cards]

    live = [[chart.live(holding, p.crowns) for holding in row] for row, p in zip(holdings, positions, strict=True)]
    unseen_jokers, reach, facts = unseen[:, -1].tolist(), terms.moves.reach, []
    for owner, (own, *rivals), position, hand in zip(owners, holdings, positions, hands, strict=True):
        shared = (1, sides == 3, terms.players > 3, unseen_jokers[owner] / 4, in_piles[owner] / 98)
        jokers, open_squares = hand.count(JOKER), ~(own.pawns | position.crowns)
        dead = sum([not reach[card] & open_squares for card in hand])
        mine = (*shared, jokers, jokers > 0, dead / 2, position.quiet_turns * quiet_share, *_task(terms, own))
        facts.append([(*mine, *_task(terms, rival), later) for later, rival in enumerate(rivals)])
    claimable = taken[:, chart.joker_squares] == 0
    return Features(kinds.astype(np.int16), np.array(live), claimable, np.array(facts, np.float32))


def _copies(groups: Sequence[Sequence[Card]]) -> NDArray[np.intp]:
    """How often each card (column) is in each group (row)."""
    width = len(CARD_NUMBER)
    numbers = [row * width + CARD_NUMBER[card] for row, cards in enumerate(groups) for card in cards]
    return np.bincount(np.array(numbers, np.intp), minlength=len(groups) * width).reshape(-1, width)


_IN_THE_PACK = np.array([2] * len(ORDINARY_CARDS) + [4])


def _task(terms: Terms, holding: Holding) -> tuple[float, ...]:
    return _task_facts(terms.goal - len(holding.figures), holding.wanted)


@lru_cache(maxsize=256)
def _task_facts(to_go: int, wanted: PlacementTable) -> tuple[float, ...]:
    """How much a side has still to do. Sizes are capped at those that the weights were tuned on."""
    size = min((shape.size for shape in wanted.shapes), default=5)
    choice = math.log(min(max(len(wanted.placements), 50), 1000) / 300)
    return to_go == 1, to_go == 2, to_go == 3, to_go / 4, min(max(size, 3), 7) - 5, choice, len(wanted.shapes) / 2 - 0.5
