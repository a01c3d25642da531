import itertools

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

CODE = """
def is_square(mask, row, column):
    return mask[row - 1, column] and mask[row - 1, column + 1] and mask[row, column : column + 2].all()

def find_squares(mask):
    found = []  # "<b>corners</b>"
    for row in range(len(mask) - 2):
        for column in range(len(mask[0]) - 2):
            if is_square(mask, row, column):
                found.append((row, column))
    return found

small = patterns.from_text("XX.. XX.. .... .... X...".replace(" ", "\\n"))
"""


@pytest.fixture
def board(lab):
    lab.run(CODE)
    return lab.show("patterns.trace(find_squares, small)", name="run")


def expect_step(board, step):
    expect(board("[data-step]")).to_have_attribute("data-step", str(step))


def line(board):
    return board('[aria-current="step"]')


def test_stepping_shows_the_line_its_squares_and_a_negative_index_going_round(board):
    expect(line(board)).to_have_text('5found = []  # "<b>corners</b>"')
    for _ in range(4):
        board.press("forward")
    expect(line(board)).to_contain_text("return mask[row - 1, column]")
    assert (board.values("data-reading"), board.values("data-wrapped")) == (["a5 b5"], ["a5 b5"])
    assert board.values("data-wrap") == ["-1 0", "-1 1"]
    expect(board(".t-reads")).to_contain_text("[-1, 0] is [4, 0]")
    expect(board(".t-variables li")).to_have_text(["mask = array 5 × 4", "row = 0", "column = 0"])


def test_matches_appear_as_they_are_found_and_the_map_shows_what_is_never_read(board):
    expect(board(".t-found")).to_have_count(0)
    board.press("next_match")
    expect(line(board)).to_contain_text("found.append")
    expect(board(".t-found")).to_have_count(1)
    expect(board(".t-variables [data-changed]")).to_have_text(["found = [(1, 0)]"])
    board.press("never_read")
    assert board.values("data-never") == ["d1 d2 c3 d3 a4 b4 c4 d4 c5 d5"]
    expect(board.status).to_have_text("It returned [(1, 0)].")


def test_playing_scrubbing_keys_and_touch(lab, board):
    last = lab.value("len(run.steps)") - 1
    board('[name="speed"]').fill("7")
    board.press("play")
    expect_step(board, last)
    board('[name="step"]').fill("7")
    expect_step(board, 7)
    board(".t-code").press("ArrowLeft")
    expect_step(board, 6)
    board(".t-code").press("Home")
    board.square("b2").tap()
    expect_step(board, lab.value("next(n for n, step in enumerate(run.steps) if (1, 1) in step.cells)"))
    board.expect_pawns("red", "a1 b1 a2 b2 a5")


def test_a_pad_traces_again_after_each_stroke(lab):
    lab.run(CODE)
    pad = lab.show("PatternBoard(small, language='nl')", name="pad")
    lab.run("pad.trace(find_squares)")
    pad.press("last")
    expect(pad(".t-found")).to_have_count(1)
    pad.drag("c1", "c2")
    expect(pad(".t-outcome")).to_have_text("De functie gaf [(1, 0), (1, 1)] terug.")
    expect(line(pad)).to_contain_text("return found")
    expect(pad(".t-found")).to_have_count(2)
    pad.press("close")
    expect(pad(".t-tracer")).to_have_count(0)


def test_an_endless_loop_shows_the_trace_so_far(lab):
    lab.run("def spins(mask):\n    while True:\n        rows = mask.tolist()")
    board = lab.show("patterns.trace(spins, [[1, 0]], time_limit=0.3)", name="run")
    expect(board.status).to_contain_text("No answer after 0.3 s")
    expect(board(".t-remark").first).to_contain_text("loses sight at line 3")


def test_the_line_that_failed_is_marked(lab):
    lab.run("def too_far(mask):\n    column = 2\n    return mask[0, column]")
    board = lab.show("patterns.trace(too_far, [[1, 0]])", name="run")
    expect(board("[data-failed]")).to_have_count(0)
    board.press("last")
    expect(board("[data-failed]")).to_contain_text("return mask[0, column]")
    expect(board(".t-reads")).to_have_text(
        "This line asks for [0, 2], which is past the edge: the rows are 0 to 0, and the columns 0 to 1."
    )
    assert board.values("data-outside") == ["0 2"]


@pytest.mark.parametrize("cells", ["(-1, -1), (-1, 0), (0, -1)", "(-1, 1), (-2, 1), (-1, 2)", "(-11, 0), (-11, 1)"])
def test_the_labels_of_negative_indices_do_not_cover_each_other(lab, cells):
    lab.run(f"def reads(mask):\n    return mask[tuple(zip({cells}))]")
    board = lab.show("patterns.trace(reads, [[1] * 12] * 12)", name="run")
    expect(board(".t-wrap rect").first).to_be_visible()
    boxes = [plate.bounding_box() for plate in board(".t-wrap rect").all()]
    for one, other in itertools.combinations(boxes, 2):
        sides = ("x", "width"), ("y", "height")
        assert any(one[at] + one[size] <= other[at] or other[at] + other[size] <= one[at] for at, size in sides)


def test_axe_finds_no_violation(lab, board):
    board('[name="step"]').fill("4")
    assert Axe().run(lab.page, context=".touche").response["violations"] == []


def test_a_function_without_a_mask_shows_its_lines_alone(lab):
    lab.run("from touche_widget.patterns.tracer.trace import trace_call\ndef pairs(bits):\n    return bits & bits >> 1")
    board = lab.show("trace_call(pairs, [6])", name="run")
    expect(board(".t-variables")).to_have_text("bits = 6")
    expect(board(".t-board")).to_be_hidden()
