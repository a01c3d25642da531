"""The expert in many games at once. It picks what `expert` picks, with far less work.

Quiet moves are rated by `updates.py`. Certainties are looked for only where they could change the choice. Where the
last digits would decide, `expert` itself is asked.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from functools import lru_cache
from itertools import groupby

import numpy as np
from numpy.typing import NDArray

from ..engine.cards import JOKER, ORDINARY_CARDS
from ..engine.moves import Move, make_move
from ..engine.rulebook import QUIET_TURNS_FOR_A_DRAW, carry_out, open_squares
from ..engine.terms import Terms
from ..engine.view import View
from .certainties import NEAR_THE_GOAL, Foresight, winning_moves
from .expert import BUDGET, SURE, cards_kept, expert, overruled_estimate, ranked
from .features import CARD_NUMBER, JOKER_SQUARE, JOKERS, KINDS, UNSEEN_JOKERS, Outlook, chart_for, features_of_many
from .network import evaluate, tuned_weights
from .updates import Updates, surroundings_for

ROUNDING = 1e-4
"""`ranked` takes log-odds to this precision."""

NOISE = 1e-5
"""The two ways to rate a move differ by less than this: in practice by a tenth of it."""

LARGEST_SHAPE = 6
NOT_A_PLACING = -1


def expert_moves(views: Sequence[View]) -> list[Move]:
    """`expert` for each of these views, which have the same terms.

    >>> from touche_widget import State
    >>> views = [State.new(seed=seed).view() for seed in range(3)]
    >>> expert_moves(views) == [expert(view) for view in views]
    True
    """
    found = {view: _win(view) for view in views}
    if usual := [view for view in views if not found[view] and _is_usual(view)]:
        found.update(zip(usual, _Turns(usual).choices(), strict=True))
    return [found[view] or expert(view) for view in views]


def _win(view: View) -> Move | None:
    """The expert's choice, if a move finishes the one figure that is left to make."""
    position, mover = view.position, view.position.mover
    if len(mover.figures) + 1 < position.terms.goal:
        return None
    wins = winning_moves(position, view.hand)
    return ranked(dict.fromkeys(wins, math.inf))[0] if wins else None


def _is_usual(view: View) -> bool:
    """Not so a move that may draw the round or leave a joker dead."""
    position = view.position
    may_draw = position.quiet_turns + 1 >= QUIET_TURNS_FOR_A_DRAW
    return _fits(position.terms) and not may_draw and open_squares(position).bit_count() > 1


@lru_cache(maxsize=16)
def _fits(terms: Terms) -> bool:
    """Does the expert look at every move, with cards, and with sums that stay in range?"""
    cover, most_moves = chart_for(terms).cover, len(terms.layout.squares) + 8
    largest = max(shape.size for stage in terms.stages for shape in stage.shapes)
    return not terms.rules.free_play and 0 < most_moves * cover.size <= BUDGET and largest <= LARGEST_SHAPE


@lru_cache(maxsize=16)
def _move_numbers(terms: Terms) -> dict[Move, int]:
    """For each move with a card twice the number of its square, and one more if that card is a joker."""
    return {
        make_move("place", card, square, touche): 2 * chart_for(terms).number[square] + (card == JOKER)
        for card in (*ORDINARY_CARDS, JOKER)
        for square in terms.layout.squares_of(card)
        for touche in (False, True)
    }


class _Turns:
    """All legal `moves` of the views in one list. `owners` says whose each is."""

    def __init__(self, views: Sequence[View]) -> None:
        self.views, self.terms = views, views[0].position.terms
        self.chart, self.weights = chart_for(self.terms), tuned_weights()
        self.legal = [view.legal_moves() for view in views]
        self.moves = [move for moves in self.legal for move in moves]
        self.owners = np.repeat(np.arange(len(views)), [len(moves) for moves in self.legal])
        known = _move_numbers(self.terms)
        numbers = np.array([known.get(move, NOT_A_PLACING) for move in self.moves])
        self.places, self.squares, self.by_joker = numbers != NOT_A_PLACING, numbers // 2, numbers % 2 == 1
        self.hands = np.array([[CARD_NUMBER[card] for card in view.hand] for view in views])
        self.features = features_of_many([Outlook(view, [view.position], [view.hand]) for view in views])
        self.standing = self.features.kinds // KINDS[3] % KINDS[2]

    def choices(self) -> list[Move | None]:
        """For each view its move, or `None` if it is too close to call."""
        finishes, may_be_sure = self._prospects()
        guesses = self._quiet_guesses(self.places & ~finishes)
        others = [row for row in np.flatnonzero(np.isnan(guesses)).tolist() if self.moves[row].kind != "swap"]
        guesses[others] = self._full_guesses(others)
        may_be_sure[others] = True
        order = np.lexsort((-guesses, self.owners))  # The swaps, which have no guess, come last.
        choices, first = [], 0
        rows, values, flags = order.tolist(), guesses[order].tolist(), may_be_sure[order].tolist()
        for view, legal in zip(self.views, self.legal, strict=True):
            some = slice(first, first + len(legal))
            first = some.stop
            choices.append(_choice(view, legal, [self.moves[row] for row in rows[some]], values[some], flags[some]))
        return choices

    def _prospects(self) -> tuple[NDArray[np.bool_], NDArray[np.bool_]]:
        """For each move: does it finish a figure? If not, could it still leave a win that no rival can stop?

        That takes a last pawn that is within reach already, or a new pawn that no rival can capture.
        """
        chart, features, own = self.chart, self.features, self.standing[:, 0]
        gaps = (own < 2).astype(np.float32) @ chart.cover
        finished = ((gaps == 1) & features.live[:, 0]).astype(np.float32) @ chart.cover.T * (own < 2)
        figures = np.array([len(view.position.mover.figures) for view in self.views])
        ends = np.array(sorted(self.terms.stage_ends))
        ends_its_stage = finished >= (ends[np.searchsorted(ends, figures, "right")] - figures)[:, None]
        is_near = self.terms.goal - figures <= NEAR_THE_GOAL
        whereabouts, jokers = features.kinds[:, 0] % KINDS[3], features.facts[:, :1, JOKERS]
        is_joker_square = whereabouts == JOKER_SQUARE
        has_card = (whereabouts >= 3) & ~is_joker_square | (jokers > 0)
        is_in_reach = has_card & is_near[:, None] | is_joker_square & (own == 0)
        is_safe = (whereabouts % 3 == 0) & (features.facts[:, :1, UNSEEN_JOKERS] == 0)
        if len(ends) == 1:  # With one stage, a new pawn can only matter to a live placement that it all but fills.
            is_safe &= ((gaps == 2) & features.live[:, 0]).astype(np.float32) @ chart.cover.T > 0
        may_be_sure = (ends_its_stage & is_in_reach).any(axis=1)[:, None] | is_safe
        return finished[self.owners, self.squares] > 0, may_be_sure[self.owners, self.squares]

    def _quiet_guesses(self, is_quiet: NDArray[np.bool_]) -> NDArray[np.float64]:
        """NaN for the other moves."""
        updates = Updates(self.weights, self.chart, self.features, evaluate(self.weights, self.chart, self.features))
        guesses, dead_cards = np.full(len(self.moves), np.nan), self._dead_cards()
        for by_joker in (False, True):
            if len(rows := np.flatnonzero(is_quiet & (self.by_joker == by_joker))):
                around = surroundings_for(self.chart, by_joker)
                guesses[rows] = updates.log_odds(around, self.owners[rows], self.squares[rows], dead_cards[rows])
        return guesses

    def _dead_cards(self) -> NDArray[np.float32]:
        """For each quiet move, how many of the cards that stay have no square left."""
        is_open = (self.standing[:, 0] < 2) & (self.standing < 3).all(axis=1)
        is_ordinary = self.hands != CARD_NUMBER[JOKER]
        fits = (self.hands[:, :, None] == self.chart.cards) & is_open[:, None]  # view, place in the hand, square
        room = fits.sum(axis=2)
        is_last_square = fits & ((room == 1) & is_ordinary)[:, :, None]
        dying = is_last_square.sum(axis=1)[self.owners, self.squares]
        played = (dying > 0) & ~self.by_joker
        return np.asarray(((room == 0) & is_ordinary).sum(axis=1)[self.owners] + dying - played, np.float32)

    def _full_guesses(self, rows: list[int]) -> NDArray[np.float32]:
        outlooks = []
        for owner, group in groupby(rows, self.owners.__getitem__):
            view, moves = self.views[owner], [self.moves[row] for row in group]
            positions = [carry_out(view.position, move)[0] for move in moves]
            outlooks.append(Outlook(view, positions, [cards_kept(view.hand, move) for move in moves]))
        if not outlooks:
            return np.zeros(0, np.float32)
        return evaluate(self.weights, self.chart, features_of_many(outlooks)).log_odds


def _choice(
    view: View, legal: Sequence[Move], moves: list[Move], guesses: list[float], may_be_sure: list[bool]
) -> Move | None:
    """The moves come with the best guess first. After one that is not lost, only a close one or a sure one matters."""
    foresight, odds, best = Foresight(view), dict[Move, float](), -math.inf
    for move, guess, is_suspect in zip(moves, guesses, may_be_sure, strict=True):
        if (is_suspect or guess > best - 2 * ROUNDING) and move.kind != "swap":
            after = carry_out(view.position, move)[0]
            if is_suspect:
                odds[move] = overruled_estimate(foresight, after, cards_kept(view.hand, move), guess)
            else:
                odds[move] = guess - SURE if foresight.sure_win(after) else guess
            best = max(best, odds[move])
    close = [value for value in odds.values() if value > best - 2 * ROUNDING]
    if legal[-1].kind == "swap":
        if best < -SURE / 4:
            return None
        odds |= {move: best for move in legal if move.kind == "swap"}
    elif len(close) > 1 and any(round(value - NOISE, 4) != round(value + NOISE, 4) for value in close):
        return None
    return ranked({move: odds[move] for move in legal if move in odds})[0]
