"""A board says when Python is slow or gone, and keeps each click meanwhile."""

from playwright.sync_api import expect

from tests.browser.lab import IMPORTS

HANGS = "def hangs(mask):\n    while mask.any():\n        pass"

# As another tab does it: this page's own connection is not told.
RESTART = """async () => {
  const {id, serverSettings} = window.jupyterapp.shell.currentWidget.sessionContext.session.kernel;
  await fetch(`${serverSettings.baseUrl}api/kernels/${id}/restart?token=touche`, {method: "POST"});
}"""


def test_quick_paint_stays_on_show_while_a_watched_detector_hangs(lab):
    board = lab.show("PatternBoard(size=(6, 7))", "pad")
    lab.run(f"{HANGS}\npad.watch(hangs, time_limit=0.5)")
    # The board is read after each redraw, so a pawn that vanishes for a moment is noticed.
    board.root.evaluate(
        """root => {
          window.counts = [];
          new MutationObserver(() => window.counts.push(root.querySelectorAll("[data-square][data-side]").length))
            .observe(root, {subtree: true, attributes: true});
        }"""
    )
    for square in ("a1", "b2", "c3", "d4"):
        board.square(square).click()
    lab.wait_for("int(pad.mask.sum())", 4)
    expect(board("[data-watch]")).to_have_attribute("data-tone", "error")
    counts = lab.page.evaluate("window.counts")
    assert (counts, counts[-1]) == (sorted(counts), 4)


def test_the_next_move_counts_while_a_watched_detector_hangs(lab):
    board = lab.show('Touche.setup(hands=["7S", "8S"])')
    with lab.holding():
        lab.run("game.watch(lambda mask: mask.any() and hold(), time_limit=60)")
        board.play("7S@g4")
        expect(board("[data-watch] span")).to_have_text("…")
        board.square("h2").click()
    lab.wait_for("game.moves", ["7S@g4", "8S@h2"])


def test_a_slow_answer_has_a_sign(lab):
    board = lab.show("Touche(seed=7)")
    with lab.holding():
        lab.run("game.observe(lambda _: hold(), 'panel')")
        board.from_menu("review")
        expect(board.status).to_have_text("Waiting for Python…")
    expect(board(".t-review")).to_be_visible()
    expect(board.status).to_have_text("Red to move.")


def test_a_restart_from_another_tab_is_noticed(lab):
    board = lab.show("Touche(seed=7)")
    lab.page.evaluate(RESTART)
    expect(board(".t-banner")).to_contain_text("lost its kernel")
    lab.run(IMPORTS)
