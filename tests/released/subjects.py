"""One of each thing that the released manual describes, made as a program would make it."""

import pickle
from functools import cache
from pathlib import Path

import numpy as np

import touche_widget
from touche_widget import bots, errors, exercises, patterns, puzzles, rl

FILES = Path(__file__).parent / "files"
MASK = np.ones((3, 3), dtype=bool)


def crowned():
    game = touche_widget.Touche.setup(pawns={"red": "d1 e1 d2"}, hands=["JS", ""], seed=7)
    game.play("JS@e2")
    return game


def corner(mask):
    return mask[0, 0]


MAKERS = {
    "touche_widget": lambda: touche_widget,
    "bots": lambda: bots,
    "errors": lambda: errors,
    "exercises": lambda: exercises,
    "patterns": lambda: patterns,
    "classic": lambda: patterns.classic,
    "puzzles": lambda: puzzles,
    "rl": lambda: rl,
    "Touche": crowned,
    "PatternBoard": lambda: touche_widget.PatternBoard(MASK),
    "PuzzleBoard": lambda: touche_widget.PuzzleBoard(subject("Puzzle")),
    "State": lambda: subject("Touche").state,
    "View": lambda: subject("State").view(),
    "Outcome": lambda: subject("State").last,
    "Figure": lambda: subject("State").figures[0],
    "History": lambda: subject("Touche").history,
    "Node": lambda: subject("History").current,
    "Move": lambda: touche_widget.Move("7S@g4"),
    "Side": lambda: touche_widget.Side,
    "Shape": lambda: touche_widget.SHAPES["T"],
    "Rules": lambda: touche_widget.Rules(),
    "BoardLayout": lambda: touche_widget.BoardLayout.standard(),
    "ToucheError": lambda: errors.BadInput("code", "A sentence."),
    "Match": lambda: patterns.find(MASK, "square")[0],
    "Report": lambda: patterns.check(lambda mask: 0, "square"),
    "Trace": lambda: patterns.trace(corner, MASK),
    "Curve": lambda: patterns.evaluate([0.2, 0.8], [False, True]),
    "Hint": lambda: bots.hint(subject("View")),
    "Review": lambda: subject("Touche").review(),
    "Runs": lambda: touche_widget.simulate([bots.random, bots.random], games=2, seed=7),
    "Results": lambda: pickle.loads((FILES / "86a694a" / "tournament.pickle").read_bytes()),
    "Race": lambda: patterns.race({"ours": patterns.classic.correlation}, "square"),
    "Puzzle": lambda: puzzles.make("finish"),
    "Verdict": lambda: subject("Puzzle").check("pass"),
    "Checks": lambda: exercises.Checks(exercises=1),
    "Result": lambda: subject("Checks").equal(1, 3, 4),
}


@cache
def subject(name):
    return MAKERS[name]()
