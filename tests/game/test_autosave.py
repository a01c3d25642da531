"""`autosave=`: the same call goes on with the same game."""

import threading
from pathlib import Path

import pytest

from tests.records.games import contents
from tests.widget.front_end import ask, click, scene
from touche_widget import PatternBoard, Touche, ToucheError, bots
from touche_widget.errors import BadFile, MissingFile
from touche_widget.records import saved_game, saved_writer
from touche_widget.records.saved_head import compact


@pytest.fixture
def file(tmp_path):
    return tmp_path / "ada.touche.json"


def first_move(view):
    return view.legal_moves()[0]


def play(game):
    game.play(game.legal_moves()[0])


def test_each_change_is_in_the_file_when_it_returns_without_a_thread(file, monkeypatch):
    monkeypatch.setattr(threading.Timer, "start", lambda _: None)
    game = Touche(["Ada", bots.greedy], seed=7, autosave=file)
    for change in [
        lambda: None,
        lambda: click(game, "b6"),
        lambda: game.comment("Good."),
        lambda: game.arrow("a4", "d7"),
        game.undo,
        lambda: play(game),
        game.promote,
        lambda: setattr(game, "show_hands", "private"),
        game.history.undo,
        game.delete,
        lambda: game.edit(pawns={"red": "e5"}),
        game.new_round,
        lambda: ask(game, "open", [saved_game.dumps(Touche(3).record).encode()], name="x"),
    ]:
        change()
        assert contents(saved_game.load(file)) == contents(game.record)
    assert scene(game)["kept"]
    assert not scene(Touche())["kept"]


def test_my_move_is_saved_before_a_slow_bot_thinks(file):
    seen = []
    game = Touche(
        ["Ada", lambda view: seen.append(len(saved_game.load(file).history)) or first_move(view)], autosave=file
    )
    play(game)
    ask(game, "move", move=next(move for move in game.legal_moves() if move.square))
    assert seen[:2] == [2, 4]


@pytest.mark.parametrize("make", [Touche, Touche.setup, lambda **o: Touche.from_diagram(Touche(4).diagram(), **o)])
def test_the_file_wins_over_the_call_and_the_status_says_so(file, make):
    first = Touche(["Ada", bots.greedy, "Bo"], level=2, show_hands="private", autosave=file)
    play(first)
    second = make(autosave=file, show_hands="all", language="nl")
    assert contents(second.record) == contents(first.record)
    assert second.status.startswith("Verder met het spel in ada.touche.json")


def test_the_calls_own_bot_takes_its_seat_again_even_after_a_day_off(file):
    play(Touche(["Ada", first_move], autosave=file))
    with pytest.warns(UserWarning, match="A person now plays for first_move"):
        Touche(autosave=file).comment("Where is my bot?")
    game = Touche([first_move, "Ada"], autosave=file)
    play(game)
    assert (len(game.moves), game.players[1].bot) == (4, "custom")


def test_a_bot_makes_the_reply_that_it_still_owed_but_not_one_that_was_taken_back(file):
    game = Touche(["Ada", bots.greedy], seed=7, autosave=file)
    game.history.play("9D@b6")
    game = Touche(autosave=file)
    assert len(game.moves) == 2
    game.history.undo()
    assert len(Touche(autosave=file).moves) == 1


def test_a_board_that_cannot_start_leaves_the_file_to_the_older_one(file, monkeypatch):
    old = Touche(autosave=file)
    with monkeypatch.context() as patch:
        patch.setattr("os.access", lambda *_: False)
        with pytest.raises(ToucheError, match="cannot be written"):
            Touche(autosave=file)
    play(old)
    assert saved_game.load(file).history.state == old.state


def test_a_bots_reply_does_not_wipe_out_the_warning_of_a_failed_write(file):
    game = Touche(["Ada", bots.random], seed=7, autosave=file)
    file.write_text("My notes.")
    assert "and not in ada.touche.json" in click(game, "b6")["status"]["text"]
    assert len(game.moves) == 2


def test_a_comment_or_an_arrow_encodes_its_own_node_alone(file, monkeypatch):
    game, encoded = Touche(seed=7, autosave=file), []
    for _ in range(5):
        play(game)
    monkeypatch.setattr(saved_writer, "compact", lambda entry: encoded.append(entry) or compact(entry))
    game.comment("Good.", 2)
    game.arrow("e5")
    assert len(encoded) == 2
    assert contents(saved_game.load(file)) == contents(game.record)


@pytest.mark.parametrize("damage", [lambda text: text[:300], lambda _: "", lambda _: "My notes."])
def test_a_damaged_file_is_reported_and_never_overwritten(file, damage):
    game = Touche(autosave=file)
    file.write_text(damaged := damage(file.read_text()))
    with pytest.raises(BadFile, match=r"ada\.touche\.json cannot go on.*left as it is"):
        Touche(autosave=file)
    with pytest.warns(UserWarning, match="saved with the earlier games"):
        play(game)
    play(game)
    assert file.read_text() == damaged
    (beside,) = file.with_name("ada-earlier").iterdir()
    assert Touche.load(beside).state == game.state
    game.save(file)
    assert (Touche.load(file).state, beside.parent.exists()) == (game.state, False)


def test_saving_by_hand_to_the_same_file_does_not_end_it(file):
    game = Touche(autosave=file)
    game.save(file)
    play(game)
    assert saved_game.load(file).history.state == game.state


def test_a_write_that_fails_costs_no_move_and_the_next_catches_up(tmp_path):
    folder = tmp_path / "stick"
    with pytest.raises(MissingFile, match="no folder"):
        Touche(autosave=folder / "x.json")
    folder.mkdir()
    game = Touche(autosave=folder / "x.json")
    folder.rename(tmp_path / "pulled out")
    with pytest.warns(UserWarning, match="no folder"):
        play(game)
    assert ("not being saved" in game.status, scene(game)["kept"]) == (True, False)
    (tmp_path / "pulled out").rename(folder)
    play(game)
    assert (saved_game.load(folder / "x.json").history.state, scene(game)["kept"]) == (game.state, True)


@pytest.mark.parametrize("options", [{"autosave": True}, {"autosave": "games/"}, {"autosave": "x", "language": "fr"}])
def test_a_refused_call_writes_nothing(options, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(ToucheError):
        Touche(**options)
    assert list(tmp_path.iterdir()) == []


def test_a_private_game_opens_with_its_hands_hidden(file):
    Touche(show_hands="private").save(file)
    assert scene(Touche.load(file))["hand"] is None
    assert ask(Touche(), "open", [file.read_bytes()], name="x")["hand"] is None
    assert Touche.load(file, show_hands="all").show_hands == "all"


def test_a_file_of_version_1_leaves_a_private_board_private(file):
    old = (Path(__file__).parents[1] / "released/files/8d3e9a7/teams.touche.json").read_bytes()
    game = Touche(show_hands="private")
    assert ask(game, "open", [old], name="x")["status"]["text"] == "Opened x."
    file.write_bytes(old)
    assert game.show_hands == Touche(autosave=file, show_hands="private").show_hands == "private"


def test_rings_and_arrows_belong_to_their_move():
    game = Touche(seed=7)
    game.arrow("d7", "a4")
    game.play("9D@b6")
    assert ask(game, "draw", squares=["e5"])["drawings"] == [["e5"]]
    game.undo()
    assert game.drawings == game.copy().drawings == (("d7", "a4"),)
    game.drawings = []
    game.redo()
    assert [node.drawings for node in game.history] == [(), (("e5",),)]


@pytest.mark.parametrize("make", [Touche, PatternBoard])
@pytest.mark.parametrize("ends", [("z9",), ("a4 b4", "c4"), (None,)])
def test_an_arrow_that_cannot_be_drawn_is_refused(make, ends):
    board = make()
    with pytest.raises(ToucheError):
        board.arrow(*ends)
    assert board.drawings == ()
