"""Grading a class on lesson 2: `python -m tests.benchmarks.grading 30 300`. The targets are for two idle cores.

`--confine wasm` measures WebAssembly. With `--distinct` no two students have the same text in a function, so nothing
that was judged before can be used again.
"""

import argparse
import contextlib
import re
import tempfile
import threading
import time
from pathlib import Path

import psutil

from tests.grading.notebooks import OFF_BY_ONE, ONE_PAWN_SHORT, Work, with_every_habit
from tests.hand_ins.files import as_zip, named_by
from touche_widget.exercises import grade

TARGETS = {"system": 15, "wasm": 150}  # seconds for 30 hand-ins
CORES = 2


def ten_students():
    """Four who are right, and six with slips. One of those leaves an endless loop in."""
    return [
        *(Work() for _ in range(3)),
        Work().through_colab(),
        Work().replace(*OFF_BY_ONE),
        Work().replace(*ONE_PAWN_SHORT),
        Work().replace("range(1, height)", "range(height)"),
        Work().replace("  corners.append((row, column))", "  corners.append((column, row))"),
        Work(kind="lessons"),
        with_every_habit(),
    ]


def measured(count, folder, confine, distinct):
    """Seconds on the clock, and the most MB that this process and any one of its workers took."""
    ten = [str(work) for work in ten_students()]
    works = [
        re.sub(r"\brow\b", f"row{n}", ten[n % 10]) if distinct and n % 10 != 8 else ten[n % 10] for n in range(count)
    ]
    download = as_zip(folder, named_by("Moodle", {f"Student {n}": {"02.ipynb": work} for n, work in enumerate(works)}))
    me, done, peaks = psutil.Process(), threading.Event(), [0, 0]

    def watch():
        while not done.wait(1):
            peaks[0] = max(peaks[0], me.memory_info().rss)
            for child in me.children(recursive=True):
                with contextlib.suppress(psutil.Error):
                    peaks[1] = max(peaks[1], child.memory_info().rss)

    threading.Thread(target=watch, daemon=True).start()
    started = time.perf_counter()
    grades = grade(download, lesson=2, confine=confine, workers=CORES, progress=False)
    grades.write(folder / "out")
    done.set()
    right = sum(all(each.state == "solved" for each in outcomes.values()) for outcomes in grades.outcomes.values())
    assert (len(grades.outcomes), right) == (count, sum(n % 10 < 4 for n in range(count)))
    return time.perf_counter() - started, *(peak / 1e6 for peak in peaks)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("counts", type=int, nargs="*", default=[30])
    parser.add_argument("--confine", choices=TARGETS, default="system")
    parser.add_argument("--distinct", action="store_true")
    options = parser.parse_args()
    target = TARGETS[options.confine]
    print(f"Hand-ins of lesson 2, on {CORES} cores, confined by {options.confine} (target: {target} s for each 30)")
    for count in options.counts:
        with tempfile.TemporaryDirectory() as folder:
            seconds, own, worker = measured(count, Path(folder), options.confine, options.distinct)
        verdict = "ok" if seconds <= target * count / 30 else "MISSED"
        print(f"  {count}: {seconds:.1f} s  {verdict}; at most {own:.0f} MB, and {worker:.0f} MB for a worker")


if __name__ == "__main__":
    main()
