"""The projector obeys the teacher, and keys meant for a board never change the notebook."""

import contextlib

import pytest
from playwright.sync_api import expect

from tests.browser.lab import IMPORTS

GAME = 'Touche.setup(hands=["7S", "8S"])'

# Five bots that each capture and crown, which is the most that can happen between two moves of a person.
LONGEST_STATUS = """
from touche_widget.support.messages import Message
told = "Touché! Groen 2 gooide de pion van blauw op e10 eraf. Daarmee is een vierkant gekroond! " * 5
game._changes.tell(Message("", told + "Rood 1 is aan de beurt."), "plain")
"""


def source(lab):
    return lab.page.evaluate("window.jupyterapp.shell.currentWidget.content.model.cells.get(0).sharedModel.getSource()")


def expect_projector(board, on):
    expect(board.page.locator(".touche[data-projector]")).to_have_count(int(on))


@contextlib.contextmanager
def python_busy(lab, cell=1):
    """A cell holds the board's lock, as a slow bot or observer does."""
    with lab.holding(cell):
        lab.start("game._changes.locked(lambda: print('held') or hold())", cell)
        expect(lab.page.locator(".jp-OutputArea-output", has_text="held")).to_be_attached()
        yield
    lab.finish()


@pytest.mark.parametrize("how", ["Escape", "leave_projector"])
def test_the_projector_is_left_while_python_cannot_answer(lab, how):
    board = lab.show("Touche(projector=True)")
    expect_projector(board, True)
    with python_busy(lab):
        lab.page.keyboard.press(how) if how == "Escape" else board.press(how)
        expect_projector(board, False)
    lab.wait_for("game.projector", False)
    lab.run("game.projector = True")
    expect_projector(board, True)


def test_the_projector_is_left_when_the_kernel_is_gone(lab):
    board = lab.show("Touche(projector=True)")
    session = "window.jupyterapp.shell.currentWidget.sessionContext"
    try:
        lab.page.evaluate(f"{session}.shutdown()")
        lab.page.keyboard.press("Escape")
        expect_projector(board, False)
        expect(board('[role="alert"]')).to_be_visible()
    finally:
        lab.page.evaluate(f"async () => {{ await {session}.changeKernel({{name: 'python3'}}); }}")
        lab.wait_until_ready()
        lab.run(IMPORTS)


@pytest.mark.parametrize("enclosure", ["projector", "new_game"])
def test_tab_goes_round_and_never_reaches_the_notebook(lab, enclosure):
    board = lab.show("Touche()")
    board.from_menu(enclosure)
    expect_projector(board, enclosure == "projector")
    inside = board.root if enclosure == "projector" else board('[role="dialog"]')
    for key in ("Shift+Tab", "Tab"):
        visited = set()
        for _ in range(16):
            lab.page.keyboard.press(key)
            visited.add(inside.evaluate("inside => inside.querySelector(':focus').outerHTML"))
        assert len(visited) > 8
    lab.page.keyboard.press("Escape")


def test_keys_come_back_from_the_notebook_behind_the_projector(lab):
    board = lab.show("Touche(projector=True)")
    expect_projector(board, True)
    before = lab.value("id(game)"), source(lab)
    for key in ("r", "x", "Shift+Enter", "Control+Enter"):
        lab.page.evaluate("window.jupyterapp.shell.currentWidget.content.activeCell.node.focus()")
        lab.page.keyboard.press(key)
        expect(board(":focus")).to_have_count(1)
        lab.page.keyboard.press(key)
    assert (lab.value("id(game)"), source(lab)) == before


def test_ctrl_z_undoes_the_move_and_not_the_code(lab):
    keys = lab.page.keyboard
    for widget in ("PatternBoard()", GAME):
        board = lab.show(widget)
        lab.page.locator(".jp-Cell .cm-content").first.click()
        keys.press("End")
        keys.type("  # typed")
        with board.changing():
            board.square("g4").click()
        keys.press("ControlOrMeta+z")
        assert source(lab).endswith("# typed")
    board.expect_pawns("red", "")
    keys.press("ControlOrMeta+Shift+z")
    board.expect_pawns("red", "g4")


def test_ctrl_z_in_a_field_stops_at_that_fields_own_typing(lab):
    board, keys = lab.show("Touche(panel='moves')"), lab.page.keyboard
    lab.page.locator(".jp-Cell .cm-content").first.click()
    keys.press("End")
    keys.type("  # typed")
    field = board('[name="comment"]')
    field.press("a")
    for _ in range(3):
        keys.press("ControlOrMeta+z")
    expect(field).to_have_value("")
    assert source(lab).endswith("# typed")
    expect(field).to_be_focused()


@pytest.mark.parametrize("players", ["2, 'advanced'", "6, 5"])
def test_the_longest_dutch_status_and_the_toolbar_fit(lab, players):
    board = lab.show(f"Touche({players}, language='nl', projector=True); game.new_round()")
    for code in ("game.hint()", LONGEST_STATUS):
        before = board.status.inner_text()
        lab.run(code)
        expect(board.status).not_to_have_text(before)
        for part in (board.status, board(".t-board"), board('[data-action="touche"]')):
            expect(part).to_be_in_viewport(ratio=0.99)
        felt = board(".t-sheets").bounding_box()
        assert felt["y"] + felt["height"] <= board.status.bounding_box()["y"]
    assert len({button.bounding_box()["y"] for button in board(".t-toolbar button").all()}) == 1


def test_a_match_has_no_aids_until_the_menu_allows_them(lab):
    board = lab.show('Touche.setup(hands=["7S", ""], aids=False, panel="moves")')
    board.play("7S@g4")
    for key in ("u", "ControlOrMeta+z"):
        lab.page.keyboard.press(key)
    board.press("menu")
    aids = {"undo", "redo", "hint", "back", "delete", "editor", "analysis", "threats"}
    assert not aids & set(board.values("data-action"))
    board.press("aids")
    board('[data-action="hint"]').wait_for()
    board.press("menu")
    assert aids <= set(board.values("data-action"))
    assert lab.value("[game.aids, game.moves]") == [True, ["7S@g4"]]


def test_one_of_three_views_is_shown_and_one_escape_leaves_while_a_cell_runs(lab):
    lab.show("Touche(seed=7)")
    lab.run("display(game, game); game.projector = True")
    expect(lab.page.locator(".touche")).to_have_count(3)
    expect(lab.page.locator("[data-projector]")).to_have_count(1)
    with python_busy(lab, cell=2):
        lab.page.keyboard.press("Escape")
        expect(lab.page.locator("[data-projector]")).to_have_count(0)
    lab.wait_for("game.projector", False)
    lab.board(2).from_menu("projector")
    expect(lab.board(2).root).to_have_attribute("data-projector", "")
    lab.wait_for("game.projector", True)
    expect(lab.page.locator("[data-projector]")).to_have_count(1)
    lab.page.keyboard.press("Escape")
    lab.wait_for("game.projector", False)
    expect(lab.page.locator("[data-projector]")).to_have_count(0)
