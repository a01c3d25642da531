"""Tablets and phones."""

import pytest
from playwright.sync_api import expect

from tests.browser.lab import Board, open_lab
from tests.browser.servers import LAPTOP, offline_page
from touche_widget import Touche

PHONE = {"width": 390, "height": 844}


@pytest.fixture(scope="module")
def running_lab(browser, tmp_path_factory):
    """Not the shared one: JupyterLab saves its sidebar as a share of the window, and restores that at a reload."""
    with open_lab(browser, tmp_path_factory.mktemp("lab"), has_touch=True) as notebook:
        yield notebook


@pytest.fixture
def resize(lab):
    """Give the window another size. JupyterLab's sidebar is open, except on a phone."""
    shell = "window.jupyterapp.shell"

    def set_size(width, height):
        lab.page.evaluate(f"{shell}.collapseLeft()" if width < 600 else f"{shell}.expandLeft()")
        lab.page.set_viewport_size({"width": width, "height": height})

    return set_size


@pytest.mark.parametrize(
    ("width", "height", "square"), [(1024, 768, 34), (1180, 820, 38), (820, 1180, 30), (390, 844, 21)]
)
def test_board_hand_and_call_fit_together(lab, resize, width, height, square):
    resize(width, height)
    for game in ("Touche()", "Touche(6, 'advanced', language='nl')"):
        lab.clear()
        lab.page.locator(".jp-Cell .cm-content").click()
        lab.run(game, cell=0)
        board = lab.board()
        for part in (board(".t-board"), board(".t-hand"), board('[data-action="touche"]'), board.status):
            expect(part).to_be_in_viewport(ratio=0.99)
        assert board.square("f6").bounding_box()["width"] >= square
        assert board.root.evaluate("root => root.scrollWidth <= root.clientWidth")


def test_the_scanner_stays_beside_its_board_on_a_tablet(lab, resize):
    resize(1180, 820)
    pad = lab.show("PatternBoard(np.eye(8)); game.scan('T')")
    for part in (pad(".t-board"), pad(".t-response")):
        expect(part).to_be_in_viewport(ratio=0.99)


def test_names_are_whole_on_a_phone(lab, resize):
    resize(**PHONE)
    board = lab.show("Touche(['Annemarie van den Berg', ('Wilhelmina', bots.greedy)], language='nl')")
    assert board(".t-name").evaluate_all("all => all.map((name) => name.scrollWidth <= name.clientWidth)") == [True] * 2
    assert all(name.bounding_box()["width"] > 100 for name in board(".t-name").all())


@pytest.mark.parametrize("size", [PHONE, LAPTOP], ids=["phone", "laptop"])
def test_the_step_buttons_of_a_replay_are_in_sight_and_stay_put(browser, tmp_path, size):
    game = Touche(seed=1)
    for comment in ("", "A long comment. " * 40, ""):
        game.play(game.legal_moves()[0])
        game.comment(comment)
    game.goto(0)
    game.export_html(tmp_path / "replay.html")
    with offline_page(browser, viewport=size) as page:
        page.goto((tmp_path / "replay.html").as_uri())
        replay = Board(page.locator(".touche"))
        forward = replay('[data-action="forward"]')
        expect(forward).to_be_in_viewport(ratio=1)
        place = forward.bounding_box()
        for _ in range(3):
            with replay.changing():
                page.keyboard.press("ArrowRight")
            assert forward.bounding_box() == place


@pytest.mark.parametrize(("count", "language"), [(2, "en"), (3, "nl"), (4, "en"), (6, "nl")])
def test_on_a_laptop_names_are_whole_and_a_long_status_is_in_sight(lab, resize, count, language):
    resize(**LAPTOP)
    names = ["Maximiliaan de Groot", "Wilhelmina", "Bo", "Christopher", "Anne-Sophie", "Mohammed"][:count]
    board = lab.show(f"Touche({names}, seed=7, language={language!r})")
    board.root.evaluate("root => root.scrollIntoView({block: 'end'})")
    lab.value("game._changes.tell(ToucheError('long', 'A long sentence. ' * 11))")
    expect(board.status).to_contain_text("A long sentence")
    expect(board(".t-toolbar")).to_be_in_viewport(ratio=0.99)
    expect(board.status).to_be_in_viewport(ratio=0.99)
    assert board(".t-name, .t-hand-title span").evaluate_all("all => all.every(e => e.scrollWidth <= e.clientWidth)")
