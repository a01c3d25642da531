"""Does a move cost the same in a large tree as in a small one, and do saving and loading grow linearly?"""

import gc
import random
import statistics
import tempfile
import time
from pathlib import Path

from touche_widget import History, State, Touche
from touche_widget.records import saved_game
from touche_widget.records.record import Player, Record

SMALL, LARGE = 100, 10_000
TARGET = 1.5
SLICES = 21
MOVES = 40
FILE_SIZES = (1_000, 10_000, 100_000)
PEOPLE = (Player(), Player())


def step(history, rng):
    state = history.state
    history.add("deal", state.next_round()) if state.over else history.play(rng.choice(state.legal_moves()))


def deep(nodes):
    """One line of many rounds."""
    history, rng = History(State.new(seed=0)), random.Random(0)
    while len(history) < nodes:
        step(history, rng)
    return history


def bushy(nodes):
    """Each move branches off from a node that is picked at random."""
    history, rng = History(State.new(seed=0)), random.Random(0)
    while len(history) < nodes:
        history.goto(rng.randrange(len(history)))
        step(history, rng)
    return history


def opening():
    """The same start and moves for every tree, so that only the size of the tree differs."""
    history, rng = History(State.new(seed=1)), random.Random(1)
    for _ in range(MOVES):
        step(history, rng)
    return history.root.state, history.moves


def in_history(history):
    return history, history.play


def in_widget(history):
    game = Touche.load(Record(history, PEOPLE))
    return game.history, game.play


def on_screen(history):
    """With the move list open, and the scene built after each move as it is after a click."""
    game = Touche.load(Record(history, PEOPLE), panel="moves")

    def play(move):
        game.play(move)
        game._scenes.now()

    return game.history, play


def seconds_per_move(history, play, start, moves):
    """Play a line from the current node, and take it out again."""
    top = history.add("deal", start)
    began = time.perf_counter()
    for move in moves:
        play(move)
    seconds = time.perf_counter() - began
    history.delete(top)
    return seconds / len(moves)


def compare_moves():
    print(f"A move with {SMALL} and {LARGE:,} nodes, median of {SLICES} alternating slices (target: {TARGET}×)")
    line = opening()
    for way, name in ((in_history, "History"), (in_widget, "Touche"), (on_screen, "with scene")):
        for tree in (deep, bushy):
            games = [way(tree(nodes)) for nodes in (SMALL, LARGE)]
            pairs = [[seconds_per_move(*game, *line) for game in games] for _ in range(SLICES)]
            small, large = map(statistics.median, zip(*pairs, strict=True))
            print(f"  {name:<12}{tree.__name__:<6}{small * 1e6:8.0f} µs{large * 1e6:8.0f} µs  {verdict(large / small)}")


def seconds_per_node(nodes, function, *arguments):
    """The mean over as many nodes at every size. A best time would spare only small trees the garbage collector."""
    repeats = FILE_SIZES[-1] // nodes
    gc.collect()
    began = time.process_time()
    for _ in range(repeats):
        function(*arguments)
    return (time.process_time() - began) / (repeats * nodes)


def compare_files(file):
    print(f"Saving and loading, CPU time per node (target: {TARGET}× that of the smallest tree)")
    for tree in (deep, bushy):
        costs = []
        for nodes in FILE_SIZES:
            save = seconds_per_node(nodes, saved_game.save, Record(tree(nodes), PEOPLE), file)
            load = seconds_per_node(nodes, saved_game.load, file)
            costs.append((save, load))
            print(
                f"  {tree.__name__:<6}{nodes:8,} nodes {file.stat().st_size / 1e6:5.2f} MB"
                f"  save {save * 1e6:4.0f} µs {verdict(save / costs[0][0])}"
                f"  load {load * 1e6:4.0f} µs {verdict(load / costs[0][1])}"
            )


def verdict(ratio):
    return f"{ratio:.2f}× {'ok' if ratio <= TARGET else 'MISSED'}"


def main():
    compare_moves()
    with tempfile.TemporaryDirectory() as folder:
        compare_files(Path(folder) / "game.touche.json")


if __name__ == "__main__":
    main()
