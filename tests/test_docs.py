"""The manual's examples run, its links lead somewhere, and it lists every public name."""

import importlib
import re
from pathlib import Path

import ipywidgets
import pytest

from tests.examples import BLOCK, run_examples, text_of
from touche_widget import Touche, __version__, cli
from touche_widget.room.network import addresses

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").rglob("*.md"))]


@pytest.mark.parametrize("page", [page for page in PAGES if BLOCK.search(text_of(page))], ids=lambda page: page.name)
def test_the_examples_of_a_page_run_in_order(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(addresses, "EVERYWHERE", addresses.LOOPBACK)  # An example may open a room.
    run_examples(page)


def anchors(page):
    headings = re.findall(r"^#+ (.*)", text_of(page), re.MULTILINE)
    return {re.sub(r"[^\w\- ]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    broken = []
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", BLOCK.sub("", text_of(page))):
        target = page.parent / path if path else page
        if not target.exists() or (anchor and anchor not in anchors(target)):
            broken.append(f"{path}#{anchor}")
    assert broken == []


def test_the_readme_lists_every_page():
    assert [page.name for page in PAGES[1:] if page.relative_to(ROOT).as_posix() not in text_of(PAGES[0])] == []


def test_each_page_of_the_guide_is_short_and_has_a_picture():
    pages = {page.name: text_of(page) for page in (ROOT / "docs" / "guide").glob("*.md")}
    assert "first-game.md" in pages
    assert [name for name, text in pages.items() if "![" not in text or len(text.split()) > 900] == []


def test_the_api_page_has_every_public_name():
    modules = ["", ".patterns", ".bots", ".puzzles", ".rl", ".exercises", ".errors"]
    names = {name for module in modules for name in importlib.import_module("touche_widget" + module).__all__}
    names |= {name for name in set(dir(Touche)) - set(dir(ipywidgets.DOMWidget)) if not name.startswith("_")}
    assert names - set(re.findall(r"`(\w+)", text_of(ROOT / "docs" / "reference" / "api.md"))) == set()


def test_the_changelog_starts_with_the_version_of_the_package(capsys):
    newest = re.findall(r"^## (.*)", text_of(ROOT / "CHANGELOG.md"), re.MULTILINE)[0]
    with pytest.raises(SystemExit):
        cli.main(["--version"])
    assert newest == __version__
    assert capsys.readouterr().out == f"touche-widget {newest}\n"
