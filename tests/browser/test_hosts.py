"""The other notebook hosts, each with the network blocked."""

from playwright.sync_api import expect

from tests.browser.lab import Board, Notebook
from tests.browser.servers import PATIENCE_MS, jupyter_flags, offline_page, serving, write_notebook
from touche_widget import State
from touche_widget.launching import RELOAD_IF_LOST

GAME = 'Touche.setup(pawns={"blue": "g4"}, hands=["7S", "8S"])'

MARIMO = f"""
import marimo

app = marimo.App()


@app.cell
def _():
    import marimo as mo
    from touche_widget import Touche

    game = mo.ui.anywidget({GAME})
    game
    return game, mo


@app.cell
def _(game, mo):
    mo.md(f"Moves so far: {{len(game.moves)}}")
    return


@app.cell
def _(game, mo):
    paint = mo.ui.button(label="Paint", on_click=lambda _: [game.edit(pawns={{"red": s}}) for s in ("a4", "b4", "c4")])
    paint
    return (paint,)
"""

# At the first visit, the page's pause between two looks for the board lasts until it has come and the time is up.
ONE_LONG_PAUSE = """if (!sessionStorage.hasPaused) {
  sessionStorage.hasPaused = true;
  const wait = setTimeout;
  const resume = (go) => (window.jupyterapp?.widgetManager.restoredStatus ? go() : wait(resume, 50, go));
  const isLooking = () => new Error().stack.includes("get_model");
  window.setTimeout = (go, ...rest) => (isLooking() ? wait(resume, 2000, go) : wait(go, ...rest));
}"""


def play_two_moves(page):
    board = Board(page.locator(".touche"))
    board.play("7S@g4!")
    board.play("8S@h2")
    board.expect_pawns("red", "g4")
    board.expect_pawns("blue", "h2")
    expect(board.square("e5").locator(".t-tile")).to_have_css("fill", "rgb(251, 246, 233)")
    expect(page.locator('img[class^="touche-picture"]')).to_be_hidden()


def test_notebook_7(browser, tmp_path):
    with serving(tmp_path, "notebook", *jupyter_flags("JupyterNotebookApp")) as address, offline_page(browser) as page:
        notebook = Notebook(page, address, tmp_path, path="notebooks")
        notebook.show(GAME)
        play_two_moves(page)
        assert notebook.value("game.moves") == ["7S@g4!", "8S@h2"]


def test_voila(browser, tmp_path):
    write_notebook(tmp_path / "x.ipynb", f"{RELOAD_IF_LOST}from touche_widget import Touche\n{GAME}")
    flags = ["--no-browser", "--Voila.ip=127.0.0.1", "--port={port}"]
    with serving(tmp_path, "voila", "x.ipynb", *flags) as address, offline_page(browser) as page:
        page.goto(address)
        play_two_moves(page)


def test_the_demo_starts_on_a_slow_computer_with_no_network_and_goes_on_after_a_reload(browser, tmp_path):
    command = ["touche_widget", "demo", "--seed=7", "--no-browser", "--port={port}"]
    move = next(move for move in State.new(seed=7).legal_moves() if move.square)
    with serving(tmp_path, *command) as address, offline_page(browser) as page:
        page.add_init_script(ONE_LONG_PAUSE)
        page.goto(address)
        board = Board(page.locator(".touche"))
        board.status.wait_for(timeout=3 * PATIENCE_MS)  # That is two starts of a kernel and a page.
        board.play(str(move))
        page.reload()
        board.expect_pawns("red", move.square)
        assert page.outside == []


def test_marimo_reruns_a_dependent_cell_and_follows_a_script(browser, tmp_path):
    (tmp_path / "app.py").write_text(MARIMO, encoding="utf-8")
    flags = ["--headless", "--host=127.0.0.1", "--port={port}", "--no-token"]
    with serving(tmp_path, "marimo", "run", "app.py", *flags) as address, offline_page(browser) as page:
        page.goto(address)
        play_two_moves(page)
        expect(page.get_by_text("Moves so far: 2")).to_be_visible()
        page.get_by_role("button", name="Paint").click()
        Board(page.locator(".touche")).expect_pawns("red", "a4 b4 c4 g4")
