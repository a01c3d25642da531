"""Tune the expert's weights by self-play, with TD(λ).

    python -m tests.benchmarks.tuning src/touche_widget/bots/weights.json

Each seat learns to predict, from what it sees after its move, whether its side will win. The deals have
negative seeds, which no other benchmark uses.
"""

import argparse
import json
import math
import random
from collections import defaultdict, deque
from pathlib import Path

import numpy as np
from threadpoolctl import threadpool_limits

from touche_widget import Rules, Shape, State
from touche_widget.bots.expert import as_chance, cards_kept, shortlist
from touche_widget.bots.features import FACTS, JOKER_SQUARE, KINDS, Features, chart_for, features_of
from touche_widget.bots.network import TINY, Weights, evaluate
from touche_widget.engine.rulebook import carry_out

SHARPNESS = np.array([0.6, 1.0, 1.5, 2.2])
NEURONS = 40
LAMBDA = 0.7
MOVES_TRIED = 15
MEMORY = 1500  # games
BATCH = (5, 48)  # kinds of game in a step, and positions of each
STEP_SIZE = (3e-3, 1e-4)

CUSTOM = ["XX\nX.", "X.\nX.\nXX", "XXXX", "XXX\nXXX", "X.X\nXXX\nX.X"]
GAMES = [
    *((13, {"level": level}) for level in range(1, 6)),
    *((1.6, {"level": level, "players": 3}) for level in range(1, 6)),
    *((0.8, {"level": level, "players": players}) for level in range(1, 6) for players in (4, 6)),
    *((0.4, {"level": "advanced", "players": players}) for players in (2, 2, 2, 3, 4)),
    *((0.8, {"rules": Rules(goal=[(Shape.from_text(text), 7 - text.count("X") + 1)])}) for text in CUSTOM),
]


def first_weights(rng):
    """A rough guess, so that the first games are already games."""
    channels = len(SHARPNESS)
    factors = np.zeros(KINDS)
    for held in range(3):
        for unseen in range(3):
            factors[:, :, :2, 3 * held + unseen] = (-2.2, -1.5, -1.2)[unseen]
            factors[:, 0, :2, 3 * held + unseen] *= 0.4 if held else 1
            factors[:, :, 2, 3 * held + unseen] = -0.1 * unseen
    factors[:, :, :2, JOKER_SQUARE] = (-0.5, -2.5)
    pooling = np.stack([np.ones((channels, factors.size)), rng.normal(0, 0.1, (channels, factors.size))])
    summary = np.repeat([0.1, 0.1, 0], channels)
    facts = np.zeros(FACTS)
    facts[[5, 12, 19]] = 0.4, -4, 4  # jokers held, and the figures that each side has to go
    direct = np.concatenate([summary, -summary, facts])
    arrays = (
        np.outer(SHARPNESS, factors),
        SHARPNESS - 1,
        -1.5 * SHARPNESS,
        pooling,
        rng.normal(0, 0.15, (len(direct), NEURONS)),
        rng.normal(0, 0.02, NEURONS),
        direct,
    )
    return Weights(*(array.astype(np.float32) for array in arrays))


def gradient(weights, chart, features, targets):
    """The gradient of the cross-entropy: `network.evaluate`, step by step in reverse."""
    layers = evaluate(weights, chart, features)
    kinds, channels = features.kinds, len(weights.scale)
    error = ((1 + np.tanh(layers.log_odds / 2)) / 2 - targets) / len(targets)
    d_duels = error[:, None] * np.exp(layers.log_odds[:, None] - layers.duels)
    d_neurons = d_duels[..., None] * weights.output * (1 - layers.neurons**2)
    d_inputs = d_neurons @ weights.hidden.T + d_duels[..., None] * weights.direct
    width = 3 * channels
    d_summary = np.concatenate([d_inputs[..., :width].sum(1, keepdims=True), d_inputs[..., width : 2 * width]], 1)
    d_summary = d_summary.transpose(2, 0, 1).reshape(3, channels, *kinds.shape[:2], 1)
    d_totals, d_pools = d_summary[0] / 4, d_summary[1:] / 10
    d_heat = (d_pools * weights.pooling.take(kinds, axis=2)).sum(0) / (1 + layers.heat)
    d_heat += d_totals / (layers.heat.sum(-1, keepdims=True) + TINY)
    d_promise = (d_heat.reshape(-1, kinds.shape[-1]) @ chart.cover).reshape(layers.promise.shape) * layers.promise
    d_factors = d_promise.reshape(-1, d_promise.shape[-1]) @ chart.cover.T

    def by_kind(values, like):
        flat = kinds.ravel().astype(np.intp)
        return np.reshape([np.bincount(flat, row, like.shape[-1]) for row in values.reshape(-1, flat.size)], like.shape)

    return Weights(
        by_kind(d_factors, weights.factors),
        d_promise.sum((1, 2, 3)),
        (d_promise.sum(2) * layers.extra_jokers).sum((1, 2)),
        by_kind(d_pools * np.log1p(layers.heat), weights.pooling),
        np.tensordot(layers.inputs, d_neurons, ([0, 1], [0, 1])),
        np.tensordot(d_duels, layers.neurons, 2),
        np.tensordot(d_duels, layers.inputs, 2),
    )


class Adam:
    def __init__(self):
        self.mean = self.square = 0.0
        self.steps = 0

    def direction(self, slope):
        self.steps += 1
        self.mean = 0.9 * self.mean + 0.1 * slope
        self.square = 0.998 * self.square + 0.002 * slope**2
        return self.mean / (1 - 0.9**self.steps) / (np.sqrt(self.square / (1 - 0.998**self.steps)) + 1e-5)


def descend(weights, slopes, optimisers, size):
    for name, array, slope in zip(Weights._fields, weights, slopes, strict=True):
        step = optimisers[name].direction(slope)
        if name in ("factors", "pooling"):
            # What is learnt of a square at one step of the piles holds for the most part at the others.
            by_step = slope.reshape(*slope.shape[:-1], KINDS[0], -1)
            step = step / 2 + 1.5 * np.tile(optimisers[name, "shared"].direction(by_step.sum(-2)), KINDS[0])
        array -= size * step


def self_play(weights, options, seed, rng):
    """One game, as its chart, the features after each move, and the λ-return of each."""
    state = State.new(seed=seed, **options)
    chart = chart_for(state.position.terms)
    trail = []
    while not state.over:
        view = state.view()
        moves = view.legal_moves()
        if moves[-1].kind == "swap":
            state = state.play(moves[-1])
            continue
        moves = shortlist(view, list(moves), MOVES_TRIED)
        positions = [carry_out(view.position, move)[0] for move in moves]
        features = features_of(view, positions, [cards_kept(view.hand, move) for move in moves])
        odds = evaluate(weights, chart, features).log_odds
        for index, position in enumerate(positions):
            if position.over:
                odds[index] = math.inf if position.winner else -math.inf
        best = int(odds.argmax())
        # Now and then any move is tried, since the analysis has to rate poor moves too.
        pick = rng.randrange(len(moves)) if rng.random() < 0.02 else best
        seen = None if positions[pick].over else [array[pick].copy() for array in features]
        trail.append((view.seat, seen, as_chance(odds[best]), pick == best))
        state = state.play(moves[pick])

    returns = [float(side == state.winner) for side in state.position.terms.side_of_seat]
    rows = []
    for seat, seen, value, was_best in reversed(trail):
        if seen is not None:
            rows.append((*seen, np.float32(returns[seat])))
        returns[seat] = (1 - LAMBDA) * value + LAMBDA * returns[seat] if was_best else value
    return chart, rows


def tune(games, weights=None, seed=0, step_size=STEP_SIZE):
    """Yield the number of games played and the weights, after each game."""
    rng = random.Random(seed)
    weights = weights or first_weights(np.random.default_rng(seed))
    shares, options = zip(*GAMES, strict=True)
    memory = [deque(maxlen=round(MEMORY * 100 * share / sum(shares))) for share in shares]
    charts, optimisers = {}, defaultdict(Adam)
    for game in range(1, games + 1):
        (kind,) = rng.choices(range(len(GAMES)), shares)
        charts[kind], rows = self_play(weights, options[kind], -(seed * 10**7 + game), rng)
        memory[kind] += rows
        if game >= 50:
            slopes = []
            for kind in rng.choices(list(charts), [shares[kind] for kind in charts], k=BATCH[0]):
                *features, targets = map(np.array, zip(*rng.choices(memory[kind], k=BATCH[1]), strict=True))
                slopes.append(gradient(weights, charts[kind], Features(*features), targets))
            size = step_size[1] + (step_size[0] - step_size[1]) * (1 - game / games)
            descend(weights, [np.mean(parts, axis=0) for parts in zip(*slopes, strict=True)], optimisers, size)
        yield game, weights


def save(weights, path):
    lines = (
        f'"{name}": {json.dumps(array.astype(float).round(4).tolist(), separators=(",", ":"))}'
        for name, array in weights._asdict().items()
    )
    path.write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("path", type=Path, help="where the weights go")
    parser.add_argument("--games", type=int, default=16_000)
    arguments = parser.parse_args()
    for game, weights in tune(arguments.games):
        if game % 500 == 0 or game == arguments.games:
            save(weights, arguments.path)
            print(f"{game:,} games", flush=True)


if __name__ == "__main__":
    with threadpool_limits(1):
        main()
