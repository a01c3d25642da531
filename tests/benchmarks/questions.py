"""`compare` in a middle game, and the expert in batches against the expert move by move, in CPU time.

Run it with OPENBLAS_NUM_THREADS=1, or the threads that wait for work count too.
"""

import argparse
import time

from touche_widget import State, bots, compare, simulate
from touche_widget.bots.matches import play_out

LEVELS = ["1", "2", "3", "4", "5", "advanced"]


def timed(function, *arguments, **options):
    start = time.process_time()
    return function(*arguments, **options), time.process_time() - start


def middle_game(level):
    """Halfway through a game between greedy bots, at a turn with no joker in the hand."""
    states = list(play_out(State.new(level=level, seed=1), [bots.greedy] * 2))
    return next(state for state in states[len(states) // 2 :] if "JK" not in state.hand)


def comparing(levels):
    print("compare, all legal moves at 2,000 games each, with greedy; target 3 s")
    for level in levels:
        state = middle_game(level)
        with_joker = state.edit(hands=["JK" if seat == state.turn else None for seat in range(2)])
        results = [timed(compare, each, progress=False) for each in (state, with_joker)]
        print(f"  level {level:<9}", *(f"{len(result.shares):4} moves {seconds:5.2f} s" for result, seconds in results))


def experts(levels, games, replayed):
    print(f"The expert: {games} games through simulate, and {replayed} of them again move by move; target 5×")
    for level in levels:
        simulate([bots.expert] * 2, 4, level, seed=1, workers=1, progress=False)  # It makes the tables.
        runs, seconds = timed(simulate, [bots.expert] * 2, games, level, workers=1, progress=False)
        moves = plain_seconds = 0
        for game in runs.games[:replayed]:
            states, taken = timed(list, play_out(game.opening, [bots.expert] * 2))
            assert tuple(state.last.move for state in states) == game.moves, game.seed
            moves, plain_seconds = moves + len(states), plain_seconds + taken
        batched, plain = seconds / runs.table["moves"].sum(), plain_seconds / moves
        print(
            f"  level {level:<9} {seconds / games:.3f} s a game, {1000 * batched:.2f} ms a move "
            f"against {1000 * plain:.2f} ms: {plain / batched:.1f}×, the same moves"
        )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("what", choices=["compare", "expert"])
    parser.add_argument("--levels", nargs="+", default=LEVELS[:5], choices=LEVELS)
    parser.add_argument("--games", type=int, default=64)
    parser.add_argument("--replayed", type=int, default=12)
    arguments = parser.parse_args()
    if arguments.what == "compare":
        comparing(arguments.levels)
    else:
        experts(arguments.levels, arguments.games, arguments.replayed)


if __name__ == "__main__":
    main()
