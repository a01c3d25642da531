"""What happens in a batch of games that are played as arrays. `compare` needs only the winners, so it has no diary."""

from __future__ import annotations

import zlib
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..engine.moves import Move
from ..engine.state import State
from .arrays import Flags, Numbers
from .batch import NO_SQUARE, Batch, Tally
from .boards import Boards
from .tables import FIRST_CLAIM, Tables, tables_for

GAMES_IN_A_PARCEL = 256


class MovesMade(NamedTuple):
    """A move in each of some games."""

    numbers: NDArray[np.unsignedinteger]
    moves: NDArray[np.unsignedinteger]


class Diary:
    """`numbers` say which games of the batch a note is about."""

    def __init__(self, tables: Tables, seeds: NDArray[np.int64]) -> None:
        self._tables, sides = tables, len(tables.terms.sides)
        self._tally = Tally.blank(seeds, sides)
        self._crowns = np.zeros((sides, tables.nowhere), np.intp)
        self._made: list[MovesMade] = []
        self._number_type = np.min_scalar_type(len(seeds))

    def note_moves(self, numbers: Numbers, moves: Numbers) -> None:
        self._made.append(MovesMade(numbers.astype(self._number_type), moves.astype(self._tables.move_type)))
        np.add.at(self._tally.moves, numbers, np.int32(1))

    def note_pawns(self, side: int, numbers: Numbers, moves: Numbers, squares: Numbers, captures: Flags) -> None:
        tally, tables = self._tally, self._tables
        tally.claims[side][numbers[(moves >= FIRST_CLAIM) & (moves < tables.first_joker_move)]] += 1
        tally.captures[side][numbers.compress(captures)] += 1
        if tally.first_squares.min() == NO_SQUARE:
            is_first = (tally.first_squares[numbers] == NO_SQUARE) & (squares != tables.nowhere)
            tally.first_squares[numbers[is_first]] = squares[is_first]

    def note_ends(self, numbers: Numbers, boards: Boards, games: Numbers) -> None:
        self._tally.figures[:, numbers] = boards.counts[:, games]
        self._crowns += boards.crowns_of(games)

    def batch(self, winners: NDArray[np.int8]) -> Batch:
        return Batch(self._tally._replace(winners=winners), self._crowns, NumberLog(self._made, self._tally.moves))


class NumberLog:
    """Moves by their numbers. Most are among the first sixteen, so Huffman coding takes about half a byte for each."""

    def __init__(self, made: Sequence[MovesMade], lengths: NDArray[np.int32]) -> None:
        self._lengths, self._type, self._parcels = lengths, made[0].moves.dtype, []
        places, by_game = lengths.cumsum() - lengths, np.empty(lengths.sum(), self._type)
        starts = [*places[::GAMES_IN_A_PARCEL], len(by_game)]
        for some in made:
            numbers = some.numbers.astype(np.intp)
            place = places[numbers]
            by_game[place], places[numbers] = some.moves, place + 1
        for start, end in pairwise(starts):
            coder = zlib.compressobj(strategy=zlib.Z_HUFFMAN_ONLY)
            self._parcels.append(coder.compress(by_game[start:end].tobytes()) + coder.flush())

    def moves(self, game: int, opening: State) -> tuple[Move, ...]:
        parcel, earlier = divmod(game, GAMES_IN_A_PARCEL)
        numbers = np.frombuffer(zlib.decompress(self._parcels[parcel]), self._type)
        first = self._lengths[game - earlier : game].sum()
        tables, state, moves = tables_for(opening.position.terms), opening, []
        for number in numbers[first : first + self._lengths[game]].tolist():
            moves.append(tables.move(number, state))
            state = state.play(moves[-1])
        return tuple(moves)
