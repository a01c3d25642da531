"""A teacher in JupyterLab, and a class on phones."""

import pytest
from playwright.sync_api import expect

from tests.browser.lab import Board
from tests.browser.phones import PHONE, join, phones
from tests.browser.servers import free_port, offline_page, serving
from touche_widget import Touche

ALMOST_WON = {
    "red": ["a4 b4 a5 b5", "k4 l4 k5 l5", "d11 e11 d12 e12"],
    "blue": ["a8 b8 a9 b9", "k8 l8 k9 l9", "h11 i11 h12 i12"],
}
GAME = f"""Touche.setup(
    pawns={{"red": "d1 e1", "blue": "g4"}}, crowned={ALMOST_WON},
    hands=["7S JS JK 9D 3C", "2H 4D 6H 8D 5C"], autosave="room.touche.json")"""
SHARE = "room = {}.share(host='127.0.0.1')"


def fits_the_phone(board):
    return board.page.evaluate("document.documentElement.scrollWidth <= innerWidth")


@pytest.mark.slow
def test_a_class_votes_plays_a_round_and_solves_a_puzzle(lab, browser):
    teacher = lab.show(GAME)
    lab.run(SHARE.format("game"))
    expect(teacher("[data-room]")).to_contain_text(lab.value("room.code"))
    with phones(browser, lab.value("room.url"), ["Ada", "Bo", "<i>Cy</i>"]) as (ada, bo, cy):
        # A vote, while a cell runs.
        teacher.press("vote")
        expect(teacher("[data-results]")).to_have_text("0 of 3 have voted")
        lab.start("while len(room.votes[0].choices) < 3: time.sleep(0.05)")
        for phone, move in [(ada, "9D@b6"), (ada, "7S@g4!"), (bo, "7S@g4!"), (cy, "9D@b6")]:
            phone.play(move)
        lab.finish()
        expect(ada("[data-task]")).to_contain_text("Your vote: 7♠@g4!")
        teacher.press("close_vote")
        expect(cy.square("g4")).to_contain_text("2")
        assert lab.value("room.votes[0].tally") == {"7S@g4!": 2, "9D@b6": 1}
        teacher.press("play_winner")
        expect(bo.square("g4")).to_have_attribute("data-side", "red")

        # Two guests play the round out, each with their own cards.
        teacher.from_menu("invite")
        expect(teacher("[data-guest] bdi")).to_have_text(["Ada", "Bo", "<i>Cy</i>"])
        for seat, name in enumerate(["Ada", "Bo"]):
            teacher(f'[name="guest{seat}"]').select_option(name)
        teacher.press("close")
        expect(bo("[data-task]")).to_contain_text("Your turn")
        expect(teacher("[data-card]")).to_have_count(0)
        assert [phone.values("data-card") for phone in (ada, bo, cy)] == [*lab.value("game.state.hands"), []]
        assert all(map(fits_the_phone, (ada, bo, cy)))

        # One loses the network, and one reloads.
        ada.page.context.set_offline(True)
        expect(ada('[role="alert"]')).to_contain_text("No connection")
        bo.page.reload()
        bo.play(lab.value("next(move for move in game.legal_moves() if move.card == '4D')"))
        ada.page.context.set_offline(False)
        expect(ada("[data-task]")).to_contain_text("Your turn")
        ada.play("JK@d2")

        # The kernel restarts, and the cells are run again.
        lab.page.evaluate("() => window.jupyterapp.shell.currentWidget.sessionContext.restartKernel()")
        expect(bo('[role="alert"]')).to_contain_text("No connection")
        lab.wait_until_ready()
        lab.run("import numpy as np, time; from touche_widget import *")
        teacher = lab.show(GAME)
        expect(teacher("[data-card]")).to_have_count(0)
        lab.run(SHARE.format("game"))
        expect(bo('[role="alert"]')).to_have_count(0)
        bo.play(lab.value("next(move for move in game.legal_moves() if move.card == '6H')"))
        expect(ada("[data-task]")).to_contain_text("Your turn")
        ada.play("JS@e2")
        for board in (teacher, ada, cy):
            expect(board.status).to_contain_text("Ada wins the round!")

        # The room goes on to a puzzle, with no need to join again.
        teacher = lab.show("PuzzleBoard(puzzles.make('finish', seed=1))", "board")
        lab.run(SHARE.format("board"))
        right = lab.value("board.puzzle.solutions[0]")
        wrong = lab.value("[m for m in board.puzzle.state.legal_moves() if m not in board.puzzle.solutions][0]")
        for phone, move in [(ada, right), (bo, wrong), (cy, wrong)]:
            expect(phone("[data-task]")).to_contain_text("Solve it")
            phone.play(move)
        expect(teacher(".t-results")).to_contain_text("Ada")
        lab.run("board.projector = True")
        expect(teacher(".t-tally b")).to_have_text("2")
        expect(teacher("[data-results]")).to_have_text("Solved by 1 of 3")
        expect(teacher.root).not_to_contain_text("Ada")
        lab.value("setattr(board, 'projector', False)")

        # And to a wide picture.
        teacher = lab.show("PatternBoard(np.eye(4, 16))", "pad")
        lab.run(SHARE.format("pad"))
        for phone in (ada, bo):
            expect(phone("[data-task]")).to_contain_text("Tap")
            phone.square("b1").tap()
        expect(teacher.square("b1")).to_contain_text("2")
        assert ada("[data-task]").bounding_box()["height"] < 60
        lab.run("room.close()")
        expect(cy.page.get_by_role("alert")).to_contain_text("The room is closed")


def talk():
    game = Touche(seed=7)
    game.mark("b6")
    game.slide("Where now?")
    game.clear_marks()
    game.play("9D@b6")
    game.slide("Here")
    return game


def click_through(board):
    for key, title, marks in [("PageDown", "Here", 0), ("PageUp", "Where now?", 1)]:
        board.page.keyboard.press(key)
        expect(board("[data-slide-title]")).to_have_text(title)
        expect(board("[data-mark]")).to_have_count(marks)


@pytest.mark.slow
def test_the_demo_shows_a_files_slides_to_the_room_and_leaves_the_file_alone(browser, tmp_path):
    talk().save(file := tmp_path / "talk.touche.json")
    before, port = file.read_bytes(), free_port()
    sharing = ["--share", "--share-host=127.0.0.1", f"--share-port={port}"]
    with (
        serving(tmp_path, "touche_widget", "demo", file.name, *sharing, "--no-browser", "--port={port}") as address,
        offline_page(browser) as page,
        offline_page(browser, **PHONE) as phone,
    ):
        page.goto(address)
        board = Board(page.locator(".touche"))
        expect(board("[data-slide-title]")).to_have_text("Where now?")
        phone.goto(f"http://127.0.0.1:{port}")
        join(phone, "Ada", "111111")
        expect(phone.get_by_role("alert")).to_contain_text("not the code")
        ada = join(phone, "Ada", board(".t-room-code").inner_text().lower())
        board.play("9D@b6")
        click_through(board)
        expect(ada("[data-slide-title]")).to_have_text("Where now?")
        page.reload()  # This starts another kernel.
        expect(board("[data-room]")).to_contain_text("Guests: 1")
        page.keyboard.press("PageDown")
        expect(ada("[data-slide-title]")).to_have_text("Here")
    assert file.read_bytes() == before


def test_slides_are_made_in_the_menu_and_the_replay_has_them(lab, browser, tmp_path):
    board = lab.show("Touche(seed=7)")
    board.from_menu("slides")
    for title in ("One", "Two"):
        board('[name="slide_title"]').fill(title)
        lab.page.keyboard.press("Enter")
    board('[data-slide="1"] [data-action="slide_up"]').click()
    expect(board("[data-slide]")).to_contain_text(["1. Two", "2. One"])
    board.press("show_slide")
    lab.page.keyboard.press("PageDown")
    expect(board("[data-slide-title]")).to_have_text("One")

    talk().export_html(tmp_path / "talk.html")
    with offline_page(browser) as page:
        page.goto((tmp_path / "talk.html").as_uri())
        page.keyboard.press("PageDown")
        click_through(Board(page.locator(".touche")))
