"""Every plain move on a layout, made once, so that listing the legal ones only has to pick."""

from functools import lru_cache

from .bits import Bits
from .cards import JOKER, ORDINARY_CARDS, Card
from .layout import BoardLayout
from .moves import Move, make_move


class MoveTable:
    """For each card its squares (`reach`), and for each of those the move that places and the one that captures."""

    def __init__(self, layout: BoardLayout) -> None:
        cards = (*ORDINARY_CARDS, JOKER)
        self.targets: dict[Card, list[tuple[Bits, Move, Move]]] = {
            card: [
                (layout.bit[square], make_move("place", card, square), make_move("place", card, square, True))
                for square in layout.squares_of(card)
            ]
            for card in cards
        }
        self.reach = {card: layout.bits_of(layout.squares_of(card)) for card in cards}
        self.claims = {layout.bit[square]: make_move("claim", None, square) for square in layout.joker_squares}
        self.swaps = {card: make_move("swap", card) for card in cards}


move_table = lru_cache(maxsize=32)(MoveTable)
