"""`patterns.trace` of nested loops on 12 × 12, packed for the board, against the standard library's `trace`."""

import statistics
import trace

import numpy as np

from tests.benchmarks.counting import cpu_seconds
from touche_widget import SHAPES, patterns
from touche_widget.game.tracer import PackedTrace

TARGET_SECONDS = 1.0
ROUNDS = 5


def squares(mask):
    found = []
    for row in range(11):
        for column in range(11):
            if mask[row, column] and mask[row][column + 1] and mask[row + 1, column : column + 2].all():
                found.append((row, column))
    return found


def ts(mask):
    found = []
    for cells in SHAPES["T"].orientations:
        height, width = np.max(cells, axis=0) + 1
        for row in range(13 - height):
            for column in range(13 - width):
                pawns = 0
                for down, right in cells:
                    pawns += int(mask[row + down][column + right])
                if pawns == len(cells):
                    found.append([(row + down, column + right) for down, right in cells])
    return found


def measure(detector, mask):
    def ours():
        return PackedTrace(patterns.trace(detector, mask, time_limit=None))

    def counting_lines():
        trace.Trace(trace=False).runfunc(detector, mask)

    rounds = [(cpu_seconds(ours), cpu_seconds(counting_lines)) for _ in range(ROUNDS)]
    seconds, peer = map(statistics.median, zip(*rounds, strict=True))
    verdict = "ok" if seconds <= TARGET_SECONDS else "MISSED"
    print(
        f"  {detector.__name__}: {len(ours().trace.steps):,} steps in {seconds:.2f} s "
        f"(target: {TARGET_SECONDS:g} s), {seconds / max(peer, 1e-4):.0f}× only counting lines  {verdict}"
    )


def main():
    mask = np.random.default_rng(0).random((12, 12)) < 0.6
    print(f"Nested loops on 12 × 12; CPU time, median of {ROUNDS} alternating rounds")
    for detector in (squares, ts):
        measure(detector, mask)


if __name__ == "__main__":
    main()
