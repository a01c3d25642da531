"""The manual's examples run, its links lead somewhere, and it lists every public name."""

import doctest
import importlib
import re
from pathlib import Path

import ipywidgets
import pytest

from touche_widget import Touche

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r"^```(python|pycon)\n(.*?)^```", re.MULTILINE | re.DOTALL)


def text_of(page):
    return page.read_text(encoding="utf-8")


@pytest.mark.parametrize("page", [page for page in PAGES if BLOCK.search(text_of(page))], ids=lambda page: page.name)
def test_the_examples_of_a_page_run_in_order(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = {"__name__": "__main__"}
    for kind, source in BLOCK.findall(text_of(page)):
        if kind == "python":
            exec(compile(source, page.name, "exec"), names)
        else:
            test = doctest.DocTestParser().get_doctest(source, names, page.name, page.name, 0)
            runner = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE)
            assert runner.run(test, clear_globs=False).failed == 0
            names.update(test.globs)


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
    assert [page.name for page in PAGES[1:] if f"docs/{page.name}" not in text_of(PAGES[0])] == []


def test_the_api_page_has_every_public_name():
    modules = ["", ".patterns", ".bots", ".puzzles", ".rl", ".exercises", ".errors"]
    names = {name for module in modules for name in importlib.import_module("touche_widget" + module).__all__}
    names |= {name for name in set(dir(Touche)) - set(dir(ipywidgets.DOMWidget)) if not name.startswith("_")}
    assert names - set(re.findall(r"`(\w+)", text_of(ROOT / "docs" / "api.md"))) == set()
