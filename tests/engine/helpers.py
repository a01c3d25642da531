"""Positions drawn as little pictures."""

from touche_widget import State

SIDES = {"R": "red", "B": "blue", "G": "green"}
FOUR_SQUARES = ["d1 e1 d2 e2", "h1 i1 h2 i2", "a4 b4 a5 b5", "k4 l4 k5 l5"]


def drawn(picture, corner="d4", hands="JK", **options):
    """A state from rows of R, B, G and dots, with their top left at `corner`. `hands` is the hand of seat 0."""
    pawns = {}
    for row, line in enumerate(picture.split(), int(corner[1:])):
        for column, mark in enumerate(line, ord(corner[0])):
            if mark != ".":
                pawns.setdefault(SIDES[mark], []).append(f"{chr(column)}{row}")
    return State.setup(pawns=pawns, hands=[hands] + [None] * (options.get("players", 2) - 1), **options)


def dead_hand():
    return State.setup(pawns={"red": "i2 g4 h2 f4 d1 e3"}, hands=["7S 7S 8S 8S AS", None])


def names(figures):
    return [" ".join(figure.squares) for figure in figures]


def played(state, *moves):
    for move in moves:
        state = state.play(move)
    return state
