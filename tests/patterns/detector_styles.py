"""Right detectors in the styles of beginners, as text, to plant faults in. Each comes with the shape that it finds."""

from touche_widget import Shape

# fmt: off

THREE = Shape.from_text("XXX", name="three")
ANY_THREE = Shape.from_text("XXX\n\nX..\n.X.\n..X", name="three")
PLUS = Shape.from_text(".X.\nXXX\n.X.", name="plus")
OPEN_PAIR = Shape.from_text("oXXo", name="open pair", rotate=False)
CORNER = Shape.from_text("XX\nX.", name="corner")
STYLES = {}

STYLES["helper"] = "square", """\
def is_square_at(mask, row, column):
    top = mask[row, column] and mask[row, column + 1]
    bottom = mask[row + 1, column] and mask[row + 1, column + 1]
    return top and bottom
def count_squares(mask):
    height, width = mask.shape
    count = 0
    for row in range(height - 1):
        for column in range(width - 1):
            if is_square_at(mask, row, column):
                count += 1
    return count
"""
STYLES["slices"] = "square", """\
def find_squares(mask):
    corners = []
    for r in range(mask.shape[0] - 1):
        for c in range(mask.shape[1] - 1):
            window = mask[r : r + 2, c : c + 2]
            if window.sum() == 4:
                corners.append((r, c))
    return corners
"""
STYLES["looks back"] = "square", """\
def has_square(board):
    for i in range(1, len(board)):
        for j in range(1, len(board[0])):
            if board[i][j] and board[i][j - 1]:
                if board[i - 1][j] and board[i - 1][j - 1]:
                    return True
    return False
"""
STYLES["shifted arrays"] = "square", """\
def count_squares(mask):
    pairs = mask[:, :-1] & mask[:, 1:]
    squares = pairs[:-1] & pairs[1:]
    return squares.sum()
"""
STYLES["while"] = "square", """\
def count_squares(grid):
    rows = len(grid)
    cols = len(grid[0])
    total = 0
    r = 0
    while r < rows - 1:
        c = 0
        while c < cols - 1:
            if all([grid[r, c], grid[r + 1, c], grid[r, c + 1], grid[r + 1, c + 1]]):
                total = total + 1
            c += 1
        r += 1
    return total
"""
STYLES["set of pawns"] = "square", """\
def find_squares(mask):
    pawns = {(r, c) for r, c in np.argwhere(mask).tolist()}
    found = []
    for r, c in pawns:
        if (r + 1, c) in pawns and (r, c + 1) in pawns and (r + 1, c + 1) in pawns:
            found.append((r, c))
    return found
"""
STYLES["run counter"] = THREE, """\
def count_threes(mask):
    total = 0
    for line in list(mask) + list(mask.T):
        run = 0
        for pawn in line:
            if pawn:
                run += 1
            else:
                run = 0
            if run >= 3:
                total += 1
    return total
"""
STYLES["two passes"] = THREE, """\
def has_three(board):
    h, w = board.shape
    for r in range(h):
        for c in range(w - 2):
            if board[r, c : c + 3].all():
                return True
    for r in range(h - 2):
        for c in range(w):
            if board[r : r + 3, c].all():
                return True
    return False
"""
STYLES["directions"] = ANY_THREE, """\
def count_threes(mask):
    height, width = mask.shape
    def pawn(r, c):
        return 0 <= r < height and 0 <= c < width and mask[r, c]
    count = 0
    for dr, dc in [(0, 1), (1, 0), (1, 1), (1, -1)]:
        for r in range(height):
            for c in range(width):
                if all(pawn(r + n * dr, c + n * dc) for n in range(3)):
                    count += 1
    return count
"""
STYLES["flag"] = PLUS, """\
def find_plusses(mask):
    found = []
    for row in range(1, len(mask) - 1):
        for col in range(1, len(mask[0]) - 1):
            whole = True
            for down, right in [(0, 0), (-1, 0), (1, 0), (0, -1), (0, 1)]:
                if not mask[row + down, col + right]:
                    whole = False
            if whole:
                found.append((row - 1, col - 1))
    return found
"""
STYLES["kernel"] = PLUS, """\
def count_plusses(mask):
    kernel = np.array([[0, 1, 0], [1, 1, 1], [0, 1, 0]])
    n_rows, n_cols = mask.shape
    count = 0
    for top in range(n_rows - 2):
        for left in range(n_cols - 2):
            score = (mask[top : top + 3, left : left + 3] * kernel).sum()
            if score >= 5:
                count += 1
    return count
"""
STYLES["bitboard"] = "square", """\
def count_squares(mask):
    stride = len(mask[0]) + 1
    bits = 0
    for r, c in np.argwhere(mask).tolist():
        bits |= 1 << (r * stride + c)
    pairs = bits & (bits >> 1)
    squares = pairs & (pairs >> stride)
    return squares.bit_count()
"""
STYLES["named limits"] = "square", """\
def count_squares(mask):
    last_row = mask.shape[0] - 1
    last_column = mask.shape[1] - 1
    size = 2
    count = 0
    for i in range(last_row):
        for j in range(last_column):
            if mask[i : i + size, j : j + size].sum() == 4:
                count += 1
    return count
"""
STYLES["text"] = THREE, """\
def count_threes(mask):
    lines = ["".join("X" if pawn else "." for pawn in line) for line in [*mask, *mask.T]]
    count = 0
    for line in lines:
        for start in range(len(line) - 2):
            if line[start : start + 3] == "XXX":
                count += 1
    return count
"""
STYLES["try"] = "square", """\
def find_squares(mask):
    found = []
    for r in range(len(mask)):
        for c in range(len(mask[0])):
            try:
                if mask[r][c] and mask[r][c + 1] and mask[r + 1][c] and mask[r + 1][c + 1]:
                    found.append((r, c))
            except IndexError:
                pass
    return found
"""
STYLES["walk"] = ANY_THREE, """\
def has_three(mask):
    rows, cols = mask.shape
    needed = 3
    for row, col in np.argwhere(mask).tolist():
        for dr, dc in [(0, 1), (1, 0), (1, 1), (1, -1)]:
            length = 0
            r, c = row, col
            while 0 <= r < rows and 0 <= c < cols and mask[r, c]:
                length += 1
                r += dr
                c += dc
            if length >= needed:
                return True
    return False
"""
STYLES["open ends"] = OPEN_PAIR, """\
def find_open_pairs(mask):
    height, width = mask.shape
    found = []
    for row in range(height):
        for left in range(width - 3):
            pair = mask[row, left + 1] and mask[row, left + 2]
            closed = mask[row, left] or mask[row, left + 3]
            if pair and not closed:
                found.append((row, left))
    return found
"""
STYLES["hit or miss"] = OPEN_PAIR, """\
def count_open_pairs(mask):
    kernel = np.array([-1, 1, 1, -1])
    count = 0
    for line in mask:
        scores = np.correlate(line.astype(int), kernel)
        count += (scores == 2).sum()
    return count
"""
STYLES["turned board"] = CORNER, """\
def count_corners(mask):
    total = 0
    for turns in range(4):
        board = np.rot90(mask, turns)
        hits = board[:-1, :-1] & board[:-1, 1:] & board[1:, :-1]
        total += hits.sum()
    return total
"""
STYLES["padded"] = PLUS, """\
def count_plusses(mask):
    padded = np.pad(mask, 1).astype(int)
    above_and_below = padded[:-2, 1:-1] + padded[2:, 1:-1]
    beside = padded[1:-1, :-2] + padded[1:-1, 2:]
    neighbours = above_and_below + beside
    return (mask & (neighbours == 4)).sum()
"""
STYLES["guards"] = PLUS, """\
def count_plusses(mask):
    h, w = mask.shape
    count = 0
    for r in range(h):
        for c in range(w):
            if r == 0 or c == 0 or r == h - 1 or c == w - 1:
                continue
            across = mask[r, c - 1 : c + 2].all()
            down = mask[r - 1 : r + 2, c].all()
            if across and down:
                count += 1
    return count
"""
STYLES["inner count"] = "square", """\
def find_squares(mask):
    found = []
    for top in range(len(mask) - 1):
        for left in range(len(mask[0]) - 1):
            pawns = 0
            for dr in range(2):
                for dc in range(2):
                    if mask[top + dr, left + dc]:
                        pawns += 1
            if pawns == 4:
                found.append((top, left))
    return found
"""
