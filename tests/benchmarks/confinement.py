"""A class's tournament, start-up and the probe included, confined and not. Add `wasm` to time that way too."""

import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

TARGET = 1.2
ROUNDS = 3
BOTS, GAMES = 6, 20
BOT = """\
from touche_widget import patterns

def bot(view):
    heat = patterns.heatmap(view, view.side)
    return max(view.legal_moves(), key=lambda move: (heat[move.square.cell] if move.square else 0) + view.rng.random())
"""
PROGRAM = f"""
import hashlib, sys
from touche_widget import tournament
result = tournament(sys.argv[1], {GAMES}, progress=False, confine=sys.argv[2])
assert result.complete and not any(result.forfeits.values()), result
print(hashlib.sha256(repr([game.moves for game in result.games]).encode()).hexdigest())
"""


def timed(folder, way):
    start = time.perf_counter()
    games = subprocess.run([sys.executable, "-c", PROGRAM, folder, way], stdout=subprocess.PIPE, check=True).stdout
    return time.perf_counter() - start, games


def main():
    ways = ["none", "system", *sys.argv[1:]]
    print(f"{BOTS} bot files, {GAMES} games a pairing, median of {ROUNDS} alternating runs (target: {TARGET}× at most)")
    with tempfile.TemporaryDirectory() as folder:
        for number in range(BOTS):
            Path(folder, f"bot{number}.py").write_text(BOT)
        runs = [[timed(folder, way) for way in ways] for _ in range(ROUNDS)]
    free, *confined = (statistics.median(seconds for seconds, _ in column) for column in zip(*runs, strict=True))
    for way, seconds in zip(ways[1:], confined, strict=True):
        verdict = "ok" if seconds / free <= TARGET else "MISSED"
        print(f"  {way} {seconds:.1f} s, none {free:.1f} s: {seconds / free:.2f}×  {verdict}")
    same = len({games for run in runs for _, games in run}) == 1
    print(f"  the games are {'the same' if same else 'NOT THE SAME'} in every run")


if __name__ == "__main__":
    main()
