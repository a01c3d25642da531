"""The screenshots of the manual. To renew them, run `python -m tests.browser.screenshots [NAME ...]`.

Each function marked `@picture` makes the one with its name: `first_move` makes docs/pictures/first-move.png. It runs
the example that the page shows, and asserts what the page says about it. test_screenshots.py runs them all.
"""

import contextlib
import functools
import io
import sys
import tempfile
from pathlib import Path

from PIL import Image
from playwright.sync_api import expect, sync_playwright

from tests.browser.lab import Board, open_lab
from tests.browser.phones import PHONE, phones
from tests.browser.servers import launch, offline_page, serving, write_notebook
from tests.course.groups import build, code_of
from tests.examples import BLOCK, text_of
from tests.grading.notebooks import OFF_BY_ONE, Work
from tests.hand_ins.files import as_zip, named_by
from touche_widget.exercises import grade

DOCS = Path(__file__).parents[2] / "docs"
SCALE = 1.5
PICTURES = {}


def picture(take):
    PICTURES[take.__name__.replace("_", "-")] = take
    return take


def example(page, words):
    """The one example on a page that has these words."""
    [source] = [source for kind, source in BLOCK.findall(text_of(DOCS / page)) if kind == "python" and words in source]
    return source


def show_example(lab, page, words):
    """Run an example whose last line is the name of a board."""
    setup, _, name = example(page, words).rstrip().rpartition("\n")
    lab.run(setup)
    return lab.show(name, name)


def png_of(part):
    return part.screenshot(animations="disabled")


@picture
def game(lab):
    board = lab.show('Touche(["Ada", "Bo"], level=5, seed=33)')
    lab.run("while len(game.figures) < 3: game.play(bots.greedy(game.state.view()))")
    for square in lab.value("[figure.squares[0] for figure in game.figures]"):
        expect(board(f'[data-square="{square}"][data-crowned]')).to_be_visible()
    board("[data-card]:not([data-dead])").first.click()
    return png_of(board.root)


@picture
def first_move(lab):
    board = show_example(lab, "guide/first-game.md", "seed=7")
    board.card("9D").click()
    expect(board("[data-square][data-target]")).to_have_count(2)
    return png_of(board.root)


@picture
def first_square(lab):
    board = show_example(lab, "guide/first-game.md", "seed=7")
    lab.run("while not any(figure.side == Side.RED for figure in game.figures): game.play(game.hint())")
    expect(board('[data-side="red"][data-crowned]')).to_have_count(4)
    return png_of(board.root)


@picture
def wrong_answer(lab):
    lab.clear()
    lab.run(example("guide/give-a-lesson.md", "count_squares"), cell=0)
    output = lab.page.locator(".jp-OutputArea-output").last
    expect(output).to_contain_text("not yet")
    expect(output.get_by_role("img").first).to_be_visible()
    output.evaluate("output => output.scrollIntoView({block: 'center'})")
    return png_of(output)


@picture
def own_lesson(lab):
    from_guide = [example("guide/write-your-own.md", words) for words in ("Checks(", "count_groups")]
    write_notebook(lab.folder / "groups.ipynb", *from_guide)
    start, exercise = code_of(build(lab.folder / "groups.ipynb", "--quick").parent.parent / "solutions/groups.ipynb")
    lab.clear()
    lab.run(start, cell=0)
    lab.run(exercise.replace("0 <= row", "-1 <= row"), cell=0)
    output = lab.page.locator(".jp-OutputArea-output").last
    expect(output).to_contain_text("goes below 0")
    output.evaluate("output => output.scrollIntoView({block: 'center'})")
    return png_of(output)


@functools.cache
def graded_class(folder):
    """The folder of marks for a small class on lesson 2."""
    uses_numba = "import numba\n\n\n@numba.njit\ndef find_squares"
    works = {
        "Ada Li": Work(),
        "Bo Smit": Work().replace(*OFF_BY_ONE),
        "Cy Young": Work().replace("def find_squares", uses_numba),
        "Di Prima": Work().replace(*OFF_BY_ONE).replace("11 * 11", "12 * 12"),
    }
    download = as_zip(folder, named_by("Moodle", {name: {"02-loops.ipynb": str(work)} for name, work in works.items()}))
    (folder / "class.csv").write_text("\n".join(["Name", *works, "Eli Cohen"]))
    grade(download, 2, roster=folder / "class.csv", progress=False).write(folder / "marks")
    return folder / "marks"


@picture
def class_page(lab):
    with offline_page(lab.page.context.browser, viewport={"width": 1200, "height": 940}) as page:
        page.set_content(text_of(graded_class(lab.folder) / "class.html"))
        expect(page.locator("body")).to_contain_text("numba")
        return png_of(page)


@picture
def common_mistake(lab):
    with offline_page(lab.page.context.browser) as page:
        page.set_content(text_of(graded_class(lab.folder) / "projector.html"))
        expect(page.locator("body")).not_to_contain_text("Smit")
        page.locator("section:has(img)").first.scroll_into_view_if_needed()
        return png_of(page.locator("section:has(img)").first)


@picture
def worksheet(lab):
    lab.run(example("guide/give-a-lesson.md", "worksheet"))
    with offline_page(lab.page.context.browser) as page:
        page.set_content(text_of(lab.folder / "sheet.html"))
        expect(page.locator("section:not(.key) li")).to_have_count(12)
        page.add_style_tag(content="section { padding: 8mm; margin: 0 -8mm; }")
        return png_of(page.locator("section").first)


@picture
def projector(lab):
    command = ["touche_widget", "demo", "--seed", "7", "--no-browser", "--port={port}"]
    with (
        tempfile.TemporaryDirectory() as folder,
        serving(folder, *command) as address,
        offline_page(lab.page.context.browser) as page,
    ):
        page.goto(address)
        board = Board(page.locator(".touche"))
        board.play("9D@b6")
        board.expect_pawns("red", "b6")
        board.drag("f9", "c7", button="right")
        return png_of(page)


@picture
def scanner(lab):
    board = show_example(lab, "guide/run-a-demo.md", "scan")
    board.press("next_match")
    return png_of(board.root)


@picture
def puzzle(lab):
    board = show_example(lab, "guide/run-a-demo.md", "PuzzleBoard")
    expect(board.root).to_contain_text("finish a square")
    return png_of(board.root)


@picture
def heat_map(lab):
    board = show_example(lab, "guide/study-a-position.md", "setup")
    lab.run(example("guide/study-a-position.md", "overlay"))
    assert lab.value('int(np.nanargmax(patterns.heatmap(game, "red")))') == 4 * 12 + 4  # e5
    expect(board.root).to_contain_text("worth to red")
    return png_of(board.root)


@picture
def review(lab):
    board = show_example(lab, "guide/study-a-position.md", "review")
    lab.run("match.goto(max(match.review(seat=0).steps, key=lambda step: step.loss).node)")
    expect(board('[data-action="try_better"]')).to_be_visible()
    return png_of(board.root)


ASK = "guide/ask-your-own-question.md"


@picture
def comparison(lab):
    lab.clear()
    lab.run(example(ASK, "game.compare"), cell=0)
    output = lab.page.locator(".jp-OutputArea-output img").last
    assert lab.value("[round(100 * share, 1) for share, *_ in result.shares.values()]") == [69.5, 61.8]
    return png_of(output)


@picture
def play_it_out(lab):
    lab.run(example(ASK, "game.compare"))
    board = lab.show("game")
    board.from_menu("analysis")
    board.press("show_estimates")
    board.press("play_out")
    expect(board(".t-conclusion")).to_contain_text("7♠@g4! wins most often", timeout=60_000)
    board('[data-explain="7S@g4!"]').click()
    expect(board(".t-status")).to_contain_text("That breaks a square")
    return png_of(board.root)


@picture
def make_a_puzzle(lab):
    lab.run(example(ASK, "game.compare"))
    board = lab.show("game")
    board.from_menu("make_puzzle")
    board('[name="kind"]').select_option("own")
    board('[name="prompt"]').fill("Make a second threat with one pawn.")
    board('[data-solution="5D@c4"]').click()
    return png_of(board.root)


@picture
def open_three(lab):
    board = show_example(lab, ASK, "open_three")
    expect(board.root).to_contain_text("1 found")
    return png_of(board.root)


@picture
def tracer(lab):
    board = show_example(lab, "reference/tracer.md", "def pairs")
    board('[name="step"]').fill("14")
    board("[data-action=play]").focus()
    return png_of(board.root)


@contextlib.contextmanager
def shared_example(lab, names):
    """The guide's game with guests. The address on show is made up: the room listens on the loopback address only."""
    board = show_example(lab, "guide/invite-the-room.md", "show_slide")
    lab.run("room = game.share(host='127.0.0.1', url='http://192.168.1.23:8642')")
    url = lab.value("room.url").replace("192.168.1.23:8642", f"127.0.0.1:{lab.value('room.wish.port')}")
    try:
        with phones(lab.page.context.browser, url, names) as guests:
            yield board, guests, url
    finally:
        lab.value("room.close() or setattr(game, 'projector', False)")


@picture
def invitation(lab):
    with shared_example(lab, ["Ada", "Bo"]) as (board, _, _):
        lab.value("setattr(game, 'projector', True)")
        board.press("guests")
        expect(board("[data-guest]")).to_have_count(2)
        return png_of(board(".t-dialog"))


@picture
def vote(lab):
    with shared_example(lab, ["Ada", "Bo", "Cy"]) as (board, guests, _):
        lab.value("setattr(game, 'projector', True)")
        board.press("vote")
        for guest, move in zip(guests, ["JS@e5", "9D@d8!", "JS@e5"], strict=True):
            guest.play(move)
        board.press("close_vote")
        board.press("show_chances")
        expect(board('[data-votes="e5"]')).to_have_text("2")
        expect(board(".t-results")).to_contain_text("%")
        return png_of(lab.page)


@picture
def four_phones(lab):
    with shared_example(lab, ["Ada"]) as (board, [ada], url), offline_page(lab.page.context.browser, **PHONE) as door:
        door.goto(url)
        door.locator('[name="name"]').fill("Ada")
        board.press("vote")
        ada.play("JS@e5")
        screens = [png_of(door), png_of(ada.page)]
        lab.run("room.seat(0, 'Ada'); game.language = 'nl'; game.slides = []")
        expect(ada.root).to_contain_text("Jouw beurt")
        expect(ada(".t-slide")).to_have_count(0)
        ada.card("9D").tap()
        screens.append(png_of(ada.page))
        lab.run("board = PuzzleBoard(puzzles.series(seed=7)); board.share()")
        expect(ada.root).to_contain_text("Solve it")
        ada.play(lab.value("board.puzzle.solutions[0]"))
        screens.append(png_of(ada.page))
    row, png = Image.new("RGB", (4 * 410 + 20, 884), "#8d939c"), io.BytesIO()
    for place, screen in enumerate(screens):
        row.paste(Image.open(io.BytesIO(screen)), (20 + 410 * place, 20))
    row.save(png, "PNG", optimize=True)
    return png.getvalue()


def main(names):
    with (
        tempfile.TemporaryDirectory() as folder,
        sync_playwright() as playwright,
        open_lab(launch(playwright), folder, device_scale_factor=SCALE) as lab,
    ):
        for name in names or PICTURES:
            (DOCS / "pictures" / f"{name}.png").write_bytes(PICTURES[name](lab))


if __name__ == "__main__":
    main(sys.argv[1:])
