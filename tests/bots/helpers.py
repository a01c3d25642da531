"""Games of every kind, for tests that must hold in all of them."""

import random

from touche_widget import BoardLayout, Rules, Shape, State, bots
from touche_widget.engine.cards import ORDINARY_CARDS

STRIP = BoardLayout([(ORDINARY_CARDS * 2)[row * 26 : row * 26 + 26] for row in range(4)])
"""Another size, and no joker squares."""

KINDS_OF_GAME = {
    **{f"level {level}": {"level": level} for level in (1, 2, 3, 4, 5, "advanced")},
    **{f"{players} players": {"players": players, "level": 5} for players in (3, 4, 6)},
    "free play": {"rules": Rules(free_play=True)},
    "own layout": {"level": 3, "rules": Rules(board=STRIP)},
    "own shapes": {"rules": Rules(goal=[(Shape.from_text("X.\nX.\nXX", name="L"), 2), (Shape.from_text("XX"), 3)])},
}


def states_of_a_game(seed=1, **options):
    """Every position before the end of a game between greedy bots."""
    state = State.new(seed=seed, **options)
    while not state.over:
        yield state
        state = state.play(bots.greedy(state.view()))


def with_other_hidden_cards(state, seed):
    """The same state to the mover, with the other hands, all piles and the seed changed."""
    deal, seat = state.deal, state.turn
    hidden = [card for cards in (*deal.piles, *deal.hands[:seat], *deal.hands[seat + 1 :]) for card in cards]
    random.Random(seed).shuffle(hidden)
    hands = tuple(hand if s == seat else tuple(hidden.pop() for _ in hand) for s, hand in enumerate(deal.hands))
    piles = tuple(tuple(hidden.pop() for _ in pile) for pile in deal.piles)
    return State(state.position, deal._replace(hands=hands, piles=piles, seed=deal.seed + 1 + seed), state.last)
