"""Playing a batch of games in step: the same seat is to move in all of them, and each turn is a few array sums."""

from __future__ import annotations

from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import NDArray

from ..engine.moves import Move
from ..engine.position import Position
from ..engine.rulebook import QUIET_TURNS_FOR_A_DRAW, carry_out
from ..engine.terms import Terms
from .arrays import Bytes, Numbers, get, in_each_game, unpacked_for
from .batch import Batch
from .boards import Boards
from .cards import Cards
from .choices import Choices, Turn
from .diary import Diary
from .dice import GameDice
from .opening import Opening
from .tables import FIRST_SWAP, JOKER_NUMBER, PASSING, tables_for

BOTS = ("random", "greedy")
LARGEST_BATCH = 10_000
LARGEST_ARRAY = 2**22  # bytes
SMALL_BATCH = 200
"""Fewer games than this hardly take less time."""


def batch_size(terms: Terms) -> int:
    """How many games to play at once. A large board or shape gets fewer, so that the memory stays bounded."""
    tables = tables_for(terms)
    bits_for_a_game = len(terms.sides) * max(tables.nothing, len(tables.claimable), 8 * tables.nowhere)
    return min(max(8 * LARGEST_ARRAY // bits_for_a_game, 8), LARGEST_BATCH)


def play(
    opening: Opening, bots: Sequence[str], seeds: NDArray[np.int64], report: Callable[[int], None] | None = None
) -> Batch:
    """Play a game for each seed. `bots` has one of `BOTS` for each seat, and `report` hears how many games are over."""
    diary = Diary(tables_for(opening.terms), seeds)
    return diary.batch(_Games([opening.model.position], Cards(opening, seeds), seeds, diary).play_out(bots, report))


def winners_after(
    opening: Opening, moves: Sequence[Move], bots: Sequence[str], seeds: NDArray[np.int64]
) -> NDArray[np.int8]:
    """For each move (row) and seed (column), the side that wins if the game of that seed begins with that move."""
    start = opening.model.position
    positions = [carry_out(start, move)[0] for move in moves]
    winners = in_each_game(np.array([position.winner or 0 for position in positions], np.int8), len(seeds))
    for swapped in (False, True):  # After a swap another seat is to move, so those games cannot be in step.
        rows = [row for row, position in enumerate(positions) if not position.over and position.swapped == swapped]
        if not rows:
            continue
        cards, deals = Cards(opening, seeds), np.arange(len(seeds))
        cards.repeat(len(rows))
        for block, row in enumerate(rows):
            if card := moves[row].card:
                places = np.full(len(deals), opening.known.index(card))
                cards.spend(start.turn, block * len(deals) + deals, places)
        games = _Games([positions[row] for row in rows], cards, np.tile(seeds, len(rows)))
        winners[rows] = games.play_out(bots).reshape(len(rows), -1)
    return winners


class _Games:
    """`playing` lists the columns of the boards that are not over, and `numbers` says which game each column is."""

    def __init__(
        self, positions: Sequence[Position], cards: Cards, seeds: NDArray[np.int64], diary: Diary | None = None
    ) -> None:
        """The games are shared out evenly over the positions, in which the same seat is to move."""
        self._start, each = positions[0], len(seeds) // len(positions)
        self.tables, self.diary = tables_for(self._start.terms), diary
        self.boards, self.cards, self.dice = Boards(self.tables, positions, each), cards, GameDice(seeds)
        self.quiet_turns = np.array([position.quiet_turns for position in positions], np.int32).repeat(each)
        self.playing = self.numbers = np.arange(len(seeds))
        self.winners = np.zeros(len(seeds), np.int8)

    def play_out(self, bots: Sequence[str], report: Callable[[int], None] | None = None) -> NDArray[np.int8]:
        """For each game the number of the side that wins, or 0 for a draw."""
        seat, swapped = self._start.turn, self._start.swapped
        while len(self.playing):
            turn = Turn(self.boards, self.cards, seat)
            choices = turn.legal_choices(self.playing, self.numbers[self.playing], swapped)
            choose = self._greedy_moves if bots[seat] == "greedy" else self._random_moves
            self._carry_out(turn, choices, choose(turn, choices))
            self._end_turn(turn.side)
            seat, swapped = (seat + 1) % len(bots), False
            if report:
                report(len(self.winners) - len(self.playing))
        return self.winners

    def _random_moves(self, turn: Turn, choices: Choices) -> Numbers:
        """The move that ends the turn in each game. Some swap first."""
        moves = self._pick(turn, choices, turn.open_squares)
        if len(swapping := np.flatnonzero((moves >= FIRST_SWAP) & (moves < PASSING))):
            again = self._swap(turn, choices.games[swapping], moves[swapping])
            moves[swapping] = self._pick(turn, again, turn.open_squares)
        return moves

    def _greedy_moves(self, turn: Turn, choices: Choices) -> Numbers:
        """The same for `bots.greedy`. Its swaps come first, so that the best squares are looked for only once."""
        if len(swapping := np.flatnonzero(choices.plain[FIRST_SWAP:PASSING].any(axis=0))):
            swaps = turn.only_swaps(choices.of(swapping))
            again = self._swap(turn, swaps.games, self._pick(turn, swaps, turn.open_squares))
            choices.plain[:, swapping], choices.with_joker[swapping] = again.plain, again.with_joker
        return self._pick(turn, *turn.greediest(choices))

    def _pick(self, turn: Turn, choices: Choices, joker_squares: Bytes) -> Numbers:
        moves = turn.any_of(choices, joker_squares, self.dice)
        if self.diary:
            self.diary.note_moves(choices.numbers, moves)
        return moves

    def _swap(self, turn: Turn, games: Numbers, swaps: Numbers) -> Choices:
        """Swap a card in each of the games, and give the choices that are left."""
        numbers = self.numbers[games]
        self.cards.spend(turn.seat, numbers, swaps - FIRST_SWAP)
        return turn.legal_choices(games, numbers, swapped=True)

    def _carry_out(self, turn: Turn, choices: Choices, moves: Numbers) -> None:
        """Make a move that is no swap in each game."""
        tables, games, numbers = self.tables, choices.games, choices.numbers
        is_joker, places = moves >= tables.first_joker_move, tables.place_of_move.take(moves)
        jokers = np.flatnonzero(is_joker)
        places[jokers] = (self.cards.hands[turn.seat].take(numbers[jokers], axis=1) == JOKER_NUMBER).argmax(axis=0)
        cards, spends = np.zeros(len(moves), np.uint8), np.flatnonzero((moves < PASSING) | is_joker)
        cards[spends] = self.cards.spend(turn.seat, numbers[spends], places[spends])

        squares = get(tables.square_of_move, moves, cards)
        captures = self.boards.place(turn.side, games, squares)
        if self.diary:
            self.diary.note_pawns(turn.side, numbers, moves, squares, unpacked_for(captures, games))

    def _end_turn(self, side: int) -> None:
        boards = self.boards
        crowning = boards.crown(side)
        self.quiet_turns += 1
        self.quiet_turns[crowning] = 0
        is_over = self.quiet_turns >= QUIET_TURNS_FOR_A_DRAW
        if len(crowning):
            has_won = boards.counts[side][crowning] == self.tables.terms.goal
            self.winners[self.numbers[crowning[has_won]]] = side + 1
            is_over[crowning[has_won]] = True
            is_over[boards.locked_among(crowning[~has_won], side + 1)] = True
        if (ends := is_over[self.playing]).any():
            if self.diary:
                self.diary.note_ends(self.numbers[self.playing[ends]], boards, self.playing[ends])
            self._go_on_with(self.playing[~ends])

    def _go_on_with(self, games: Numbers) -> None:
        """Finished games stay on the boards until they are a third of them, as dropping them takes time too."""
        self.playing = games
        if 0 < len(games) <= len(self.numbers) * 2 // 3 and len(self.numbers) > SMALL_BATCH:
            self.boards.keep(games)
            self.quiet_turns, self.numbers = self.quiet_turns[games], self.numbers[games]
            self.playing = np.arange(len(games))
