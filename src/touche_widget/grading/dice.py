"""In a student's process: making every random number the same in each run, so that a notebook always gets one mark."""

from __future__ import annotations

import os
import random
from typing import Any

import numpy as np

_source = random.Random(0)
_seed = random.Random.seed


def take_over_the_dice() -> None:
    """A generator that is made without a seed asks the system for one. From now on it gets one of ours."""

    def seed(generator: random.Random, value: Any = None, version: int = 2) -> None:
        _seed(generator, _source.getrandbits(64) if value is None else value, version)

    shared = random.random.__self__  # type: ignore[attr-defined]
    vars(random)["_urandom"] = vars(os)["urandom"] = _source.randbytes
    vars(random)["seed"] = lambda a=None, version=2: seed(shared, a, version)
    random.Random.seed = lambda self, a=None, version=2: seed(self, a, version)  # type: ignore[method-assign]


def start_the_dice_again() -> None:
    _source.seed(0)
    random.seed(0)
    np.random.seed(0)  # noqa: NPY002 - It is the one that students use.
