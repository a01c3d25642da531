"""Ordinary actions at the board lose nothing, and leave nothing behind."""

from playwright.sync_api import expect

from touche_widget import Touche


def choose_file(board, path):
    with board.page.expect_file_chooser() as chooser:
        board.from_menu("open")
    chooser.value.set_files(path)


def test_open_asks_before_it_discards_a_game(lab, tmp_path):
    Touche.setup({"red": "e5"}).save(tmp_path / "x.json")
    board = lab.show('Touche.setup(hands=["7S", ""])')
    board.play("7S@g4")
    choose_file(board, tmp_path / "x.json")
    expect(board('[role="dialog"]')).to_contain_text("Opening x.json replaces the game")
    board.press("cancel")
    assert lab.value("game.moves") == ["7S@g4"]

    choose_file(board, tmp_path / "x.json")
    with lab.page.expect_download() as download:
        board('[data-dialog="open"] [data-action="save"]').click()
    assert Touche.load(download.value.path()).moves == ["7S@g4"]
    expect(board('[role="dialog"]')).not_to_contain_text("replaces")
    board.press("open")
    board.expect_pawns("red", "e5")


def test_a_comment_stays_with_its_move_while_others_are_played(lab):
    board = lab.show('Touche.setup(players=["Ada", bots.greedy, bots.greedy], hands=["7S", "", ""], panel="moves")')
    field = board('[name="comment"]')
    # However slow the machine is, the field is entered before the replies are shown.
    board.root.evaluate(
        """root => new MutationObserver((_, observer) => {
          root.querySelector("textarea").focus();
          observer.disconnect();
        }).observe(root, {attributeFilter: ["data-revision"]})"""
    )
    board.square("g4").evaluate("square => square.dispatchEvent(new MouseEvent('click', {bubbles: true}))")
    expect(field).to_be_focused()
    lab.page.keyboard.type("a good ")
    expect(board.status).to_contain_text("Ada to move")
    lab.page.keyboard.type("turn, truly")
    expect(field).to_have_accessible_name("Comment on 1. 7♠@g4")
    lab.wait_for("[node.comment for node in game.history]", ["", "a good turn, truly", "", ""])
    lab.page.keyboard.press("Tab")
    expect(field).to_have_value("")
    assert lab.value("len(game.moves)") == 3


def test_the_editor_changes_any_hand_and_takes_no_card_from_another(lab):
    board = lab.show('Touche.setup(hands=["7S 7S", "2C"], panel="editor")')
    board.root.get_by_label("Hand of").select_option("1")
    card = board.root.get_by_label("Card 1")
    expect(card).to_have_value("2C")
    card.select_option("7S")
    expect(board.status).to_contain_text("Red has one")
    with board.changing():
        card.select_option("JK")
    assert lab.value("[game.turn, game.state.hands[0][:2], game.state.hands[1][0]]") == [0, ["7S", "7S"], "JK"]


def test_a_call_ends_when_a_cell_plays_the_turn(lab):
    board = lab.show('Touche.setup(players=["Ada", bots.greedy], hands=["7S", ""])')
    board.press("touche")
    lab.run("with game.hold_sync(): game.play('g4')")
    expect(board.status).to_contain_text("Blue played")
    expect(board('[data-action="touche"]')).to_have_attribute("aria-pressed", "false")


def test_enter_starts_a_new_game_with_its_hand_on_show_and_no_blank_name(lab):
    board = lab.show("Touche(projector=True)")
    board.press("hide_hand")
    board.from_menu("new_game")
    board('[name="name0"]').fill("  ")
    board('[name="name1"]').fill(" Bo ")
    with board.changing():
        lab.page.keyboard.press("Enter")
    expect(board(".t-name")).to_have_text(["Red", "Bo"])
    expect(board("[data-card]")).to_have_count(5)


def test_the_current_move_of_a_loaded_game_is_in_sight(lab):
    lab.run("long = Touche([bots.random] * 2, seed=1)\nfor _ in range(70): long.step()\nlong.save('long.json')")
    board = lab.show("Touche.load('long.json', panel='moves')")
    expect(board('[aria-current="step"]')).to_be_in_viewport(ratio=0.99)


def test_a_new_game_keeps_the_old_one_in_the_menu(lab):
    board = lab.show('Touche.setup(players=["Ada", "<b>Bo"], hands=["7S", ""], autosave="menu.touche.json")')
    board.play("7S@g4")
    board.from_menu("new_game")
    with board.changing():
        board.press("start")
    board.from_menu("earlier_games")
    expect(board("[data-earlier] b")).to_have_text(["Ada", "<b>Bo"])
    board("[data-earlier]").click()
    board.expect_pawns("red", "g4")
