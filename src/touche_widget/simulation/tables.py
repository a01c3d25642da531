"""Cards, squares, placements and moves by number, and how they belong together. It is worked out once."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate

import numpy as np

from ..engine.cards import JOKER, ORDINARY_CARDS, Card
from ..engine.deal import HAND_SIZE
from ..engine.moves import PASS, Move, make_move
from ..engine.state import State
from ..engine.tables.placements import Figure, placement_table
from ..engine.terms import Terms
from .arrays import Bytes, Numbers

CARDS = sorted((*ORDINARY_CARDS, JOKER))
"""A card's number is its place here. A shuffle starts from the sorted cards, so their numbers must sort alike."""

JOKER_NUMBER = CARDS.index(JOKER)

# A move's number: first each card of the hand on its first square, then each on its second, and then:
FIRST_SWAP = 2 * HAND_SIZE
PASSING = 3 * HAND_SIZE
FIRST_CLAIM = PASSING + 1  # one for each joker square; after those, a joker card on each square


def card_numbers(cards: Sequence[Card]) -> Bytes:
    return np.array([CARDS.index(card) for card in cards], np.uint8)


def _padded(rows: Sequence[Sequence[int]], filler: int) -> Numbers:
    table = np.full((len(rows), max(map(len, rows), default=0)), filler, np.intp)
    for row, numbers in zip(table, rows, strict=True):
        row[: len(numbers)] = numbers
    return table


class Tables:
    """Squares and placements are numbered in reading order.

    One more square, `nowhere`, and one more placement, `nothing`, fill up rows that are shorter than others.
    Each side has a crowned pawn on `nowhere`, and `nothing` is never live.
    """

    def __init__(self, terms: Terms) -> None:
        layout = terms.layout
        self.terms = terms
        self.shapes = tuple(dict.fromkeys(shape for stage in terms.stages for shape in stage.shapes))
        self.placements = placement_table(layout, self.shapes).placements
        self.squares = layout.squares
        self.nowhere, self.nothing = len(self.squares), len(self.placements)
        number = {square: index for index, square in enumerate(self.squares)}
        self.bit_numbers: Numbers = np.array([layout.bit[square].bit_length() - 1 for square in self.squares])
        self.joker_squares = np.array([number[square] for square in layout.joker_squares], np.intp)
        self._placement_number = {(p.shape, p.bits): index for index, p in enumerate(self.placements)}

        covered = [[number[square] for square in placement.squares] for placement in self.placements]
        through: list[list[int]] = [[] for _ in range(self.nowhere + 1)]
        for placement, squares in enumerate(covered):
            for square in squares:
                through[square].append(placement)
        self.squares_of = np.ascontiguousarray(_padded([*covered, []], self.nowhere).T)  # pawn, placement
        self.through = _padded(through, self.nothing)  # square, placement through it
        self.through_counts = [len(placements) for placements in through]
        self.shape_of = np.array([*(self.shapes.index(p.shape) for p in self.placements), 0])
        # The placements through the first joker square, then through the second, and so on; and their other squares.
        claims = [(square, placement) for square in self.joker_squares for placement in through[square]]
        self.claimable = np.array([placement for _, placement in claims], np.intp)
        needs = [[other for other in covered[placement] if other != square] for square, placement in claims]
        self.claim_needs = np.ascontiguousarray(_padded([*needs, [self.nowhere]], self.nowhere)[:-1].T)
        self.claim_ends = [*accumulate(len(through[square]) for square in self.joker_squares)]

        # By the number of figures that a side has: the shapes of its stage, and whether that stage has just begun.
        stages = [(stage.shapes, done == 0) for stage in terms.stages for done in range(stage.figures)] + [((), True)]
        self.stage_shapes = np.array([[shape in shapes for shapes, _ in stages] for shape in self.shapes])
        self.each_shape_once = any(len(stage.shapes) > 1 for stage in terms.stages)  # as at level 5
        self.stage_begins = np.array([begins for _, begins in stages])

        targets = [[] if card == JOKER else [number[s] for s in layout.squares_of(card)] for card in CARDS]
        self.targets = np.ascontiguousarray(_padded(targets, self.nowhere).T)  # first or second, card
        self.card_at = card_numbers([*(layout.card_at(square) or JOKER for square in self.squares), JOKER])
        self.first_joker_move = FIRST_CLAIM + len(self.joker_squares)
        fixed = np.concatenate([np.full(FIRST_CLAIM, self.nowhere), self.joker_squares, np.arange(self.nowhere)])
        self.square_of_move = np.repeat(fixed[:, None], len(CARDS), axis=1)  # move, the card that it plays
        self.square_of_move[:FIRST_SWAP] = np.repeat(self.targets, HAND_SIZE, axis=0)
        self.place_of_move = np.arange(len(fixed)) % HAND_SIZE  # in the hand; only for a move before `PASSING`
        self.move_type = np.min_scalar_type(len(fixed))
        self.sharing = lru_cache(maxsize=4096)(self._sharing)

    def _sharing(self, placement: int, squares: int) -> Numbers:
        """The placements that have at least so many squares in common with one."""
        shared = np.bincount(self.through[self.squares_of[:, placement]].ravel(), minlength=self.nothing + 1)
        return np.flatnonzero(shared[: self.nothing] >= squares)

    def placement_number(self, figure: Figure) -> int:
        return self._placement_number[figure.shape, figure.bits]

    def move(self, number: int, state: State) -> Move:
        """The move that a number stands for in a state."""
        if number == PASSING:
            return PASS
        card = state.hand[number % HAND_SIZE] if number < PASSING else JOKER
        if FIRST_SWAP <= number < PASSING:
            return make_move("swap", card)
        square = self.squares[self.square_of_move[number, CARDS.index(card)]]
        if FIRST_CLAIM <= number < self.first_joker_move:
            return make_move("claim", None, square)
        return make_move("place", card, square, touche=bool(self.terms.layout.bit[square] & state.position.pawns))


tables_for = lru_cache(maxsize=16)(Tables)
