"""Lesson 10. See `tests/notebooks/course.py` for what each table means."""

CLAIMS = [
    "patterns.count(mine, Shape.from_text('XXX', rotate=False)) == 3 and open_threes(mine, theirs) == [(1, 1)]",
    "len(patterns.find(mine, open_three, blocked=theirs)) == 1",
    "{each.missing[0] for each in patterns.near(red, four)} == {'b5', 'f5', 'g3'}",
    "{each.missing[0] for each in patterns.near(red, four, blocked=blue)} == {'b5', 'f5'}",
    "winning_columns(red, blue) == {1} and winning_columns(blue, red) == set()",
    "patterns.count(world, Shape.from_text('.X.\\n..X\\nXXX', rotate=False)) == 5",
    "hit_or_miss(world, alone(picture)) == patterns.count(world, glider) == 1",
    "len(glider.kernels) == 16",
    "(step(step(step(step(sky.mask)))) == np.roll(sky.mask, (1, 1), (0, 1))).all()",
    "[patterns.count(m, glider) for m in (sky.mask, step(sky.mask), step(step(sky.mask)))] == [1, 1, 1]",
    "patterns.count(np.pad(picture, (1, 0)), glider) == 0",
]

WRONG = {
    1: [("~mine & ~theirs", "~mine"), ("~mine & ~theirs", "~mine | ~theirs")],
    2: [
        ("width - 4", "width - 5"),
        ("empty[row, left] and empty[row, left + 4]", "not mine[row, left] and not mine[row, left + 4]"),
        ("left] and empty", "left] or empty"),
    ],
    3: [
        (", blocked=theirs", ""),
        ("row == bottom or taken[row + 1, column]", "True"),
        ("row == bottom or ", ""),
    ],
    4: [("np.pad(picture, 1)", "picture"), ("1, -1)", "1, 0)")],
    5: [("(kernel == 1).sum()", "kernel.sum()"), ("(kernel == 1).sum()", "scores.max()")],
    "extra": [("winning_columns(theirs, after)", "winning_columns(theirs, mine)"), ("mine.copy()", "mine")],
}

RIGHT = {
    1: [
        """
def empty_squares(mine, theirs):
    return np.logical_not(mine | theirs)
""",
        """
def empty_squares(mine, theirs):
    return [[not a and not b for a, b in zip(*rows)] for rows in zip(mine, theirs)]
""",
    ],
    2: [
        """
def open_threes(mine, theirs):
    empty = empty_squares(mine, theirs)
    return np.argwhere(empty[:, :-4] & mine[:, 1:-3] & mine[:, 2:-2] & mine[:, 3:-1] & empty[:, 4:]).tolist()
""",
        """
def open_threes(mine, theirs):
    board = mine + 2 * theirs
    return [
        (r, c) for c in range(board.shape[1]) for r in range(len(board)) if list(board[r, c : c + 5]) == [0, 1, 1, 1, 0]
    ]
""",
    ],
    3: [
        """
def winning_columns(mine, theirs):
    gaps = [each.missing[0].cell for each in patterns.near(mine, four) if not theirs[each.missing[0].cell]]
    return {c for r, c in gaps if (mine | theirs)[r + 1 :, c].all()}
""",
        """
def winning_columns(mine, theirs):
    wins = set()
    for column, free in enumerate((~mine & ~theirs).sum(axis=0)):
        after = mine.copy()
        after[free - 1, column] = True
        if free and patterns.count(after, four):
            wins.add(column)
    return wins
""",
    ],
    4: [
        """
def alone(picture):
    return 2 * np.pad(picture, 1) - 1
""",
        """
def alone(picture):
    kernel = -np.ones((len(picture) + 2, len(picture[0]) + 2))
    kernel[1:-1, 1:-1][picture] = 1
    return kernel
""",
    ],
    5: [
        """
def hit_or_miss(world, kernel):
    return np.count_nonzero(patterns.response(world, kernel) >= kernel[kernel > 0].sum())
""",
        """
def hit_or_miss(world, kernel):
    windows = np.lib.stride_tricks.sliding_window_view(world, kernel.shape)
    return int((windows[:, :, kernel == 1].all(axis=2) & ~windows[:, :, kernel == -1].any(axis=2)).sum())
""",
    ],
    "extra": [
        """
def safe_columns(mine, theirs):
    def after(column):
        row = max(r for r in range(6) if not (mine | theirs)[r, column])
        return mine | patterns.from_squares([(row, column)], (6, 7))

    return {c for c in range(7) if not (mine | theirs)[0, c] and not winning_columns(theirs, after(c))}
""",
        """
def safe_columns(mine, theirs):
    free, threats = (~(mine | theirs)).sum(axis=0), winning_columns(theirs, mine)
    gaps = {each.missing[0].cell for each in patterns.near(theirs, four, blocked=mine)}
    return {c for c in range(7) if free[c] and threats <= {c} and (free[c] - 2, c) not in gaps}
""",
    ],
}

EITHER_ORDER = "it is the same with the two sides exchanged"
SAME_SIZE = "the two masks have one size"
HARMLESS = {
    1: {"return ~theirs & ~mine": EITHER_ORDER},
    2: {"empty = empty_squares(theirs, mine)": EITHER_ORDER, "height, width = theirs.shape": SAME_SIZE},
    3: {
        "taken = theirs | mine": EITHER_ORDER,
        "bottom = len(theirs) - 1": SAME_SIZE,
        "row, column = threat.missing[-1].cell": "there is one gap",
        "if row >= bottom or taken[row + 1, column]:": "no row is under the bottom one",
    },
    5: {
        "best = (kernel >= 1).sum()": "no weight is above 1",
        "return (scores >= best).sum()": "no score is above the best",
    },
    "extra": {
        "for column in range(theirs.shape[1]):": SAME_SIZE,
        "free = empty_squares(theirs, mine)[:, column].sum()": EITHER_ORDER,
    },
}
