"""`touche play` and `touche demo`: starting JupyterLab or Voilà with a board in it."""

from __future__ import annotations

import argparse
import contextlib
import json
import os
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from .course import handouts
from .puzzles import saved as saved_puzzles
from .records import saved_game
from .room.network.addresses import Wish, check_host, listen
from .support.extras import require
from .website import serving

# Voilà's page looks for a widget every 100 ms, and gives up after 2 s without a last look. On a slow computer it can
# say "model not found" of a board that came during the last pause. This code, at the top of a cell, then reloads it.
RELOAD_IF_LOST = '''from IPython.display import Javascript, display

display(Javascript("""
const isLost = (widget) => widget.firstChild?.nodeValue?.endsWith("model not found");
const timer = setInterval(() => {
  if (![...document.querySelectorAll(".jupyter-widgets")].some(isLost)) return;
  clearInterval(timer);
  location.reload();
}, 500);
"""))
'''
# Voilà's page asks another host for icons that the board does not use, and would wait for them on a closed network.
OWN_STYLES_ONLY = {"Content-Security-Policy": "style-src 'self' 'unsafe-inline'; frame-ancestors 'self'"}


def play(folder: Path, further: list[str]) -> None:
    jupyterlab = require("jupyterlab.labapp", "lab")
    original = handouts.NOTEBOOKS / "play.ipynb"
    copy = folder.resolve() / original.name
    if copy.exists() and copy.samefile(original):
        copy = copy.with_name("my-play.ipynb")
    print(f"Opening {'a new' if handouts.copy_if_new(original, copy) else 'your'} copy: {copy}", flush=True)
    # The address that JupyterLab prints should lead to the board too, unless the user has moved its root.
    moved = any("dir" in argument or "url" in argument for argument in further if argument.startswith("-"))
    address = [] if moved else [f"--LabApp.default_url=/lab/tree/{copy.name}"]
    with _without_news():
        jupyterlab.LabApp.launch_instance([str(copy), *address, *further])


@contextlib.contextmanager
def _without_news() -> Iterator[None]:
    """JupyterLab would ask about its news in a pop-up that covers Touché!. A user's own setting still wins."""
    defaults = {"@jupyterlab/apputils-extension:notification": {"fetchNews": "false"}}
    before = os.environ.get("JUPYTER_CONFIG_PATH", "")
    with tempfile.TemporaryDirectory(prefix="touche-play-", ignore_cleanup_errors=True) as folder:
        Path(folder, "labconfig").mkdir()
        Path(folder, "labconfig", "default_setting_overrides.json").write_text(json.dumps(defaults), encoding="utf-8")
        os.environ["JUPYTER_CONFIG_PATH"] = os.pathsep.join(filter(None, [before, folder]))
        try:
            yield
        finally:
            os.environ["JUPYTER_CONFIG_PATH"] = before


def demo(options: argparse.Namespace, further: list[str]) -> None:
    if any(argument.lstrip("-").partition("=")[0] in ("ip", "Voila.ip") for argument in further):
        sys.exit("touche: the demo has no password, so it is served on localhost only. Leave out the address.")
    voila = require("voila.app", "lab")
    file = further.pop(0) if further and not further[0].startswith("-") else None
    if file is not None and (options.players, options.level, options.seed) != (None, None, None):
        sys.exit("touche: a file has its own players, level and seed. Leave those out, or leave out the file.")
    with tempfile.TemporaryDirectory(prefix="touche-demo-", ignore_cleanup_errors=True) as folder:
        notebook = Path(folder, "Touche.ipynb")
        # Each reload gets a new kernel, which goes on with the game in this file.
        kept = str(Path(folder, "demo.touche.json"))
        copy = Path(folder, "start.json")
        if file is not None and saved_puzzles.holds_puzzles(file):
            board = _puzzle_board(file, options, copy)
        else:
            start = _new_game(options) if file is None else _saved_game(file, options, copy)
            board = f"{start}, projector=True, autosave={kept!r})"
        wish = Wish.of(options.share_host, options.share_port, options.share_url)
        if options.share or any(wish):
            check_host(wish)
            listen(wish, None).close()  # A port that is taken is named here, and not in the browser.
            sharing = "from touche_widget.widget.shared_board import share_beside"
            board = f"{sharing}\n\nshare_beside({kept!r}, {board}, {tuple(wish)!r})"
        _write_notebook(notebook, f"{RELOAD_IF_LOST}\nfrom touche_widget import PuzzleBoard, Touche\n\n{board}")
        settings = [f"--Voila.ip={serving.LOCALHOST}", f"--port={options.port}"]
        settings.append(f"--Voila.tornado_settings={json.dumps({'headers': OWN_STYLES_ONLY})}")
        if options.no_browser:
            settings.append("--no-browser")
        voila.Voila.launch_instance([str(notebook), *settings, *further])


def _new_game(options: argparse.Namespace) -> str:
    """The start of the call that makes the demo's board."""
    level = int(options.level) if (options.level or "").isdecimal() else options.level or 1
    language = options.language or "en"
    return f"Touche(players={options.players or 2}, level={level!r}, seed={options.seed}, language={language!r}"


def _saved_game(file: str, options: argparse.Namespace, copy: Path) -> str:
    """As `_new_game`. The board opens a copy of the file, which stands at its first slide."""
    record = saved_game.load(file)
    if slides := record.history.slides:
        record.history.goto(slides[0].node)
        record.history.looking_from, record.history.slide_index, record.aids = None, 0, True
    record.language = options.language or record.language
    saved_game.save(record, copy)
    return f"Touche.load({str(copy)!r}"


def _puzzle_board(file: str, options: argparse.Namespace, copy: Path) -> str:
    """The call that shows a copy of a file of puzzles."""
    saved_puzzles.save(saved_puzzles.load(file), copy)
    return f"PuzzleBoard({str(copy)!r}, language={options.language or 'en'!r}, projector=True)"


def _write_notebook(file: Path, code: str) -> None:
    unrun: dict[str, object] = {"execution_count": None, "outputs": []}
    cell = {"cell_type": "code", "id": "board", "source": code, "metadata": {}, **unrun}
    metadata = {"title": "Touché", "kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"}}
    notebook = {"cells": [cell], "metadata": metadata, "nbformat": 4, "nbformat_minor": 5}
    file.write_text(json.dumps(notebook), encoding="utf-8")
