"""What `bots.greedy` looks for, in many games: the fullest placements within reach. All arrays are packed.

A number is kept as its binary digits, lowest first. Each digit is a packed array, so one `^` adds in all games.
"""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from .arrays import Bytes, Numbers, blocks, in_any_row
from .tables import Tables


def best_squares(reach: Bytes, tables: Tables, pawns: Bytes, live: Bytes) -> Bytes:
    """Of the squares within `reach`, those in a live placement that lacks the fewest pawns. If there is none, all."""
    fullest = _fullest_placements(reach, tables, pawns, live)
    best = np.empty_like(reach)
    for some in blocks(len(best), tables.through.shape[1] * best.shape[1] // 2):
        through = tables.through[some, : max(tables.through_counts[some])]
        best[some] = in_any_row(fullest.take(through, axis=0))
    best &= reach
    return best | reach & ~in_any_row(best)


def _fullest_placements(reach: Bytes, tables: Tables, pawns: Bytes, live: Bytes) -> Bytes:
    """Each block of placements finds its own fullest, and then the blocks are compared."""
    fullest, parts, highest = np.empty_like(live), blocks(len(live), live.shape[1]), []
    for some in parts:
        first, *others = squares = tables.squares_of[:, some]
        in_reach = reach.take(first, axis=0)
        for square in others:
            in_reach |= reach.take(square, axis=0)
        np.bitwise_and(live[some], in_reach, out=fullest[some])
        highest.append(_keep_highest(fullest[some], _pawn_counts(pawns, squares)))
    best_parts = np.full((len(parts), live.shape[1]), 255, np.uint8)
    _keep_highest(best_parts, [*np.stack(highest, axis=1)])
    for some, is_best in zip(parts, best_parts, strict=True):
        fullest[some] &= is_best
    return fullest


def _pawn_counts(pawns: Bytes, squares_of: Numbers) -> list[Bytes]:
    """For each placement and game, how many of its squares have a pawn. It is added up as on paper, with a carry."""
    digits: list[Bytes] = []
    for seen, squares in enumerate(squares_of, 1):
        carry = pawns.take(squares, axis=0)
        for place in range(seen.bit_length() - 1):
            next_carry = digits[place] & carry
            digits[place] ^= carry
            carry = next_carry
        if len(digits) < seen.bit_length():
            digits.append(carry)
        else:
            digits[-1] |= carry
    return digits


def _keep_highest(candidates: Bytes, digits: Sequence[Bytes]) -> list[Bytes]:
    """In each game, switch off the candidates whose number is not the highest. Returns that number."""
    highest: list[Bytes] = []
    for digit in reversed(digits):
        digit &= candidates
        highest.insert(0, in_any_row(digit))
        candidates &= ~highest[0]
        candidates |= digit
    return highest
