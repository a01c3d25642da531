"""Do the win chances of `analyse` come true? Measured on fresh games in which every seat takes the best move.

Positions of one game share its outcome, so the intervals come from resampling whole games.
"""

import argparse
import random

import numpy as np
from scipy.optimize import brentq
from scipy.special import expit, logit
from threadpoolctl import threadpool_limits

from touche_widget import State, bots
from touche_widget.bots.analysis import OPTIMISM

BINS = 10
FIRST_SEED = 10**7  # Tuning uses negative seeds.


def forecasts(seed, players, level, any_move):
    """The (chance, won) pairs of one game.

    With `any_move`, one move in the game is picked at random, and only its chance is kept.
    """
    rng = random.Random(seed)
    state, said = State.new(players, level, seed), []
    odd_turn = rng.randrange(40) if any_move else None
    while not state.over:
        rows = bots.analyse(state.view())
        row = rng.choice(rows) if len(said) == odd_turn else rows[0]
        said.append((row.chance, state.side))
        state = state.play(row.move)
    return [(chance, side == state.winner) for chance, side in (said[odd_turn : odd_turn + 1] if any_move else said)]


def sums(pairs):
    """For each bin: how many forecasts, their sum, how many came true, and the squared error."""
    table = np.zeros((BINS, 4))
    for chance, won in pairs:
        table[min(int(chance * BINS), BINS - 1)] += 1, chance, won, (chance - won) ** 2
    return table


def report(title, games, detailed):
    per_game = np.array([sums(pairs) for pairs in games])
    count, said, won, squared = per_game.sum(axis=0).T
    base_rate = won.sum() / count.sum()
    print(
        f"{title}: {len(games):,} games, {count.sum():,.0f} forecasts; "
        f"mean gap {100 * abs(said - won).sum() / count.sum():.1f} points; "
        f"Brier score {squared.sum() / count.sum():.3f} (always {base_rate:.0%}: {base_rate * (1 - base_rate):.3f})"
    )
    if detailed:
        rng = np.random.default_rng(0)
        samples = np.array([rng.choice(per_game, len(games)).sum(axis=0) for _ in range(500)])
        low, high = np.percentile(samples[..., 2] / np.maximum(samples[..., 0], 1), [2.5, 97.5], axis=0)
        for b in np.flatnonzero(count):
            print(
                f"  said {said[b] / count[b]:5.1%}  won {won[b] / count[b]:5.1%} "
                f"({low[b]:5.1%} to {high[b]:5.1%})  {count[b]:7,.0f} forecasts"
            )


def fit(games):
    """The `OPTIMISM` with which the chances add up to the wins, on deals that are not used to measure them."""
    pairs = [pair for game in range(games) for pair in forecasts(-FIRST_SEED - game, 2, game % 5 + 1, False)]
    said, won = np.array(pairs).T
    shift = brentq(lambda shift: expit(logit(said) - shift).sum() - won.sum(), -2, 2)
    print(f"OPTIMISM = {OPTIMISM + shift:.2f}")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--games", type=int, default=1000, help="with two players; other kinds of game get fewer")
    parser.add_argument("--fit", action="store_true", help="find analysis.OPTIMISM for new weights instead")
    arguments = parser.parse_args()
    games = arguments.games
    if arguments.fit:
        fit(games)
        return
    print("The mean gap is between chance said and share won, over ten bins (expected calibration error).")
    kinds = [
        ("2 players, levels 1–5, best move", games, 2, False),
        ("2 players, levels 1–5, any move", games // 2, 2, True),
        ("3 players, levels 1–5, best move", games // 4, 3, False),
        ("4 players, levels 1–5, best move", games // 4, 4, False),
    ]
    for number, (title, count, players, any_move) in enumerate(kinds, 1):
        played = [forecasts(number * FIRST_SEED + game, players, game % 5 + 1, any_move) for game in range(count)]
        report(title, played, detailed=number == 1)


if __name__ == "__main__":
    with threadpool_limits(1):
        main()
