"""Playing in JupyterLab."""

import re

from playwright.sync_api import expect

from tests.browser.rounds import greedy_round


def test_a_full_round_by_clicks_alone(lab):
    board = lab.show("Touche(seed=265)")
    end, moves = greedy_round(seed=265)
    assert {move.kind for move in moves} == {"place", "claim", "swap"}
    for move in moves:
        board.play(move)
    expect(board.status).to_contain_text(f"{str(end.winner).capitalize()} wins the round!")
    assert lab.value("[f.squares for f in game.figures]") == [list(figure.squares) for figure in end.figures]
    assert len(board.values("data-square", "[data-crowned]")) == end.crowns.sum()

    board.press("next_level")
    expect(board.status).to_have_text("Blue to move.")
    assert lab.value("[game.level, sum(game.score.values())]") == [2, 1]


def test_clicks_and_cells_share_one_history(lab):
    board = lab.show('Touche.setup(hands=["7S 2C", "8S"])')
    board.square("g4").click()
    board.expect_pawns("red", "g4")
    lab.run('game.play("8S@h2")')
    board.expect_pawns("blue", "h2")
    board.card("2C").click()
    assert board.values("data-square", "[data-lit]") == ["g10", "h12"]
    board.square("h12").click()
    board.expect_pawns("red", "g4 h12")
    assert lab.value("game.moves") == ["7S@g4", "8S@h2", "2C@h12"]
    board.press("undo")
    board.expect_pawns("red", "g4")
    lab.run("game.undo()")
    board.expect_pawns("blue", "")
    board.press("redo")
    board.expect_pawns("blue", "h2")


def test_a_refusal_gives_its_reason(lab):
    board = lab.show('Touche.setup(hands=["7S", ""])')
    board.card("7S").click()
    board.square("e5").click()
    expect(board.status).to_have_text("7♠ goes on i2 or g4, not on e5.")


def test_a_forgotten_call_is_warned_of_and_then_costs_the_turn(lab):
    board = lab.show('Touche.setup(pawns={"blue": "g4"}, hands=["7S", ""])')
    expect(board.square("g4")).to_have_attribute("data-target", "capture")
    board.square("g4").hover()
    expect(board.status).to_contain_text("Press Touché! before you capture")
    board.square("g4").click()
    expect(board.status).to_contain_text("Red forgot to call Touché!")
    board.expect_pawns("blue", "g4")

    with board.changing():
        board.press("undo")
    board.press("touche")
    board.square("g4").click()
    board.expect_pawns("red", "g4")
    expect(board('[data-action="touche"]')).to_have_attribute("aria-pressed", "false")


def test_a_claim_needs_no_card(lab):
    board = lab.show('Touche.setup(pawns={"red": "e5 f5 e6"})')
    board.square("f6").click()
    expect(board.status).to_contain_text("Red claimed the joker square f6. That crowns a square!")
    assert board.values("data-figure") == ["e5 f5 e6 f6"]


def test_the_mover_chooses_the_crowning(lab):
    board = lab.show('Touche.setup(pawns={"red": "d1 e1 g1 h1 i1"}, hands=["3S", ""], level=2)')
    board.square("f1").click()
    expect(board("[data-choice]")).to_have_count(2)
    assert lab.value("game.turn") == 0
    board("[data-choice]").last.click()
    expect(board("[data-figure]")).to_have_attribute("data-figure", "e1 f1 g1 h1 i1")


def test_dead_cards_are_swapped_and_then_the_turn_is_passed(lab):
    lab.run('dead = State.setup(pawns={"red": "i2 g4 a9 c8 f8 i10"}, hands=["7S 7S AD AD KC", ""])')
    lab.run('dead = dead.edit(pawns={"red": dead.rules.board.squares_of(dead.piles[0][0])})')
    board = lab.show("Touche.from_state(dead)")
    expect(board.card("7S")).to_contain_text("dead")
    board.press("swap")
    board.press("pass")
    expect(board.status).to_have_text("Red passed. Blue to move.")


def test_the_menu_starts_a_new_game(lab):
    board = lab.show("Touche()")
    board.from_menu("new_game")
    board('[name="players"]').select_option("3")
    board('[name="level"]').select_option("4")
    board('[name="name0"]').press_sequentially("Ada xdd")
    board('[name="bot2"]').select_option("expert")
    board.press("start")
    expect(board.status).to_have_text("Ada xdd to move.")
    assert lab.value("[game.level, game.players]") == [4, [["Ada xdd", ""], ["", ""], ["", "expert"]]]


def test_the_rules_open_with_pictures_and_in_dutch(lab):
    board = lab.show("Touche()")
    board.press("menu")
    board('[name="language"]').select_option("nl")
    board.press("close")
    expect(board.status).to_have_text("Rood is aan de beurt.")
    board.square("f6").click()
    expect(board.status).to_contain_text("alleen zonder kaart nemen")
    board.press("rules")
    expect(board('[role="dialog"]')).to_contain_text("vierkant")
    expect(board('[role="dialog"] .t-shape')).to_have_count(7)


def test_a_private_hand_is_not_in_the_page_until_it_is_shown(lab):
    board = lab.show('Touche.setup(hands=["7S", ""], show_hands="private")')
    assert board.values("data-card") == board.values("data-target") == []
    board.press("show_hand")
    board.card("7S").click()
    board.square("g4").click()
    expect(board('[data-action="show_hand"]')).to_contain_text("Blue")
    assert board.values("data-card") == []


def test_board_hand_and_status_fit_a_laptop_window(lab):
    for game in ("Touche()", 'Touche(6, level="advanced")', 'Touche(3, panel="moves", language="nl")'):
        board = lab.show(game)
        for part in (board(".t-board"), board(".t-hand"), board('[data-action="touche"]'), board.status):
            expect(part).to_be_in_viewport(ratio=0.99)


def test_a_bots_reply_follows_the_click(lab):
    board = lab.show('Touche.setup(players=["Ada", bots.greedy], hands=["7S", ""])')
    board.status.evaluate(
        """status => {
          window.told = [];
          const observer = new MutationObserver(() => told.push(status.textContent));
          observer.observe(status, {subtree: true, characterData: true});
        }"""
    )
    board.square("g4").click()
    expect(board.status).to_have_text(re.compile(r"^Blue played .+ Ada to move\.$"))
    assert lab.page.evaluate("told")[0] == "Ada played 7♠ on g4. Blue to move."
    board.press("undo")
    expect(board("[data-side]")).to_have_count(0)


def test_bots_alone_have_step_play_and_pause(lab):
    board = lab.show("Touche([bots.greedy] * 2, seed=6, rules=Rules(goal=[('square', 1)]))")
    board.press("step")
    expect(board("[data-side]")).to_have_count(1)
    with board.changing():
        board.press("play")
    board.press("pause")
    paused = lab.value("len(game.moves)")
    board('[name="speed"]').fill("5")
    # Playing on would now make a move every 50 ms; one may have been under way. No event says that nothing happens.
    lab.page.wait_for_timeout(600)
    assert lab.value("len(game.moves)") <= paused + 1
    board.press("play")
    expect(board.status).to_contain_text("wins the round")


def test_hint_threats_and_analysis(lab):
    board = lab.show('Touche.setup(pawns={"red": "d1 e1 d2"}, hands=["JS", ""])')
    board.press("hint")
    expect(board("[data-hint]")).to_have_attribute("data-hint", "e2")
    board.from_menu("threats")
    expect(board("[data-threat]")).to_have_attribute("data-threat", "e2")
    board.from_menu("analysis")
    board('[data-move="JS@e2"]').click()
    expect(board("[data-figure]")).to_have_count(1)


def test_puzzles_are_solved_by_clicks(lab):
    board = lab.show('PuzzleBoard([puzzles.make("finish", 1), puzzles.make("spot", 1)])')
    board.play(lab.value("game.puzzle.solutions[0]"))
    expect(board.status).to_have_attribute("data-tone", "good")
    with board.changing():
        board.press("next_puzzle")
    for square in lab.value("[square for match in game.puzzle.solutions for square in match.squares]"):
        board.square(square).click()
    expect(board.status).to_contain_text("you found all")
    assert lab.value("game.solved") == [True, True]


def test_resting_on_the_pawn_just_played_does_not_hide_the_move(lab):
    board = lab.show("Touche(rules=Rules(free_play=True))")
    with board.changing():
        board.square("e5").click()
    board.square("e5").hover(position={"x": 9, "y": 9})
    expect(board.status).to_have_text("Red put a pawn on e5. Blue to move.")


def test_a_call_made_while_the_bots_reply_is_kept(lab):
    board = lab.show('Touche.setup(players=["Ada", bots.greedy, bots.greedy], hands=["7S", "", ""])')
    with board.changing():
        board.square("g4").click()
    lab.page.keyboard.press("t")
    expect(board.status).to_contain_text(re.compile("Ada to move|Called"))
    expect(board('[data-seat="0"]')).to_have_attribute("aria-current", "true")
    expect(board('[data-action="touche"]')).to_have_attribute("aria-pressed", "true")


def test_a_board_that_appears_low_in_the_window_is_scrolled_into_view(lab):
    lab.clear()
    lab.page.locator(".jp-Cell .cm-content").click()
    lab.run("\n" * 12 + "Touche()", cell=0)
    for part in (lab.board()(".t-board"), lab.board().status):
        expect(part).to_be_in_viewport(ratio=0.99)


def test_a_slow_device_does_not_scroll_the_page_under_someone_who_is_clicking(lab):
    lab.clear()
    lab.page.evaluate("""() => {
      const Real = IntersectionObserver;
      window.IntersectionObserver = function (report, options) {
        return new Real((seen, observer) => {
          if (!seen[0].target.matches(".touche")) return report(seen, observer);
          window.IntersectionObserver = Real;
          window.reportLate = () => report(seen, observer);
        }, options);
      };
    }""")
    lab.page.locator(".jp-Cell .cm-content").click()
    lab.run("\n" * 12 + "Touche()", cell=0)
    lab.page.wait_for_function("Boolean(window.reportLate)")
    lab.board().square("d1").click()
    before = lab.board().root.bounding_box()
    lab.page.evaluate("reportLate()")
    assert lab.board().root.bounding_box() == before


def test_a_bots_capture_stays_in_the_status_after_the_next_bot_has_moved(lab):
    players = '["Ada", ("Bo", lambda view: "7S@g4!"), ("Cy", lambda view: "2C@g10")]'
    board = lab.show(f'Touche.setup(players={players}, hands=["7S", "7S", "2C"])')
    board.square("g4").click()
    expect(board.status).to_have_text("Touché! Bo captured a red pawn on g4. Cy played 2♣ on g10. Ada to move.")


def test_a_puzzle_speaks_to_someone_who_clicks(lab):
    board = lab.show('PuzzleBoard([puzzles.make("stop", 1), puzzles.make("spot", 1)])')
    board.play(lab.value("game.puzzle.solutions[0]").rstrip("!"))
    expect(board.status).to_contain_text("Press Touché! first")
    with board.changing():
        board.press("next_puzzle")
    for square in ["c2", "d2", "c3", "d3"] * 2:
        board.square(square).click()
    expect(board.status).to_contain_text("You had already found")
