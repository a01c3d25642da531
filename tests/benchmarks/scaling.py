"""A whole tournament, start-up included, on one core and on two."""

import statistics
import time

from touche_widget import bots, tournament

TARGET = 1.6
ROUNDS = 3
GAMES = 80


def capturer(view):
    """A bot as a student might write it, so that the processes for such bots are measured too."""
    captures = [move for move in view.legal_moves() if move.touche and move.card != "JK"]
    return captures[0] if captures else bots.greedy(view)


def timed(workers):
    start = time.perf_counter()
    entrants = [capturer, bots.greedy, bots.expert]
    result = tournament(entrants, GAMES, level=[1, 2, 3, 4, 5], workers=workers, progress=False)
    return time.perf_counter() - start, result.games


def main():
    print(f"{3 * GAMES} games, median of {ROUNDS} alternating runs (target: {TARGET}× as fast on two cores)")
    runs = [[timed(workers) for workers in (1, 2)] for _ in range(ROUNDS)]
    one, two = (statistics.median(seconds for seconds, _ in column) for column in zip(*runs, strict=True))
    same = all(games == runs[0][0][1] for pair in runs for _, games in pair)
    verdict = "ok" if one / two >= TARGET else "MISSED"
    print(f"  one worker {one:.1f} s, two workers {two:.1f} s: {one / two:.2f}×  {verdict}")
    print(f"  the games are {'the same' if same else 'NOT THE SAME'} in every run")


if __name__ == "__main__":
    main()
