"""Playing a batch of games in step: the same seat is to move in all of them, and each turn is a few array sums."""

from __future__ import annotations

import math
import zlib
from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import NDArray

from ..engine.moves import Move
from ..engine.position import Position
from ..engine.rulebook import QUIET_TURNS_FOR_A_DRAW, carry_out
from ..engine.state import State
from ..engine.terms import Terms
from . import choices
from .arrays import Flags, Numbers, get, in_each_game, put
from .batch import NO_SQUARE, Batch, Tally
from .boards import Boards
from .cards import Cards
from .dice import GameDice
from .opening import Opening
from .tables import FIRST_CLAIM, FIRST_SWAP, JOKER_NUMBER, PASSING, card_numbers, tables_for

BOTS = ("random", "greedy")
LARGEST_BATCH = 10_000
LARGEST_ARRAY = 2**24  # bytes
GAMES_IN_A_PARCEL = 256


def batch_size(terms: Terms) -> int:
    """How many games to play at once. A large board or shape gets fewer, so that the memory stays bounded."""
    tables = tables_for(terms)
    bits_for_a_game = max(tables.through.size, tables.claim_needs.size, 2 * tables.squares_of.size)
    return min(max(8 * LARGEST_ARRAY // bits_for_a_game, 8), LARGEST_BATCH)


def play(
    opening: Opening, bots: Sequence[str], seeds: NDArray[np.int64], report: Callable[[int], None] | None = None
) -> Batch:
    """Play a game for each seed. `bots` has one of `BOTS` for each seat, and `report` hears how many games are over."""
    games = _Games([opening.model.position], Cards(opening, seeds), seeds)
    games.play_out(bots, report)
    return Batch(games.tally, games.crowns, NumberLog(games.log, games.tally.moves))


def winners_after(
    opening: Opening, moves: Sequence[Move], bots: Sequence[str], seeds: NDArray[np.int64]
) -> NDArray[np.int8]:
    """For each move (row) and seed (column), the side that wins if the game of that seed begins with that move."""
    start = opening.model.position
    positions = [carry_out(start, move)[0] for move in moves]
    winners = in_each_game(np.array([position.winner or 0 for position in positions], np.int8), len(seeds))
    in_bytes = np.resize(seeds, 8 * math.ceil(len(seeds) / 8))  # See `Boards`.
    for swapped in (False, True):  # After a swap another seat is to move, so those games cannot be in step.
        rows = [row for row, position in enumerate(positions) if not position.over and position.swapped == swapped]
        if not rows:
            continue
        cards, deals = Cards(opening, in_bytes), np.arange(len(in_bytes))
        cards.keep(np.tile(deals, len(rows)))
        for block, row in enumerate(rows):
            if card := moves[row].card:
                places = np.full(len(deals), opening.known.index(card))
                cards.spend(start.turn, block * len(deals) + deals, places, card_numbers([card]))
        games = _Games([positions[row] for row in rows], cards, np.tile(in_bytes, len(rows)))
        games.play_out(bots)
        winners[rows] = games.tally.winners.reshape(len(rows), -1)[:, : len(seeds)]
    return winners


class _Games:
    """`playing` lists the columns of the boards and cards that are not over, and `numbers` says which game each is."""

    def __init__(self, positions: Sequence[Position], cards: Cards, seeds: NDArray[np.int64]) -> None:
        """The games are shared out evenly over the positions, in which the same seat is to move."""
        self._start = start = positions[0]
        count, each, sides = len(seeds), len(seeds) // len(positions), len(start.terms.sides)
        self.tables = tables_for(start.terms)
        self.boards, self.cards, self.dice = Boards(self.tables, positions, each), cards, GameDice(seeds)
        self.quiet_turns = np.array([position.quiet_turns for position in positions], np.int32).repeat(each)
        self.playing = self.numbers = np.arange(count)
        self.tally = Tally.blank(seeds, sides)
        self.crowns = np.zeros((sides, self.tables.nowhere), np.intp)
        self.log = np.zeros((128, count), self.tables.move_type)  # move, game

    def play_out(self, bots: Sequence[str], report: Callable[[int], None] | None = None) -> None:
        seat, swapped = self._start.turn, self._start.swapped
        while len(self.playing):
            self.take_turn(seat, bots[seat] == "greedy", swapped)
            seat, swapped = (seat + 1) % len(bots), False
            if report:
                report(len(self.tally.seeds) - len(self.playing))

    def take_turn(self, seat: int, is_greedy: bool, swapped: bool) -> None:
        boards, side = self.boards, seat % len(self.crowns)
        claims = boards.claims(side)
        gaps = boards.fewest_gaps(side) if is_greedy else None
        games = self.playing
        while len(games):
            options = choices.legal_choices(
                boards, side, games, self.cards.hands[seat].take(games, axis=1), claims, swapped
            )
            if gaps is not None:
                options = choices.greediest(options, gaps)
            has_swapped = self._carry_out(seat, side, options, choices.any_of(options, self.dice))
            games, swapped = games[has_swapped], True

        self.quiet_turns += 1
        crowning = boards.crown(side)
        self.quiet_turns[crowning] = 0
        has_won = boards.counts[side] == self.tables.terms.goal
        is_over = has_won | (self.quiet_turns >= QUIET_TURNS_FOR_A_DRAW)
        if len(crowning):
            is_over |= boards.are_locked()
        if (ends := is_over[self.playing]).any():
            self._end(self.playing[ends], has_won * (side + 1))
            self._go_on_with(self.playing[~ends])

    def _carry_out(self, seat: int, side: int, options: choices.Choices, moves: Numbers) -> Flags:
        """Make a move in each game, and say which of them were swaps."""
        tables, tally, games, hands = self.tables, self.tally, options.games, options.hands
        numbers = self.numbers[games]
        self._write_down(numbers, moves)
        is_joker = moves >= tables.first_joker_move
        places = tables.place_of_move[moves]
        jokers = np.flatnonzero(is_joker)
        places[jokers] = (hands.take(jokers, axis=1) == JOKER_NUMBER).argmax(axis=0)
        cards = get(hands, places, np.arange(len(games)))
        spends = np.flatnonzero((moves < PASSING) | is_joker)
        self.cards.spend(seat, games[spends], places[spends], cards[spends])

        squares = get(tables.square_of_move, moves, cards)
        tally.claims[side][numbers[(moves >= FIRST_CLAIM) & ~is_joker]] += 1
        puts = np.flatnonzero(squares != tables.nowhere)
        numbers, squares = numbers[puts], squares[puts]
        tally.captures[side][numbers[self.boards.place(side, games[puts], squares)]] += 1
        is_first = tally.first_squares[numbers] == NO_SQUARE
        tally.first_squares[numbers[is_first]] = squares[is_first]
        return (moves >= FIRST_SWAP) & (moves < PASSING)

    def _write_down(self, numbers: Numbers, moves: Numbers) -> None:
        lengths = self.tally.moves[numbers]
        if lengths.max() == len(self.log):
            self.log = np.concatenate([self.log, np.zeros_like(self.log)])
        put(self.log, lengths, numbers, moves)
        self.tally.moves[numbers] = lengths + 1

    def _end(self, games: Numbers, winners: Numbers) -> None:
        numbers = self.numbers[games]
        self.tally.winners[numbers] = winners[games]
        self.tally.figures[:, numbers] = self.boards.counts[:, games]
        self.crowns += self.boards.crowns_of(games)

    def _go_on_with(self, games: Numbers) -> None:
        """Finished games stay in the arrays until they are a third of them, as dropping them takes time too."""
        self.playing = games
        if 0 < len(games) <= len(self.numbers) * 2 // 3:
            for part in (self.boards, self.cards, self.dice):
                part.keep(games)
            self.quiet_turns, self.numbers = self.quiet_turns[games], self.numbers[games]
            self.playing = np.arange(len(games))


class NumberLog:
    """Moves by their numbers. Most are among the first sixteen, so Huffman coding takes about half a byte for each."""

    def __init__(self, log: NDArray[np.unsignedinteger], lengths: NDArray[np.int32]) -> None:
        self._lengths, self._type, self._parcels = lengths, log.dtype, []
        for first in range(0, len(lengths), GAMES_IN_A_PARCEL):
            some = slice(first, first + GAMES_IN_A_PARCEL)
            longest = lengths[some].max()
            numbers = log[:longest, some].T[np.arange(longest) < lengths[some, None]]
            coder = zlib.compressobj(strategy=zlib.Z_HUFFMAN_ONLY)
            self._parcels.append(coder.compress(numbers.tobytes()) + coder.flush())

    def moves(self, game: int, opening: State) -> tuple[Move, ...]:
        parcel, earlier = divmod(game, GAMES_IN_A_PARCEL)
        numbers = np.frombuffer(zlib.decompress(self._parcels[parcel]), self._type)
        first = self._lengths[game - earlier : game].sum()
        tables, state, moves = tables_for(opening.position.terms), opening, []
        for number in numbers[first : first + self._lengths[game]].tolist():
            moves.append(tables.move(number, state))
            state = state.play(moves[-1])
        return tuple(moves)
