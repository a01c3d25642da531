"""Play it out, and Make a puzzle, as the front end asks for them."""

import pytest

from tests.bots.helpers import with_other_hidden_cards
from tests.widget.front_end import ask, scene
from touche_widget import Rules, State, Touche, ToucheError, compare, puzzles

STATE = State.setup(
    pawns={"red": "d1 e1 d2", "blue": "g4 h4 g5"}, hands=["JS JS 7S 7S 2C", ""], rules=Rules(goal=[("square", 2)])
)


def download(game, type, **fields):
    files, send = [], game.send
    game.send = lambda message, buffers=(): files.extend(buffers)
    ask(game, type, **fields)
    game.send = send
    return files[0] if files else None


def test_the_slices_add_up_to_what_compare_gives_and_belong_to_one_position():
    game = Touche.from_state(STATE, panel="analysis")
    shown = ask(game, "play_out")["comparison"]
    assert 0 < shown["games"] < shown["planned"] == 2000
    while shown["canGoOn"]:
        shown = ask(game, "play_out")["comparison"]
    result = compare(STATE)
    assert [(row["move"], (row["chance"], row["low"], row["high"])) for row in shown["rows"]] == [
        *result.shares.items()
    ]
    assert ask(game, "play_out")["comparison"] == shown
    game.play("JS@e2")
    assert "comparison" not in scene(game)


def test_a_cells_comparison_shows_in_the_panel_until_it_is_put_away():
    game = Touche.from_state(STATE, panel="analysis", language="nl")
    assert game.compare(["e2", "e5"], games=40).shares == compare(STATE, ["e2", "e5"], games=40).shares
    assert (len(scene(game)["comparison"]["rows"]), scene(game)["comparison"]["canGoOn"]) == (2, False)
    assert "comparison" not in ask(game, "forget_play_out")


def test_any_move_is_explained_without_passing_for_a_hint():
    game = Touche.from_state(STATE, panel="analysis")
    shown = ask(game, "explain", move="JS@e5")
    assert (shown["hint"]["square"], game.moves) == ("e5", [])
    assert shown["status"]["text"] == f"J♠@e5: {game.hint('e5').reason}"
    assert ask(game, "hint")["status"]["text"].startswith("Hint")


@pytest.mark.parametrize("options", [{"show_hands": "private"}, {"aids": False}])
def test_a_hidden_hand_or_a_match_answers_no_question(options):
    game = Touche.from_state(STATE, panel="make_puzzle", **options)
    assert "maker" not in scene(game)
    for type, fields in {"hand_out": {}, "play_out": {}, "explain": {"move": "e2"}}.items():
        assert download(game, type, **fields) is None
        assert scene(game)["status"]["tone"] == "error"


def test_the_menu_makes_puzzles_and_says_which_kind_has_no_solution(tmp_path):
    game = Touche.from_state(STATE, panel="make_puzzle")
    kinds = {each["kind"]: each for each in scene(game)["maker"]["kinds"]}
    assert (kinds["finish"]["solutions"], kinds["stop"]["solutions"]) == (["JS@e2"], ["7S@g4!"])
    assert kinds["double"]["problem"].startswith("There is no solution")
    own = {"kind": "own", "prompt": "Waste a card.", "solutions": ["JS@e5"]}
    (tmp_path / "a.json").write_bytes(download(game, "make_puzzle", **own, file="puzzle"))
    assert b"Waste a card." in download(game, "make_puzzle", **own, file="worksheet")
    download(game, "make_puzzle", **own | {"kind": "stop", "prompt": ""}, file="puzzle")
    assert [puzzle.solutions for puzzle in game.puzzles] == [("JS@e5",), ("7S@g4!",)]
    assert repr(puzzles.load(tmp_path / "a.json")[0]) == repr(game.puzzles[0])


@pytest.mark.parametrize("name", ["a.touche.json", "a.svg"])
def test_what_is_handed_out_depends_on_the_movers_view_alone(tmp_path, name):
    Touche.from_state(STATE).hand_out(tmp_path / name)
    plain = (tmp_path / name).read_bytes()
    game = Touche.from_state(with_other_hidden_cards(STATE, 1), ["Ada", "Bo"], show_hands="all")
    game.play("JS@e2")
    game.undo()
    game.comment("The answer is e2.")
    game.drawings = ["e2"]
    game.mark("e2")
    game.hint()
    game.hand_out(tmp_path / name)
    assert (tmp_path / name).read_bytes() == plain
    if name.endswith(".json"):
        assert download(game, "hand_out") == plain
        opened = Touche.load(tmp_path / name)
        assert (opened.diagram(), opened.hand, len(opened.history)) == (game.diagram(), game.hand, 1)
    else:
        assert "J♠ J♠ 7♠ 7♠ 2♣" in plain.decode()


def test_a_round_that_is_over_has_no_question():
    game = Touche.setup(pawns={"red": "d1 e1 d2 e2"}, rules=Rules(goal=[("square", 1)]))
    for question in (game.compare, lambda: game.hand_out("never.json"), lambda: puzzles.from_position(game)):
        with pytest.raises(ToucheError, match="over"):
            question()
