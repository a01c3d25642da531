"""The states in a saved game that no move leads to: a deal, and the changes that a setup or an edit made."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable
from typing import Any

from ..engine.cards import Card, read_cards
from ..engine.deal import HAND_SIZE, Deal, PerSeat
from ..engine.editing import edit_position
from ..engine.house_rules import Rules
from ..engine.moves import Move
from ..engine.outcome import Outcome
from ..engine.position import Position
from ..engine.rulebook import QUIET_TURNS_FOR_A_DRAW
from ..engine.squares import read_squares
from ..engine.state import State, start_of_round
from ..engine.tables.placements import Figure
from ..engine.terms import checked_terms
from .fields import LARGEST_NUMBER, Fields, mismatch, wrong_value

DEAL = "seed round level cards"
CHANGES = "pawns figures turn swapped quiet_turns hands piles discards reshuffles last"
_LAST = "move seat captured crowned forgotten_call"


def write_deal(state: State) -> tuple[dict[str, Any], State]:
    """The deal that a state comes from: as JSON, and as the state that it gave."""
    start = start_of_round(state.position.terms, state.seed, state.round)
    seed = state.seed if abs(state.seed) < LARGEST_NUMBER else str(state.seed)
    return {"seed": seed, "round": state.round, "level": state.level, "cards": _write_cards(_shares(start))}, start


def read_deal(deal: Fields, rules: Rules, players: int) -> State:
    seed = deal.get("seed", object)
    if isinstance(seed, str) and re.fullmatch(r"-?[0-9]{1,78}", seed.strip()):
        seed = int(seed)
    if type(seed) is not int:
        raise wrong_value(deal.path("seed"), seed)
    terms = checked_terms(rules, players, deal.get("level", object))
    start = start_of_round(terms, seed, deal.number("round", 1, LARGEST_NUMBER))
    if _read_cards(deal, "cards", players) != _shares(start):
        raise mismatch(deal.path("cards"))
    return start


def write_changes(before: State, after: State) -> dict[str, Any]:
    """All that differs between two states of one deal. `last` is never taken over from the state before."""
    old = _described(before)
    changes = {name: value for name, value in _described(after).items() if value != old[name]}
    return changes if after.last is None else changes | {"last": _write_last(after.last)}


def read_changes(changes: Fields, before: State) -> State:
    position = _read_position(changes, before)
    last = _read_last(changes.part("last", _LAST), position) if "last" in changes else None
    return State(position, _read_deal_now(changes, before.deal), last)


def write_figures(figures: Iterable[Figure]) -> list[str]:
    return [" ".join(figure.squares) for figure in figures]


def tidy_figures(texts: list[str]) -> list[str]:
    """Figures as `write_figures` would have written them."""
    return [" ".join(sorted(read_squares(text, (0, 0)), key=lambda square: square.cell)) for text in texts]


def _described(state: State) -> dict[str, Any]:
    position = state.position
    squares_in = position.terms.layout.squares_in
    return {
        "pawns": {str(holding.side): " ".join(squares_in(holding.pawns)) for holding in position.holdings},
        "figures": {str(holding.side): write_figures(holding.figures) for holding in position.holdings},
        "turn": position.turn,
        "swapped": position.swapped,
        "quiet_turns": position.quiet_turns,
        "hands": _write_cards(state.hands),
        "piles": _write_cards(state.piles),
        "discards": _write_cards(state.discards),
        "reshuffles": state.deal.reshuffles,
    }


def _read_position(changes: Fields, before: State) -> Position:
    old, terms = before.position, before.position.terms
    sides = [str(side) for side in terms.sides]
    described = _described(before)
    pawns, figures = described["pawns"], described["figures"]
    if "pawns" in changes:
        pawns = {side: changes.part("pawns", " ".join(sides)).get(side, str) for side in sides}
    if "figures" in changes:
        figures = {side: tidy_figures(changes.part("figures", " ".join(sides)).texts(side)) for side in sides}

    # The editor judges the position. Where it would have to add a pawn or a crown, something was lost.
    turn = changes.number("turn", 0, terms.players - 1, old.turn)
    cleared = edit_position(old, None, terms.layout.squares_in(old.pawns), None, None)
    position = edit_position(cleared, pawns, None, figures, turn)
    for side, holding in zip(sides, position.holdings, strict=True):
        listed = terms.layout.bits_of(read_squares(pawns[side], terms.layout.size))
        if holding.pawns != listed or write_figures(holding.figures) != figures[side]:
            raise mismatch(changes.path("figures"))
    quiet_turns = changes.number("quiet_turns", 0, QUIET_TURNS_FOR_A_DRAW, old.quiet_turns)
    return position._replace(
        swapped=changes.get("swapped", bool, old.swapped),
        quiet_turns=quiet_turns,
        over=position.over or quiet_turns == QUIET_TURNS_FOR_A_DRAW,
    )


def _read_deal_now(changes: Fields, old: Deal) -> Deal:
    hands, piles, discards = (
        _read_cards(changes, name, len(old.hands)) if name in changes else getattr(old, name)
        for name in ("hands", "piles", "discards")
    )
    reshuffles = changes.number("reshuffles", 0, LARGEST_NUMBER, old.reshuffles)
    deal = old._replace(hands=hands, piles=piles, discards=discards, reshuffles=reshuffles)
    if any(len(hand) != HAND_SIZE for hand in hands) or _all_cards(deal) != _all_cards(old):
        raise mismatch(changes.path("hands"))
    return deal


def _write_last(last: Outcome) -> dict[str, Any]:
    return {
        "move": str(last.move),
        "seat": last.seat,
        "captured": None if last.captured is None else str(last.captured),
        "crowned": write_figures(last.figures),
        "forgotten_call": last.forgotten_call,
    }


def _read_last(last: Fields, position: Position) -> Outcome:
    terms = position.terms
    move, seat = Move(last.get("move", str)), last.number("seat", 0, terms.players - 1)
    if move.square is not None:
        terms.layout.square(move.square)
    side, captured = terms.side_of_seat[seat], last.optional("captured", str)
    figures = position.holding(side).figures
    crowned = tidy_figures(last.texts("crowned"))
    newest = figures[len(figures) - len(crowned) :]
    if write_figures(newest) != crowned:
        raise mismatch(last.path("crowned"))
    victim = None if captured is None else terms.side(captured)
    return Outcome(move, seat, side, victim, newest, last.get("forgotten_call", bool))


def _shares(start: State) -> PerSeat:
    return tuple(hand + pile for hand, pile in zip(start.hands, start.piles, strict=True))


def _all_cards(deal: Deal) -> Counter[Card]:
    return Counter(card for group in (deal.hands, deal.piles, deal.discards) for cards in group for card in cards)


def _write_cards(per_seat: PerSeat) -> list[str]:
    return [" ".join(cards) for cards in per_seat]


def _read_cards(fields: Fields, name: str, players: int) -> PerSeat:
    texts = fields.texts(name)
    if len(texts) != players:
        raise mismatch(fields.path(name))
    return tuple(map(read_cards, texts))
