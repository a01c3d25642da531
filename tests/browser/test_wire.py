"""The faults that a widget meets in JupyterLab."""

import base64
import re
import subprocess
import sys

import pytest
from playwright.sync_api import expect

from tests.browser.lab import IMPORTS
from tests.browser.servers import offline_page, write_notebook

GAME = 'Touche.setup(hands=["7S", "7S 8S"])'


def test_the_board_keeps_up_with_thousands_of_moves(lab):
    """No bot thinks here. A slower cell sends more scenes, which on a busy machine slow it down in turn."""
    board = lab.show(GAME)
    lab.run('game.play("i2")\nfor _ in range(2000): game.undo(); game.redo()\ngame.undo(); game.play("g4")')
    board.expect_pawns("red", "g4")


def test_a_double_click_plays_one_move(lab):
    board = lab.show(GAME)
    board.square("g4").hover()
    with board.changing():
        lab.page.mouse.down(click_count=1)
        lab.page.mouse.up(click_count=1)
    lab.page.mouse.down(click_count=2)
    lab.page.mouse.up(click_count=2)
    board.square("h2").click()
    board.expect_pawns("blue", "h2")
    assert lab.value("game.moves") == ["7S@g4", "8S@h2"]


def test_a_click_on_a_stale_board_is_refused(lab):
    board = lab.show(GAME)
    board.square("g4").evaluate("g => [1, 2].map(() => g.dispatchEvent(new MouseEvent('click', {bubbles: true})))")
    expect(board.status).to_contain_text("The board had changed")
    assert lab.value("game.moves") == ["7S@g4"]


def test_clicks_while_a_cell_plays_leave_one_consistent_game(lab):
    board = lab.show('Touche(level="advanced", seed=1, rules=Rules(free_play=True, auto_call=True))')
    lab.run("steps = []; game.observe(lambda change: steps.append((change.old, change.new)), 'state')")
    lab.start("for square in game.rules.board.squares[:40:2]:\n    game.play(square); time.sleep(0.1)")
    for square in ("d12", "f12", "h12", "e10", "g10", "i10"):
        board.square(square).click()
    lab.finish()
    board.square("l9").click(modifiers=["Shift"])  # Its answer comes after that of each click.
    expect(board.square("l9")).to_have_attribute("aria-selected", "true")
    assert lab.value(
        "all(old.play(new.last.move) == new for old, new in steps) and len(steps) == len(game.moves) >= 20"
    )
    expect(board("[data-side]")).to_have_count(lab.value("len(game.moves)"))


def test_an_observers_exception_shows_at_the_board(lab):
    board = lab.show(GAME)
    lab.run("def oops(change):\n    return 1 / 0\ngame.observe(oops, 'state')")
    board.square("g4").click()
    expect(board.status).to_have_text("ZeroDivisionError in oops, line 2: division by zero")
    board.expect_pawns("red", "g4")


def test_plain_keys_stay_at_the_board_and_shift_enter_gets_through(lab):
    board = lab.show(GAME)
    lab.run("1")
    board.square("e5").click()
    for key in ["d", "d", "x", "a", "b", "ArrowDown", "ArrowUp", "Enter", "m", "m", "0", "0"]:
        lab.page.keyboard.press(key)
    expect(board.square("e5")).to_be_focused()
    assert lab.cell_count() == 2
    first = lab.value("id(game)")
    lab.page.keyboard.press("Shift+Enter")
    lab.wait_for(f"id(game) == {first}", False)
    expect(board.status).to_have_text("Red to move.")


def test_ctrl_s_gets_through(lab):
    board = lab.show("Touche(['Saved by key', 'Bo'])")
    board.square("f6").click()
    with lab.page.expect_response(lambda response: response.request.method == "PUT" and "contents" in response.url):
        lab.page.keyboard.press("ControlOrMeta+s")
    assert "Saved by key" in (lab.folder / "test.ipynb").read_text(encoding="utf-8")


def test_two_views_and_a_reloaded_page_stay_in_step(lab):
    first = lab.show(GAME)
    lab.run("game")
    lab.board(1).square("g4").click()
    first.expect_pawns("red", "g4")
    lab.save()
    lab.reload_boards()
    first.expect_pawns("red", "g4")
    first.square("h2").click()
    lab.board(1).expect_pawns("blue", "h2")


def picture_in(notebook, cell=0):
    html = "".join(notebook["cells"][cell]["outputs"][1]["data"]["text/html"])
    return base64.b64decode(re.search(r'base64,([^"]+)', html)[1]).decode()


def test_a_restart_shows_a_banner_and_a_reopened_notebook_shows_the_picture(lab):
    board = lab.show(GAME)
    picture = lab.page.locator('img[class^="touche-picture"]')
    expect(picture).to_be_hidden()
    start = picture.get_attribute("src")
    board.square("g4").click()
    expect(picture).not_to_have_attribute("src", start)
    assert picture_in(lab.save()) == lab.value("game.svg()")

    try:
        lab.page.evaluate("() => { window.jupyterapp.shell.currentWidget.sessionContext.restartKernel(); }")
        expect(board('[role="alert"]')).to_contain_text("Run the cell again")
        lab.wait_until_ready()
        lab.page.reload()
        lab.wait_until_ready()
        expect(picture).to_be_visible()
    finally:
        lab.run(IMPORTS)


def test_every_picture_follows_the_game_after_a_reload(lab):
    board = lab.show(GAME)
    lab.save()
    lab.reload_boards()
    lab.run("game")
    pictures = lab.page.locator('img[class^="touche-picture"]')
    expect(pictures).to_have_count(2)
    start = pictures.first.get_attribute("src")
    board.square("g4").click()
    for picture in pictures.all():
        expect(picture).not_to_have_attribute("src", start)
    saved = lab.save()
    assert picture_in(saved, cell=0) == picture_in(saved, cell=1) == lab.value("game.svg()")


def test_a_board_from_saved_widget_state_says_that_it_has_no_kernel(lab):
    toggle = "@jupyter-widgets/jupyterlab-manager:saveWidgetState"
    board = lab.show(GAME)
    board.play("7S@g4")
    with lab.page.expect_response(lambda response: response.request.method == "PUT" and "settings" in response.url):
        lab.command(toggle)
    try:
        lab.page.wait_for_function(f"window.jupyterapp.commands.isToggled('{toggle}')")
        assert "widgets" in lab.save()["metadata"]
        lab.page.evaluate("window.jupyterapp.shell.currentWidget.sessionContext.restartKernel()")
        lab.reload_boards()
        expect(board('[role="alert"]')).to_contain_text("only if you saved it")
        board.expect_pawns("red", "g4")
        expect(lab.page.locator('img[class^="touche-picture"]')).to_be_hidden()
    finally:
        lab.command(toggle)
        lab.page.evaluate("window.jupyterapp.shell.currentWidget.model.deleteMetadata('widgets')")
        lab.run(IMPORTS)


def test_nbconvert_shows_the_last_position_offline(browser, tmp_path):
    write_notebook(tmp_path / "x.ipynb", f"{IMPORTS}; game = {GAME}; game", "game.play('g4'); game.play('h2')")
    subprocess.run([sys.executable, "-m", "nbconvert", "--execute", "--to=html", "x.ipynb"], cwd=tmp_path, check=True)
    with offline_page(browser) as page:
        page.goto((tmp_path / "x.html").as_uri())
        picture = page.locator('img[class^="touche-picture"]')
        expect(picture).to_be_visible()
        assert base64.b64decode(picture.get_attribute("src").partition(",")[2]).count(b"<circle") == 2


@pytest.mark.parametrize("how", [{"button": "right"}, {"modifiers": ["Shift"]}], ids=["right", "shift"])
def test_every_kind_of_click_brings_the_keys_to_the_board(lab, how):
    board = lab.show(GAME)
    lab.run("1")
    lab.page.locator(".jp-Cell .cm-content").last.click()
    board.square("e5").click(**how)
    lab.page.keyboard.type("dd")
    expect(board.square("e5")).to_be_focused()
    assert lab.cell_count() == 2


def test_shift_enter_in_a_comment_is_a_new_line(lab):
    board = lab.show("Touche(panel='moves')")
    for key in ("a", "Shift+Enter", "b", "Tab"):
        board('[name="comment"]').press(key)
    expect(board(".t-list em")).to_have_text("a b")
    assert lab.value("game.history.current.comment") == "a\nb"


def test_boards_share_the_row_of_an_hbox(lab):
    board = lab.show("__import__('ipywidgets').HBox([Touche(), Touche()])")
    expect(lab.board(1).status).to_be_visible()
    boxes = [view.root.bounding_box() for view in (board, lab.board(1))]
    assert all(400 < box["width"] < 500 for box in boxes)
