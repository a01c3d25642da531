"""Real sites, made by the real command, and used in Chromium as a student would. No other machine can be reached."""

import contextlib
import csv
import json
import random
import re
import shutil
import zipfile
from pathlib import Path, PurePosixPath
from urllib.parse import urlsplit

import nbformat
import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.servers import write_notebook
from tests.hosts import site_visits
from tests.hosts.lessons import NUMPY_ONLY
from tests.hosts.site_visits import PYTHON_STARTS_MS, SCHOOL, Tab, press, say_name
from touche_widget.course import handouts
from touche_widget.exercises import grade
from touche_widget.support.pyodide import wheels
from touche_widget.website import serving
from touche_widget.website.notebooks import SiteNotebook

pytestmark = pytest.mark.slow

LOOPS = "lessons/02-loops.ipynb"
RELEASED = Path(__file__).parents[1] / "released" / "files" / "86a694a" / "site-storage.json"
RESTORE = """({name, version, stores}) => new Promise((resolve) => {
  const request = indexedDB.open(name, version);
  request.onupgradeneeded = () => {
    for (const [table, items] of Object.entries(stores)) {
      const store = request.result.createObjectStore(table);
      for (const [key, value] of Object.entries(items)) store.put(value, key);
    }
  };
  request.onsuccess = () => resolve(request.result.close());
})"""
EXPORTS = """from touche_widget import Touche, puzzles
Touche().export_html("replay.html")
puzzles.worksheet([puzzles.make("spot", seed=1)], "sheet.html")
print(*("</html>" in open(name).read() for name in ["replay.html", "sheet.html"]))"""
DATA = {"names.csv": "Zoë;3\r\n".encode("cp1252"), "data/seed.json": b"[1.0, 12345678901234567890]"}
"""Read as text or as JSON, these would change."""
ENDLESS = """
def count_squares(mask):
    while True:
        try:
            mask.sum()
        except:
            pass
"""


@pytest.fixture(scope="module")
def web(tmp_path_factory):
    with site_visits.web_host(tmp_path_factory.mktemp("web")) as host:
        yield host


@pytest.fixture(scope="module")
def offline(web):
    """What the command said when it made /school/4b/."""
    return site_visits.touche_site(web.folder / "school" / "4b", "--offline")


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield site_visits.launch(playwright)


@pytest.fixture
def page(browser):
    with site_visits.new_device(browser) as page:
        yield page
    hosts = {urlsplit(address).hostname for address in page.asked if address.startswith("http")}
    assert hosts <= {"127.0.0.1", SCHOOL}


@pytest.fixture
def without_python(web, monkeypatch):
    monkeypatch.setattr(web, "withholds_python", True)


def corrected(name, remark, place):
    """A file with a notebook of the course, and a new cell above it."""
    notebook = nbformat.read(handouts.NOTEBOOKS / name, 4)
    notebook.cells.insert(0, nbformat.v4.new_markdown_cell(remark))
    nbformat.write(notebook, place / Path(name).name)
    return place / Path(name).name


@contextlib.contextmanager
def published(site, name, file):
    """For a while, the site has this notebook as the command would write it."""
    before = (site / "files" / name).read_bytes()
    (site / "files" / name).write_text(SiteNotebook(file).for_the_browser(PurePosixPath(name), {}), encoding="utf-8")
    try:
        yield
    finally:
        (site / "files" / name).write_bytes(before)


def shown(page, text):
    return page.locator(".jp-RenderedMarkdown").get_by_text(text)


def texts(notebook):
    return "\n".join(cell.source for cell in notebook.cells)


def test_the_offline_site_lists_the_course_and_gives_no_answers_away(web, offline, page):
    site = web.folder / "school" / "4b"
    page.goto(f"{web.address}/school/4b/")
    lessons = sorted((handouts.NOTEBOOKS / "lessons").glob("*.ipynb"))
    expect(page.get_by_role("link", name=re.compile(r"^Lesson \d"))).to_have_count(len(lessons))
    expect(page.get_by_role("link", name="demo")).to_be_visible()
    with zipfile.ZipFile(next(site.glob("wheels/touche_widget-*"))) as wheel:
        names = [*wheel.namelist(), *(str(file.relative_to(site)) for file in site.rglob("*"))]
    assert [name for name in names if re.search("solutions|teachers-guide", name)] == []

    lacking = dict(re.findall(r"(\S+) +cannot run: it needs (.*)", offline))
    assert lacking["lessons/04-correlation.ipynb"] == "scipy"
    assert lacking["lessons/07-learning.ipynb"] == "scikit-learn"
    assert not any(name.replace("lessons", "solutions") in NUMPY_ONLY for name in lacking)
    for name, library in lacking.items():
        assert f"needs {library}" in nbformat.read(site / "files" / name, 4).cells[0].source
        expect(page.get_by_role("link", name=f"Needs {library}")).to_be_visible()


def test_a_game_against_a_bot_goes_on_after_a_reload(web, offline, page):
    tab = Tab.first_visit(page, f"{web.address}/school/4b/", "Play against")
    board = tab.play_against_the_bot()
    fetched = {web.folder / urlsplit(address).path.lstrip("/") for address in page.asked if address.startswith("http")}
    megabytes = sum(file.stat().st_size for file in fetched if file.is_file()) / 1e6
    print(f"A first visit fetches {megabytes:.1f} MB.")
    assert 20 < megabytes < 40

    [square] = board.values("data-square", '[data-side="blue"]')
    tab.wait_until_stored("play.touche.json", holding=f"@{square}")
    tab.wait_until_stored("play.ipynb", holding="touche-picture")
    tab.reload()
    expect(tab.cells.first).to_contain_text("This is from last time")
    expect(tab.cells.first.get_by_alt_text("Touché")).to_be_visible()
    expect(page.get_by_text("Loading widget")).to_have_count(0)
    tab.start(0)
    expect(board.square(square)).to_have_attribute("data-side", "blue", timeout=PYTHON_STARTS_MS)


def random_file_work(rng):
    """A program that makes, changes, moves and deletes files, and the files that it leaves."""
    lines, files = ["import os", "os.makedirs('a/é')"], {}
    for _ in range(30):
        name, data = rng.choice(["", "a/", "a/é/"]) + rng.choice(["x.txt", "y.json", "z"]), rng.randbytes(5)
        if files and rng.random() < 0.4:
            old = rng.choice(sorted(files))
            if rng.random() < 0.5:
                lines.append(f"os.remove({old!r})")
                del files[old]
            else:
                lines.append(f"os.replace({old!r}, {name!r})")
                files[name] = files.pop(old)
        else:
            lines.append(f"with open({name!r}, 'ab') as file: file.write({data!r})")
            files[name] = files.get(name, b"") + data
    return lines, files


def test_over_plain_http_any_cell_can_be_stopped_and_code_and_files_are_kept(web, offline, page):
    tab = Tab.first_visit(page, f"{web.address}/school/4b/".replace("127.0.0.1", SCHOOL), "Play against")
    assert not page.evaluate("isSecureContext")
    lines, files = random_file_work(random.Random(0))
    tab.run(1, "\n".join(["import time; from IPython.display import clear_output; laps = 0", *lines[:20]]))
    floods = ["print(f'{laps:100}')", "display(laps)"]
    for body in ["pass", "time.sleep(100)", *floods, "clear_output(wait=True); print('at', laps)"]:
        output = tab.start(1, f"print({body!r}, 'starts')\nwhile True: laps += 1; {body}")
        expect(output).to_contain_text(re.compile(r"^at \d") if "clear" in body else f"{body} starts")
        assert tab.has_stored("play.ipynb", holding=f"1; {body}")
        if body in floods:
            expect(output).to_contain_text("Too much output")
        press(page, "Stop")
        expect(output).to_contain_text("KeyboardInterrupt")
        assert len(output.text_content()) < 110_000
    expect(tab.run(1, "print(laps > 1000)")).to_have_text("True")

    stubborn = ["print('starts')", "while True:", "    try:", "        while True: pass", "    except: pass"]
    expect(tab.start(1, "\n".join(lines[20:] + stubborn))).to_have_text("starts")
    press(page, "Stop")
    press(page, "Restart Python")
    expect(page.get_by_text("Python has started again")).to_be_visible(timeout=PYTHON_STARTS_MS)
    listing = "print(sorted((str(p), p.read_bytes()) for p in __import__('pathlib').Path().rglob('*') if p.is_file()))"
    expect(tab.run(1, listing)).to_have_text(str(sorted(files.items())))


def test_a_student_solves_lesson_2_reloads_and_hands_it_in(web, offline, page, monkeypatch):
    given, solved = (
        [cell.source for cell in nbformat.read(handouts.NOTEBOOKS / each, 4).cells if cell.cell_type == "code"]
        for each in (LOOPS, LOOPS.replace("lessons", "solutions"))
    )
    tab = Tab.first_visit(page, f"{web.address}/school/4b/", "Lesson 2", "Zoë de Wit")
    for index, source in enumerate(solved[: solved.index("check.summary()") + 1]):
        if source.startswith("def count_squares"):
            expect(tab.run(index, source.replace("height - 1", "height - 2"))).to_contain_text("not yet")
            stopped = tab.run(index, ENDLESS + source.splitlines()[-1])
            expect(stopped).to_contain_text(re.compile("not yet.*was stopped", re.S))
        output = tab.run(index, source if source != given[index] else None)
    expect(output).to_contain_text("Solved 5 of 5")

    expect(tab.run(index + 1, EXPORTS)).to_have_text("True True")
    asking = tab.start(index + 1, "print('First'); print(input('Then? ') * 2)")
    asking.locator("input").fill("ha")
    page.keyboard.press("Enter")
    expect(asking).to_have_text(re.compile(r"First\s*Then\?\s*ha\s*haha"))

    tab.start(index + 1, "while True: 'a cell that never ends'")
    tab.wait_until_stored(LOOPS, holding="a cell that never ends")
    monkeypatch.setattr(web, "withholds_python", True)
    tab.reload()
    expect(output).to_contain_text("Solved 5 of 5", timeout=PYTHON_STARTS_MS)  # Far cells are drawn when it is idle.
    page.context.set_offline(True)
    name, notebook = tab.download()
    assert name == "Zoë de Wit - 02-loops.ipynb"
    assert "**Your name:** Zoë de Wit" in texts(notebook)
    assert [cell.source for cell in notebook.cells if cell.cell_type == "code"][: index + 1] == solved[: index + 1]


@pytest.mark.usefixtures("without_python")
def test_students_who_take_turns_at_a_device_each_get_their_own_work(web, offline, page):
    address, written = f"{web.address}/school/4b/", {}
    turns = ["Ada Smit", "Bo O'Neill", "Ada Smit"]
    page.goto(address)
    for turn, name in enumerate(turns):
        page.get_by_role("link", name="Lesson 2").click()
        if name in written:
            for typed, problem in {" ": "Type your name", "<b>": "cannot have <", name.upper(): "here before"}.items():
                say_name(page, typed)
                expect(page.get_by_role("dialog").get_by_role("alert")).to_contain_text(problem)
            press(page, name)
        else:
            say_name(page, name)
        tab = Tab(page)
        everything = texts(tab.download()[1])
        assert re.findall(r"Your name:\*\* (.*)", everything) == [name]
        assert re.findall(r"turn = \d", everything) == written.get(name, [])
        written[name] = [f"turn = {turn}"]
        tab.type(1, *written[name])
        if turn % 2:
            press(page, "Switch student")
        elif turn == 0:  # The page is left before it has saved, and the next student types the address.
            page.goto(address)

    second = page.context.new_page()
    second.goto(page.url)
    press(second, name)
    Tab(second).type(2, "in_second_tab = 1")
    tab.wait_until_stored(LOOPS, "in_second_tab")
    press(page, "Go on here")
    expect(tab.cells.nth(2)).to_have_text(re.compile("in_second_tab"))
    expect(second.get_by_role("dialog")).to_contain_text("You have opened this in another tab")
    press(page, "Switch student")
    expect(second.get_by_role("link", name="Lesson 2")).to_be_visible()
    expect(second.get_by_text(name)).to_have_count(0)


@pytest.mark.usefixtures("without_python")
def test_a_correction_replaces_an_untouched_copy_and_is_offered_for_one_with_work(web, offline, page, tmp_path):
    site = web.folder / "school" / "4b"
    tab = Tab.first_visit(page, f"{web.address}/school/4b/", "Lesson 2")
    tab.download()
    with published(site, LOOPS, corrected(LOOPS, "First correction", tmp_path)):
        tab.reload()
        expect(shown(page, "First correction")).to_be_visible()
        tab.type(1, "my_answer = 1")
        tab.wait_until_stored(LOOPS, "my_answer")
    with published(site, LOOPS, corrected(LOOPS, "Second correction", tmp_path)):
        page.reload()
        press(page, "Not now")
        expect(shown(page, "First correction")).to_be_visible()
        page.reload()
        press(page, "Get the new version")
        expect(shown(page, "Second correction")).to_be_visible()
        tab.reload()
        everything = texts(tab.download()[1])
    assert (everything.count("my_answer"), everything.count("First correction")) == (1, 0)
    assert all(tab.has_stored("lessons/02-loops (old 1).ipynb", text) for text in ("my_answer", "First correction"))


@pytest.mark.usefixtures("without_python")
def test_work_from_a_site_of_version_0_1_goes_to_the_student_who_says_that_it_is_theirs(web, offline, page, tmp_path):
    address = f"{web.address}/school/4b/"
    page.goto(address)
    stored = json.loads(RELEASED.read_bytes())
    page.evaluate(RESTORE, stored)
    with published(web.folder / "school" / "4b", LOOPS, corrected(LOOPS, "A correction", tmp_path)):
        page.get_by_role("link", name="Lesson 2").click()
        say_name(page, "Bo")
        expect(page.get_by_role("dialog")).to_contain_text(f"{LOOPS}, by Ada Smit")
        press(page, "No, leave it")
        assert "11 * 11" not in texts(Tab(page).download()[1])

        press(page, "Switch student")
        page.get_by_role("link", name="Lesson 2").click()
        say_name(page, "Ada Smit")
        press(page, "Yes, it is mine")
        press(page, "Get the new version")
        notebook = Tab(page).download()[1]
    given = nbformat.read(tmp_path / "02-loops.ipynb", 4)
    assert len(notebook.cells) == len(given.cells) + 1
    [answer] = [cell for cell in notebook.cells if "11 * 11" in cell.source]
    assert answer.metadata.touche.exercise == 2
    page.goto(f"{address}tree/")
    press(page, "Ada Smit")
    expect(page.get_by_text("play.touche.json")).to_be_visible()


@pytest.mark.usefixtures("without_python")
def test_a_site_that_is_made_again_shows_at_once_with_a_teachers_own_files_and_all_work(web, offline, page, tmp_path):
    site, address = shutil.copytree(web.folder / "school" / "4b", web.folder / "default"), f"{web.address}/default/"
    tab = Tab.first_visit(page, address, "Lesson 2")
    tab.type(1, "my_answer = 1")
    page.get_by_role("link", name="All lessons").click()
    page.wait_for_url(address)

    source, lesson = site_visits.own_lesson(tmp_path, DATA)
    own = tmp_path / "week 1"
    own.mkdir()
    (own / "pawns.txt").write_text("XX\nXX\n")
    write_notebook(own / "Untitled.ipynb", "0")
    said = site_visits.touche_site(site, "--no-offline", "--lessons", "questions", lesson, "--add", own, "--guide")
    assert re.search(f"No longer on the site: .*{LOOPS}", said)
    assert not (site / "static" / "pyodide").exists()
    page.get_by_role("link", name="Your files", exact=True).click()
    for name in ("teachers-guide.md", "week 1"):
        expect(page.get_by_text(name, exact=True)).to_be_visible()
    page.get_by_text("lessons", exact=True).dblclick()
    expect(page.locator(".jp-DirListing-itemText")).to_have_text(["02-loops.ipynb"])
    assert tab.has_stored(LOOPS, "my_answer")
    page.get_by_role("link", name="All lessons").click()
    expect(page.get_by_role("link", name="Untitled")).to_be_visible()

    from_pyodide = []

    def from_the_offline_site(route):
        from_pyodide.append(route.request.url)
        file = web.folder / "school" / "4b" / "static" / "pyodide" / route.request.url.rpartition("/")[2]
        route.fulfill(
            path=file, content_type=serving.TYPES.get(file.suffix), headers={"Access-Control-Allow-Origin": "*"}
        )

    page.context.route(f"{wheels.kernel_setting('PYODIDE_CDN_URL')}/*", from_the_offline_site)
    page.get_by_role("link", name="Counting pawns").click()
    tab = Tab(page)
    expect(page.get_by_alt_text("a dot")).to_have_js_property("naturalWidth", 1)
    tab.play_against_the_bot()
    expect(tab.run(1)).to_have_text(str(list(DATA.values())))
    squares = "print(patterns.count(patterns.from_text(open('week 1/pawns.txt').read()), 'square'), 'square')"
    expect(tab.run(1, squares)).to_have_text("1 square")
    for answer, verdict in {"mask[1:].sum()": "not yet", "mask.sum()": "solved"}.items():
        code = f"def count_pawns(mask):\n    return {answer}\ncheck.exercise(1, count_pawns)"
        expect(tab.run(2, code)).to_contain_text(f"Exercise 1: {verdict}")
    name, notebook = tab.download()
    (tmp_path / "handed in").mkdir()
    nbformat.write(notebook, tmp_path / "handed in" / name)
    grade(tmp_path / "handed in", source).write(tmp_path / "marks")
    with (tmp_path / "marks" / "grades.csv").open(encoding="utf-8-sig", newline="") as table:
        assert {row["name"]: float(row["total"]) for row in csv.DictReader(table)} == {"Ada Smit": 1}
    assert {"pyodide.asm.wasm", "numpy"} <= {each.rpartition("/")[2].partition("-")[0] for each in from_pyodide}
    page.asked[:] = set(page.asked) - set(from_pyodide)
