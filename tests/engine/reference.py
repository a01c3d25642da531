"""The rules once more, as slowly and plainly as they can be written, sharing no code with the engine.

A square is a (row, column) pair, a placement a (shape name, frozenset of squares), and a side 1, 2 or 3.
"""

from functools import cache

DRAWINGS = {
    "square": ["XX XX"],
    "row": ["XXXXX", "X.... .X... ..X.. ...X. ....X"],
    "cross": [".X. XXX .X.", "X.X .X. X.X"],
    "T": ["XXX .X. .X.", "..X. .X.. X.X. ...X"],
    "L": ["X. X. XX"],
    "domino": ["XX"],
    "gap": ["X.X"],
}
GOALS = {
    1: [("square", 4)],
    2: [("row", 3)],
    3: [("cross", 3)],
    4: [("T", 3)],
    5: [("different", 3)],
    "advanced": [("square", 4), ("row", 3), ("T", 3), ("cross", 3)],
}


def name_of(square):
    return "abcdefghijklmnopqrstuvwxyz"[square[1]] + str(square[0] + 1)


def names_of(squares):
    return tuple(name_of(square) for square in sorted(squares))


@cache
def placements(shape, squares):
    found = set()
    for drawing in DRAWINGS[shape]:
        cells = [(r, c) for r, line in enumerate(drawing.split()) for c, mark in enumerate(line) if mark == "X"]
        for _ in range(4):
            cells = [(-c, r) for r, c in cells]
            for row, column in squares:
                moved = frozenset((r - cells[0][0] + row, c - cells[0][1] + column) for r, c in cells)
                if moved <= squares:
                    found.add((shape, moved))
    return list(found)


class Table:
    """A round without its cards: whoever asks for the moves says what is in the hand."""

    def __init__(self, rows, players, level=None, goal=None, reduced=None):
        self.printed = {(r, c): str(text) for r, row in enumerate(rows) for c, text in enumerate(row) if text != "."}
        self.squares = frozenset(self.printed)
        self.players = players
        self.sides = [1, 2, 3] if players in (3, 6) else [1, 2]
        fewer = 1 if reduced or (reduced is None and players == 3) else 0
        stages = goal or [(shape, count - fewer) for shape, count in GOALS[level]]
        self.goal = [shape for shape, count in stages for _ in range(count)]
        self.owner = {}
        self.figures = {side: [] for side in self.sides}
        self.turn = 0
        self.swapped = False
        self.quiet_turns = 0

    @property
    def side(self):
        return self.turn % len(self.sides) + 1

    def pawns(self, side):
        return {square for square, owner in self.owner.items() if owner == side}

    def crowns(self, sides):
        return {square for side in sides for _, squares in self.figures[side] for square in squares}

    def wanted(self, figures):
        if len(figures) == len(self.goal):
            return []
        if self.goal[len(figures)] == "different":
            return [shape for shape in ("square", "row", "cross", "T") if shape not in dict(figures)]
        return [self.goal[len(figures)]]

    def counting(self, pawns, figures):
        for shape in self.wanted(figures):
            for placement in placements(shape, self.squares):
                if placement[1] <= pawns and all(len(placement[1] & other) <= 1 for _, other in figures):
                    yield placement

    def crownings(self, pawns, figures):
        """Every crowning with the most figures, in reading order. Tries every figure at every step."""
        ways = [[]]
        while True:
            longer = [[*way, one] for way in ways for one in self.counting(pawns, figures + way)]
            if not longer:
                return ways
            first_of_each_set = {}
            for way in sorted(longer, key=lambda way: [sorted(squares) for _, squares in way]):
                first_of_each_set.setdefault(frozenset(way), way)
            ways = list(first_of_each_set.values())

    @property
    def winner(self):
        return next((side for side in self.sides if len(self.figures[side]) == len(self.goal)), None)

    @property
    def locked(self):
        for side in self.sides:
            within_reach = self.squares - self.crowns(other for other in self.sides if other != side)
            if any(self.counting(within_reach, self.figures[side])):
                return False
        return True

    @property
    def over(self):
        return self.winner is not None or self.locked or self.quiet_turns >= 300

    def legal_moves(self, hand):
        """Each move as its notation, with the square that it puts a pawn on."""
        if self.over:
            return {}
        mine, crowns = self.pawns(self.side), self.crowns(self.sides)
        moves, dead = {}, []
        for card in hand:
            squares = [s for s, text in self.printed.items() if card in (text, "JK") and s not in mine | crowns]
            for square in squares:
                moves[f"{card}@{name_of(square)}{'!' if square in self.owner else ''}"] = square
            if not squares:
                dead.append(card)
        if not self.swapped:
            moves.update({f"swap {card}": None for card in dead})
        elif len(dead) == len(hand):
            moves["pass"] = None
        for square, text in self.printed.items():
            if text == "*" and square not in self.owner:
                finished = self.counting(mine | {square}, self.figures[self.side])
                if any(square in squares for _, squares in finished):
                    moves[f"*@{name_of(square)}"] = square
        return moves

    def end_turn(self, square=None, crowning=()):
        if square is not None:
            self.owner[square] = self.side
        self.figures[self.side] += crowning
        self.quiet_turns = 0 if crowning else self.quiet_turns + 1
        self.swapped = False
        self.turn = (self.turn + 1) % self.players
