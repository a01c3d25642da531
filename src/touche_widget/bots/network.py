"""From the features of a position to the odds of winning it.

The promise of a placement is a product, with one factor for each of its squares: about 1 for a pawn of
its side, less for a card in the hand, less again for a card still to be drawn, and little for one that
is gone. The heat of a square is the promise of all live placements through it. That is done in a few
channels, from far-sighted to short-sighted, and a small neural network weighs the heat of the viewer's
side against that of each rival. `tests/benchmarks/tuning.py` finds all of the numbers by self-play.
"""

from __future__ import annotations

import json
from functools import cache
from importlib import resources
from typing import NamedTuple

import numpy as np

from .features import Chart, Features, Floats

TINY = 1e-6


class Weights(NamedTuple):
    """All that the expert has learnt."""

    factors: Floats  # channel, kind: the logarithm of a square's factor
    scale: Floats  # channel: the logarithm of a factor that each placement has
    second_joker: Floats  # channel: the same for each empty joker square but one, as only the last is free
    pooling: Floats  # pool, channel, kind: what the heat on a kind of square is worth
    hidden: Floats  # input, neuron
    output: Floats  # neuron
    direct: Floats  # input: a way round the neurons, which keeps positions unlike any seen in a sane order


@cache
def tuned_weights() -> Weights:
    text = resources.files(__package__).joinpath("weights.json").read_text(encoding="utf-8")
    return Weights(**{name: np.array(values, np.float32) for name, values in json.loads(text).items()})


class Layers(NamedTuple):
    """Each step of the sum. Playing needs only the last; tuning needs them all."""

    extra_jokers: Floats  # position, placement
    promise: Floats  # channel, position, side, placement
    heat: Floats  # channel, position, side, square
    inputs: Floats  # position, rival, input
    neurons: Floats  # position, rival, neuron
    duels: Floats  # position, rival: the log-odds of finishing before that rival
    log_odds: Floats  # position


def evaluate(weights: Weights, chart: Chart, features: Features) -> Layers:
    """Work out, for a batch of positions, the log-odds that the viewer's side wins."""
    kinds, live, claimable, facts = features
    count, sides, squares = kinds.shape
    channels = len(weights.scale)

    extra_jokers = np.maximum(claimable.astype(np.float32) @ chart.cover[chart.joker_squares] - 1, 0)
    promise = weights.factors.take(kinds, axis=1).reshape(-1, squares) @ chart.cover
    promise = promise.reshape(channels, count, sides, -1)
    promise += (weights.scale[:, None, None] + weights.second_joker[:, None, None] * extra_jokers)[:, :, None]
    # A shape of hundreds of pawns must not overflow, nor sink into the slow range of tiny floats.
    np.exp(promise.clip(-60, 20, out=promise), out=promise)
    promise *= live
    heat = (promise.reshape(channels * count * sides, -1) @ chart.cover.T).reshape(channels, count, sides, squares)

    totals = np.log(heat.sum(axis=-1) + TINY) / 4
    pools = (weights.pooling.take(kinds, axis=2) * np.log1p(heat)).sum(axis=-1) / 10
    summary = np.concatenate([totals, *pools]).transpose(1, 2, 0)
    return Layers(extra_jokers, promise, heat, *weigh(weights, summary, facts))


def weigh(weights: Weights, summary: Floats, facts: Floats) -> tuple[Floats, Floats, Floats, Floats]:
    """The last four layers, from a summary of the heat for each position and side."""
    rivals = summary[:, 1:]
    inputs = np.concatenate([summary[:, :1].repeat(rivals.shape[1], axis=1), rivals, facts], axis=-1)
    neurons = np.tanh(inputs @ weights.hidden)
    duels = neurons @ weights.output + inputs @ weights.direct
    return inputs, neurons, duels, -np.logaddexp.reduce(-duels, axis=1)
