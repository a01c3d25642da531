"""Lesson 9. See `tests/notebooks/course.py` for what each table means."""

CLAIMS = [
    "truth.sum() == 5",
    "[mistakes(detect(seen, PLUS, t), truth) for t in (5, 4, 3)] == [(2, 0), (0, 1), (0, 11)]",
    "curve.thresholds.tolist() == [0, 1, 2, 3, 4, 5] and curve.recall[4].round(2) < 0.95 < curve.recall[3]",
    "all_truth.mean() < 0.01",
    "np.array_equal(blob_truth, patterns.response(blob, by_hand) == 5)",
    "patterns.response(blob, PLUS)[6, 6] == 5",
    "(learn(windows, labels)[PLUS == 0].round(1) == -0.3).all()",
    "patterns.evaluate(patterns.response(photo, learn(windows, labels)), blob_truth).precision[-3] < 1",
    "best_precision(PLUS) < best_precision(learn(windows, labels)) < best_precision(by_hand)",
    "patterns.response(picture, ACROSS)[6, [1, 5, 9]].round().tolist() == [2, 0, -2]",
    "abs(patterns.response(picture, ACROSS)[9, 2:9]).max() < 0.2",
    "(patterns.response(picture, -ACROSS.T)[9, 2:9] > 1).all()",
]

WRONG = {
    1: [(">= threshold", "> threshold"), (">= threshold", "== threshold"), (">= threshold", ">= 4")],
    2: [
        ("(~found & truth)", "(~found)"),
        ("(~found & truth)", "(found != truth)"),
        ("(found & ~truth)", "(~(found & truth))"),
        ("(~found & truth)", "(not found and truth)"),
    ],
    3: [("= 3", "= 4"), ("= 3", "= 2"), ("= 3", "= 0.95"), ("= 3", '= "3"')],
    4: [("-1", "-5"), ("-1", "-0.1"), ("-1", "1"), ("[1, 1, 1]", "[1, 0, 1]")],
    5: [
        ("windows[~labels]", "windows"),
        ("average_plus - average_other", "average_other - average_plus"),
        ("[~labels].mean(axis=0)", "[~labels].mean()"),
    ],
    "extra": [("abs(across) + abs(down)", "abs(across + down)"), ("ACROSS.T", "ACROSS")],
}

RIGHT = {
    1: [
        """
def detect(mask, kernel, threshold):
    return [[score >= threshold for score in row] for row in patterns.response(mask, kernel)]
""",
        """
def detect(mask, kernel, threshold):
    return ~((sliding_window_view(mask, kernel.shape) * kernel).sum(axis=(2, 3)) < threshold)
""",
    ],
    2: [
        """
def mistakes(found, truth):
    hits = (found & truth).sum()
    return truth.sum() - hits, found.sum() - hits
""",
        """
def mistakes(found, truth):
    return [np.count_nonzero(truth[~found]), np.count_nonzero(found > truth)]
""",
    ],
    5: [
        """
def learn(windows, labels):
    shares = np.where(labels, 1 / labels.sum(), -1 / (~labels).sum())
    return np.tensordot(shares, windows, 1)
""",
        """
def learn(windows, labels):
    others = [window for window, label in zip(windows, labels) if not label]
    return np.mean(windows[labels], 0) - sum(others) / len(others)
""",
    ],
    "extra": [
        """
def edge_strength(picture):
    return sum(np.abs(patterns.response(picture, kernel)) for kernel in (ACROSS, np.rot90(ACROSS)))
""",
        """
def edge_strength(picture):
    across, down = np.diff(picture, axis=1), np.diff(picture, axis=0)
    return abs(across[1:] + across[:-1]) + abs(down[:, 1:] + down[:, :-1])
""",
    ],
}


def kernel_with(row, column, weight):
    rows = [["-1", "1", "-1"], ["1", "1", "1"], ["-1", "1", "-1"]]
    rows[row][column] = weight
    return f"by_hand = np.array({rows})".replace("'", "")


HARMLESS = {
    4: {kernel_with(row, column, "-0"): "three corners reject the blob too" for row in (0, 2) for column in (0, 2)}
    | {
        kernel_with(row, column, "2"): "the blob still stays below the threshold"
        for row, column in [(0, 1), (1, 0), (1, 1), (1, 2), (2, 1)]
    }
}
