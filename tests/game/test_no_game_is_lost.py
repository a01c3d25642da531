"""Whatever is done on the boards that share an autosave file, each game can be opened again."""

import itertools
import json
import os
import random
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from subprocess import PIPE
from types import SimpleNamespace

import pytest

from tests.widget.front_end import ask, scene
from touche_widget import Touche
from touche_widget.game import autosave
from touche_widget.records import saved_game
from touche_widget.support import folder_lock
from touche_widget.support.files import write_atomically

NEW_GAME = {
    "seats": [{"name": "", "bot": ""}] * 2,
    "level": "1",
    "showHands": "turn",
    "autoCall": True,
    "freePlay": False,
}


@pytest.fixture
def file(tmp_path):
    return tmp_path / "ada.touche.json"


def play(game):
    game.play(game.legal_moves()[0])


def first_move(view):
    return view.legal_moves()[0]


def earlier(game):
    return ask(game, "list_earlier")["earlierGames"]


@pytest.mark.parametrize("seed", range(5))
def test_each_move_of_each_board_stays_in_a_file_that_the_menu_offers(file, seed, monkeypatch):
    monkeypatch.setattr(os, "fsync", lambda _: None)
    rng, boards, played = random.Random(seed), [Touche(autosave=file)], set()
    for _ in range(30):
        game, action = rng.choice(boards), rng.choice(["play"] * 5 + ["tab", "new", "open", "earlier", "undo"])
        if action == "play":
            game.play(rng.choice(game.legal_moves()))
            played.add(game.state)
            assert saved_game.load(file).history.state == game.state
        elif action == "tab":
            boards = [*boards[-2:], Touche(autosave=file)]
        elif action == "new":
            ask(game, "new_game", **NEW_GAME)
        elif action == "open":
            ask(game, "open", [saved_game.dumps(Touche(3).record).encode()], name="x")
        elif action == "undo":
            game.undo()
        elif offered := earlier(game):
            assert ask(game, "open_earlier", file=rng.choice(offered)["file"])["status"]["tone"] == "good"
        assert scene(game)["kept"]
        files = [file, *(file.with_name("ada-earlier") / entry["file"] for entry in earlier(game))]
        assert played <= {node.state for name in files for node in saved_game.load(name).history}


def test_two_tabs_and_going_back_and_forth_leave_one_file_for_each_game(file):
    first, second = Touche(["Ada", "Bo"], seed=7, autosave=file), Touche(autosave=file)
    for _ in range(3):
        play(first)
        second.play(second.legal_moves()[-1])
    assert [(entry["names"], entry["moves"]) for entry in earlier(second)] == [(["Ada", "Bo"], 3)]
    for state in (first.state, second.state, first.state):
        (entry,) = earlier(second)
        ask(second, "open_earlier", file=entry["file"])
        assert second.state == state


def test_a_position_that_was_set_up_is_kept_and_gets_its_own_bot_back(file):
    game = Touche.setup({"red": "e5"}, players=["Ada", first_move], autosave=file)
    for _ in range(3):
        ask(game, "new_game", **NEW_GAME)
    (entry,) = earlier(game)
    ask(game, "open_earlier", file=entry["file"])
    play(game)
    assert len(game.moves) == 2


def test_a_game_that_cannot_be_kept_stays_on_the_board_until_it_is_saved(file):
    file.with_name("ada-earlier").write_text("A file in the way.")
    game = Touche(autosave=file)
    play(game)
    assert "stays on the board" in ask(game, "new_game", **NEW_GAME)["status"]["text"]
    assert len(saved_game.load(file).history) == len(game.history) == 2
    ask(game, "save")
    ask(game, "new_game", **NEW_GAME)
    assert game.moves == []


def test_only_the_games_in_the_folder_are_offered(file):
    game = Touche(autosave=file)
    file.with_name("ada-earlier").mkdir()
    (file.with_name("ada-earlier") / "notes.json").write_text("[1]")
    assert earlier(game) == []
    assert "no longer" in ask(game, "open_earlier", file="../ada.touche.json")["status"]["text"]


@pytest.mark.parametrize(("name", "values"), [("language", ("en", "nl")), ("aids", (True, False))])
def test_the_last_wish_for_an_option_holds(tmp_path, name, values):
    calls = [{}, *({name: value} for value in values)]
    for number, (call, in_menu, next_call) in enumerate(itertools.product(calls, values, calls)):
        file = tmp_path / f"{number}.json"
        ask(Touche(autosave=file, **call), "option", name=name, value=in_menu)
        assert getattr(Touche.load(file), name) == in_menu
        wish = in_menu if next_call == call else next_call.get(name, in_menu)
        assert getattr(Touche(autosave=file, **next_call), name) == wish


def test_open_brings_a_match_and_a_language_that_was_chosen():
    game = Touche()
    ask(game, "open", [saved_game.dumps(Touche(language="nl", aids=False).record).encode()], name="x")
    assert (game.language, game.aids) == ("nl", False)
    ask(game, "open", [saved_game.dumps(Touche().record).encode()], name="x")
    assert (game.language, game.aids) == ("nl", True)


def test_the_drafts_of_a_killed_writer_are_gone_when_the_game_goes_on(file):
    Touche(autosave=file)
    killed = (
        "import os, sys, touche_widget.support.files as f; os.fsync = os._exit; f.write_atomically(sys.argv[1], '')"
    )
    subprocess.run([sys.executable, "-c", killed, file], check=False)
    assert len(list(file.parent.iterdir())) == 2
    Touche(autosave=file)
    assert list(file.parent.iterdir()) == [file]


def test_writers_in_one_folder_do_not_lose_each_others_work(tmp_path):
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda n: write_atomically(tmp_path / str(n), str(n)), range(40)))
    assert {file.name: file.read_text() for file in tmp_path.iterdir()} == {str(n): str(n) for n in range(40)}


def test_running_all_of_play_ipynb_changes_nothing_in_the_kept_game(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    cells = json.loads((Path(__file__).parents[2] / "notebooks/play.ipynb").read_text(encoding="utf-8"))["cells"]
    names = {}
    for _ in range(3):
        before = Touche.load("play.touche.json").moves if names else []
        for cell in cells:
            if cell["cell_type"] == "code":
                exec("".join(cell["source"]), names)
        assert Touche.load("play.touche.json").moves == before
        names["game"].play(next(move for move in names["game"].legal_moves() if move.square))


def kept_states(file):
    files = [file, *file.with_name("ada-earlier").glob("*.json")]
    return {node.state for name in files for node in saved_game.load(name).history}


def test_a_board_that_writes_between_anothers_look_and_its_write_loses_nothing(file, monkeypatch):
    first, second = Touche(seed=7, autosave=file), Touche(autosave=file)
    has_looked, has_tried = threading.Event(), threading.Event()

    def write_late(*arguments):
        if not has_looked.is_set():
            has_looked.set()
            assert has_tried.wait(30)
        write_atomically(*arguments)

    def play_meanwhile():
        assert has_looked.wait(30)
        second.play(second.legal_moves()[-1])
        has_tried.set()

    monkeypatch.setattr(autosave, "write_atomically", write_late)
    monkeypatch.setattr(folder_lock, "time", SimpleNamespace(monotonic=lambda: 0, sleep=lambda _: has_tried.set()))
    with ThreadPoolExecutor(1) as pool:
        other = pool.submit(play_meanwhile)
        play(first)
        other.result()
    assert {first.state, second.state} <= kept_states(file)


def test_a_program_that_hangs_while_it_writes_costs_no_move_and_its_death_frees_the_file(file, monkeypatch):
    game = Touche(seed=7, autosave=file)
    hangs = "import sys, touche_widget.support.folder_lock as f; f.alone_in(sys.argv[1], lambda: input('\\n'))"
    with subprocess.Popen([sys.executable, "-c", hangs, file.parent], stdin=PIPE, stdout=PIPE) as other:
        other.stdout.readline()
        with monkeypatch.context() as patch:
            patch.setattr(folder_lock, "SECONDS_TO_WAIT", 0)
            with pytest.warns(UserWarning, match="Another board is still writing"):
                play(game)
        assert game.state in kept_states(file)
        other.kill()
    play(game)
    assert (saved_game.load(file).history.state, list(file.parent.iterdir())) == (game.state, [file])
