"""The move list, the editor, marks, files, and the pattern lab."""

from playwright.sync_api import expect

from tests.browser.lab import Board
from tests.browser.servers import offline_page

MARKUP = "<img src=x onerror=window.hacked=1></script>"


def test_variations_are_opened_walked_promoted_commented_and_deleted(lab):
    board = lab.show('Touche.setup(hands=["7S", "8S"])')
    board.from_menu("moves")
    board.play("7S@g4")
    board.play("8S@h2")
    with board.changing():
        board.press("first")
    board.play("7S@i2")
    board('[data-node="1"]').click()
    board.expect_pawns("red", "g4")
    lab.page.keyboard.press("ArrowRight")
    board.expect_pawns("blue", "h2")
    board('[data-node="3"]').click()
    board.expect_pawns("red", "i2")

    board('[name="comment"]').fill(MARKUP)
    board.press("promote")
    expect(board(".t-list em")).to_have_text(MARKUP)
    lab.wait_for("[(n.move, n.comment) for n in game.history.root.children]", [["7S@i2", MARKUP], ["7S@g4", ""]])
    board.press("delete")
    assert lab.value("len(game.history)") == 4
    board.press("delete")
    board.expect_pawns("red", "")
    board.press("last")
    board.expect_pawns("blue", "h2")


def test_the_editor_paints_crowns_deals_and_plays_on(lab):
    board = lab.show("Touche(level=2, seed=7)")
    board.from_menu("editor")
    with board.changing():
        board.drag("d1", "i1")
    board.expect_pawns("red", "d1 e1 f1 g1 h1 i1")
    board('[data-brush="crown"]').click()
    board('[data-placement="e1 f1 g1 h1 i1"]').click()
    expect(board("[data-figure]")).to_have_attribute("data-figure", "e1 f1 g1 h1 i1")
    board('[data-brush="blue"]').click()
    with board.changing():
        board.drag("d4", "g7")
    board('[data-brush="erase"]').click()
    with board.changing():
        board.square("e5").click()
    board.expect_pawns("blue", "d4 f6 g7")

    with board.changing():
        board('[name="turn"]').select_option("1")
    for place in (0, 1):
        with board.changing():
            board(f'[name="card{place}"]').select_option("7S")
    board('[name="card2"]').select_option("7S")
    expect(board.status).to_contain_text("7♠ 3 times")
    expect(board('[name="card2"]')).to_have_value(lab.value("game.hand[2]"))
    board.press("play_on")
    board.play("7S@g4")
    board.expect_pawns("blue", "d4 g4 f6 g7")
    assert lab.value("[node.step for node in game.history]") == ["deal", "edit", "move"]


def test_marks_drawings_and_selection(lab):
    board = lab.show(f"Touche([{MARKUP!r}, 'Bo'])")
    lab.run(f"game.mark('e5', 'tomato', {MARKUP!r}); game.overlay(np.eye(12) - 0.5, {MARKUP!r}); game.selected = 'k7'")
    expect(board('[data-layer="marks"] text')).to_have_text(MARKUP)
    expect(board(".t-legend strong")).to_have_text(MARKUP)
    expect(board.square("e5").locator(".t-number")).to_have_text("0.5")
    expect(board.square("k7")).to_have_attribute("aria-selected", "true")
    expect(board("img")).to_have_count(0)

    board.square("c6").click(button="right")
    board.drag("d8", "h9", button="right")
    board.square("b7").click(modifiers=["Shift"])
    board.from_menu("pick_squares")
    board.square("k7").click()
    expect(board.square("k7")).to_have_attribute("aria-selected", "false")
    assert lab.value("game.selected") == ["b7"]
    lab.run("game.clear_marks()")
    expect(board("[data-mark]")).to_have_count(0)
    assert board.values("data-drawing") == ["c6", "d8 h9"]
    expect(lab.page.locator(".lm-Menu")).to_have_count(0)


def test_the_save_and_open_buttons(lab, tmp_path):
    board = lab.show('Touche.setup(hands=["7S", "", ""], players=3)')
    board.play("7S@g4")
    with lab.page.expect_download() as download:
        board.from_menu("save")
    download.value.save_as(tmp_path / "x.json")
    (tmp_path / "big.json").write_bytes(b" " * 11_000_000)

    board = lab.show("Touche()")
    for name, says in (("big.json", "too large"), ("x.json", "Opened x.json")):
        with lab.page.expect_file_chooser() as chooser:
            board.from_menu("open")
        chooser.value.set_files(tmp_path / name)
        expect(board.status).to_contain_text(says)
    board.expect_pawns("red", "g4")


def test_an_export_replays_offline_and_keeps_text_as_text(lab, browser, tmp_path):
    board = lab.show(f'Touche.setup(hands=["7S", "8S"], players=[{MARKUP!r}, "Bo"])')
    lab.run(f"game.play('g4'); game.comment({MARKUP!r}); game.play('h2'); game.goto(0); game.play('i2')")
    lab.run("game.slide('Why here?')")
    with lab.page.expect_download() as download:
        board.from_menu("export")
    download.value.save_as(tmp_path / "replay.html")

    with offline_page(browser) as page:
        page.goto((tmp_path / "replay.html").as_uri())
        replay = Board(page.locator(".touche"))
        replay.expect_pawns("red", "i2")
        replay('[data-node="1"]').click()
        expect(replay(".t-comment")).to_have_text(MARKUP)
        expect(replay.status).to_contain_text(MARKUP)
        page.keyboard.press("End")
        replay.expect_pawns("blue", "h2")
        replay.press("first")
        expect(replay("[data-side]")).to_have_count(0)
        replay.press("projector")
        expect(page.locator("[data-projector] .t-moves")).to_be_visible()
        page.keyboard.press("PageDown")
        expect(replay("[data-slide-title]")).to_have_text("Why here?")
        expect(replay(".t-moves")).to_have_count(0)
        assert (page.outside, page.crashes, page.locator("img").count()) == ([], [], 0)


def test_a_pattern_board_is_painted_by_click_drag_and_cell(lab):
    pad = lab.show("PatternBoard(size=(4, 6))", "pad")
    with pad.changing():
        pad.drag("a2", "f2")
    with pad.changing():
        pad.square("c2").click()
    assert lab.value("pad.mask[1].tolist()") == [True, True, False, True, True, True]
    lab.run("pad.mask = np.eye(2)")
    pad.expect_pawns("red", "a1 b2")
    expect(pad("[data-square]")).to_have_count(4)


def test_a_watched_detector_follows_the_painting_and_may_fail(lab):
    pad = lab.show("PatternBoard([[1, 1, 0], [1, 0, 0]])", "pad")
    lab.run(
        "def mine(mask):\n"
        "    while mask[0, 2]: pass\n"
        "    return patterns.find(mask, 'square') if not mask[1, 2] else mask[9, 9]\n"
        "pad.watch(mine)"
    )
    pad.square("b2").click()
    expect(pad("[data-mark]")).to_have_attribute("data-mark", "a1 b1 a2 b2")
    pad.square("c2").click()
    expect(pad("[data-watch]")).to_contain_text("IndexError at line 3")
    pad.square("c1").click()
    expect(pad("[data-watch]")).to_contain_text("stopped at line 2")
    pad.press("clear")
    expect(pad("[data-watch]")).to_contain_text("0 found")


def test_the_scanner_steps_skips_turns_and_plays(lab):
    pad = lab.show("PatternBoard([[0, 0, 0, 0, 0], [0, 0, 1, 1, 1], [0, 0, 0, 1, 0], [0, 0, 0, 1, 0]])", "pad")
    lab.run("pad.scan('T')")
    pad.press("forward")
    expect(pad("[data-window]")).to_have_attribute("data-window", "0 1")
    assert (pad.values("data-hit").count("true"), pad.values("data-score")) == (1, ["0", "1"])
    pad.press("next_match")
    expect(pad(".t-tally")).to_contain_text("Window at (1, 2): 5 of 5")

    pad('[data-orientation="2"]').click()
    pad('[name="speed"]').fill("7")
    pad.press("play")
    expect(pad("[data-score]")).to_have_count(6)
    expect(pad(".t-tally")).to_contain_text("Matches so far: 0")
    pad.press("close")
    expect(pad("[data-window]")).to_have_count(0)
