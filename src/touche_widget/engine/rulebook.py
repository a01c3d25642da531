"""The rules of Touché: one turn, from start to end. docs/reference/rules.md says in words what this code does.

`play_turn` is the whole turn. Its parts follow in order:

    1. What is legal        2. What a move does        3. What is crowned        4. Who wins, and what is drawn

What is settled before the first turn is in `terms.py` (the sides, and the goal of each level) and in `deal.py`.

A set of squares has the type `Bits`. Read `a | b` as "in a or in b", `a & b` as "in both", and `a & ~b` as
"in a but not in b". An empty set is false, so `if square & pawns` asks "is there a pawn on the square?".
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence

from . import refusals
from .cards import JOKER, Card
from .deal import Deal
from .holding import Holding
from .moves import PASS, Move, bare_square, make_move, unwrapped
from .outcome import Outcome
from .position import Position
from .sides import Side
from .squares import Square
from .tables import bits
from .tables.bits import Bits
from .tables.crowning_search import CrowningSearch
from .tables.placements import Crowning, Figure, Placement, PlacementTable, placement_table
from .terms import Terms

QUIET_TURNS_FOR_A_DRAW = 300


def play_turn(position: Position, deal: Deal, wish: object) -> tuple[Position, Deal, Outcome]:
    """Check a move, carry it out, and draw a new card for the one that was played."""
    move = accept(position, deal.hands[position.turn], wish)
    after, outcome = carry_out(position, move)
    return after, deal if move.card is None else deal.spend(position.turn, move.card), outcome


# 1. What is legal


def open_squares(position: Position) -> Bits:
    """Where the mover may put a pawn: never on a pawn of its own side, and never on a crown."""
    return position.terms.layout.all_bits & ~(position.mover.pawns | position.crowns)


def is_dead(position: Position, card: Card) -> bool:
    """A card is dead when it has no square left to go on."""
    return not position.terms.moves.reach[card] & open_squares(position)


def legal_moves(position: Position, hand: Sequence[Card]) -> tuple[Move, ...]:
    """Card moves in the order of the hand, then claims, then swaps or the pass."""
    if position.over:
        return ()
    table, mover = position.terms.moves, position.mover
    closed = mover.pawns | position.crowns
    moves, dead_cards = table.card_moves(hand, closed, position.pawns)
    can_place = bool(moves)
    if mover.claims and (claims := mover.claims & ~position.pawns):
        moves += table.claims(claims)
    if not position.swapped:
        for card in dead_cards:
            moves.append(table.swaps[card])
    elif not can_place:
        moves.append(PASS)
    return tuple(moves)


def accept(position: Position, hand: Sequence[Card], wish: object) -> Move:
    """Refuse a move, or give it as it is recorded: with a card for a bare square, and a `!` only on a capture."""
    if position.over:
        raise refusals.round_over()
    move = wish if isinstance(wish, Move) else _read(position, hand, wish)
    terms = position.terms
    if terms.rules.free_play and move.card not in (None, JOKER):
        move = make_move(move.kind, JOKER, move.square, move.touche, move.figures)
    card, square = move.card, move.square
    if card is not None and card not in hand:
        raise refusals.not_in_hand(card=card)
    if square is None:
        if card is None:
            _check_pass(position, hand)
        else:
            _check_swap(position, card)
        return move
    target = terms.layout.bit.get(square) or refusals.on_the_board(terms.layout, square)
    if card is None:
        _check_claim(position, square, target)
    elif not target & terms.moves.reach[card]:
        raise refusals.wrong_square(card=card, squares=terms.layout.squares_of(card), square=square)
    call = False
    if target & position.pawns:
        _check_open(position, square, target)
        call = move.touche or terms.rules.auto_call
    return move if call == move.touche else make_move(move.kind, card, square, call, move.figures)


def _check_open(position: Position, square: str, target: Bits) -> None:
    if target & position.mover.pawns:
        raise refusals.own_pawn(square=square)
    if target & position.crowns:
        raise refusals.crowned_pawn(square=square)


def _check_claim(position: Position, square: Square, target: Bits) -> None:
    """An empty joker square needs no card, but only for the last pawn of a figure."""
    if card := position.terms.layout.card_at(square):
        raise refusals.no_joker_square(square=square, card=card)
    if target & position.pawns:
        raise refusals.claim_taken(square=square)
    if not target & position.mover.claims:
        raise refusals.claim_no_figure(square=square, shapes=position.mover.wanted.shapes)


def _check_swap(position: Position, card: Card) -> None:
    """Once a turn, you may swap a dead card."""
    if position.swapped:
        raise refusals.second_swap()
    if squares := position.terms.moves.reach[card] & open_squares(position):
        raise refusals.live_card(card=card, squares=position.terms.layout.squares_in(squares)[:2])


def _check_pass(position: Position, hand: Sequence[Card]) -> None:
    """You may pass only after a swap, and only when no card can be placed."""
    if not all(is_dead(position, card) for card in hand):
        raise refusals.pass_with_move()
    if not position.swapped:
        raise refusals.pass_before_swap()


def _read(position: Position, hand: Sequence[Card], wish: object) -> Move:
    """A bare square means a claim where one fits, or else the square's own card. A joker is never spent unasked."""
    wish = unwrapped(wish)
    if not (bare := bare_square(wish)):
        return Move(wish)
    (square, rest), terms = bare, position.terms
    target = refusals.on_the_board(terms.layout, square)
    _check_open(position, square, target)
    card = JOKER if terms.rules.free_play else terms.layout.card_at(square)
    if card is None or target & position.mover.claims & ~position.pawns:
        return Move(f"*@{square}{rest}")
    if card not in hand:
        raise refusals.needs_card(square=square, card=card)
    return Move(f"{card}@{square}{rest}")


# 2. What a move does


def carry_out(position: Position, move: Move) -> tuple[Position, Outcome]:
    """The position after a move that was accepted, and what the move did."""
    terms, seat = position.terms, position.turn
    own = seat % len(position.holdings)
    mover = position.holdings[own]
    square = _square_won(position, move)
    if not square:
        if move.kind == "swap":  # The turn goes on.
            return position._replace(swapped=True), Outcome(move, seat, mover.side)
        outcome = Outcome(move, seat, mover.side, forgotten_call=move.kind == "place")
        return _after_quiet_turn(position, position.holdings, position.pawns), outcome

    holdings, captured = [*position.holdings], None
    if move.touche:
        for index, holding in enumerate(holdings):
            if square & holding.pawns:
                holdings[index], captured = _without_pawn(holding, square), holding.side
    holdings[own], counting = _with_pawn(mover, square)
    if not counting and not move.figures:
        after = _after_quiet_turn(position, tuple(holdings), position.pawns | square)
        return after, Outcome(move, seat, mover.side, captured)

    named, search = _crown_named(terms, move, holdings[own], counting)
    figures = named + search.first_with_most_figures()
    holdings[own] = crowned(terms, holdings[own], figures)
    return judged_position(terms, tuple(holdings), (seat + 1) % terms.players), Outcome(
        move, seat, mover.side, captured, figures
    )


def _square_won(position: Position, move: Move) -> Bits:
    """Where the move puts a pawn. That is nowhere for a swap, a pass, or a capture without the call "Touché!"."""
    square = 0 if move.square is None else position.terms.layout.bit[move.square]
    if move.touche or not square & position.pawns:
        return square
    if move.figures:
        raise refusals.figure_without_call(square=move.square)
    return 0


def _with_pawn(holding: Holding, square: Bits) -> tuple[Holding, list[Bits]]:
    """Put a pawn down, and list the placements that count now. Only those through the new pawn have changed."""
    side, pawns, figures, crowns, wanted, claims = holding
    pawns |= square
    counting = []
    for placement in wanted.nearly_standing(square, pawns):
        if may_join(placement, figures):
            if joker_square := placement & ~pawns:
                claims |= joker_square
            else:
                counting.append(placement)
    return Holding(side, pawns, figures, crowns, wanted, claims), counting


def _without_pawn(holding: Holding, square: Bits) -> Holding:
    """Throw a pawn off. Its side may lose a claim by that, but never gains one."""
    side, pawns, figures, crowns, wanted, claims = holding
    pawns &= ~square
    return Holding(side, pawns, figures, crowns, wanted, claims and _claims(claims, wanted, pawns, figures))


# 3. What is crowned
#
# A placement counts if it stands, its shape is wanted, and it may join the side's figures. After each new pawn the
# side crowns until nothing counts any more, or until it has reached the goal.


def wanted_after(terms: Terms, figures: Sequence[Figure]) -> PlacementTable:
    """The shapes that a side with these figures may crown next, with their placements. None are, past the goal."""
    for shapes, count in terms.stages:
        if len(figures) < count:
            if len(shapes) > 1:  # Level 5: each figure has a different shape.
                made = [figure.shape.name for figure in figures]
                shapes = tuple([shape for shape in shapes if shape.name not in made])
            return placement_table(terms.layout, shapes)
        figures = figures[count:]
    return placement_table(terms.layout, ())


def may_join(placement: Bits, figures: Iterable[Figure]) -> bool:
    """The overlap rule: a placement shares at most one square with each figure, taken one at a time."""
    for figure in figures:  # noqa: SIM110 (a plain loop takes half the time of all())
        if (placement & figure.bits).bit_count() > 1:
            return False
    return True


def _claims(joker_squares: Bits, wanted: PlacementTable, pawns: Bits, figures: Crowning) -> Bits:
    """Those of the joker squares where one more pawn would finish a placement that counts."""
    claims = 0
    for square, placement in wanted.lacking_one_of(joker_squares, pawns):
        if may_join(placement, figures):
            claims |= square
    return claims


def named_figure(terms: Terms, holding: Holding, squares: Sequence[Square]) -> Figure:
    """The figure on these squares. It is refused if it does not count."""
    if not holding.wanted.shapes:
        raise refusals.past_the_goal(squares=squares)
    placement = holding.wanted.placement_on(squares)
    if placement is None:
        raise refusals.unwanted_shape(squares=squares, side=holding.side, shapes=holding.wanted.shapes)
    if missing := placement.bits & ~holding.pawns:
        raise refusals.not_standing(squares=squares, side=holding.side, missing=terms.layout.squares_in(missing))
    for figure in holding.figures:
        if not may_join(placement.bits, [figure]):
            raise refusals.overlap(squares=squares, figure=figure.squares)
    return Figure(holding.side, *placement)


def _crown_named(terms: Terms, move: Move, mover: Holding, counting: list[Bits]) -> tuple[Crowning, CrowningSearch]:
    """The figures that a move names are crowned first, in the order written. The search finds the rest."""
    named: Crowning = ()
    for squares in move.figures:
        figure = named_figure(terms, mover, squares)
        mover = crowned(terms, mover, (figure,))
        named += (figure,)
    return named, ways_to_crown(terms, mover, None if named else counting)


def ways_to_crown(terms: Terms, holding: Holding, counting: list[Bits] | None = None) -> CrowningSearch:
    """Where there is a choice, a side gets the most figures, and among equals the first in reading order."""
    return CrowningSearch(terms, holding, counting, wanted_after, may_join)


def crownings(position: Position, move: Move) -> Iterator[Crowning]:
    """Each way in which a move can crown the most figures, after those that it names."""
    square = _square_won(position, move)
    if not square:
        return iter([()])
    named, search = _crown_named(position.terms, move, *_with_pawn(position.mover, square))
    return (named + rest for rest in search.all_with_most_figures())


def crowned(terms: Terms, holding: Holding, added: Crowning) -> Holding:
    """Put crowns on some figures. That can change which shapes are wanted, and what can be claimed."""
    figures = holding.figures + added
    crowns = holding.crowns | bits.union([figure.bits for figure in added])
    wanted = wanted_after(terms, figures)
    # Only a next stage can bring new claims: within one, fewer and fewer placements count.
    joker_squares = holding.claims if len(terms.stages) == 1 else terms.layout.joker_bits
    claims = joker_squares and _claims(joker_squares, wanted, holding.pawns, figures)
    return Holding(holding.side, holding.pawns, figures, crowns, wanted, claims)


def uncrowned(terms: Terms, side: Side, pawns: Bits = 0) -> Holding:
    """A side with these pawns, before anything is crowned."""
    wanted = wanted_after(terms, ())
    return Holding(side, pawns, (), 0, wanted, _claims(terms.layout.joker_bits, wanted, pawns, ()))


# 4. Who wins, and what is drawn


def has_won(terms: Terms, holding: Holding) -> bool:
    """The first side to reach the goal wins the round."""
    return len(holding.figures) == terms.goal


def live_placements(holding: Holding, all_crowns: Bits) -> Iterator[Placement]:
    """What could still come to count: it has a wanted shape, no other side's crown blocks it, and it may join."""
    blocked = all_crowns & ~holding.crowns
    for placement in holding.wanted.placements:
        if not placement.bits & blocked and may_join(placement.bits, holding.figures):
            yield placement


def judged_position(terms: Terms, holdings: tuple[Holding, ...], turn: int) -> Position:
    """The position after a crowning or an edit. A win comes first; else it is a draw if nothing can count any more."""
    pawns = crowns = 0
    winner = None
    for holding in holdings:
        pawns |= holding.pawns
        crowns |= holding.crowns
        if has_won(terms, holding):
            winner = holding.side
    over = winner is not None or not any(any(live_placements(holding, crowns)) for holding in holdings)
    return Position(terms, holdings, pawns, crowns, turn, False, 0, winner, over)


def _after_quiet_turn(position: Position, holdings: tuple[Holding, ...], pawns: Bits) -> Position:
    """The position after a turn that crowned nothing. Too many of those in a row are a draw."""
    terms, quiet_turns = position.terms, position.quiet_turns + 1
    turn, is_drawn = (position.turn + 1) % terms.players, quiet_turns >= QUIET_TURNS_FOR_A_DRAW
    return Position(terms, holdings, pawns, position.crowns, turn, False, quiet_turns, None, is_drawn)


def empty_board(terms: Terms, turn: int) -> Position:
    """The position at the start of a round."""
    return judged_position(terms, tuple([uncrowned(terms, side) for side in terms.sides]), turn)
