"""Driving a notebook in JupyterLab or Notebook 7, and a board in it, as a person would."""

import contextlib
import json
import time
from pathlib import Path

from playwright.sync_api import expect

from tests.browser.servers import PATIENCE_MS, jupyter_flags, offline_page, serving, write_notebook
from touche_widget import Move

expect.set_options(timeout=PATIENCE_MS / 2)

IMPORTS = "import numpy as np, time; from touche_widget import *"

LAB = [
    "jupyterlab",
    *jupyter_flags("LabApp"),
    "--LabApp.news_url=",
    "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    "--LabApp.extension_manager=readonly",
]

READY = """() => {
  const kernel = window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel;
  const isIdle = kernel?.connectionStatus === "connected" && kernel.status === "idle";
  return isIdle && !document.querySelector("#jupyterlab-splash");
}"""

START_CELL = """([index, source]) => {
  const app = window.jupyterapp, notebook = app.shell.currentWidget.content;
  while (notebook.widgets.length <= index) {
    notebook.model.sharedModel.addCell({cell_type: "code", metadata: {trusted: true}});
  }
  const cell = notebook.widgets[index].model;
  cell.sharedModel.setSource(source);
  notebook.activeCellIndex = index;
  window.outputs = null;
  app.commands.execute("notebook:run-cell").then(() => { window.outputs = cell.outputs.toJSON(); });
}"""

ASK_KERNEL = """(expression) => {
  const kernel = window.jupyterapp.shell.currentWidget.sessionContext.session.kernel;
  const user_expressions = {answer: `__import__("json").dumps(${expression}).encode().hex()`};
  window.answer = null;
  kernel.requestExecute({code: "", silent: true, user_expressions}).done
    .then((reply) => { window.answer = reply.content.user_expressions.answer; });
}"""

# JupyterLab's `get_model` looks for a widget every 100 ms, and gives up after 2 s without a last look. A busy machine
# thus loses any widget, an IntSlider too, that arrived during the last pause. For one reload, that clock stands still.
WAIT_FOR_WIDGETS = """if (sessionStorage.waitForWidgets) {
  delete sessionStorage.waitForWidgets;
  const now = Date.now;
  Date.now = () => (new Error().stack.split("\\n")[2]?.includes("get_model") ? 0 : now());
}"""


class Board:
    """One view of a widget, through its stable hooks."""

    def __init__(self, root):
        self.root = root
        self.page = root.page
        self.status = root.locator('[role="status"]')

    def __call__(self, selector):
        return self.root.locator(selector)

    def square(self, name):
        return self(f'[data-square="{name}"]')

    def card(self, card):
        return self(f'[data-card="{card}"]').first

    def press(self, action):
        self(f'[data-action="{action}"]').first.click()

    def from_menu(self, action):
        self.press("menu")
        self(f'[role="dialog"] [data-action="{action}"]').click()

    def values(self, attribute, selector=""):
        return self(f"[{attribute}]{selector}").evaluate_all(f"all => all.map(e => e.getAttribute('{attribute}'))")

    def expect_pawns(self, side, squares):
        pawns = self(f'[data-square][data-side="{side}"]')
        for name in squares.split():
            expect(self.square(name)).to_have_attribute("data-side", side)
        expect(pawns).to_have_count(len(squares.split()))

    @contextlib.contextmanager
    def changing(self):
        """Wait, after the block, until the board shows another position."""
        before = self.root.get_attribute("data-revision")
        yield
        expect(self.root).not_to_have_attribute("data-revision", before)

    def play(self, notation):
        """Make a move by clicking: the card, the call, the square, and the first crowning on offer."""
        move = Move(notation)
        with self.changing():
            if move.square is None:
                self(f'[data-swap="{move.card}"]' if move.card else '[data-action="pass"]').first.click()
                return
            if move.card:
                self.card(move.card).click()
            if move.touche:
                self.press("touche")
            self.square(move.square).click()
        if self("[data-choice]").count():
            with self.changing():
                self("[data-choice]").first.click()

    def drag(self, start, end, button="left"):
        self.square(start).hover()
        self.page.mouse.down(button=button)
        self.square(end).hover()
        self.page.mouse.up(button=button)


class Notebook:
    def __init__(self, page, address, folder, path="lab/tree"):
        self.page, self.folder = page, Path(folder)
        self.address = f"{address}/{path}/test.ipynb?token=touche"
        write_notebook(self.folder / "test.ipynb", "")
        page.goto(self.address)
        self.wait_until_ready()
        self.run(IMPORTS)

    def wait_until_ready(self):
        self.page.wait_for_function(READY)

    def reload_boards(self):
        """Reload the page of a live kernel."""
        self.page.add_init_script(WAIT_FOR_WIDGETS)
        self.page.evaluate("sessionStorage.waitForWidgets = true")
        self.page.reload()
        self.wait_until_ready()
        self.board().root.wait_for()

    def command(self, name, arguments=None):
        self.page.evaluate(
            "([name, args]) => { window.jupyterapp.commands.execute(name, args); }", [name, arguments or {}]
        )

    def start(self, source, cell=1):
        self.page.evaluate(START_CELL, [cell, source])

    def finish(self):
        outputs = self.page.wait_for_function("window.outputs").json_value()
        errors = [output for output in outputs if output["output_type"] == "error"]
        assert not errors, "\n".join(errors[0]["traceback"])
        return outputs

    def run(self, source, cell=1):
        """Run code in a cell; by default in the one under the board."""
        self.start(source, cell)
        return self.finish()

    def show(self, expression, name="game"):
        """Put a new widget in the first cell."""
        self.clear()
        self.run(f"{name} = {expression}; {name}", cell=0)
        board = self.board()
        board.status.wait_for()
        board.root.evaluate("root => root.scrollIntoView({block: 'center'})")
        return board

    def board(self, index=0):
        return Board(self.page.locator(".touche").nth(index))

    def value(self, expression):
        """What an expression is in the kernel, through JSON and without a cell."""
        self.page.evaluate(ASK_KERNEL, expression)
        answer = self.page.wait_for_function("window.answer").json_value()
        assert answer["status"] == "ok", answer
        return json.loads(bytes.fromhex(answer["data"]["text/plain"].strip("'")))

    def wait_for(self, expression, value):
        """Wait for what the front end sends by itself, or on another channel than `value` uses."""
        deadline = time.monotonic() + PATIENCE_MS / 1000
        while (found := self.value(expression)) != value and time.monotonic() < deadline:
            self.page.wait_for_timeout(100)
        assert found == value

    @contextlib.contextmanager
    def holding(self, cell=1):
        """Python code that calls `hold()` waits there until this block ends, however slow the machine is."""
        self.run("import os\ndef hold():\n    while os.path.exists('held'): time.sleep(0.02)", cell)
        (self.folder / "held").touch()
        try:
            yield
        finally:
            (self.folder / "held").unlink()

    def cell_count(self):
        return self.page.evaluate("window.jupyterapp.shell.currentWidget.content.widgets.length")

    def save(self):
        self.page.evaluate(
            """() => {
              window.saved = false;
              window.jupyterapp.shell.currentWidget.context.save().then(() => { window.saved = true; });
            }"""
        )
        self.page.wait_for_function("window.saved")
        return json.loads((self.folder / "test.ipynb").read_text(encoding="utf-8"))

    def use_theme(self, theme):
        self.command("apputils:change-theme", {"theme": f"JupyterLab {theme}"})
        expect(self.page.locator("body")).to_have_attribute("data-jp-theme-name", f"JupyterLab {theme}")
        self.wait_until_ready()

    def clear(self):
        """Back to one empty cell, in the same kernel."""
        self.page.evaluate(
            """() => {
              const cells = window.jupyterapp.shell.currentWidget.content.model.sharedModel;
              cells.addCell({cell_type: "code", metadata: {trusted: true}});
              cells.deleteCellRange(0, cells.cells.length - 1);
            }"""
        )
        expect(self.page.locator(".touche")).to_have_count(0)


@contextlib.contextmanager
def open_lab(browser, folder, **options):
    with serving(folder, *LAB) as address, offline_page(browser, **options) as page:
        yield Notebook(page, address, folder)
