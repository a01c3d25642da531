"""How often the checker proves a planted fault, and how often its hint then says something untrue.

python -m tests.benchmarks.words [samples of each kind] [seed] [--all]

Each untrue hint is printed; with --all, so is each fault that is not proven.
"""

import sys
from collections import Counter

from tests.patterns.planted_faults import samples, verdict_on


def measure(faults_each, count, seed, show_all):
    tally = Counter()
    for style, faults in samples(count, faults_each, seed):
        verdict = verdict_on(style, faults)
        tally.update(verdict.untruths)
        tally.update({"detectors": 1, "proven": verdict.proven, "name lines": verdict.names_lines})
        tally.update({"followed by their words": verdict.followed, "give a choice of lines": verdict.has_choice})
        if verdict.untruths or (show_all and not verdict.proven):
            lines = [(fault.line, fault.text.strip()) for fault in faults]
            print(style, lines, verdict.untruths, verdict.hint, flush=True)
    counts = ", ".join(f"{number} {what}" for what, number in tally.items())
    print(f"{faults_each} planted: {tally['proven'] / tally['detectors']:.0%} proven ({counts})", flush=True)


if __name__ == "__main__":
    numbers = [int(argument) for argument in sys.argv[1:] if argument.isdigit()]
    count, seed = [*numbers, *(1000, 0)[len(numbers) :]]
    for faults_each in (1, 2):
        measure(faults_each, count, seed, "--all" in sys.argv and faults_each == 1)
