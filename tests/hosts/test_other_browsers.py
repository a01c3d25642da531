"""Firefox, and WebKit as in Safari, each in Voilà. Playwright drives only its own builds of them, so Selenium does."""

import contextlib
import os
import subprocess

import pytest
from selenium import webdriver
from selenium.common.exceptions import StaleElementReferenceException
from selenium.webdriver.common.actions.action_builder import ActionBuilder
from selenium.webdriver.support.wait import WebDriverWait

from tests.browser.servers import serving, write_notebook
from tests.hosts.cache import program
from touche_widget import Touche
from touche_widget.launching import RELOAD_IF_LOST

pytestmark = pytest.mark.slow

CELLS = [
    'from touche_widget import *\nTouche.setup(pawns={"blue": "g4"}, hands=["7S JS", "8S QS"])',
    "Touche(seed=1)",
    "PatternBoard(size=(4, 6))",
]
PLAYED, OPENED, PAD = range(3)
MIDDLE = """const [element, scroll] = arguments;
if (scroll) element.scrollIntoView({block: "center", behavior: "instant"});
const box = element.getBoundingClientRect();
return [Math.round(box.x + box.width / 2), Math.round(box.y + box.height / 2)];"""


@contextlib.contextmanager
def firefox(downloads):
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox-esr", "firefox")
    options.add_argument("-headless")
    options.set_preference("network.dns.disabled", True)  # It finds no other machine.
    options.set_preference("browser.download.folderList", 2)
    options.set_preference("browser.download.dir", str(downloads))
    with webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver"))) as driver:
        yield driver


@contextlib.contextmanager
def webkit(downloads):
    (downloads / "user-dirs.dirs").write_text(f'XDG_DOWNLOAD_DIR="{downloads}"\n')
    command = [program("Xvfb"), "-displayfd", "1", "-screen", "0", "1400x1000x24", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        try:
            settings = {"DISPLAY": f":{screen.stdout.readline().strip()}", "XDG_CONFIG_HOME": str(downloads)}
            service = webdriver.WebKitGTKService(program("WebKitWebDriver"), env=os.environ | settings)
            with webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service) as driver:
                yield driver
        finally:
            screen.terminate()


class Page:
    def __init__(self, driver):
        self.driver = driver
        self.until = WebDriverWait(driver, 90, 0.2, [StaleElementReferenceException]).until

    def all(self, board, selector):
        boards = self.driver.find_elements("css selector", ".touche")
        return boards[board].find_elements("css selector", selector) if len(boards) == len(CELLS) else []

    def find(self, board, selector):
        return self.until(lambda _: self.all(board, selector), f"There is no {selector}.")[0]

    def click(self, board, selector):
        self.find(board, selector).click()

    def press(self, board, *squares):
        """Press on the first square, and let go on the last. By position, because `click()` fails on them."""
        elements = [self.find(board, f'[data-square="{square}"]') for square in squares]
        points = [self.driver.execute_script(MIDDLE, each, each is elements[0]) for each in elements]
        mouse = ActionBuilder(self.driver)
        mouse.pointer_action.move_to_location(*points[0]).pointer_down()
        for point in points[1:]:
            mouse.pointer_action.move_to_location(*point)
        mouse.pointer_action.pointer_up()
        mouse.perform()

    def expect_pawns(self, board, side, squares):
        def pawns():
            return {each.get_dom_attribute("data-square") for each in self.all(board, f'[data-side="{side}"]')}

        self.until(lambda _: pawns() == set(squares.split()), f"The pawns of {side} are not {squares}.")


@pytest.fixture(scope="module")
def address(tmp_path_factory):
    folder = tmp_path_factory.mktemp("voila")
    write_notebook(folder / "x.ipynb", *CELLS, RELOAD_IF_LOST)
    with serving(folder, "voila", "x.ipynb", "--no-browser", "--Voila.ip=127.0.0.1", "--port={port}") as address:
        yield address


@pytest.mark.parametrize("browser", [firefox, webkit])
def test_play_capture_save_open_and_paint(browser, address, tmp_path):
    with browser(tmp_path) as driver:
        driver.set_window_size(1366, 900)
        driver.get(address)
        page = Page(driver)
        page.click(PLAYED, '[data-card="7S"]')
        page.click(PLAYED, '[data-action="touche"]')
        page.press(PLAYED, "g4")
        page.expect_pawns(PLAYED, "red", "g4")
        page.click(PLAYED, '[data-card="8S"]')
        page.press(PLAYED, "h2")
        page.expect_pawns(PLAYED, "blue", "h2")

        page.press(PAD, "a2", "d2")
        page.expect_pawns(PAD, "red", "a2 b2 c2 d2")

        page.click(PLAYED, '[data-action="menu"]')
        page.click(PLAYED, '[data-action="save"]')
        [saved] = page.until(lambda _: [file for file in tmp_path.glob("*.json") if file.stat().st_size], "No file.")
        assert Touche.load(saved).moves == ["7S@g4!", "8S@h2"]

        page.click(OPENED, '[data-action="menu"]')
        page.find(OPENED, 'input[type="file"]').send_keys(str(saved))
        page.expect_pawns(OPENED, "red", "g4")
        page.expect_pawns(OPENED, "blue", "h2")
