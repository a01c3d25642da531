"""A round to play through in the browser, worked out beforehand."""

from touche_widget import State, bots


def greedy_round(seed, players=2):
    """The final state and the moves of a round at level 1, with a capture, a joker and a claim among them."""
    state, moves = State.new(players, seed=seed), []
    while not state.over:
        moves.append(bots.greedy(state.view()))
        state = state.play(moves[-1])
    assert any(move.touche for move in moves)
    assert {"JK", None} <= {move.card for move in moves if move.square}
    return state, moves
