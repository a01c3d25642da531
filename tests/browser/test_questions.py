"""Play it out, and Make a puzzle."""

import pytest
from playwright.sync_api import expect

from touche_widget import Touche, puzzles

SETUP = 'Touche.setup(pawns={"blue": "d1 e1 d2", "red": "g4 h4 g5"}, hands=["", "JS 7S 2C 3C %s"], turn=1, level=1)'


@pytest.mark.slow
def test_playing_out_shows_progress_stops_goes_on_and_ends_with_a_move(lab):
    board = lab.show(SETUP % "JK")
    board.from_menu("analysis")
    board.press("play_out")
    expect(board("progress")).to_have_attribute("max", "2000")
    board.press("stop")
    expect(board(".t-conclusion")).not_to_be_empty()
    games = "game._scene['comparison']['games']"
    stopped_at = lab.value(games)
    assert 0 < stopped_at == lab.value(games) < 2000
    board.press("play_out")
    lab.wait_for(f"{games} > {stopped_at}", True)
    lab.run("game.play('JS@e2')")
    expect(board('[data-action="play_out"]')).to_have_text("Play it out")


@pytest.mark.slow
def test_a_puzzle_from_the_menu_is_saved_and_solved_and_its_position_handed_out(lab, tmp_path):
    def download(action):
        with lab.page.expect_download() as started:
            board.press(action)
        started.value.save_as(tmp_path / action)
        return tmp_path / action

    board = lab.show(SETUP % "4C")
    board.from_menu("make_puzzle")
    expect(board("[data-solution]")).to_have_attribute("data-solution", "JS@e2")
    board('[name="kind"]').select_option("double")
    expect(board(".t-maker")).to_contain_text("There is no solution")
    expect(board('[data-action="save_puzzle"]')).to_have_attribute("aria-disabled", "true")
    board('[name="kind"]').select_option("own")
    board('[name="prompt"]').press_sequentially("Hurt <red> 1 time")
    board('[data-solution="7S@g4!"]').press("Enter")
    [puzzle] = puzzles.load(download("save_puzzle"))
    assert (str(puzzle.prompt), puzzle.solutions) == ("Hurt <red> 1 time", ("7S@g4!",))
    assert Touche.load(download("hand_out")).hand == puzzle.state.hand

    board = lab.show("PuzzleBoard(game.puzzles)", "solving")
    expect(board(".t-prompt")).to_have_text("Hurt <red> 1 time")
    board.play("7S@g4!")
    lab.wait_for("list(solving.solved)", [True])
