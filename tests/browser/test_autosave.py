"""A game outlives a rerun of its cell, a reload of the page, and the death of its kernel."""

import psutil
import pytest
from playwright.sync_api import expect

from tests.browser.lab import IMPORTS, open_lab

GAME = 'Touche(["Ada", bots.greedy], seed=7, autosave="ada.touche.json")'
TREE = "[(node.depth, node.move, node.drawings, node is game.history.current) for node in game.history]"
PLAIN_MOVE = "next(m for m in game.legal_moves() if m.square and m.card != 'JK')"


@pytest.fixture
def running_lab(browser, tmp_path):
    """A JupyterLab of its own, since its kernel is killed."""
    with open_lab(browser, tmp_path) as notebook:
        yield notebook


def test_a_game_goes_on_after_a_rerun_a_reload_and_a_killed_kernel(lab):
    def rerun():
        lab.board().square("f6").focus()
        lab.page.keyboard.press("Shift+Enter")

    def reload():
        lab.page.reload()
        lab.wait_until_ready()
        lab.show(GAME)

    def kill():
        psutil.Process(lab.value("__import__('os').getpid()")).kill()
        lab.page.get_by_role("dialog").get_by_role("button", name="Ok").click()
        lab.wait_until_ready()
        lab.run(f"{IMPORTS}; game = {GAME}; game", cell=0)

    lab.show(GAME)
    for mishap in (rerun, reload, kill):
        lab.board().play(lab.value(PLAIN_MOVE))
        expect(lab.board().status).to_contain_text("Ada to move")
        lab.board().drag("a4", "d7", button="right")
        expect(lab.board()("[data-layer=drawings] > *")).to_have_count(1)
        tree = lab.value(f"game._changes.locked(lambda: {TREE})")  # A click is shown first, and then written.
        mishap()
        expect(lab.board().status).to_contain_text("Going on with the game in ada.touche.json")
        assert lab.value(TREE) == tree
        assert lab.board().values("data-drawing") == ["a4 d7"]
    assert len(tree) >= 7
