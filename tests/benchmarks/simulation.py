"""`simulate` against random playouts in python-chess and in OpenSpiel's connect four, in moves per CPU second."""

import argparse
import random
import resource
import statistics
import time

import pyspiel

from tests.benchmarks.playouts import chess_game, moves_per_second
from touche_widget import simulate

LEVELS = ["1", "2", "3", "4", "5", "advanced"]
CONNECT_FOUR = pyspiel.load_game("connect_four")
TARGETS = {"random": 50, "greedy": 25}


def connect_four_game(_level, rng):
    state, moves = CONNECT_FOUR.new_initial_state(), 0
    while not state.is_terminal():
        state.apply_action(rng.choice(state.legal_actions()))
        moves += 1
    return moves


def beside_chess(measure, rng, repeats):
    """Moves per second, and the ratio to python-chess just before and after; each the median."""
    speeds, ratios = [], []
    for _ in range(repeats):
        before = [moves_per_second(chess_game, None, rng) for _ in range(2)]
        speeds.append(measure())
        after = [moves_per_second(chess_game, None, rng) for _ in range(2)]
        ratios.append(speeds[-1] / statistics.mean(before + after))
    return statistics.median(speeds), statistics.median(ratios)


def speed(games, repeats, bots, levels):
    rng = random.Random(0)
    print(f"Moves per CPU second in {games:,} two-player games, and as a multiple of python-chess; median of {repeats}")
    moves, ratio = beside_chess(lambda: moves_per_second(connect_four_game, None, rng), rng, 3 * repeats)
    print(f"  OpenSpiel, connect four {moves:10,.0f} {ratio:6.1f}×")
    for bot in bots:
        for level in levels:

            def measure(bot=bot, level=level):
                start = time.process_time()
                runs = simulate([bot, bot], games, level, rng.getrandbits(32), progress=False)
                return runs.table["moves"].sum() / (time.process_time() - start)

            moves, ratio = beside_chess(measure, rng, repeats)
            verdict = "ok" if ratio >= TARGETS[bot] else "MISSED"
            print(f"  {bot}, level {level:<9} {moves:10,.0f} {ratio:6.1f}×  target {TARGETS[bot]}×  {verdict}")


def memory(games):
    start = time.process_time()
    runs = simulate(["random", "random"], games, progress=False)
    megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    print(
        f"{len(runs.games):,} random games took {time.process_time() - start:.0f} s of CPU time, "
        f"and the whole process at most {megabytes:.0f} MB (target for a million: 1,000 MB)"
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=10_000)
    parser.add_argument("--repeats", type=int, default=3)
    parser.add_argument("--bots", nargs="+", default=list(TARGETS), choices=TARGETS)
    parser.add_argument("--levels", nargs="+", default=LEVELS, choices=LEVELS)
    parser.add_argument("--memory", action="store_true", help="play a million games instead (on Linux)")
    arguments = parser.parse_args()
    if arguments.memory:
        memory(1_000_000)
    else:
        speed(arguments.games, arguments.repeats, arguments.bots, arguments.levels)


if __name__ == "__main__":
    main()
