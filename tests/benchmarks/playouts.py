"""Random playouts through the public `State` API, against the same loop in python-chess."""

import random
import statistics
import time

import chess

from touche_widget import State

TARGET = 2.0
SLICES = 31
SECONDS = 0.1


def touche_game(level, rng):
    state, moves = State.new(players=2, level=level, seed=rng.getrandbits(32)), 0
    while not state.over:
        state = state.play(rng.choice(state.legal_moves()))
        moves += 1
    return moves


def chess_game(_level, rng):
    # Chess is spared its costly tests for a draw: a game just stops after 200 moves.
    board, moves = chess.Board(), 0
    while moves < 200 and (legal := list(board.legal_moves)):
        board.push(rng.choice(legal))
        moves += 1
    return moves


def moves_per_second(game, level, rng):
    start, moves = time.process_time(), 0
    while time.process_time() - start < SECONDS:
        moves += game(level, rng)
    return moves / (time.process_time() - start)


def main():
    rng = random.Random(0)
    print(f"Moves per second, median of {SLICES} alternating slices (target: {TARGET}× python-chess)")
    for level in range(1, 6):
        touche_game(level, rng)
        pairs = [[moves_per_second(game, level, rng) for game in (touche_game, chess_game)] for _ in range(SLICES)]
        ours, theirs = map(statistics.median, zip(*pairs, strict=True))
        # The two halves of a pair run back to back, so a busy machine slows them alike.
        ratio = statistics.median(mine / other for mine, other in pairs)
        verdict = "ok" if ratio >= TARGET else "MISSED"
        print(f"  level {level}: {ours:8,.0f}  python-chess {theirs:8,.0f}  {ratio:.2f}×  {verdict}")


if __name__ == "__main__":
    main()
