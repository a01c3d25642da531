"""`patterns.count` on 100,000 boolean masks, against `scipy.ndimage`; then on ten times as many."""

import statistics
import time
import tracemalloc

import numpy as np
from scipy import ndimage

from touche_widget import SHAPES, Shape, patterns

TARGET = 150
TARGET_WITH_EMPTY_SQUARES = 100
MASKS = 100_000
ROUNDS = 5
REPEATS = 10  # of the fast side, since Windows counts CPU time in steps of 16 ms


WITH_EMPTY_SQUARES = [
    Shape.from_text("oXXXo\n\no....\n.X...\n..X..\n...X.\n....o", "open three"),
    Shape.from_text("ooooo\nooXoo\noooXo\noXXXo\nooooo", "glider"),
]


def ours(masks):
    return [patterns.count(masks, shape) for shape in SHAPES.values()]


def with_scipy(masks):
    # scipy at its best: one call for each kernel on the whole stack, in bytes, with no copy of the input.
    pawns = masks.view(np.uint8)
    return [
        sum(
            np.count_nonzero(ndimage.correlate(pawns, kernel[None], mode="constant") == shape.size, axis=(1, 2))
            for kernel in shape.kernels
        )
        for shape in SHAPES.values()
    ]


def hit_or_miss(masks, shape):
    # One call for each kernel on the whole stack. Windows that stick out are left out, as `count` does.
    counts = 0
    for kernel in shape.kernels:
        found = ndimage.binary_hit_or_miss(masks, kernel[None] == 1, kernel[None] == -1)
        rows, columns = (slice(side // 2, 12 - (side - 1) // 2) for side in kernel.shape)
        counts += np.count_nonzero(found[:, rows, columns], axis=(1, 2))
    return counts


def cpu_seconds(function, *arguments, repeats=1):
    start = time.process_time()
    for _ in range(repeats):
        function(*arguments)
    return (time.process_time() - start) / repeats


def working_memory(masks):
    tracemalloc.start()
    counts = patterns.count(masks, "T")
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return (peak - counts.nbytes) / 1e6


def random_masks(number):
    return np.random.default_rng(0).integers(0, 5, (number, 12, 12), dtype=np.uint8) < 2


def main():
    masks, many = random_masks(MASKS), random_masks(10 * MASKS)
    np.testing.assert_array_equal(ours(masks), with_scipy(masks))
    rounds = [
        (cpu_seconds(ours, masks, repeats=REPEATS), cpu_seconds(with_scipy, masks), cpu_seconds(ours, many))
        for _ in range(ROUNDS)
    ]
    fast, slow, tenfold = map(statistics.median, zip(*rounds, strict=True))
    verdict = "ok" if slow / fast >= TARGET else "MISSED"
    print(f"All four shapes in {MASKS:,} masks of 12 × 12; CPU time, median of {ROUNDS} alternating rounds")
    print(f"  count {fast * 1e3:.1f} ms  scipy {slow * 1e3:,.0f} ms  {slow / fast:.0f}× (target: {TARGET}×)  {verdict}")
    print(f"  ten times as many: {tenfold * 1e3:.0f} ms, {tenfold / fast:.1f}× as long")
    print(f"  working memory beside the result: {working_memory(masks):.2f} MB, then {working_memory(many):.2f} MB")
    print("Shapes with squares that must be empty, against binary_hit_or_miss")
    for shape in WITH_EMPTY_SQUARES:
        np.testing.assert_array_equal(patterns.count(masks, shape), hit_or_miss(masks, shape))
        rounds = [
            (cpu_seconds(patterns.count, masks, shape, repeats=REPEATS), cpu_seconds(hit_or_miss, masks, shape))
            for _ in range(ROUNDS)
        ]
        fast, slow = map(statistics.median, zip(*rounds, strict=True))
        verdict = "ok" if slow / fast >= TARGET_WITH_EMPTY_SQUARES else "MISSED"
        print(
            f"  {shape}: count {fast * 1e3:.1f} ms  scipy {slow * 1e3:,.0f} ms  {slow / fast:.0f}× "
            f"(target: {TARGET_WITH_EMPTY_SQUARES}×)  {verdict}"
        )


if __name__ == "__main__":
    main()
