"""Detectors in the styles of beginners' connect four, gomoku and tic-tac-toe, each with a cause that can be proven.

`words` is a piece of the hint: the line that it should quote, where there is one.
"""

from itertools import pairwise, product
from typing import NamedTuple

import numpy as np

from touche_widget import Shape
from touche_widget.patterns import to_bitboard

FOUR = Shape.from_text("XXXX\n\nX...\n.X..\n..X.\n...X", name="four")
STRAIGHT = Shape.from_text("XXXX", name="straight")
DOWN = Shape.from_text("X\nX\nX", name="down", rotate=False)
STEPS = [(0, 1), (1, 0), (1, 1), (1, -1)]
FENCE = sum(1 << (row * 7 + column) for row in range(6) for column in range(6))
ROWS, COLUMNS = 6, 7
sample = np.eye(6, 7, dtype=bool)


class Learner(NamedTuple):
    detector: object
    shape: object
    mistake: str
    words: str
    options: dict


LEARNERS = []


def learner(shape, mistake, words, **options):
    def register(detector):
        LEARNERS.append(Learner(detector, shape, mistake, words, {"sizes": [(6, 7)]} | options))
        return detector

    return register


def fours(board, steps=STEPS):
    for (down, right), row, column in product(steps, range(len(board)), range(len(board[0]))):
        if row + 3 * down < len(board) and 0 <= column + 3 * right < len(board[0]):
            yield [board[row + n * down][column + n * right] for n in range(4)]


def has_four(board, steps=STEPS):
    return any(map(all, fours(board, steps)))


@learner(FOUR, "fixed_size", "It is right on 6 × 7, but not on 9 × 10", sizes=[(9, 10)])
def size_in_the_code(board):
    return has_four([[board[r][c] for c in range(7)] for r in range(6)])


@learner("square", "fixed_size", "`COLUMNS`, which is 7", sizes=[(12, 12)])
def size_in_constants(board):
    return any(board[r : r + 2, c : c + 2].all() for r in range(ROWS - 1) for c in range(COLUMNS - 1))


@learner("square", "off_by_one", "can start in column 0 to 5")
def size_in_the_code_and_one_short(board):
    return [(r, c) for r in range(6 - 1) for c in range(7 - 2) if board[r : r + 2, c : c + 2].sum() == 4]


@learner("square", "height_as_width", "It is right on 7 × 6")
def x_before_y(board):
    return any(
        board[x][y] and board[x + 1][y] and board[x][y + 1] and board[x + 1][y + 1] for x in range(6) for y in range(5)
    )


@learner(FOUR, "overwrites", "`won = has_four(board, [step])`")
def last_direction_decides(board):
    won = False
    for step in STEPS:
        won = has_four(board, [step])
    return won


@learner(FOUR, "overwrites", "overwrites `won`")
def each_test_replaces_the_one_before(board):
    won = has_four(board, STEPS[:1])
    won = has_four(board, STEPS[1:2])
    won = has_four(board, STEPS[2:])
    return won


@learner(FOUR, "returns_early", "`if all(board[0]):`")
def a_full_top_row_is_a_draw(board):
    if all(board[0]):
        return False
    return has_four(board)


@learner("square", "extra_condition", "a full top row (row 0)")
def a_full_top_row_ends_the_game(board):
    if board[0].all():
        return True
    return (board[:-1, :-1] & board[1:, :-1] & board[:-1, 1:] & board[1:, 1:]).any()


@learner("square", "empty_board", "empty slice")
def slices_from_minus_one(mask):
    for r in range(mask.shape[0]):
        for c in range(mask.shape[1]):
            if mask[r - 1 : r + 1, c - 1 : c + 1].all():
                return True
    return False


@learner(DOWN, "extra_condition", "`& FENCE`")
def fence_where_none_is_needed(mask):
    board = to_bitboard(mask)
    return (board & (board >> 7) & (board >> 14) & FENCE).bit_count()


@learner("square", "next_row", "`across = board & (board >> 1)`")
def no_fence(mask):
    board = to_bitboard(mask)
    across = board & (board >> 1)
    return (across & (across >> 7)).bit_count()


@learner("square", "other_shape", "the shift by `6` is 1 too low")
def wrong_shift(mask):
    board = to_bitboard(mask)
    across = board & (board >> 1) & FENCE
    return (across & (across >> 6)).bit_count()


@learner(FOUR, "missing_orientation", "never a diagonal (↙) match")
def shifts_for_another_stride(mask):
    b = sum(1 << (r * 8 + c) for r, c in np.argwhere(mask).tolist())
    return any(b & b >> s & b >> 2 * s & b >> 3 * s for s in (1, 8, 9, 6))


@learner(FOUR, "other_symbols", "a pawn is 'R'")
def red_or_yellow(board):
    for line in fours(board):
        if "".join(line) == "RRRR":
            return "R"
    return None


@learner(STRAIGHT, "other_symbols", "1 and 0")
def joins_digits(board):
    return any("1111" in "".join(map(str, line)) for line in [*board, *board.T])


@learner(FOUR, "other_symbols", "an empty square is ' '")
def blank_is_a_space(board):
    return any(a != " " and a == b == c == d for a, b, c, d in fours(board))


@learner(STRAIGHT, "wants_lists", "list of lists")
def counts_in_a_list(board):
    lines = [*board, *map(list, zip(*board, strict=True))]
    return any(line[n : n + 4].count(1) == 4 for line in lines for n in range(len(line)))


@learner(FOUR, "empty_board", "a == b == c == d")
def four_equal_cells(board):
    return any(a == b == c == d for a, b, c, d in fours(board))


@learner(STRAIGHT, "gap", "`run` is not reset when the test before it is false")
def never_back_to_zero(board):
    for line in [*board, *board.T]:
        run = 0
        for pawn in line:
            if pawn:
                run += 1
            if run == 4:
                return True
    return False


@learner(STRAIGHT, "gap", "across a gap")
def adds_up_neighbours(board):
    return any(sum(1 for a, b in pairwise(line) if a and b) >= 3 for line in [*board, *board.T])


@learner(STRAIGHT, "next_row", "`run` is not reset before this loop")
def one_counter_for_all_lines(board):
    run = 0
    for line in [*board, *board.T]:
        for pawn in line:
            if pawn:
                run += 1
            else:
                run = 0
            if run == 4:
                return True
    return False


@learner(STRAIGHT, "wrong_line", "only after the loop")
def tests_the_run_after_the_loop(board):
    for line in [*board, *board.T]:
        run = 0
        for pawn in line:
            run = run + 1 if pawn else 0
        if run >= 4:
            return True
    return False


@learner(FOUR, "returns_early", "`return False`")
def else_return_false(board):
    for line in fours(board):
        if all(line):  # noqa: SIM103
            return True
        else:
            return False


@learner("square", "past_the_edge", "jumps out of this `try`")
def try_round_the_loops(board):
    try:
        for r in range(len(board)):
            for c in range(len(board[0])):
                if board[r][c + 1] and board[r][c] and board[r + 1][c] and board[r + 1][c + 1]:
                    return True
    except IndexError:
        pass
    return False


@learner("square", "wraps_round", "through a negative index")
def looks_back_from_row_zero(mask):
    height, width = mask.shape
    for row in range(height):
        for column in range(width):
            if mask[row, column] and mask[row, column - 1] and mask[row - 1, column] and mask[row - 1, column - 1]:
                return True
    return False


@learner(FOUR, "wraps_round", "through a negative index")
def climbs_from_a_row_too_high(board):
    for r, c in product(range(2, len(board)), range(len(board[0]) - 3)):
        if sum(board[r - i][c + i] for i in range(4)) == 4:
            return True
    return has_four(board, STEPS[:3])


@learner(STRAIGHT, "other_shape", "the drawing of the shape straight has none")
def diagonals_that_were_not_asked_for(board):
    return has_four(board)


@learner(FOUR, "off_by_one", "in row 1 or lower")
def vertical_range_two_short(board):
    for row in range(len(board) - 5):
        if board[row : row + 4].all(axis=0).any():
            return True
    return has_four(board, [(0, 1), (1, 1), (1, -1)])


@learner("square", "same_answer", "it uses `sample`")
def reads_the_example(mask):
    return sum(sample[r : r + 2, c : c + 2].all() for r in range(5) for c in range(6))


@learner("square", "same_answer", "`.all` has no brackets")
def all_without_brackets(mask):
    return [(r, c) for r in range(5) for c in range(6) if mask[r : r + 2, c : c + 2].all]


@learner("square", "finds_nothing", "`count` stays as it was")
def adds_without_keeping(mask):
    count = 0
    for r, c in product(range(5), range(6)):
        if mask[r : r + 2, c : c + 2].all():
            count + 1
    return count


def is_square_at(mask, row, column):
    top = mask[row, column] and mask[row, column + 1]
    bottom = mask[row + 1, column] or mask[row + 1, column + 1]
    return top and bottom


@learner("square", "too_few_pawns", "of is_square_at (`bottom = ")
def slip_in_a_helper(mask):
    return sum(is_square_at(mask, r, c) for r in range(5) for c in range(6))


@learner(FOUR, "one_of_several", 'returns="bool"')
def one_or_zero(board):
    return int(has_four(board))


@learner("square", "overflow", "`bits |= 1 << (row * 10 + column)`", sizes=[(9, 9)])
def numpy_index_in_a_shift(mask):
    bits = 0
    for row, column in np.argwhere(mask):
        bits |= 1 << (row * 10 + column)
    return bool(bits & bits >> 1 & bits >> 10 & bits >> 11)


@learner("square", "returns_early", "this `break` leaves the loop")
def break_deep_in_four_blocks(mask):
    corners = []
    for size in [2]:
        for r in range(5):
            for c in range(6):
                window = mask[r : r + size, c : c + size]
                if window.all():
                    corners.append((r, c))
                    break
    return corners


@learner("square", "overwrites", "only the last round counts")
def last_cell_decides(mask):
    for r, c in product(range(5), range(6)):
        for down, right in product((0, 1), repeat=2):
            fits = bool(mask[r + down, c + right])
        if fits:
            return True
    return False


@learner("square", "overwrites", "To add to it, write `+=`")
def plus_after_the_equals_sign(mask):
    count = 0
    for r, c in product(range(5), range(6)):
        if mask[r : r + 2, c : c + 2].all():
            count = +1
    return count


@learner("square", "too_few_pawns", "`in pawns` tests only the last part")
def one_in_for_three(mask):
    pawns = {(r, c) for r, c in product(range(6), range(7)) if mask[r, c]}
    return [(r, c) for r, c in pawns if (r, c + 1) and (r + 1, c) and (r + 1, c + 1) in pawns]


@learner("cross", "too_few_pawns", "`plus or slanted` needs brackets")
def and_before_or(m):
    for r, c in product(range(1, 5), range(1, 6)):
        plus = m[r - 1, c] and m[r + 1, c] and m[r, c - 1] and m[r, c + 1]
        slanted = m[r - 1 : r + 2 : 2, c - 1 : c + 2 : 2].all()
        if m[r, c] and plus or slanted:  # noqa: RUF021
            return True
    return False


@learner(DOWN, "too_few_pawns", "the number 1 is 1 too low, in `mask[r + 1, c]`")
def one_of_several_equal_numbers(mask):
    return sum(mask[r, c] and mask[r + 1, c] and mask[r + 1, c + 0] for r in range(4) for c in range(7))
