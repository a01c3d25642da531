"""A plain web host, and a student's visit to a site on it. No other machine can be reached."""

import contextlib
import functools
import re
import subprocess
import sys
import threading
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import nbformat
from playwright.sync_api import expect

from tests.browser.lab import Board
from tests.browser.servers import LAPTOP, NO_NAMES, PATIENCE_MS, QUIET_BROWSER
from tests.chromium import find_chromium
from touche_widget.course.building.build import build
from touche_widget.website import serving

PYTHON_STARTS_MS = 400_000
SCHOOL = "school.test"
"""Another name for our own server. A browser trusts 127.0.0.1 as it does https, and this name as it does plain http."""

ONE_PIXEL = b"GIF89a" + bytes.fromhex("0100 0100 80 0000 ff0000 000000 2c 0000 0000 0100 0100 00 02 024401 00 3b")
OWN_LESSON = """# Counting pawns

![a dot](dot.gif)

```python
from touche_widget import Touche, bots, patterns
from touche_widget.exercises import Checks

check = Checks(exercises=1)
Touche(["Ada", bots.greedy])
```

```python
print([open(name, "rb").read() for name in {names}])
```

```python
def count_pawns(mask):
    return $int(mask.sum())$


check.function(1, count_pawns)
```
"""

STORED = """async ([name, text]) => {
  const done = (request) => new Promise((resolve) => { request.onsuccess = () => resolve(request.result); });
  for (const storage of await indexedDB.databases()) {
    const database = await done(indexedDB.open(storage.name));
    const has = database.objectStoreNames.contains("files");
    const file = has && await done(database.transaction("files").objectStore("files").get(name));
    database.close();
    if (file && (file.format === "base64" ? atob(file.content) : JSON.stringify(file)).includes(text)) return true;
  }
  return false;
}"""


class LongCaching(SimpleHTTPRequestHandler):
    extensions_map = SimpleHTTPRequestHandler.extensions_map | serving.TYPES

    def is_withheld(self):
        """Starting Python takes most of a visit's time, so a page that runs no cell can do without it."""
        return self.server.withholds_python and "/static/pyodide/" in self.path

    def do_GET(self):
        if self.is_withheld():
            self.send_error(503)
        else:
            super().do_GET()

    def end_headers(self):
        self.send_header("Cache-Control", "no-store" if self.is_withheld() else "max-age=86400")
        super().end_headers()

    def log_message(self, *_):
        pass


class Host(ThreadingHTTPServer):
    request_queue_size = 128
    withholds_python = False

    def handle_error(self, *_):
        """A page that is left hangs up on its downloads."""


@contextlib.contextmanager
def web_host(folder):
    """A host with its `.folder` and `.address`, which lets browsers keep each file for a day."""
    with Host(("127.0.0.1", 0), functools.partial(LongCaching, directory=str(folder))) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        server.folder, server.address = folder, f"http://127.0.0.1:{server.server_port}"
        yield server
        server.shutdown()


def launch(playwright):
    names = NO_NAMES.replace("MAP *", f"MAP {SCHOOL} 127.0.0.1, MAP *")
    return playwright.chromium.launch(
        executable_path=find_chromium(), args=[*QUIET_BROWSER, names, "--no-proxy-server"]
    )


@contextlib.contextmanager
def new_device(browser):
    """A page in a new profile. It has no routes, since those would switch off the browser's cache."""
    context = browser.new_context(viewport=LAPTOP)
    context.set_default_timeout(PATIENCE_MS)
    page = context.new_page()
    page.asked = []
    context.on("request", lambda request: page.asked.append(request.url))
    page.on("dialog", lambda dialog: dialog.accept())
    with contextlib.closing(context):
        yield page


def own_lesson(folder, data):
    """The source of a teacher's lesson with a game, a picture and these files. Gives it, and the students' version."""
    for name, content in (data | {"dot.gif": ONE_PIXEL}).items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
    (folder / "pawns.md").write_text(OWN_LESSON.format(names=list(data)), encoding="utf-8")
    list(build([folder / "pawns.md"], folder / "course", tries_mutants=False))
    return folder / "pawns.md", folder / "course" / "lessons" / "pawns.ipynb"


def touche_site(*arguments):
    done = subprocess.run([sys.executable, "-m", "touche_widget", "site", *arguments], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


def say_name(page, name):
    page.get_by_label("first and last name").fill(name)
    page.keyboard.press("Enter")


def press(page, label):
    page.get_by_role("button", name=label).click()


class Tab:
    """The notebook that is open in a page."""

    def __init__(self, page):
        self.page = page
        self.cells = page.locator(".jp-CodeCell")
        self.wait_until_open()

    @classmethod
    def first_visit(cls, page, address, link, name="Ada Smit"):
        page.goto(address)
        page.get_by_role("link", name=link).click()
        say_name(page, name)
        return cls(page)

    def wait_until_open(self):
        notice = self.page.locator(".jp-RenderedMarkdown").get_by_text("Your work is saved in this browser")
        notice.wait_for(timeout=PYTHON_STARTS_MS)

    def reload(self):
        self.page.reload()
        self.wait_until_open()

    def type(self, index, source):
        self.cells.nth(index).locator(".cm-content").fill(source)

    def start(self, index, source=None):
        self.type(index, source) if source else self.cells.nth(index).locator(".cm-content").click()
        self.page.keyboard.press("Control+Enter")
        return self.cells.nth(index).locator(".jp-OutputArea")

    def run(self, index, source=None):
        """Run a code cell, after typing this in its place. Gives its output, which is no exception."""
        prompt = self.cells.nth(index).locator(".jp-InputPrompt")
        before = prompt.text_content()
        output = self.start(index, source)
        expect(prompt).to_have_text(re.compile(rf"^(?!{re.escape(before)})\[\d+\]"), timeout=PYTHON_STARTS_MS)
        expect(output).not_to_contain_text("Traceback (most recent call last)")
        return output

    def has_stored(self, name, holding):
        return self.page.evaluate(STORED, [name, holding])

    def wait_until_stored(self, name, holding):
        """Wait until the browser's own storage has this text in a file. Nobody has pressed Save."""
        for _ in range(PATIENCE_MS // 200):
            if self.has_stored(name, holding):
                return
            self.page.wait_for_timeout(200)
        raise AssertionError(f"{name} was not stored with {holding!r}")

    def download(self):
        """The name of the file, and the notebook in it."""
        with self.page.expect_download() as download:
            press(self.page, "Download")
        return download.value.suggested_filename, nbformat.read(download.value.path(), 4)

    def play_against_the_bot(self):
        board = Board(self.run(0).locator(".touche"))
        board("[data-card]:not([data-card='JK'])").first.click()
        board("[data-square][data-lit]").first.click()
        expect(board('[data-square][data-side="blue"]')).to_have_count(1)
        return board
