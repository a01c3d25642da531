"""Keyboard, screen readers, touch and the projector."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.rounds import greedy_round
from tests.browser.servers import LAPTOP
from touche_widget.engine.squares import Square

PAWNS = {"red": "d1 e1 g1 h1 i1 i2 g4", "blue": "h2 a4 b4 c4 d4 e4"}
CROWDED = f'Touche.setup({PAWNS}, hands=["3S 7S 8S JK", ""], level=2, show_hands="all")'


def walk_to(page, target):
    """Arrow keys only, by way of column f, which runs through the whole board."""
    here, there = Square(page.evaluate("document.activeElement.dataset.square")), Square(target)
    legs = [(here.column, 5, "ArrowRight", "ArrowLeft"), (here.row, there.row, "ArrowDown", "ArrowUp")]
    for start, end, more, less in [*legs, (5, there.column, "ArrowRight", "ArrowLeft")] * (here != there):
        for _ in range(abs(end - start)):
            page.keyboard.press(more if end > start else less)


def test_a_whole_round_by_keyboard_alone(lab):
    board, keys = lab.show("Touche(3, seed=336)"), lab.page.keyboard
    lab.page.evaluate("() => { window.leaked = []; document.addEventListener('keydown', (e) => leaked.push(e.key)); }")
    board('[data-square][tabindex="0"]').focus()
    for move in greedy_round(seed=336, players=3)[1]:
        with board.changing():
            if move.card:
                keys.press(str(board.values("data-card").index(move.card) + 1))
            if move.touche:
                keys.press("t")
            if move.square:
                walk_to(lab.page, move.square)
            keys.press("Enter")
        if board("[data-choice]").count():
            with board.changing():
                keys.press("Enter")
    expect(board.status).to_contain_text("wins the round")
    assert (lab.page.evaluate("leaked"), lab.cell_count()) == ([], 1)


def test_squares_and_cards_have_spoken_names(lab):
    board = lab.show(CROWDED)
    expect(board.square("h2")).to_have_accessible_name("h2, 8 of spades, blue pawn, can be captured")
    expect(board.square("a4")).to_have_accessible_name("a4, 6 of diamonds, blue pawn, crowned")
    expect(board.card("7S")).to_have_accessible_name("7 of spades, dead")
    lab.run("game.language = 'nl'")
    expect(board.square("f6")).to_have_accessible_name("f6, jokervakje, leeg")


def screens(lab):
    """Bring each kind of screen into view in turn."""
    board = lab.show(CROWDED)
    lab.run("game.overlay(np.eye(12), 'eye'); game.mark('e5', label='?'); game.watch(lambda mask: 1 / 0); game.hint()")
    yield "game"
    for action in ("rules", "menu"):
        board.press(action)
        yield action
        board.press("close")
    board.from_menu("new_game")
    yield "new game"
    board.press("close")
    board.square("f1").click()
    board("[data-choice]").first.wait_for()
    yield "choice"
    board("[data-choice]").first.click()
    for panel in ("moves", "editor", "analysis"):
        board.from_menu(panel)
        board(f".t-{panel}").wait_for()
        yield panel
    lab.run("game.compare(games=8)")
    board(".t-interval").first.wait_for()
    yield "played out"
    board.from_menu("make_puzzle")
    board('[name="kind"]').select_option("own")
    yield "make a puzzle"
    for name, widget in {
        "curtain": "Touche(show_hands='private')",
        "win": "Touche.setup({'red': 'd1 e1 d2 e2'}, rules=Rules(goal=[('square', 1)]))",
        "bots": "Touche([bots.random] * 2)",
        "puzzle": "PuzzleBoard()",
        "scanner": "PatternBoard(np.eye(6)); game.scan('row')",
        "projector": "Touche(projector=True)",
    }.items():
        lab.show(widget)
        yield name


@pytest.mark.parametrize("theme", ["Dark", "Light"])
def test_axe_finds_no_violation(lab, theme):
    lab.use_theme(theme)
    lab.page.emulate_media(reduced_motion="reduce")
    found = {}
    lab.page.evaluate(Axe().axe_script)
    loaded = Axe(axe_script="0")  # `run` would load all of axe again for each screen.
    for name in screens(lab):
        result = loaded.run(lab.page, context=".touche")
        found |= {name: result.generate_report()} if result.violations_count else {}
    lab.page.emulate_media(reduced_motion="no-preference")
    assert not found, "\n".join(f"{name}: {report}" for name, report in found.items())


@pytest.mark.parametrize(("motion", "animation"), [("reduce", "none"), ("no-preference", "t-drop")])
def test_moves_animate_unless_motion_is_reduced(lab, motion, animation):
    lab.page.emulate_media(reduced_motion=motion)
    board = lab.show('Touche.setup(hands=["7S", ""])')
    board.square("g4").click()
    expect(board.square("g4").locator(".t-pawn")).to_have_css("animation-name", animation)


def test_projector_mode_fills_the_screen_and_works_by_touch(lab):
    board = lab.show('Touche.setup(pawns={"blue": "g4"}, hands=["7S", ""])')
    small = board.square("g4").bounding_box()["width"]
    board.from_menu("projector")
    expect(board.root).to_have_attribute("data-projector", "")
    assert board.root.bounding_box() == {"x": 0, "y": 0, **LAPTOP}
    assert board.square("g4").bounding_box()["width"] > 1.25 * small
    assert lab.page.evaluate("Boolean(document.fullscreenElement)")

    board('[data-action="hide_hand"]').tap()
    expect(board("[data-card]")).to_have_count(0)
    board('[data-action="show_hand"]').tap()
    for part in (board.card("7S"), board('[data-action="touche"]'), board.square("g4")):
        part.tap()
    board.expect_pawns("red", "g4")
    board('[data-action="leave_projector"]').tap()
    expect(board.root).not_to_have_attribute("data-projector", "")
    lab.wait_for("game.projector", False)


def test_a_narrow_column_has_everything_and_no_sideways_scroll(lab):
    board = lab.show('Touche.setup(hands=["7S", ""], panel="moves", language="nl", layout={"width": "320px"})')
    board.card("7S").tap()
    board.square("g4").tap()
    board.expect_pawns("red", "g4")
    assert board.root.evaluate("root => [root.scrollWidth, root.clientWidth]") == [320, 320]


@pytest.mark.parametrize(
    "options", ["2", "3, 'advanced'", "4", "6", "6, panel='moves'", "6, 'advanced', show_hands='all'"]
)
def test_a_crowded_table_fits_the_projector(lab, options):
    board = lab.show(f"Touche({options}, projector=True)")
    for part in (board(".t-board"), board('[data-action="touche"]'), board.status):
        expect(part).to_be_in_viewport(ratio=0.99)
